package canvas_test

import (
	"bytes"
	"errors"
	"image"
	"runtime"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

func TestAPileOfLargeSpritesIsRefused(t *testing.T) {
	const side, fire = 512, 0xE9
	square := rawgrf.Image{Info: rawgrf.Index, Width: side, Height: side, Data: bytes.Repeat([]byte{fire}, side*side)}
	set, err := grf.Load(grf.Options{}, grf.Bytes("pile.grf", rawgrf.File(2,
		rawgrf.Sprite{Pseudo: rawgrf.Bytes(0x08, 8, "TEST", 0, 0)}, rawgrf.Sprite{Pseudo: rawgrf.Bytes(0x01, 0, 1, 1)}, rawgrf.Real(square))))
	if err != nil {
		t.Fatal(err)
	}
	r, scene := render.New(set, render.Options{Zoom: pixel.Zoom4x}), render.NewScene(set.Catalog)
	add := func() {
		scene.AddGround(render.Placement{Layer: resolve.Layer{Sprite: game.SpriteID(0, 3)}}, resolve.Position{}, image.Point{})
	}
	const pixels = 4 * side * 4 * side
	for range limits.ScenePixels.Max / pixels {
		add()
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if bounds, err := canvas.Bounds(r, scene); canvas.Area(bounds) != pixels || err != nil {
		t.Errorf("at the limit, got %v and error %v", bounds, err)
	}
	runtime.ReadMemStats(&after)
	// The sprite is too large for the cache, but is not decoded for each placement.
	if each := (after.TotalAlloc - before.TotalAlloc) / pixels; each > 120 {
		t.Errorf("an animated pixel took %d bytes", each)
	}
	add()
	_, err = canvas.Bounds(r, scene)
	if past, ok := errors.AsType[*limits.Error](err); !ok || past.Limit != limits.ScenePixels {
		t.Errorf("past the limit, got error %v", err)
	}
}
