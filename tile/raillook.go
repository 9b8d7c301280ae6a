package tile

import (
	"math/bits"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
)

// railBed is what rail lies on.
type railBed uint8

const (
	grassBed railBed = iota
	bareBed
	snowyBed // or sandy
	shoreBed
)

func (b railBed) sprite(slope Slope) uint32 {
	switch {
	case b == bareBed:
		return game.BareSprites + slope.spriteOffset()
	case b == snowyBed:
		return fullSnowSprites + slope.spriteOffset()
	case b == shoreBed && bits.OnesCount8(uint8(slope)) >= 3:
		return shoreSprite(slope)
	case b == shoreBed:
		return game.WaterSprite
	}
	return game.GrassSprites + slope.spriteOffset()
}

// railBeds returns the subject's, and that of any half that a foundation raises.
func (s *subject) railBeds(top surface) (lower, upper railBed) {
	switch g := s.trackGround(); {
	case s.self.is(isInMenu):
		return grassBed, grassBed
	case isShore(g, top):
		return shoreBed, grassBed
	case g.isFreshlyLaid():
		return bareBed, bareBed
	case s.m.isDesert(g):
		return snowyBed, snowyBed
	}
	onLower, onUpper := s.m.snowOnRail(s.self)
	return snowyBed * railBed(feature.Bit(onLower)), snowyBed * railBed(feature.Bit(onUpper))
}

// Rail is not animated, so it has those slots too.
const (
	underlaySlot      = firstOwnSlot
	overlaySlot       = secondOwnSlot
	upperUnderlaySlot = speedSlot
)

func drawRail(s *subject) {
	t := s.self
	if t.is(isInMenu) {
		t.rail, t.shape = uint8(t.Spec.(*Track).ID)+1, uint16(RailX<<(t.building.view%2))
	}
	track, pieces := s.m.catalog.railType(t.rail), t.railPieces()
	f := pieces.foundation(s.slope)
	top := f.on(s.slope)
	lowerBed, upperBed := s.railBeds(top)
	half := top.half.highest()
	if top.half != Flat {
		pieces &^= cornerRails[half]
	}
	if f == steepBoth {
		s.addFoundation(steepLower)
	} else if top.half == Flat {
		s.addFoundation(f)
	}
	switch {
	case pieces == 0:
		s.addGround(lowerBed.sprite(s.slope))
	case track.usesOverlays():
		s.addGround(lowerBed.sprite(s.slope))
		s.addOwnRail(track, pieces)
	default:
		s.addBuiltInRail(track, pieces, lowerBed)
	}
	if top.half != Flat {
		s.addUpperRail(track, half, upperBed)
	}
}

// addUpperRail draws a raised half, which is cut from a tile with three corners raised.
func (s *subject) addUpperRail(track *trackType, half corner, bed railBed) {
	s.addFoundation(halfLevelled + foundation(half))
	z, slope := s.look.Layout[len(s.look.Layout)-1].Z, allRaised&^half.opposite().raised()
	ground := spriteset.Piece{Sprite: spriteset.SpriteID(bed.sprite(slope))}
	if !track.usesOverlays() {
		ground = builtInRail(track, slopedRails[slope], bed)
	}
	ground.Kind, ground.Z = spriteset.WestHalf+spriteset.PieceKind(half), z
	s.look.Layout = append(s.look.Layout, ground)
	if track.usesOverlays() {
		s.addRailPiece(s.trackSpriteOn(OnUpperHalf, track, TrackUnderlay, upperUnderlaySlot), cornerRails[half], z+Level)
	}
}

// railOrder is that of the single pieces among a type's sprites.
var railOrder = [...]RailPieces{RailX, RailY, RailNorth, RailSouth, RailEast, RailWest}

func (s *subject) addRailPiece(first uint32, piece RailPieces, z int16) {
	offset := [...]uint32{0, 1, 2, 3, 5, 4}[bits.TrailingZeros8(uint8(piece))]
	s.look.Layout = append(s.look.Layout, spriteset.Piece{Sprite: spriteset.SpriteID(first + offset), Z: z})
}

// addJunction draws the rails that go on top of a junction's ballast.
func (s *subject) addJunction(first uint32, pieces RailPieces, order [6]RailPieces) {
	for _, piece := range order {
		if pieces&piece != 0 {
			s.addRailPiece(first, piece, 0)
		}
	}
}

