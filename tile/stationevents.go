package tile

import (
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
)

// StationEvent is something that happens at a [Station]. Its number is that of its bit in [Animation.Triggers].
type StationEvent uint8

// The StationEvents that a host reports. The Map sees to 0, a tile's being built, and 7, the tile loop.
const (
	// These two, and AcceptanceTick, happen to the whole Station.
	CargoArrives StationEvent = 1
	// CargoTaken is for when the last of a cargo has been loaded.
	CargoTaken StationEvent = 2
	// These happen to one platform or road stop.
	VehicleArrives StationEvent = 3
	VehicleDeparts StationEvent = 4
	VehicleLoads   StationEvent = 5
	// AcceptanceTick comes every 250 ticks.
	AcceptanceTick StationEvent = 6
	PathReserved   StationEvent = 8
)

const stationBuilt, stationTileLoop event = 0, 7

// stationRerolls has the [cargoset.Trigger] for each event.
var stationRerolls = [...]cargoset.Trigger{CargoArrives: 1, CargoTaken: 2, VehicleArrives: 4, VehicleDeparts: 8, VehicleLoads: 16, PathReserved: 32}

func (e StationEvent) hasCargo() bool { return e == CargoArrives || e == CargoTaken }

// TriggerStation reports an event at a platform or a road stop, which may re-roll
// random bits and start or stop animation. cargo counts only for CargoArrives and CargoTaken.
// At an airport, VehicleArrives is an aeroplane's touching down on that tile.
func (m *Map) TriggerStation(at Point, e StationEvent, cargo resolve.CargoType) error {
	t := m.site(at)
	switch {
	case t == nil || t.stop() == nil && t.kind != KindAirportTile:
		return fmt.Errorf("there is no platform, road stop or airport at %v", at)
	case e > PathReserved || event(e) == stationBuilt || event(e) == stationTileLoop:
		return fmt.Errorf("station event %d is not one that a host reports", e)
	case e.hasCargo() && m.labelInSlot(uint32(cargo)) == 0:
		return fmt.Errorf("there is no cargo in slot %d", cargo)
	}
	whole := stationPart{t.building, t.building.Area(), KindStation}
	switch {
	case t.kind == KindAirportTile:
		m.triggerAirport(t, e, cargo)
	case e.hasCargo() || e == AcceptanceTick:
		m.triggerPart(whole, e, cargo)
		whole.kind = KindRoadStop
		m.triggerPart(whole, e, cargo)
	case t.kind == KindStation:
		m.triggerPart(stationPart{t.building, m.platformThrough(t), t.kind}, e, cargo)
	default:
		m.triggerPart(stationPart{t.building, at.area(), t.kind}, e, cargo)
	}
	return nil
}

// stationPart is those of a Station's tiles that are of one Kind, and in an Area.
type stationPart struct {
	building *Building
	area     Area
	kind     Kind
}

func (p stationPart) sites(yield func(*site) bool) {
	for at := range p.area.Points() {
		if t := p.building.town.m.site(at); t != nil && t.building == p.building && t.kind == p.kind && !yield(t) {
			return
		}
	}
}

func (m *Map) triggerPart(p stationPart, e StationEvent, cargo resolve.CargoType) {
	if stationRerolls[e] != 0 {
		m.rerollPart(p, e, cargo)
	}
	m.signalPart(p, event(e), m.cargoInTrigger(e, cargo))
}

// cargoInTrigger returns the cargo that the controlling callback is told of.
func (m *Map) cargoInTrigger(e StationEvent, cargo resolve.CargoType) resolve.CargoType {
	// Version 15's TriggerStationAnimation shifts the number out of the byte that holds it.
	if !e.hasCargo() || m.catalog.rules.Version >= uint8(resolve.Version15) {
		return noCargo
	}
	return cargo
}

// cargoParam returns what a cargo adds to variable 18: the number by which the Type's set knows it, in the second byte.
func (e *entry) cargoParam(cargo resolve.CargoType) uint32 {
	switch {
	case cargo == noCargo:
		return 0
	case e.Environment == nil || int(cargo) >= len(e.Environment.CargoNumbers):
		return uint32(cargo) << 8
	}
	return uint32(e.Environment.CargoNumbers[cargo]) << 8
}

// signalPart tells each tile that awaits an event. They share the upper half of their random bits.
func (m *Map) signalPart(p stationPart, e event, cargo resolve.CargoType) {
	var shared uint32
	drawn := false
	for t := range p.sites {
		if !t.awaits(e) {
			continue
		}
		if !drawn {
			shared, drawn = m.randomBits()<<16, true
		}
		m.signal(t, e, shared|m.randomBits()&0xFFFF, t.cargoParam(cargo))
	}
}

func (m *Map) signalStop(t *site, e event) {
	m.signalPart(stationPart{t.building, t.point().area(), t.kind}, e, noCargo)
}

func loopStop(m *Map, t *site) { m.signalStop(t, stationTileLoop) }

// rerollPart leaves an event waiting at the Station until some tile uses it up.
func (m *Map) rerollPart(p stationPart, e StationEvent, cargo resolve.CargoType) {
	b := p.building
	heeds := func(t *site) bool { return t.kind == p.kind && (!e.hasCargo() || t.stop().rerolls.Has(cargo)) }
	if !b.hasTile(func(t *site) bool { return heeds(t) && t.stop().rerolls != 0 }) {
		return
	}
	// The walks read the waiting events, but most Stations end as they began and need not be looked at again.
	state := b.buildingState
	b.triggers |= uint8(stationRerolls[e])
	var used cargoset.Trigger
	var bits uint32
	for t := range p.sites {
		// The game walks a road stop's graph as if to draw it, so that no Random there is set off.
		if t.kind == KindRoadStop || !heeds(t) || e == CargoTaken && b.stocked().waits&t.stop().rerolls != 0 {
			continue
		}
		rerolls := m.rerolls(t, cargoset.Trigger(b.triggers))
		own := rerolls.Bits[cargoset.Self] | rerolls.Bits[cargoset.Parent]
		used, bits = used|rerolls.Used, bits|own
		if own != 0 {
			m.reroll(t, uint8(own>>16&platformRandomBits), uint8(m.randomBits()))
		}
	}
	state.triggers, b.triggers = b.triggers&^uint8(used), state.triggers
	if shared := uint16(bits); shared != 0 {
		state.random = state.random&^shared | uint16(m.randomBits())&shared
	}
	b.update(state)
}
