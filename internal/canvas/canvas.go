// Package canvas allocates the pictures of one job, within a budget of pixels.
package canvas

import (
	"image"

	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// Area counts the pixels in a rectangle.
func Area(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }

// Bounds is [render.Renderer.Bounds], but fails for a scene that would take too long to draw.
func Bounds(r *render.Renderer, scene *render.Scene) (image.Rectangle, error) {
	var drawn int64
	for p := range scene.Placements() {
		sprite, _ := r.Placed(p)
		drawn += Area(sprite.Image().Rect)
		if err := limits.ScenePixels.Check(drawn); err != nil {
			return image.Rectangle{}, err
		}
	}
	return r.Bounds(scene), nil
}

// Budget draws pictures, and fails once they are together past its Limit.
type Budget struct {
	Limit limits.Limit
	spent int64
}

// New returns a transparent picture.
func (b *Budget) New(bounds image.Rectangle) (*image.RGBA, error) {
	b.spent += Area(bounds)
	if err := b.Limit.Check(b.spent); err != nil {
		return nil, err
	}
	return image.NewRGBA(bounds), nil
}

// Refund takes a picture that will not be kept off the count.
func (b *Budget) Refund(picture image.Image) { b.spent -= Area(picture.Bounds()) }

// Scene draws a scene on a picture that has its [render.Renderer.Bounds].
func (b *Budget) Scene(r *render.Renderer, scene *render.Scene) (*image.RGBA, error) {
	bounds, err := Bounds(r, scene)
	if err != nil {
		return nil, err
	}
	picture, err := b.New(bounds)
	if err != nil {
		return nil, err
	}
	r.Draw(picture, scene, image.Point{})
	return picture, nil
}

// Stack draws layers over one another. The picture's origin is their anchor, and
// it has no transparent margin.
func (b *Budget) Stack(r *render.Renderer, layers []resolve.Layer) (*image.RGBA, error) {
	var bounds image.Rectangle
	for _, layer := range layers {
		bounds = bounds.Union(r.Sprite(layer).Image().Rect)
	}
	picture, err := b.New(bounds)
	if err != nil {
		return nil, err
	}
	for _, layer := range layers {
		r.Sprite(layer).Draw(picture, image.Point{})
	}
	return picture, nil
}
