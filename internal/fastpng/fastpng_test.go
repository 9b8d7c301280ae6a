package fastpng_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/internal/fastpng"
)

func TestStripsDecodeAsOnePicture(t *testing.T) {
	// Noise does not pack, so it fills several chunks.
	want := image.NewNRGBA(image.Rect(0, 0, 301, 200))
	_, _ = rand.NewChaCha8([32]byte{}).Read(want.Pix)
	strips := slices.Values([]*image.NRGBA{
		want.SubImage(image.Rect(0, 0, 301, 7)).(*image.NRGBA),
		want.SubImage(image.Rect(0, 7, 301, 200)).(*image.NRGBA),
	})
	var file bytes.Buffer
	if err := fastpng.Encode(&file, want.Rect.Size(), strips); err != nil {
		t.Fatal(err)
	}
	got, err := png.Decode(&file)
	if err != nil || !cmp.Equal(image.Image(want), got, cmp.Comparer(bytes.Equal)) {
		t.Errorf("error %v, or the pixels differ", err)
	}

	reader, closed := io.Pipe()
	_ = reader.Close()
	if err := fastpng.Encode(closed, want.Rect.Size(), strips); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("writing to a closed pipe: %v", err)
	}
}
