package resolve_test

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

type ids = []spriteset.SpriteID

func TestBuildRefuses(t *testing.T) {
	loop := new(cargoset.Switch)
	loop.Default = loop
	for _, test := range []struct {
		with override.CargoOverride
		want string
	}{
		{override.For(0, loop), `vehicle type 0 ("Hopper"): CargoSet: cycle: it leads back to itself`},
		{override.For(0, cargoset.Stages(spriteset.Subset{})), `vehicle type 0 ("Hopper"): CargoSet: loading stage 0: empty Subset`},
		{override.For(5, nil), "CargoOverride 0: unknown vehicle type 5: the catalog has 1"},
		{override.For(0, nil).Behind(5), "CargoOverride 0: unknown vehicle type 5: the catalog has 1"},
		{override.For(0, nil).Carrying(9), "CargoOverride 0: unknown cargo 9: the catalog has 2 slots"},
	} {
		y := newYard(0)
		y.add(resolve.VehicleType{Name: "Hopper"}, nil)
		y.AddOverride(test.with)
		if _, err := y.Build(); fmt.Sprint(err) != test.want {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
	if _, err := newYard(0).fleet().Buy(0); !strings.Contains(fmt.Sprint(err), "unknown vehicle type") {
		t.Errorf("buying from an empty catalog: got %v", err)
	}
}

// OpenTTD's issue 3828.
func TestRandomBitsOfNoVehicleAreZero(t *testing.T) {
	y := newYard(0)
	id := y.add(resolve.VehicleType{}, &cargoset.Random{From: cargoset.BehindSelf, Distance: 1, Choices: []cargoset.CargoSet{sprites(100), sprites(200)}})
	f := y.fleet()
	c := train(f, id, id)
	for _, v := range c.Vehicles() {
		v.SetRandom(1)
	}
	equal(t, "with a vehicle behind", ids{200}, spritesOf(f, c.Vehicle(0)))
	equal(t, "at the end", ids{100}, spritesOf(f, c.Vehicle(1)))
	equal(t, "in the purchase list", []resolve.Layer{{Sprite: 100}}, f.GetCustomPurchaseSprite(nil, id, resolve.InPurchase, 0))
}

// NML's issue 350 and OpenTTD's 10701.
func TestRandomBitsAreWiderFromVersion14(t *testing.T) {
	for version, want := range map[resolve.Version]ids{13: {100}, 14: nil} {
		y := newYard(version)
		id := y.add(resolve.VehicleType{}, cargoset.On(cargoset.Term{Variable: 0x5F, Shift: 8, Mask: 0xFFFF}, nil, cargoset.Case{High: 255, Set: sprites(100)}))
		f := y.fleet()
		v := train(f, id).Front()
		v.SetRandom(0x1234)
		equal(t, "sprites", want, spritesOf(f, v))
	}
}

// OpenTTD's issue 1405.
func TestCallbackFollowsARefitBehindAnEngine(t *testing.T) {
	y := newYard(0)
	engine, wagon := y.add(resolve.VehicleType{}, nil), y.add(resolve.VehicleType{Wagon: true}, nil)
	y.AddOverride(override.For(wagon, cargoset.Answer(1)).Behind(engine).Carrying(passengers))
	y.AddOverride(override.For(wagon, cargoset.Answer(2)).Behind(engine).Carrying(coal))
	f := y.fleet()
	v := train(f, engine, wagon).Vehicle(1)
	check(v.Refit(coal, 0))
	for range 500 { // past the point at which it is compiled
		equal(t, "answer", 2, f.Callback(v, 0x19, 0, 0))
	}
}

// OpenTTD's issue 2642.
func TestOverriddenWagonKeepsItsOwnRecolouring(t *testing.T) {
	y := newYard(0)
	engine := y.add(resolve.VehicleType{}, sprites(100))
	wagon := y.add(resolve.VehicleType{Wagon: true, Flags: resolve.FlagTwoColours, Callbacks: resolve.AnswersRecolour}, nil)
	y.AddOverride(override.For(wagon, onCallback(feature.Recolour, cargoset.Answer(0x4000|7000), sprites(200))).Behind(engine))
	f := y.fleet()
	c := train(f, engine, wagon)
	c.SetLivery(resolve.Livery{First: 2, Second: 1})
	equal(t, "engine", []resolve.Layer{{100, game.FirstCompanyRecolour + 2}}, f.Look(nil, c.Vehicle(0), resolve.OnMap))
	equal(t, "wagon", []resolve.Layer{{200, 7000 + 2 + 16}}, f.Look(nil, c.Vehicle(1), resolve.OnMap))
}

// OpenTTD's issue 4781.
func TestOnlyTheAircraftHasAnAltitude(t *testing.T) {
	y := newYard(0)
	id := y.add(resolve.VehicleType{Kind: resolve.Aircraft, Helicopter: true}, nil)
	f := y.fleet()
	c := train(f, id)
	c.Front().SetPosition(resolve.Position{Z: 0x30})
	var got []uint32
	for _, v := range c.Vehicles() {
		value, _ := f.Read(v, cargoset.Input{Variable: 0x44})
		got = append(got, value)
	}
	equal(t, "variable 44", []uint32{0x3001, math.MaxUint32, math.MaxUint32}, got)
}

func TestSecondHeadWrapsRoundFromVersion15(t *testing.T) {
	for version, want := range map[resolve.Version]ids{14: {100 + 9%3}, 15: {100 + 1%3}} {
		y := newYard(version)
		id := y.add(resolve.VehicleType{DualHeaded: true}, cargoset.Stages(spriteset.Subset{First: 100, Count: 3}))
		f := y.fleet()
		c := train(f, id)
		c.SetDirection(spriteset.SouthWest)
		equal(t, "sprites", want, spritesOf(f, c.Vehicle(1)))
	}
}

func TestBadgesComeWithVersion15(t *testing.T) {
	type reading struct {
		Value uint32
		OK    bool
	}
	for version, want := range map[resolve.Version][]reading{
		14: make([]reading, 5),
		15: {{0, true}, {2, true}, {math.MaxUint32, true}, {1, true}, {0, true}},
	} {
		y := newYard(version)
		y.RailTypes = []resolve.TrackType{{Label: "RAIL", Badges: []string{"gauge/narrow"}}}
		env := &resolve.Environment{BadgeTable: []string{"power/steam", "gauge/narrow"}}
		plain := y.add(resolve.VehicleType{Environment: env}, nil)
		steam := y.add(resolve.VehicleType{Environment: env, Badges: []string{"power/steam"}}, nil)
		f := y.fleet()
		v := train(f, plain, steam, steam).Front()
		var got []reading
		for _, in := range []cargoset.Input{{Variable: 0x7A}, {Variable: 0x64}, {Variable: 0x64, Param: 2}, {Variable: 0x65, Param: 1}, {Variable: 0x65}} {
			value, ok := f.Read(v, in)
			got = append(got, reading{value, ok})
		}
		equal(t, "readings", want, got)
	}
}

func TestLookFallsBackOnTheBuiltInSprite(t *testing.T) {
	y := newYard(0)
	y.Replacements = map[spriteset.SpriteID]spriteset.SpriteID{2022: 99}
	id := y.add(resolve.VehicleType{BuiltIn: resolve.BuiltIn{Front: resolve.BuiltInSprites{Empty: spriteset.Subset{First: 2000, Count: 4}, Full: 20}}}, nil)
	f := y.fleet()
	v := train(f, id).Front()
	v.SetDirection(spriteset.West)
	equal(t, "custom", nil, spritesOf(f, v))
	equal(t, "empty", []resolve.Layer{{2002, game.FirstCompanyRecolour}}, f.Look(nil, v, resolve.OnMap))
	v.SetLoad(20)
	v.SetCrashed(true)
	equal(t, "half full and wrecked", []resolve.Layer{{99, resolve.WreckRecolour}}, f.Look(nil, v, resolve.OnMap))
}

func TestSetVariable(t *testing.T) {
	y := newYard(0)
	id := y.add(resolve.VehicleType{}, cargoset.On(cargoset.Term{Variable: 0xCF, Mask: 0xFF}, sprites(100), is(0x12, sprites(200))))
	f := y.fleet()
	v := train(f, id).Front()
	check(v.SetVariable(0xCE, 0, 0x1234))
	equal(t, "by the high byte of the reliability", ids{200}, spritesOf(f, v))
	for _, err := range []error{v.SetVariable(0x40, 0, 1), v.SetVariable(0x50, 0, 1), f.SetVariable(0x23, 1)} {
		if !strings.Contains(fmt.Sprint(err), "it follows from other state, or does not exist") {
			t.Errorf("got %v, want: it follows from other state, or does not exist", err)
		}
	}
}

func TestEveryPlaceInALongTrainGetsItsOwnSprite(t *testing.T) {
	const length = 250 // more places than a match keeps forms for
	byPlace := &cargoset.Switch{Terms: []cargoset.Term{resolve.TermFor("position_in_consist")}}
	for place := range uint32(length) {
		byPlace.Cases = append(byPlace.Cases, is(place, sprites(spriteset.SpriteID(100*place))))
	}
	y := newYard(0)
	y.add(resolve.VehicleType{}, byPlace)
	f := y.fleet()
	for place, v := range must(f.Assemble(make([]resolve.Part, length)...)).Vehicles() {
		equal(t, "sprites", ids{spriteset.SpriteID(100 * place)}, spritesOf(f, v))
	}
}

// The race detector is the judge here.
func TestGoroutinesShareACatalogAndAWorld(t *testing.T) {
	y := newYard(0)
	y.Settings.CacheSize = 1
	id := y.add(resolve.VehicleType{}, cargoset.On(resolve.PlaceFromEnd, sprites(100), is(0, sprites(200))))
	shared := y.fleet()
	c := train(shared, id, id)
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			own := shared.Catalog().NewFleet()
			last := train(own, id, id).Vehicle(1)
			check(last.Refit(coal, 0))
			equal(t, "in its own World", ids{200}, spritesOf(own, last))
			equal(t, "in the shared one", []resolve.Layer{{Sprite: 100}}, shared.NewResolver().GetCustomVehicleSprite(nil, c.Front(), resolve.OnMap))
		})
	}
	all.Wait()
	if stats := shared.Catalog().CacheStats(); stats.Evictions == 0 || stats.Len != 1 {
		t.Errorf("a cache of one match reports %+v", stats)
	}
}
