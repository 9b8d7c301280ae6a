// Package arith is the format's arithmetic, which the plain walk, the compiler and the solver share.
package arith

import (
	"cmp"
	"fmt"
	"math/bits"
)

// Size is the width in which a Switch computes.
type Size uint8

// The sizes. Each value is the number of high bits that it leaves unused.
const (
	Dword Size = 0
	Word  Size = 16
	Byte  Size = 24
)

// Cut returns the bits of v that fit the size.
func (s Size) Cut(v uint32) uint32 { return v << (s & 31) >> (s & 31) }

// Signed reads v as a signed number of this size.
func (s Size) Signed(v uint32) int32 { return int32(v) << (s & 31) >> (s & 31) }

// Op combines the value so far with a Term's value.
type Op uint8

// The operators, numbered as in the format. Any other number acts as Replace.
const (
	Add Op = iota
	Subtract
	MinSigned
	MaxSigned
	MinUnsigned
	MaxUnsigned
	DivideSigned
	ModuloSigned
	DivideUnsigned
	ModuloUnsigned
	Multiply
	And
	Or
	Xor
	Store // writes the value so far to the register that the Term's value names
	Replace
	StorePermanent // the same for permanent storage; vehicles have none
	RotateRight
	CompareSigned // 0 if the value so far is less, 1 if equal, 2 if greater
	CompareUnsigned
	ShiftLeft
	ShiftRight
	ShiftRightSigned
)

var opNames = [...]string{
	"add", "sub", "smin", "smax", "min", "max", "sdiv", "smod", "div", "mod", "mul", "and",
	"or", "xor", "store", "replace", "persist", "ror", "scmp", "cmp", "shl", "shr", "sar",
}

func (op Op) String() string {
	if int(op) >= len(opNames) {
		return fmt.Sprintf("op%02X", uint8(op))
	}
	return opNames[op]
}

// Apply returns the new value so far. Dividing by 0 leaves it as it is.
func (op Op) Apply(size Size, soFar, value uint32) uint32 {
	a, b := size.Cut(soFar), size.Cut(value)
	switch op {
	case Add:
		a += b
	case Subtract:
		a -= b
	case MinSigned:
		a = uint32(min(size.Signed(a), size.Signed(b)))
	case MaxSigned:
		a = uint32(max(size.Signed(a), size.Signed(b)))
	case MinUnsigned:
		a = min(a, b)
	case MaxUnsigned:
		a = max(a, b)
	case DivideSigned:
		if b != 0 {
			a = uint32(size.Signed(a) / size.Signed(b))
		}
	case ModuloSigned:
		if b != 0 {
			a = uint32(size.Signed(a) % size.Signed(b))
		}
	case DivideUnsigned:
		if b != 0 {
			a /= b
		}
	case ModuloUnsigned:
		if b != 0 {
			a %= b
		}
	case Multiply:
		a *= b
	case And:
		a &= b
	case Or:
		a |= b
	case Xor:
		a ^= b
	case Store, StorePermanent:
	case RotateRight:
		a = bits.RotateLeft32(a, -int(b%32))
	case CompareSigned:
		a = uint32(1 + cmp.Compare(size.Signed(a), size.Signed(b)))
	case CompareUnsigned:
		a = uint32(1 + cmp.Compare(a, b))
	case ShiftLeft:
		a <<= b % 32
	case ShiftRight:
		a >>= b % 32
	case ShiftRightSigned:
		a = uint32(size.Signed(a) >> (b % 32))
	default:
		a = b
	}
	return size.Cut(a)
}

// Division is a Term's optional last step: add, then divide, both signed.
// The zero value does nothing.
type Division struct {
	Keep    Part
	Add, By uint32
}

// Part is what a [Division] keeps.
type Part uint8

// The parts.
const (
	Undivided Part = iota
	Quotient
	Remainder
)

// Apply returns the Term's value. A divisor of 0 counts as 1.
func (d Division) Apply(size Size, value uint32) uint32 {
	if d.Keep == Undivided {
		return value
	}
	return d.divide(size, value)
}

func (d Division) divide(size Size, value uint32) uint32 {
	sum, by := size.Signed(value)+size.Signed(d.Add), cmp.Or(size.Signed(d.By), 1)
	if d.Keep == Quotient {
		return uint32(sum / by)
	}
	return uint32(sum % by)
}
