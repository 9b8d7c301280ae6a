package symbolic

import (
	"math"
	"math/bits"

	"github.com/newgrf-go/newgrf/internal/arith"
)

// Range is the values from Low to High, both included.
type Range struct{ Low, High uint32 }

const allBits = math.MaxUint32

// Anything is every value.
var Anything = Range{0, allBits}

func largest(size arith.Size) uint32 { return size.Cut(allBits) }

func (r Range) single() bool { return r.Low == r.High }

// bits returns a mask that covers every value in the Range.
func (r Range) bits() uint32 { return allBits >> bits.LeadingZeros32(r.High) }

// varying returns a mask that covers every bit in which two of the values differ.
func (r Range) varying() uint32 { return Range{High: r.Low ^ r.High}.bits() }

func (r Range) positiveIn(size arith.Size) bool { return r.High <= largest(size)/2 }

// Halves splits a Range of several values in the middle.
func (r Range) Halves() (lower, upper Range) {
	middle := r.Low + (r.High-r.Low)/2
	return Range{r.Low, middle}, Range{middle + 1, r.High}
}

func (r Range) hull(other Range) Range { return Range{min(r.Low, other.Low), max(r.High, other.High)} }

// BoundsWhen returns a Range that holds every value of the Expr, while each Node
// that known answers for stays within that answer. It is exact if the answers
// are single values and cover all Inputs. Its cost is at most the Expr's Size.
func (e Expr) BoundsWhen(known func(*Node) (Range, bool)) Range {
	n := e.Node
	if n == nil {
		return e.Bounds()
	}
	if r, ok := known(n); ok {
		return r
	}
	switch n.Kind {
	case Input, Yield:
		return n.bounds
	case Select:
		bounds := Range{allBits, 0}
		for _, next := range within(n.Arms, n.A.BoundsWhen(known)) {
			bounds = bounds.hull(next.BoundsWhen(known))
		}
		return bounds
	}
	return n.boundsFor(n.A.BoundsWhen(known), n.B.BoundsWhen(known))
}

// apply computes a Field, Operation or Call from the values of its operands.
func (n *Node) apply(a, b uint32) uint32 {
	switch n.Kind {
	case Field:
		return a >> n.Shift & n.Mask
	case Operation:
		return n.Op.Apply(n.Size, a, b)
	}
	return n.Label.(*Function).Apply(a, b)
}

// boundsFor is apply for operands that are anywhere in two Ranges.
func (n *Node) boundsFor(a, b Range) Range {
	switch {
	case a.single() && b.single():
		value := n.apply(a.Low, b.Low)
		return Range{value, value}
	case n.Kind == Field:
		return fieldBounds(a.Low>>n.Shift, a.High>>n.Shift, n.Mask)
	case n.Kind == Operation:
		return operationBounds(n.Op, n.Size, a, b)
	}
	f := n.Label.(*Function)
	if f.Rising {
		return Range{f.Apply(a.Low, b.Low), f.Apply(a.High, b.High)}
	}
	return Range{0, f.Most}
}

func fieldBounds(low, high, mask uint32) Range {
	varying := Range{low, high}.varying()
	if varying&^mask == 0 {
		return Range{low & mask, high & mask}
	}
	steady := low &^ varying & mask
	return Range{steady, min(steady|varying&mask, high)}
}

func operationBounds(op arith.Op, size arith.Size, a, b Range) Range {
	if a.positiveIn(size) && b.positiveIn(size) {
		op = unsigned(op)
	}
	at := func(x, y uint32) uint32 { return op.Apply(size, x, y) }
	rising, falling := Range{at(a.Low, b.Low), at(a.High, b.High)}, Range{at(a.Low, b.High), at(a.High, b.Low)}
	limit := uint64(largest(size))
	switch op {
	case arith.MinUnsigned, arith.MaxUnsigned:
		return rising
	case arith.CompareUnsigned:
		return falling
	case arith.CompareSigned:
		return signedCompareBounds(size, a, b, falling)
	case arith.Add:
		// Where both ends wrap round alike, so does all between them.
		if (uint64(a.Low)+uint64(b.Low) > limit) == (uint64(a.High)+uint64(b.High) > limit) {
			return rising
		}
	case arith.Subtract:
		if a.Low >= b.High || a.High < b.Low {
			return falling
		}
	case arith.Multiply:
		if uint64(a.High)*uint64(b.High) <= limit {
			return rising
		}
	case arith.ShiftLeft:
		if b.High < 32 && uint64(a.High)<<b.High <= limit {
			return rising
		}
	case arith.DivideUnsigned:
		if b.Low > 0 {
			return falling
		}
		return Range{0, a.High}
	case arith.ModuloUnsigned:
		return remainderBounds(a, b, rising)
	case arith.ShiftRight:
		return Range{0, a.High}
	case arith.ShiftRightSigned:
		if b.single() && size.Signed(a.High) < 0 && size.Signed(a.Low) < 0 {
			return rising
		}
	case arith.And:
		return Range{0, min(a.High, b.High)}
	case arith.Or:
		return Range{max(a.Low, b.Low), a.High | b.High | a.varying() | b.varying()}
	case arith.Xor:
		varying := a.varying() | b.varying()
		return Range{(a.Low ^ b.Low) &^ varying, a.Low ^ b.Low | varying}
	}
	return Range{0, largest(size)}
}

func signedCompareBounds(size arith.Size, a, b, corners Range) Range {
	oneSign := func(r Range) bool { return size.Signed(r.Low) <= size.Signed(r.High) }
	if oneSign(a) && oneSign(b) {
		return corners
	}
	return Range{0, 2}
}

func remainderBounds(a, b, corners Range) Range {
	switch {
	case b.Low == 0:
		return Range{0, a.High}
	case b.single() && a.Low/b.Low == a.High/b.Low:
		return corners
	}
	return Range{0, min(a.High, b.High-1)}
}
