package solve

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// Node is a test or, if Term is nil, an end. Within a Pool, equal Nodes are
// the same pointer. A nil Node leads nowhere.
type Node struct {
	Term     *Term
	Branches []Branch
	End      any

	id, height int
}

// Branch takes some of a Term's values. Those of one Node do not overlap.
type Branch struct {
	Values Set
	Next   *Node
}

// End returns the Node that ends in a value, which must be comparable.
func (p *Pool) End(value any) *Node {
	n := p.ends[value]
	if n == nil {
		n = &Node{End: value, id: p.nextID()}
		p.ends[value] = n
	}
	return n
}

// Test returns the Node that shares a Term's values out among branches.
func (p *Pool) Test(t *Term, branches []Branch) *Node {
	branches = tidy(t, branches)
	switch {
	case len(branches) <= 1 || t.IsKnob() || p.work < 0:
	case len(t.knobs) == 1:
		if inverse, ok := p.invert(t, branches); ok {
			t, branches = t.knobs[0], tidy(t.knobs[0], inverse)
		}
	default:
		if knob, cases := p.split(t, branches); knob != nil {
			t, branches = knob, tidy(knob, cases)
		}
	}
	return p.intern(t, branches)
}

func (t *Term) values() Set {
	if t.IsKnob() {
		return t.Possible
	}
	return Set{t.Bounds}
}

// tidy drops the values that a Term never has, and joins branches that lead to one place.
func tidy(t *Term, branches []Branch) []Branch {
	joined, possible := make([]Branch, 0, len(branches)), t.values()
	for _, b := range branches {
		if b.Values = b.Values.Intersect(possible); len(b.Values) == 0 {
			continue
		}
		if i := slices.IndexFunc(joined, func(j Branch) bool { return j.Next == b.Next }); i >= 0 {
			joined[i].Values = joined[i].Values.Union(b.Values)
		} else {
			joined = append(joined, b)
		}
	}
	slices.SortFunc(joined, func(a, b Branch) int { return cmp.Compare(a.Values[0].Low, b.Values[0].Low) })
	return joined
}

func (p *Pool) intern(t *Term, branches []Branch) *Node {
	switch len(branches) {
	case 0:
		return nil
	case 1:
		return branches[0].Next
	}
	height := 0
	p.key = binary.AppendUvarint(p.key[:0], uint64(t.id))
	for _, b := range branches {
		next := 0
		if b.Next != nil {
			next, height = b.Next.id, max(height, b.Next.height)
		}
		p.key = b.Values.appendTo(binary.AppendUvarint(p.key, uint64(next)))
	}
	n := p.tests[string(p.key)]
	if n == nil {
		n = &Node{Term: t, Branches: branches, id: p.nextID(), height: height + 1}
		p.tests[string(p.key)] = n
	}
	return n
}

// Each returns a test with a branch for each of some values, which must be all that the Term has.
func (p *Pool) Each(t *Term, values Set, next func(uint32) *Node) *Node {
	var branches []Branch
	for v := range values.All() {
		branches = append(branches, Branch{Span(v, v), next(v)})
	}
	return p.Test(t, branches)
}

// If returns a test of whether a Term is among some values.
func (p *Pool) If(t *Term, values Set, then, otherwise *Node) *Node {
	return p.Test(t, []Branch{{values, then}, {Set{everything}.Minus(values), otherwise}})
}
