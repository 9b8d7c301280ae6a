// Package art draws the demo set's sprites from small 3D models, in the game's
// projection and its DOS palette. Only go generate uses it.
package art

import (
	"fmt"
	"image"
	"image/color"
	"math"
)

// Cell returns the box that every view is drawn in at 1x, with the sprite's anchor at (0, 0).
func Cell() image.Rectangle { return image.Rect(-56, -36, 56, 44) }

// Zooms are the magnifications that each look is drawn at.
var Zooms = []int{1, 2, 4}

// A Look is a row of views, which becomes one NML spriteset.
type Look struct {
	Name string
	// Views is 8, or 4 for a vehicle whose ends are alike and for a rotor's frames.
	Views int

	stance stance
	build  func(m *model, view int)
}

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

// origin returns where the vehicle's position lies in its cell.
func (s stance) origin(direction int) image.Point {
	extra := (s.lead - s.inset) * (direction % 2)
	return image.Pt(2*extra*(direction%4-2), 2*s.inset+extra).Sub(Cell().Min)
}

// Looks lists everything that the demo set shows.
func Looks() []Look {
	var looks []Look
	add := func(name string, views int, s stance, build func(*model)) {
		looks = append(looks, Look{name, views, s, func(m *model, _ int) { build(m) }})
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
	return append(looks, Look{"rotor", 4, inAir, rotor})
}

// Draw returns the look's views side by side, once for each of [Zooms].
func (l Look) Draw(palette color.Palette) []*image.Paletted {
	strips := make([]*image.Paletted, len(Zooms))
	for i, zoom := range Zooms {
		strips[i] = image.NewPaletted(image.Rect(0, 0, l.Views*Cell().Dx()*zoom, Cell().Dy()*zoom), palette)
	}
	for view := range l.Views {
		var m model
		l.build(&m, view)
		squash := 1.0
		if view%2 == 1 {
			squash = l.stance.squash
		}
		shot := photograph(m, skyOver(m), view, squash)
		origin := l.stance.origin(view).Add(image.Pt(view*Cell().Dx(), 0))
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
