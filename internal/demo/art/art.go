// Package art draws the demo set's sprites from small 3D models, in the game's
// projection and its DOS palette. Only go generate uses it.
package art

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
)

// Zooms are the magnifications that each look is drawn at.
var Zooms = []int{1, 2, 4}

// A Look is a row of views, which becomes one NML spriteset.
type Look struct {
	Name  string
	Views int
	// Cell is the box that each view is drawn in at 1x, with the sprite's anchor at (0, 0).
	Cell image.Rectangle
	// Replaces is the first of the game's own sprites that it stands in for, or the name of their block.
	Replaces any

	// shoot also returns where the model's origin lies from the anchor.
	shoot func(view int) (photo, image.Point)
}

// Looks lists everything that the demo set shows.
func Looks() []Look { return slices.Concat(vehicles(), land(), ways(), station(), village()) }

// stance is how the game places one kind of vehicle.
type stance struct {
	// squash shortens the diagonal views: a wagon takes the same eight steps to
	// pass in every direction, and steps along a tile's edge are the shorter.
	squash float64
	// The sprite's anchor lies this many world units north of the vehicle's
	// position on both axes, but lead units along its own axis in diagonal views.
	inset, lead int
}

var (
	onLand = stance{math.Sqrt2 / 2, 1, 3}
	afloat = stance{1, 3, 16}
	inAir  = stance{1, 1, 1}
)

// look has 8 views, or 4 for a vehicle whose ends are alike and for a rotor's frames.
func (s stance) look(name string, views int, build func(m *model, view int)) Look {
	return Look{Name: name, Views: views, Cell: image.Rect(-56, -36, 56, 44), shoot: func(direction int) (photo, image.Point) {
		var m model
		build(&m, direction)
		sin, cos := math.Sincos(float64(direction) * math.Pi / 4)
		from, extra := camera{vec{sin, cos, 0}, vec{-cos, sin, 0}, 1}, 0
		if direction%2 == 1 {
			from.squash, extra = s.squash, s.lead-s.inset
		}
		return from.photograph(m, m), image.Pt(2*extra*(direction%4-2), 2*s.inset+extra)
	}}
}

func vehicles() []Look {
	var looks []Look
	add := func(name string, views int, s stance, build func(*model)) {
		looks = append(looks, s.look(name, views, func(m *model, _ int) { build(m) }))
	}
	series := func(name string, from, to, views int, s stance, build func(*model, int)) {
		for i := from; i <= to; i++ {
			add(fmt.Sprint(name, "_", i), views, s, func(m *model) { build(m, i) })
		}
	}
	series("steam", 0, 3, 8, onLand, steam)
	add("tender", 8, onLand, tender)
	add("express", 8, onLand, express)
	for _, l := range liveries {
		add("coach_"+l.name, 4, onLand, func(m *model) { coach(m, l.side, false) })
		add("coach_"+l.name+"_open", 4, onLand, func(m *model) { coach(m, l.side, true) })
	}
	add("hopper_empty", 4, onLand, hopper)
	series("hopper_coal", 1, 2, 4, onLand, loadedHopper(coal, 0.45))
	series("hopper_ore", 1, 2, 4, onLand, loadedHopper(ore, 0.3))
	series("hopper_grain", 1, 2, 4, onLand, loadedHopper(grain, 0.04))
	series("timber", 0, 3, 4, onLand, timber)
	add("tanker_black", 4, onLand, func(m *model) { tanker(m, black.shaded(1.3)) })
	add("tanker_silver", 4, onLand, func(m *model) { tanker(m, steel) })
	series("lorry", 0, 2, 8, onLand, lorry)
	series("coaster", 0, 2, 8, afloat, coaster)
	add("helicopter", 8, inAir, helicopter)
	return append(looks, inAir.look("rotor", 4, rotor))
}

// Draw returns the look's views side by side, once for each of [Zooms].
func (l Look) Draw(palette color.Palette) []*image.Paletted {
	strips := make([]*image.Paletted, len(Zooms))
	for i, zoom := range Zooms {
		strips[i] = image.NewPaletted(image.Rect(0, 0, l.Views*l.Cell.Dx()*zoom, l.Cell.Dy()*zoom), palette)
	}
	for view := range l.Views {
		shot, origin := l.shoot(view)
		origin = origin.Sub(l.Cell.Min).Add(image.Pt(view*l.Cell.Dx(), 0))
		for i, zoom := range Zooms {
			shot.print(strips[i], origin.Mul(zoom), samples/zoom)
		}
	}
	return strips
}

// print reduces the photo by a whole factor and puts its origin at the given point.
func (p photo) print(onto *image.Paletted, origin image.Point, factor int) {
	area := image.Rectangle{p.bounds.Min.Div(factor), p.bounds.Max.Div(factor)}.Inset(-1)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			onto.SetColorIndex(origin.X+x, origin.Y+y, p.index(image.Rect(x*factor, y*factor, (x+1)*factor, (y+1)*factor)))
		}
	}
}
