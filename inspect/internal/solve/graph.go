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
	case len(branches) <= 1 || t.IsKnob():
	case len(t.knobs) == 1:
		if inverse, ok := invert(t, branches); ok {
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
		p.key = binary.AppendUvarint(binary.AppendUvarint(p.key, uint64(next)), uint64(len(b.Values)))
		for _, r := range b.Values {
			p.key = binary.AppendUvarint(binary.AppendUvarint(p.key, uint64(r.Low)), uint64(r.High))
		}
	}
	n := p.tests[string(p.key)]
	if n == nil {
		n = &Node{Term: t, Branches: branches, id: p.nextID(), height: height + 1}
		p.tests[string(p.key)] = n
	}
	return n
}

// Allowances for bisect: enough to go through a table of every type of vehicle, and through a byte.
const thorough, brief = 1 << 14, 600

// bisect halves the values until settled accepts each piece, in rising order.
// It reports false if that takes more than so many looks, as it does for what wraps round often.
func bisect(values Set, looks int, settled func(Range) bool) bool {
	var halve func(r Range) bool
	halve = func(r Range) bool {
		if looks--; looks < 0 {
			return false
		}
		if !values.meets(r) || settled(r) {
			return true
		}
		lower, upper := halves(r)
		return halve(lower) && halve(upper)
	}
	return halve(values.Hull())
}

// invert turns branches on a Term of one knob into branches on the knob.
func invert(t *Term, branches []Branch) ([]Branch, bool) {
	inverse := make([]Branch, len(branches))
	for i, b := range branches {
		inverse[i].Next = b.Next
	}
	ok := bisect(t.knobs[0].Possible, thorough, func(r Range) bool {
		result := t.over(func(*Term) Range { return r })
		i := slices.IndexFunc(branches, func(b Branch) bool { return b.Values.covers(result) })
		if i >= 0 {
			inverse[i].Values = inverse[i].Values.extended(r)
		}
		return i >= 0 || r.Low == r.High
	})
	return inverse, ok
}

// split takes apart a test of several knobs, if one of them bears on it in only a few ways.
func (p *Pool) split(t *Term, branches []Branch) (knob *Term, cases []Branch) {
	const few = 12
	if p.splits <= 0 {
		return nil, nil
	}
	var fewest []Set
	for _, k := range t.knobs {
		if found := classes(k, t.partsOf(k, nil), few); found != nil && (knob == nil || len(found) < len(fewest)) {
			knob, fewest = k, found
		}
	}
	for _, class := range fewest {
		p.splits--
		cases = append(cases, Branch{class, p.Test(p.substitute(t, knob, class[0].Low), branches)})
	}
	return knob, cases
}

// partsOf appends the largest subterms that depend on the knob alone.
func (t *Term) partsOf(knob *Term, parts []*Term) []*Term {
	switch {
	case !slices.Contains(t.knobs, knob), slices.Contains(parts, t):
		return parts
	case len(t.knobs) == 1:
		return append(parts, t)
	}
	return t.b.partsOf(knob, t.a.partsOf(knob, parts))
}

// classes groups a knob's values by what some Terms of it come to. It returns nil if there are too many groups.
func classes(knob *Term, terms []*Term, most int) (groups []Set) {
	index := map[string]int{}
	var key []byte
	ok := bisect(knob.Possible, thorough, func(r Range) bool {
		if len(groups) > most {
			return true
		}
		key = key[:0]
		for _, t := range terms {
			result := t.over(func(*Term) Range { return r })
			if result.Low != result.High {
				return false
			}
			key = binary.LittleEndian.AppendUint32(key, result.Low)
		}
		i, known := index[string(key)]
		if !known {
			i, groups = len(groups), append(groups, nil)
			index[string(key)] = i
		}
		groups[i] = groups[i].extended(r)
		return true
	})
	if !ok || len(groups) > most {
		return nil
	}
	for i, group := range groups {
		groups[i] = group.Intersect(knob.Possible)
	}
	return groups
}

// Outcomes returns a Set that holds every value of the Term, and reports whether it has no more than most.
func (t *Term) Outcomes(most int) (Set, bool) {
	switch {
	case t.values().Count() <= 2 || t.IsKnob():
		return t.values(), t.values().Count() <= uint64(most)
	case len(t.knobs) > 1:
		return t.pairedOutcomes(most)
	}
	var values []uint32
	for _, class := range classes(t.knobs[0], []*Term{t}, most) {
		values = append(values, t.over(func(*Term) Range { return Range{Low: class[0].Low, High: class[0].Low} }).Low)
	}
	return Of(values...), len(values) > 0
}

// pairedOutcomes tries each value of one operand with each of the other.
func (t *Term) pairedOutcomes(most int) (Set, bool) {
	as, fewA := t.a.Outcomes(most)
	bs, fewB := t.b.Outcomes(most)
	if !fewA || !fewB || as.Count()*bs.Count() > 16*uint64(most) {
		return t.values(), t.values().Count() <= uint64(most)
	}
	var values []uint32
	for a := range as.All() {
		for b := range bs.All() {
			values = append(values, t.bounds(Range{Low: a, High: a}, Range{Low: b, High: b}).Low)
		}
	}
	outcomes := Of(values...)
	return outcomes, outcomes.Count() <= uint64(most)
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
