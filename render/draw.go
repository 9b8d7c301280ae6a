package render

import (
	"fmt"
	"image"
	"image/draw"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/raster"
)

// Placed returns what to draw for a Placement, and where its anchor goes: its
// sprite, its shadow or a placeholder, cropped. Glass gives its shadow.
func (r *Renderer) Placed(p *Placement) (*Sprite, image.Point) {
	return r.placed(p, 0)
}

func (r *Renderer) placed(p *Placement, form form) (*Sprite, image.Point) {
	k := key{sprite: p.Layer.Sprite, form: form, crop: cropOf(p.Crop)}
	switch {
	case form == indexedForm:
	case p.Shadow || p.Glass:
		k.form = shadowForm
	default:
		k.recolour = p.Layer.Recolour
	}
	s := r.sprite(k)
	if s.err == nil || p.placeholder.shape == noShape {
		return s, p.At(r.options.Zoom)
	}
	k.sprite, k.form = p.placeholder.number(), form|placeholderForm
	return r.sprite(k), p.centre.at(r.options.Zoom)
}

// Draw draws a scene over dst, with the world's origin at a point of dst. What
// falls outside dst is neither decoded nor cached.
//
// On an opaque [*image.RGBA] it gives the pixels of the game's 32bpp screen. On an
// [*image.Paletted] whose palette is [pixel.Colours], with any [pixel.Cycle], it
// gives those of the 8bpp one. On these two it allocates nothing once its sprites
// are cached.
func (r *Renderer) Draw(dst draw.Image, scene *Scene, origin image.Point) {
	window, cycle := dst.Bounds().Sub(origin), scene.Cycle()
	indexed, _ := dst.(*image.Paletted)
	if indexed != nil && !hasGamePalette(indexed) {
		indexed = nil
	}
	for p := range scene.Placements() {
		switch {
		case !r.mayShow(p, window):
		case indexed != nil:
			r.drawIndexed(indexed, p, origin)
		case p.Glass:
			r.drawGlass(dst, p, origin, &cycle)
		default:
			s, anchor := r.Placed(p)
			s.draw(dst, anchor.Add(origin), &cycle)
		}
	}
}

// drawGlass recolours by way of the nearest palette colour, as the game's TransparentRemap does.
func (r *Renderer) drawGlass(dst draw.Image, p *Placement, origin image.Point, cycle *pixel.Cycle) {
	s, anchor := r.Placed(p)
	anchor = anchor.Add(origin)
	m, clip := r.mapOf(p.Layer.Recolour), s.image.Rect.Add(anchor).Intersect(dst.Bounds())
	canvas, fast := dst.(*image.RGBA)
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		for x := clip.Min.X; x < clip.Max.X; x++ {
			switch {
			case s.image.RGBAAt(x-anchor.X, y-anchor.Y).A == 0:
			case fast:
				canvas.SetRGBA(x, y, raster.Tint(canvas.RGBAAt(x, y), m, cycle))
			default:
				dst.Set(x, y, raster.Tint(rgba(dst.At(x, y)), m, cycle))
			}
		}
	}
}

// Pick returns the nearest Placement that has a pixel at a point, relative to the
// world's origin, or nil. It looks through shadows and glass.
func (r *Renderer) Pick(scene *Scene, at image.Point) (nearest *Placement) {
	window := image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}
	for p := range scene.Placements() {
		if p.Shadow || p.Glass || !r.mayShow(p, window) {
			continue
		}
		s, anchor := r.Placed(p)
		if s.image.RGBAAt(at.X-anchor.X, at.Y-anchor.Y).A != 0 {
			nearest = p
		}
	}
	return nearest
}

// Bounds returns the pixels that a scene covers, relative to the world's origin.
func (r *Renderer) Bounds(scene *Scene) (bounds image.Rectangle) {
	for p := range scene.Placements() {
		s, anchor := r.Placed(p)
		bounds = bounds.Union(s.image.Rect.Add(anchor))
	}
	return bounds
}

// Image returns a scene on a transparent image that has its [Renderer.Bounds].
// It fails only if that would be too large.
func (r *Renderer) Image(scene *Scene) (*image.RGBA, error) {
	bounds := r.Bounds(scene)
	if err := limits.PicturePixels.Check(int64(bounds.Dx()) * int64(bounds.Dy())); err != nil {
		return nil, fmt.Errorf("a picture of %dx%d is %w", bounds.Dx(), bounds.Dy(), err)
	}
	img := image.NewRGBA(bounds)
	r.Draw(img, scene, image.Point{})
	return img, nil
}
