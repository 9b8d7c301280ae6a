package ebitengine_test

import (
	"image"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/newgrf-go/newgrf/ebitengine"
	"github.com/newgrf-go/newgrf/ebitengine/internal/gametest"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

func (s *stage) square(side int) resolve.Layer {
	img := image.NewPaletted(image.Rect(-side/2, -side/2, side/2, side/2), pixel.Colours())
	for i := range img.Pix {
		img.Pix[i] = 15
	}
	return resolve.Layer{Sprite: s.art.Add(img).First}
}

func TestZoomingKeepsAPointStill(t *testing.T) {
	s, place := newStage(t), resolve.Position{X: 1000, Y: -300, Z: 8}
	view := ebitengine.NewViewport(s.catalog, s.art, render.Options{})
	view.Begin(image.Rect(100, 50, 500, 350))
	view.LookAt(place)
	view.Pan(image.Pt(70, -40))
	want := image.Pt(230, 240)
	for _, zoom := range []pixel.Zoom{0, 1, 2, 9, -1, -9, 0} {
		view.SetZoom(zoom, want)
		if got := view.Project(place); got != want || view.Zoom() != min(max(zoom, pixel.ZoomEighth), pixel.Zoom4x) {
			t.Errorf("asked for %v, it shows at %v at %v, want %v", zoom, got, view.Zoom(), want)
		}
	}
}

func TestPickGoesByTheLastFrame(t *testing.T) {
	s := newStage(t)
	view := ebitengine.NewViewport(s.catalog, s.art, render.Options{Zoom: pixel.Zoom2x})
	view.Begin(image.Rect(0, 0, 30, 100)).AddGround(render.Placement{Layer: s.square(20), Owner: "mine"}, resolve.Position{}, image.Point{})
	view.Pan(image.Pt(500, 0))
	view.SetZoom(pixel.ZoomEighth, image.Point{})
	for at, want := range map[image.Point]any{{15, 69}: "mine", {15, 70}: nil, {29, 50}: "mine", {30, 50}: nil} {
		if got := view.Pick(at); got != want {
			t.Errorf("at %v is %v, want %v", at, got, want)
		}
	}
}

func TestAnIconShrinksToFit(t *testing.T) {
	s := newStage(t)
	s.scene.AddGround(render.Placement{Layer: s.square(16)}, resolve.Position{X: 80}, image.Point{})
	view := ebitengine.NewViewport(s.catalog, s.art, render.Options{})
	for room, side := range map[int]int{100: 32, 32: 32, 30: 16, 10: 8} {
		dst := ebiten.NewImage(room, room)
		view.DrawIcon(dst, s.scene, pixel.Zoom2x)
		want := image.NewRGBA(dst.Bounds())
		for i := range side * side {
			want.Set((room-side)/2+i%side, (room-side)/2+i/side, pixel.Colour(15))
		}
		gametest.Compare(t, want, dst, 0)
	}
}
