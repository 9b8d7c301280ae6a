package solve

import "slices"

// This file settles ties: Facts about Terms that are not knobs.

// tiedTo returns the ties that bear, however indirectly, on the chosen knobs.
func (s *Search) tiedTo(chosen func(knob *Term) bool) (ties []Fact) {
	if !slices.ContainsFunc(s.trail, func(f Fact) bool { return !f.Term.IsKnob() }) {
		return nil
	}
	rest := slices.DeleteFunc(s.Facts(), func(f Fact) bool { return f.Term.IsKnob() })
	var knobs []*Term
	for {
		i := slices.IndexFunc(rest, func(f Fact) bool {
			return slices.ContainsFunc(f.Term.knobs, func(k *Term) bool { return slices.Contains(knobs, k) || chosen(k) })
		})
		if i < 0 {
			return ties
		}
		ties, knobs = append(ties, rest[i]), append(knobs, rest[i].Term.knobs...)
		rest = slices.Delete(rest, i, i+1)
	}
}

// mayHold reports false if a short look shows that the ties on a Term cannot all hold.
func (s *Search) mayHold(t *Term) bool {
	const glance = 400
	ties := s.tiedTo(func(k *Term) bool { return slices.Contains(t.knobs, k) })
	if len(ties) == 0 {
		return true
	}
	budget := s.Steps
	s.Steps = glance
	holds := s.settle(ties, func() bool { return true }) || s.Spent()
	s.Steps += budget - glance
	return holds
}

// Settle narrows the chosen knobs, and any that are tied to them, until their
// ties hold for all the values left. It calls try for each way of doing that,
// until try returns true, and reports whether it did.
func (s *Search) Settle(chosen func(knob *Term) bool, try func() bool) bool {
	return s.settle(s.tiedTo(chosen), try)
}

// SettleAll is Settle for every knob, but tries only the first way that it finds.
// It reports whether there was one.
func (s *Search) SettleAll(try func()) (found bool) {
	for _, f := range s.tiedTo(func(*Term) bool { return true }) {
		if f.Values.covers(f.Term.over(s.hull)) {
			continue
		}
		// One group at a time, so that a failure in one does not go through every way of settling another.
		group := s.tiedTo(func(k *Term) bool { return slices.Contains(f.Term.knobs, k) })
		length := len(s.trail)
		var narrowed []Fact
		if !s.settle(group, func() bool { narrowed = slices.Clone(s.trail[length:]); return true }) {
			return false
		}
		s.trail = append(s.trail, narrowed...)
		defer func() { s.trail = s.trail[:length] }()
	}
	try()
	return true
}

func (s *Search) hull(knob *Term) Range { return s.Values(knob).Hull() }

// free returns the Term's knobs that still have more than one value.
func (s *Search) free(t *Term) (knobs []*Term) {
	for _, k := range t.knobs {
		if r := s.hull(k); r.Low != r.High {
			knobs = append(knobs, k)
		}
	}
	return knobs
}

func (s *Search) settle(ties []Fact, try func() bool) bool {
	if s.Steps--; s.Spent() {
		return false
	}
	var open []Fact
	for _, f := range ties {
		s.Steps -= f.Term.size / 32
		if result := f.Term.over(s.hull); !f.Values.meets(result) {
			return false
		} else if !f.Values.covers(result) {
			open = append(open, f)
		}
	}
	if len(open) == 0 {
		return try()
	}
	var knob *Term
	for i, f := range open {
		free := s.free(f.Term)
		if len(free) == 1 {
			if values, ok := s.solveFor(free[0], f); ok {
				return s.narrow(free[0], values, slices.Delete(open, i, i+1), try)
			}
		}
		for _, k := range free {
			if knob == nil || s.Values(k).Count() < s.Values(knob).Count() {
				knob = k
			}
		}
	}
	values := s.Values(knob)
	first, second := halves(values.Hull())
	if values.Nearest(knob.Usual) > first.High {
		first, second = second, first
	}
	return s.narrow(knob, Set{first}, open, try) || s.narrow(knob, Set{second}, open, try)
}

func (s *Search) narrow(knob *Term, values Set, ties []Fact, try func() bool) (done bool) {
	s.Given(func() { done = s.settle(ties, try) }, Fact{knob, values})
	return done
}

// solveFor returns the values of a tie's last free knob for which it holds.
func (s *Search) solveFor(knob *Term, tie Fact) (values Set, ok bool) {
	looks := 0
	ok = bisect(s.Values(knob), brief, func(r Range) bool {
		looks++
		result := tie.Term.over(func(k *Term) Range {
			if k == knob {
				return r
			}
			return s.hull(k)
		})
		holds := tie.Values.covers(result)
		if holds {
			values = values.extended(r)
		}
		return holds || !tie.Values.meets(result)
	})
	s.Steps -= looks * (8 + tie.Term.size) / 96
	return values, ok
}
