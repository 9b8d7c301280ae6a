// Package compile lays a decision graph out as a flat [Program], which a [Machine] runs.
// Package cargoset/compile gives hosts those two names.
package compile

import (
	"math"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Host tells the compiler what a Program's numbers are to mean.
type Host interface {
	Locate(in *feature.Input) Location
	// Number names Sprites in a Program's results. It must not give 0.
	Number(*cargoset.Sprites) uint32
	// Numbering tells Hosts that number Sprites differently apart.
	Numbering() uint32
}

// Location says where a Program finds an input, and what a watched run notes on reading it.
type Location struct {
	// If Stored is set, the input is Slots[Slot] >> Shift, cut to the bits that Most needs. Otherwise the Subject is asked.
	Stored      bool
	Slot, Shift uint8
	// Most is its greatest value.
	Most uint32
	// Needs is added to the Machine's.
	Needs uint32
	// Gauge is 0, or which of the Machine's Slacks measures the input. Its Shift must then be 0.
	Gauge uint8
}

// Compiler lays graphs out as Programs. It belongs to one goroutine, and uses its memory again.
type Compiler struct {
	host    Host
	program Program
	// notes is indexed by each Node's ID.
	notes []note
	temps uint16
	// procedures are the Selects that are used as values.
	procedures []*symbolic.Node
	// unfit is set on meeting what no instruction can do.
	unfit bool

	// These are for the graph being laid out. filled has the temps that every way to the present instruction has filled.
	stops  []stop
	jumps  []jump
	filled slotSet
}

// note is what the Compiler knows of one Node. Its numbers count from 1, so that 0 means none.
type note struct {
	// temp is the slot for its value, and call its place among the Program's.
	temp, call uint16
	// stop is its place among the Compiler's.
	stop int32
}

// Compile lays out a graph whose Inputs are labelled with a [*feature.Input], and whose leaves are 0 or a Yield
// of [*cargoset.Sprites], a [*stencil.Stencil] or nil. It returns nil if the Program would be too large.
// The Program is valid until the next call: [Program.Clone] keeps it.
func (c *Compiler) Compile(graph symbolic.Expr, host Host) *Program {
	p := &c.program
	*p = Program{
		Numbering: host.Numbering(), leastByte: math.MaxUint8, code: p.code[:0], tables: p.tables[:0],
		calls: p.calls[:0], procedures: p.procedures[:0], watches: p.watches[:0], Stencils: p.Stencils[:0],
	}
	c.host, c.notes, c.temps, c.procedures, c.unfit = host, c.notes[:0], 0, c.procedures[:0], false
	if !graph.IsConstant() {
		c.notes = append(c.notes, make([]note, graph.Node.ID+1)...)
	}
	c.graph(graph, true)
	// A procedure may add others.
	for i := 0; i < len(c.procedures) && !c.tooLarge(); i++ {
		p.procedures = append(p.procedures, target(len(p.code)))
		c.graph(symbolic.Expr{Node: c.procedures[i]}, false)
	}
	if c.tooLarge() {
		return nil
	}
	if len(p.code) == 1 && p.code[0].opcode == opYield && p.code[0].from == zeroSlot {
		p.IsConstant = true
		p.Only = Result{p.code[0].k[0], p.code[0].k[1]}
		if len(p.Stencils) > 0 {
			p.Still = p.Stencils[0]
		}
	}
	return p
}

func (c *Compiler) tooLarge() bool {
	return c.unfit || firstTemp+int(c.temps) > slots || len(c.procedures) > mostProcedures ||
		int64(c.program.Bytes()) > limits.ProgramBytes.Max
}
