package cargoset

import (
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Stages returns a CargoSet that shows these Subsets, from empty to full,
// both at a station and under way.
func Stages(stages ...spriteset.Subset) *Sprites {
	return &Sprites{SpriteSet: spriteset.SpriteSet{Loading: stages, Loaded: stages}}
}

// On returns a Switch on one Term, such as one of the resolve package's named fields.
func On(term Term, otherwise CargoSet, first Case, more ...Case) *Switch {
	return &Switch{Terms: []Term{term}, Cases: append([]Case{first}, more...), Default: otherwise}
}

// Constant returns a Term that combines the value so far with a number.
func Constant(op arith.Op, value uint32) Term {
	return Term{Op: op, Variable: VarAllOnes, Mask: value}
}
