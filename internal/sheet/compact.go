package sheet

import (
	"image"
	"image/draw"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/spriteset"
)

// longVehicle is the width side on, at normal size, past which eight views in a
// row would be nearly all background.
const longVehicle = 170

// compactCell is a cell that holds all eight views of a long vehicle, fitted around
// one another in a quarter of the space of a row.
type compactCell struct {
	image.Rectangle // as a cell it is only measured; see draw
	views           []image.Image
	places          [spriteset.Directions]image.Rectangle
	// labels holds the middle of each direction's name.
	labels [spriteset.Directions]image.Point
}

func isLong(views []image.Image, zoom pixel.Zoom) bool {
	return views[spriteset.West].Bounds().Dx() > zoom.Scale(longVehicle)
}

// newCompactCell puts the upright views on the left. Beside them are the level ones,
// and under those the slanting ones in parallel pairs.
func newCompactCell(views []image.Image, zoom pixel.Zoom) *compactCell {
	const label = 32 // room for a direction's name
	c := &compactCell{views: views}
	gap := max(zoom.Scale(6), label/3)
	put := func(d spriteset.Direction, x, y int) image.Rectangle {
		c.places[d] = image.Rectangle{Max: views[d].Bounds().Size()}.Add(image.Pt(x, y))
		c.Rectangle = c.Union(c.places[d])
		return c.places[d]
	}
	x, y, thickness := 0, 0, label/2
	for _, d := range []spriteset.Direction{spriteset.North, spriteset.South} {
		at := put(d, x, label*2/3)
		c.labels[d], x = image.Pt((at.Min.X+at.Max.X)/2, label/4), at.Max.X+gap
	}
	x += label
	for _, d := range []spriteset.Direction{spriteset.East, spriteset.West} {
		at := put(d, x, y)
		thickness = max(thickness, at.Dy())
		c.labels[d], y = image.Pt(x-label/2, y+thickness/2), y+thickness+gap
	}
	for _, pair := range [][]spriteset.Direction{{spriteset.NorthWest, spriteset.SouthEast}, {spriteset.NorthEast, spriteset.SouthWest}} {
		right := x
		for i, d := range pair {
			at := put(d, x, y+i*(thickness+2*gap))
			c.labels[d], right = image.Pt(x-label/2, at.Min.Y+thickness/2), max(right, at.Max.X)
			if pair[0] == spriteset.NorthEast {
				c.labels[d].Y = at.Max.Y - thickness/2
			}
		}
		x = right + gap + label
	}
	c.Min = image.Point{}
	return c
}

func (c *compactCell) draw(dst *image.RGBA, origin image.Point, _ int, ts *textStyle) {
	for d, view := range c.views {
		draw.Draw(dst, c.places[d].Add(origin), view, view.Bounds().Min, draw.Over)
	}
	for d, middle := range c.labels {
		width := ts.width(Compass[d], c.Dx())
		ts.write(dst, origin.Add(middle).Add(image.Pt(-width/2, ts.size/3)), width, Compass[d])
	}
}
