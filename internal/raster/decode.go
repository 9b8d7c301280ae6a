package raster

import (
	"errors"
	"image"
	"sync"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/container"
)

// ErrNoImage is the cause given for a sprite that has no pixels to decode: a
// pseudo-sprite, a sound, or one whose images were stripped from the file.
var ErrNoImage = errors.New("the sprite has no image")

// zoomCodes gives the level that each of the format's codes stands for.
var zoomCodes = [...]pixel.Zoom{pixel.Zoom1x, pixel.Zoom4x, pixel.Zoom2x, pixel.ZoomHalf, pixel.ZoomQuarter, pixel.ZoomEighth}

var buffers = sync.Pool{New: func() any { return new(container.Buffer) }}

// Decode returns sprite n of a file whose indices are in the given palette.
// It unpacks only the one image that the result comes from.
func Decode(f *container.File, n int, palette pixel.Palette, zoom pixel.Zoom, depth pixel.Depth) (*pixel.Bitmap, error) {
	if err := checkZoom(zoom); err != nil {
		return nil, err
	}
	buf := buffers.Get().(*container.Buffer)
	defer buffers.Put(buf)
	chosen, err := chooseImages(f, n, depth, buf)
	if err != nil {
		return nil, err
	}
	b, err := decodeImage(chosen.source(zoom), f.Version, palette, buf)
	if err == nil {
		b, err = scale(b, zoom, chosen.extent().Min)
	}
	if err != nil {
		return nil, f.SpriteError(n, err)
	}
	if depth == pixel.Indexed {
		b = ToIndexed(b)
	}
	return b, nil
}

// chooseImages returns the images of sprite n that serve for a depth.
func chooseImages(f *container.File, n int, depth pixel.Depth, buf *container.Buffer) (levels, error) {
	images, err := f.Images(n, buf)
	if err != nil {
		return levels{}, err
	}
	switch indexed, deep := sortImages(images); {
	case !deep.empty() && (depth != pixel.Indexed || indexed.empty()):
		return deep, nil
	case !indexed.empty():
		return indexed, nil
	}
	return levels{}, f.SpriteError(n, ErrNoImage)
}

// DecodeAll returns each image of sprite n that the game might use, as it is
// stored: the 8bpp ones and then the 32bpp ones, the smallest zoom first. A
// sprite with no image gives none, and no error.
func DecodeAll(f *container.File, n int, palette pixel.Palette) ([]*pixel.Bitmap, error) {
	buf := buffers.Get().(*container.Buffer)
	defer buffers.Put(buf)
	images, err := f.Images(n, buf)
	if err != nil {
		return nil, err
	}
	var all []*pixel.Bitmap
	indexed, deep := sortImages(images)
	for _, img := range append(indexed[:], deep[:]...) {
		if img == nil {
			continue
		}
		b, err := decodeImage(img, f.Version, palette, buf)
		if err != nil {
			return nil, f.SpriteError(n, err)
		}
		all = append(all, b)
	}
	return all, nil
}

// levels holds a sprite's images of one depth, from [pixel.ZoomEighth] up.
type levels [len(zoomCodes)]*container.Image

// sortImages keeps the first image of each depth and zoom, as the game's LoadSpriteV2 does.
func sortImages(images []container.Image) (indexed, deep levels) {
	for i := range images {
		img := &images[i]
		if img.Channels == 0 || int(img.Zoom) >= len(zoomCodes) {
			continue
		}
		into := &deep
		if img.Channels == container.Index {
			into = &indexed
		}
		if slot := &into[zoomCodes[img.Zoom]-pixel.ZoomEighth]; *slot == nil {
			*slot = img
		}
	}
	return indexed, deep
}

func (l *levels) empty() bool { return *l == levels{} }

// source returns the image that a level is made from: the first at or above
// it, or else the sharpest.
func (l *levels) source(zoom pixel.Zoom) (found *container.Image) {
	for i, img := range l {
		if img == nil {
			continue
		}
		found = img
		if pixel.ZoomEighth+pixel.Zoom(i) >= zoom {
			break
		}
	}
	return found
}

// extent returns the box around all the images, at 4x. Even an empty one counts.
func (l *levels) extent() (all image.Rectangle) {
	first := true
	for _, img := range l {
		if img == nil {
			continue
		}
		r := Rescale(image.Rect(img.X, img.Y, img.X+img.Width, img.Y+img.Height), zoomCodes[img.Zoom], pixel.Zoom4x)
		if first {
			all, first = r, false
		}
		all = image.Rect(min(all.Min.X, r.Min.X), min(all.Min.Y, r.Min.Y), max(all.Max.X, r.Max.X), max(all.Max.Y, r.Max.Y))
	}
	return all
}
