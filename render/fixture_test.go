package render_test

import (
	"image"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

const companyShade = 200

// block is an image of one palette index.
func block(bounds image.Rectangle, index uint8) *image.Paletted {
	img := image.NewPaletted(bounds, pixel.Colours())
	for i := range img.Pix {
		img.Pix[i] = index
	}
	return img
}

// fixture is a Fleet with a type for each that it was given, numbered from 0.
type fixture struct {
	*resolve.Fleet
	source render.Memory
	scene  *render.Scene
}

// newFixture gives the types small blocks for sprites, unless they have built-in ones.
func newFixture(t testing.TB, version resolve.Version, types ...resolve.VehicleType) *fixture {
	t.Helper()
	y, b := new(fixture), resolve.Builder{Settings: resolve.Settings{Version: version}}
	b.AddCargo(resolve.Cargo{Label: "MAIL"})
	for _, vt := range types {
		var set cargoset.CargoSet
		if vt.BuiltIn.Front.Empty.Count == 0 {
			set = cargoset.Stages(y.source.Add(block(image.Rect(-2, -2, 2, 2), companyShade)))
		}
		if id := b.AddVehicleType(vt, set); vt.Helicopter && set != nil {
			b.AddOverride(override.For(id, cargoset.Stages(y.source.Add(block(image.Rect(-3, 0, 3, 1), 1)))).Behind(id))
		}
	}
	catalog := must(b.Build())(t)
	y.Fleet, y.scene = catalog.NewFleet(), render.NewScene(catalog)
	return y
}

// buy returns a consist of the types, which is in the Fleet.
func (y *fixture) buy(t testing.TB, types ...resolve.VehicleTypeID) *resolve.Consist {
	t.Helper()
	c := must(y.Buy(types[0]))(t)
	for _, id := range types[1:] {
		if err := c.Append(must(y.Buy(id))(t)); err != nil {
			t.Fatal(err)
		}
	}
	if err := y.Add(c); err != nil {
		t.Fatal(err)
	}
	return c
}

// anchors empties the scene, and returns where it had its sprites, in drawing order.
func (y *fixture) anchors(zoom pixel.Zoom) (points []image.Point) {
	for p := range y.scene.Placements() {
		points = append(points, p.At(zoom))
	}
	y.scene.Reset()
	return points
}

func builtIn(kind resolve.Kind) resolve.VehicleType {
	front := resolve.BuiltInSprites{Empty: spriteset.Subset{First: 3000, Count: 8}}
	return resolve.VehicleType{Kind: kind, Helicopter: kind == resolve.Aircraft, BuiltIn: resolve.BuiltIn{Only: true, Front: front}}
}

func must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func check[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
