package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func noise(random *rand.Rand, bounds image.Rectangle) *image.NRGBA {
	img := image.NewNRGBA(bounds)
	for i := 0; i < len(img.Pix); i += 4 {
		n := random.Uint32()
		copy(img.Pix[i:], []byte{byte(n), byte(n >> 8), byte(n >> 16), []byte{0, 0xFF, 0xFF, byte(n >> 24)}[random.IntN(4)]})
	}
	return img
}

func TestDrawAgreesWithImageDraw(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var source render.Memory
	r := render.New(&source, render.Options{})
	for range 200 {
		picture := noise(random, image.Rect(-3, -5, random.IntN(12)-3, random.IntN(12)-5))
		sprite := r.Sprite(resolve.Layer{Sprite: source.Add(picture).First})
		want, got := image.NewRGBA(image.Rect(-9, -9, 9, 9)), image.NewRGBA(image.Rect(-9, -9, 9, 9))
		draw.Draw(want, want.Rect, noise(random, want.Rect), want.Rect.Min, draw.Src)
		for i := range want.Pix {
			want.Pix[i] = min(want.Pix[i], 0xFE) // over opaque pixels, the game's rounding holds
		}
		copy(got.Pix, want.Pix)
		ready := image.NewRGBA(picture.Rect)
		draw.Draw(ready, ready.Rect, picture, ready.Rect.Min, draw.Src)

		clip, at := image.Rect(-6, -4, 5, 7), image.Pt(random.IntN(24)-12, random.IntN(24)-12)
		draw.Draw(want.SubImage(clip).(draw.Image), ready.Rect.Add(at), ready, ready.Rect.Min, draw.Over)
		sprite.Draw(got.SubImage(clip).(draw.Image), at)
		if !bytes.Equal(want.Pix, got.Pix) {
			t.Fatalf("a sprite of %v at %v is drawn differently", picture.Rect, at)
		}
	}
}

func TestRecolours(t *testing.T) {
	const custom, missing = 7000, 7001
	source := render.Memory{Maps: map[resolve.Recolour]*pixel.Map{custom: {companyShade: 15}}}
	img := block(image.Rect(0, 0, 2, 1), companyShade)
	img.Pix[1] = 82
	id := source.Add(img).First
	r := render.New(&source, render.Options{})
	red, yellow := resolve.Recolour(resolve.Red), resolve.Recolour(resolve.Yellow)
	for recolour, want := range map[resolve.Recolour][]byte{
		resolve.NoRecolour:                            {200, 82},
		game.FirstCompanyRecolour + red:               {181, 82},
		game.FirstTwoColourRecolour + red + 16*yellow: {181, 64},
		resolve.WreckRecolour:                         {2, 2},
		custom:                                        {15, 0},
		missing:                                       {200, 82},
	} {
		got := block(img.Rect, 0)
		r.Sprite(resolve.Layer{Sprite: id, Recolour: recolour}).Draw(got, image.Point{})
		check(t, recolour.String(), want, got.Pix)
	}
	check(t, "problems", "[drawn without its recolour: no map was added for recolour 7001]", fmt.Sprint(r.Problems()))
	check(t, "shadow", color.RGBA{A: 64}, r.Shadow(resolve.Layer{Sprite: id}).Image().RGBAAt(0, 0))
}

func TestEveryZoom(t *testing.T) {
	source := render.Memory{Zoom: pixel.Zoom2x}
	id := source.Add(block(image.Rect(-16, -32, 16, 0), 15)).First
	for zoom := pixel.ZoomEighth; zoom <= pixel.Zoom4x; zoom++ {
		got := render.New(&source, render.Options{Zoom: zoom}).Sprite(resolve.Layer{Sprite: id}).Image().Rect
		check(t, zoom.String(), image.Rect(zoom.Scale(-8), zoom.Scale(-16), zoom.Scale(8), 0), got)
	}
}

func TestPlaceholderSaysWhy(t *testing.T) {
	for kind := resolve.Train; kind <= resolve.Aircraft; kind++ {
		y := newFixture(t, 0, builtIn(kind))
		y.SetLivery(resolve.Livery{First: resolve.Red})
		y.buy(t, 0).SetDirection(spriteset.East)
		y.scene.AddFleet(y.Fleet)
		r := render.New(&y.source, render.Options{})
		img := must(r.Image(y.scene))(t)
		if c := img.RGBAAt(5, -1); c.A != 0xFF || c.R <= c.B || img.Rect.Dx() <= img.Rect.Dy() {
			t.Errorf("%v: want a red box lying across the origin, got %v in %v", kind, c, img.Rect)
		}
		check(t, "reason", "no image was added for sprite 3002", r.Problems()[0].Error())
	}
}

