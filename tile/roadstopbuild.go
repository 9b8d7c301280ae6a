package tile

import (
	"cmp"
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// Stop says how to build a [RoadStop].
type Stop struct {
	Placement
	// Lorries makes it a stop for freight.
	Lorries bool
	// Track is a type of road or tramway. Over a road, what lies there stays, and this is added if it is of the other sort.
	Track resolve.TrackID
	// Join is the Station that it is added to. With none it makes a new one, unless it is built over one.
	Join Station
}

// BuildRoadStop builds a stop or a waypoint: on free land, over a road that runs its way, or over a like stop of the same Station.
func (m *Map) BuildRoadStop(id TypeID, p Stop) (Station, error) {
	e, err := m.catalog.entry(id, KindRoadStop)
	if err != nil {
		return Station{}, err
	}
	state, err := m.newStop(e, p)
	if err != nil {
		return Station{}, err
	}
	b, err := m.newBuilding(e, p.At.area(), p.Placement)
	if err != nil {
		return Station{}, err
	}
	to, err := m.checkStop(b, p, state)
	if err != nil {
		return Station{}, err
	}
	if old := m.site(p.At); old != nil {
		state.road, state.tram = cmp.Or(old.road, state.road), cmp.Or(old.tram, state.tram)
	}
	m.extend(to, b)
	isBuilt := e.roadStop().custom && !b.isWaypoint()
	if isBuilt {
		state.random = uint8(m.randomBits())
	}
	t := m.place(e, to, p.At, state)
	Station{to}.noteStop(t)
	if isBuilt {
		m.signalStop(t, stationBuilt)
	}
	return Station{to}, nil
}

// noteStop has the variable for a kind of stop follow the first that was built, as if that were empty.
func (s Station) noteStop(t *site) {
	const baysFree, startsRun = 0b11, 1 << 6
	s.survey()
	if t.stopKind() == roadWaypoint {
		return
	}
	m, variable := s.town.m, uint16([...]cargoset.Variable{busStop: feature.VarBusStop, lorryStop: feature.VarLorryStop}[t.stopKind()])
	isLike := func(other *site) bool {
		return other != nil && other.building == s.Building && other.kind == KindRoadStop && other.stopKind() == t.stopKind()
	}
	place, status := s.values.get(feature.FirstStop, 0, variable), s.values.get(feature.StationStatus, 0, variable)
	first := m.site(Point{int(place >> 16), int(place & 0xFFFF)})
	if !isLike(first) {
		first, status = t, baysFree
		s.set(feature.FirstStop, 0, variable, uint32(t.at.x)<<16|uint32(t.at.y))
	}
	status &^= startsRun
	before := m.site(first.point().Add(int(first.axis())-1, -int(first.axis())))
	if first.tileNumber() >= ThroughX && (!isLike(before) || before.tileNumber() != first.tileNumber()) {
		status |= startsRun
	}
	s.set(feature.StationStatus, 0, variable, status)
}

// newStop returns the state of its tile, unless the Type cannot be built so anywhere.
func (m *Map) newStop(e *entry, p Stop) (state siteState, err error) {
	spec := e.roadStop()
	state.shape = spec.shape(p.View, p.Lorries)
	track, err := m.catalog.checkTrack(resolve.Road, p.Track)
	if err != nil {
		return state, fmt.Errorf("cannot build %v: %w", e, err)
	}
	state.road = uint8(p.Track) + 1
	if track.Kind == KindTram {
		state.road, state.tram = 0, state.road
	}
	if err := checkView(e, "view", p.View, int(ThroughY)+1); err != nil {
		return state, err
	}
	switch {
	case p.View < ThroughX && (spec.Waypoint || state.tram != 0 || spec.Flags&StopThroughOnly != 0 && !p.Unchecked):
		err = fmt.Errorf("cannot build %v as a bay: it must be driven through", e)
	case p.Unchecked || spec.Waypoint:
	case p.Lorries && spec.NoLorries:
		err = fmt.Errorf("cannot build %v for lorries: it is not for them", e)
	case !p.Lorries && spec.NoBuses:
		err = fmt.Errorf("cannot build %v for buses: it is not for them", e)
	}
	return state, err
}

// checkStop returns the Building that a stop is to be part of. b is a new one for it.
func (m *Map) checkStop(b *Building, p Stop, state siteState) (*Building, error) {
	e, to := b.entry, p.Join.Building
	isLike := func(t *site) bool {
		return t.stopKind() == uint8(state.shape>>8) && (t.tileNumber() == p.View || max(t.tileNumber(), p.View) < ThroughX)
	}
	runsThrough := func(t *site) bool {
		road, tram := t.roadPieces()
		return (road|tram)&^straightRoad(p.View) == 0
	}
	switch t := m.site(p.At); {
	case t != nil && t.kind == KindRoadStop && isLike(t) && cmp.Or(to, t.building) == t.building:
		to = t.building
	case t != nil && t.isPlainRoad() && p.View >= ThroughX && runsThrough(t):
	default:
		if err := m.checkFree(e, p.At); err != nil {
			return nil, err
		}
	}
	to = cmp.Or(to, b)
	if err := m.checkJoin(b, to); err != nil || p.Unchecked {
		return to, err
	}
	err := m.checkEntrances(e, p.At, tileEdges[p.View%4])
	if p.View >= ThroughX {
		err = cmp.Or(err, m.checkEntrances(e, p.At, tileEdges[p.View%2+2]), m.checkLevel(e, p.At, m.top(p.At)))
	}
	if err != nil || b.isWaypoint() {
		return to, err
	}
	s := m.inMenu(e.id, 0, p.Owner)
	s.self.siteState = state
	s.self.shape &^= 0xFF
	return to, s.checkOffered()
}
