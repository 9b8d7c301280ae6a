package render

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/render/internal/paint"
)

// Sprite is a picture in screen colours, ready to draw. It never changes.
type Sprite struct {
	image *image.RGBA
	// opaque are the stretches that can be copied. Drawing by them never looks at
	// the transparent half of a sprite.
	opaque []run
	// translucent and animated are the other pixels.
	translucent, animated []dot
	// shadow is set if those pixels darken the screen, and have no colour.
	shadow bool
	// indices fill the rectangle indexed. They stand in for all the above on an 8bpp screen.
	indices []byte
	indexed image.Rectangle
	err     error
}

// run is a stretch of one row, from the sprite's top left.
type run struct{ x, y, length int32 }

// dot is a pixel, from the sprite's top left.
type dot struct {
	x, y   int32
	colour color.NRGBA
	// index and shading give an animated pixel its colour.
	index, shading uint8
}

func (d *dot) in(cycle *pixel.Cycle) color.NRGBA {
	if cycle == nil {
		return d.colour
	}
	return raster.Shade(cycle[d.index-pixel.FirstCycled], d.shading, d.colour.A)
}

// newSprite takes the picture that a bitmap has given under a map.
func newSprite(painted *image.NRGBA, b *pixel.Bitmap, m *pixel.Map) *Sprite {
	bounds := paint.Trim(painted).Rect
	s := &Sprite{image: image.NewRGBA(bounds)}
	draw.Draw(s.image, bounds, painted, bounds.Min, draw.Src)
	for y := range bounds.Dy() {
		row := painted.Pix[painted.PixOffset(bounds.Min.X, bounds.Min.Y+y):]
		for x := range bounds.Dx() {
			c := (*[4]byte)(row[4*x:])
			if c[3] == 0 {
				continue
			}
			d := dot{x: int32(x), y: int32(y), colour: color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]}}
			d.index, d.shading = raster.MaskAt(b, bounds.Min.X+x, bounds.Min.Y+y)
			if m != nil && d.index != 0 {
				d.index = m[d.index]
			}
			s.add(d)
		}
	}
	return s
}

func (s *Sprite) add(d dot) {
	switch last := len(s.opaque) - 1; {
	case pixel.IsCycled(d.index):
		s.animated = s.appendDot(s.animated, d)
	case d.colour.A != 0xFF:
		s.translucent = s.appendDot(s.translucent, d)
	case last >= 0 && s.opaque[last].y == d.y && s.opaque[last].x+s.opaque[last].length == d.x:
		s.opaque[last].length++
	default:
		s.opaque = append(s.opaque, run{d.x, d.y, 1})
	}
}

// appendDot gives a long list all the room that it could need at once. Growing by steps takes five times as much.
func (s *Sprite) appendDot(dots []dot, d dot) []dot {
	const long = 1 << 20
	if len(dots) == long {
		dots = slices.Grow(dots, s.image.Rect.Dx()*(s.image.Rect.Dy()-int(d.y)))
	}
	return append(dots, d)
}

// newShadow returns a bitmap's shape in black, at a quarter of its alpha.
func newShadow(b *pixel.Bitmap) *Sprite {
	painted := raster.Paint(b, nil)
	for i := 0; i < len(painted.Pix); i += 4 {
		clear(painted.Pix[i : i+3])
	}
	s := newSprite(painted, b, new(pixel.Map))
	for i := 3; i < len(s.image.Pix); i += 4 {
		s.image.Pix[i] = uint8((int(s.image.Pix[i]) + 1) / 4)
	}
	s.shadow = true
	return s
}

// Image returns the pixels, which the caller must not change. The image's
// origin is the sprite's anchor, and it has no transparent margin.
func (s *Sprite) Image() *image.RGBA { return s.image }

// Animated reports whether any of its colours change with the tick.
func (s *Sprite) Animated() bool { return len(s.animated) > 0 }

// Paint fills pix as the Pix of [Sprite.Image], but in the colours of a tick.
func (s *Sprite) Paint(pix []byte, cycle *pixel.Cycle) {
	copy(pix, s.image.Pix)
	for i := range s.animated {
		d := &s.animated[i]
		to := (*[4]byte)(pix[int(d.y)*s.image.Stride+4*int(d.x):])
		*to = [4]byte{}
		blend(to, d.in(cycle))
	}
}

