package tile

import (
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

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
		s.wrapMenuOffsets(first)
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

// wrapMenuOffsets takes the offsets of the Pieces from first on as the game's DrawRoadStopTile does.
func (s *subject) wrapMenuOffsets(first int) {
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
const pavedRoad = game.PavedRoadSprites + 1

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
