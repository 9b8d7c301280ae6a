package resolve_test

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// complaint returns the error that a call returns, or what it panics with.
func complaint(call func() error) (text string) {
	defer func() {
		if cause := recover(); cause != nil {
			text = fmt.Sprint("panic: ", cause)
		}
	}()
	return fmt.Sprint(call())
}

func errorOf[T any](_ T, err error) error { return err }

func TestAnEmptiedOrNilConsistIsNamed(t *testing.T) {
	f, _, steam, wagon := couplingYard()
	c, emptied := train(f, steam), must(f.Buy(wagon))
	v := emptied.Front()
	check(c.Append(emptied))
	for want, bad := range map[string]*resolve.Consist{"coupled to another": emptied, "the consist is nil": nil} {
		for i, err := range []error{
			f.Add(bad), c.Append(bad), bad.Append(c), c.Insert(0, bad), bad.Insert(0, c), bad.Refit(coal, 0), errorOf(bad.Split(v)), errorOf(bad.Uncouple(v)),
		} {
			if !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("call %d: got %v, want %q", i, err, want)
			}
		}
		f.Remove(bad)
	}
	for _, err := range []error{errorOf(c.Split(nil)), errorOf(c.Uncouple(nil))} {
		equal(t, "no vehicle", "cannot couple: the vehicle is not in this train", fmt.Sprint(err))
	}
	if got := complaint(func() error { emptied.Front(); return nil }); !strings.HasPrefix(got, "panic: resolve: the consist is empty") {
		t.Errorf("Front: %s", got)
	}
	equal(t, "vehicles listed", 3, f.Update().Len())
}

func TestAVehicleOfAnotherWorldIsNamed(t *testing.T) {
	y := newYard(0)
	y.add(resolve.VehicleType{}, sprites(100))
	home := y.fleet()
	v := train(home, 0).Front()
	home.Update()
	room := make([]resolve.Layer, 0, resolve.MaxLayers)
	otherCatalog, _, _, _ := couplingYard()
	calls := []func() error{func() error { otherCatalog.GetCustomVehicleSprite(room, v, resolve.OnMap); return nil }}
	for _, f := range []*resolve.Fleet{otherCatalog, home.Catalog().NewFleet()} {
		calls = append(calls,
			func() error { f.GetCustomVehicleSprite(room, v, resolve.InDepotView); return nil },
			func() error { f.Look(room, v, resolve.OnMap); return nil },
			func() error { f.Layers(room, v); return nil },
			func() error { f.Recolour(v); return nil },
			func() error { f.Callback(v, feature.Shortening, 0, 0); return nil },
			func() error { f.NewResolver().Read(v, cargoset.Input{Variable: 0x40}); return nil },
			func() error { return f.Add(v.Consist()) },
		)
		f.Remove(v.Consist())
	}
	for i, call := range calls {
		if got := complaint(call); !strings.Contains(got, "belongs to another World") {
			t.Errorf("call %d: %s", i, got)
		}
	}
	equal(t, "its number at home", 0, v.Consist().Number())
}

func TestSettersKeepToTheGamesRange(t *testing.T) {
	f, _, _, wagon := couplingYard()
	c := train(f, wagon)
	v := c.Front()

	v.SetLoad(9999)
	equal(t, "load", 40, v.Load())
	v.SetCapacity(10)
	equal(t, "load in less room", 10, v.Load())
	v.SetDirection(9)
	equal(t, "direction", spriteset.Direction(1), v.Direction())
	c.SetLivery(resolve.Livery{Company: 200, First: 17})
	equal(t, "livery", resolve.Livery{Company: 14, First: 1}, c.Livery())

	last := resolve.DateOf(game.MaxYear, time.December, 31)
	equal(t, "the last day", "5000000-12-31", last.String())
	equal(t, "dates out of range", [2]resolve.Date{0, last}, [2]resolve.Date{resolve.DateOf(-9, 1, 1), resolve.DateOf(math.MaxInt, 1, 1)})
	v.SetAge(math.MaxInt)
	v.SetServiced(math.MaxInt32)
	f.SetDate(math.MaxInt32)
	equal(t, "date and service", [2]resolve.Date{last, last}, [2]resolve.Date{f.Date(), v.Part().History.Serviced})
	age, _ := f.Read(v, cargoset.Input{Variable: 0xC0})
	equal(t, "age as sets read it", 0xFFFF, age)
	f.SetWorkers(math.MaxInt)

	for want, call := range map[string]func() error{
		"unknown type of track 1 for a vehicle of kind train": func() error { return c.SetTrack(1) },
		"global variable 0x20 cannot be 256: the most is 255": func() error { return f.SetVariable(0x20, 256) },
		"panic: resolve: the random source is nil":            func() error { f.SetRandomSource(nil); return nil },
		"global variable 0x14 (20 in decimal): it follows from other state, or does not exist: a World takes 0x09, 0x12 and 0x20": func() error {
			return f.SetVariable(20, 1)
		},
		"train variable 0x2C (44 in decimal): it follows from other state, or does not exist": func() error { return v.SetVariable(44, 0, 1) },
		"past the limit of 1024 variables supplied for a vehicle": func() (err error) {
			for param := uint32(0); err == nil && param < 2000; param++ {
				err = v.SetVariable(0x63, param, 1)
			}
			return err
		},
	} {
		equal(t, "complaint", want, complaint(call))
	}
}

