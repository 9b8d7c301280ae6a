package graphs_test

import (
	"testing"

	. "github.com/newgrf-go/newgrf/cargoset" //nolint:revive // graphs read best without the prefix
	"github.com/newgrf-go/newgrf/internal/graphs"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/spriteset"
)

func TestValidatorRefuses(t *testing.T) {
	origin := Origin{File: "a.grf", Sprite: 7}
	loop := &Switch{Origin: origin}
	loop.Default = &Random{Choices: []CargoSet{loop}}
	var deep, doubling CargoSet
	for range limits.Depth.Max + 1 {
		deep = &Switch{Default: deep, Origin: origin}
	}
	for range 40 {
		twice := Term{Variable: VarProcedure, Procedure: doubling}
		doubling = &Switch{Terms: []Term{twice, twice}, Origin: origin}
	}
	for _, test := range []struct {
		root CargoSet
		want string
	}{
		{loop, "a.grf: sprite 7: cycle: it leads back to itself"},
		{Stages(spriteset.Subset{First: 1}), "CargoSet: loading stage 0: empty Subset"},
		{deep, "a.grf: sprite 7: past the limit of 4096 nested CargoSets"},
		{doubling, "a.grf: sprite 7: past the limit of 65536 steps in one lookup"},
		{&Switch{Terms: []Term{{Shift: 32}}}, "CargoSet: term 0 shifts by 32 bits: the most is 31"},
		{&Switch{Default: (*Sprites)(nil)}, "CargoSet is a nil *cargoset.Sprites: use a plain nil for nothing"},
	} {
		if err := new(graphs.Validator).Validate(test.root); err == nil || err.Error() != test.want {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}
