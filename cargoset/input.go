package cargoset

import "fmt"

// Scope is whose variables are read.
type Scope uint8

// The scopes.
const (
	Self Scope = iota
	// Parent is what the thing belongs to: the front of a vehicle's consist, or a house's town.
	Parent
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

// Variables that a [Random] and a choice by load stage ask of [Inputs].
const (
	// VarRandom holds the random bits above the waiting triggers, which fill its low byte.
	VarRandom Variable = 0x5F
	// VarLoading is 1 at a station, and not available without a vehicle.
	VarLoading Variable = 0x100
	// VarStage is the load stage, out of as many as its parameter says.
	VarStage Variable = 0x101
	// VarRandomOf is VarRandom of another vehicle, or 0 if there is none. Its
	// parameter has a Random's From in the low byte, and its Distance in the next.
	VarRandomOf Variable = 0x102
)

// TakesParam reports whether the variable's value depends on a parameter.
func (v Variable) TakesParam() bool { return v&0xE0 == 0x60 || v == VarStage || v == VarRandomOf }

// Registers hold 0 at the start of each walk. Those from 0x100 talk to the game.
const (
	// RegisterResult holds a stack layer's recolour and [MoreLayers].
	RegisterResult = 0x100
	Registers      = 0x110
)

// MoreLayers is the bit of [RegisterResult] that asks for another layer.
const MoreLayers = 1 << 31

// Input is one question that a walk puts to the world outside the graph.
type Input struct {
	Variable Variable
	Scope    Scope
	Param    uint32
	// Bits are those of the value that will be used.
	Bits uint32
	// Registers are the walk's, from which some variables take more parameters.
	// They change as the walk goes on. If nil, all are 0.
	Registers *[Registers]uint32
}

func (in Input) String() string {
	s := fmt.Sprintf("var%02X", uint16(in.Variable))
	if in.Scope == Parent {
		s = "parent." + s
	}
	if in.Param != 0 {
		s += fmt.Sprintf("(%#x)", in.Param)
	}
	return s
}

// Inputs answers for the thing that is drawn, and for the game.
type Inputs interface {
	// Read returns a variable, and whether it is available. It must not keep the Input.
	Read(in *Input) (uint32, bool)
}

// Storage takes what operator 0x10 writes. It is read back as a variable.
type Storage interface {
	Store(scope Scope, register, value uint32)
}

// Input returns the question that the Random asks.
func (r *Random) Input() Input {
	if r.From == InScope {
		return Input{Variable: VarRandom, Scope: r.Scope, Bits: r.Bits() << 8}
	}
	return Input{Variable: VarRandomOf, Param: uint32(r.From) | uint32(r.Distance)<<8, Bits: r.Bits() << 8}
}
