package tile

import (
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

// SetRandom changes a tile's own random bits, if anything is built there.
func (m *Map) SetRandom(at Point, bits uint8) {
	if t := m.site(at); t != nil {
		m.reroll(t, 0xFF, bits)
	}
}

// rerolls returns which bits some waiting events re-roll, and which of the events that uses up.
func (m *Map) rerolls(t *site, waiting cargoset.Trigger) eval.Rerolls {
	if waiting&t.heeds == 0 {
		return eval.Rerolls{}
	}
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
	bits := m.await(t, event)
	m.reroll(t, uint8(bits[cargoset.Self]), uint8(m.randomBits()))
	return bits[cargoset.Parent]
}

// await adds an event to those that wait at a tile, and returns the bits that are to be re-rolled, by Scope.
func (m *Map) await(t *site, event cargoset.Trigger) [2]uint32 {
	// The walk reads the waiting events, but most tiles end as they began and need not be looked at again.
	state := t.siteState
	t.triggers |= uint8(event)
	rerolls := m.rerolls(t, cargoset.Trigger(t.triggers))
	state.triggers, t.triggers = t.triggers&^uint8(rerolls.Used), state.triggers
	m.update(t, state)
	return [...]uint32{rerolls.Bits[cargoset.Self], rerolls.Bits[cargoset.Parent]}
}
