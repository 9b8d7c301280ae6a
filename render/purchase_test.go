package render_test

import (
	"image"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func TestPurchaseViewHasSecondHeadsAndRotors(t *testing.T) {
	type placed struct {
		Sprite spriteset.SpriteID
		At     image.Point
	}
	from := func(first spriteset.SpriteID) resolve.BuiltInSprites {
		return resolve.BuiltInSprites{Empty: spriteset.Subset{First: first, Count: 8}}
	}
	own := resolve.BuiltIn{Only: true, Front: from(100), Rear: from(200)}
	const custom = 1 << 16
	for name, c := range map[string]struct {
		resolve.VehicleType
		want []placed
	}{
		"lowered":          {resolve.VehicleType{Environment: &resolve.Environment{DepotOffset: 2}}, []placed{{custom, image.Pt(0, 2)}}},
		"two heads":        {resolve.VehicleType{DualHeaded: true}, []placed{{custom, image.Pt(-14, 0)}, {custom, image.Pt(15, 0)}}},
		"the game's heads": {resolve.VehicleType{DualHeaded: true, BuiltIn: own}, []placed{{106, image.Pt(-14, 0)}, {206, image.Pt(15, 0)}}},
		"rotor":            {resolve.VehicleType{Kind: resolve.Aircraft, Helicopter: true}, []placed{{custom, image.Pt(0, 0)}, {custom + 1, image.Pt(0, -5)}}},
		"the game's rotor": {resolve.VehicleType{Kind: resolve.Aircraft, Helicopter: true, BuiltIn: own}, []placed{{106, image.Pt(0, 0)}, {3901, image.Pt(0, -5)}}},
	} {
		f := newFixture(t, resolve.Version15, c.VehicleType)
		f.scene.AddPurchaseView(f.World, 0)
		f.scene.AddPurchaseView(f.World, 1) // there is no such type
		var got []placed
		for p := range f.scene.Placements() {
			got = append(got, placed{p.Layer.Sprite, p.At(pixel.Zoom1x)})
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
