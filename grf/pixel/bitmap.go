// Package pixel decodes a GRF's sprites and recolour maps, and colours them as
// the game does.
//
// [Decode] gives a [Bitmap] at any [Zoom], scaling as the game scales when the
// file lacks that level. A Bitmap is not yet in screen colours, because one
// sprite is drawn in many: [Bitmap.Paint] applies a [Map] and the palette.
//
// Every function is safe for concurrent use, and none changes a Bitmap or Map
// that it is given. Damaged pixels give a [container.Error] that names the
// sprite, never a panic.
package pixel

import (
	"image"

	"github.com/newgrf-go/newgrf/internal/limits"
)

// Bitmap is a sprite's pixels at one zoom level, row by row with no padding.
type Bitmap struct {
	Zoom Zoom
	// X and Y lead from the sprite's anchor to the top left corner.
	X, Y          int
	Width, Height int
	// RGBA has four bytes for each pixel of a 32bpp bitmap, with alpha not
	// premultiplied. It is nil in an 8bpp bitmap.
	RGBA []byte
	// Index has a DOS palette index for each pixel. In an 8bpp bitmap, 0 is
	// transparent. In a 32bpp one it is the mask, which may be nil: 0 leaves a
	// pixel its own colour, and any other index is shaded by that colour.
	Index []byte
}

// Bounds returns the bitmap's rectangle, with the anchor at the origin.
func (b *Bitmap) Bounds() image.Rectangle {
	return image.Rect(b.X, b.Y, b.X+b.Width, b.Y+b.Height)
}

// blank returns a transparent bitmap with the same channels as b.
func (b *Bitmap) blank(zoom Zoom, bounds image.Rectangle) (*Bitmap, error) {
	return newBitmap(zoom, bounds, b.RGBA != nil, b.Index != nil)
}

func (b *Bitmap) visible(at int) bool {
	if b.RGBA != nil {
		return b.RGBA[4*at+3] != 0
	}
	return b.Index[at] != 0
}

func newBitmap(zoom Zoom, bounds image.Rectangle, rgba, index bool) (*Bitmap, error) {
	b := &Bitmap{Zoom: zoom, X: bounds.Min.X, Y: bounds.Min.Y, Width: bounds.Dx(), Height: bounds.Dy()}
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
