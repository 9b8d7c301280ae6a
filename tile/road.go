package tile

import (
	"fmt"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// RoadPieces is a set of the four edges of a tile, to which a road or tramway runs from its middle.
type RoadPieces uint8

// The RoadPieces, and the two straight roads.
const (
	RoadNorthWest RoadPieces = 1 << iota
	RoadSouthWest
	RoadSouthEast
	RoadNorthEast

	RoadX = RoadSouthWest | RoadNorthEast
	RoadY = RoadNorthWest | RoadSouthEast

	allRoads = RoadX | RoadY
)

// straightRoad runs along X in even views, and along Y in odd ones.
func straightRoad(view uint8) RoadPieces { return RoadX >> (view & 1) }

// A tile's shape has the road's pieces, and then the tramway's and this.
const pavedShape = 1 << 8

var roads, tramways = roadBehaviour(KindRoad), roadBehaviour(KindTram)

func roadBehaviour(kind Kind) behaviour {
	return behaviour{
		kind: kind, class: feature.RoadClass, table: feature.TrackTable, draw: keepingStill(drawRoad), snowy: (*Map).snowOnRoad,
		foundation: func(s *subject, slope Slope) foundation { return s.self.roadFoundation(slope) },
	}
}

// LayRoad gives a tile these pieces of a road or a tramway, in place of any that it has. With
// none, it takes that away. One tile can have both. Snow and sand are as for [Map.LayRail].
func (m *Map) LayRoad(at Point, track resolve.TrackID, pieces RoadPieces) error {
	t, err := m.catalog.checkTrack(resolve.Road, track)
	if err != nil {
		return err
	}
	if pieces > allRoads {
		return fmt.Errorf("cannot build %v: %#x are not RoadPieces", t.entry, pieces)
	}
	if err := m.checkTrackSite(t.entry, at); err != nil {
		return err
	}
	var state siteState
	if old := m.site(at); old != nil {
		state = old.siteState
	}
	laid := (uint8(track) + 1) * uint8(min(pieces, 1))
	if t.Kind == KindTram {
		state.tram, state.shape = laid, state.shape&^0xF0|uint16(pieces)<<4
	} else {
		state.road, state.shape = laid, state.shape&^0x0F|uint16(pieces)
	}
	slope, _ := m.Slope(at)
	switch _, fits := fitRoads(state.shape, slope); {
	case pieces != 0 && !fits:
		return misfit(t.entry, at, wrongSlope)
	case state.road != 0:
		m.place(m.catalog.roadType(state.road).entry, nil, at, state)
	case state.tram != 0:
		m.place(m.catalog.roadType(state.tram).entry, nil, at, state)
	default:
		m.Remove(at)
	}
	return nil
}

// RoadAt returns the plain road on a tile. There are no pieces if it has none.
func (m *Map) RoadAt(at Point) (resolve.TrackID, RoadPieces) {
	if t := m.site(at); t != nil && t.kind == KindRoad {
		pieces, _ := t.roadPieces()
		return resolve.TrackID(t.road - 1), pieces
	}
	return 0, 0
}

// TramAt is [Map.RoadAt] for a tramway.
func (m *Map) TramAt(at Point) (resolve.TrackID, RoadPieces) {
	if t := m.site(at); t != nil && t.isPlainRoad() && t.tram != 0 {
		_, pieces := t.roadPieces()
		return resolve.TrackID(t.tram - 1), pieces
	}
	return 0, 0
}

// SetPaved gives a tile's road or tramway a pavement, as the game's towns do, or takes it away.
func (m *Map) SetPaved(at Point, paved bool) {
	if t := m.site(at); t != nil && t.isPlainRoad() {
		state := t.siteState
		state.shape = state.shape&^pavedShape | pavedShape*uint16(feature.Bit(paved))
		m.update(t, state)
	}
}

func (t *site) isPlainRoad() bool { return t.kind == KindRoad || t.kind == KindTram }

func (t *site) isPaved() bool { return t.isPlainRoad() && t.shape&pavedShape != 0 }

// roadPieces returns none for what is not plain road.
func (t *site) roadPieces() (road, tram RoadPieces) {
	if !t.isPlainRoad() {
		return 0, 0
	}
	return RoadPieces(t.shape) & allRoads, RoadPieces(t.shape) >> 4
}

// edges returns, for each edge of a tile, whether the corner at its one end is raised, and at its other.
func (s Slope) edges() (one, other RoadPieces) {
	one = RoadPieces(s) & allRoads
	return one, (one<<1 | one>>3) & allRoads
}

// reachTop reports whether each edge has a raised corner, so that a levelled foundation meets the next tile.
func (p RoadPieces) reachTop(slope Slope) bool {
	one, other := slope.edges()
	return p&^(one|other) == 0
}

// areLevel reports whether no edge slopes.
func (p RoadPieces) areLevel(slope Slope) bool {
	one, other := slope.edges()
	return p&(one^other) == 0
}

// fitRoads returns the foundation that a shape needs on a slope, and whether the game would build it.
func fitRoads(shape uint16, slope Slope) (foundation, bool) {
	road, tram := RoadPieces(shape)&allRoads, RoadPieces(shape)>>4
	both, corner := road|tram, slope.highest().raised()
	if slope&Steep != 0 {
		slope = corner
	}
	switch {
	case slope == Flat:
		return noFoundation, true
	case both.reachTop(slope):
		return levelled, true
	case both != RoadX && both != RoadY || road != 0 && tram != 0 && road != tram:
		return levelled, false
	case slope == corner && both == RoadX:
		return inclinedX, true
	case slope == corner:
		return inclinedY, true
	case both.areLevel(slope):
		return noFoundation, true
	}
	return levelled, false
}

func (t *site) roadFoundation(slope Slope) foundation {
	f, _ := fitRoads(t.shape, slope)
	return f
}

// snowOnRoad goes by the top of a levelled tile, and by the lowest corner of any other.
func (m *Map) snowOnRoad(t *site) bool {
	if m.game.Climate != game.Arctic || m.Ground(t.point()).isFreshlyLaid() {
		return false
	}
	slope, height := m.Slope(t.point())
	return int(height)+slope.rise()*int(feature.Bit(t.roadFoundation(slope) == levelled)) > int(m.snowLine)
}

// verge is what lies beside a road.
type verge uint8

const (
	grassVerge verge = iota
	bareVerge
	pavedVerge
	snowyVerge // or sandy
)

// verge returns that of the subject's road.
func (s *subject) verge(paved, snowy bool) verge {
	track := s.m.catalog.roadType(max(s.self.road, s.self.tram))
	switch {
	case paved && (!snowy || s.m.game.Climate == game.Tropic && track != nil && track.PavedInDesert):
		return pavedVerge
	case snowy:
		return snowyVerge
	}
	return grassVerge
}

func drawRoad(s *subject) {
	t := s.self
	if t.is(isInMenu) {
		t.showRoad()
	}
	g, beside := s.trackGround(), bareVerge
	if !g.isFreshlyLaid() {
		beside = s.verge(t.isPaved(), s.m.isDesert(g) || !t.is(isInMenu) && s.m.snowOnRoad(t))
	}
	s.addFoundation(t.roadFoundation(s.slope))
	road, tram := t.roadPieces()
	s.addRoadGround(road, tram, beside)
}

// showRoad lays a straight piece of its own Type on the menu's tile.
func (t *site) showRoad() {
	laid, pieces := uint8(t.Spec.(*Track).ID)+1, uint16(straightRoad(t.building.view))
	if t.kind == KindTram {
		t.tram, t.shape = laid, pieces<<4
	} else {
		t.road, t.shape = laid, pieces
	}
}

// incline numbers the four slopes that track can climb, as sprites are ordered.
func (s Slope) incline() uint32 {
	return [Steep]uint32{RaisedSouth | RaisedEast: 1, RaisedSouth | RaisedWest: 2, RaisedNorth | RaisedWest: 3}[s%Steep]
}

// roadSprites is how many a road has for each verge.
const roadSprites = 19

// spriteOffset returns their place among a road's sprites.
func (p RoadPieces) spriteOffset(slope Slope) uint32 {
	const firstIncline = 11
	if slope != Flat {
		return firstIncline + slope.incline()
	}
	return uint32([...]uint8{
		RoadY: 0, RoadX: 1, allRoads: 2,
		allRoads &^ RoadSouthWest: 3, allRoads &^ RoadSouthEast: 4, allRoads &^ RoadNorthEast: 5, allRoads &^ RoadNorthWest: 6,
		RoadNorthWest | RoadSouthWest: 7, RoadNorthWest | RoadNorthEast: 8, RoadSouthEast | RoadNorthEast: 9, RoadSouthWest | RoadSouthEast: 10,
		RoadNorthEast: 15, RoadSouthEast: 16, RoadSouthWest: 17, RoadNorthWest: 18,
	}[p&allRoads])
}

// addRoadGround draws the subject's ground, with its road and tramway.
func (s *subject) addRoadGround(road, tram RoadPieces, beside verge) {
	const grassyRoads = 1332
	roadOffset, tramOffset := road.spriteOffset(s.slope), tram.spriteOffset(s.slope)
	track := s.m.catalog.roadType(s.self.road)
	sprite := grassyRoads + roadOffset
	if road == 0 {
		sprite = grassyRoads + tramOffset
	}
	switch isBuiltIn := track != nil && !track.usesOverlays(); {
	case beside == pavedVerge:
		sprite -= roadSprites
	case beside == snowyVerge && isBuiltIn:
		sprite += roadSprites
	case beside == snowyVerge:
		sprite = fullSnowSprites + s.slope.spriteOffset()
	case !isBuiltIn:
		sprite = grassSprites + s.slope.spriteOffset()
	}
	recolour := toBareEarth * spriteset.SpriteID(feature.Bit(beside == bareVerge))
	s.addRecoloured(sprite, recolour)
	s.addRoadOverlays(roadOffset, tramOffset, recolour)
}

// The base set's tramway: its rails alone, and in their bed.
var (
	tramRails = uint32(game.Tramways.Sprite(4))
	tramBeds  = uint32(game.Tramways.Sprite(27))
)

// addRoadOverlays draws the subject's road and tramway over its ground. Only one of them gets an underlay.
func (s *subject) addRoadOverlays(roadOffset, tramOffset uint32, recolour spriteset.SpriteID) {
	road, tram := s.m.catalog.roadType(s.self.road), s.m.catalog.roadType(s.self.tram)
	addOwn := func(track *trackType, offset uint32) {
		s.addRecoloured(s.trackSprite(track, TrackUnderlay, underlaySlot)+offset, recolour)
		if overlay := s.trackSprite(track, TrackOverlay, overlaySlot); overlay != 0 {
			s.addRecoloured(overlay+offset, recolour)
		}
	}
	if road != nil && road.usesOverlays() {
		addOwn(road, roadOffset)
	}
	switch {
	case tram == nil:
	case road == nil && tram.usesOverlays():
		addOwn(tram, tramOffset)
	case road == nil:
		s.addRecoloured(tramBeds+tramOffset, recolour)
	case !tram.usesOverlays():
		s.addRecoloured(tramRails+tramOffset, recolour)
	default:
		in := noSlot
		if s.self.isPlainRoad() {
			in = speedSlot
		}
		if overlay := s.trackSprite(tram, TrackOverlay, in); overlay != 0 {
			s.addRecoloured(overlay+tramOffset, recolour)
		}
	}
}
