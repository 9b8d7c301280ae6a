package bench

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/newgrf-go/newgrf/override"
)

// BenchmarkMatch sets the LRU beside the two lists that it stands in for, with
// a few vehicles far more popular than the rest.
func BenchmarkMatch(b *testing.B) {
	const cargoes = 8
	for _, types := range []int{4, 64, 1024} {
		var list []override.CargoOverride
		for n := range types * cargoes {
			list = append(list, override.For(override.VehicleTypeID(n/cargoes), nil).Carrying(override.CargoType(n%cargoes)))
		}
		random := rand.New(rand.NewPCG(1, 1))
		popular, order := rand.NewZipf(random, 1.2, 4, uint64(len(list)-1)), random.Perm(len(list))
		keys := make([]override.Key, 1<<14)
		for i := range keys {
			o := list[order[popular.Uint64()]]
			keys[i] = override.Key{Vehicle: o.Vehicle, Cargo: o.Cargo, Engine: override.NoEngine}
		}
		run := func(name string, find func(override.Key)) {
			b.Run(fmt.Sprintf("overrides=%d/%s", len(list), name), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					find(keys[i%len(keys)])
				}
			})
		}
		index := func(key override.Key) int {
			return slices.IndexFunc(list, func(o override.CargoOverride) bool { return o.Vehicle == key.Vehicle && o.Cargo == key.Cargo })
		}

		table := override.NewTable(list)
		cache, err := override.NewCache(0, func(key override.Key) *override.CargoOverride {
			best, _ := table.Best(key)
			return &best
		})
		if err != nil {
			b.Fatal(err)
		}
		run("lru", func(key override.Key) { cache.Get(key) })
		run("list", func(key override.Key) { index(key) })
		run("move-to-front", func(key override.Key) {
			i := index(key)
			found := list[i]
			copy(list[1:], list[:i])
			list[0] = found
		})
	}
}
