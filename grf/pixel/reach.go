package pixel

import (
	"image"

	"github.com/newgrf-go/newgrf/grf/container"
)

// Reach returns a rectangle around whatever [Decode] gives for sprite n at a
// zoom level, at either depth. It unpacks no pixels.
func Reach(f *container.File, n int, zoom Zoom) (image.Rectangle, error) {
	buf := buffers.Get().(*container.Buffer)
	defer buffers.Put(buf)
	images, err := f.Images(n, buf)
	if err != nil {
		return image.Rectangle{}, err
	}
	var reach image.Rectangle
	for _, img := range images {
		if int(img.Zoom) < len(zoomCodes) {
			stored := Bitmap{Zoom: zoomCodes[img.Zoom], X: img.X, Y: img.Y, Width: img.Width, Height: img.Height}
			reach = reach.Union(stored.Reach(zoom))
		}
	}
	if reach.Empty() {
		return reach, f.SpriteError(n, ErrNoImage)
	}
	return reach, nil
}

// Reach returns a rectangle around what [Bitmap.Scale] gives.
func (b *Bitmap) Reach(zoom Zoom) image.Rectangle {
	const rounding = 1 // halving can move an edge by a pixel
	bounds := b.Bounds()
	return image.Rectangle{Min: rescalePoint(bounds.Min, b.Zoom, zoom), Max: rescalePoint(bounds.Max, b.Zoom, zoom)}.Inset(-rounding)
}
