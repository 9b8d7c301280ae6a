package tile

import (
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
)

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
	roadOffset, tramOffset := road.spriteOffset(s.slope), tram.spriteOffset(s.slope)
	track := s.m.catalog.roadType(s.self.road)
	sprite := game.GrassyRoadSprites + roadOffset
	if road == 0 {
		sprite = game.GrassyRoadSprites + tramOffset
	}
	switch isBuiltIn := track != nil && !track.usesOverlays(); {
	case beside == pavedVerge:
		sprite -= roadSprites
	case beside == snowyVerge && isBuiltIn:
		sprite += roadSprites
	case beside == snowyVerge:
		sprite = fullSnowSprites + s.slope.spriteOffset()
	case !isBuiltIn:
		sprite = game.GrassSprites + s.slope.spriteOffset()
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
