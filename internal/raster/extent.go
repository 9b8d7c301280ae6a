package raster

import (
	"image"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Extent returns the rectangle around all the images that [Decode] chooses from,
// at 4x, which is the sprite's size to the game. It unpacks no pixels.
func Extent(f *container.File, n int, depth pixel.Depth) (image.Rectangle, error) {
	buf := buffers.Get().(*container.Buffer)
	defer buffers.Put(buf)
	chosen, err := chooseImages(f, n, depth, buf)
	return chosen.extent(), err
}

// Rescale converts a rectangle to another zoom level. Like the game, it rounds up.
func Rescale(r image.Rectangle, from, to pixel.Zoom) image.Rectangle {
	return image.Rectangle{Min: rescalePoint(r.Min, from, to), Max: rescalePoint(r.Max, from, to)}
}

// Measurer is a render.Source that knows a sprite's size without decoding it, as a
// loaded GRF set and render.Memory do. With any other, a sprite that is off screen is
// decoded once to learn that.
type Measurer interface {
	// Extent returns the rectangle around a sprite at 4x, or an error if there is no such sprite.
	Extent(id spriteset.SpriteID, depth pixel.Depth) (image.Rectangle, error)
}
