package solve

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"

	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Range is the values from Low to High, both included.
type Range = symbolic.Range

// Set is a set of values: Ranges in rising order that neither overlap nor
// touch. No method changes the Set that it is called on.
type Set []Range

// Span returns the values from low to high.
func Span(low, high uint32) Set {
	if low > high {
		return nil
	}
	return Set{{Low: low, High: high}}
}

// Of returns the Set of some values.
func Of(values ...uint32) (s Set) {
	for _, v := range slices.Sorted(slices.Values(values)) {
		s = s.extended(Range{Low: v, High: v})
	}
	return s
}

// extended adds, in place, a Range that starts no lower than the last one.
func (s Set) extended(r Range) Set {
	if n := len(s); n > 0 && uint64(r.Low) <= uint64(s[n-1].High)+1 {
		s[n-1].High = max(s[n-1].High, r.High)
		return s
	}
	return append(s, r)
}

// reaching returns the index of the first Range that ends at v or later.
func (s Set) reaching(v uint32) int {
	i, _ := slices.BinarySearchFunc(s, v, func(r Range, v uint32) int { return cmp.Compare(r.High, v) })
	return i
}

// Has reports whether v is in the Set.
func (s Set) Has(v uint32) bool { return s.covers(Range{Low: v, High: v}) }

func (s Set) covers(r Range) bool {
	i := s.reaching(r.High)
	return i < len(s) && s[i].Low <= r.Low
}

func (s Set) meets(r Range) bool {
	i := s.reaching(r.Low)
	return i < len(s) && s[i].Low <= r.High
}

// Intersect returns the values that are in both Sets.
func (s Set) Intersect(t Set) (both Set) {
	for len(s) > 0 && len(t) > 0 {
		if low, high := max(s[0].Low, t[0].Low), min(s[0].High, t[0].High); low <= high {
			both = append(both, Range{Low: low, High: high})
		}
		if s[0].High < t[0].High {
			s = s[1:]
		} else {
			t = t[1:]
		}
	}
	return both
}

// Union returns the values that are in either Set.
func (s Set) Union(t Set) (either Set) {
	for len(s) > 0 || len(t) > 0 {
		if len(s) == 0 || len(t) > 0 && t[0].Low < s[0].Low {
			s, t = t, s
		}
		either, s = either.extended(s[0]), s[1:]
	}
	return either
}

// Minus returns the values that are not in t.
func (s Set) Minus(t Set) Set {
	var gaps Set
	next := uint64(0)
	for _, r := range t {
		if uint64(r.Low) > next {
			gaps = append(gaps, Range{Low: uint32(next), High: r.Low - 1})
		}
		next = uint64(r.High) + 1
	}
	if next <= uint64(symbolic.Anything.High) {
		gaps = append(gaps, Range{Low: uint32(next), High: symbolic.Anything.High})
	}
	return s.Intersect(gaps)
}

// Count returns how many values there are.
func (s Set) Count() (n uint64) {
	for _, r := range s {
		n += uint64(r.High-r.Low) + 1
	}
	return n
}

// Hull returns the smallest Range that holds the Set, which must not be empty.
func (s Set) Hull() Range { return Range{Low: s[0].Low, High: s[len(s)-1].High} }

// Nearest returns the first value from v up, or else the last. The Set must not be empty.
func (s Set) Nearest(v uint32) uint32 {
	if i := s.reaching(v); i < len(s) {
		return max(s[i].Low, v)
	}
	return s[len(s)-1].High
}

// All yields the values in rising order.
func (s Set) All() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for _, r := range s {
			for v := uint64(r.Low); v <= uint64(r.High); v++ {
				if !yield(uint32(v)) {
					return
				}
			}
		}
	}
}

// AppendTo adds the Set to a map's key.
func (s Set) AppendTo(key []byte) []byte {
	key = binary.AppendUvarint(key, uint64(len(s)))
	for _, r := range s {
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(r.Low)), uint64(r.High))
	}
	return key
}

// Join returns the Set of the values in any of some Ranges.
func Join(ranges ...Range) (s Set) {
	for _, r := range slices.SortedFunc(slices.Values(ranges), func(a, b Range) int { return cmp.Compare(a.Low, b.Low) }) {
		s = s.extended(r)
	}
	return s
}

// Within reports whether t has all the Set's values.
func (s Set) Within(t Set) bool {
	return !slices.ContainsFunc(s, func(r Range) bool { return !t.covers(r) })
}

// Meets reports whether the Sets have a value in common.
func (s Set) Meets(t Set) bool { return slices.ContainsFunc(s, t.meets) }
