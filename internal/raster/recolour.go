package raster

import (
	"errors"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
)

// MapReader is a render.Source that can take a map from any of its sprites, as a loaded GRF set and render.Memory can.
type MapReader interface {
	MapIn(id spriteset.SpriteID) (*pixel.Map, error)
}

// ErrNotMap is the cause given when a sprite is asked for as a recolour map and
// is something else.
var ErrNotMap = errors.New("the sprite is not a recolour map")

// Where the palette keeps the shades that stand for a company's colours.
const (
	firstCompanyShade = 198
	secondColourShade = 80
	shades            = 8
)

// ramps holds the shades of the sixteen company colours, darkest first.
var ramps = [16][shades]byte{
	{198, 199, 200, 201, 202, 203, 204, 205}, // dark blue
	{96, 97, 98, 99, 100, 101, 102, 103},     // pale green
	{42, 43, 44, 45, 46, 47, 48, 49},         // pink
	{62, 63, 64, 65, 66, 67, 68, 69},         // yellow
	{179, 180, 181, 182, 183, 164, 165, 166}, // red
	{154, 155, 156, 157, 158, 159, 160, 161}, // light blue
	{82, 83, 84, 85, 206, 207, 208, 209},     // green
	{88, 89, 90, 91, 92, 93, 94, 95},         // dark green
	{146, 147, 148, 149, 150, 151, 152, 153}, // blue
	{114, 115, 116, 117, 118, 119, 120, 121}, // cream
	{128, 129, 130, 131, 132, 133, 134, 135}, // mauve
	{136, 137, 138, 139, 140, 141, 142, 143}, // purple
	{64, 192, 193, 194, 195, 196, 197, 39},   // orange
	{32, 33, 34, 35, 36, 37, 38, 39},         // brown
	{4, 5, 6, 7, 8, 9, 10, 11},               // grey
	{8, 9, 10, 11, 12, 13, 14, 15},           // white
}

// The two conversions are not each other's inverse: each palette has colours
// that the other lacks. Other tools' tables differ from the game's.
var (
	windowsToDOS = moved(
		move{32, 6, 2}, move{40, 8, 1}, move{88, 4, 1}, move{106, 5, 1}, move{136, 3, 1},
		move{215, 1, 2}, move{217, 245, 10}, move{245, 9, 1}, move{246, 218, 9},
	)
	dosToWindows = moved(
		move{1, 215, 2}, move{3, 136, 1}, move{4, 88, 1}, move{5, 106, 1}, move{6, 32, 2},
		move{8, 40, 1}, move{9, 245, 1}, move{32, 53, 2}, move{40, 178, 1}, move{88, 96, 1},
		move{106, 53, 1}, move{136, 170, 1}, move{218, 246, 9}, move{245, 217, 10},
	)
)

// move sends a run of indices to another place in the palette.
type move struct{ from, to, count int }

// moved returns the map that makes the moves and leaves the rest alone.
func moved(moves ...move) *pixel.Map {
	m := new(pixel.Map)
	for i := range m {
		m[i] = byte(i)
	}
	for _, mv := range moves {
		for i := range mv.count {
			m[mv.from+i] = byte(mv.to + i)
		}
	}
	return m
}

// Identity returns a map that changes nothing, for the caller to edit.
func Identity() *pixel.Map { return moved() }

// Company returns the map for a company colour, from 0 to 15 in the game's order.
func Company(colour uint8) *pixel.Map {
	m := Identity()
	copy(m[firstCompanyShade:], ramps[colour%16][:])
	return m
}

// TwoColour returns the map for a vehicle that shows both company colours.
func TwoColour(first, second uint8) *pixel.Map {
	m := Company(first)
	copy(m[secondColourShade:], ramps[second%16][:])
	return m
}

// Wreck returns a map to the dark greys of a crashed vehicle. The game keeps
// its own in the base graphics; this one goes by brightness.
func Wreck() *pixel.Map {
	const lightestGrey = 9
	m := new(pixel.Map)
	for i := 1; i < len(m); i++ {
		c := pixel.Colour(uint8(i))
		// The palette's greys are 16 apart, starting from 16 at index 1.
		m[i] = min(max((wreckGrey(c.R, c.G, c.B)+8)/16, 1), lightestGrey)
	}
	return m
}

// Darken returns a map to colours a quarter darker. The game keeps its own in the base graphics.
func Darken() *pixel.Map {
	m := new(pixel.Map)
	for i := 1; i < len(m); i++ {
		m[i] = nearestPlain(Shade(pixel.Colour(uint8(i)), neutral*3/4, 0xFF))
	}
	return m
}

// Standard returns the map for a recolour that needs no file: one or two company
// colours, or a wreck.
func Standard(r game.Recolour) (*pixel.Map, bool) {
	if colour, ok := r.Company(); ok {
		return Company(uint8(colour)), true
	}
	if first, second, ok := r.TwoColours(); ok {
		return TwoColour(uint8(first), uint8(second)), true
	}
	if r == game.WreckRecolour {
		return Wreck(), true
	}
	return nil, false
}

// ReadMap returns the recolour map in sprite n of a file whose indices are in
// the given palette.
func ReadMap(f *container.File, n int, palette pixel.Palette) (*pixel.Map, error) {
	data, _ := f.Pseudo(n)
	if len(data) < 2 {
		return nil, f.SpriteError(n, ErrNotMap)
	}
	// The game's ReadRecolourSprite pads a short map with zeros, and never reads the first byte.
	var stored pixel.Map
	copy(stored[:], data[1:])
	if palette == pixel.DOS {
		return &stored, nil
	}
	m := new(pixel.Map)
	for i := range m {
		m[i] = windowsToDOS[stored[dosToWindows[i]]]
	}
	return m, nil
}
