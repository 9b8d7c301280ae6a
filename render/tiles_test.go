package render_test

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// baseArt stands in for a base set: each of the game's own sprites is the size of a tile. Sprite ownMap holds a map.
type baseArt struct{}

const ownMap spriteset.SpriteID = 5 << 24

func (baseArt) Bitmap(id spriteset.SpriteID, zoom pixel.Zoom, depth pixel.Depth) (*pixel.Bitmap, error) {
	var m render.Memory
	return m.Bitmap(m.Add(block(image.Rect(-31, 0, 33, 31), 1+uint8(id%15))).First, zoom, depth)
}

func (baseArt) RecolourMap(resolve.Recolour) (*pixel.Map, error) { return nil, errors.New("no map") }

func (baseArt) MapIn(id spriteset.SpriteID) (*pixel.Map, error) {
	if id != ownMap {
		return nil, errors.New("no map")
	}
	return &pixel.Map{companyShade: 42}, nil
}

// world is a fixture with a Map, on which one type of object can be built.
type world struct {
	*fixture
	*tile.Map
	renderer *render.Renderer
}

// newWorld gives a block for a sprite to each Piece, and returns those.
func newWorld(t testing.TB, side int, pieces ...spriteset.Piece) (world, []spriteset.SpriteID) {
	t.Helper()
	w := world{fixture: newFixture(t, resolve.Version15, resolve.VehicleType{}, resolve.VehicleType{Kind: resolve.Aircraft})}
	w.source.Under = baseArt{}
	var sprites []spriteset.SpriteID
	for i := range pieces {
		pieces[i].Sprite = w.source.Add(block(image.Rect(-4, -40, 4, 4), companyShade)).First
		sprites = append(sprites, pieces[i].Sprite)
	}
	var b tile.Builder
	b.Add(tile.Type{Spec: &tile.Object{}, Graphics: cargoset.Pieces(pieces...)})
	w.Map = must(must(b.Build())(t).NewMap(tile.Options{Width: side, Height: side}))(t)
	w.renderer = render.New(&w.source, render.Options{})
	return w, sprites
}

func (w world) build(t testing.TB, at tile.Point) {
	t.Helper()
	must(w.BuildObject(0, tile.Placement{At: at, Unchecked: true}))(t)
}

func (w world) raise(t testing.TB, at tile.Point, level uint8) {
	t.Helper()
	if err := w.SetHeight(at, level); err != nil {
		t.Fatal(err)
	}
}

