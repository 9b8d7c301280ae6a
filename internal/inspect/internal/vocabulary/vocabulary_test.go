package vocabulary_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vocabulary"
	"github.com/newgrf-go/newgrf/resolve"
)

type input = cargoset.Input

type registers = [cargoset.Registers]uint32

const all = 0xFFFFFFFF

func neighbour(offset, param uint32) *registers {
	return &registers{feature.RegisterNeighbour: offset, feature.RegisterNeighbourParam: param}
}

func TestName(t *testing.T) {
	for _, test := range []struct {
		in    input
		kind  resolve.Kind
		shift uint8
		mask  uint32
		want  string
	}{
		{input{Variable: 0x40}, resolve.Train, 0, 0xFF, "position_in_consist"},
		{input{Variable: 0x40}, resolve.Train, 8, 0xFF, "position_in_consist_from_end"},
		{input{Variable: 0x40}, resolve.Train, 8, 0xFFFF, "var[0x40, 8, 0xFFFF]"},
		{input{Variable: 0x49, Scope: cargoset.Parent}, resolve.Ship, 0, all, "build_year of the front"},
		{input{Variable: 0x24, Scope: cargoset.Parent}, resolve.Ship, 0, all, "current_year"},
		{input{Variable: 0xB4}, resolve.Road, 0, all, "current_speed"},
		{input{Variable: 0x10}, resolve.Train, 8, 0xFF, "getbits(extra_callback_info1, 8, 8)"},
		{input{Variable: 0x47}, resolve.Train, 16, 0x50, "(cargo_classes & 0x50)"},
		{input{Variable: 0x47}, resolve.Train, 20, 0x5, "(cargo_classes >> 4 & 0x5)"},
		{input{Variable: 0x4A}, resolve.Train, 0, 0xFF, "current_railtype"},
		{input{Variable: 0x4A}, resolve.Road, 0, 0xFF, "current_roadtype"},
		{input{Variable: 0x4A}, resolve.Ship, 0, 0xFF, "var[0x4A, 0, 0xFF]"},
		{input{Variable: 0xB2}, resolve.Train, 7, 0xFF, "var[0xB2, 7, 0xFF]"},
		{input{Variable: 0x40}, resolve.Train, 16, 0xFF, "(num_vehs_in_consist - 1)"},
		{input{Variable: 0x41}, resolve.Train, 16, 0xFF, "num_vehs_in_vehid_chain"},
		{input{Variable: 0xB5}, resolve.Train, 0, 0xFFFF, "getbits(current_speed, 8, 8)"},
		{input{Variable: 0xFF}, resolve.Train, 0, 1, "vehicle_is_reversed"},
		{input{Variable: cargoset.VarRegister, Param: 3, Scope: cargoset.Parent}, resolve.Train, 0, all, "LOAD_TEMP(3)"},
		{input{Variable: cargoset.VarRandomOf, Param: uint32(cargoset.BehindRun), Registers: &registers{cargoset.RegisterResult: 3}}, resolve.Train, 8, 0xFFFF, "random_bits of vehicle +3 from the first of its type"},
		{input{Variable: 0x7F, Param: 3}, resolve.Train, 0, all, "param[3]"},
		{input{Variable: 0x62, Param: 0xFF}, resolve.Train, 7, 1, "other_veh_is_hidden(-1)"},
		{input{Variable: 0x6E, Param: 2}, resolve.Train, 0, 1, "var[0x6E, 0, 0x1, 2]"},
		{input{Variable: feature.VarNeighbour, Param: 0xF2, Registers: neighbour(all, 0)}, resolve.Train, 0, 0xFF, "cargo_subtype of vehicle -1"},
		{input{Variable: feature.VarNeighbour, Param: 0x60, Registers: neighbour(2, 9), Scope: cargoset.Parent}, resolve.Train, 0, 0xFF, "count_veh_id(9) of vehicle +2 from the front"},
		{input{Variable: cargoset.VarRandomOf, Param: uint32(cargoset.AheadOfSelf) | 1<<8}, resolve.Train, 9, 3, "getbits(random_bits, 1, 2) of vehicle -1"},
	} {
		if diff := cmp.Diff(test.want, vocabulary.Name(test.in, test.kind, test.shift, test.mask)); diff != "" {
			t.Errorf("%v (-want +got):\n%s", test.in, diff)
		}
	}
}

func TestValue(t *testing.T) {
	var b resolve.Builder
	b.AddCargo(resolve.Cargo{Label: "PASS"})
	b.AddCargo(resolve.Cargo{Label: "COAL"})
	env := &resolve.Environment{CargoNumbers: []uint8{0xFF, 7}, RailTable: []resolve.Label{"RAIL", "3RDR"}}
	id := b.AddVehicleType(resolve.VehicleType{Name: "Hopper", Environment: env}, nil)
	catalog, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		variable    cargoset.Variable
		callback    resolve.Callback
		shift       uint8
		mask, value uint32
		want        string
	}{
		{0x47, 0, 0, 0xFF, 7, "COAL"},
		{0x47, 0, 0, 0xFF, 1, ""},
		{0x47, 0, 0, 0xFF, 0xFF, ""},
		{0x47, 0, 0, 0x07, 7, ""},
		{0x47, 0, 16, 0xFFFF, 0x11, "passengers, bulk"},
		{0x23, 0, 0, all, uint32(resolve.DateOf(1960, time.March, 2)), "1960-03-02"},
		{0x23, 0, 0, all, all, ""},
		{0xC4, 0, 0, 0xFF, 40, "1960"},
		{0x0C, 0, 0, 0xFFFF, 0x2D, "colour_mapping"},
		{0x10, 0, 0, 0xFF, 0x20, "in the purchase list"},
		{0x10, 0, 0, all, 0x200, "on the map, layer 2"},
		{0x10, feature.PropertyValue, 0, 0xFF, 0x20, ""},
		{0x43, 0, 28, 0xF, 4, "red"},
		{0x45, 0, 0, 0xF, 0xF, "-45°"},
		{0x4A, 0, 0, 0xFF, 1, "3RDR"},
		{0x4A, 0, 0, 0xFF, 0xFF, ""},
		{0xC6, 0, 0, 0xFFFF, uint32(id), "Hopper"},
		{0xFE, 0, 8, 1, 1, "yes"},
		{0x49, 0, 0, all, 1960, ""},
	} {
		g := vocabulary.Glossary{Catalog: catalog, Type: catalog.VehicleType(id), Callback: test.callback}
		unit := vocabulary.Unit(input{Variable: test.variable}, resolve.Train, test.shift, test.mask)
		if diff := cmp.Diff(test.want, g.Words(unit, test.value)); diff != "" {
			t.Errorf("%+v (-want +got):\n%s", test, diff)
		}
	}
}
