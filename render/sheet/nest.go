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

// nest is a cell that holds all eight views of a long vehicle, fitted around
// one another in a quarter of the space of a row.
type nest struct {
	image.Rectangle // as a cell it is only measured; see draw
	views           []image.Image
	places          [spriteset.Directions]image.Rectangle
	// labels holds the middle of each direction's name.
	labels [spriteset.Directions]image.Point
}

func isLong(views []image.Image, zoom pixel.Zoom) bool {
	return views[spriteset.West].Bounds().Dx() > zoom.Scale(longVehicle)
}

// newNest puts the upright views on the left. Beside them are the level ones,
// and under those the slanting ones in parallel pairs.
func newNest(views []image.Image, zoom pixel.Zoom) *nest {
	const label = 32 // room for a direction's name
	n := &nest{views: views}
	gap := max(zoom.Scale(6), label/3)
	put := func(d spriteset.Direction, x, y int) image.Rectangle {
		n.places[d] = image.Rectangle{Max: views[d].Bounds().Size()}.Add(image.Pt(x, y))
		n.Rectangle = n.Union(n.places[d])
		return n.places[d]
	}
	x, y, thickness := 0, 0, label/2
	for _, d := range []spriteset.Direction{spriteset.North, spriteset.South} {
		at := put(d, x, label*2/3)
		n.labels[d], x = image.Pt((at.Min.X+at.Max.X)/2, label/4), at.Max.X+gap
	}
	x += label
	for _, d := range []spriteset.Direction{spriteset.East, spriteset.West} {
		at := put(d, x, y)
		thickness = max(thickness, at.Dy())
		n.labels[d], y = image.Pt(x-label/2, y+thickness/2), y+thickness+gap
	}
	for _, pair := range [][]spriteset.Direction{{spriteset.NorthWest, spriteset.SouthEast}, {spriteset.NorthEast, spriteset.SouthWest}} {
		right := x
		for i, d := range pair {
			at := put(d, x, y+i*(thickness+2*gap))
			n.labels[d], right = image.Pt(x-label/2, at.Min.Y+thickness/2), max(right, at.Max.X)
			if pair[0] == spriteset.NorthEast {
				n.labels[d].Y = at.Max.Y - thickness/2
			}
		}
		x = right + gap + label
	}
	n.Min = image.Point{}
	return n
}

func (n *nest) draw(dst *image.RGBA, origin image.Point, p *pen) {
	for d, view := range n.views {
		draw.Draw(dst, n.places[d].Add(origin), view, view.Bounds().Min, draw.Over)
	}
	for d, middle := range n.labels {
		width := p.width(Compass[d], n.Dx())
		p.write(dst, origin.Add(middle).Add(image.Pt(-width/2, p.size/3)), width, Compass[d])
	}
}
