package solve

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// This file settles ties: the terms on a path that are not knobs.

// tiesSince returns those that came up after the first n Facts, and are not known to be settled.
func (s *Search) tiesSince(n int) (ties []Expr) {
	for i := n; i < len(s.trail); i++ {
		if e := &s.trail[i]; !e.Term.Is(symbolic.Input) && !e.settled && s.latest[e.Term.Node] == i+1 {
			ties = append(ties, e.Term)
		}
	}
	return ties
}

// tiedTo returns the ties that bear, however indirectly, on the chosen atoms.
func (s *Search) tiedTo(chosen func(atom Expr) bool) (ties []Expr) {
	var atoms []Expr
	bears := func(tie Expr) bool {
		return slices.ContainsFunc(s.Solver.atoms(tie), func(atom Expr) bool { return slices.Contains(atoms, atom) || chosen(atom) })
	}
	for rest := s.tiesSince(0); ; {
		i := slices.IndexFunc(rest, bears)
		if i < 0 {
			return ties
		}
		ties, atoms = append(ties, rest[i]), append(atoms, s.Solver.atoms(rest[i])...)
		rest = slices.Delete(rest, i, i+1)
	}
}

func (s *Search) tiedWith(term Expr) []Expr {
	atoms := s.Solver.atoms(term)
	return s.tiedTo(func(atom Expr) bool { return slices.Contains(atoms, atom) })
}

// IsTied reports whether a Fact about some other term bears on a knob.
func (s *Search) IsTied(knob Expr) bool { return len(s.tiedWith(knob)) > 0 }

// mayHold reports false if a short look shows that the ties on a term cannot all hold.
func (s *Search) mayHold(term Expr) bool {
	const glance = 400
	ties := s.tiedWith(term)
	if len(ties) == 0 {
		return true
	}
	budget := s.Steps
	s.Steps, s.glancing = glance, true
	holds := s.settle(ties, func() bool { return true }) || s.Spent()
	s.Steps, s.glancing = s.Steps+budget-glance, false
	return holds
}

// EachSelectHolds reports false if some Select that is tested cannot have its values, whatever the
// other ties say. The answers are remembered, for the many paths that differ only in knobs outside it.
func (s *Search) EachSelectHolds() bool {
	return !slices.ContainsFunc(s.tiesSince(0), func(tie Expr) bool { return tie.Is(symbolic.Select) && !s.holdsAlone(tie) })
}

func (s *Search) holdsAlone(tie Expr) bool {
	key := s.keyFor(tie, s.Solver.KnobsOf(tie))
	holds, known := s.Solver.holds[key]
	if known {
		return holds
	}
	facts := []Fact{{tie, s.Values(tie)}}
	for _, knob := range s.Solver.KnobsOf(tie) {
		facts = append(facts, Fact{knob, s.Values(knob)})
	}
	alone := Search{Solver: s.Solver, Domain: s.Domain, Usual: s.Usual, Steps: s.Steps}
	alone.StartFrom(facts)
	holds = alone.SettleAll(func() {})
	s.Steps = alone.Steps
	if s.Spent() {
		return true
	}
	s.Solver.holds[key] = holds
	return holds
}

// Settle narrows the chosen knobs, and any that are tied to them, until their ties
// hold for all the values left. It also takes a path through each Select that is
// tested, which may hide any knob. It calls try for each way of doing that, until
// try returns true, and reports whether it did. chosen may be nil.
func (s *Search) Settle(chosen func(knob Expr) bool, try func() bool) bool {
	return s.settle(s.tiedTo(func(atom Expr) bool {
		return atom.Is(symbolic.Select) || atom.Is(symbolic.Input) && chosen != nil && chosen(atom)
	}), try)
}

// SettleAll is Settle for every knob, but tries only the first way that it finds.
// It reports whether there was one.
func (s *Search) SettleAll(try func()) bool {
	return s.Settle(nil, func() bool {
		defer s.forget(len(s.trail))
		// One group at a time, so that a failure in one does not go through every way of settling another.
		for _, tie := range s.tiesSince(0) {
			if s.Values(tie).covers(s.Solver.over(tie, s.hull)) {
				continue
			}
			length := len(s.trail)
			var narrowed []entry
			found := s.settle(s.tiedWith(tie), func() bool {
				narrowed = slices.Clone(s.trail[length:])
				return true
			})
			if !found {
				return false
			}
			for _, e := range narrowed {
				s.learn(e.Fact, e.settled)
			}
		}
		try()
		return true
	})
}

func (s *Search) hull(atom Expr) Range { return s.Values(atom).Hull() }

func (s *Search) settle(ties []Expr, try func() bool) bool {
	s.Steps--
	if s.Spent() {
		return false
	}
	var open, selects []Expr
	for _, tie := range ties {
		if s.Solver.isAtom(tie) {
			// One that is too large to work out is left for a witness to confirm.
			if tie.Is(symbolic.Select) && !s.glancing && !slices.Contains(selects, tie) {
				selects = append(selects, tie)
			}
			continue
		}
		s.Steps -= s.Solver.analyse(tie).size / 32
		values, result := s.Values(tie), s.Solver.over(tie, s.hull)
		if !values.meets(result) {
			return false
		}
		if !values.covers(result) {
			open = append(open, tie)
		}
	}
	switch {
	case len(open) > 0:
		return s.narrow(open, selects, try)
	case len(selects) > 0:
		return s.enter(selects, try)
	}
	return try()
}

