package bench

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/newgrf-go/newgrf/bench/internal/host"
	"github.com/newgrf-go/newgrf/bench/internal/judge"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

var (
	grfs   = flag.String("grfs", "../testdata/grf", "folder of the sets to load and decode, and that the traces name")
	traces = flag.String("traces", "../testdata/grf/demo-ticks.15.jsonl.gz", "pattern for the traces whose fleets are timed")
)

const fleetSize = 10_000

func eachFile(b *testing.B, pattern string, run func(b *testing.B, path string)) {
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		b.Fatalf("nothing matches %s: %v", pattern, err)
	}
	for _, path := range paths {
		name, _, _ := strings.Cut(filepath.Base(path), ".")
		b.Run(name, func(b *testing.B) { run(b, path) })
	}
}

func replay(b *testing.B, path string) *host.Game {
	trace, err := judge.Open(path)
	if err != nil {
		b.Fatal(err)
	}
	game := host.New(os.DirFS(*grfs))
	game.TimeEach = 0
	if err := game.Replay(trace.Questions(), io.Discard); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { game.Set.Close() })
	return game
}

func traffic(b *testing.B, game *host.Game, vehicles int) *host.Traffic {
	t, err := game.Traffic(vehicles)
	if err != nil {
		b.Fatal(err)
	}
	return t
}

func report(b *testing.B, vehicles int) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.Elapsed())/float64(vehicles), "ns/vehicle")
}

// perVehicle times a pass over a fleet.
func perVehicle(b *testing.B, t *host.Traffic, pass func()) {
	for start := time.Now(); time.Since(start) < time.Second; {
		pass() // until walks have paid for the programs
	}
	runtime.GC()
	b.ReportAllocs()
	for b.Loop() {
		pass()
	}
	report(b, b.N*len(t.Drawn))
}

// BenchmarkLookup times each question that a host can ask of a vehicle.
func BenchmarkLookup(b *testing.B) {
	eachFile(b, *traces, func(b *testing.B, path string) {
		t := traffic(b, replay(b, path), fleetSize)
		plain := t.NewPlainResolver(nil)
		b.Run("compiled", func(b *testing.B) { perVehicle(b, t, func() { host.LookUp(&t.Resolver, t.Drawn) }) })
		b.Run("plain", func(b *testing.B) { perVehicle(b, t, func() { host.LookUp(plain, t.Drawn) }) })
		room := make([]resolve.Layer, 0, resolve.MaxLayers)
		for _, question := range []struct {
			name string
			ask  func(*resolve.Vehicle)
		}{
			{"look", func(v *resolve.Vehicle) { t.Look(room, v, resolve.OnMap) }},
			{"remembered", func(v *resolve.Vehicle) { t.Layers(room, v) }},
			{"depot", func(v *resolve.Vehicle) { t.GetCustomVehicleSprite(room, v, resolve.InDepotView) }},
			{"recolour", func(v *resolve.Vehicle) { t.Recolour(v) }},
			{"callback", func(v *resolve.Vehicle) { t.Callback(v, feature.PropertyValue, 0x14, 0) }},
			{"purchase", func(v *resolve.Vehicle) { t.PurchaseLook(room, v.TypeID(), resolve.InPurchase, spriteset.West) }},
			{"buy", func(v *resolve.Vehicle) { _, _ = t.Buy(v.TypeID()) }},
		} {
			b.Run(question.name, func(b *testing.B) {
				perVehicle(b, t, func() {
					for _, v := range t.Drawn {
						question.ask(v)
					}
				})
			})
		}
	})
}

// BenchmarkFirstTick times the first update of a fleet for which nothing is compiled, and plain walks for the same looks.
func BenchmarkFirstTick(b *testing.B) {
	eachFile(b, *traces, func(b *testing.B, path string) {
		game := replay(b, path)
		first := func(b *testing.B, pass func(*host.Traffic)) {
			vehicles := 0
			for b.Loop() {
				b.StopTimer()
				if err := game.Reload(); err != nil {
					b.Fatal(err)
				}
				t, err := game.NewTraffic(5000)
				if err != nil {
					b.Fatal(err)
				}
				runtime.GC()
				b.StartTimer()
				pass(t)
				vehicles += len(t.Drawn)
			}
			report(b, vehicles)
		}
		b.Run("update", func(b *testing.B) { first(b, func(t *host.Traffic) { t.Update() }) })
		b.Run("plain", func(b *testing.B) {
			first(b, func(t *host.Traffic) {
				plain, room := t.NewPlainResolver(nil), make([]resolve.Layer, 0, resolve.MaxLayers)
				for _, v := range t.Drawn {
					plain.Look(room, v, resolve.OnMap)
				}
			})
		})
	})
}

// BenchmarkFleet times ticks, fresh lookups and whole frames by size of fleet and number of cores.
func BenchmarkFleet(b *testing.B) {
	eachFile(b, *traces, func(b *testing.B, path string) {
		game := replay(b, path)
		for _, size := range []int{fleetSize, 1_000_000} {
			b.Run(fmt.Sprint(size), func(b *testing.B) {
				for _, workers := range []int{1, 2} {
					b.Run(fmt.Sprint("tick/cores=", workers), func(b *testing.B) { tickOn(b, game, size, workers, nil) })
					b.Run(fmt.Sprint("lookup/cores=", workers), func(b *testing.B) { lookUpOn(b, traffic(b, game, size), workers) })
				}
				b.Run("frame", func(b *testing.B) { tickOn(b, game, size, 1, readAll) })
			})
		}
	})
}

// tickOn starts each pass from the recorded state, since a fleet that speeds up changes more often.
func tickOn(b *testing.B, game *host.Game, size, workers int, after func(*host.Traffic)) {
	const ticks = 128
	var vehicleTicks int
	for b.Loop() {
		b.StopTimer()
		t := traffic(b, game, size)
		t.SetWorkers(workers)
		t.RunTick()
		runtime.GC()
		b.StartTimer()
		for range ticks {
			if t.RunTick(); after != nil {
				after(t)
			}
		}
		vehicleTicks += ticks * len(t.Drawn)
	}
	b.ReportAllocs()
	report(b, vehicleTicks)
}

// readAll is what a renderer adds to a tick.
func readAll(t *host.Traffic) {
	var room [resolve.MaxLayers]resolve.Layer
	for _, v := range t.Drawn {
		t.Layers(room[:0], v)
	}
}

// lookUpOn gives each worker a share of the fleet, and enough passes that starting them costs nothing.
func lookUpOn(b *testing.B, t *host.Traffic, workers int) {
	passes := max(4_000_000/len(t.Drawn), 1)
	var shares []func()
	for i := range workers {
		r, vehicles := t.NewResolver(), t.Drawn[i*len(t.Drawn)/workers:(i+1)*len(t.Drawn)/workers]
		shares = append(shares, func() {
			for range passes {
				host.LookUp(r, vehicles)
			}
		})
	}
	runtime.GC()
	for b.Loop() {
		var all sync.WaitGroup
		for _, share := range shares {
			all.Go(share)
		}
		all.Wait()
	}
	report(b, b.N*passes*len(t.Drawn))
}
