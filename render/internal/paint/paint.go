// Package paint turns bitmaps into screen colours, alike for a Renderer and an atlas.
package paint

import (
	"image"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/resolve"
)

// Maps is the part of a render.Source that supplies recolours.
type Maps interface {
	RecolourMap(r resolve.Recolour) (*pixel.Map, error)
}

// Map returns the map that a layer's recolour stands for: the source's,
// or else our own for company colours and wrecks. It is nil for no recolour.
func Map(source Maps, r resolve.Recolour) (*pixel.Map, error) {
	if r == resolve.NoRecolour {
		return nil, nil
	}
	m, err := source.RecolourMap(r)
	if err == nil {
		return m, nil
	}
	if standard, ok := raster.Standard(r); ok {
		return standard, nil
	}
	return nil, err
}

// Bitmap returns a bitmap in screen colours, under a recolour and its map.
func Bitmap(b *pixel.Bitmap, recolour resolve.Recolour, m *pixel.Map) *image.NRGBA {
	if recolour == resolve.WreckRecolour {
		b = raster.Greyed(b)
	}
	return raster.Paint(b, m)
}

// Trim returns the smallest part of img that holds all its visible pixels. The
// two share their pixels and coordinates.
func Trim(img *image.NRGBA) *image.NRGBA {
	var visible image.Rectangle
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		row := img.Pix[img.PixOffset(img.Rect.Min.X, y):]
		left, right := 0, img.Rect.Dx()
		for left < right && row[4*left+3] == 0 {
			left++
		}
		for left < right && row[4*right-1] == 0 {
			right--
		}
		visible = visible.Union(image.Rect(img.Rect.Min.X+left, y, img.Rect.Min.X+right, y+1))
	}
	return img.SubImage(visible).(*image.NRGBA)
}
