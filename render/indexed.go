package render

import (
	"image"
	"image/color"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/game"
)

// drawIndexed works in palette indices, as the game's 8bpp blitter does.
func (r *Renderer) drawIndexed(dst *image.Paletted, p *Placement, origin image.Point) {
	s, anchor := r.placed(p, indexedForm)
	recolour := p.Layer.Recolour
	if p.Shadow {
		recolour = game.DarkenRecolour
	}
	m, target := r.mapOf(recolour), s.indexed.Add(anchor.Add(origin))
	clip := target.Intersect(dst.Rect)
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		to := dst.Pix[dst.PixOffset(clip.Min.X, y):][:clip.Dx()]
		from := s.indices[(y-target.Min.Y)*target.Dx()+clip.Min.X-target.Min.X:][:clip.Dx()]
		for x, index := range from {
			switch {
			case index == 0:
			case p.Shadow || p.Glass:
				to[x] = m[to[x]]
			case m[index] != 0:
				to[x] = m[index]
			}
		}
	}
}

// hasGamePalette takes any colours for the indices that cycle.
func hasGamePalette(img *image.Paletted) bool {
	for i, c := range img.Palette {
		own := pixel.Colour(uint8(i))
		if !pixel.IsCycled(uint8(i)) && rgba(c) != color.RGBA(own) {
			return false
		}
	}
	return len(img.Palette) == len(pixel.Map{})
}

func rgba(c color.Color) color.RGBA {
	r, g, b, a := c.RGBA()
	return color.RGBA{R: uint8(r >> 8), G: uint8(g >> 8), B: uint8(b >> 8), A: uint8(a >> 8)}
}