// narrow solves a tie for its last free atom if it can, and otherwise halves the atom with the fewest values.
func (s *Search) narrow(open, selects []Expr, try func() bool) bool {
	given := func(atom Expr, values Set, ties []Expr) (done bool) {
		s.Given(func() { done = s.settle(slices.Concat(ties, selects, []Expr{atom}), try) }, Fact{atom, values})
		return done
	}
	var narrowest Expr
	for i, tie := range open {
		free := slices.DeleteFunc(slices.Clone(s.Solver.atoms(tie)), func(atom Expr) bool { return s.Values(atom).Count() == 1 })
		if len(free) == 1 {
			if values, ok := s.solveFor(free[0], tie); ok {
				return given(free[0], values, slices.Delete(open, i, i+1))
			}
		}
		for _, atom := range free {
			if narrowest.IsConstant() || s.Values(atom).Count() < s.Values(narrowest).Count() {
				narrowest = atom
			}
		}
	}
	if atom, half, ok := s.forcedHalf(open); ok {
		return given(atom, Set{half}, open)
	}
	values := s.Values(narrowest)
	first, second := values.Hull().Halves()
	if values.Nearest(s.usual(narrowest)) > first.High {
		first, second = second, first
	}
	return given(narrowest, Set{first}, open) || given(narrowest, Set{second}, open)
}

// forcedHalf looks for an atom that some tie keeps to one half of its range.
// Without that, a bad choice for one knob would be tried with every value of the others.
func (s *Search) forcedHalf(ties []Expr) (atom Expr, half Range, ok bool) {
	for _, tie := range ties {
		for _, atom := range s.Solver.atoms(tie) {
			whole := s.hull(atom)
			if whole.Low == whole.High {
				continue
			}
			s.Steps -= (8 + s.Solver.analyse(tie).size) / 32
			lower, upper := whole.Halves()
			if !s.Values(tie).meets(s.overPart(tie, atom, lower)) {
				return atom, upper, true
			}
			if !s.Values(tie).meets(s.overPart(tie, atom, upper)) {
				return atom, lower, true
			}
		}
	}
	return atom, half, false
}

// overPart returns bounds on a tie while one of its atoms keeps to a Range.
func (s *Search) overPart(tie, atom Expr, r Range) Range {
	return s.Solver.over(tie, func(other Expr) Range {
		if other == atom {
			return r
		}
		return s.hull(other)
	})
}

type solution struct {
	values Set
	ok     bool
}

// solveFor returns the values of a tie's last free atom for which it holds.
func (s *Search) solveFor(atom, tie Expr) (Set, bool) {
	key := s.keyFor(tie, s.Solver.atoms(tie))
	found, known := s.Solver.solutions[key]
	if !known {
		found.values, found.ok = s.bisectFor(atom, tie)
		s.Solver.solutions[key] = found
	}
	return found.values, found.ok
}

// keyFor is the same wherever a tie and some of its unknowns have the same values left.
func (s *Search) keyFor(tie Expr, unknowns []Expr) string {
	key := s.Values(tie).AppendTo(binary.AppendUvarint(nil, uint64(tie.Node.ID)))
	for _, unknown := range unknowns {
		key = s.Values(unknown).AppendTo(key)
	}
	s.Steps -= len(key) / 128
	return string(key)
}

func (s *Search) bisectFor(atom, tie Expr) (values Set, ok bool) {
	looks, wanted := 0, s.Values(tie)
	ok = bisect(s.Values(atom), brief, func(r Range) bool {
		looks++
		result := s.overPart(tie, atom, r)
		holds := wanted.covers(result)
		if holds {
			values = values.extended(r)
		}
		return holds || !wanted.meets(result)
	})
	s.Steps -= looks * (8 + s.Solver.analyse(tie).size) / 96
	return values, ok
}

// enter takes each path through one of some Selects that gives it a value that is left to it.
// The newest goes first, since it may test the others.
func (s *Search) enter(selects []Expr, try func() bool) bool {
	newest := slices.MaxFunc(selects, func(a, b Expr) int { return cmp.Compare(a.Node.ID, b.Node.ID) })
	rest := slices.DeleteFunc(selects, func(e Expr) bool { return e == newest })
	length, values := len(s.trail), s.Values(newest)
	var reach func(e Expr) bool
	reach = func(e Expr) (done bool) {
		holds := s.Solver.Outcomes(e).Within(values)
		if !holds && e.Is(symbolic.Select) {
			return s.branch(e.Node, func(next Expr) bool { return s.Solver.Outcomes(next).Meets(values) }, reach)
		}
		var leaf []Fact
		if !holds {
			leaf = []Fact{{e, values}}
		}
		s.Given(func() {
			s.learn(Fact{newest, values}, true)
			done = s.settle(slices.Concat(rest, s.tiesSince(length)), try)
		}, leaf...)
		return done
	}
	return reach(newest)
}
