package about_test

import (
	"errors"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf/about"
)

var set = about.GRF{Parameters: []about.Parameter{
	{Name: "Costs", Max: 3, Bits: 32, Values: []about.Value{{0, "1/2"}, {1, "1"}, {2, "12"}, {3, "Very high"}}},
	{Name: "Running costs", Min: 1, Max: math.MaxUint32, Slot: 1, Bits: 4},
	{Name: "Running lights:", Switch: true, Max: 1, Slot: 1, FirstBit: 4, Bits: 1},
}}

func TestApply(t *testing.T) {
	for setting, want := range map[about.Setting][]uint32{
		{"costs", "very-high"}:     {3, 0xFF},
		{" COSTS ", "high"}:        {3, 0xFF},
		{"Costs", "1/2"}:           {0, 0xFF},
		{"Costs", "12"}:            {2, 0xFF},
		{"Costs", "3"}:             {3, 0xFF},
		{"running_costs", "010"}:   {1, 0xFA},
		{"running costs", "0xC"}:   {1, 0xFC},
		{"lights", "Off"}:          {1, 0xEF},
		{"Running lights", "true"}: {1, 0xFF},
		{"3", "-2"}:                {1, 0xFF, 0, math.MaxUint32 - 1},
	} {
		given := []uint32{1, 0xFF}
		got, err := set.Apply(given, setting)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%v: error %v (-want +got):\n%s", setting, err, diff)
		}
		if given[0] != 1 || given[1] != 0xFF {
			t.Errorf("%v changed the numbers that it was given", setting)
		}
	}
}

func TestApplyErrors(t *testing.T) {
	for setting, want := range map[about.Setting]string{
		{"speed", "1"}:          `there is no "speed": the set has "Costs", "Running costs", "Running lights:"`,
		{"running", "1"}:        `"running" could be any of "Running costs", "Running lights:"`,
		{"costs", "4"}:          `"Costs" cannot be "4": it takes "1/2", "1", "12", "Very high", or a number from 0 to 3`,
		{"running costs", "16"}: `"Running costs" cannot be "16": it takes a number from 1 to 15`,
		{"lights", "2"}:         `"Running lights:" cannot be "2": it takes on or off`,
		{"lights", "e"}:         `"Running lights:" cannot be "e": it takes on or off`,
		{"0", ""}:               `"0" cannot be "": it takes a number from 0 to 4294967295`,
	} {
		_, err := set.Apply(nil, setting)
		if !errors.Is(err, about.ErrParameter) || err.Error() != "bad parameter: "+want {
			t.Errorf("%v:\n got %v\nwant %s", setting, err, want)
		}
	}
}

func TestFormat(t *testing.T) {
	var got []string
	for _, p := range set.Parameters {
		got = append(got, p.Format(p.Get([]uint32{3, 0x17})))
	}
	if diff := cmp.Diff([]string{"Very high", "7", "on"}, got); diff != "" {
		t.Error(diff)
	}
}
