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
func (c *Compiler) operand(x *symbolic.Node) (d draft) {
	d.mask = math.MaxUint32
	if x.Kind == symbolic.Field {
		d.shift, d.mask, x = x.Shift, x.Mask, x.A.Node
	}
	if x.Kind != symbolic.Input {
		d.from = c.temp(x)
		return d
	}
	at := c.host.Locate(x.Label.(*feature.Input))
	d.watch = watch{at.Needs, at.Gauge}
	d.mask &= math.MaxUint32 >> bits.LeadingZeros32(at.Most) >> d.shift
	if at.Stored {
		d.from, d.shift = uint16(at.Slot), d.shift+at.Shift
	} else {
		d.from = c.temp(x)
	}
	return d
}

// operandOrConstant is for instructions that "or" the two together.
func (c *Compiler) operandOrConstant(x symbolic.Expr) (draft, uint32) {
	if x.IsConstant() {
		return noOperand, x.Value
	}
	return c.operand(x.Node), 0
}

// temp returns the slot that holds x, computing it unless every way here has done so.
func (c *Compiler) temp(x *symbolic.Node) uint16 {
	slot := c.notes[x.ID].temp
	if slot == 0 {
		slot = c.newSlot()
		c.notes[x.ID].temp = slot
	}
	if word, bit := &c.filled[slot/64], uint64(1)<<(slot%64); *word&bit == 0 && !c.tooLarge() {
		d := c.computing(x)
		d.to = slot
		c.add(d)
		*word |= bit
	}
	return slot
}

func (c *Compiler) newSlot() uint16 {
	c.temps = min(c.temps+1, slots)
	return (firstTemp + c.temps - 1) % slots
}

func (c *Compiler) computing(x *symbolic.Node) draft {
	d := noOperand
	switch x.Kind {
	case symbolic.Input:
		call := &c.notes[x.ID].call
		if *call == 0 {
			c.program.calls = append(c.program.calls, *x.Label.(*feature.Input))
			*call = uint16(len(c.program.calls))
		}
		d.opcode, d.k[0] = opCall, uint32(*call-1)
	case symbolic.Select:
		if !slices.Contains(c.procedures, x) {
			c.procedures = append(c.procedures, x)
		}
		d.opcode, d.k[0] = opEvaluate, uint32(slices.Index(c.procedures, x))
	case symbolic.Operation:
		second := c.whole(x.B)
		if x.A.IsConstant() {
			d.from, d.mask = c.moved(x.A), math.MaxUint32
		} else {
			d = c.operand(x.A.Node)
		}
		d.opcode, d.op, d.size, d.k = opApply, x.Op, x.Size, [3]uint32{x.B.Value, uint32(second)}
	default:
		c.unfit = true
	}
	return d
}

// whole returns a slot that holds just x, or the zero slot for a constant.
func (c *Compiler) whole(x symbolic.Expr) uint16 {
	switch {
	case x.IsConstant():
		return zeroSlot
	case x.Is(symbolic.Input), x.Is(symbolic.Field):
		return c.moved(x)
	}
	return c.temp(x.Node)
}

// moved copies x to a slot of its own.
func (c *Compiler) moved(x symbolic.Expr) uint16 {
	d, constant := c.operandOrConstant(x)
	d.opcode, d.k[0], d.to = opMove, constant, c.newSlot()
	c.add(d)
	return d.to
}
