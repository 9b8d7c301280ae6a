package resolve_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// The game's own answers are in the traces named "statistics". These tests hold what a trace cannot.

func ExampleResolver_PurchaseList() {
	var b resolve.Builder
	coal := b.AddCargo(resolve.Cargo{Label: "COAL", Weight: 16, Freight: true})
	wagon := b.AddVehicleType(resolve.VehicleType{Name: "Hopper", Wagon: true, Cost: resolve.PriceOf(900), Weight: 12, Cargo: coal, Capacity: 30}, nil)
	loco := b.AddVehicleType(resolve.VehicleType{Name: "Tank engine", Cost: resolve.PriceOf(8000), Power: 600, Weight: 50, TopSpeed: 80}, nil)
	world := must(b.Build()).NewWorld()
	for _, offer := range world.PurchaseList(resolve.Train, resolve.AnyTrack) {
		fmt.Printf("%s: £%d, %d hp\n", world.Catalog().VehicleType(offer.Type).Name, offer.Cost, offer.Power)
	}

	train := must(world.Buy(loco))
	check(train.Append(must(world.Buy(wagon))))
	train.Vehicle(1).SetLoad(30)
	s := world.Statistics(train)
	fmt.Printf("£%d, %d t, %d km/h, room for %d\n", s.Cost, s.Weight, s.Speed, s.Capacities[0].Units)
	// Output:
	// Tank engine: £8000, 600 hp
	// Hopper: £900, 0 hp
	// £8900, 92 t, 80 km/h, room for 30
}

func TestAModelIsOnSaleFromItsIntroductionUntilItIsRetired(t *testing.T) {
	y := newYard(0)
	from, until := resolve.DateOf(1960, time.May, 3), resolve.DateOf(1990, time.June, 1)
	model := y.add(resolve.VehicleType{Introduced: from, Retired: until}, nil)
	y.add(resolve.VehicleType{Introduced: until - 1, IsVariant: true, VariantOf: model}, nil)
	f := y.fleet()
	for date, want := range map[resolve.Date]string{from - 1: "", from: "0 0 false;", until - 1: "0 0 false;1 1 false;", until: "0 0 true;1 1 false;"} {
		f.SetDate(date)
		var got string
		for _, offer := range f.PurchaseList(resolve.Train, 0) {
			got += fmt.Sprint(offer.Type, offer.Depth, offer.Heading, ";")
		}
		equal(t, date.String(), want, got)
	}
}

func TestAVariantNeedsAParentOfItsKind(t *testing.T) {
	for what, variant := range map[string]resolve.VehicleType{
		"itself": {VariantOf: 1}, "nothing": {VariantOf: 2}, "a train": {Kind: resolve.Ship},
	} {
		y := newYard(0)
		variant.IsVariant = true
		y.add(resolve.VehicleType{}, nil)
		y.add(variant, nil)
		if _, err := y.Build(); err == nil {
			t.Errorf("a variant of %s was built", what)
		}
	}
}

func TestTheRulesBearOnAConsist(t *testing.T) {
	y := newYard(0)
	y.Settings.Rules.FreightWeight, y.Settings.Rules.NoWagonSpeedLimits, y.Settings.Rules.NoGradualLoading = 3, true, true
	y.Cargoes[coal].Weight, y.Cargoes[coal].Freight = 16, true
	loco := y.AddVehicleType(resolve.VehicleType{TopSpeed: 160, Weight: 50}, nil)
	wagon := y.add(resolve.VehicleType{Wagon: true, TopSpeed: 60, Cargo: coal, LoadingSpeed: 5}, nil)
	fleet := y.fleet()
	c := train(fleet, loco, wagon)
	c.Vehicle(1).SetLoad(10)
	want := resolve.Statistics{TopSpeed: 160, Speed: 160, Weight: 80, Capacities: []resolve.Capacity{{Cargo: coal, Units: 40, LoadingSpeed: 40}}}
	equal(t, "statistics", want, fleet.Statistics(c))
}

func TestAShipIsSlowedAtSeaAndOnCanals(t *testing.T) {
	y := newYard(0)
	ship := y.add(resolve.VehicleType{Kind: resolve.Ship, TopSpeed: 128, SeaSlowing: 64, CanalSlowing: 128}, nil)
	f := y.fleet()
	speeds := func(s resolve.Statistics) [3]resolve.KmPerHour {
		return [3]resolve.KmPerHour{s.Speed, s.SeaSpeed, s.CanalSpeed}
	}
	equal(t, "the type", [3]resolve.KmPerHour{64, 48, 32}, speeds(f.TypeStatistics(ship)))
	equal(t, "the ship", [3]resolve.KmPerHour{48, 48, 32}, speeds(f.Statistics(train(f, ship))))
}

