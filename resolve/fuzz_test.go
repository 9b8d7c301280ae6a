package resolve_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/resolve"
)

// FuzzCompiledAgainstPlain runs a short game on whatever a file loads as.
func FuzzCompiledAgainstPlain(f *testing.F) {
	paths, _ := filepath.Glob("../testdata/grf/*.grf")
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		if len(data) < 100_000 { // the fuzzer would spend its time on a larger one's pixels
			f.Add(data, uint64(i))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) {
		set, err := grf.Load(grf.Options{Version: resolve.Version13 + resolve.Version(seed%3)}, grf.Bytes("fuzz.grf", data))
		if err != nil {
			return
		}
		var types []resolve.VehicleTypeID
		for id := range set.Catalog.VehicleTypes() {
			if len(set.Catalog.Overrides(id)) > 0 {
				types = append(types, id)
			}
		}
		if len(types) > 0 {
			play(t, set.Catalog.NewFleet(), types, rand.New(rand.NewPCG(seed, 0)))
		}
	})
}

func play(t *testing.T, fleet *resolve.Fleet, types []resolve.VehicleTypeID, random *rand.Rand) {
	g := &trial{Fleet: fleet, plain: fleet.NewPlainResolver(nil), pickType: func() resolve.VehicleTypeID { return types[random.IntN(len(types))] }}
	g.CompileAtOnce()
	for range 6 {
		check(g.Add(g.buy()))
	}
	for range 40 {
		changes := g.changes(g.vehicles[random.IntN(len(g.vehicles))], random.IntN(400))
		changes[random.IntN(len(changes))]()
		g.Update()
		for _, v := range g.vehicles[:min(len(g.vehicles), 30)] {
			if want, got := g.plain.Look(nil, v, resolve.OnMap), g.Layers(nil, v); !slices.Equal(want, got) {
				t.Fatalf("%s (-walk +fleet):\n%s%v", v.Type().Name, cmp.Diff(want, got), v.Program())
			}
		}
	}
}
