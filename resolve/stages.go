package resolve

import (
	"sync/atomic"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/spriteset"
)

// stageTable holds all of a Catalog's SpriteSets side by side, by number.
// Numbers start at 1, and take half the room of pointers in a Fleet.
type stageTable struct {
	sets    []*cargoset.Sprites
	numbers map[*cargoset.Sprites]uint32
	// lists has each SpriteSet's loaded list and then its loading one.
	lists  []stageList
	stages []stage
	// serial tells the table from all others.
	serial uint32
}

var stageTables atomic.Uint32

type stageList struct{ first, count uint32 }

// stage is a Subset, with a mask that spares a lookup a division where its count is a power of two.
type stage struct {
	first       spriteset.SpriteID
	mask, count poseBits
}

func stageOf(subset spriteset.Subset) stage {
	// No index is above poseIndex, so all longer Subsets are alike.
	s := stage{subset.First, poseIndex, poseBits(min(subset.Count, uint16(poseIndex)+1))}
	if s.count&(s.count-1) == 0 {
		s.mask = s.count - 1
	}
	return s
}

func newStageTable(sets []*cargoset.Sprites) stageTable {
	t := stageTable{sets: sets, numbers: make(map[*cargoset.Sprites]uint32, len(sets)), lists: make([]stageList, 2, 2*len(sets)+2)}
	t.serial = stageTables.Add(1)
	for i, set := range sets {
		t.numbers[set] = uint32(i + 1)
		for _, subsets := range [...][]spriteset.Subset{set.Loaded, set.Loading} {
			t.lists = append(t.lists, stageList{uint32(len(t.stages)), uint32(len(subsets))})
			for _, subset := range subsets {
				t.stages = append(t.stages, stageOf(subset))
			}
		}
	}
	return t
}

func (t *stageTable) list(number, loading uint32) stageList { return t.lists[2*number+loading] }

// sprite returns what a list, which must not be empty, shows in a pose.
func (t *stageTable) sprite(list stageList, p pose) spriteset.SpriteID {
	s := t.stages[list.first+p.share.Stage(list.count)]
	index := p.bits & s.mask
	if index >= s.count {
		index %= s.count
	}
	return s.first + spriteset.SpriteID(index)
}

func (t *stageTable) spriteOf(number uint32, p pose) spriteset.SpriteID {
	return t.sprite(t.list(number, p.loading()), p)
}
