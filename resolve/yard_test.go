package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

const (
	passengers resolve.CargoType = iota
	coal
)

// yard builds small catalogs for tests.
type yard struct{ resolve.Builder }

func newYard(version resolve.Version) *yard {
	y := new(yard)
	y.Settings.Version = version
	y.Cargoes = []resolve.Cargo{{Label: "PASS", Classes: resolve.ClassPassengers, Multiplier: 1024}, {Label: "COAL"}}
	return y
}

func (y *yard) add(t resolve.VehicleType, set cargoset.CargoSet) resolve.VehicleTypeID {
	t.Capacity, t.Refits = 40, 1<<coal
	return y.AddVehicleType(t, set)
}

func (y *yard) fleet() *resolve.Fleet { return must(y.Build()).NewFleet() }

// train buys and couples vehicles, and adds them to the fleet.
func train(f *resolve.Fleet, types ...resolve.VehicleTypeID) *resolve.Consist {
	c := must(f.Buy(types[0]))
	for _, id := range types[1:] {
		check(c.Append(must(f.Buy(id))))
	}
	check(f.Add(c))
	return c
}

// onCallback answers one callback from a graph, and otherwise shows sprites.
func onCallback(callback resolve.Callback, answer, otherwise cargoset.CargoSet) cargoset.CargoSet {
	return cargoset.On(cargoset.Term{Variable: 0x0C, Mask: 0xFFFF}, otherwise, is(uint32(callback), answer))
}

func is(value uint32, set cargoset.CargoSet) cargoset.Case {
	return cargoset.Case{Low: value, High: value, Set: set}
}

func spritesOf(f *resolve.Fleet, v *resolve.Vehicle) (ids []spriteset.SpriteID) {
	for _, layer := range f.GetCustomVehicleSprite(nil, v, resolve.OnMap) {
		ids = append(ids, layer.Sprite)
	}
	return ids
}

func makeUp(c *resolve.Consist) string {
	var parts []string
	for _, v := range c.Vehicles() {
		parts = append(parts, fmt.Sprint(v.Type().Name, ":", v.Role()))
	}
	return strings.Join(parts, " ")
}

func equal[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