func TestATrainIsSortedAmongItsTilesPieces(t *testing.T) {
	w, sprites := newWorld(t, 4,
		spriteset.Piece{},
		spriteset.Piece{Kind: spriteset.Box, Z: 16, Width: 16, Length: 16, Height: 4},
		spriteset.Piece{Kind: spriteset.Child},
		spriteset.Piece{Kind: spriteset.Box, Y: 11, Width: 16, Length: 5, Height: 2},
		spriteset.Piece{Kind: spriteset.Box, Width: 16, Length: 5, Height: 2},
	)
	names := map[spriteset.SpriteID]string{sprites[0]: "ground", sprites[1]: "roof", sprites[2]: "glass", sprites[3]: "near platform", sprites[4]: "far platform"}
	at := tile.Point{X: 1, Y: 1}
	w.raise(t, at, 1)
	w.build(t, at)
	train := w.buy(t, 0).Vehicle(0)
	train.SetDirection(spriteset.NorthEast)
	train.SetPosition(resolve.Position{X: 24, Y: 24, Z: w.Z(24, 24)})
	w.scene.AddMap(w.renderer, w.Map)
	w.scene.AddFleet(w.Fleet)

	var got []string
	for p := range w.scene.Placements() {
		if from, ok := p.Tile(); ok && from == at {
			got = append(got, fmt.Sprint(names[p.Layer.Sprite], p.At(pixel.Zoom1x)))
		} else if p.Owner == train {
			got = append(got, "train")
		}
	}
	want := []string{"(0,32)" /* the foundation */, "ground(0,24)", "far platform(0,24)", "train", "near platform(22,35)", "roof(0,8)", "glass(-4,-32)"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAViewLeavesOutNothingThatShows(t *testing.T) {
	const side = 48
	rng := rand.New(rand.NewPCG(1, 2))
	w, _ := newWorld(t, side, spriteset.Piece{}, spriteset.Piece{Kind: spriteset.Box, Z: 127, Width: 16, Length: 16, Height: 1})
	for range 12 {
		w.raise(t, tile.Point{X: rng.IntN(side), Y: rng.IntN(side)}, uint8(rng.IntN(256)))
	}
	for i := range side {
		w.build(t, tile.Point{X: i, Y: rng.IntN(side)})
	}
	whole := render.NewScene(w.Fleet.Catalog())
	whole.AddMap(w.renderer, w.Map)
	bounds, shown := w.renderer.Bounds(whole).Inset(-100), 0
	for range 200 {
		window := image.Rect(0, 0, 1+rng.IntN(300), 1+rng.IntN(300)).Add(bounds.Min).Add(image.Pt(rng.IntN(bounds.Dx()), rng.IntN(bounds.Dy())))
		in := func(scene *render.Scene) map[string]bool {
			found := map[string]bool{}
			for p := range scene.Placements() {
				if s, anchor := w.renderer.Placed(p); s.Image().Rect.Add(anchor).Overlaps(window) {
					found[fmt.Sprint(p.Layer.Sprite, anchor)] = true
				}
			}
			return found
		}
		w.scene.Reset()
		w.scene.SetView(w.renderer, window)
		w.scene.AddMap(w.renderer, w.Map)
		want := in(whole)
		shown += len(want)
		if diff := cmp.Diff(want, in(w.scene)); diff != "" {
			t.Fatalf("in %v:\n%s", window, diff)
		}
	}
	if shown < 1000 {
		t.Errorf("the windows showed only %d sprites", shown)
	}
}

func TestAFrameCostsWhatIsOnScreen(t *testing.T) {
	w, _ := newWorld(t, 4096, spriteset.Piece{}, spriteset.Piece{Kind: spriteset.Box, Width: 16, Length: 16, Height: 40})
	w.build(t, tile.Point{X: 2010, Y: 2010})
	screen, origin := image.NewRGBA(image.Rect(0, 0, 640, 480)), image.Pt(320, -2*2000*16)
	w.scene.SetView(w.renderer, screen.Rect.Sub(origin))
	tiles := 0
	for range w.scene.TilesInView(w.Map) {
		tiles++
	}
	if tiles < 300 || tiles > 600 {
		t.Errorf("%d tiles are in view, where 300 fill the screen", tiles)
	}
	frame := func() {
		w.scene.Reset()
		w.scene.AddMap(w.renderer, w.Map)
		w.renderer.Draw(screen, w.scene, origin)
	}
	for range 50 {
		frame()
	}
	if n := testing.AllocsPerRun(5, frame); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestPickSaysWhichTile(t *testing.T) {
	w, _ := newWorld(t, 8, spriteset.Piece{}, spriteset.Piece{Kind: spriteset.Box, Width: 16, Length: 16, Height: 40})
	tower := tile.Point{X: 5, Y: 3}
	w.build(t, tower)
	w.scene.AddMap(w.renderer, w.Map)
	// The top of the tower stands before other tiles.
	if at, ok := w.renderer.Pick(w.scene, image.Pt(-64, 8*16-39)).Tile(); !ok || at != tower {
		t.Errorf("picked %v, %v", at, ok)
	}
}

func TestAShadowFallsOnTheMap(t *testing.T) {
	w, _ := newWorld(t, 4, spriteset.Piece{})
	for at := range (tile.Area{South: tile.Point{X: 4, Y: 4}}).Points() {
		w.raise(t, at, 3)
	}
	w.buy(t, 1).Vehicle(0).SetPosition(resolve.Position{X: 32, Y: 32, Z: 24 + 16})
	w.scene.AddMap(w.renderer, w.Map)
	w.scene.AddFleet(w.Fleet)
	var got []image.Point
	for p := range w.scene.Placements() {
		if p.Shadow {
			got = append(got, p.At(pixel.Zoom1x))
		}
	}
	if diff := cmp.Diff([]image.Point{{-4, 32 + 30 - 24}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestABuiltInBuildingLeavesNoHole(t *testing.T) {
	w, _ := newWorld(t, 1, spriteset.Piece{})
	w.scene.AddLook(w.renderer, tile.Point{X: 1}, tile.Look{Z: 8, BuiltIn: tile.BuiltIn{Kind: tile.KindHouse}})
	if diff := cmp.Diff([]image.Point{{-32, 8}}, w.anchors(pixel.Zoom1x)); diff != "" {
		t.Error(diff)
	}
}

func TestATileTakesAMapFromItsSetsSprite(t *testing.T) {
	w, sprites := newWorld(t, 1, spriteset.Piece{})
	look := tile.Look{Layout: spriteset.Layout{{Sprite: sprites[0], Recolour: ownMap}, {Sprite: sprites[0], Recolour: ownMap + 1, X: 8, Kind: spriteset.Overlay}}}
	w.scene.AddLook(w.renderer, tile.Point{}, look)
	img := image.NewPaletted(image.Rect(0, 0, 9, 1), pixel.Colours())
	w.renderer.Draw(img, w.scene, image.Point{})
	if diff := cmp.Diff([]uint8{42, companyShade}, []uint8{img.Pix[0], img.Pix[8]}); diff != "" {
		t.Error(diff)
	}
	if problems := w.renderer.Problems(); len(problems) != 1 {
		t.Errorf("one map is missing, but the problems are %v", problems)
	}
}

func BenchmarkSceneWithAMap(b *testing.B) {
	w, _ := newWorld(b, 4096, spriteset.Piece{}, spriteset.Piece{Kind: spriteset.Box, Width: 16, Length: 16, Height: 40})
	for at := range (tile.Area{North: tile.Point{X: 1950, Y: 1950}, South: tile.Point{X: 2100, Y: 2100}}).Points() {
		w.build(b, at)
	}
	w.scene.SetView(w.renderer, image.Rect(0, 0, 1920, 1080).Add(image.Pt(-960, 2*2000*16)))
	for b.Loop() {
		w.scene.Reset()
		w.scene.AddMap(w.renderer, w.Map)
		for range w.scene.Placements() {
			break // the sorting is done
		}
	}
}
