package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/resolve"
)

func load(tb testing.TB, data []byte) *grf.Set {
	set, err := grf.Load(grf.Options{}, grf.Bytes("large.grf", data))
	if err != nil {
		tb.Fatal(err)
	}
	if problem := set.GRFs[0].Problem; problem != nil {
		tb.Fatal(problem)
	}
	return set
}

// trains couples each engine with the wagons of its family.
func trains(tb testing.TB, world *resolve.World, catalog *resolve.Catalog) (vehicles []*resolve.Vehicle) {
	var train *resolve.Consist
	for id, t := range catalog.VehicleTypes() {
		if t.LocalID < firstID {
			continue
		}
		bought, err := world.Buy(id)
		if err != nil {
			tb.Fatal(err)
		}
		vehicles = append(vehicles, bought.Front())
		if t.LocalID%8 == 0 {
			train = bought
		} else if err := train.Append(bought); err != nil {
			tb.Fatal(err)
		}
	}
	return vehicles
}

func TestTheEndsOfAFamilyDiffer(t *testing.T) {
	set := load(t, generate(8))
	world := set.Catalog.NewWorld()
	var got [][2]int
	for _, v := range trains(t, world, set.Catalog) {
		layers := world.Look(nil, v, resolve.OnMap)
		got = append(got, [2]int{len(layers), int(layers[0].Sprite) - int(layers[1].Sprite)})
	}
	end, middle := [2]int{3, 8}, [2]int{3, 0}
	want := [][2]int{end, middle, middle, middle, middle, middle, middle, end}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("layers, and how far the body's sprite is after the empty cargo's: %s", diff)
	}
}

func BenchmarkLoad(b *testing.B) {
	data := generate(fullSize)
	for b.Loop() {
		load(b, data)
	}
}

// BenchmarkLook asks for one vehicle of each type: for the first time, and once that has paid for the programs.
func BenchmarkLook(b *testing.B) {
	data, room := generate(fullSize), make([]resolve.Layer, 0, resolve.MaxLayers)
	prepare := func() (pass func()) {
		set := load(b, data)
		world := set.Catalog.NewWorld()
		vehicles := trains(b, world, set.Catalog)
		return func() {
			for _, v := range vehicles {
				world.Look(room, v, resolve.OnMap)
			}
		}
	}
	report := func(b *testing.B) { b.ReportMetric(float64(b.Elapsed())/float64(b.N*fullSize), "ns/vehicle") }
	b.Run("first", func(b *testing.B) {
		for range b.N {
			b.StopTimer()
			pass := prepare()
			b.StartTimer()
			pass()
		}
		report(b)
	})
	b.Run("steady", func(b *testing.B) {
		pass := prepare()
		for range 2000 {
			pass()
		}
		for b.Loop() {
			pass()
		}
		report(b)
	})
}