// junction returns which of five sprites has the ballast, or false if no pieces join.
func (p RailPieces) junction() (offset uint32, ok bool) {
	ends := p.ends()
	if bits.OnesCount8(uint8(ends)) == 2*bits.OnesCount8(uint8(p)) {
		return 0, false
	}
	for i, edge := range [...]RoadPieces{RoadNorthEast, RoadSouthWest, RoadNorthWest, RoadSouthEast} {
		if ends&edge == 0 {
			return uint32(i), true
		}
	}
	return 4, true
}

func (s *subject) addOwnRail(track *trackType, pieces RailPieces) {
	const firstIncline, crossing, firstJunction = 6, 10, 11
	if track.WholeJunctions && s.slope == Flat {
		s.addGround(s.trackSprite(track, TrackComplete, underlaySlot) + uint32(pieces) - 1)
		return
	}
	underlay := s.trackSprite(track, TrackUnderlay, underlaySlot)
	switch junction, joins := pieces.junction(); {
	case s.slope != Flat && pieces <= RailY:
		s.addGround(underlay + firstIncline + s.slope.incline())
	case pieces == RailX|RailY:
		s.addGround(underlay + crossing)
	case joins:
		s.addGround(underlay + firstJunction + junction)
		s.addJunction(s.trackSprite(track, TrackOverlay, overlaySlot), pieces, railOrder)
	default:
		// Only a corner's piece is left on a slope, and it is the upper one if three are raised.
		z := Level * int16(feature.Bit(bits.OnesCount8(uint8(s.slope)) == 3))
		for _, piece := range railOrder {
			if pieces&piece != 0 {
				s.addRailPiece(underlay, piece, z)
			}
		}
	}
}

// singleRails are the base set's pieces of conventional rail, without their ground.
const singleRails = 1005

// slopedRails count from game.RailSprites.
var slopedRails = [Steep]uint32{
	RaisedNorth: 12, RaisedEast: 13, RaisedWest: 14, RaisedSouth: 15,
	allRaised &^ RaisedWest: 16, allRaised &^ RaisedNorth: 17, allRaised &^ RaisedEast: 18, allRaised &^ RaisedSouth: 19,
	RaisedNorth | RaisedEast: 20, RaisedSouth | RaisedEast: 21, RaisedSouth | RaisedWest: 22, RaisedNorth | RaisedWest: 23,
}

// levelRails count from game.RailSprites too. Junctions are not among them.
var levelRails = [allRails + 1]uint8{
	RailY: 0, RailX: 1, RailNorth: 2, RailSouth: 3, RailEast: 4, RailWest: 5, RailX | RailY: 6, RailNorth | RailSouth: 24, RailWest | RailEast: 25,
}

// builtInRail returns one of the base set's tiles of rail, which include their ground.
func builtInRail(track *trackType, offset uint32, bed railBed) spriteset.Piece {
	const toSnow = 26
	piece := spriteset.Piece{Sprite: spriteset.SpriteID(game.RailSprites + game.FamilySprites*uint32(track.Family) + offset)}
	if bed == bareBed {
		piece.Recolour = toBareEarth
	}
	if bed == snowyBed {
		piece.Sprite += toSnow
	}
	return piece
}

func (s *subject) addBuiltInRail(track *trackType, pieces RailPieces, bed railBed) {
	const firstJunction = 7
	offset := uint32(levelRails[pieces])
	junction, joins := pieces.junction()
	if s.slope != Flat {
		offset = slopedRails[s.slope%Steep]
	} else if joins {
		offset = firstJunction + junction
	}
	piece := builtInRail(track, offset, bed)
	if bed == shoreBed {
		s.addGround(shoreSprite(s.slope))
		piece.Kind = spriteset.WestHalf + spriteset.PieceKind((allRaised &^ s.slope).highest().opposite())
	}
	s.look.Layout = append(s.look.Layout, piece)
	if joins {
		s.addJunction(singleRails+game.FamilySprites*uint32(track.Family), pieces, [...]RailPieces{RailX, RailY, RailNorth, RailSouth, RailWest, RailEast})
	}
}
