package statetext

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/resolve"
)

func TestParseConsist(t *testing.T) {
	got, err := ParseConsist(`Loco, 3x Hopper : coal:50%,2×"Van, closed":flipped, Flat (a, b), 2Xcoach, 6x4 Lorry,`)
	if err != nil {
		t.Fatal(err)
	}
	want := []Item{
		{1, "Loco", nil}, {3, "Hopper", []string{"coal", "50%"}}, {2, "Van, closed", []string{"flipped"}},
		{1, "Flat (a, b)", nil}, {2, "coach", nil}, {1, "6x4 Lorry", nil},
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

func TestOddLabelsAreReadBack(t *testing.T) {
	labels := []resolve.Label{"RAIL", "SAA(", "A,B:", "A@1=", "OIL ", "100%"}
	var b resolve.Builder
	for _, label := range labels {
		b.AddCargo(resolve.Cargo{Label: label})
		b.RailTypes = append(b.RailTypes, resolve.TrackType{Label: label})
	}
	loco := b.AddVehicleType(resolve.VehicleType{Name: "Loco"}, nil)
	catalog, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	for i := range uint32(len(labels)) {
		v := state.Vehicle{Type: loco, Settings: []state.Setting{{Quantity: feature.CargoSlot, Value: i}, {Quantity: feature.Track, Value: i, Part: 1}}}
		want := state.State{Vehicles: []state.Vehicle{v, {Type: loco}}}
		var got state.State
		text := formatVehicles(catalog, want)
		if err := parseVehicles(catalog, &got, text); err != nil {
			t.Errorf("%s: %v", text, err)
		}
		if diff := cmp.Diff(want.Vehicles, got.Vehicles, cmp.Comparer(func(a, b *feature.Quantity) bool { return a == b })); diff != "" {
			t.Errorf("%s: %s", text, diff)
		}
	}
}
