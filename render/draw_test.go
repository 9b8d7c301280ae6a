package render_test

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/demo"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

var (
	worldOrigin resolve.Position
	unitBox     = render.Box{Size: resolve.Position{X: 1, Y: 1, Z: 1}}
)

// own returns a Placement of the host's own image.
func (y *fixture) own(owner any, img image.Image) render.Placement {
	return render.Placement{Layer: resolve.Layer{Sprite: y.source.Add(img).First}, Owner: owner}
}

func (y *fixture) owners() (list []any) {
	for p := range y.scene.Placements() {
		list = append(list, p.Owner)
	}
	return list
}

func TestATrainStandsUnderTheRoofAndBehindThePlatform(t *testing.T) {
	y, dot := newFixture(t, 0, resolve.VehicleType{}), block(image.Rect(0, 0, 1, 1), 1)
	part := func(name string, at, size resolve.Position) render.Parent {
		return y.scene.Add(y.own(name, dot), at, render.Box{Min: at, Size: size})
	}
	roof := part("roof", resolve.Position{Z: 16}, resolve.Position{X: 16, Y: 16, Z: 10})
	part("near platform", resolve.Position{Y: 11}, resolve.Position{X: 16, Y: 5, Z: 2})
	part("far platform", worldOrigin, resolve.Position{X: 16, Y: 5, Z: 2})
	y.scene.AddChild(roof, y.own("clock", dot), image.Point{})
	y.scene.AddGround(y.own("track", dot), worldOrigin, image.Point{})
	train := y.buy(t, 0)
	render.LineUp(y.Catalog(), train, resolve.Position{X: 8, Y: 8}, spriteset.SouthWest)
	y.scene.AddFleet(y.Fleet)
	owners := y.owners()
	if owners[2] != train.Front() {
		t.Fatalf("the train is not third in %v", owners)
	}
	owners[2] = "train"
	check(t, "order", []any{"track", "far platform", "train", "near platform", "roof", "clock"}, owners)
}

func TestPassingBuses(t *testing.T) {
	y := newFixture(t, 0, resolve.VehicleType{Kind: resolve.Road})
	near, far := y.buy(t, 0), y.buy(t, 0)
	render.LineUp(y.Catalog(), near, resolve.Position{X: 4, Y: 9}, spriteset.SouthWest)
	render.LineUp(y.Catalog(), far, resolve.Position{X: 9, Y: 5}, spriteset.NorthEast)
	y.scene.AddFleet(y.Fleet)
	if owners := y.owners(); owners[0] != far.Front() || owners[1] != near.Front() {
		t.Error("the bus in the far lane is drawn over the other")
	}
}

func TestChildrenAreOffsetFromTheAnchorOrTheCorner(t *testing.T) {
	y := newFixture(t, 0)
	for _, zoom := range []pixel.Zoom{pixel.Zoom1x, pixel.Zoom4x} {
		r, child := render.New(&y.source, render.Options{Zoom: zoom}), y.own(nil, block(image.Rect(1, 1, 2, 2), 1))
		parent := y.scene.Add(y.own(nil, block(image.Rect(-31, -20, 5, 5), 1)), resolve.Position{Y: 16}, unitBox)
		y.scene.AddChild(parent, child, image.Pt(3, 4))
		y.scene.AddChildFromCorner(r, parent, child, image.Pt(3, 4))
		k := zoom.Scale(1)
		check(t, zoom.String(), []image.Point{{32 * k, 16 * k}, {35 * k, 20 * k}, {4 * k, 0}}, y.anchors(zoom))
	}
}

func TestPickGoesByPixels(t *testing.T) {
	y := newFixture(t, 0, resolve.VehicleType{Kind: resolve.Aircraft})
	frame := block(image.Rect(0, 0, 3, 1), 1)
	frame.Pix[1] = 0
	y.scene.AddGround(y.own("grass", block(image.Rect(0, 0, 4, 1), 1)), worldOrigin, image.Point{})
	y.scene.Add(y.own("frame", frame), worldOrigin, unitBox)
	plane := y.buy(t, 0).Front()
	plane.SetPosition(resolve.Position{Y: 2, Z: 16}) // its shadow falls on the origin
	y.scene.AddFleet(y.Fleet)
	r := render.New(&y.source, render.Options{})
	for at, want := range map[image.Point]any{{0, 0}: "frame", {1, 0}: "grass", {4, 0}: nil, {0, 1}: nil, {4, -16}: plane} {
		var got any
		if p := r.Pick(y.scene, at); p != nil {
			got = p.Owner
		}
		if got != want {
			t.Errorf("at %v: got %v, want %v", at, got, want)
		}
	}
}

