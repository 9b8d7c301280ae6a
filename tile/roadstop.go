package tile

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
)

// RoadStop is the [Spec] of a stop for buses, lorries and trams, or of a waypoint
// on a road. Where its Type's Graphics give no Layout, the game's own shows.
type RoadStop struct {
	Waypoint           bool
	NoBuses, NoLorries bool
	Flags              StopFlags
	// Hides has those parts that are not drawn.
	Hides StopParts
	WaitingCargo

	stopSpec
}

// StopFlags are the format's. All but StopThroughOnly are the host's to heed.
type StopFlags uint8

// The StopFlags.
const (
	StopNoCatenary  StopFlags = 1 << 2
	StopThroughOnly StopFlags = 1 << 3
	// These two keep it out of the other one's menu.
	StopRoadOnly StopFlags = 1 << 5
	StopTramOnly StopFlags = 1 << 6
)

// StopParts is a set of what may be drawn with a [RoadStop]'s Layout.
type StopParts uint8

// The StopParts.
const (
	// BayRoad and ThroughRoad are what a type of road draws over the Layout's ground.
	BayRoad StopParts = 1 << iota
	ThroughRoad
	// WaypointGround is the Layout's ground, over a waypoint's road.
	WaypointGround
)

var roadStops = behaviour{
	kind: KindRoadStop, class: feature.StationClass, table: feature.RoadStopTable, animation: feature.RoadStopAnimation,
	draw: keepingStill(drawRoadStop), tileLoop: loopRoadStop, remove: removeFromStation, ownerChanged: repaintStation,
	stores: [...]storage{cargoset.Parent: inTown}, classOf: roadStopClass,
}

// roadStopClass has sets see a waypoint as road, as the game's GetNearbyTileInformation does.
func roadStopClass(t *site) uint8 {
	if t.roadStop().Waypoint {
		return feature.RoadClass
	}
	return feature.StationClass
}

func (*RoadStop) behaviour() *behaviour { return &roadStops }

func (r *RoadStop) prepare(p *preparation, e *entry) (err error) {
	own := *r
	own.stopSpec, err = r.WaitingCargo.prepare(p, e, r.Waypoint)
	e.Spec, e.periodic = &own, e.periodic || r.Waypoint
	return err
}

func (e *entry) roadStop() *RoadStop { return e.Spec.(*RoadStop) }

// The Views of road stops: bays that open each way, and then stops that are driven through.
const (
	BayNorthEast uint8 = iota
	BaySouthEast
	BaySouthWest
	BayNorthWest
	ThroughX
	ThroughY
)

// A road stop's shape has its view and, above that, its [feature.StopKind] and a waypoint's verge.

const (
	busStop = iota
	lorryStop
	roadWaypoint
)

func (t *site) stopKind() uint8 { return uint8(t.shape >> 8 & 3) }

func (r *RoadStop) shape(view uint8, lorries bool) uint16 {
	kind := uint16(feature.Bit(lorries))
	if r.Waypoint {
		kind = roadWaypoint
	}
	return kind<<8 | uint16(view)
}

// A waypoint's verge is bare until the tile loop has come by.
const (
	grassyWaypoint = 1 << (10 + iota)
	pavedWaypoint
	snowyWaypoint
)

func loopRoadStop(m *Map, t *site) {
	if t.roadStop().Waypoint {
		m.updateVerge(t)
	}
	loopStop(m, t)
}

// updateVerge paves a waypoint's in a town, by way of bare earth, and has snow and sand cover it.
func (m *Map) updateVerge(t *site) {
	at, state := t.point(), t.siteState
	_, height := m.Slope(at)
	switch {
	case m.game.Climate == game.Arctic && height > m.snowLine, m.game.Climate == game.Tropic && m.Ground(at).Zone == DesertZone:
		state.shape |= snowyWaypoint
	case m.game.Climate == game.Arctic:
		state.shape &^= snowyWaypoint
	}
	wanted := uint16(grassyWaypoint)
	if m.nearestTown(at).zone(at) != 0 {
		wanted = pavedWaypoint
	}
	switch now := state.shape & (grassyWaypoint | pavedWaypoint); {
	case now == 0:
		state.shape |= wanted
	case now != wanted:
		state.shape &^= now
	}
	m.update(t, state)
}

func init() {
	number := func(s *subject, laid uint8) uint32 {
		if track := s.m.catalog.roadType(laid); track != nil {
			return uint32(uint8(s.self.trackNumber(track)))
		}
		return ^uint32(0)
	}
	provide(map[*feature.Quantity]reader{
		feature.IsRoadStop: ofSite(func(t *site) uint32 { return feature.Bit(t.kind == KindRoadStop) }),
		feature.FirstStop:  keptByBuilding,
		feature.StopKind:   ofSite(func(t *site) uint8 { return min(t.stopKind(), roadWaypoint) }),
		feature.RoadNumber: func(s *subject, _ place, _ *feature.Input) uint32 { return number(s, s.self.road) },
		feature.TramNumber: func(s *subject, _ place, _ *feature.Input) uint32 { return number(s, s.self.tram) },
	})
}
