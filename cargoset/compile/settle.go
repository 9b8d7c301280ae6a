package compile

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
)

// Settler cuts a Program down for given values of its Steady inputs. That takes
// a few microseconds, against milliseconds to compile, so it can be done for
// each vehicle. It belongs to one goroutine, and reuses its memory.
type Settler struct {
	work   []instruction
	marks  []mark
	result Program
	// known are the temps whose values are settled, and used those that kept instructions read.
	known, used [slots]bool
}

type mark struct {
	reached bool
	// goesTo is the first kept instruction that runs from here on: this one, if it is kept.
	goesTo uint16
	// place is where a kept instruction goes in the result.
	place uint16
}

// Settle returns what is left of a program for sprites once the Machine's Slots
// and Inputs have answered its Steady inputs. The result is valid until the next call.
func (s *Settler) Settle(p *Program, m *Machine) *Program {
	s.work = append(s.work[:0], p.code...)
	s.marks = append(s.marks[:0], make([]mark, len(p.code))...)
	clear(s.known[:p.slots])
	clear(s.used[:p.slots])
	s.fold(p, m)
	s.prune(p)
	s.collect(p)
	return &s.result
}

// fold goes forwards, working out all that depends only on what is known.
func (s *Settler) fold(p *Program, m *Machine) {
	m.asked, s.known[zeroSlot], s.marks[0].reached = 0, true, true
	for pc := range s.work {
		if !s.marks[pc].reached {
			continue
		}
		in := &s.work[pc]
		if s.known[in.from] || p.operands[pc].steady {
			s.foldInstruction(p, m, in)
		}
		for _, next := range p.successors(in) {
			s.marks[next].reached = true
		}
	}
}

// foldInstruction simplifies an instruction whose operand is known.
func (s *Settler) foldInstruction(p *Program, m *Machine, in *instruction) {
	x := m.operand(in)
	switch in.opcode {
	case opSearch:
		*in = jumpTo(in.arms[in.arm(x)])
	case opTable:
		*in = jumpTo(p.entry(in, x))
	case opEnd:
		in.from, in.mask, in.shift, in.k[1] = zeroSlot, 0, 0, x|in.k[1]
		if in.k[1]&cargoset.MoreLayers == 0 {
			in.arms[0] = 0
		}
		if in.k[0] == 0 && in.arms[0] != 0 {
			*in = jumpTo(in.arms[0]) // the layer is empty
		}
	default:
		if in.opcode == opCall && !p.calls[in.k[0]].steady {
			return
		}
		for _, slot := range p.furtherOperands(in) {
			if !s.known[slot] {
				return
			}
		}
		m.compute(p, in, x)
		s.known[in.to] = true
		*in = instruction{opcode: opMove, from: zeroSlot, to: in.to, k: [3]uint32{m.Slots[in.to]}, arms: in.arms}
	}
}

func jumpTo(pc uint16) instruction {
	return instruction{opcode: opSearch, from: zeroSlot, k: [3]uint32{allBits, allBits, allBits}, arms: [4]uint16{pc, pc, pc, pc}}
}

// prune goes backwards, dropping tests whose arms agree and values that nothing reads.
func (s *Settler) prune(p *Program) {
	for pc := len(s.work) - 1; pc >= 0; pc-- {
		if !s.marks[pc].reached {
			continue
		}
		in := &s.work[pc]
		next := p.successors(in)
		differs := func(to uint16) bool { return s.marks[to].goesTo != s.marks[next[0]].goesTo }
		if in.opcode != opEnd && !slices.ContainsFunc(next, differs) && (in.opcode <= opTable || !s.used[in.to]) {
			s.marks[pc].goesTo = s.marks[next[0]].goesTo
			continue
		}
		s.marks[pc].goesTo, s.used[in.from] = uint16(pc), true
		for _, slot := range p.furtherOperands(in) {
			s.used[slot] = true
		}
	}
}

func (s *Settler) kept(pc int) bool { return s.marks[pc].reached && int(s.marks[pc].goesTo) == pc }

// collect copies the kept instructions to the result.
func (s *Settler) collect(p *Program) {
	r := &s.result
	*r = Program{code: r.code[:0], operands: r.operands[:0], tables: r.tables[:0], calls: p.calls, slots: p.slots}
	for pc := range s.work {
		if s.kept(pc) {
			s.marks[pc].place = uint16(len(r.code))
			r.add(s.work[pc], p.operands[pc])
		}
	}
	for pc := range r.code {
		in := &r.code[pc]
		if in.opcode == opTable {
			first := len(r.tables)
			r.tables = append(r.tables, p.successors(in)...)
			in.k[2] = uint32(first)
		}
		next := r.successors(in)
		for i, to := range next {
			next[i] = s.marks[s.marks[to].goesTo].place
		}
	}
}

// successors returns where an instruction may go next, in place.
func (p *Program) successors(in *instruction) []uint16 {
	switch {
	case in.opcode == opSearch:
		return in.arms[:]
	case in.opcode == opTable:
		return p.tables[in.k[2]:][:in.k[1]-in.k[0]+1]
	case in.opcode == opEnd && in.arms[0] == 0:
		return nil
	}
	return in.arms[:1]
}

// furtherOperands returns the slots that an instruction reads besides its operand.
func (p *Program) furtherOperands(in *instruction) [3]uint16 {
	switch in.opcode {
	case opApply:
		return [3]uint16{uint16(in.k[1]), zeroSlot, zeroSlot}
	case opCall:
		c := &p.calls[in.k[0]]
		return [3]uint16{c.param, c.offset, c.neighbourParam}
	}
	return [3]uint16{zeroSlot, zeroSlot, zeroSlot}
}
