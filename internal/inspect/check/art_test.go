package check_test

import (
	"bytes"
	"image"
	"slices"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
)

// This file makes small sets whose art is plain blocks.

const grey, coal, grain = 8, 1, 66

func block(r image.Rectangle) rawgrf.Image {
	return rawgrf.Image{Info: rawgrf.Index, X: r.Min.X, Y: r.Min.Y, Width: r.Dx(), Height: r.Dy(), Data: bytes.Repeat([]byte{grey}, r.Dx()*r.Dy())}
}

// body returns the eight views of a full-length wagon.
func body(height int) (views []rawgrf.Image) {
	for d := range 8 {
		r := []image.Rectangle{image.Rect(-3, -4, 5, 12), image.Rect(-14, -2, 8, 8), image.Rect(-16, 0, 16, 4), image.Rect(-6, -2, 16, 8)}[d%4]
		r.Min.Y -= height
		views = append(views, block(r))
	}
	return views
}

// laden returns a body with a load in its top rows.
func laden(colour byte) []rawgrf.Image {
	views := body(8)
	for _, v := range views {
		copy(v.Data, bytes.Repeat([]byte{colour}, 3*v.Width))
	}
	return views
}

// wagon is an engine that carries coal, with a look for each stage of its load.
type wagon struct {
	name       string
	shortening int
	stages     [][]rawgrf.Image
	// forGrain, if set, are the stages with that cargo.
	forGrain [][]rawgrf.Image
}

func action(fields ...any) rawgrf.Sprite { return rawgrf.Sprite{Pseudo: rawgrf.Bytes(fields...)} }

func file(sprites ...rawgrf.Sprite) grf.File {
	header := []rawgrf.Sprite{action(0x14, "CINFO", "BPALS", 1, 0, "D", 0, 0), action(0x08, 8, "TEST", "Test", 0, 0)}
	return grf.Bytes("test.grf", rawgrf.File(2, append(header, sprites...)...))
}

func trains(wagons ...wagon) grf.File {
	const coalSlot, grainSlot, bulk = 1, 6, 0x10
	var sprites []rawgrf.Sprite
	for i, w := range wagons {
		id := 120 + i
		sprites = append(sprites,
			action(0x00, 0, 7, 1, id, 0x06, 0x0F, 0x0B, rawgrf.Words(100), 0x12, 0xFD, 0x14, 20, 0x15, coalSlot, 0x21, w.shortening, 0x28, rawgrf.Words(bulk)),
			action(0x04, 0, 0x7F, 1, id, w.name, 0))
		for set, stages := range [][][]rawgrf.Image{w.stages, w.forGrain} {
			if stages == nil {
				continue
			}
			sprites = append(sprites, action(0x01, 0, len(stages), 8))
			for _, view := range slices.Concat(stages...) {
				sprites = append(sprites, rawgrf.Real(view))
			}
			list := rawgrf.Words([]int{0, 1, 2}[:len(stages)]...)
			sprites = append(sprites, action(0x02, 0, set+1, len(stages), len(stages), list, list))
		}
		if w.forGrain == nil {
			sprites = append(sprites, action(0x03, 0, 1, id, 0, 1, 0))
		} else {
			sprites = append(sprites, action(0x03, 0, 1, id, 1, grainSlot, 2, 0, 1, 0))
		}
	}
	return file(sprites...)
}

// ground returns the sprite of a flat tile.
func ground() rawgrf.Image {
	g := block(image.Rect(-31, 0, 33, 31))
	for i := range g.Data {
		x, y := i%g.Width+g.X, i/g.Width
		if half := 2 * min(y+1, 31-y); x <= -half || x > half {
			g.Data[i] = 0
		}
	}
	return g
}

// object returns a set with one, of a ground and a building whose box is so many units square.
func object(ground, building rawgrf.Image, side int) grf.File {
	const objects, own = 0x0F, 1 << 31
	return file(
		action(0x00, objects, 2, 1, 0, 0x08, "TEST", 0x0B, 0x0F),
		action(0x01, objects, 2, 1), rawgrf.Real(ground), rawgrf.Real(building),
		action(0x02, objects, 1, 1, rawgrf.Dword(own), rawgrf.Dword(own+1), 0, 0, 0, side, side, 20),
		action(0x03, objects, 1, 0, 0, 1, 0),
	)
}
