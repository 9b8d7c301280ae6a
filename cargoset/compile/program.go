package compile

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
)

// The layout of a Machine's Slots.
const (
	// Gauges is how many of the first slots hold quantities that keep changing.
	// For those a run can find the range in which its result holds.
	Gauges = 8
	// InputSlots is how many slots are the caller's, the gauges included.
	InputSlots = 32

	zeroSlot  = InputSlots // always 0
	firstTemp = zeroSlot + 1
	slots     = 2048
)

// MaxLayers is how often a stack can ask for its graph to be walked.
const MaxLayers = 8

// Program is a compiled graph, with all its layers. It is read-only, and safe to share.
type Program struct {
	code []instruction
	// Reads has bit n set if the program may read input slot n, and Calls says whether it may ask its Inputs.
	Reads uint32
	Calls bool

	// slots is how many it uses.
	slots  int
	tables []uint16
	calls  []call
	// operands describes each instruction's operand.
	operands []operandInfo
}

// operandInfo repeats what the Binder said of a Stored input.
type operandInfo struct {
	needs  uint32
	steady bool
}

func (p *Program) add(in instruction, operand operandInfo) {
	if in.from < InputSlots {
		p.Reads |= 1 << in.from
	} else {
		operand = operandInfo{}
	}
	p.Calls = p.Calls || in.opcode == opCall
	p.code, p.operands = append(p.code, in), append(p.operands, operand)
}

// Len returns the number of instructions.
func (p *Program) Len() int { return len(p.code) }

// Clone returns a copy that shares nothing with a [Settler], and has no room to grow.
func (p *Program) Clone() *Program {
	clone := *p
	clone.code, clone.operands, clone.tables = slices.Clone(p.code), slices.Clone(p.operands), slices.Clone(p.tables)
	return &clone
}

// Equal reports whether two programs that were settled from the same one are alike.
func (p *Program) Equal(q *Program) bool {
	return slices.Equal(p.code, q.code) && slices.Equal(p.tables, q.tables) && slices.Equal(p.operands, q.operands)
}

// Constant reports whether the program ends in the same way on every run.
func (p *Program) Constant() bool {
	return !slices.ContainsFunc(p.code, func(in instruction) bool { return in.opcode != opEnd || in.from != zeroSlot })
}

// entry returns where a table goes for a value.
func (p *Program) entry(in *instruction, x uint32) uint16 {
	return p.tables[in.k[2]+min(max(x, in.k[0]), in.k[1])-in.k[0]]
}

type opcode uint8

// In these, x is the instruction's operand, Slots[from] >> shift & mask, and k its
// constants. Those that fill a slot go on to arms[0].
const (
	opSearch opcode = iota // go to arms[i], where i counts the k that are below x
	opEnd                  // end a layer with Number k0 and Value x|k1; the next starts at arms[0], if that is not 0
	opTable                // go to tables[k2+clamp(x, k0, k1)-k0]
	opMove                 // Slots[to] = x | k0
	opApply                // Slots[to] = op.Apply(size, x, Slots[k1]|k0)
	opDivide               // Slots[to] = Division{Add: k0, By: k1, Keep: k2}.Apply(size, x)
	opAnswer               // Slots[to] = AnswerOf(x)
	opCall                 // Slots[to] = the answer to calls[k0], unless this run has asked it already
)

// instruction is half a cache line. A test of up to four arms needs no other memory.
type instruction struct {
	opcode opcode
	shift  uint8
	from   uint16
	mask   uint32
	k      [3]uint32
	arms   [4]uint16
	to     uint16
	op     cargoset.Op
	size   cargoset.Size
}

// arm returns which arm of a search a value takes. Branches beat arithmetic
// here: vehicles keep their states, so the processor mostly guesses right.
func (in *instruction) arm(x uint32) int {
	switch {
	case x <= in.k[0]:
		return 0
	case x <= in.k[1]:
		return 1
	case x <= in.k[2]:
		return 2
	}
	return 3
}

type call struct {
	input  cargoset.Input
	steady bool
	// late is set if these slots are to be merged into the input.
	late                          bool
	param, offset, neighbourParam uint16
}
