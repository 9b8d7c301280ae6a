package render_test

import (
	"bytes"
	"image"
	"image/draw"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// counter counts what is decoded. It is no Measurer.
type counter struct {
	render.Source
	decoded int
}

func (c *counter) Bitmap(id spriteset.SpriteID, zoom pixel.Zoom, depth pixel.Depth) (*pixel.Bitmap, error) {
	c.decoded++
	return c.Source.Bitmap(id, zoom, depth)
}

func TestWhatIsOffScreenIsNotDecoded(t *testing.T) {
	const aircraft, onScreen = 50, 2
	types := make([]resolve.VehicleType, aircraft)
	for i := range types {
		types[i].Kind = resolve.Aircraft
	}
	y := newFixture(t, 0, types...)
	for id := range resolve.VehicleTypeID(aircraft) {
		y.buy(t, id).Move(0, 20*int32(id))
	}
	y.scene.AddFleet(y.Fleet)
	decodedInThreeFrames := func(source render.Source, c *counter) int {
		r := render.New(source, render.Options{})
		for range 3 {
			r.Draw(image.NewRGBA(image.Rect(-10, -10, 60, 60)), y.scene, image.Point{})
		}
		return c.decoded
	}
	c := &counter{Source: &y.source}
	check(t, "bodies and shadows decoded", 2*onScreen, decodedInThreeFrames(struct {
		*counter
		raster.Measurer
	}{c, &y.source}, c))
	c = &counter{Source: &y.source}
	check(t, "decoded with no Measurer", 2*onScreen+aircraft-onScreen, decodedInThreeFrames(c, c))
}

func TestAnyWindowShowsItsPartOfTheScene(t *testing.T) {
	y := newFixture(t, 0, resolve.VehicleType{}, builtIn(resolve.Ship), resolve.VehicleType{Kind: resolve.Aircraft, Helicopter: true}, builtIn(resolve.Aircraft))
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 24 {
		at := resolve.Position{X: random.Int32N(60), Y: random.Int32N(60), Z: random.Int32N(20)}
		render.LineUp(y.Catalog(), y.buy(t, resolve.VehicleTypeID(i%4)), at, spriteset.Direction(random.IntN(8)))
	}
	y.scene.AddFleet(y.Fleet)
	for zoom := pixel.ZoomEighth; zoom <= pixel.Zoom4x; zoom++ {
		r := render.New(&y.source, render.Options{Zoom: zoom})
		whole := image.NewRGBA(r.Bounds(y.scene).Inset(-300))
		r.Draw(whole, y.scene, image.Point{})
		for range 500 {
			bounds := r.Bounds(y.scene)
			window := image.Rect(0, 0, 3, 3).Add(bounds.Min).Add(image.Pt(random.IntN(bounds.Dx()), random.IntN(bounds.Dy())))
			want, got := image.NewRGBA(window), image.NewRGBA(window)
			draw.Draw(want, window, whole, window.Min, draw.Src)
			r.Draw(got, y.scene, image.Point{})
			if !bytes.Equal(want.Pix, got.Pix) {
				t.Fatalf("at %v, the window %v differs", zoom, window)
			}
		}
	}
}

func TestReachHoldsEveryBitmap(t *testing.T) {
	measured := 0
	for _, path := range must(filepath.Glob("../testdata/grf/pixel*.grf"))(t) {
		set := must(grf.Load(grf.Options{}, grf.Path(path)))(t)
		defer set.Close()
		for n := range set.GRFs[0].Sprites {
			for zoom := pixel.ZoomEighth; zoom <= pixel.Zoom4x; zoom++ {
				for _, depth := range []pixel.Depth{pixel.Best, pixel.Indexed} {
					b, err := set.Bitmap(game.SpriteID(0, n), zoom, depth)
					if err != nil {
						continue
					}
					measured++
					extent := raster.Rescale(must(set.Extent(game.SpriteID(0, n), depth))(t), pixel.Zoom4x, zoom).Inset(-1)
					if !b.Bounds().In(extent) {
						t.Errorf("%s, sprite %d at %v: %v is outside %v", path, n, zoom, b.Bounds(), extent)
					}
				}
			}
		}
	}
	if measured == 0 {
		t.Error("no sprite was measured")
	}
}

func TestAFullCacheSlowsDownGently(t *testing.T) {
	const fit, frames = 400, 20
	var source render.Memory
	var layers []resolve.Layer
	for range 2 * fit {
		layers = append(layers, resolve.Layer{Sprite: source.Add(block(image.Rect(0, 0, 8, 8), 5)).First})
	}
	one := render.New(&source, render.Options{})
	one.Sprite(layers[0])
	for shown, mostMisses := range map[int]uint64{fit: 0, fit + 4: 12, fit + 40: 100, 2 * fit: 680} {
		r := render.New(&source, render.Options{CacheBytes: fit * one.CacheStats().Bytes})
		for range 1 + frames {
			for _, layer := range layers[:shown] {
				r.Sprite(layer)
			}
		}
		if misses := (r.CacheStats().Misses - uint64(shown)) / frames; misses > mostMisses {
			t.Errorf("%d sprites in a cache for %d: %d misses a frame", shown, fit, misses)
		}
	}
}
