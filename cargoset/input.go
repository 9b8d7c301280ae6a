package cargoset

import "fmt"

// Scope is the vehicle whose variables are read.
type Scope uint8

// The scopes.
const (
	Self  Scope = iota
	Front       // the first vehicle of the consist
)

// Variable numbers something that a Term can read. Those below 0x100 are the
// format's. All that are not listed here are answered by [Inputs].
type Variable uint16

// Variables with a meaning in the walk itself.
const (
	VarAllOnes   Variable = 0x1A // masked, it gives a constant
	VarLastValue Variable = 0x1C // the value of the last Switch that finished
	VarIndirect  Variable = 0x7B // another variable, with the value so far as its parameter
	VarRegister  Variable = 0x7D
	VarProcedure Variable = 0x7E
)

// Variables that the walk asks of [Inputs] in a special way.
const (
	// VarRandom holds the random bits above the waiting triggers, which fill its low byte.
	VarRandom Variable = 0x5F
	// VarNeighbour is the variable that its parameter names, of the vehicle that
	// [RegisterNeighbour] names.
	VarNeighbour Variable = 0x61
	// VarLoading is 1 at a station, and not available without a vehicle.
	VarLoading Variable = 0x100
	// VarStage is the load stage, out of as many as its parameter says.
	VarStage Variable = 0x101
	// VarRandomOf is VarRandom of the vehicle Offset places from the [Anchor]
	// in its parameter, or 0 if there is none.
	VarRandomOf Variable = 0x102
)

// TakesParam reports whether the variable's value depends on a parameter.
func (v Variable) TakesParam() bool { return v&0xE0 == 0x60 || v == VarStage || v == VarRandomOf }

// Registers hold 0 at the start of each walk. Those from 0x100 talk to the game.
const (
	// RegisterResult holds a stack layer's recolour and [MoreLayers].
	RegisterResult         = 0x100
	RegisterNeighbourParam = 0x10E
	RegisterNeighbour      = 0x10F
	Registers              = 0x110
)

// MoreLayers is the bit of [RegisterResult] that asks for another layer.
const MoreLayers = 1 << 31

// Input is one question that a walk puts to the world outside the graph.
type Input struct {
	Variable Variable
	Scope    Scope
	Param    uint32
	// Offset counts vehicles, for VarNeighbour and VarRandomOf.
	Offset uint32
	// NeighbourParam is the parameter of the variable that VarNeighbour reads.
	NeighbourParam uint32
	// Bits are those of the value that will be used.
	Bits uint32
}

func (in Input) String() string {
	s := fmt.Sprintf("var%02X", uint16(in.Variable))
	if in.Scope == Front {
		s = "front." + s
	}
	switch {
	case in.Variable == VarNeighbour:
		s += fmt.Sprintf("(%d, %#x, %#x)", int32(in.Offset), in.Param, in.NeighbourParam)
	case in.Variable == VarRandomOf:
		s += fmt.Sprintf("(%d, %d)", in.Param, int32(in.Offset))
	case in.Param != 0:
		s += fmt.Sprintf("(%#x)", in.Param)
	}
	return s
}

// Inputs answers for the vehicle and the game.
type Inputs interface {
	// Read returns a variable, and whether it is available. It must not keep the Input.
	Read(in *Input) (uint32, bool)
}

// Input returns the question that the Random asks. Where its Distance is 0, the
// evaluator replaces Offset with [RegisterResult].
func (r *Random) Input() Input {
	in := Input{Variable: VarRandom, Scope: r.Scope, Bits: r.Bits() << 8}
	if r.From != InScope {
		in.Variable, in.Scope, in.Param, in.Offset = VarRandomOf, Self, uint32(r.From), uint32(r.Distance)
	}
	return in
}
