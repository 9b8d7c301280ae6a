package override_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/override"
)

const (
	wagon, express, shunter, stranger override.VehicleTypeID = 0, 1, 2, 3
	coal, mail, grain                 override.CargoType     = 0, 1, 2
)

func table() *override.Table {
	return override.NewTable([]override.CargoOverride{
		override.For(wagon, cargoset.Answer(0)),
		override.For(wagon, cargoset.Answer(1)), // replaces the first
		override.For(wagon, cargoset.Answer(2)).Carrying(coal),
		override.For(wagon, cargoset.Answer(3)).Behind(express),
		override.For(wagon, cargoset.Answer(4)).Behind(express).Carrying(mail),
		override.For(wagon, cargoset.Answer(5)).Behind(shunter).Carrying(mail),
	})
}

func TestBestPrefersEngineThenCargo(t *testing.T) {
	for _, test := range []struct {
		key  override.Key
		want cargoset.CargoSet
	}{
		{override.Key{Vehicle: wagon, Engine: express, Cargo: mail}, cargoset.Answer(4)},
		{override.Key{Vehicle: wagon, Engine: express, Cargo: coal}, cargoset.Answer(3)},
		{override.Key{Vehicle: wagon, Engine: shunter, Cargo: coal}, cargoset.Answer(2)},
		{override.Key{Vehicle: wagon, Engine: stranger, Cargo: grain}, cargoset.Answer(1)},
		{override.Key{Vehicle: wagon, Engine: override.NoEngine, Cargo: override.Purchase}, cargoset.Answer(1)},
		{override.Key{Vehicle: express, Engine: override.NoEngine, Cargo: coal}, nil},
	} {
		for _, key := range []override.Key{test.key, table().Simplify(test.key)} {
			if got, ok := table().Best(key); got.Set != test.want || ok != (test.want != nil) {
				t.Errorf("%+v: got %v, %v; want %v", key, got.Set, ok, test.want)
			}
		}
	}
}

func TestSimplifyDropsAnEngineThatMakesNoDifference(t *testing.T) {
	if got := table().Simplify(override.Key{Vehicle: wagon, Engine: stranger}); got.Engine != override.NoEngine {
		t.Errorf("got %+v", got)
	}
}

func TestCacheKeepsTheMostRecentlyUsed(t *testing.T) {
	var prepared []override.CargoType
	cache, err := override.NewCache(2, func(key override.Key) override.CargoType {
		prepared = append(prepared, key.Cargo)
		return key.Cargo
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, cargo := range []override.CargoType{coal, mail, coal, grain, coal, mail} {
		if got := cache.Get(override.Key{Cargo: cargo}); got != cargo {
			t.Errorf("got the value for %d, want that for %d", got, cargo)
		}
	}
	if diff := cmp.Diff([]override.CargoType{coal, mail, grain, mail}, prepared); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(override.Stats{Hits: 2, Misses: 4, Evictions: 2, Len: 2}, cache.Stats()); diff != "" {
		t.Error(diff)
	}
}

func TestCacheNeedsRoom(t *testing.T) {
	if _, err := override.NewCache(-1, func(override.Key) int { return 0 }); err == nil {
		t.Error("a size of -1 was accepted")
	}
}
