package symbolic

import (
	"math/bits"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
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
	isOr := a.Kind == Operation && a.Op == arith.Or
	isShifted := a.Kind == Operation && a.Op == arith.ShiftLeft && a.B.IsConstant() && a.B.Value <= uint32(shift)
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
func (p *Pool) Op(op arith.Op, a, b Expr) Expr { return p.SizedOp(op, arith.Dword, a, b) }

// SizedOp returns what [arith.Op.Apply] would.
func (p *Pool) SizedOp(op arith.Op, size arith.Size, a, b Expr) Expr {
	if a.Node == nil && b.Node == nil {
		return Constant(op.Apply(size, a.Value, b.Value))
	}
	switch {
	case op == arith.Store || op == arith.StorePermanent:
		return p.Field(a, 0, largest(size))
	case op == arith.Replace || op > arith.ShiftRightSigned:
		return p.Field(b, 0, largest(size))
	}
	return p.operation(op, size, p.Field(a, 0, largest(size)), p.Field(b, 0, largest(size)))
}

// operation takes operands that fit the size.
func (p *Pool) operation(op arith.Op, size arith.Size, a, b Expr) Expr {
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
	case op == arith.DivideUnsigned && size == arith.Dword && isScaledShare(a, b):
		share := a.Node.A.Node
		return p.Call(share.Label.(*Function), share.A, a.Node.B)
	case op == arith.MinUnsigned && x.High <= y.Low,
		op == arith.MaxUnsigned && x.Low >= y.High,
		op == arith.ModuloUnsigned && x.High < y.Low:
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
	if !e.Is(Operation) || e.Node.Op != arith.Multiply || e.Node.Size != arith.Dword || e.Node.B.Bounds().High >= 1<<14 {
		return false
	}
	share := e.Node.A
	return share.Is(Call) && share.Node.B == whole && share.Node.Label.(*Function).Proportional
}

// operationBits returns the bits that may be set in a result, where that is cheap to say.
func operationBits(op arith.Op, a, b Expr) uint32 {
	switch {
	case op == arith.And:
		return a.bits() & b.bits()
	case op == arith.Or, op == arith.Xor:
		return a.bits() | b.bits()
	case op == arith.ShiftLeft && b.IsConstant():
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
func (p *Pool) withConstant(op arith.Op, a Expr, n uint32) (Expr, bool) {
	powerOfTwo := bits.OnesCount32(n) == 1
	switch op {
	case arith.And:
		return p.Field(a, 0, n), true
	case arith.ShiftRight:
		return p.Field(a, uint8(n%32), allBits), true
	case arith.DivideUnsigned:
		if powerOfTwo {
			return p.Field(a, uint8(bits.TrailingZeros32(n)), allBits), true
		}
		return a, n == 0
	case arith.ModuloUnsigned:
		if powerOfTwo {
			return p.Field(a, 0, n-1), true
		}
		return a, n == 0
	case arith.Multiply, arith.DivideSigned:
		return a, n == 1
	case arith.Add, arith.Subtract, arith.Or, arith.Xor, arith.ShiftLeft, arith.RotateRight:
		return a, n == 0
	}
	return a, false
}

// unsigned returns the operator that does the same as op where no operand is negative.
func unsigned(op arith.Op) arith.Op {
	switch op {
	case arith.MinSigned:
		return arith.MinUnsigned
	case arith.MaxSigned:
		return arith.MaxUnsigned
	case arith.DivideSigned:
		return arith.DivideUnsigned
	case arith.ModuloSigned:
		return arith.ModuloUnsigned
	case arith.CompareSigned:
		return arith.CompareUnsigned
	case arith.ShiftRightSigned:
		return arith.ShiftRight
	}
	return op
}

func commutes(op arith.Op) bool {
	switch op {
	case arith.Add, arith.Multiply, arith.And, arith.Or, arith.Xor,
		arith.MinSigned, arith.MaxSigned, arith.MinUnsigned, arith.MaxUnsigned:
		return true
	}
	return false
}

// signExtend reads a as a signed number of some size.
func (p *Pool) signExtend(size arith.Size, a Expr) Expr {
	if size == arith.Dword || a.Bounds().positiveIn(size) {
		return a
	}
	unused := Constant(uint32(size))
	return p.Op(arith.ShiftRightSigned, p.Op(arith.ShiftLeft, a, unused), unused)
}

// divide returns what [arith.Division.Apply] would.
func (p *Pool) divide(d arith.Division, size arith.Size, a Expr) Expr {
	if d.Keep == arith.Undivided {
		return a
	}
	op := arith.ModuloSigned
	if d.Keep == arith.Quotient {
		op = arith.DivideSigned
	}
	sum := p.Op(arith.Add, p.signExtend(size, a), Constant(uint32(size.Signed(d.Add))))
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
