package tile

import (
	"cmp"
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
)

// values holds the quantities that a Building or a Town has been given, in the order of their keys.
// They are saved by the quantities' names.
type values []value

type value struct {
	key   valueKey
	value uint32
}

// valueKey holds a Quantity's Index, a label and a parameter. The label is a GRFID or a cargo's, which other Catalogs know too.
type valueKey uint64

func keyOf(q *feature.Quantity, label uint32, param uint16) valueKey {
	return valueKey(q.Index)<<48 | valueKey(label)<<16 | valueKey(param)
}

func (k valueKey) quantity() *feature.Quantity { return feature.Quantities[k>>48] }

func (k valueKey) label() uint32 { return uint32(k >> 16) }

func (k valueKey) param() uint16 { return uint16(k) }

func (v values) sort() {
	slices.SortFunc(v, func(a, b value) int { return cmp.Compare(a.key, b.key) })
}

// find is written out, since a call for each comparison would treble its cost.
func (v values) find(key valueKey) (int, bool) {
	low, high := 0, len(v)
	for low < high {
		if middle := (low + high) / 2; v[middle].key < key {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(v) && v[low].key == key
}

// get returns the Quantity's Default if it has not been set.
func (v values) get(q *feature.Quantity, label uint32, param uint16) uint32 {
	if i, ok := v.find(keyOf(q, label, param)); ok {
		return v[i].value
	}
	return q.Default
}

// set holds a value to the Quantity's range, and reports whether that is a change.
func (v *values) set(q *feature.Quantity, label uint32, param uint16, to uint32) bool {
	to = min(to, q.Most)
	key := keyOf(q, label, param)
	switch i, ok := v.find(key); {
	case ok && (*v)[i].value != to:
		(*v)[i].value = to
	case !ok && to != q.Default:
		*v = slices.Insert(*v, i, value{key, to})
	default:
		return false
	}
	return true
}
