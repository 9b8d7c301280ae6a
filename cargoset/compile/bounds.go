package compile

import (
	"math"
	"math/bits"

	"github.com/newgrf-go/newgrf/cargoset"
)

// Range is the values from Low to High, both included.
type Range struct{ Low, High uint32 }

const allBits = math.MaxUint32

var anything = Range{0, allBits}

func largest(size cargoset.Size) uint32 { return size.Cut(allBits) }

func (r Range) single() bool { return r.Low == r.High }

// bits returns a mask that covers every value in the Range.
func (r Range) bits() uint32 { return allBits >> bits.LeadingZeros32(r.High) }

func (r Range) positiveIn(size cargoset.Size) bool { return r.High <= largest(size)/2 }

// BoundsFor returns a Range that holds every result for operands in a and b.
// It is exact for single values, and never wrong for others.
func (f *Form) BoundsFor(a, b Range) Range {
	if a.single() && b.single() {
		value := f.Apply(a.Low, b.Low)
		return Range{value, value}
	}
	switch f.Kind {
	case Field:
		return fieldBounds(a.Low>>f.Shift, a.High>>f.Shift, f.Value)
	case Operation:
		return operationBounds(f.Op, f.Size, a, b)
	case Answered:
		return Range{0, uint32(cargoset.Failed)}
	}
	return anything
}

func fieldBounds(low, high, mask uint32) Range {
	varying := Range{High: low ^ high}.bits()
	if varying&^mask == 0 {
		return Range{low & mask, high & mask}
	}
	steady := low &^ varying & mask
	return Range{steady, min(steady|varying&mask, high)}
}

func operationBounds(op cargoset.Op, size cargoset.Size, a, b Range) Range {
	if a.positiveIn(size) && b.positiveIn(size) {
		op = unsigned(op)
	}
	at := func(x, y uint32) uint32 { return op.Apply(size, x, y) }
	rising, falling := Range{at(a.Low, b.Low), at(a.High, b.High)}, Range{at(a.Low, b.High), at(a.High, b.Low)}
	limit := uint64(largest(size))
	switch op {
	case cargoset.MinUnsigned, cargoset.MaxUnsigned:
		return rising
	case cargoset.CompareUnsigned:
		return falling
	case cargoset.CompareSigned:
		return signedCompareBounds(size, a, b, falling)
	case cargoset.Add:
		// Where both ends wrap round alike, so does all between them.
		if (uint64(a.Low)+uint64(b.Low) > limit) == (uint64(a.High)+uint64(b.High) > limit) {
			return rising
		}
	case cargoset.Subtract:
		if a.Low >= b.High || a.High < b.Low {
			return falling
		}
	case cargoset.Multiply:
		if uint64(a.High)*uint64(b.High) <= limit {
			return rising
		}
	case cargoset.ShiftLeft:
		if b.High < 32 && uint64(a.High)<<b.High <= limit {
			return rising
		}
	case cargoset.DivideUnsigned:
		if b.Low > 0 {
			return falling
		}
		return Range{0, a.High}
	case cargoset.ModuloUnsigned:
		return remainderBounds(a, b, rising)
	case cargoset.ShiftRight:
		return Range{0, a.High}
	case cargoset.And:
		return Range{0, min(a.High, b.High)}
	case cargoset.Or:
		return Range{max(a.Low, b.Low), a.bits() | b.bits()}
	case cargoset.Xor:
		return Range{0, a.bits() | b.bits()}
	}
	return Range{0, largest(size)}
}

func signedCompareBounds(size cargoset.Size, a, b, corners Range) Range {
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