func TestAskingForStatisticsChangesNothing(t *testing.T) {
	f := loadFixtures(t, grf.Options{}, "statistics").NewFleet()
	offers := f.PurchaseList(resolve.Train, resolve.AnyTrack)
	c := train(f, offers[0].Type, offers[len(offers)-1].Type)
	before := saved(f)
	for cargo := range f.Catalog().Cargoes() {
		_, _ = c.Vehicle(c.Len()-1).RefitCost(cargo, 1)
		for _, offer := range offers {
			_, _ = f.RefittedStatistics(offer.Type, cargo)
		}
	}
	f.Statistics(c)
	equal(t, "the saved fleet", before, saved(f))
	equal(t, "an unknown type", resolve.Statistics{}, f.TypeStatistics(9999))
	equal(t, "no consist", resolve.Statistics{}, f.Statistics(nil))
}

func TestPowerThatDependsOnItselfIsWorkedOutOnce(t *testing.T) {
	power := cargoset.Term{Variable: 0xF4, Mask: 0xFFFF}
	y := newYard(0)
	ownPower := cargoset.On(power, cargoset.Answer(7), is(0, cargoset.Answer(500)))
	loco := y.add(resolve.VehicleType{}, onCallback(feature.PropertyValue, ownPower, cargoset.On(power, sprites(100), is(500, sprites(200)))))
	f := y.fleet()
	equal(t, "sprites", "[200]", fmt.Sprint(spritesOf(f, train(f, loco).Front())))
}

func TestEffectsAllocateNothing(t *testing.T) {
	const twoBehindAndNineUp = 0x09_00_02_F2
	own := &cargoset.Switch{
		Terms:   []cargoset.Term{cargoset.Constant(arith.Add, twoBehindAndNineUp), cargoset.Constant(arith.Store, cargoset.RegisterResult)},
		Cases:   []cargoset.Case{is(0, cargoset.Answer(0))},
		Default: cargoset.Answer(1),
	}
	y := newYard(0)
	steam := y.add(resolve.VehicleType{}, nil)
	diesel := y.add(resolve.VehicleType{VisualEffect: 0x42, HasVisualEffect: true}, onCallback(feature.SpawnEffect, own, sprites(100)))
	f := y.fleet()
	c := train(f, steam, diesel)
	c.Move(100, 200)
	c.SetDirection(1)
	effects := make([]resolve.Effect, 0, 2)
	allocations := testing.AllocsPerRun(10, func() {
		effects = f.Effects(f.Effects(effects[:0], c.Vehicle(0), 0), c.Vehicle(1), 0)
	})
	equal(t, "allocations", 0, allocations)
	equal(t, "effects", []resolve.Effect{
		{Kind: resolve.SteamPuff, At: resolve.Position{X: 96, Y: 200, Z: 10}},
		{Kind: resolve.DieselFumes, At: resolve.Position{X: 102, Y: 200, Z: 9}},
	}, effects)
	c.Front().SetHidden(true)
	equal(t, "in a tunnel", 0, len(f.Effects(nil, c.Front(), 0)))
}

func TestASchemesLiveryIsShownAndSaved(t *testing.T) {
	y := newYard(0)
	loco := y.add(resolve.VehicleType{Traction: resolve.Diesel}, sprites(100))
	coach := y.add(resolve.VehicleType{Wagon: true}, sprites(200))
	f := y.fleet()
	colours := func(f *resolve.Fleet) (list []resolve.Colour) {
		for _, v := range f.Consist(0).Vehicles() {
			colour, _ := f.Layers(nil, v)[0].Recolour.Company()
			list = append(list, colour)
		}
		return list
	}
	train(f, loco, coach).SetLivery(resolve.Livery{Company: 2, First: resolve.Red})
	f.Update()
	f.SetSchemeLivery(resolve.SchemeDiesel, resolve.Livery{Company: 3, First: resolve.Pink})
	f.SetSchemeLivery(resolve.SchemeDieselCoach, resolve.Livery{Company: 2, First: resolve.Cream})
	equal(t, "painted", []resolve.Colour{resolve.Red, resolve.Cream}, colours(f))
	equal(t, "restored", colours(f), colours(must(f.Catalog().RestoreFleet(bytes.NewReader(saved(f))))))
	f.ClearSchemeLivery(resolve.SchemeDieselCoach, 2)
	equal(t, "cleared", []resolve.Colour{resolve.Red, resolve.Red}, colours(f))

	f.SetSchemeLivery(resolve.SchemeDiesel, resolve.Livery{First: resolve.Green})
	colour, _ := f.PurchaseLook(nil, loco, resolve.InPurchase, 6)[0].Recolour.Company()
	equal(t, "in the purchase list", resolve.Green, colour)
}