// Err says why the Source had no picture for the sprite, which is then empty.
func (s *Sprite) Err() error { return s.err }

// size is roughly the memory that the sprite holds in the cache.
func (s *Sprite) size() int {
	const overhead, runSize, dotSize = 256, 12, 16
	return overhead + len(s.image.Pix) + len(s.indices) + runSize*cap(s.opaque) + dotSize*(cap(s.translucent)+cap(s.animated))
}

// Draw blends the sprite over dst with its anchor at a point. It is fastest on
// an [*image.RGBA], where it allocates nothing.
func (s *Sprite) Draw(dst draw.Image, anchor image.Point) { s.draw(dst, anchor, nil) }

// draw takes a tick's colours, or nil for those of the image.
func (s *Sprite) draw(dst draw.Image, anchor image.Point, cycle *pixel.Cycle) {
	target := s.image.Rect.Add(anchor)
	clip := target.Intersect(dst.Bounds())
	if clip.Empty() {
		return
	}
	canvas, fast := dst.(*image.RGBA)
	if !fast {
		draw.Draw(dst, clip, s.imageIn(cycle), clip.Min.Sub(anchor), draw.Over)
		return
	}
	corner := canvas.PixOffset(target.Min.X, target.Min.Y)
	clip = clip.Sub(target.Min)
	for _, r := range s.opaque {
		y, left, right := int(r.y), max(int(r.x), clip.Min.X), min(int(r.x+r.length), clip.Max.X)
		if y < clip.Min.Y || y >= clip.Max.Y || left >= right {
			continue
		}
		to := canvas.Pix[corner+y*canvas.Stride+4*left:]
		if s.shadow {
			for x := range right - left {
				darken((*[4]byte)(to[4*x:]), 0xFF)
			}
		} else {
			copy(to, s.image.Pix[y*s.image.Stride:][4*left:4*right])
		}
	}
	dots := func(dots []dot, cycle *pixel.Cycle) {
		for i := range dots {
			d := &dots[i]
			x, y := int(d.x), int(d.y)
			if !image.Pt(x, y).In(clip) {
				continue
			}
			to := (*[4]byte)(canvas.Pix[corner+y*canvas.Stride+4*x:])
			if s.shadow {
				darken(to, d.colour.A)
			} else {
				blend(to, d.in(cycle))
			}
		}
	}
	dots(s.translucent, nil)
	dots(s.animated, cycle)
}

func (s *Sprite) imageIn(cycle *pixel.Cycle) *image.RGBA {
	if cycle == nil || !s.Animated() {
		return s.image
	}
	img := image.NewRGBA(s.image.Rect)
	s.Paint(img.Pix, cycle)
	return img
}

// blend rounds as the game's ComposeColourRGBA where dst is opaque, as a screen
// is, and elsewhere as [draw.Over].
func blend(dst *[4]byte, c color.NRGBA) {
	src, alpha := [4]byte{c.R, c.G, c.B, 0xFF}, uint32(c.A)
	switch {
	case alpha == 0xFF:
		*dst = src
	case dst[3] == 0xFF:
		for i := range 3 {
			dst[i] += uint8((int32(src[i]) - int32(dst[i])) * int32(alpha) >> 8)
		}
	default:
		through := (0xFFFF - 0x101*alpha) * 0x101
		for i := range dst {
			premultiplied := 0x101 * uint32(src[i]) * alpha / 0xFF >> 8
			dst[i] = uint8((uint32(dst[i])*through/0xFFFF + 0x101*premultiplied) >> 8)
		}
	}
}

// darken is blend for a shadow, which the game's MakeTransparent rounds otherwise.
func darken(dst *[4]byte, alpha uint8) {
	if dst[3] != 0xFF {
		blend(dst, color.NRGBA{A: uint8((int(alpha) + 1) / 4)})
		return
	}
	const whole = 1024
	left := whole - uint32(alpha)
	if alpha == 0xFF {
		left = whole * 3 / 4
	}
	for i := range 3 {
		dst[i] = uint8(uint32(dst[i]) * left / whole)
	}
}
