// Package picture examines bitmaps.
package picture

import "github.com/newgrf-go/newgrf/grf/pixel"

// Visible yields the index in the bitmap of each pixel that is drawn.
func Visible(b *pixel.Bitmap) func(yield func(i int) bool) {
	return func(yield func(int) bool) {
		for i := range b.Width * b.Height {
			if (b.RGBA == nil && b.Index[i] != 0 || b.RGBA != nil && b.RGBA[4*i+3] != 0) && !yield(i) {
				return
			}
		}
	}
}
