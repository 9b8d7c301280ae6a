package tile

import (
	"fmt"
	"math/bits"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// RailPieces is a set of the six ways across a tile.
type RailPieces uint8

// Two run straight along an axis, and four cut across a corner.
const (
	RailX RailPieces = 1 << iota
	RailY
	RailNorth
	RailSouth
	RailWest
	RailEast

	allRails = RailEast<<1 - 1
)

var railways = behaviour{
	kind: KindRail, class: feature.RailClass, table: feature.TrackTable, draw: keepingStill(drawRail),
	foundation: func(s *subject, slope Slope) foundation { return s.self.railPieces().foundation(slope) },
	snowy: func(m *Map, t *site) bool {
		lower, _ := m.snowOnRail(t)
		return lower
	},
}

// LayRail gives a tile these pieces, in place of any rail that it has. With none, it takes that away.
// The rail is under snow or sand where the game's would settle so, unless its Ground is bare earth.
func (m *Map) LayRail(at Point, track resolve.TrackID, pieces RailPieces) error {
	t, err := m.catalog.checkTrack(resolve.Train, track)
	if err != nil {
		return err
	}
	if pieces > allRails {
		return fmt.Errorf("cannot build %v: %#x are not RailPieces", t.entry, pieces)
	}
	if err := m.checkTrackSite(t.entry, at); err != nil {
		return err
	}
	slope, _ := m.Slope(at)
	switch _, fits := pieces.fit(slope); {
	case pieces == 0:
		m.Remove(at)
	case !fits:
		return misfit(t.entry, at, wrongSlope)
	case m.Ground(at).Cover == Sea && slope&Steep == 0 && !pieces.ends().reachTop(slope):
		return misfit(t.entry, at, "it would run into the sea")
	default:
		m.place(t.entry, nil, at, siteState{rail: uint8(track) + 1, shape: uint16(pieces)})
	}
	return nil
}

// RailAt returns the plain rail on a tile. There are no pieces if it has none.
func (m *Map) RailAt(at Point) (resolve.TrackID, RailPieces) {
	if t := m.site(at); t != nil && t.kind == KindRail {
		return resolve.TrackID(t.rail - 1), t.railPieces()
	}
	return 0, 0
}

// railPieces returns none for what is not plain rail.
func (t *site) railPieces() RailPieces {
	if t.kind != KindRail {
		return 0
	}
	return RailPieces(t.shape) & allRails
}

var cornerRails = [...]RailPieces{west: RailWest, south: RailSouth, east: RailEast, north: RailNorth}

// ends returns the edges of the tile that the pieces reach.
func (p RailPieces) ends() (edges RoadPieces) {
	for i, ends := range [...]RoadPieces{
		RoadX, RoadY, RoadNorthWest | RoadNorthEast, RoadSouthWest | RoadSouthEast, RoadNorthWest | RoadSouthWest, RoadNorthEast | RoadSouthEast,
	} {
		edges |= ends * RoadPieces(p>>i&1)
	}
	return edges
}

// foundation levels land that has been reshaped so that the pieces no longer fit.
func (p RailPieces) foundation(slope Slope) foundation {
	f, _ := p.fit(slope)
	return f
}

// fit returns the foundation that the pieces need on a slope, and whether the game would build it.
func (p RailPieces) fit(slope Slope) (foundation, bool) {
	top, ends := slope.highest(), p.ends()
	upper, lower := cornerRails[top], cornerRails[top.opposite()]
	steep, raised := slope&Steep != 0, bits.OnesCount8(uint8(slope))
	switch {
	case slope == Flat || !steep && ends.areLevel(slope):
		return noFoundation, true
	case (steep || raised == 1) && p == RailX:
		return inclinedX, true
	case (steep || raised == 1) && p == RailY:
		return inclinedY, true
	case (steep || raised == 1) && p == upper, raised == 1 && p == upper|lower:
		return halfLevelled + foundation(top), true
	case steep && p == lower:
		return steepLower, true
	case steep && p == upper|lower:
		return steepBoth, true
	case steep || !ends.reachTop(slope):
		return levelled, false
	}
	for c, rail := range cornerRails {
		switch {
		case p != rail || raised == 3:
		case slope&^corner(c).opposite().raised() == corner(c).raised():
			return halfLevelled + foundation(c), true
		default:
			return cornerTrack + foundation(c), true
		}
	}
	return levelled, true
}

// isShore reports whether the sea washes the low part of a tile of rail, as it does after the game's FloodHalftile.
func isShore(g Ground, top surface) bool {
	raised := bits.OnesCount8(uint8(top.slope))
	return g.Cover == Sea && top.lift == 0 && (raised >= 3 || raised == 1 && top.half != Flat)
}

// snowOnRail reports whether snow lies on a tile of rail, and on any half that a foundation raises.
func (m *Map) snowOnRail(t *site) (lower, upper bool) {
	if m.game.Climate != game.Arctic {
		return false, false
	}
	slope, height := m.Slope(t.point())
	g, f := m.Ground(t.point()), t.railPieces().foundation(slope)
	top := f.on(slope)
	if g.isFreshlyLaid() || isShore(g, top) {
		return false, false
	}
	// The game's TileLoop_Track goes by the lowest point of the highest piece.
	level := int(height) + slope.rise()
	if f == inclinedX || f == inclinedY || f == steepLower || f == noFoundation && bits.OnesCount8(uint8(slope)) == 2 || f == noFoundation && slope == slope.highest().raised() {
		level--
	}
	return level-int(feature.Bit(top.half != Flat)) > int(m.snowLine), level > int(m.snowLine)
}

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
		return bareSprites + slope.spriteOffset()
	case b == snowyBed:
		return fullSnowSprites + slope.spriteOffset()
	case b == shoreBed && bits.OnesCount8(uint8(slope)) >= 3:
		return shoreSprite(slope)
	case b == shoreBed:
		return waterSprite
	}
	return grassSprites + slope.spriteOffset()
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

// The base set's conventional rail.
const (
	singleRails = 1005
	railTiles   = 1011
)

// slopedRails count from railTiles.
var slopedRails = [Steep]uint32{
	RaisedNorth: 12, RaisedEast: 13, RaisedWest: 14, RaisedSouth: 15,
	allRaised &^ RaisedWest: 16, allRaised &^ RaisedNorth: 17, allRaised &^ RaisedEast: 18, allRaised &^ RaisedSouth: 19,
	RaisedNorth | RaisedEast: 20, RaisedSouth | RaisedEast: 21, RaisedSouth | RaisedWest: 22, RaisedNorth | RaisedWest: 23,
}

// levelRails count from railTiles too. Junctions are not among them.
var levelRails = [allRails + 1]uint8{
	RailY: 0, RailX: 1, RailNorth: 2, RailSouth: 3, RailEast: 4, RailWest: 5, RailX | RailY: 6, RailNorth | RailSouth: 24, RailWest | RailEast: 25,
}

// builtInRail returns one of the base set's tiles of rail, which include their ground.
func builtInRail(track *trackType, offset uint32, bed railBed) spriteset.Piece {
	const toSnow = 26
	piece := spriteset.Piece{Sprite: spriteset.SpriteID(railTiles + familySprites*uint32(track.Family) + offset)}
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
		s.addJunction(singleRails+familySprites*uint32(track.Family), pieces, [...]RailPieces{RailX, RailY, RailNorth, RailSouth, RailWest, RailEast})
	}
}
