package render

import (
	"math"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// placeholder describes what is drawn when a sprite cannot be had.
type placeholder struct {
	shape     shape
	length    uint8 // in world units
	direction spriteset.Direction
}

type shape uint8

const (
	noShape shape = iota
	wagonShape
	hullShape
	fuselageShape
	rotorShape
)

func placeholderFor(v *resolve.Vehicle) placeholder {
	if v.Role() == resolve.Rotor {
		return placeholder{rotorShape, rotorSpan, spriteset.Direction((v.Movement() + 1) % 2)}
	}
	return placeholderOf(v.Type().Kind, uint8(length(v)), v.Direction())
}

const rotorSpan = 12

func placeholderOf(kind resolve.Kind, length uint8, d spriteset.Direction) placeholder {
	switch kind {
	case resolve.Ship:
		return placeholder{hullShape, 22, d}
	case resolve.Aircraft:
		return placeholder{fuselageShape, 12, d}
	}
	return placeholder{wagonShape, length, d}
}

// Palette indices. The box takes the company's colour.
const (
	topShade, sideShade, endShade = 203, 201, 199
	bladeGrey                     = 3
)

// placeholderRadius is how far any placeholder extends from its centre, in
// pixels at normal size.
const placeholderRadius = 40

// number stands for the placeholder in the cache.
func (s placeholder) number() spriteset.SpriteID {
	return spriteset.SpriteID(s.shape)<<16 | spriteset.SpriteID(s.length)<<8 | spriteset.SpriteID(s.direction)
}

func numberedPlaceholder(n spriteset.SpriteID) placeholder {
	return placeholder{shape(n >> 16), uint8(n >> 8), spriteset.Direction(n)}
}

func (s placeholder) bitmap(zoom pixel.Zoom) *pixel.Bitmap {
	zoom = min(max(zoom, pixel.ZoomEighth), pixel.Zoom4x)
	radius, scale := zoom.Scale(placeholderRadius), math.Ldexp(1, int(zoom))
	b := &pixel.Bitmap{Zoom: zoom, X: -radius, Y: -radius, Width: 2 * radius, Height: 2 * radius}
	b.Index = make([]byte, b.Width*b.Height)
	for i := range b.Index {
		b.Index[i] = s.indexAt((float64(b.X+i%b.Width)+0.5)/scale, (float64(b.Y+i/b.Width)+0.5)/scale)
	}
	return b
}

// indexAt returns the colour at a point of the screen, at normal size.
func (s placeholder) indexAt(x, y float64) byte {
	halfLength, halfWidth, height := float64(s.length)/2-0.2, 1.5, 6.0
	switch s.shape {
	case rotorShape:
		along, across := s.onGround(x, y)
		if near, far := min(along, across), max(along, across); near < 0.25 && far < halfLength {
			return bladeGrey
		}
		return 0
	case hullShape:
		halfWidth = 3
	case fuselageShape:
		height = 4
	}
	// Follow the line of sight down from the roof until it meets the box.
	face := byte(topShade)
	for z := height; z >= 0; z -= 0.25 {
		switch along, across := s.onGround(x, y+z); {
		case along > halfLength:
			face = endShade
		case across > halfWidth:
			face = sideShade
		default:
			return face
		}
	}
	return 0
}

// onGround returns how far a point of the screen is from the centre, along and
// across the direction of travel. Along is in steps, which is how lengths count.
func (s placeholder) onGround(x, y float64) (along, across float64) {
	worldX, worldY := y/2-x/4, y/2+x/4
	stepX, stepY := s.direction.Step()
	dx, dy := float64(stepX), float64(stepY)
	square := dx*dx + dy*dy
	if s.shape != wagonShape {
		square = math.Sqrt(square) // only wagons stretch to fill their steps
	}
	return math.Abs(worldX*dx+worldY*dy) / square, math.Abs(worldX*dy-worldY*dx) / math.Hypot(dx, dy)
}
