package solve

import (
	"encoding/binary"
	"slices"
)

// This file turns tests of computed values into tests of knobs.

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

// invert turns branches on a Term of one knob into branches on the knob. A set
// makes the same test in many places, so the ranges are remembered.
func (p *Pool) invert(t *Term, branches []Branch) ([]Branch, bool) {
	p.key = binary.AppendUvarint(p.key[:0], uint64(t.id))
	for _, b := range branches {
		p.key = b.Values.appendTo(p.key)
	}
	sets, known := p.inverses[string(p.key)]
	if !known {
		sets = p.preimages(t, branches)
		p.inverses[string(p.key)] = sets
	}
	inverse := make([]Branch, len(sets))
	for i, values := range sets {
		inverse[i] = Branch{values, branches[i].Next}
	}
	return inverse, sets != nil
}

// preimages returns the knob's values that lead to each branch, or nil if they are too scattered.
func (p *Pool) preimages(t *Term, branches []Branch) []Set {
	sets := make([]Set, len(branches))
	ok := bisect(t.knobs[0].Possible, thorough, func(r Range) bool {
		p.work -= t.size
		result := t.over(func(*Term) Range { return r })
		i := slices.IndexFunc(branches, func(b Branch) bool { return b.Values.covers(result) })
		if i >= 0 {
			sets[i] = sets[i].extended(r)
		}
		return i >= 0 || r.Low == r.High
	})
	if !ok {
		return nil
	}
	return sets
}

// split takes apart a test of several knobs, if one of them bears on it in only a few ways.
func (p *Pool) split(t *Term, branches []Branch) (knob *Term, cases []Branch) {
	const few = 12
	var fewest []Set
	for _, k := range t.knobs {
		if found := p.classes(k, t.partsOf(k, nil), few); found != nil && (knob == nil || len(found) < len(fewest)) {
			knob, fewest = k, found
		}
	}
	for _, class := range fewest {
		p.work -= 1024 + t.size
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
func (p *Pool) classes(knob *Term, terms []*Term, most int) (groups []Set) {
	index := map[string]int{}
	var key []byte
	ok := bisect(knob.Possible, thorough, func(r Range) bool {
		if len(groups) > most || p.work < 0 {
			return true
		}
		key = key[:0]
		for _, t := range terms {
			p.work -= t.size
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
	if !ok || len(groups) > most || p.work < 0 {
		return nil
	}
	for i, group := range groups {
		groups[i] = group.Intersect(knob.Possible)
	}
	return groups
}

// Outcomes returns a Set that holds every value of a Term, and reports whether it has no more than most.
func (p *Pool) Outcomes(t *Term, most int) (Set, bool) {
	switch {
	case t.values().Count() <= 2 || t.IsKnob() || t.IsHuge() || p.work < 0:
		return t.values(), t.values().Count() <= uint64(most)
	case len(t.knobs) > 1:
		return p.pairedOutcomes(t, most)
	}
	var values []uint32
	for _, class := range p.classes(t.knobs[0], []*Term{t}, most) {
		values = append(values, t.over(func(*Term) Range { return Range{Low: class[0].Low, High: class[0].Low} }).Low)
	}
	return Of(values...), len(values) > 0
}

// pairedOutcomes tries each value of one operand with each of the other.
func (p *Pool) pairedOutcomes(t *Term, most int) (Set, bool) {
	as, fewA := p.Outcomes(t.a, most)
	bs, fewB := p.Outcomes(t.b, most)
	if !fewA || !fewB || as.Count()*bs.Count() > 16*uint64(most) {
		return t.values(), t.values().Count() <= uint64(most)
	}
	p.work -= int(as.Count() * bs.Count())
	var values []uint32
	for a := range as.All() {
		for b := range bs.All() {
			values = append(values, t.bounds(Range{Low: a, High: a}, Range{Low: b, High: b}).Low)
		}
	}
	outcomes := Of(values...)
	return outcomes, outcomes.Count() <= uint64(most)
}
