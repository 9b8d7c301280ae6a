// Package picture draws a vehicle's layers on their own, with no scene round them.
package picture

import (
	"image"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// Stack draws layers over one another. The image's origin is their anchor, and it has no transparent margin.
func Stack(r *render.Renderer, layers []resolve.Layer) (*image.RGBA, error) {
	var bounds image.Rectangle
	for _, layer := range layers {
		bounds = bounds.Union(r.Sprite(layer).Image().Rect)
	}
	if err := limits.SpritePixels.Check(Area(bounds)); err != nil {
		return nil, err
	}
	stack := image.NewRGBA(bounds)
	for _, layer := range layers {
		r.Sprite(layer).Draw(stack, image.Point{})
	}
	return stack, nil
}

// Area counts the pixels in a rectangle.
func Area(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }

// Easel draws the cells of one sheet, and fails once they alone are too much for a picture.
type Easel struct {
	Renderer *render.Renderer
	pixels   int64
}

// Stack is the function [Stack].
func (e *Easel) Stack(layers []resolve.Layer) (*image.RGBA, error) {
	stack, err := Stack(e.Renderer, layers)
	if err != nil {
		return nil, err
	}
	e.pixels += Area(stack.Rect)
	return stack, limits.PicturePixels.Check(e.pixels)
}

// Large reports whether a sheet of the cells wants large text.
func (e *Easel) Large() bool { return e.Renderer.Zoom() >= pixel.Zoom2x }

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
