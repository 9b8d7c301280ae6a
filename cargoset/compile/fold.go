package compile

import (
	"math/bits"

	"github.com/newgrf-go/newgrf/cargoset"
)

// This file simplifies each Expr as it is built. Constants need no rule of
// their own: an Expr whose bounds meet is a constant.

func (p *pool) field(a *Expr, shift uint8, mask uint32) *Expr {
	possible := a.Bounds.bits() >> shift
	if a.Kind == Field {
		possible = a.Value >> shift
	}
	switch mask &= possible; {
	case mask == 0:
		return p.constant(0)
	case shift == 0 && mask == possible:
		return a
	case a.Kind == Field:
		return p.field(a.A, a.Shift+shift, mask)
	}
	return p.derive(Form{Kind: Field, A: a, Shift: shift, Value: mask})
}

func (p *pool) cut(size cargoset.Size, a *Expr) *Expr { return p.field(a, 0, largest(size)) }

// operation combines the value so far, which fits the size, with a term's value.
func (p *pool) operation(op cargoset.Op, size cargoset.Size, a, b *Expr) *Expr {
	if op == cargoset.Store || op == cargoset.StorePermanent {
		return a
	}
	b = p.cut(size, b)
	if op == cargoset.Replace || op > cargoset.ShiftRightSigned {
		return b
	}
	if a.Bounds.positiveIn(size) && b.Bounds.positiveIn(size) {
		op = unsigned(op)
	}
	if a.isConstant() && commutes(op) {
		a, b = b, a
	}
	if b.isConstant() {
		if simpler := p.withConstant(op, a, b.Value); simpler != nil {
			return simpler
		}
	}
	switch {
	case op == cargoset.MinUnsigned && a.Bounds.High <= b.Bounds.Low,
		op == cargoset.MaxUnsigned && a.Bounds.Low >= b.Bounds.High,
		op == cargoset.ModuloUnsigned && a.Bounds.High < b.Bounds.Low:
		return a
	}
	return p.derive(Form{Kind: Operation, Op: op, Size: size, A: a, B: b})
}

// withConstant returns a cheaper form of "a op n", or nil.
func (p *pool) withConstant(op cargoset.Op, a *Expr, n uint32) *Expr {
	powerOfTwo := bits.OnesCount32(n) == 1
	switch op {
	case cargoset.And:
		return p.field(a, 0, n)
	case cargoset.ShiftRight:
		return p.field(a, uint8(n%32), allBits)
	case cargoset.DivideUnsigned:
		if powerOfTwo {
			return p.field(a, uint8(bits.TrailingZeros32(n)), allBits)
		}
	case cargoset.ModuloUnsigned:
		if powerOfTwo {
			return p.field(a, 0, n-1)
		}
	case cargoset.Multiply, cargoset.DivideSigned:
		if n == 1 {
			return a
		}
	case cargoset.Add, cargoset.Subtract, cargoset.Or, cargoset.Xor, cargoset.ShiftLeft, cargoset.RotateRight:
		if n == 0 {
			return a
		}
	}
	return nil
}

// unsigned returns the operator that does the same as op where no operand is negative.
func unsigned(op cargoset.Op) cargoset.Op {
	switch op {
	case cargoset.MinSigned:
		return cargoset.MinUnsigned
	case cargoset.MaxSigned:
		return cargoset.MaxUnsigned
	case cargoset.DivideSigned:
		return cargoset.DivideUnsigned
	case cargoset.ModuloSigned:
		return cargoset.ModuloUnsigned
	case cargoset.CompareSigned:
		return cargoset.CompareUnsigned
	case cargoset.ShiftRightSigned:
		return cargoset.ShiftRight
	}
	return op
}

func commutes(op cargoset.Op) bool {
	switch op {
	case cargoset.Add, cargoset.Multiply, cargoset.And, cargoset.Or, cargoset.Xor,
		cargoset.MinSigned, cargoset.MaxSigned, cargoset.MinUnsigned, cargoset.MaxUnsigned:
		return true
	}
	return false
}

func (p *pool) divide(d cargoset.Division, size cargoset.Size, a *Expr) *Expr {
	if d.Keep == cargoset.Undivided {
		return a
	}
	add, by := size.Signed(d.Add), size.Signed(d.By)
	if add < 0 || by <= 0 || !a.Bounds.positiveIn(size) || a.Bounds.High+uint32(add) > largest(cargoset.Dword)/2 {
		return p.derive(Form{Kind: Division, Size: size, A: a, Keep: d.Keep, Add: d.Add, By: d.By})
	}
	op := cargoset.ModuloUnsigned
	if d.Keep == cargoset.Quotient {
		op = cargoset.DivideUnsigned
	}
	sum := p.operation(cargoset.Add, cargoset.Dword, a, p.constant(uint32(add)))
	return p.operation(op, cargoset.Dword, sum, p.constant(uint32(by)))
}

// signExtend returns what a Store writes.
func (p *pool) signExtend(size cargoset.Size, a *Expr) *Expr {
	if size == cargoset.Dword {
		return a
	}
	return p.divide(cargoset.Division{Keep: cargoset.Quotient, By: 1}, size, a)
}

func (p *pool) answerOf(a *Expr, passFailure bool) *Expr {
	if passFailure && a.Bounds.High >= uint32(cargoset.Failed) {
		return p.derive(Form{Kind: Answered, A: a})
	}
	return p.field(a, 0, uint32(cargoset.AnswerOf(allBits, false)))
}
