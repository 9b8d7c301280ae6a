package render

import (
	"image"
	"image/draw"

	"github.com/newgrf-go/newgrf/render/internal/paint"
)

// Sprite is a picture in screen colours, ready to draw. It never changes.
type Sprite struct {
	image *image.RGBA
	runs  []run
	err   error
}

// run is a stretch of one row whose pixels are all opaque or all translucent.
// Drawing by runs never looks at the transparent half of a sprite.
type run struct {
	x, y, length int32 // from the sprite's top left
	opaque       bool
}

func newSprite(painted *image.NRGBA) *Sprite {
	bounds := paint.Trim(painted).Rect
	s := &Sprite{image: image.NewRGBA(bounds)}
	draw.Draw(s.image, bounds, painted, bounds.Min, draw.Src)
	for y := range bounds.Dy() {
		row := s.image.Pix[y*s.image.Stride:][:s.image.Stride]
		for x := 0; x < bounds.Dx(); {
			start, alpha := x, row[4*x+3]
			for x < bounds.Dx() && (row[4*x+3] == 0) == (alpha == 0) && (row[4*x+3] == 0xFF) == (alpha == 0xFF) {
				x++
			}
			if alpha != 0 {
				s.runs = append(s.runs, run{int32(start), int32(y), int32(x - start), alpha == 0xFF})
			}
		}
	}
	return s
}

// Image returns the pixels, which the caller must not change. The image's
// origin is the sprite's anchor, and it has no transparent margin.
func (s *Sprite) Image() *image.RGBA { return s.image }

// Err says why the Source had no picture for the sprite, which is then empty.
func (s *Sprite) Err() error { return s.err }

// size is roughly the memory that the sprite holds in the cache.
func (s *Sprite) size() int {
	const overhead, runSize = 256, 16
	return overhead + len(s.image.Pix) + runSize*cap(s.runs)
}

// Draw blends the sprite over dst with its anchor at a point. It is fastest on
// an [*image.RGBA], where it allocates nothing.
func (s *Sprite) Draw(dst draw.Image, anchor image.Point) {
	target := s.image.Rect.Add(anchor)
	canvas, fast := dst.(*image.RGBA)
	if !fast {
		draw.Draw(dst, target, s.image, s.image.Rect.Min, draw.Over)
		return
	}
	clip := target.Intersect(canvas.Rect)
	if clip.Empty() {
		return
	}
	corner := canvas.PixOffset(target.Min.X, target.Min.Y)
	clip = clip.Sub(target.Min)
	for _, r := range s.runs {
		y, left, right := int(r.y), max(int(r.x), clip.Min.X), min(int(r.x+r.length), clip.Max.X)
		if y < clip.Min.Y || y >= clip.Max.Y || left >= right {
			continue
		}
		from := s.image.Pix[y*s.image.Stride+4*left : y*s.image.Stride+4*right]
		to := canvas.Pix[corner+y*canvas.Stride+4*left:]
		if r.opaque {
			copy(to, from)
		} else {
			blend(to, from)
		}
	}
}

// blend is [draw.Over] for one run, with the same rounding.
func blend(dst, src []byte) {
	for i := 0; i < len(src); i += 4 {
		d, s := (*[4]byte)(dst[i:]), (*[4]byte)(src[i:])
		through := (0xFFFF - 0x101*uint32(s[3])) * 0x101
		for c := range d {
			d[c] = uint8((uint32(d[c])*through/0xFFFF + 0x101*uint32(s[c])) >> 8)
		}
	}
}
