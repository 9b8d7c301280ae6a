package raster_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
)

const (
	index   = rawgrf.Index
	rgba    = rawgrf.RGB | rawgrf.Alpha
	chunked = rawgrf.Chunked

	code4x, code2x = 1, 2
)

func open(t *testing.T, version int, sprites ...rawgrf.Sprite) *container.File {
	t.Helper()
	data := rawgrf.File(version, sprites...)
	f, err := container.Open("set.grf", bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func decode(t *testing.T, zoom pixel.Zoom, depth pixel.Depth, images ...rawgrf.Image) *pixel.Bitmap {
	t.Helper()
	b, err := raster.Decode(open(t, 2, rawgrf.Real(images...)), 1, pixel.DOS, zoom, depth)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func check[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// chunkedRows stores each row as chunks of up to 100 pixels, leaving out those
// that are wholly transparent.
func chunkedRows(width int, wideChunks, wideOffsets bool, pixels []byte) rawgrf.Image {
	img := rawgrf.Image{Info: index | chunked, Width: width, Height: len(pixels) / width}
	offsetSize := map[bool]int{false: 2, true: 4}[wideOffsets]
	var rows []byte
	for row := range slices.Chunk(pixels, width) {
		img.Data = append(img.Data, rawgrf.Dword(offsetSize*img.Height + len(rows))[:offsetSize]...)
		for x := 0; x < width; x += 100 {
			chunk, last := row[x:min(x+100, width)], min((x+100)/width, 1)
			if slices.Max(chunk) == 0 {
				chunk = nil
			}
			if wideChunks {
				rows = append(rows, rawgrf.Words(len(chunk)|last<<15, x)...)
			} else {
				rows = append(rows, byte(len(chunk)|last<<7), byte(x))
			}
			rows = append(rows, chunk...)
		}
	}
	img.Data = append(img.Data, rows...)
	return img
}

// The shapes that have tripped grfcodec and yagl.
func TestChunkedShapes(t *testing.T) {
	for _, test := range []struct {
		version, width, fullRows int
		wideChunks, wideOffsets  bool
	}{
		{1, 1, 1, false, false},
		{2, 1, 1, false, false},
		{1, 256, 1, false, false},
		{2, 256, 1, false, false},
		{1, 257, 1, false, false},
		{2, 257, 1, true, false},
		{2, 256, 300, false, true},
		{2, 300, 300, true, true},
	} {
		for emptyRows := range 2 {
			want := make([]byte, test.width*(test.fullRows+emptyRows))
			for i := range test.width * test.fullRows {
				want[i] = byte(1 + i%251)
			}
			img := chunkedRows(test.width, test.wideChunks, test.wideOffsets, want)
			b, err := raster.Decode(open(t, test.version, rawgrf.Real(img)), 1, pixel.DOS, pixel.Zoom1x, pixel.Best)
			if err != nil || !bytes.Equal(b.Index, want) {
				t.Errorf("%+v with %d empty rows: wrong pixels, error %v", test, emptyRows, err)
			}
		}
	}
}

func TestDamageNamesTheSprite(t *testing.T) {
	row := func(data ...byte) rawgrf.Image {
		return rawgrf.Image{Info: index | chunked, Width: 2, Height: 1, Data: data}
	}
	packed := func(data ...byte) rawgrf.Image { return rawgrf.Image{Info: index, Width: 2, Height: 1, Packed: data} }
	shared := rawgrf.Image{Info: index | chunked, Width: 1, Height: 100}
	shared.Data = slices.Concat(bytes.Repeat([]byte{200, 0}, 100), make([]byte, 400), []byte{0x80, 0})
	for want, img := range map[string]rawgrf.Image{
		"a back-reference points before the start": packed(1, 5, 0xF8, 2),
		"a run of packed bytes passes the end":     packed(3, 1, 2, 3),
		"the packed bytes end before the image":    packed(1, 5),
		"packed bytes are left over":               packed(2, 5, 5, 0),
		"row 0 has a chunk that passes its right":  row(2, 0, 0x82, 1, 5, 5),
		"row 0 runs past the end":                  row(2, 0, 0x82, 0, 5),
		"row 0 runs past the end of the image":     row(9, 9),
		"row 0 is missing":                         row(2),
		"row 4 has chunks that overlap":            shared,
	} {
		_, err := raster.Decode(open(t, 2, rawgrf.Real(img)), 1, pixel.DOS, pixel.Zoom1x, pixel.Best)
		if want = "set.grf: sprite 1 at byte 37: damaged data: " + want; !errors.Is(err, container.ErrDamaged) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSpritesWithNothingToDecode(t *testing.T) {
	vast := rawgrf.Image{Info: index | chunked, Width: 60000, Height: 60000, Data: []byte{0}}
	f := open(t, 2, rawgrf.Real(), rawgrf.Real(vast))
	for n, want := range map[int]error{0: raster.ErrNoImage, 1: raster.ErrNoImage, 3: container.ErrNoSprite, -1: container.ErrNoSprite} {
		if _, err := raster.Decode(f, n, pixel.DOS, pixel.Zoom1x, pixel.Best); !errors.Is(err, want) {
			t.Errorf("sprite %d: got %v, want %v", n, err, want)
		}
	}
	_, err := raster.Decode(f, 2, pixel.DOS, pixel.Zoom1x, pixel.Best)
	if _, ok := errors.AsType[*limits.Error](err); !ok {
		t.Errorf("a vast sprite: got %v", err)
	}
}

func TestChannels(t *testing.T) {
	for info, want := range map[byte]*pixel.Bitmap{
		index:                {Index: []byte{10}},
		rawgrf.RGB:           {RGBA: []byte{10, 20, 30, 255}},
		rgba:                 {RGBA: []byte{10, 20, 30, 40}},
		rawgrf.RGB | index:   {RGBA: []byte{10, 20, 30, 255}, Index: []byte{40}},
		rawgrf.Alpha | index: {RGBA: []byte{0, 0, 0, 10}, Index: []byte{20}},
		rgba | index:         {RGBA: []byte{10, 20, 30, 40}, Index: []byte{50}},
	} {
		want.Width, want.Height = 1, 1
		data := []byte{10, 20, 30, 40, 50}[:container.Channels(info).Size()]
		check(t, fmt.Sprint("info ", info), want, decode(t, pixel.Zoom1x, pixel.Best, rawgrf.Image{Info: info, Width: 1, Height: 1, Data: data}))
	}
}

func TestWindowsIndicesBecomeDOS(t *testing.T) {
	f := open(t, 1, rawgrf.Real(rawgrf.Image{Width: 7, Height: 1, Data: []byte{0, 33, 136, 217, 227, 254, 255}}))
	all, err := raster.DecodeAll(f, 1, pixel.Windows)
	if err != nil {
		t.Fatal(err)
	}
	check(t, "bitmaps", []*pixel.Bitmap{{Width: 7, Height: 1, Index: []byte{0, 7, 3, 245, 227, 226, 255}}}, all)
}

func TestDepthIsChosenBeforeZoom(t *testing.T) {
	blank := rawgrf.Image{Info: index, Width: 1, Height: 1, Data: []byte{0}}
	second := rawgrf.Image{Info: index, Width: 1, Height: 1, Data: []byte{9}}
	deep := rawgrf.Image{Info: rgba, Zoom: code4x, Width: 4, Height: 4, Data: bytes.Repeat([]byte{252, 0, 0, 255}, 16)}
	check(t, "best", []byte{252, 0, 0, 255}, decode(t, pixel.Zoom1x, pixel.Best, blank, deep).RGBA)
	check(t, "the first 8bpp image", []byte{0}, decode(t, pixel.Zoom1x, pixel.Indexed, blank, second, deep).Index)
	check(t, "8bpp from 32bpp alone", &pixel.Bitmap{Width: 1, Height: 1, Index: []byte{184}}, decode(t, pixel.Zoom1x, pixel.Indexed, deep))
}

func TestMissingZoomLevels(t *testing.T) {
	normal := rawgrf.Image{Info: index, X: -1, Y: -1, Width: 2, Height: 1, Data: []byte{1, 2}}
	double := rawgrf.Image{Info: index, Zoom: code2x, X: -1, Width: 1, Height: 1, Data: []byte{3}}
	check(t, "2x from 1x", &pixel.Bitmap{Zoom: pixel.Zoom2x, X: -2, Y: -2, Width: 4, Height: 2, Index: []byte{1, 1, 2, 2, 1, 1, 2, 2}},
		decode(t, pixel.Zoom2x, pixel.Best, normal))
	check(t, "4x from the sharpest", &pixel.Bitmap{Zoom: pixel.Zoom4x, X: -2, Width: 2, Height: 2, Index: []byte{3, 3, 3, 3}},
		decode(t, pixel.Zoom4x, pixel.Best, normal, double))

	grid := rawgrf.Image{Info: index, X: -3, Y: -3, Width: 5, Height: 3, Data: []byte{
		1, 2, 3, 0, 5,
		6, 6, 6, 6, 6,
		0, 7, 0, 0, 8,
	}}
	check(t, "1/2 from 1x", &pixel.Bitmap{Zoom: pixel.ZoomHalf, X: -1, Y: -1, Width: 3, Height: 2, Index: []byte{2, 3, 5, 7, 0, 8}},
		decode(t, pixel.ZoomHalf, pixel.Best, grid))
	above := rawgrf.Image{Info: index, Zoom: code4x, X: -16, Y: -16, Width: 1, Height: 1, Data: []byte{9}}
	check(t, "1/2, counted from another image's corner", &pixel.Bitmap{Zoom: pixel.ZoomHalf, X: -2, Y: -1, Width: 3, Height: 1, Index: []byte{6, 6, 6}},
		decode(t, pixel.ZoomHalf, pixel.Best, grid, above))
}

func TestHalvingAtAnOddEdgeTakesTheMargin(t *testing.T) {
	left := rawgrf.Image{Info: rgba, Zoom: code4x, Width: 1, Height: 1, Data: []byte{1, 1, 1, 255}}
	unseen := rawgrf.Image{Info: rgba | index, X: 1, Width: 1, Height: 1, Data: []byte{0, 0, 0, 0, 50}}
	check(t, "index", []byte{0}, decode(t, pixel.ZoomHalf, pixel.Indexed, left, unseen).Index)
}

// At 4x this sprite would be past the limit.
func TestEnlargingMakesOnlyTheLevelAskedFor(t *testing.T) {
	const side, codeQuarter, codeEighth = 200, 4, 5
	large := rawgrf.Image{Info: index, Zoom: codeQuarter, Width: 2 * side, Height: side, Data: make([]byte, 2*side*side)}
	above := rawgrf.Image{Info: index, Zoom: codeEighth, Y: -1, Width: 1, Height: 1, Data: []byte{1}}
	check(t, "bounds", image.Rect(0, 0, 4*side, 2*side), decode(t, pixel.ZoomHalf, pixel.Best, large, above).Bounds())
}

func TestBytesOfASpriteAreLimited(t *testing.T) {
	img := container.Image{Size: limits.SpriteBytes.Max + 1}
	_, err := img.Unpack(new(container.Buffer))
	if _, ok := errors.AsType[*limits.Error](err); !ok {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	rawgrf.Seed(f, "../../testdata/grf")
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := container.Open("fuzz.grf", bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		for n := range min(file.Len(), 64) {
			m, _ := raster.ReadMap(file, n/2, pixel.Windows)
			zoom, depth := pixel.ZoomEighth+pixel.Zoom((n+len(data))%6), pixel.Depth(len(data)/6%2)
			b, err := raster.Decode(file, n, pixel.Palette(n%2), zoom, depth)
			if err != nil {
				if e, ok := errors.AsType[*container.Error](err); !ok || e.Sprite != n {
					t.Fatalf("the error does not name sprite %d: %v", n, err)
				}
				continue
			}
			pixels := b.Width * b.Height
			if b.Zoom != zoom || b.Index != nil && len(b.Index) != pixels || b.RGBA != nil && (len(b.RGBA) != 4*pixels || depth == pixel.Indexed) {
				t.Fatalf("sprite %d at %v, %v: got %v, %v, %d indices and %d colour bytes", n, zoom, depth, b.Zoom, b.Bounds(), len(b.Index), len(b.RGBA))
			}
			raster.Paint(raster.Greyed(b), m)
		}
	})
}
