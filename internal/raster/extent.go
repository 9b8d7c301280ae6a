package raster

import (
	"image"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/spriteset"

	"github.com/newgrf-go/newgrf/internal/container"
)

// Extent returns a rectangle around whatever [Decode] gives for sprite n at a
// zoom level, at either depth. It unpacks no pixels.
func Extent(f *container.File, n int, zoom pixel.Zoom) (image.Rectangle, error) {
	buf := buffers.Get().(*container.Buffer)
	defer buffers.Put(buf)
	images, err := f.Images(n, buf)
	if err != nil {
		return image.Rectangle{}, err
	}
	var extent image.Rectangle
	for _, img := range images {
		if int(img.Zoom) < len(zoomCodes) {
			stored := pixel.Bitmap{Zoom: zoomCodes[img.Zoom], X: img.X, Y: img.Y, Width: img.Width, Height: img.Height}
			extent = extent.Union(ScaledExtent(&stored, zoom))
		}
	}
	if extent.Empty() {
		return extent, f.SpriteError(n, ErrNoImage)
	}
	return extent, nil
}

// ScaledExtent returns a rectangle around what [Scale] gives.
func ScaledExtent(b *pixel.Bitmap, zoom pixel.Zoom) image.Rectangle {
	const rounding = 1 // halving can move an edge by a pixel
	bounds := b.Bounds()
	return image.Rectangle{Min: rescalePoint(bounds.Min, b.Zoom, zoom), Max: rescalePoint(bounds.Max, b.Zoom, zoom)}.Inset(-rounding)
}

// Measurer is a render.Source that knows a sprite's size without decoding it, as a
// loaded GRF set and render.Memory do. With any other, a sprite that is off screen is
// decoded once to learn that.
type Measurer interface {
	// Extent returns a rectangle around the sprite's Bitmap at either depth, or an
	// error if there is no such sprite.
	Extent(id spriteset.SpriteID, zoom pixel.Zoom) (image.Rectangle, error)
}
