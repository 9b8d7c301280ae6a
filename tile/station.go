package tile

import (
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
)

// Station is a Building of platforms and road stops, which share their cargo and some
// random bits. A waypoint is one that has no cargo. [Map.Remove] takes away one tile of it.
type Station struct{ *Building }

// StationAt returns the Station that a tile belongs to, which may be an airport, and whether there is one.
func (m *Map) StationAt(at Point) (Station, bool) {
	if t := m.site(at); t != nil && t.class == feature.StationClass {
		return Station{t.building}, true
	}
	return Station{}, false
}

// Visitors is a set of the kinds of vehicle that have called at a Station.
type Visitors uint8

// The Visitors.
const (
	VisitedByTrains Visitors = 1 << iota
	VisitedByBuses
	VisitedByLorries
	VisitedByAircraft
	VisitedByShips
)

// SetVisitors says which kinds of vehicle have ever called at the Station.
func (s Station) SetVisitors(kinds Visitors) { s.set(feature.StationVisited, 0, 0, uint32(kinds)) }

// SetVariable supplies a variable that only the host knows, such as 0xF2, the state of a lorry stop. docs/tiles.md lists them.
func (s Station) SetVariable(variable cargoset.Variable, value uint32) error {
	switch variable {
	case feature.VarStationName, feature.VarOtherFacilities, feature.VarAirportType, feature.VarLorryStop, feature.VarBusStop, feature.VarAirportBlocks:
		s.set(feature.StationStatus, 0, uint16(variable), value)
		return nil
	}
	return fmt.Errorf("station variable 0x%02X is not one of the host's", uint16(variable))
}

// stopSpec is what [RailStation] and [RoadStop] have in common.
type stopSpec struct {
	waypoint bool
	// custom is false for one of the game's own.
	custom bool
	// shown has the cargoes that it has graphics for.
	shown, rerolls resolve.CargoMask
}

// stop returns nil for a Type of another Kind.
func (e *entry) stop() *stopSpec {
	switch spec := e.Spec.(type) {
	case *RailStation:
		return &spec.stopSpec
	case *RoadStop:
		return &spec.stopSpec
	}
	return nil
}

func (b *Building) isWaypoint() bool {
	spec := b.entry.stop()
	return spec != nil && spec.waypoint
}

// checkJoin refuses to add an area to a Station. b is the new Building that would serve otherwise.
func (m *Map) checkJoin(b, to *Building) error {
	e, at := b.entry, b.north.point()
	if area := b.Area().joined(to.Area()); limits.StationEdge.Check(int64(max(area.width(), area.length()))) != nil {
		return misfit(e, at, fmt.Sprintf("a station can spread over %d tiles each way", limits.StationEdge.Max))
	}
	switch {
	case to == b:
	case to.town.m != m || !to.hasTile(func(*site) bool { return true }):
		return fmt.Errorf("cannot build %v: the station to join is not on this map", e)
	case to.entry.stop() == nil || to.isWaypoint() != b.isWaypoint() || b.isWaypoint() && to.entry.kind != e.kind:
		return fmt.Errorf("cannot build %v: it cannot join %v", e, to.entry)
	case to.owner.Company != b.owner.Company:
		return fmt.Errorf("cannot build %v: the station to join is another company's", e)
	}
	return nil
}

func (b *Building) hasTile(test func(*site) bool) bool {
	for t := range b.sites {
		if test(t) {
			return true
		}
	}
	return false
}

// Variables 84 and F1 start as the game's for a station that is named after its town, and has no airport.
const stationName, waypointName, largeAirport = 0x6006, 0x601F, 1

// extend readies a Station for the tiles of b, which may be that Station itself.
func (m *Map) extend(to, b *Building) {
	switch {
	case to != b:
		m.reshape(to.Area())
		area := to.Area().joined(b.Area())
		to.north, to.south = spotOf(area.North), spotOf(area.South)
		to.SetBuilt(b.built)
		return
	case b.isWaypoint():
		b.set(feature.StationStatus, 0, uint16(feature.VarStationName), waypointName)
	default:
		b.random = uint16(m.randomBits())
		b.set(feature.StationStatus, 0, uint16(feature.VarStationName), stationName)
		b.set(feature.StationStatus, 0, uint16(feature.VarAirportType), largeAirport)
	}
	m.addBuilding(b)
}

// The bits of [feature.StationFacilities].
const (
	hasPlatforms = 1 << iota
	hasLorryStop
	hasBusStop
	hasAirport
)

// survey notes what a Station's tiles add up to, and returns their Area if there are any.
func (s Station) survey() (Area, bool) {
	var all, platforms Area
	var facilities uint32
	for t := range s.sites {
		here := t.point().area()
		if facilities == 0 {
			all = here
		}
		all = all.joined(here)
		if t.kind == KindRoadStop {
			facilities |= [...]uint32{busStop: hasBusStop, lorryStop: hasLorryStop, roadWaypoint: hasBusStop | hasLorryStop}[t.stopKind()]
			continue
		}
		if facilities&hasPlatforms == 0 {
			platforms = here
		}
		platforms, facilities = platforms.joined(here), facilities|hasPlatforms
	}
	s.set(feature.StationFacilities, 0, 0, facilities)
	s.setSize(platforms)
	return all, facilities != 0
}

func removeFromStation(m *Map, t *site) {
	b := t.building
	m.reshape(b.Area())
	m.clear(t)
	area, stands := Station{b}.survey()
	if !stands {
		m.demolish(b)
		return
	}
	b.north, b.south = spotOf(area.North), spotOf(area.South)
}

// checkEntrances refuses a tile whose foundation would leave an entrance in the air. Each is the two corners of an edge.
func (m *Map) checkEntrances(e *entry, at Point, entrances ...Slope) error {
	if m.isOpenWater(at) {
		return misfit(e, at, needsLand)
	}
	slope, _ := m.Slope(at)
	for _, edge := range entrances {
		if slope != Flat && (slope&edge == 0 || slope&Steep != 0 && slope&edge != edge) {
			return misfit(e, at, "the land falls away from its entrance")
		}
	}
	return nil
}

// tileEdges are the north-east, south-east, south-west and north-west ones. Track along X crosses the even ones.
var tileEdges = [...]Slope{RaisedNorth | RaisedEast, RaisedSouth | RaisedEast, RaisedSouth | RaisedWest, RaisedNorth | RaisedWest}

// checkOffered puts the callback for availability to the subject.
func (s *subject) checkOffered() error {
	if !s.allows(feature.StationAvailable) {
		return fmt.Errorf("cannot build %v: its set does not offer it on %v", s.self.entry, s.m.Date())
	}
	return nil
}
