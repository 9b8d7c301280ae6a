package tile

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// The events that re-roll a house's random bits.
const (
	houseTileLoop cargoset.Trigger = 1 << iota
	houseNorthTileLoop
)

func (m *Map) controlIfAsked(t *site, callback feature.TileCallback, param2 uint32) {
	if t.answers(callback) {
		m.control(t, callback, m.randomBits(), param2)
	}
}

// loopHouse leaves a house's pulling down, and its cargo, to the host.
// Most houses heed no visit, and once both events wait there is nothing more to do for them.
func loopHouse(m *Map, t *site) {
	switch {
	case t.counter > 0:
		t.counter--
	case t.heedsVisits(m) || t.triggers != uint8(houseTileLoop|houseNorthTileLoop):
		m.refreshHouse(t)
		t.counter = t.house().Rest
	}
	if t.stage != Finished && t.at == t.building.north {
		m.workOnHouse(t.building)
	}
}

func (e *entry) heedsVisits(m *Map) bool {
	if e.heeds != 0 || e.answers(feature.HouseAnimation.Control) {
		return true
	}
	for _, id := range e.house().Others {
		if m.catalog.entries[id].heedsVisits(m) {
			return true
		}
	}
	return false
}

func (m *Map) refreshHouse(t *site) {
	b, control := t.building, t.animation.Control
	m.triggerHouse(t, houseTileLoop, uint8(m.randomBits()))
	if t.at == b.north {
		fresh := uint8(m.randomBits())
		for part := range b.houseSites {
			m.triggerHouse(part, houseNorthTileLoop, fresh)
			fresh = t.random
		}
	}
	if t.house().Flags&houseAnimatesAsOne == 0 {
		m.controlIfAsked(t, control, 0)
	}
	if t.at != b.north {
		return
	}
	shared := m.randomBits() << 16
	for part := range b.houseSites {
		if part.house().Flags&houseAnimatesAsOne != 0 && part.answers(control) {
			m.control(part, control, shared|m.randomBits()&0xFFFF, 0)
		}
	}
}

// triggerHouse re-rolls the tile's own bits for its town's too, which has none.
func (m *Map) triggerHouse(t *site, event cargoset.Trigger, fresh uint8) {
	if t.Graphics != nil {
		bits := m.await(t, event)
		m.reroll(t, uint8(bits[cargoset.Self]|bits[cargoset.Parent]), fresh)
	}
}

func (m *Map) workOnHouse(b *Building) {
	const visitsToStage = 8
	work := (b.values.get(feature.HouseWork, 0, 0) + 1) % visitsToStage
	b.set(feature.HouseWork, 0, 0, work)
	if work != 0 {
		return
	}
	// The game keeps the age where it counted the work, and AdvanceSingleHouseConstruction asks before it clears that.
	b.SetBuilt(game.DateOf(int(m.game.Today.Year)-Finished*visitsToStage, 1, 1))
	for t := range b.houseSites {
		m.setStage(t, t.stage+1)
		m.controlIfAsked(t, feature.HouseNewStage, 0)
	}
	b.SetBuilt(m.Date())
}

// BuiltHouse has what the host can tell a house. Its age counts from [Building.Built]. For any other Building, its methods do nothing.
type BuiltHouse struct{ *Building }

// Deliveries says when stations near a house have taken a cargo.
type Deliveries uint8

// The Deliveries.
const (
	DeliveredEver Deliveries = 1 << iota
	DeliveredLastMonth
	DeliveredThisMonth
	DeliveredLately // in the last 250 ticks or so
)

// SetDeliveries says when stations nearby have taken a cargo. At first they have taken none.
func (h BuiltHouse) SetDeliveries(cargo resolve.Label, when Deliveries) {
	if h.entry.kind == KindHouse {
		h.set(feature.HouseDeliveries, cargo.Uint32(), 0, uint32(when)&feature.HouseDeliveries.Most)
	}
}

// Deliver tells of cargoes that a station has taken for one of its tiles. If that tile watches any, its set may start the animation.
func (h BuiltHouse) Deliver(at Point, cargoes ...resolve.Label) {
	m := h.town.m
	origin := m.site(at)
	if origin == nil || origin.building != h.Building || origin.kind != KindHouse {
		return
	}
	watches := func(cargo resolve.Label) bool { return slices.Contains(origin.house().Watched, cargo) }
	if !slices.ContainsFunc(cargoes, watches) {
		return
	}
	shared := m.randomBits() << 16
	for t := range h.houseSites {
		for _, cargo := range cargoes {
			if watches(cargo) {
				m.subject.storeForNow(&h.values, feature.HouseSeesDelivery, cargo.Uint32(), 0, 1)
			}
		}
		x, y := uint8(origin.at.x-t.at.x), uint8(origin.at.y-t.at.y)
		m.control(t, feature.HouseDelivery, 0, shared|uint32(y)<<8|uint32(x))
	}
}