func TestAViewKeepsAllThatShowsAndLooksNothingElseUp(t *testing.T) {
	y := newFixture(t, 0, resolve.VehicleType{}, resolve.VehicleType{Kind: resolve.Aircraft}, builtIn(resolve.Ship))
	y.buy(t, 0)
	y.buy(t, 0).Move(0, 30)
	y.buy(t, 1).Front().SetPosition(resolve.Position{Y: 100, Z: 800}) // only its shadow is near
	distant := y.buy(t, 2)
	distant.Move(5000, 0)
	c := &counter{Source: &y.source}
	r := render.New(c, render.Options{})
	y.scene.SetView(r, image.Rect(-10, -10, 10, 10))
	y.scene.AddFleet(y.Fleet)
	check(t, "anchors", []image.Point{{0, 0}, {0, -2}}, y.anchors(pixel.Zoom1x))
	check(t, "sprites measured", 2, c.decoded)

	dot := y.own(nil, block(image.Rect(0, 0, 1, 1), 1))
	hidden := y.scene.Add(dot, resolve.Position{Y: 5}, unitBox)
	y.scene.AddChild(hidden, dot, image.Pt(-10, -5))
	check(t, "a parent past the edge, and its child", nil, y.anchors(pixel.Zoom1x))
	y.scene.SetView(nil, image.Rectangle{})
	y.scene.AddFleet(y.Fleet)
	check(t, "sprites with no view", 5, len(y.anchors(pixel.Zoom1x)))
}

// strip draws a row of pixels over grey 10, on both kinds of screen.
func (y *fixture) strip(width int) (*image.RGBA, *image.Paletted) {
	indexed, r := block(image.Rect(0, 0, width, 1), 10), render.New(&y.source, render.Options{})
	deep := image.NewRGBA(indexed.Rect)
	draw.Draw(deep, deep.Rect, indexed, image.Point{}, draw.Src)
	r.Draw(deep, y.scene, image.Point{})
	r.Draw(indexed, y.scene, image.Point{})
	return deep, indexed
}

func TestBothScreensBlendAsTheGames(t *testing.T) {
	const darken, tint = 802, 7000
	y := newFixture(t, 0)
	y.source.Maps = map[resolve.Recolour]*pixel.Map{darken: {10: 7}, tint: {10: 150}}
	half := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	half.SetNRGBA(0, 0, color.NRGBA{R: 255, G: 1, B: 100, A: 100})
	dot, bar := y.own(nil, block(half.Rect, companyShade)), y.own(nil, block(image.Rect(-1, 0, 2, 1), 15))
	red, shadow, glass, darkGlass := dot, dot, dot, dot
	red.Layer.Recolour, shadow.Shadow, bar.Crop = 775+resolve.Recolour(resolve.Red), true, half.Rect
	glass.Glass, glass.Layer.Recolour, darkGlass.Glass, darkGlass.Layer.Recolour = true, tint, true, darken
	for x, p := range []render.Placement{red, shadow, glass, darkGlass, bar, y.own(nil, half)} {
		y.scene.AddGround(p, worldOrigin, image.Pt(x, 0))
	}
	deep, indexed := y.strip(6)
	check(t, "8bpp", []byte{181, 7, 150, 7, 15, 10}, indexed.Pix)
	check(t, "32bpp", []byte{
		0xA0, 0, 0, 255, 126, 126, 126, 255, 0x38, 0x90, 0xE8, 255, 126, 126, 126, 255, 0xFC, 0xFC, 0xFC, 255, 201, 102, 141, 255,
	}, deep.Pix)
}

func TestColoursCycleWithTheFleetsTick(t *testing.T) {
	const beacon, toBeacon = 239, 7000
	y := newFixture(t, 0)
	y.source.Maps = map[resolve.Recolour]*pixel.Map{toBeacon: {1: beacon}}
	lamp, recoloured := y.own(nil, block(image.Rect(0, 0, 1, 1), beacon)), y.own(nil, block(image.Rect(1, 0, 2, 1), 1))
	recoloured.Layer.Recolour = toBeacon
	for tick, red := range map[uint16]byte{0: 255, 17: 128, 25: 20} {
		y.SetTick(tick)
		y.scene.Reset()
		y.scene.AddFleet(y.Fleet)
		y.scene.AddGround(lamp, worldOrigin, image.Point{})
		y.scene.AddGround(recoloured, worldOrigin, image.Point{})
		deep, indexed := y.strip(2)
		check(t, "32bpp", []byte{red, 0, 0, 255, red, 0, 0, 255}, deep.Pix)
		check(t, "8bpp", []byte{beacon, beacon}, indexed.Pix)
		sprite, cycle, pix := render.New(&y.source, render.Options{}).Sprite(lamp.Layer), y.scene.Cycle(), make([]byte, 4)
		sprite.Paint(pix, &cycle)
		check(t, "for a GPU", []any{true, deep.Pix[:4]}, []any{sprite.Animated(), pix})
	}
}

func TestMemoryOverAnotherSource(t *testing.T) {
	set := must(grf.Load(grf.Options{}, demo.File()))(t)
	defer set.Close()
	art := &render.Memory{Under: set}
	r, mine := render.New(art, render.Options{}), art.Add(block(image.Rect(0, 0, 2, 2), 1)).First
	id, _ := set.Catalog.FindVehicleType(resolve.Train, "NGDM", 116)
	for _, layer := range append(set.Catalog.NewWorld().PurchaseLook(nil, id, resolve.InPurchase, spriteset.West), resolve.Layer{Sprite: mine}) {
		if s := r.Sprite(layer); s.Image().Rect.Empty() {
			t.Errorf("%v is empty: %v", layer, s.Err())
		}
	}
}
