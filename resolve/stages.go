package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/spriteset"
)

// stageTable holds all of a Catalog's SpriteSets side by side, by number.
// Numbers start at 1, and take half the room of pointers in a Fleet.
type stageTable struct {
	sets    []*cargoset.Sprites
	numbers map[*cargoset.Sprites]uint32
	// lists has each SpriteSet's loaded list and then its loading one.
	lists   []stageList
	subsets []spriteset.Subset
}

type stageList struct{ first, count uint32 }

func newStageTable(sets []*cargoset.Sprites) stageTable {
	t := stageTable{sets: sets, numbers: make(map[*cargoset.Sprites]uint32, len(sets)), lists: make([]stageList, 2, 2*len(sets)+2)}
	for i, set := range sets {
		t.numbers[set] = uint32(i + 1)
		for _, stages := range [...][]spriteset.Subset{set.Loaded, set.Loading} {
			t.lists = append(t.lists, stageList{uint32(len(t.subsets)), uint32(len(stages))})
			t.subsets = append(t.subsets, stages...)
		}
	}
	return t
}

func (t *stageTable) number(set *cargoset.Sprites) uint32 { return t.numbers[set] }

func (t *stageTable) list(number uint32, loading bool) stageList {
	return t.lists[2*number+bit(loading)]
}

// subset returns the stage of a list, which must not be empty, that shows a fill.
func (t *stageTable) subset(list stageList, fill spriteset.Fill) spriteset.Subset {
	return t.subsets[int(list.first)+fill.Stage(int(list.count))]
}

// sprite returns what a SpriteSet shows in a pose, for which it must have a stage.
func (t *stageTable) sprite(number uint32, p pose) spriteset.SpriteID {
	return t.subset(t.list(number, p.fill.Loading), p.fill).Sprite(p.index)
}
