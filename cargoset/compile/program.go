package compile

import (
	"slices"
	"unsafe"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// The layout of a Machine's Slots. The first are its caller's.
const (
	inputSlots = 8
	zeroSlot   = inputSlots // always 0
	firstTemp  = zeroSlot + 1
	slots      = 512
)

// Program is a compiled graph, with all its layers. It is read-only, and safe to share.
type Program struct {
	// Only is the result of every run, if that is one layer of Sprites. Otherwise its Number is 0.
	Only Result
	// Numbering is its Host's.
	Numbering uint32

	code   []instruction
	tables []uint16
	calls  []feature.Input
	// procedures has where each starts in the code.
	procedures []uint16
	// watches has what each instruction's operand means to a watched run.
	watches []watch
}

type watch struct {
	needs uint32
	gauge uint8
}

// finished returns a copy with no room to grow.
func (p *Program) finished(numbering uint32) *Program {
	q := &Program{
		Numbering: numbering, code: slices.Clone(p.code), tables: slices.Clone(p.tables), calls: slices.Clone(p.calls),
		procedures: slices.Clone(p.procedures), watches: slices.Clone(p.watches),
	}
	if in := &q.code[0]; in.opcode == opYield && in.from == zeroSlot && in.arms[0] == 0 {
		q.Only = Result{in.k[0], in.k[1]}
	}
	return q
}

// Bytes returns how much memory the Program holds.
func (p *Program) Bytes() int {
	const each = unsafe.Sizeof(instruction{}) + unsafe.Sizeof(watch{})
	return int(unsafe.Sizeof(*p)) + len(p.code)*int(each) + 2*len(p.tables) + len(p.calls)*int(unsafe.Sizeof(feature.Input{}))
}

// Equal reports whether two Programs are alike.
func (p *Program) Equal(q *Program) bool {
	return slices.Equal(p.code, q.code) && slices.Equal(p.tables, q.tables) && slices.Equal(p.calls, q.calls) &&
		slices.Equal(p.procedures, q.procedures) && slices.Equal(p.watches, q.watches)
}

type opcode uint8

// In these, x is the instruction's operand, Slots[from] >> shift & mask, and k its
// constants. Those that fill a slot go on to the next instruction.
const (
	opSearch   opcode = iota // go to arms[i], where i counts the k that are below x
	opYield                  // add a Result with Number k0 and Value x|k1; go to arms[0], or stop if that is 0
	opTable                  // go to tables[k2+clamp(x, k0, k1)-k0]
	opCall                   // Slots[to] = the Subject's answer to calls[k0], unless this run has it already
	opApply                  // Slots[to] = op.Apply(size, x, Slots[k1]|k0)
	opMove                   // Slots[to] = x | k0
	opEvaluate               // Slots[to] = what procedures[k0] returns, unless this run has it already
	opReturn                 // end a procedure with x | k0
	opStop
)

// mostProcedures have a bit each in [Machine.known], and calls share the rest.
const mostProcedures = 16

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
