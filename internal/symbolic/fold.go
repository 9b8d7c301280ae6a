package symbolic

import (
	"math/bits"

	"github.com/newgrf-go/newgrf/cargoset"
)

// This file simplifies arithmetic as it is built. An Expr whose bounds meet is
// a constant, so most folding needs no rule of its own.

// Field returns a >> shift & mask.
func (p *Pool) Field(a Expr, shift uint8, mask uint32) Expr {
	if a.Node == nil {
		return Constant(a.Value >> shift & mask)
	}
	return p.field(a.Node, shift, mask)
}

func (p *Pool) field(a *Node, shift uint8, mask uint32) Expr {
	possible := a.bits >> shift
	mask &= possible
	// Variables are packed with Or and ShiftLeft, only to be taken apart again.
	isOr := a.Kind == Operation && a.Op == cargoset.Or
	isShifted := a.Kind == Operation && a.Op == cargoset.ShiftLeft && a.B.IsConstant() && a.B.Value <= uint32(shift)
	switch {
	case mask == 0:
		return Expr{}
	case shift == 0 && mask == possible:
		return Expr{Node: a}
	case a.Kind == Field:
		return p.Field(a.A, a.Shift+shift, mask)
	case isOr && a.A.bits()>>shift&mask == 0:
		return p.Field(a.B, shift, mask)
	case isOr && a.B.bits()>>shift&mask == 0:
		return p.Field(a.A, shift, mask)
	case isShifted:
		return p.Field(a.A, shift-uint8(a.B.Value), mask)
	case p.worthSplitting(Expr{Node: a}, Expr{}):
		return p.Then(Expr{Node: a}, func(a Expr) Expr { return p.Field(a, shift, mask) })
	}
	return p.derive(&Node{Kind: Field, A: Expr{Node: a}, Shift: shift, Mask: mask}, mask)
}

// Op returns an operator's result, in 32 bits.
func (p *Pool) Op(op cargoset.Op, a, b Expr) Expr { return p.SizedOp(op, cargoset.Dword, a, b) }

// SizedOp returns what [cargoset.Op.Apply] would.
func (p *Pool) SizedOp(op cargoset.Op, size cargoset.Size, a, b Expr) Expr {
	if a.Node == nil && b.Node == nil {
		return Constant(op.Apply(size, a.Value, b.Value))
	}
	switch {
	case op == cargoset.Store || op == cargoset.StorePermanent:
		return p.Field(a, 0, largest(size))
	case op == cargoset.Replace || op > cargoset.ShiftRightSigned:
		return p.Field(b, 0, largest(size))
	}
	return p.operation(op, size, p.Field(a, 0, largest(size)), p.Field(b, 0, largest(size)))
}

// operation takes operands that fit the size.
func (p *Pool) operation(op cargoset.Op, size cargoset.Size, a, b Expr) Expr {
	if a.Bounds().positiveIn(size) && b.Bounds().positiveIn(size) {
		op = unsigned(op)
	}
	if a.IsConstant() && commutes(op) {
		a, b = b, a
	}
	if b.IsConstant() {
		if simpler, ok := p.withConstant(op, a, b.Value); ok {
			return simpler
		}
	}
	x, y := a.Bounds(), b.Bounds()
	switch {
	case op == cargoset.DivideUnsigned && size == cargoset.Dword && isScaledShare(a, b):
		share := a.Node.A.Node
		return p.Call(share.Label.(*Function), share.A, a.Node.B)
	case op == cargoset.MinUnsigned && x.High <= y.Low,
		op == cargoset.MaxUnsigned && x.Low >= y.High,
		op == cargoset.ModuloUnsigned && x.High < y.Low:
		return a
	case p.worthSplitting(a, b):
		return p.Then(a, func(a Expr) Expr { return p.SizedOp(op, size, a, b) })
	case p.worthSplitting(b, a):
		return p.Then(b, func(b Expr) Expr { return p.SizedOp(op, size, a, b) })
	}
	return p.derive(&Node{Kind: Operation, Op: op, Size: size, A: a, B: b}, operationBits(op, a, b))
}

