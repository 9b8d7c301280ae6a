package raster_test

import (
	"errors"
	"image"
	"image/color"
	"testing"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
)

const red, yellow = 4, 3

func dot(r, g, b, a, mask byte) *pixel.Bitmap {
	return &pixel.Bitmap{Width: 1, Height: 1, RGBA: []byte{r, g, b, a}, Index: []byte{mask}}
}

func TestPaintIndexed(t *testing.T) {
	m := raster.TwoColour(red, yellow)
	m[0], m[15] = 1, 0
	img := raster.Paint(&pixel.Bitmap{X: -2, Y: 1, Width: 5, Height: 1, Index: []byte{0, 200, 85, 15, 255}}, m)
	check(t, "bounds", image.Rect(-2, 1, 3, 2), img.Rect)
	check(t, "pixels", []byte{0, 0, 0, 0, 160, 0, 0, 255, 252, 212, 0, 255, 0, 0, 0, 0, 252, 252, 252, 255}, img.Pix)
}

func TestPaintMasked(t *testing.T) {
	m := raster.Company(red)
	m[15] = 0
	for name, test := range map[string]struct {
		bitmap *pixel.Bitmap
		want   color.NRGBA
	}{
		"no mask keeps its colour": {dot(1, 2, 3, 99, 0), color.NRGBA{1, 2, 3, 99}},
		"black is neutral":         {dot(0, 0, 0, 99, 200), color.NRGBA{160, 0, 0, 99}},
		"the top channel shades":   {dot(10, 64, 20, 255, 200), color.NRGBA{80, 0, 0, 255}},
		"highlights whiten":        {dot(255, 0, 0, 255, 200), color.NRGBA{255, 30, 30, 255}},
		"mapped to 0 is not drawn": {dot(128, 0, 0, 255, 15), color.NRGBA{}},
	} {
		check(t, name, test.want, raster.Paint(test.bitmap, m).NRGBAAt(0, 0))
	}
}

func TestWrecksAreDarkAndGrey(t *testing.T) {
	m := raster.Wreck()
	for i, to := range m[1:] {
		if to < 1 || to > 9 {
			t.Errorf("index %d becomes %d", i+1, to)
		}
	}
	check(t, "black, mid grey and white", []byte{1, 5, 9}, []byte{m[1], m[7], m[15]})
	b := dot(200, 100, 0, 77, 0)
	check(t, "unmasked", color.NRGBA{78, 78, 78, 77}, raster.Paint(raster.Greyed(b), m).NRGBAAt(0, 0))
	check(t, "the original", dot(200, 100, 0, 77, 0), b)
}

func TestIndexed(t *testing.T) {
	for name, test := range map[string]struct {
		bitmap *pixel.Bitmap
		want   byte
	}{
		"faint":                 {dot(252, 0, 0, 127, 0), 0},
		"nearest":               {dot(250, 3, 1, 128, 0), 184},
		"neutral mask":          {dot(128, 5, 5, 255, 85), 85},
		"darker mask":           {dot(64, 5, 5, 255, 184), 180},
		"darker company colour": {dot(20, 20, 20, 255, 204), 198},
	} {
		check(t, name, []byte{test.want}, raster.ToIndexed(test.bitmap).Index)
	}
	blue := pixel.Colour(202)
	if got := raster.ToIndexed(dot(blue.R, blue.G, blue.B, 255, 0)).Index[0]; got >= 198 && got <= 205 {
		t.Errorf("an unmasked blue became company shade %d", got)
	}
}

func TestReadMap(t *testing.T) {
	picture := rawgrf.Image{Info: index, Width: 1, Height: 1, Data: []byte{1}}
	f := open(t, 2, rawgrf.Sprite{Pseudo: append([]byte{0}, raster.Company(red)[:]...)}, rawgrf.Sprite{Pseudo: []byte{0, 0, 7}}, rawgrf.Real(picture))
	read := func(n int, palette pixel.Palette) *pixel.Map {
		m, err := raster.ReadMap(f, n, palette)
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	check(t, "DOS", raster.Company(red), read(1, pixel.DOS))
	check(t, "short", &pixel.Map{0, 7}, read(2, pixel.DOS))
	m := read(1, pixel.Windows)
	check(t, "Windows", []byte{179, 3, 53, 170}, []byte{m[198], m[3], m[32], m[136]})
	if _, err := raster.ReadMap(f, 3, pixel.DOS); !errors.Is(err, raster.ErrNotMap) {
		t.Errorf("an ordinary sprite: %v", err)
	}
}

func TestZoomAndDepthAsText(t *testing.T) {
	for text, want := range map[string]pixel.Zoom{"1x": 0, "4X": pixel.Zoom4x, "2": pixel.Zoom2x, "1/2": pixel.ZoomHalf, "1/8x": pixel.ZoomEighth} {
		var got, again pixel.Zoom
		written, _ := want.MarshalText()
		if err := errors.Join(got.UnmarshalText([]byte(text)), again.UnmarshalText(written)); err != nil || got != want || again != want {
			t.Errorf("%q: got %v and %v, %v", text, got, again, err)
		}
	}
	var depth pixel.Depth
	if err := depth.UnmarshalText([]byte("8bpp")); err != nil || depth != pixel.Indexed {
		t.Errorf("8bpp: got %v, %v", depth, err)
	}
	if new(pixel.Zoom).UnmarshalText([]byte("3x")) == nil || depth.UnmarshalText([]byte("16")) == nil {
		t.Error("nonsense was accepted")
	}
	check(t, "rounding up", []int{-1, 2, -12}, []int{pixel.ZoomHalf.Scale(-3), pixel.ZoomHalf.Scale(3), pixel.Zoom4x.Scale(-3)})
}

func TestGreyOfAWreck(t *testing.T) {
	b := &pixel.Bitmap{Width: 2, Height: 1, RGBA: []byte{251, 251, 251, 255, 0, 46, 0, 9}}
	check(t, "greys", []byte{167, 167, 167, 255, 18, 18, 18, 9}, raster.Greyed(b).RGBA)
}
