package raster

import (
	"image"

	"github.com/newgrf-go/newgrf/grf/pixel"
)

// Scale returns the bitmap at another zoom level, made as ResizeSprites makes a
// level that a sprite lacks: by repeating or dropping pixels, never averaging.
func Scale(b *pixel.Bitmap, zoom pixel.Zoom) (*pixel.Bitmap, error) {
	if err := checkZoom(zoom); err != nil {
		return nil, err
	}
	return scale(b, zoom, rescalePoint(image.Pt(b.X, b.Y), b.Zoom, pixel.Zoom4x))
}

func rescalePoint(p image.Point, from, to pixel.Zoom) image.Point {
	return image.Pt((to - from).Scale(p.X), (to - from).Scale(p.Y))
}

// scale is Scale for one of several images of a sprite. Which pixels survive
// halving is counted from the corner of the box around them all, given at 4x.
func scale(b *pixel.Bitmap, zoom pixel.Zoom, corner image.Point) (_ *pixel.Bitmap, err error) {
	if zoom > b.Zoom {
		return enlarge(b, zoom)
	}
	for err == nil && b.Zoom > zoom {
		b, err = halve(b, corner)
	}
	return b, err
}

// Crop returns the part of a bitmap inside a rectangle.
func Crop(b *pixel.Bitmap, to image.Rectangle) (*pixel.Bitmap, error) {
	part, err := blank(b, b.Zoom, b.Bounds().Intersect(to))
	if err != nil {
		return nil, err
	}
	for y := range part.Height {
		from := (part.Y+y-b.Y)*b.Width + part.X - b.X
		if b.Index != nil {
			copy(part.Index[y*part.Width:], b.Index[from:][:part.Width])
		}
		if b.RGBA != nil {
			copy(part.RGBA[4*y*part.Width:], b.RGBA[4*from:][:4*part.Width])
		}
	}
	return part, nil
}

func enlarge(b *pixel.Bitmap, zoom pixel.Zoom) (*pixel.Bitmap, error) {
	factor, bounds := 1<<(zoom-b.Zoom), b.Bounds()
	big, err := blank(b, zoom, image.Rectangle{Min: bounds.Min.Mul(factor), Max: bounds.Max.Mul(factor)})
	if err != nil {
		return nil, err
	}
	repeat(big.Index, b.Index, b.Width, 1, factor)
	repeat(big.RGBA, b.RGBA, b.Width, 4, factor)
	return big, nil
}

// repeat fills dst with each pixel of src as a square of the given side.
func repeat(dst, src []byte, width, pixelSize, side int) {
	rowSize := width * pixelSize
	for ; len(src) > 0; src = src[rowSize:] {
		row := dst[:rowSize*side]
		if pixelSize == 1 {
			for x, index := range src[:rowSize] {
				for i := range side {
					row[x*side+i] = index
				}
			}
		} else {
			for x := range width {
				for i := range side {
					*(*[4]byte)(row[4*(x*side+i):]) = [4]byte(src[4*x:])
				}
			}
		}
		dst = dst[len(row):]
		for range side - 1 {
			dst = dst[copy(dst, row):]
		}
	}
}

// halve keeps the even rows and, of each pair of columns, the right pixel if it
// is visible and otherwise the left.
func halve(b *pixel.Bitmap, corner image.Point) (*pixel.Bitmap, error) {
	margin := image.Pt(b.X, b.Y).Sub(rescalePoint(corner, pixel.Zoom4x, b.Zoom))
	kept := image.Rect(margin.X/2, (margin.Y+1)/2, (margin.X+b.Width+1)/2, (margin.Y+b.Height+1)/2)
	if b.Bounds().Empty() {
		kept.Max = kept.Min
	}
	half, err := blank(b, b.Zoom-1, kept.Add(rescalePoint(corner, pixel.Zoom4x, b.Zoom-1)))
	if err != nil {
		return nil, err
	}
	for y := kept.Min.Y; y < kept.Max.Y; y++ {
		row := (2*y - margin.Y) * b.Width
		for x := kept.Min.X; x < kept.Max.X; x++ {
			from := 2*x - margin.X
			if from+1 < b.Width && visible(b, row+from+1) {
				from++
			}
			if from < 0 { // The left pixel is in the blank margin.
				continue
			}
			to := (y-kept.Min.Y)*half.Width + x - kept.Min.X
			if b.Index != nil {
				half.Index[to] = b.Index[row+from]
			}
			if b.RGBA != nil {
				*(*[4]byte)(half.RGBA[4*to:]) = [4]byte(b.RGBA[4*(row+from):])
			}
		}
	}
	return half, nil
}
