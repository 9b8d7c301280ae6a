// Package gametest runs tests inside Ebitengine's loop, which is where images can be read.
package gametest

import (
	"image"
	"log"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// Main is a whole TestMain. It needs a display, such as xvfb-run gives.
func Main(m *testing.M) {
	g := &game{tests: m}
	ebiten.SetWindowSize(64, 64)
	if err := ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		log.Fatal(err)
	}
	os.Exit(g.code)
}

type game struct {
	tests *testing.M
	code  int
}

func (g *game) Update() error {
	g.code = g.tests.Run()
	return ebiten.Termination
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(width, height int) (int, int) { return width, height }

// Pixels fetches an image from the GPU.
func Pixels(img *ebiten.Image) *image.RGBA {
	pixels := image.NewRGBA(img.Bounds())
	img.ReadPixels(pixels.Pix)
	return pixels
}

// Compare fails if any channel of any pixel is further off than a tolerance.
func Compare(t testing.TB, want *image.RGBA, got *ebiten.Image, tolerance uint8) {
	t.Helper()
	pixels := Pixels(got)
	if pixels.Rect != want.Rect {
		t.Fatalf("the bounds are %v, want %v", pixels.Rect, want.Rect)
	}
	for i, channel := range pixels.Pix {
		if max(channel, want.Pix[i])-min(channel, want.Pix[i]) > tolerance {
			at := want.Rect.Min.Add(image.Pt(i%want.Stride/4, i/want.Stride))
			t.Fatalf("at %v the GPU has %v, want %v", at, pixels.At(at.X, at.Y), want.At(at.X, at.Y))
		}
	}
}
