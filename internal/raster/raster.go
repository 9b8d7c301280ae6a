// Package raster decodes a GRF's sprites and recolour maps, and scales and
// colours them as the game does.
//
// Every function is safe for concurrent use, and none changes a Bitmap or Map
// that it is given. Damaged pixels give a [container.Error] that names the
// sprite, never a panic.
package raster

import (
	"image"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/limits"
)

func checkZoom(zoom pixel.Zoom) error {
	_, err := zoom.MarshalText()
	return err
}

// blank returns a transparent bitmap with the same channels as b.
func blank(b *pixel.Bitmap, zoom pixel.Zoom, bounds image.Rectangle) (*pixel.Bitmap, error) {
	return newBitmap(zoom, bounds, b.RGBA != nil, b.Index != nil)
}

func visible(b *pixel.Bitmap, at int) bool {
	if b.RGBA != nil {
		return b.RGBA[4*at+3] != 0
	}
	return b.Index[at] != 0
}

func newBitmap(zoom pixel.Zoom, bounds image.Rectangle, rgba, index bool) (*pixel.Bitmap, error) {
	b := &pixel.Bitmap{Zoom: zoom, X: bounds.Min.X, Y: bounds.Min.Y, Width: bounds.Dx(), Height: bounds.Dy()}
	if err := limits.SpritePixels.Check(int64(b.Width) * int64(b.Height)); err != nil {
		return nil, err
	}
	if rgba {
		b.RGBA = make([]byte, 4*b.Width*b.Height)
	}
	if index {
		b.Index = make([]byte, b.Width*b.Height)
	}
	return b, nil
}
