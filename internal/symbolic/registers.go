package symbolic

import (
	"iter"
	"math/bits"

	"github.com/newgrf-go/newgrf/cargoset"
)

// lastValue is variable 1C, which the Specialiser treats as one more register.
const lastValue = cargoset.Registers

type registerSet [lastValue/64 + 1]uint64

func (s *registerSet) add(register uint32) { s[register/64] |= 1 << (register % 64) }

func (s *registerSet) has(register uint32) bool { return s[register/64]>>(register%64)&1 != 0 }

func (s *registerSet) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s registerSet) all() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(uint32(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// registers holds the value of each register on the path being followed.
type registers struct {
	values [lastValue + 1]Expr
	// undo has the old value of each register that a branch has written.
	undo []binding
	// read and written are for the branch being followed. A register counts as
	// read only if its value is from before the branch.
	read, written registerSet
	// block is what lists of bindings are cut from.
	block []binding
}

// binding is a register's value.
type binding struct {
	register uint32
	value    Expr
}

func (r *registers) get(register uint32) Expr {
	if !r.written.has(register) {
		r.read.add(register)
	}
	return r.values[register]
}

func (r *registers) set(register uint32, value Expr) {
	if !r.written.has(register) {
		r.written.add(register)
		r.undo = append(r.undo, binding{register, r.values[register]})
	}
	r.values[register] = value
}

func (r *registers) bindings(set registerSet) []binding {
	list := cut(&r.block, set.count())[:0]
	for register := range set.all() {
		list = append(list, binding{register, r.values[register]})
	}
	return list
}

func (r *registers) hold(list []binding) bool {
	for _, b := range list {
		if r.values[b.register] != b.value {
			return false
		}
	}
	return true
}

// rewind takes back all but the first n writes, to follow another branch.
func (r *registers) rewind(n int) {
	for _, old := range r.undo[n:] {
		r.values[old.register] = old.value
	}
	r.undo, r.written = r.undo[:n], registerSet{}
}
