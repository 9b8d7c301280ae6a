package compile

import "github.com/newgrf-go/newgrf/cargoset"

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

	tables []uint16
	calls  []call
	// needs has the Needs of each instruction's operand.
	needs []uint32
}

// Len returns the number of instructions.
func (p *Program) Len() int { return len(p.code) }

type opcode uint8

// In these, x is the instruction's operand, Slots[from] >> shift & mask, and k its constants.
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

// arm returns which arm of a search a value takes, with no branch to mispredict.
func (in *instruction) arm(x uint32) uint64 {
	return ((uint64(in.k[0])-uint64(x))>>63 + (uint64(in.k[1])-uint64(x))>>63 + (uint64(in.k[2])-uint64(x))>>63) % 4
}

type call struct {
	input cargoset.Input
	// late is set if these slots are to be merged into the input.
	late                          bool
	param, offset, neighbourParam uint16
}