func TestCacheIsBoundedInBytes(t *testing.T) {
	const bound = 20_000
	var source render.Memory
	var layers []resolve.Layer
	for _, side := range []int{30, 30, 30, 30, 30, 30, 30, 30, 100} {
		layers = append(layers, resolve.Layer{Sprite: source.Add(block(image.Rect(0, 0, side, side), 5)).First})
	}
	r := render.New(&source, render.Options{CacheBytes: bound})
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for _, layer := range layers {
				r.Sprite(layer)
			}
		})
	}
	group.Wait()
	kept := r.Sprite(layers[0]) == r.Sprite(layers[0]) //nolint:staticcheck // the second call is to hit the cache
	if stats := r.CacheStats(); !kept || stats.Bytes > bound || stats.Bytes < bound/2 || stats.Evictions == 0 || stats.Hits+stats.Misses != 38 {
		t.Errorf("kept %v, %+v", kept, stats)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	y := newFixture(t, 0, resolve.VehicleType{}, builtIn(resolve.Train), resolve.VehicleType{Kind: resolve.Aircraft, Helicopter: true})
	train := y.buy(t, 0, 1)
	y.buy(t, 2)
	r, screen := render.New(&y.source, render.Options{}), image.NewRGBA(image.Rect(0, 0, 64, 64))
	y.scene.SetView(r, screen.Rect.Sub(image.Pt(32, 32)))
	indexed, roof, glass := block(screen.Rect, 1), y.own(y, block(screen.Rect, 245)), y.own(y, block(screen.Rect, 1))
	glass.Glass, glass.Crop = true, image.Rect(0, 0, 4, 4)
	allocs := testing.AllocsPerRun(10, func() {
		train.Move(1, 0)
		y.Update()
		y.scene.Reset()
		y.scene.AddFleet(y.Fleet)
		y.scene.AddConsist(&y.Resolver, train)
		y.scene.AddChildFromCorner(r, y.scene.Add(roof, worldOrigin, unitBox), glass, image.Point{})
		r.Draw(screen, y.scene, image.Pt(32, 32))
		r.Draw(indexed, y.scene, image.Pt(32, 32))
		r.Pick(y.scene, image.Point{})
	})
	check(t, "allocations", 0, allocs)
}

func TestImageRefusesAVastScene(t *testing.T) {
	y := newFixture(t, 0, resolve.VehicleType{})
	y.buy(t, 0)
	y.buy(t, 0).Move(1<<20, 0)
	y.scene.AddFleet(y.Fleet)
	if _, err := render.New(&y.source, render.Options{}).Image(y.scene); err == nil {
		t.Error("no error")
	}
}

func TestACropIsMeasuredAt4x(t *testing.T) {
	source := render.Memory{Zoom: pixel.Zoom4x}
	layer := resolve.Layer{Sprite: source.Add(block(image.Rect(-7, -7, 10, 10), 1)).First}
	before, after := image.Rect(-9, -9, 1, 1), image.Rect(1, 1, 9, 9)
	for _, c := range []struct {
		zoom       pixel.Zoom
		crop, want image.Rectangle
	}{
		{pixel.Zoom1x, before, image.Rect(-1, -1, 2, 2)},
		{pixel.Zoom1x, after, image.Rect(1, 1, 3, 3)},
		{pixel.Zoom2x, before, image.Rect(-3, -3, 3, 3)},
		{pixel.Zoom2x, after, image.Rect(2, 2, 5, 5)},
		{pixel.Zoom4x, before, image.Rect(-7, -7, 4, 4)},
		{pixel.Zoom1x, image.Rect(5, 5, 9, 9), image.Rectangle{}},
	} {
		sprite, _ := render.New(&source, render.Options{Zoom: c.zoom}).Placed(&render.Placement{Layer: layer, Crop: c.crop})
		check(t, c.crop.String()+" at "+c.zoom.String(), c.want, sprite.Image().Rect)
	}
}