func TestRefitTakesAHighSubtypeOnlyIfTheSetListsIt(t *testing.T) {
	y := newYard(0)
	list := cargoset.On(resolve.TermFor("cargo_subtype"), cargoset.Answer(0x400), cargoset.Case{High: 20, Set: computes(cargoset.Self, resolve.TermFor("cargo_subtype"))}, is(30, cargoset.Answer(1)))
	listing := y.add(resolve.VehicleType{Callbacks: resolve.AnswersSubtypeText}, onCallback(feature.SubtypeText, list, nil))
	plain := y.add(resolve.VehicleType{}, nil)
	f := y.fleet()
	for _, test := range []struct {
		id      resolve.VehicleTypeID
		subtype uint8
		taken   bool
	}{{plain, 15, true}, {plain, 200, false}, {listing, 20, true}, {listing, 21, false}, {listing, 30, false}, {listing, 255, false}} {
		v := train(f, test.id).Front()
		want := v.Part()
		if err := v.Refit(coal, test.subtype); test.taken != (err == nil) || err != nil && (!strings.Contains(fmt.Sprint(err), "cannot be refitted") || v.Part() != want) {
			t.Errorf("%+v: got %v, and %+v", test, err, v.Part())
		}
		check(v.ForceRefit(coal, test.subtype))
		equal(t, "forced", test.subtype, v.Subtype())
	}
	wreck := train(f, plain).Front()
	wreck.SetCrashed(true)
	equal(t, "wreck", `vehicle type 1 ("") cannot be refitted: it is a wreck`, fmt.Sprint(wreck.Refit(coal, 0)))
}

func TestOnlyASingleRailVehicleCanBeFlipped(t *testing.T) {
	f, unit, steam, wagon := couplingYard()
	var got []string
	for _, v := range train(f, unit, wagon, steam).Vehicles() {
		got = append(got, fmt.Sprint(v.SetFlipped(true), " ", v.Flipped()))
	}
	y := newYard(0)
	partless, lorry := y.add(resolve.VehicleType{Callbacks: resolve.AnswersArticulation}, nil), y.add(resolve.VehicleType{Kind: resolve.Road}, nil)
	for _, id := range []resolve.VehicleTypeID{partless, lorry} {
		v := train(y.fleet(), id).Front()
		got = append(got, fmt.Sprint(v.SetFlipped(true), " ", v.Flipped()))
	}
	const heads, articulated = "cannot be flipped: it has two heads false", "cannot be flipped: it is articulated false"
	equal(t, "results", []string{heads, "<nil> true", heads, articulated, articulated, articulated, "cannot be flipped: it is not a rail vehicle false"}, got)
}

func TestAMirroredPartsBuiltInSpriteIsReversedFrom15(t *testing.T) {
	for version, want := range map[resolve.Version]spriteset.SpriteID{13: 101, 14: 101, 15: 105} {
		for _, kind := range []resolve.Kind{resolve.Train, resolve.Road} {
			y := newYard(version)
			y.add(resolve.VehicleType{Kind: kind, BuiltIn: resolve.BuiltIn{Front: resolve.BuiltInSprites{Empty: spriteset.Subset{First: 100, Count: 8}}}}, nil)
			f := y.fleet()
			c := must(f.Assemble(resolve.Part{}, resolve.Part{Role: resolve.Articulated, Mirrored: true}))
			c.SetDirection(1)
			equal(t, fmt.Sprint(version, " ", kind), want, f.Layers(nil, c.Vehicle(1))[0].Sprite)
		}
	}
}

func TestRemovedConsistsAreFreed(t *testing.T) {
	const ships = 40_000
	for _, test := range []struct {
		keepOneIn int
		update    bool
	}{{ships + 1, false}, {200, false}, {2, true}} {
		before := heapInUse()
		f, tick := busyFleet(ships), 1
		f.Step(sail(f, &tick))
		sail(f, &tick)(0, ships)
		full := heapInUse() - before
		for c := range f.Consists() {
			if (c.Number()+1)%test.keepOneIn != 0 {
				f.Remove(c)
			}
		}
		if test.update {
			f.Update()
		}
		if left, most := heapInUse()-before, full/int64(test.keepOneIn)+full/10; left > most {
			t.Errorf("%+v: %d of %d bytes are still held, want at most %d", test, left, full, most)
		}
		runtime.KeepAlive(f)
	}
}

func TestConsistsCanBeRemovedWhileChangesAreListed(t *testing.T) {
	f, seen := busyFleet(0), 0
	for range 1500 {
		train(f, 0)
	}
	for v := range f.Update().All() {
		f.Remove(v.Consist())
		seen++
	}
	equal(t, "listed", 1500, seen)
	equal(t, "the next number", 0, train(f, 0).Number())
}
