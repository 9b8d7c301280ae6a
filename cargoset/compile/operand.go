package compile

import "cmp"

// This file emits the instructions that compute Exprs.

var noOperand = draft{instruction: instruction{from: zeroSlot}}

// operand returns a draft whose operand is x. A shift and mask cost nothing.
func (e *emitter) operand(x *Expr) (d draft) {
	if d.mask = allBits; x.Kind == Field {
		d.shift, d.mask, x = x.Shift, x.Value, x.A
	}
	if x.Kind != Load {
		d.from = e.temp(x)
		return d
	}
	d.from, d.operandInfo = x.Slot, operandInfo{x.Value, x.Steady}
	return d
}

// operandOrConstant is for instructions that "or" the two together. x may be nil, for 0.
func (e *emitter) operandOrConstant(x *Expr) (draft, uint32) {
	switch {
	case x == nil:
		return noOperand, 0
	case x.isConstant():
		return noOperand, x.Value
	}
	return e.operand(x), 0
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
		d := e.computing(x)
		d.to, d.arms[0] = slot, uint16(len(e.code)+1)
		e.add(d)
		e.filled.SetBit(e.filled, int(slot), 1)
	}
	return slot
}

func (e *emitter) computing(x *Expr) draft {
	switch x.Kind {
	case Call:
		return e.calling(x)
	case Constant, Load, Field:
		d, constant := e.operandOrConstant(x)
		d.opcode, d.k[0] = opMove, constant
		return d
	}
	d := e.operand(x.A)
	switch d.size = x.Size; x.Kind {
	case Operation:
		constant, computed := settle(x.B)
		d.opcode, d.op, d.k = opApply, x.Op, [3]uint32{constant, uint32(e.temp(computed))}
	case Division:
		d.opcode, d.k = opDivide, [3]uint32{x.Add, x.By, uint32(x.Keep)}
	default:
		d.opcode = opAnswer
	}
	return d
}

func (e *emitter) calling(x *Expr) draft {
	c := call{*x.Input, x.Steady, cmp.Or(x.A, x.B, x.C) != nil, e.temp(x.A), e.temp(x.B), e.temp(x.C)}
	number, known := e.callNumbers[x]
	if !known {
		number = uint32(len(e.calls))
		e.calls, e.callNumbers[x] = append(e.calls, c), number
	}
	d := noOperand
	d.opcode, d.k[0] = opCall, number
	return d
}
