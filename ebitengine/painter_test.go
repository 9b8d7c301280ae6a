package ebitengine_test

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/newgrf-go/newgrf/ebitengine"
	"github.com/newgrf-go/newgrf/ebitengine/internal/gametest"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/demo"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func TestMain(m *testing.M) { gametest.Main(m) }

func must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		return v
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// stage is the demo set, with room for more sprites.
type stage struct {
	catalog *resolve.Catalog
	art     *render.Memory
	scene   *render.Scene
	random  *rand.Rand
}

func newStage(t testing.TB) *stage {
	set := must(grf.Load(grf.Options{}, demo.File()))(t)
	return &stage{set.Catalog, &render.Memory{Under: set}, render.NewScene(set.Catalog), rand.New(rand.NewPCG(1, 2))}
}

// speckled returns a sprite of random palette indices below a limit.
func (s *stage) speckled(width, height, limit int) resolve.Layer {
	img := image.NewPaletted(image.Rect(0, 0, width, height).Sub(image.Pt(width/2, height/2)), pixel.Colours())
	for i := range img.Pix {
		img.Pix[i] = uint8(s.random.IntN(limit))
	}
	return resolve.Layer{Sprite: s.art.Add(img).First}
}

func (s *stage) scatter(p render.Placement) {
	s.scene.AddGround(p, resolve.Position{}, image.Pt(s.random.IntN(400)-200, s.random.IntN(300)-150))
}

// compare draws the scene both ways, over one colour.
func (s *stage) compare(t *testing.T, p *ebitengine.Painter, r *render.Renderer, tolerance uint8) {
	t.Helper()
	bounds, origin, ground := image.Rect(30, 20, 430, 320), image.Pt(230, 170), color.RGBA{60, 110, 30, 255}
	want, got := image.NewRGBA(bounds), ebiten.NewImage(500, 400).SubImage(bounds).(*ebiten.Image)
	draw.Draw(want, bounds, image.NewUniform(ground), image.Point{}, draw.Src)
	got.Fill(ground)
	r.Draw(want, s.scene, origin)
	p.Draw(got, r, s.scene, origin)
	gametest.Compare(t, want, got, tolerance)
}

func TestVehiclesAreAsRenderDrawsThem(t *testing.T) {
	s, n := newStage(t), int32(0)
	world := s.catalog.NewWorld()
	for id, vt := range s.catalog.VehicleTypes() {
		if vt.Disabled || len(s.catalog.Overrides(id)) == 0 && n%8 != 0 { // some of the game's own, for placeholders
			continue
		}
		world.SetLivery(resolve.Livery{First: resolve.Colour(n % 16), Second: resolve.Yellow})
		c := must(world.Buy(id))(t)
		c.Front().SetCrashed(n%5 == 4)
		render.LineUp(s.catalog, c, resolve.Position{X: n%4*12 - 18, Y: n/4*12 - 18, Z: n % 3 * 8}, spriteset.Direction(n%8))
		s.scene.AddConsist(&world.Resolver, c)
		n++
	}
	var p ebitengine.Painter
	for zoom := pixel.ZoomEighth; zoom <= pixel.Zoom4x; zoom++ {
		s.compare(t, &p, render.New(s.art, render.Options{Zoom: zoom}), 2)
	}
	if got := p.Stats(); got.Batches != 6 || got.Uploads < 6*9 {
		t.Errorf("six frames gave %+v", got)
	}
}

func TestAnimatedColoursFollowTheTick(t *testing.T) {
	s := newStage(t)
	s.scatter(render.Placement{Layer: s.speckled(300, 40, 256)})
	s.scatter(render.Placement{Layer: s.speckled(40, 40, pixel.FirstCycled)})
	var p ebitengine.Painter
	r := render.New(s.art, render.Options{})
	for _, s.scene.Tick = range []uint16{0, 7, 7, 7 + 128} {
		s.compare(t, &p, r, 0)
	}
	if got := p.Stats(); got.Repaints != got.Uploads-1 {
		t.Errorf("only the animated pieces should be repainted, once: %+v", got)
	}
}

