package compile

import (
	"cmp"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

const (
	searchArms = len(instruction{}.arms)
	// A table may have this many entries for each arm. Past that, a tree of searches touches less memory.
	entriesForArm = 32
)

// emitter lays graphs out so that every jump goes forwards.
type emitter struct {
	program Program
	host    Host
	// temps gives each computed Node a slot of its own, and calls each Input that is asked for its place in the Program's.
	temps map[*symbolic.Node]uint16
	calls map[*symbolic.Node]uint32
	slots uint16
	// procedures are the Selects that are used as values.
	procedures []*symbolic.Node
	// unfit is set on meeting what no instruction can do.
	unfit bool

	// filled has the temps that every way to the present instruction has filled.
	filled slotSet
	// jumps wait for their targets to have a place.
	jumps []jump
}

type slotSet [slots / 64]uint64

// jump is one of an instruction's arms or, if pc is negative, an entry in the tables.
type jump struct {
	pc, index int
	to        symbolic.Expr
}

func (e *emitter) tooLarge() bool {
	return e.unfit || firstTemp+int(e.slots) > slots || len(e.procedures) > mostProcedures ||
		limits.ProgramBytes.Check(int64(e.program.Bytes())) != nil
}

// stop is a point in a graph, with what is known on reaching it.
type stop struct {
	at      symbolic.Expr
	start   uint16
	reached bool
	filled  slotSet
}

// graph adds the code for the whole walk, or else for a procedure.
func (e *emitter) graph(root symbolic.Expr, whole bool) {
	order, stops := inOrder(root)
	e.jumps = e.jumps[:0]
	for _, s := range order {
		if e.tooLarge() {
			return
		}
		e.filled, s.start = s.filled, uint16(len(e.program.code))
		before := len(e.jumps)
		switch {
		case s.at.Is(symbolic.Select):
			e.test(s.at.Node)
		case s.at.Is(symbolic.Yield):
			e.yield(s.at.Node)
		case whole:
			e.add(draft{instruction: instruction{opcode: opStop, from: zeroSlot}})
		default:
			d, constant := e.operandOrConstant(s.at)
			d.opcode, d.k[0] = opReturn, constant
			e.add(d)
		}
		for _, j := range e.jumps[before:] {
			stops[j.to].reach(&e.filled)
		}
	}
	for _, j := range e.jumps {
		if j.pc < 0 {
			e.program.tables[j.index] = stops[j.to].start
		} else {
			e.program.code[j.pc].arms[j.index] = stops[j.to].start
		}
	}
}

func (s *stop) reach(filled *slotSet) {
	if !s.reached {
		s.reached, s.filled = true, *filled
	}
	for i := range filled {
		s.filled[i] &= filled[i]
	}
}

// inOrder returns the stops under root, each before all that it leads to.
func inOrder(root symbolic.Expr) (order []*stop, stops map[symbolic.Expr]*stop) {
	stops = map[symbolic.Expr]*stop{}
	add := func(at symbolic.Expr) {
		if stops[at] == nil {
			stops[at] = &stop{at: at}
			order = append(order, stops[at])
		}
	}
	add(root)
	for i := 0; i < len(order); i++ {
		switch at := order[i].at; {
		case at.Is(symbolic.Select):
			for _, arm := range at.Node.Arms {
				add(arm.Next)
			}
		case at.Is(symbolic.Yield) && !at.Node.B.IsConstant():
			add(at.Node.B)
		}
	}
	id := func(s *stop) int32 {
		if s.at.IsConstant() {
			return 0
		}
		return s.at.Node.ID
	}
	slices.SortStableFunc(order, func(a, b *stop) int { return cmp.Compare(id(b), id(a)) })
	return order, stops
}

// draft is an instruction that has no place yet.
type draft struct {
	instruction
	watch
}

func (e *emitter) add(d draft) (pc int) {
	p := &e.program
	p.code, p.watches = append(p.code, d.instruction), append(p.watches, d.watch)
	return len(p.code) - 1
}

func (e *emitter) yield(n *symbolic.Node) {
	d, constant := e.operandOrConstant(n.A)
	d.opcode, d.k[1] = opYield, constant
	if sprites, ok := n.Label.(*cargoset.Sprites); ok {
		d.k[0] = e.host.Number(sprites)
	}
	pc := e.add(d)
	if !n.B.IsConstant() {
		e.jumps = append(e.jumps, jump{pc, 0, n.B})
	}
}

func (e *emitter) test(n *symbolic.Node) {
	x := e.operand(n.A.Node)
	span := symbolic.Range{Low: n.Arms[0].High, High: n.Arms[len(n.Arms)-2].High + 1}
	// A table would not tell how far a gauge is from the ends of its arm.
	if len(n.Arms) > searchArms && uint64(span.High-span.Low) < entriesForArm*uint64(len(n.Arms)) && x.gauge == 0 {
		e.table(x, n.Arms, span)
	} else {
		e.search(x, n.Arms)
	}
}

func (e *emitter) table(x draft, arms []symbolic.Arm, span symbolic.Range) {
	p := &e.program
	x.opcode, x.k = opTable, [3]uint32{span.Low, span.High, uint32(len(p.tables))}
	e.add(x)
	for i := range span.High - span.Low + 1 {
		if span.Low+i > arms[0].High {
			arms = arms[1:]
		}
		e.jumps, p.tables = append(e.jumps, jump{-1, len(p.tables), arms[0].Next}), append(p.tables, 0)
	}
}

// search adds a tree of searches, and returns where it starts.
func (e *emitter) search(x draft, arms []symbolic.Arm) int {
	x.opcode, x.k = opSearch, [3]uint32{math.MaxUint32, math.MaxUint32, math.MaxUint32}
	pc, ways := e.add(x), min(len(arms), searchArms)
	for way := range ways {
		share := arms[way*len(arms)/ways : (way+1)*len(arms)/ways]
		if way < ways-1 {
			e.program.code[pc].k[way] = share[len(share)-1].High
		}
		if len(share) == 1 {
			e.jumps = append(e.jumps, jump{pc, way, share[0].Next})
		} else {
			subtree := e.search(x, share)
			e.program.code[pc].arms[way] = uint16(subtree)
		}
	}
	return pc
}
