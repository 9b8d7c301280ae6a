package resolve

import (
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// Two Terms for graphs built by hand with [cargoset.On]. [TermFor] gives the others.
var (
	// PlaceFromEnd counts the vehicles behind this one.
	PlaceFromEnd = TermFor("position_in_consist_from_end")
	// Speed is 0 on all but the front: read it in scope [cargoset.Parent].
	Speed = TermFor("current_speed")
)

// TermFor returns the Term that reads a vehicle's variable by its name in NML,
// such as "build_year" or "cargo_subtype". It panics if there is none.
func TermFor(name string) cargoset.Term {
	for _, table := range feature.Vehicles {
		for number := range cargoset.Variable(0x100) {
			row := table.Variable(number)
			if row == nil || row.Base != nil {
				continue
			}
			for _, f := range row.Fields {
				if f.Name == name && name != "" {
					return cargoset.Term{Variable: number, Shift: f.Shift, Mask: f.Bits >> f.Shift}
				}
			}
		}
	}
	panic(fmt.Sprintf("resolve: vehicles have no variable %q", name))
}
