package compile

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// longestTable is in entries. Past it, a search touches less memory.
const longestTable = 128

// emitter lays Decisions out so that every jump goes forwards.
type emitter struct {
	Options
	*Program
	temps  map[*Expr]uint16
	starts map[*Decision]target
	// ready has, for each Decision, the temps that every way to it has filled.
	ready map[*Decision]*big.Int
	// filled is the same for the Decision being laid out.
	filled *big.Int
	// jumps holds the Decision for each of the Program's targets, until all have a place.
	jumps []*Decision
}

func emit(root *Decision, opts Options) (*Program, error) {
	e := &emitter{
		Options: opts,
		Program: &Program{},
		temps:   map[*Expr]uint16{},
		starts:  map[*Decision]target{},
		ready:   map[*Decision]*big.Int{root: new(big.Int)},
	}
	for _, d := range inOrder(root) {
		e.filled = e.ready[d]
		delete(e.ready, d)
		if e.starts[d] = target(len(e.code)); d.Value == nil {
			e.emitEnd(d)
		} else {
			e.emitTest(d)
		}
		if firstTemp+len(e.temps) > slots || limits.CompiledSize.Check(int64(len(e.code))) != nil {
			return nil, &limits.Error{Limit: limits.CompiledSize}
		}
	}
	e.entry = e.starts[root]
	e.targets = make([]target, len(e.jumps))
	for i, d := range e.jumps {
		e.targets[i] = e.starts[d]
	}
	return e.Program, nil
}

// inOrder returns the Decisions under root, each before all that it leads to.
func inOrder(root *Decision) []*Decision {
	all, seen := []*Decision{root}, make([]bool, root.id+1)
	for i := 0; i < len(all); i++ {
		for _, arm := range all[i].Arms {
			if !seen[arm.Next.id] {
				seen[arm.Next.id] = true
				all = append(all, arm.Next)
			}
		}
	}
	// A Decision is made, and numbered, after those that it leads to.
	slices.SortFunc(all, func(a, b *Decision) int { return cmp.Compare(b.id, a.id) })
	return all
}

func (e *emitter) emitEnd(d *Decision) {
	o := Outcome{answer: immediate{uint32(cargoset.Failed), zeroSlot}, register: immediate{0, zeroSlot}}
	if sprites, ok := d.End.Set.(*cargoset.Sprites); ok {
		if o.Sprites = sprites; e.Number != nil {
			o.Number = e.Number(sprites)
		}
	}
	if d.End.Answer != nil {
		o.answer = e.immediate(d.End.Answer)
	}
	if register := d.End.Register; register != nil {
		o.register = e.immediate(register)
		e.MayStack = e.MayStack || register.Bounds.High >= cargoset.MoreLayers
	}
	outcome := ^target(len(e.outcomes))
	e.outcomes = append(e.outcomes, o)
	if e.starts[d] == target(len(e.code)) {
		e.starts[d] = outcome
	} else {
		e.code = append(e.code, instruction{opcode: opJump, a: zeroSlot, at: int32(outcome)})
	}
}

func (e *emitter) emitTest(d *Decision) {
	last := len(d.Arms) - 1
	low, high := d.Arms[0].High, d.Arms[last-1].High+1
	in, gauge := e.direct(d.Value)
	// The range of a gauge can be read off only from a run of its bits.
	if gauge && in.mask&(in.mask+1) != 0 {
		in, gauge = e.operand(d.Value), false
	}
	in.at = int32(len(e.jumps))
	if !gauge && high-low < longestTable {
		in.opcode, in.low, in.high = opTable, low, high
		for r, next := range within(d.Arms, Range{low, high}) {
			for range r.High - r.Low + 1 {
				e.jumps = append(e.jumps, next)
			}
		}
	} else {
		if in.opcode, in.low, in.high = opSearch, uint32(len(e.highs)), uint32(last); gauge {
			in.opcode = opSearchGauge
		}
		for _, arm := range d.Arms {
			e.highs, e.jumps = append(e.highs, arm.High), append(e.jumps, arm.Next)
		}
	}
	e.code = append(e.code, in)
	for _, arm := range d.Arms {
		if ready := e.ready[arm.Next]; ready != nil {
			ready.And(ready, e.filled)
		} else {
			e.ready[arm.Next] = new(big.Int).Set(e.filled)
		}
	}
}

// direct returns an instruction whose first operand is x, and whether that reads a gauge.
func (e *emitter) direct(x *Expr) (in instruction, gauge bool) {
	in.mask = allBits
	if x.Kind == Field {
		in.shift, in.mask, x = x.Shift, x.Value, x.A
	}
	if x.Kind != Load {
		in.a = e.temp(x)
		return in, false
	}
	in.a, in.needs = x.Slot, x.Value
	e.Reads |= 1 << x.Slot
	return in, x.Slot < Gauges
}

// operand is like direct, but reads a gauge through a temp, so that its range is noted.
func (e *emitter) operand(x *Expr) instruction {
	in, gauge := e.direct(x)
	if gauge {
		return instruction{a: e.temp(x), mask: allBits}
	}
	return in
}

func (e *emitter) immediate(x *Expr) immediate {
	if x.isConstant() {
		return immediate{x.Value, zeroSlot}
	}
	return immediate{0, e.temp(x)}
}

// temp returns the slot that holds x, computing it unless every way here has done so.
func (e *emitter) temp(x *Expr) uint16 {
	if x == nil {
		return zeroSlot
	}
	slot, known := e.temps[x]
	if !known {
		slot = uint16(min(firstTemp+len(e.temps), slots))
		e.temps[x] = slot
	}
	if e.filled.Bit(int(slot)) == 0 {
		in := e.instructionFor(x)
		in.to = slot
		e.code = append(e.code, in)
		e.filled.SetBit(e.filled, int(slot), 1)
	}
	return slot
}

func (e *emitter) instructionFor(x *Expr) instruction {
	switch x.Kind {
	case Constant:
		return instruction{opcode: opMove, a: zeroSlot, low: x.Value}
	case Call:
		c := call{*x.Input, cmp.Or(x.A, x.B, x.C) != nil, e.temp(x.A), e.temp(x.B), e.temp(x.C)}
		e.calls = append(e.calls, c)
		return instruction{opcode: opCall, a: zeroSlot, at: int32(len(e.calls) - 1)}
	case Load, Field:
		in, gauge := e.direct(x)
		if in.opcode = opMove; gauge {
			in.opcode = opMoveGauge
		}
		return in
	}
	in := e.operand(x.A)
	switch in.size = x.Size; x.Kind {
	case Operation:
		b := e.immediate(x.B)
		in.opcode, in.op, in.b, in.low = opApply, x.Op, b.slot, b.value
	case Division:
		in.opcode, in.keep, in.low, in.high = opDivide, x.Keep, x.Add, x.By
	default:
		in.opcode = opAnswer
	}
	return in
}
