package tile

import (
	"cmp"
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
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

// BuildRoadStop builds one on free land, over a road that runs its way, or over a like stop of the same Station.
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

func drawRoadStop(s *subject) {
	t, spec := s.self, s.self.roadStop()
	if t.is(isInMenu) {
		view := min(t.building.view, ThroughY)
		if spec.Waypoint {
			view = ThroughX + view&1
		}
		t.shape, t.road = spec.shape(view, spec.NoBuses), uint8(feature.Bit(s.m.catalog.roadType(1) != nil))
	}
	s.addFoundation(levelled)
	start := len(s.look.Layout)
	if spec.Waypoint {
		s.addWaypointRoad()
	}
	first, colour := len(s.look.Layout), t.building.ownersRecolour()
	parts := ^spec.Hides
	hasLayout := s.addLayout(colour)
	s.dependsOn(layoutSlot)
	switch {
	case hasLayout:
		s.unsignInMenu(first)
	case spec.custom && t.is(isInMenu):
		s.look.Layout = s.look.Layout[:start]
		return
	default:
		s.addOwnStop(colour)
		parts &^= WaypointGround
	}
	above := first
	if first < len(s.look.Layout) && s.look.Layout[first].Kind == spriteset.Ground {
		above++
		if spec.Waypoint && parts&WaypointGround == 0 {
			s.look.Layout = append(s.look.Layout[:first], s.look.Layout[above:]...)
			above--
		}
	}
	end := len(s.look.Layout)
	switch view := t.tileNumber(); {
	case view < ThroughX && parts&BayRoad != 0:
		if road := s.m.catalog.roadType(t.road); road != nil && road.usesOverlays() {
			s.addGround(s.trackSprite(road, TrackStop, firstOwnSlot) + uint32(view))
		}
	case view >= ThroughX && (spec.Waypoint && t.is(isInMenu) || !spec.Waypoint && parts&ThroughRoad != 0):
		offset := straightRoad(view).spriteOffset(Flat)
		s.addRoadOverlays(offset, offset, 0)
	}
	s.moveDown(above, end)
}

// A waypoint's verge is bare until the tile loop has come by.
const (
	grassyWaypoint = 1 << (10 + iota)
	pavedWaypoint
	snowyWaypoint
)

func (s *subject) addWaypointRoad() {
	t := s.self
	if t.is(isInMenu) {
		// The game's DrawRoadStopTile has the road along X in both views.
		s.addGround(pavedRoad - uint32(t.axis())*feature.Bit(!t.roadStop().custom))
		return
	}
	beside := s.verge(t.shape&pavedWaypoint != 0, t.shape&snowyWaypoint != 0)
	if beside == grassVerge && t.shape&grassyWaypoint == 0 {
		beside = bareVerge
	}
	pieces := straightRoad(t.tileNumber())
	s.addRoadGround(pieces*RoadPieces(min(t.road, 1)), pieces*RoadPieces(min(t.tram, 1)), beside)
}

func loopRoadStop(m *Map, t *site) {
	if t.roadStop().Waypoint {
		m.tendVerge(t)
	}
	loopStop(m, t)
}

// tendVerge paves a waypoint's in a town, by way of bare earth, and has snow and sand cover it.
func (m *Map) tendVerge(t *site) {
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

// unsignInMenu takes the offsets of the Pieces from first on as the game's DrawRoadStopTile does.
func (s *subject) unsignInMenu(first int) {
	for i := first; i < len(s.look.Layout) && s.self.is(isInMenu); i++ {
		if p := &s.look.Layout[i]; p.Kind != spriteset.Box {
			p.X, p.Y = p.X&0xFF, p.Y&0xFF
		}
	}
}

// ownBays has the X, Y, Width and Length of the three buildings of the game's bays, for buses and for lorries.
var ownBays = [2][ThroughX][3][4]uint8{{
	{{2, 0, 11, 1}, {13, 0, 3, 16}, {0, 13, 13, 3}}, {{0, 3, 1, 11}, {0, 0, 16, 3}, {13, 3, 3, 13}},
	{{3, 15, 11, 1}, {0, 0, 3, 16}, {3, 0, 13, 3}}, {{15, 2, 1, 11}, {0, 13, 16, 3}, {0, 0, 3, 13}},
}, {
	{{0, 15, 13, 1}, {13, 0, 3, 16}, {2, 0, 11, 1}}, {{15, 3, 1, 13}, {0, 0, 16, 3}, {0, 3, 1, 11}},
	{{3, 0, 13, 1}, {0, 0, 3, 16}, {3, 15, 11, 1}}, {{0, 0, 1, 13}, {0, 13, 16, 3}, {15, 2, 1, 11}},
}}

// pavedRoad is the game's own along X. The one before it runs along Y.
const pavedRoad = 1314

func (s *subject) addOwnStop(colour spriteset.SpriteID) {
	const bays, shelters, waypoints = 2692, 5977, 6141
	view, kind := spriteset.SpriteID(s.self.tileNumber()), s.self.stopKind()
	add := func(sprite spriteset.SpriteID, box [4]uint8, height uint8) {
		s.look.Layout = append(s.look.Layout, spriteset.Piece{
			Kind: spriteset.Box, Sprite: sprite, Recolour: colour, X: int16(box[0]), Y: int16(box[1]), Width: box[2], Length: box[3], Height: height,
		})
	}
	if uint8(view) < ThroughX {
		ground := bays + 16*spriteset.SpriteID(kind%2) + view
		s.look.Layout = append(s.look.Layout, spriteset.Piece{Sprite: ground, Recolour: colour})
		for i, box := range ownBays[kind%2][view] {
			add(ground+4*spriteset.SpriteID(i+1), box, 10)
		}
		return
	}
	s.addGround(uint32(pavedRoad - view&1))
	first := shelters + 4*spriteset.SpriteID(kind)
	if kind == roadWaypoint {
		first = resolve.Version15.Numbering().Sprite(waypoints)
	}
	if uint8(view) == ThroughX {
		add(first+2, [...]uint8{0, 0, 16, 3}, 16)
		add(first+3, [...]uint8{0, 13, 16, 3}, 16)
	} else {
		add(first, [...]uint8{13, 0, 3, 16}, 16)
		add(first+1, [...]uint8{0, 0, 3, 16}, 16)
	}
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
