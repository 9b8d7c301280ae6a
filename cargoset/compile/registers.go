package compile

import (
	"iter"
	"math/bits"

	"github.com/newgrf-go/newgrf/cargoset"
)

// lastValue is variable 1C, which the specialiser treats as one more register.
const lastValue = cargoset.Registers

type registerSet [lastValue/64 + 1]uint64

func (s *registerSet) add(register uint32) { s[register/64] |= 1 << (register % 64) }

func (s *registerSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// usage follows the registers through one stretch of the walk.
type usage struct {
	// read are those whose values from before the stretch made a difference.
	read    registerSet
	written registerSet
}

// include notes the registers that a later stretch read.
func (u *usage) include(read *registerSet) {
	for i := range read {
		u.read[i] |= read[i] &^ u.written[i]
	}
}

// registers holds the symbolic value of each register on the path being followed.
type registers struct {
	values [lastValue + 1]*Expr
	undo   []overwritten
}

type overwritten struct {
	register uint32
	value    *Expr
}

func (r *registers) get(register uint32, u *usage) *Expr {
	var one registerSet
	one.add(register)
	u.include(&one)
	return r.values[register]
}

func (r *registers) set(register uint32, value *Expr, u *usage) {
	u.written.add(register)
	r.undo = append(r.undo, overwritten{register, r.values[register]})
	r.values[register] = value
}

// rewind takes back all but the first n writes, to follow another path.
func (r *registers) rewind(n int) {
	for i := len(r.undo) - 1; i >= n; i-- {
		r.values[r.undo[i].register] = r.undo[i].value
	}
	r.undo = r.undo[:n]
}
