// Package pixel has the types in which sprites travel from a set, or a host's
// own art, to a renderer.
//
// A [Bitmap] is not yet in screen colours, because one sprite is drawn in many:
// package render applies a [Map] and the palette.
package pixel

import "image"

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

// Map recolours a sprite: it holds the DOS index to draw for each DOS index. A
// pixel that it sends to 0 is not drawn. A nil *Map changes nothing.
type Map [256]byte
