package tile

import (
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
)

// foundation is what makes a sloping tile fit to build on.
type foundation uint8

const (
	noFoundation foundation = iota
	levelled
	inclinedX // a ramp along X
	inclinedY
	// The rest are for track. Add a corner to the last two.
	steepLower // the lower half of a steep slope is levelled
	steepBoth  // and so is the upper: draw steepLower, and then halfLevelled at its highest corner
	// halfLevelled raises the half of the tile at a corner.
	halfLevelled
	// cornerTrack raises a corner and the two beside it, for the track across that one.
	cornerTrack = halfLevelled + 4
)

// surface is the top of a foundation.
type surface struct {
	slope Slope
	// lift is how many levels its lowest corner is above the ground's.
	lift int
	// half is a corner that stands a level higher, with its half of the tile, or Flat.
	half Slope
}

func (f foundation) on(slope Slope) surface {
	top, lift := slope.highest(), int(slope>>4)
	switch {
	case f == noFoundation:
		return surface{slope: slope}
	case f == levelled:
		return surface{lift: 1 + lift}
	case f >= cornerTrack:
		return surface{slope: allRaised &^ corner(f-cornerTrack).opposite().raised()}
	case f >= halfLevelled:
		return surface{slope: slope, half: corner(f - halfLevelled).raised()}
	case f == steepLower:
		return surface{slope: top.raised(), lift: lift}
	case f == steepBoth:
		return surface{top.raised(), lift, top.raised()}
	case f == inclinedX && top <= south:
		return surface{slope: RaisedSouth | RaisedWest, lift: lift}
	case f == inclinedX:
		return surface{slope: RaisedNorth | RaisedEast, lift: lift}
	case top == south || top == east:
		return surface{slope: RaisedSouth | RaisedEast, lift: lift}
	}
	return surface{slope: RaisedNorth | RaisedWest, lift: lift}
}

// edge returns the heights of the two ends of an edge. A raised half lifts the far end of each edge that it touches.
func (s surface) edge(height uint8, a, b corner) (atA, atB int) {
	base := int(height) + s.lift
	return base + s.slope.riseAt(a) + int(s.half>>b&1), base + s.slope.riseAt(b) + int(s.half>>a&1)
}

// walls says which of a foundation's far sides are left out, since the land behind is as high.
type walls uint8

const (
	noNorthWestWall walls = 1 << iota
	noNorthEastWall
	wallsKnown
)

// foundation returns the subject's own, as its neighbours see it.
func (s *subject) foundation(slope Slope) foundation {
	switch {
	case slope == Flat:
		return noFoundation
	case s.self.foundation == nil:
		return levelled
	}
	return s.self.foundation(s, slope)
}

// askedFoundation is for the Kinds that level their tiles unless a callback forbids it.
func askedFoundation(callback feature.TileCallback) func(*subject, Slope) foundation {
	return func(s *subject, _ Slope) foundation {
		if s.ask(callback, 0, 0, foundationSlot) == 0 {
			return noFoundation
		}
		return levelled
	}
}

func (s *subject) addAskedFoundation() {
	if !s.self.asksFoundation || s.foundation(s.slope) == levelled {
		s.addFoundation(levelled)
	}
}

// surfaceAt reports false if a callback had a say, so that the answer may not last.
func (s *subject) surfaceAt(at Point) (top surface, height uint8, steady bool) {
	slope, height := s.m.Slope(at)
	self, t := s.self, s.m.site(at)
	if t == nil || slope == Flat {
		return surface{slope: slope}, height, true
	}
	s.self = t
	top = s.foundation(slope).on(slope)
	s.self = self
	if t.asksFoundation && t != self {
		s.watchOther(t, 1, feature.WithTile|feature.WithBuilding)
		self.reach = max(self.reach, t.reach+1)
		s.m.tracking.reach = max(s.m.tracking.reach, self.reach)
	}
	return top, height, !t.asksFoundation
}

