package compile

import (
	"cmp"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/stencil"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

const (
	searchArms = len(instruction{}.arms)
	// A table may have this many entries for each arm. Past that, a tree of searches touches less memory.
	entriesForArm = 32
)

type slotSet [slots / 64]uint64

// stop is a point in a graph that needs instructions.
type stop struct {
	at      symbolic.Expr
	start   target
	reached bool
	// filled has the temps that every way to it has filled.
	filled slotSet
}

// jump is one of an instruction's arms or, if pc is negative, an entry in the tables. It waits for its target to have a place.
type jump struct {
	pc, index int
	to        symbolic.Expr
}

// graph adds the code for the whole walk, or else for a procedure, so that every jump goes forwards.
func (c *Compiler) graph(root symbolic.Expr, whole bool) {
	c.findStops(root, whole)
	c.jumps = c.jumps[:0]
	for i := range c.stops {
		if c.tooLarge() {
			return
		}
		s, before := &c.stops[i], len(c.jumps)
		c.filled, s.start = s.filled, target(len(c.program.code))
		switch {
		case s.at.Is(symbolic.Select):
			c.test(s.at.Node)
		case whole:
			c.yield(s.at.Node)
		default:
			d, constant := c.operandOrConstant(s.at)
			d.opcode, d.k[1], d.arms[0] = opYield, constant, end
			c.add(d)
		}
		for _, j := range c.jumps[before:] {
			if next := c.stopAt(j.to); next != nil {
				next.reach(&c.filled)
			}
		}
	}
	for _, j := range c.jumps {
		if j.pc < 0 {
			c.program.tables[j.index] = c.targetOf(j.to)
		} else {
			c.program.code[j.pc].arms[j.index] = c.targetOf(j.to)
		}
	}
	c.number(0)
}

func (s *stop) reach(filled *slotSet) {
	if !s.reached {
		s.reached, s.filled = true, *filled
	}
	for i := range filled {
		s.filled[i] &= filled[i]
	}
}

// findStops lists those under root, each before all that it leads to.
func (c *Compiler) findStops(root symbolic.Expr, whole bool) {
	c.stops = c.stops[:0]
	add := func(at symbolic.Expr) {
		if c.stopAt(at) != nil || whole && at.IsConstant() {
			return
		}
		c.stops = append(c.stops, stop{at: at})
		if !at.IsConstant() {
			c.notes[at.Node.ID].stop = int32(len(c.stops))
		}
	}
	add(root)
	for i := 0; i < len(c.stops); i++ { //nolint:intrange // the list grows
		switch at := c.stops[i].at; {
		case at.Is(symbolic.Select):
			for _, arm := range at.Node.Arms {
				add(arm.Next)
			}
		case at.Is(symbolic.Yield):
			add(at.Node.B)
		}
	}
	// A Node is made, and numbered, after those that it leads to.
	id := func(s stop) int32 {
		if s.at.IsConstant() {
			return 0
		}
		return s.at.Node.ID
	}
	slices.SortStableFunc(c.stops, func(a, b stop) int { return cmp.Compare(id(b), id(a)) })
	c.number(1)
}

// number notes where each stop is, or with step 0 forgets it.
func (c *Compiler) number(step int32) {
	for i := range c.stops {
		if n := c.stops[i].at.Node; n != nil {
			c.notes[n.ID].stop = step * int32(i+1)
		}
	}
}

// stopAt returns nil for the end of the whole walk.
func (c *Compiler) stopAt(at symbolic.Expr) *stop {
	i := -1
	if at.IsConstant() {
		// Only a procedure stops at constants, and they come last.
		for i = len(c.stops) - 1; i >= 0 && c.stops[i].at != at; {
			i--
		}
	} else {
		i += int(c.notes[at.Node.ID].stop)
	}
	if i < 0 {
		return nil
	}
	return &c.stops[i]
}

func (c *Compiler) targetOf(at symbolic.Expr) target {
	if s := c.stopAt(at); s != nil {
		return s.start
	}
	return end
}

// draft is an instruction that has no place yet.
type draft struct {
	instruction
	watch
}

func (c *Compiler) add(d draft) (pc int) {
	p := &c.program
	p.code, p.watches = append(p.code, d.instruction), append(p.watches, d.watch)
	return len(p.code) - 1
}

func (c *Compiler) yield(n *symbolic.Node) {
	d, constant := c.operandOrConstant(n.A)
	d.opcode, d.k[1] = opYield, constant
	switch label := n.Label.(type) {
	case *cargoset.Sprites:
		d.k[0] = c.host.Number(label)
	case *stencil.Stencil:
		p := &c.program
		if !slices.Contains(p.Stencils, label) {
			p.Stencils = append(p.Stencils, label)
		}
		d.k[0] = uint32(slices.Index(p.Stencils, label) + 1)
	}
	c.program.admit(n.A.Bounds())
	c.jumps = append(c.jumps, jump{c.add(d), 0, n.B})
}

// admit notes the Values that a run may give.
func (p *Program) admit(values symbolic.Range) {
	least := uint8(values.Low)
	if values.Low>>8 != values.High>>8 {
		least = 0
	}
	p.leastByte = min(p.leastByte, least)
	p.mayFail = p.mayFail || values.High >= uint32(cargoset.Failed)
}

func (c *Compiler) test(n *symbolic.Node) {
	x := c.operand(n.A.Node)
	span := symbolic.Range{Low: n.Arms[0].High, High: n.Arms[len(n.Arms)-2].High + 1}
	// A table would not tell how far a gauge is from the ends of its arm.
	if len(n.Arms) > searchArms && uint64(span.High-span.Low) < entriesForArm*uint64(len(n.Arms)) && x.gauge == 0 {
		c.table(x, n.Arms, span)
	} else {
		c.search(x, n.Arms)
	}
}

func (c *Compiler) table(x draft, arms []symbolic.Arm, span symbolic.Range) {
	p := &c.program
	x.opcode, x.k = opTable, [3]uint32{span.Low, span.High, uint32(len(p.tables))}
	c.add(x)
	for i := range span.High - span.Low + 1 {
		if span.Low+i > arms[0].High {
			arms = arms[1:]
		}
		c.jumps, p.tables = append(c.jumps, jump{-1, len(p.tables), arms[0].Next}), append(p.tables, 0)
	}
}

// search adds a tree of searches, and returns where it starts.
func (c *Compiler) search(x draft, arms []symbolic.Arm) int {
	x.opcode, x.k = opSearch, [3]uint32{math.MaxUint32, math.MaxUint32, math.MaxUint32}
	pc, ways := c.add(x), min(len(arms), searchArms)
	for way := range ways {
		share := arms[way*len(arms)/ways : (way+1)*len(arms)/ways]
		if way < ways-1 {
			c.program.code[pc].k[way] = share[len(share)-1].High
		}
		if len(share) == 1 {
			c.jumps = append(c.jumps, jump{pc, way, share[0].Next})
		} else {
			subtree := c.search(x, share)
			c.program.code[pc].arms[way] = target(subtree)
		}
	}
	return pc
}
