package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset/compile"
	"github.com/newgrf-go/newgrf/internal/eval"
)

// Program returns the compiled form of the vehicle's lookup on the map, for
// printing. It compiles it now if need be, and returns nil if the vehicle can have none.
func (v *Vehicle) Program() *compile.Program {
	r := &v.world().Resolver
	policy := r.evaluator.Compiles
	r.evaluator.Compiles = eval.AtOnce
	r.layers(v, OnMap)
	r.evaluator.Compiles = policy
	return v.program.Load()
}
