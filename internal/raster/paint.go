package raster

import (
	"image"
	"image/color"
	"slices"

	"github.com/newgrf-go/newgrf/grf/pixel"
)

// neutral is the brightness at which a masked pixel shows its palette colour
// as it is.
const neutral = 128

var identity = Identity()

// Paint returns the bitmap in screen colours, recoloured by m. The image has
// the bitmap's [pixel.Bitmap.Bounds], so its origin is the sprite's anchor.
func Paint(b *pixel.Bitmap, m *pixel.Map) *image.NRGBA {
	if m == nil {
		m = identity
	}
	img := image.NewNRGBA(b.Bounds())
	if b.RGBA == nil {
		for i, index := range b.Index {
			if index != 0 {
				put(img.Pix[4*i:], pixel.Colour(m[index]))
			}
		}
		return img
	}
	for i := range b.Width * b.Height {
		c := ownColour(b, i)
		switch {
		case c.A == 0:
		case maskIndex(b, i) == 0:
			put(img.Pix[4*i:], c)
		case m[b.Index[i]] != 0:
			put(img.Pix[4*i:], shade(m[b.Index[i]], c))
		}
	}
	return img
}

func put(pix []byte, c color.NRGBA) { *(*[4]byte)(pix) = [4]byte{c.R, c.G, c.B, c.A} }

// ownColour returns the stored colour of a 32bpp pixel.
func ownColour(b *pixel.Bitmap, at int) color.NRGBA {
	p := [4]byte(b.RGBA[4*at:])
	return color.NRGBA{R: p[0], G: p[1], B: p[2], A: p[3]}
}

func maskIndex(b *pixel.Bitmap, at int) byte {
	if b.Index == nil {
		return 0
	}
	return b.Index[at]
}

// brightness is what a masked pixel's own colour contributes. Black counts as
// neutral, so that a mask with no colours behaves like an 8bpp image.
func brightness(c color.NRGBA) int {
	if top := max(c.R, c.G, c.B); top != 0 {
		return int(top)
	}
	return neutral
}

// shade returns a palette colour with the brightness and alpha of a pixel's own colour.
func shade(index uint8, own color.NRGBA) color.NRGBA {
	return Shade(pixel.Colour(index), uint8(brightness(own)), own.A)
}

// Shade returns a colour at a brightness in 128ths. Light that a channel cannot
// hold spills into the others, so that highlights fade to white.
func Shade(c color.NRGBA, shading, alpha uint8) color.NRGBA {
	if shading == neutral {
		c.A = alpha
		return c
	}
	gain := int(shading)
	r, g, b := int(c.R)*gain/neutral, int(c.G)*gain/neutral, int(c.B)*gain/neutral
	spill := (max(r-255, 0) + max(g-255, 0) + max(b-255, 0)) / 2
	lift := func(v int) uint8 {
		v = min(v, 255)
		return uint8(min(v+spill*(255-v)/256, 255))
	}
	return color.NRGBA{R: lift(r), G: lift(g), B: lift(b), A: alpha}
}

// Greyed returns the bitmap with the pixels that no [pixel.Map] can reach, 32bpp ones
// without a mask, in the greys of a wreck. Paint it with [Wreck] for the rest.
func Greyed(b *pixel.Bitmap) *pixel.Bitmap {
	if b.RGBA == nil {
		return b
	}
	greyed := *b
	greyed.RGBA = slices.Clone(b.RGBA)
	for i := range b.Width * b.Height {
		if c := ownColour(b, i); maskIndex(b, i) == 0 {
			grey := wreckGrey(c.R, c.G, c.B)
			put(greyed.RGBA[4*i:], color.NRGBA{R: grey, G: grey, B: grey, A: c.A})
		}
	}
	return &greyed
}

// wreckGrey is two thirds of a colour's luma, by the weights of the game's MakeDark.
func wreckGrey(r, g, b uint8) uint8 {
	return uint8((13063*int(r) + 25647*int(g) + 4981*int(b)) >> 16)
}

// MaskAt returns the index that a [pixel.Map] acts on at a point of the bitmap's
// bounds, and the brightness that shades it, in 128ths. Both are 0 where a Map
// changes nothing.
func MaskAt(b *pixel.Bitmap, x, y int) (index, shading uint8) {
	at := (y-b.Y)*b.Width + x - b.X
	switch {
	case maskIndex(b, at) == 0 || !visible(b, at):
		return 0, 0
	case b.RGBA == nil:
		return b.Index[at], neutral
	}
	return b.Index[at], uint8(brightness(ownColour(b, at)))
}
