package resolve_test

import (
	"math"
	"runtime"
	"testing"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// busyFleet has ships that change with their speed and motion, in two layers.
func busyFleet(ships int) *resolve.Fleet {
	wake := cargoset.On(cargoset.Term{Variable: 0x46, Shift: 8, Mask: 3}, sprites(300), is(0, sprites(400)))
	hull := &cargoset.Switch{
		Terms: []cargoset.Term{cargoset.Constant(arith.Add, cargoset.MoreLayers), cargoset.Constant(arith.Store, cargoset.RegisterResult)},
		Cases: []cargoset.Case{{High: math.MaxUint32, Set: cargoset.On(resolve.Speed, sprites(100), is(0, sprites(200)))}},
	}
	y := newYard(0)
	id := y.add(resolve.VehicleType{Kind: resolve.Ship, Flags: resolve.FlagSpriteStack}, cargoset.On(cargoset.Term{Variable: 0x10, Shift: 8, Mask: 7}, wake, is(0, hull)))
	f := y.fleet()
	for range ships {
		train(f, id)
	}
	f.Update()
	return f
}

func sail(f *resolve.Fleet, tick *int) func(from, to int) {
	return func(from, to int) {
		for n := from; n < to; n++ {
			c := f.Consist(n)
			c.SetSpeed(uint16((n + *tick) % 5 * 60))
			c.AddMotion(c.Speed())
			c.SetDirection(spriteset.Direction((n + *tick) / 7))
		}
	}
}

func TestWorkersListTheSameChangesInTheSameOrder(t *testing.T) {
	run := func(workers int) (listed []int) {
		f, tick := busyFleet(3500), 0
		f.SetWorkers(workers)
		for tick = range 4 {
			for v := range f.Step(sail(f, &tick)).All() {
				listed = append(listed, v.Consist().Number(), int(f.Layers(nil, v)[1].Sprite))
			}
		}
		return listed
	}
	alone := run(1)
	if len(alone) == 0 {
		t.Fatal("nothing changed")
	}
	equal(t, "changes", alone, run(3))
}

func TestLookupsAndSteadyTicksAllocateNothing(t *testing.T) {
	f, tick := busyFleet(1500), 0
	visit, v := sail(f, &tick), f.Consist(0).Front()
	room := make([]resolve.Layer, 0, resolve.MaxLayers)
	plain := f.NewPlainResolver(nil)
	for name, work := range map[string]func(){
		"map":      func() { f.GetCustomVehicleSprite(room, v, resolve.OnMap) },
		"depot":    func() { f.Look(room, v, resolve.InDepotView) },
		"purchase": func() { f.PurchaseLook(room, v.TypeID(), resolve.InPurchase, spriteset.West) },
		"plain":    func() { plain.Look(room, v, resolve.OnMap) },
		"tick": func() {
			tick++
			f.SetDate(f.Date() + 1)
			for v := range f.Step(visit).All() {
				f.Layers(room, v)
			}
		},
	} {
		equal(t, name+": allocations", 0, testing.AllocsPerRun(1, work))
	}
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// A lone vehicle is the worst case, with a consist all to itself.
func TestAVehicleTakesAtMost256Bytes(t *testing.T) {
	const ships = 40_000
	before := heapInUse()
	f := busyFleet(ships)
	if each := (heapInUse() - before) / ships; each > 256 {
		t.Errorf("each takes %d bytes", each)
	} else {
		t.Logf("each takes %d bytes", each)
	}
	runtime.KeepAlive(f)
}

func TestRemovedNumbersAreUsedAgain(t *testing.T) {
	f := busyFleet(3)
	gone := f.Consist(1)
	f.Remove(gone)
	gone.SetSpeed(9)
	equal(t, "changes after removal", 0, f.Update().Len())
	equal(t, "the next number", 1, train(f, 0).Number())
	if err := busyFleet(0).Add(gone); err == nil {
		t.Error("a consist joined the Fleet of another World")
	}
}
