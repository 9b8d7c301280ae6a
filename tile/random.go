package tile

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/eval"
)

// Random returns a tile's own random bits.
func (m *Map) Random(at Point) uint8 {
	if t := m.site(at); t != nil {
		return t.random
	}
	return 0
}

// SetRandom changes them, if anything is built there.
func (m *Map) SetRandom(at Point, bits uint8) {
	if t := m.site(at); t != nil {
		m.reroll(t, 0xFF, bits)
	}
}

// rerolls returns which bits some waiting events re-roll, and which of the events that uses up.
func (m *Map) rerolls(t *site, waiting cargoset.Trigger) eval.Rerolls {
	s := m.about(t)
	s.lasting = true
	rerolls, _ := s.evaluator.Trigger(&t.built.other, waiting)
	s.lasting = false
	return rerolls
}

// reroll takes some of a tile's random bits from fresh ones.
func (m *Map) reroll(t *site, which, fresh uint8) {
	state := t.siteState
	state.random = state.random&^which | fresh&which
	m.update(t, state)
}

// trigger adds an event to those that wait at a tile, and re-rolls its bits as its set asks.
// It returns those of its Parent that are to be re-rolled.
func (m *Map) trigger(t *site, event cargoset.Trigger) (parentBits uint32) {
	// The walk reads the waiting events, but most tiles end as they began and need not be looked at again.
	state := t.siteState
	t.triggers |= uint8(event)
	rerolls := m.rerolls(t, cargoset.Trigger(t.triggers))
	state.triggers, t.triggers = t.triggers&^uint8(rerolls.Used), state.triggers
	m.update(t, state)
	m.reroll(t, uint8(rerolls.Bits[cargoset.Self]), uint8(m.randomBits()))
	return rerolls.Bits[cargoset.Parent]
}

const tileLoopTicks = 256

// TileLoop does what the game does to each tile every 256 ticks: it may start or stop its
// animation, and re-roll its random bits. [Map.Tick] calls it, unless [Options.OwnTileLoop] is set.
func (m *Map) TileLoop(at Point) {
	if t := m.site(at); t != nil && t.periodic {
		t.tileLoop(m, t)
	}
}

// joinTileLoop gives a tile its turn, which is far from its neighbours'.
func (m *Map) joinTileLoop(t *site) {
	if t.periodic && m.periodic != nil {
		turn := &m.periodic[uint8(t.at.x*97+t.at.y*59)]
		*turn = append(*turn, t)
	}
}

func (m *Map) runTileLoop() {
	if m.periodic == nil {
		return
	}
	turn := &m.periodic[uint8(m.game.Tick)]
	for _, t := range *turn {
		if t.is(isPlaced) {
			t.tileLoop(m, t)
		}
	}
	*turn = slices.DeleteFunc(*turn, func(t *site) bool { return !t.is(isPlaced) })
}
