package raster

import (
	"image/color"
	"math"
	"sync/atomic"

	"github.com/newgrf-go/newgrf/grf/pixel"
)

// ToIndexed returns the bitmap in 8bpp, converted as OpenTTD 15 converts a sprite
// that has no 8bpp image. Masked company colours stay company colours, and no
// other pixel becomes one.
func ToIndexed(b *pixel.Bitmap) *pixel.Bitmap {
	if b.RGBA == nil {
		return b
	}
	indexed := *b
	indexed.RGBA, indexed.Index = nil, make([]byte, b.Width*b.Height)
	for i := range indexed.Index {
		indexed.Index[i] = toIndex(ownColour(b, i), maskIndex(b, i))
	}
	return &indexed
}

func toIndex(own color.NRGBA, mask uint8) uint8 {
	switch {
	case mask == 0 && own.A < 128:
		return 0
	case mask == 0:
		return nearestPlain(own)
	case brightness(own) == neutral:
		return mask
	}
	c := shade(mask, own)
	if !isCompanyShade(mask) {
		return nearestPlain(c)
	}
	grey := uint8((int(c.R) + int(c.G) + int(c.B)) / 3)
	return nearest(color.NRGBA{R: grey, G: grey, B: grey}, true)
}

// Tint returns what a map makes of the palette colour nearest to a pixel of the
// screen. A transparent pixel stays as it is.
func Tint(under color.RGBA, m *pixel.Map, cycle *pixel.Cycle) color.RGBA {
	if under.A == 0 {
		return under
	}
	return ColourIn(cycle, m[nearestPlain(color.NRGBA(under))])
}

// ColourIn returns what the screen shows for a palette index in a tick.
func ColourIn(cycle *pixel.Cycle, index uint8) color.RGBA {
	c := pixel.Colour(index)
	if pixel.IsCycled(index) {
		c = cycle[index-pixel.FirstCycled]
	}
	return color.RGBA{R: c.R, G: c.G, B: c.B, A: 0xFF}
}

// firstSpecial is where the unused and the animated colours start.
const firstSpecial = 215

// IsPlain reports whether [Tint] may take a pixel to be an index.
func IsPlain(index uint8) bool { return index != 0 && index < firstSpecial && !isCompanyShade(index) }

func isCompanyShade(index uint8) bool {
	return index >= firstCompanyShade && index < firstCompanyShade+shades
}

// nearestSoFar remembers nearestPlain by six bits of each channel, which is all
// that the game's GetNearestColourIndex looks at.
var nearestSoFar [1 << 18]atomic.Uint32

func nearestPlain(c color.NRGBA) uint8 {
	slot := &nearestSoFar[int(c.R>>2)<<12|int(c.G>>2)<<6|int(c.B>>2)]
	index := uint8(slot.Load())
	if index == 0 {
		index = nearest(c, false)
		slot.Store(uint32(index))
	}
	return index
}

// nearest searches either the company shades or the other fixed colours, by the
// "redmean" distance.
func nearest(c color.NRGBA, company bool) (best uint8) {
	centre := func(v uint8) int { return int(v&^3 | 2) }
	r, g, b := centre(c.R), centre(c.G), centre(c.B)
	least := math.MaxInt
	for index := uint8(1); index < firstSpecial; index++ {
		if isCompanyShade(index) != company {
			continue
		}
		p := pixel.Colour(index)
		red, dr, dg, db := (int(p.R)+r)/2, int(p.R)-r, int(p.G)-g, int(p.B)-b
		if d := ((512+red)*dr*dr + 1024*dg*dg + (767-red)*db*db) / 256; d < least {
			best, least = index, d
		}
	}
	return best
}
