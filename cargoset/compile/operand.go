package compile

import (
	"math"
	"math/bits"
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// This file emits the instructions that compute values.

var noOperand = draft{instruction: instruction{from: zeroSlot}}

// operand returns a draft whose operand is x. A shift and mask cost nothing.
func (e *emitter) operand(x *symbolic.Node) (d draft) {
	d.mask = math.MaxUint32
	if x.Kind == symbolic.Field {
		d.shift, d.mask, x = x.Shift, x.Mask, x.A.Node
	}
	if x.Kind != symbolic.Input {
		d.from = e.temp(x)
		return d
	}
	in := x.Label.(feature.Input)
	at := e.host.Locate(&in)
	d.watch = watch{at.Needs, at.Gauge}
	d.mask &= math.MaxUint32 >> bits.LeadingZeros32(at.Most) >> d.shift
	if at.Stored {
		d.from, d.shift = uint16(at.Slot), d.shift+at.Shift
	} else {
		d.from = e.temp(x)
	}
	return d
}

// operandOrConstant is for instructions that "or" the two together.
func (e *emitter) operandOrConstant(x symbolic.Expr) (draft, uint32) {
	if x.IsConstant() {
		return noOperand, x.Value
	}
	return e.operand(x.Node), 0
}

// temp returns the slot that holds x, computing it unless every way here has done so.
func (e *emitter) temp(x *symbolic.Node) uint16 {
	slot, known := e.temps[x]
	if !known {
		slot = e.newSlot()
		e.temps[x] = slot
	}
	if word, bit := &e.filled[slot/64], uint64(1)<<(slot%64); *word&bit == 0 && !e.tooLarge() {
		d := e.computing(x)
		d.to = slot
		e.add(d)
		*word |= bit
	}
	return slot
}

func (e *emitter) newSlot() uint16 {
	e.slots = min(e.slots+1, slots)
	return (firstTemp + e.slots - 1) % slots
}

func (e *emitter) computing(x *symbolic.Node) draft {
	d := noOperand
	switch x.Kind {
	case symbolic.Input:
		number, known := e.calls[x]
		if !known {
			number = uint32(len(e.program.calls))
			e.program.calls, e.calls[x] = append(e.program.calls, x.Label.(feature.Input)), number
		}
		d.opcode, d.k[0] = opCall, number
	case symbolic.Select:
		if !slices.Contains(e.procedures, x) {
			e.procedures = append(e.procedures, x)
		}
		d.opcode, d.k[0] = opEvaluate, uint32(slices.Index(e.procedures, x))
	case symbolic.Operation:
		second := e.whole(x.B)
		if x.A.IsConstant() {
			d.from, d.mask = e.moved(x.A), math.MaxUint32
		} else {
			d = e.operand(x.A.Node)
		}
		d.opcode, d.op, d.size, d.k = opApply, x.Op, x.Size, [3]uint32{x.B.Value, uint32(second)}
	default:
		e.unfit = true
	}
	return d
}

// whole returns a slot that holds just x, or the zero slot for a constant.
func (e *emitter) whole(x symbolic.Expr) uint16 {
	switch {
	case x.IsConstant():
		return zeroSlot
	case x.Is(symbolic.Input), x.Is(symbolic.Field):
		return e.moved(x)
	}
	return e.temp(x.Node)
}

// moved copies x to a slot of its own.
func (e *emitter) moved(x symbolic.Expr) uint16 {
	d, constant := e.operandOrConstant(x)
	d.opcode, d.k[0], d.to = opMove, constant, e.newSlot()
	e.add(d)
	return d.to
}
