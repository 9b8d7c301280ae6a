package grf_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/render/atlas"
	"github.com/newgrf-go/newgrf/resolve"
)

// painted has a train in two company colours, one that names the first two-colour
// map in its recolour callback, and one that names a map of its own.
func painted() []nfo {
	const flags, twoColours, callbacks, answersRecolour = 0x27, 0x02, 0x1E, 0x40
	answering := func(id, param int) nfo {
		return slices.Concat(act(0x00, 0, 2, 1, id, flags, twoColours, callbacks, answersRecolour),
			act(0x06, param, 2, 8, 0xFF), act(0x02, 0, 1, 0x81, 0x0C, 0, 0xFF, 1, word(0), 0x2D, 0x2D, word(0)), use(id, 1))
	}
	return []nfo{
		header(8, "TEST"), looks(1), act(0x00, 0, 1, 1, tankEngine, flags, twoColours), use(tankEngine, 0),
		act(0x0D, 0, 0, 0, 0xFE, 0xFF, 0x08, word(1)), act(0x06, 0, 2, 3, 0xFF), act(0x0A, 1, 1, word(0)), solid(101),
		act(0x0D, 1, 0, 0x11, 0xFE, dword(0xFFFF)), act(0x0D, 2, 8, 1, 0xFF, dword(0xC000)), answering(steamEngine, 2),
		act(0x0D, 3, 8, 0, 0xFF, dword(0x8000)), answering(coach, 3),
	}
}

// The index is what release 0297511 wrote for that set, with the livery red and cream.
func TestReleasedAtlasHasEveryLayer(t *testing.T) {
	var index struct {
		Frames map[string]any
		Meta   struct{ RecolourRows []resolve.Recolour }
	}
	data, err := os.ReadFile("testdata/atlas-0297511.json")
	if err == nil {
		err = json.Unmarshal(data, &index)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, opts := range []grf.Options{v13, v14, v15} {
		set := load(t, opts, file("painted.grf", painted()...))
		world := set.Catalog.NewWorld()
		world.SetLivery(resolve.Livery{First: resolve.Red, Second: resolve.Cream})
		look := func(id resolve.VehicleTypeID) resolve.Layer {
			return world.Look(nil, buy(t, world, id).Front(), resolve.OnMap)[0]
		}
		for _, layer := range []resolve.Layer{look(tankEngine), look(steamEngine)} {
			if index.Frames[atlas.Key(layer)] == nil {
				t.Errorf("version %d: no frame is called %s", opts.Version, atlas.Key(layer))
			}
			m, _ := set.RecolourMap(layer.Recolour)
			equal(t, "map", raster.TwoColour(uint8(resolve.Red), uint8(resolve.Cream)), m)
		}
		rows := index.Meta.RecolourRows
		equal(t, "the set's own map, which is the last row", rows[len(rows)-1], look(coach).Recolour)
	}
}