// hiddenWalls compares the subject's surface with those behind it, as the game's HasFoundationNW and NE do.
func (s *subject) hiddenWalls() walls {
	t := s.self
	if t.walls != 0 {
		return t.walls &^ wallsKnown
	}
	own, height, lasts := s.surfaceAt(t.point())
	isHidden := func(x, y int, end, behindNorth, behindEnd corner) bool {
		other, otherHeight, steady := s.surfaceAt(t.point().Add(x, y))
		lasts = lasts && steady
		atNorth, atEnd := own.edge(height, north, end)
		beyondNorth, beyondEnd := other.edge(otherHeight, behindNorth, behindEnd)
		return atNorth <= beyondNorth && atEnd <= beyondEnd
	}
	var hidden walls
	if isHidden(0, -1, west, east, south) {
		hidden |= noNorthWestWall
	}
	if isHidden(-1, 0, east, west, south) {
		hidden |= noNorthEastWall
	}
	if lasts {
		t.walls = hidden | wallsKnown
	}
	return hidden
}

// The foundations that OpenTTD added come in a block for each value of walls.
const (
	foundationsInBlock = 22
	firstInclined      = 15
)

var (
	// The first block lacks the levelled ones, which are the originals.
	addedFoundations = uint32(game.Foundations.Sprite(0)) - firstInclined
	halfFoundations  = addedFoundations + 4*foundationsInBlock + 1
)

// addFoundation draws one, and leaves the subject's slope and its Look's Z as those of its top.
// It must come before the tile's other Pieces, unless it is halfLevelled.
func (s *subject) addFoundation(f foundation) {
	switch walls := s.self.walls; {
	case f == noFoundation || s.slope == Flat:
	case f == levelled && s.slope&Steep == 0 && walls != 0: // by far the commonest
		s.look.Layout = append(s.look.Layout, levelledFoundations[walls%wallsKnown][s.slope%Steep])
		s.slope, s.look.Z = Flat, s.look.Z+Level
	default:
		s.addAnyFoundation(f, s.hiddenWalls())
	}
}

var levelledFoundations = func() (all [wallsKnown][Steep]spriteset.Piece) {
	for hidden := range wallsKnown {
		for slope := Flat + 1; slope < allRaised; slope++ {
			s := subject{slope: slope}
			s.addAnyFoundation(levelled, hidden)
			all[hidden][slope] = s.look.Layout[0]
		}
	}
	return all
}()

func (s *subject) addAnyFoundation(f foundation, hidden walls) {
	block, slope := uint32(hidden), s.slope
	added := addedFoundations + block*foundationsInBlock
	level, inclined := added, added+firstInclined
	if block == 0 {
		level = game.FoundationSprites
	}
	top, isSteep := f.on(slope), slope&Steep != 0
	s.slope = top.slope
	s.look.Z += top.lift * Level
	piece := spriteset.Piece{Kind: spriteset.Foundation, Z: int16(-top.lift * Level), Width: 16, Length: 16, Height: Level - 1}
	add := func(sprite uint32) {
		piece.Sprite = spriteset.SpriteID(sprite)
		s.look.Layout = append(s.look.Layout, piece)
	}
	if isSteep && top.half == Flat {
		add(level + uint32(slope&allRaised))
		piece.Z += Level
		slope = slope.highest().raised()
	}
	switch {
	case f == levelled:
		add(level + uint32(slope))
	case f == inclinedX:
		piece.Length, piece.Height = 1, Level
		add(inclined + 2*uint32(slope.highest()))
	case f == inclinedY:
		piece.Width, piece.Height = 1, Level
		add(inclined + 2*uint32(slope.highest()) + 1)
	case f >= cornerTrack && (slope == RaisedNorth|RaisedSouth || slope == RaisedEast|RaisedWest):
		add(level + uint32(allRaised&^corner(f-cornerTrack).raised()))
	case f >= cornerTrack:
		add(inclined + 2*uint32(f-cornerTrack) + feature.Bit(slope == RaisedSouth|RaisedWest || slope == RaisedNorth|RaisedEast))
	case f >= halfLevelled:
		c := corner(f - halfLevelled)
		piece.X, piece.Y = 8*int16(feature.Bit(c <= south)), 8*int16(feature.Bit(c == south || c == east))
		piece.Z, piece.Width, piece.Length = Level*int16(feature.Bit(isSteep)), 8, 8
		add(halfFoundations + 4*block + uint32(c))
	}
}
