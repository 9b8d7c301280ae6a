package tile

import (
	"cmp"
	"slices"
)

const tileLoopTicks = 256

// turn has the tiles for one tick of the tile loop. Their order depends only on where they are, so a restored Map keeps it.
type turn struct {
	sites []*site
	// unsorted is set if some have come or gone.
	unsorted bool
}

// TileLoop does what the game does to each tile every 256 ticks: it may start or stop its
// animation, and re-roll its random bits. [Map.Tick] calls it, unless [Options.OwnTileLoop] is set.
func (m *Map) TileLoop(at Point) {
	if t := m.site(at); t != nil && t.periodic {
		t.tileLoop(m, t)
	}
}

// turnOf returns nil for a tile that takes none. A tile's turn is far from its neighbours'.
func (m *Map) turnOf(t *site) *turn {
	if !t.periodic || m.periodic == nil {
		return nil
	}
	return &m.periodic[uint8(t.at.x*97+t.at.y*59)]
}

func (m *Map) joinTileLoop(t *site) {
	if turn := m.turnOf(t); turn != nil {
		turn.sites, turn.unsorted = append(turn.sites, t), true
	}
}

func (m *Map) leaveTileLoop(t *site) {
	if turn := m.turnOf(t); turn != nil {
		turn.unsorted = true
	}
}

func (m *Map) runTileLoop() {
	if m.periodic == nil {
		return
	}
	turn := &m.periodic[uint8(m.game.Tick)]
	if turn.unsorted {
		turn.sites, turn.unsorted = slices.DeleteFunc(turn.sites, func(t *site) bool { return !t.is(isPlaced) }), false
		slices.SortFunc(turn.sites, func(a, b *site) int { return cmp.Or(cmp.Compare(a.at.y, b.at.y), cmp.Compare(a.at.x, b.at.x)) })
	}
	for _, t := range turn.sites {
		if t.is(isPlaced) {
			t.tileLoop(m, t)
		}
	}
}