// isScaledShare recognises the dividend in "load * 100 / capacity", which does not depend on the capacity.
func isScaledShare(e, whole Expr) bool {
	if !e.Is(Operation) || e.Node.Op != cargoset.Multiply || e.Node.Size != cargoset.Dword || e.Node.B.Bounds().High >= 1<<14 {
		return false
	}
	share := e.Node.A
	return share.Is(Call) && share.Node.B == whole && share.Node.Label.(*Function).Proportional
}

// operationBits returns the bits that may be set in a result, where that is cheap to say.
func operationBits(op cargoset.Op, a, b Expr) uint32 {
	switch {
	case op == cargoset.And:
		return a.bits() & b.bits()
	case op == cargoset.Or, op == cargoset.Xor:
		return a.bits() | b.bits()
	case op == cargoset.ShiftLeft && b.IsConstant():
		return a.bits() << (b.Value % 32)
	}
	return allBits
}

// Call returns a Function's result.
func (p *Pool) Call(f *Function, a, b Expr) Expr {
	if a.Node == nil && b.Node == nil {
		return Constant(f.Apply(a.Value, b.Value))
	}
	return p.derive(&Node{Kind: Call, Label: f, A: a, B: b}, allBits)
}

// derive returns the Expr for a Node that computes from its operands.
func (p *Pool) derive(n *Node, possible uint32) Expr {
	n.bounds = n.boundsFor(n.A.Bounds(), n.B.Bounds())
	n.bits = possible & n.bounds.bits()
	n.bounds.High = min(n.bounds.High, n.bits)
	return p.intern(n)
}

// worthSplitting reports whether to work on each Arm of a Select apart. That
// mostly leaves constants, but copies the other operand into each Arm.
func (p *Pool) worthSplitting(a, other Expr) bool {
	return a.Is(Select) && int64(a.Size())*int64(1+other.Size()) <= smallGraph && !p.Exhausted()
}

// withConstant returns a cheaper form of "a op n", if there is one.
func (p *Pool) withConstant(op cargoset.Op, a Expr, n uint32) (Expr, bool) {
	powerOfTwo := bits.OnesCount32(n) == 1
	switch op {
	case cargoset.And:
		return p.Field(a, 0, n), true
	case cargoset.ShiftRight:
		return p.Field(a, uint8(n%32), allBits), true
	case cargoset.DivideUnsigned:
		if powerOfTwo {
			return p.Field(a, uint8(bits.TrailingZeros32(n)), allBits), true
		}
		return a, n == 0
	case cargoset.ModuloUnsigned:
		if powerOfTwo {
			return p.Field(a, 0, n-1), true
		}
		return a, n == 0
	case cargoset.Multiply, cargoset.DivideSigned:
		return a, n == 1
	case cargoset.Add, cargoset.Subtract, cargoset.Or, cargoset.Xor, cargoset.ShiftLeft, cargoset.RotateRight:
		return a, n == 0
	}
	return a, false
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

// signExtend reads a as a signed number of some size.
func (p *Pool) signExtend(size cargoset.Size, a Expr) Expr {
	if size == cargoset.Dword || a.Bounds().positiveIn(size) {
		return a
	}
	unused := Constant(uint32(size))
	return p.Op(cargoset.ShiftRightSigned, p.Op(cargoset.ShiftLeft, a, unused), unused)
}

// divide returns what [cargoset.Division.Apply] would.
func (p *Pool) divide(d cargoset.Division, size cargoset.Size, a Expr) Expr {
	if d.Keep == cargoset.Undivided {
		return a
	}
	op := cargoset.ModuloSigned
	if d.Keep == cargoset.Quotient {
		op = cargoset.DivideSigned
	}
	sum := p.Op(cargoset.Add, p.signExtend(size, a), Constant(uint32(size.Signed(d.Add))))
	return p.Op(op, sum, Constant(max(uint32(size.Signed(d.By)), 1)))
}

// answerOf returns what [cargoset.AnswerOf] would.
func (p *Pool) answerOf(a Expr, passFailure bool) Expr {
	const failed = uint32(cargoset.Failed)
	answer := p.Field(a, 0, uint32(cargoset.AnswerOf(allBits, false)))
	if !passFailure || a.Bounds().High < failed {
		return answer
	}
	return p.Select(a, []Arm{{failed - 1, answer}, {failed, Constant(failed)}, {allBits, answer}})
}