func TestShadowsGlassAndCrops(t *testing.T) {
	const tinted resolve.Recolour = 5000
	for name, c := range map[string]struct {
		render.Placement
		tolerance uint8
	}{
		"shadow": {render.Placement{Shadow: true}, 2},
		"glass":  {render.Placement{Glass: true, Layer: resolve.Layer{Recolour: tinted}}, 0},
		"crop":   {render.Placement{Crop: image.Rect(-5, -9, 30, 2)}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			s, m := newStage(t), new(pixel.Map)
			for i := range m {
				m[i] = uint8(255 - i)
			}
			s.art.Maps, s.scene.Tick = map[resolve.Recolour]*pixel.Map{tinted: m}, 9
			s.scatter(render.Placement{Layer: s.speckled(600, 500, 256)})
			for range 3 {
				c.Layer.Sprite = s.speckled(280, 60, 3).Sprite
				s.scatter(c.Placement)
				s.scatter(render.Placement{Layer: s.speckled(50, 50, 256)})
			}
			s.compare(t, new(ebitengine.Painter), render.New(s.art, render.Options{}), c.tolerance)
		})
	}
}

func TestTheBudgetHoldsAndThePictureStaysRight(t *testing.T) {
	s := newStage(t)
	s.scatter(render.Placement{Layer: s.speckled(900, 700, 256)})
	for i := range 400 {
		s.scatter(render.Placement{Layer: s.speckled(1+i%120, 1+i*7%120, 256)})
	}
	r := render.New(s.art, render.Options{})
	for budget, want := range map[int]int{1: 256 << 10, 3 << 20: 1 << 20, 0: 16 << 20} {
		p := ebitengine.Painter{TextureBytes: budget}
		s.compare(t, &p, r, 0)
		s.compare(t, &p, r, 0)
		if got := p.Stats(); got.Bytes != want || (got.Overflows == 0) != (budget == 0) {
			t.Errorf("a budget of %d gave %+v, want %d bytes", budget, got, want)
		}
	}
}

func TestMoreSpritesThanOneBatchHolds(t *testing.T) {
	s := newStage(t)
	layers := []resolve.Layer{s.speckled(3, 2, 256), s.speckled(1, 1, 256), s.speckled(2, 3, 256)}
	for i := range 20_000 {
		s.scatter(render.Placement{Layer: layers[i%len(layers)]})
	}
	var p ebitengine.Painter
	s.compare(t, &p, render.New(s.art, render.Options{}), 0)
	if got := p.Stats().Batches; got != 2 {
		t.Errorf("%d batches, want 2", got)
	}
}

// crowd returns a frame of so many trains, all in view.
func crowd(t testing.TB, trains int) (frame func(), view *ebitengine.Viewport, screen *ebiten.Image) {
	s := newStage(t)
	fleet := s.catalog.NewFleet()
	offers := fleet.PurchaseList(resolve.Train, resolve.AnyTrack)
	for i := range trains {
		c := must(fleet.Buy(offers[i%len(offers)].Type))(t)
		render.LineUp(s.catalog, c, resolve.Position{X: s.random.Int32N(400) - 200, Y: s.random.Int32N(400) - 200}, spriteset.Direction(i%8))
		check(t, fleet.Add(c))
	}
	fleet.Update()
	view, screen = ebitengine.NewViewport(s.catalog, s.art, render.Options{}), ebiten.NewImage(1920, 1080)
	return func() {
		view.Begin(screen.Bounds()).AddFleet(fleet)
		view.Draw(screen)
	}, view, screen
}

func TestASteadyFrameAllocatesNoMoreThanOneDrawCall(t *testing.T) {
	frame, view, screen := crowd(t, 500)
	frame()
	uploads := view.Painter.Stats().Uploads
	ours := testing.AllocsPerRun(50, frame)
	texture, vertices, indices := ebiten.NewImage(1, 1), make([]ebiten.Vertex, 3), []uint16{0, 1, 2}
	if bare := testing.AllocsPerRun(50, func() { screen.DrawTriangles(vertices, indices, texture, nil) }); ours > bare {
		t.Errorf("a frame allocates %v times, and Ebitengine alone %v", ours, bare)
	}
	if got := view.Painter.Stats(); got.Uploads != uploads || got.Batches != 52 {
		t.Errorf("52 frames gave %+v, after %d uploads in the first", got, uploads)
	}
}

// BenchmarkFrame times filling, sorting and batching. It leaves out the GPU's own work.
func BenchmarkFrame(b *testing.B) {
	frame, _, screen := crowd(b, 5000)
	frame()
	b.ReportAllocs()
	for b.Loop() {
		frame()
		b.StopTimer()
		screen.At(0, 0) // runs the commands, which would otherwise pile up
		b.StartTimer()
	}
}
