package compile

import (
	"math"
	"slices"
	"unsafe"

	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/stencil"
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
	// Only is the result of every run, if IsConstant is set. Otherwise its Number is 0.
	Only Result
	// Numbering is its Host's.
	Numbering  uint32
	IsConstant bool
	// leastByte and mayFail are for [Program.LeastByte].
	leastByte uint8
	mayFail   bool
	// Still is the one Stencil of a tile's Program that IsConstant.
	Still *stencil.Stencil

	code   []instruction
	tables []target
	calls  []feature.Input
	// procedures has where each starts in the code.
	procedures []target
	// watches has what each instruction's operand means to a watched run.
	watches []watch
	// Stencils are what the Numbers of a tile's Results stand for, from 1.
	Stencils []*stencil.Stencil
}

// Empty gives no Results.
var Empty = new(Program)

// target is an instruction's place in the code. A run ends on going past the last.
type target uint16

const end target = math.MaxUint16

type watch struct {
	needs uint32
	gauge uint8
}

// Clone returns a copy that shares nothing with a [Compiler].
func (p *Program) Clone() *Program {
	q := *p
	q.code, q.tables = clone(p.code), clone(p.tables)
	q.calls, q.procedures, q.watches = clone(p.calls), clone(p.procedures), clone(p.watches)
	q.Stencils = clone(p.Stencils)
	return &q
}

// clone differs from [slices.Clone] in keeping no hold on an empty slice's memory.
func clone[T any](s []T) []T { return append([]T(nil), s...) }

// LeastByte returns a floor for the low byte of a callback's answer, where a failure counts as ifFailed.
func (p *Program) LeastByte(ifFailed uint8) uint8 {
	if p.mayFail {
		return min(p.leastByte, ifFailed)
	}
	return p.leastByte
}

// Bytes returns how much memory the Program holds.
func (p *Program) Bytes() int {
	const each = unsafe.Sizeof(instruction{}) + unsafe.Sizeof(watch{})
	stencils := 0
	for _, s := range p.Stencils {
		stencils += s.Bytes()
	}
	return stencils + int(unsafe.Sizeof(*p)) + len(p.code)*int(each) + 2*len(p.tables) +
		len(p.calls)*int(unsafe.Sizeof(feature.Input{}))
}

// Equal reports whether two Programs are alike.
func (p *Program) Equal(q *Program) bool {
	return slices.Equal(p.code, q.code) &&
		slices.Equal(p.tables, q.tables) && slices.Equal(p.calls, q.calls) &&
		slices.Equal(p.procedures, q.procedures) && slices.Equal(p.watches, q.watches) &&
		slices.EqualFunc(p.Stencils, q.Stencils, (*stencil.Stencil).Equal)
}

type opcode uint8

// In these, x is the instruction's operand, Slots[from] >> shift & mask, and k its
// constants. Those that fill a slot go on to the next instruction.
const (
	opSearch   opcode = iota // go to arms[i], where i counts the k that are below x
	opYield                  // give a Result with Number k0 and Value x|k1, and go to arms[0]
	opTable                  // go to tables[k2+clamp(x, k0, k1)-k0]
	opCall                   // Slots[to] = the Subject's answer to calls[k0], unless this run has it already
	opApply                  // Slots[to] = op.Apply(size, x, Slots[k1]|k0)
	opMove                   // Slots[to] = x | k0
	opEvaluate               // Slots[to] = the Value that procedures[k0] gives, unless this run has it already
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
	arms   [4]target
	to     uint16
	op     arith.Op
	size   arith.Size
}

// entry returns where a table goes for a value.
func (p *Program) entry(in *instruction, x uint32) target {
	return p.tables[in.k[2]+min(max(x, in.k[0]), in.k[1])-in.k[0]]
}

// arm returns which arm of a search a value takes. It does without branches,
// which the processor cannot guess from one vehicle to the next.
func (in *instruction) arm(x uint32) uint64 {
	below := func(k uint32) uint64 { return (uint64(k) - uint64(x)) >> 63 }
	return (below(in.k[0]) + below(in.k[1]) + below(in.k[2])) % 4
}
