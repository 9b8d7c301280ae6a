package ebitengine

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/newgrf-go/newgrf/grf/pixel"
)

const (
	// keyStride is how many pixels an arrow key pans in a tick.
	keyStride = 12
	// zoomPause keeps a touchpad, which reports a turn on every tick, from running through all the levels.
	zoomPause = 120 * time.Millisecond
)

type steering struct {
	cursor   image.Point
	dragging bool
	zoomed   time.Time
}

// Cursor returns where the mouse is.
func Cursor() image.Point { return image.Pt(ebiten.CursorPosition()) }

// Steer lets the player move the Viewport: dragging with the left or right button
// and the arrow keys pan, and the wheel zooms. Call it in each Update. Say whether
// the cursor is over one of the game's own windows, which then has the mouse.
func (v *Viewport) Steer(overWindow bool) {
	s, cursor := &v.steering, Cursor()
	free := !overWindow && cursor.In(v.bounds)
	switch {
	case inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft), inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight):
		s.dragging = free
	case !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) && !ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight):
		s.dragging = false
	case s.dragging:
		v.Pan(s.cursor.Sub(cursor))
	}
	s.cursor = cursor

	v.Pan(image.Pt(held(ebiten.KeyRight)-held(ebiten.KeyLeft), held(ebiten.KeyDown)-held(ebiten.KeyUp)).Mul(keyStride))

	if _, turn := ebiten.Wheel(); free && turn != 0 && time.Since(s.zoomed) > zoomPause {
		step := pixel.Zoom(1)
		if turn < 0 {
			step = -1
		}
		v.SetZoom(v.Zoom()+step, cursor)
		s.zoomed = time.Now()
	}
}

func held(key ebiten.Key) int {
	if ebiten.IsKeyPressed(key) {
		return 1
	}
	return 0
}
