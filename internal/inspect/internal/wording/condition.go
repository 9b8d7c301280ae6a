// Package wording says in words when a path through a subject's graphs is taken.
package wording

import (
	"cmp"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Condition gathers the paths that lead to one result. The zero value has none.
type Condition struct {
	// ways begin with that of the first path, which is the one that a state is given for.
	ways []way
	// contrived is set if some are outside ordinary play.
	contrived bool
	// Partial is set if there may be other paths than those that were added.
	Partial bool
}

// way is Facts that all hold. A term that it lacks may have any value.
type way map[solve.Expr]solve.Set

// mostWays bounds the work of joining paths.
const mostWays = 48

// Add takes in the path that an Explorer is on, joining it with any that differ in only one respect.
func (c *Condition) Add(x *subject.Explorer) {
	c.contrived = c.contrived || !x.Ordinary
	c.add(x.Subject, x.Learnt())
}

func (c *Condition) add(s subject.Subject, facts []solve.Fact) {
	w, at := way{}, len(c.ways)
	for _, f := range facts {
		w.set(s, f.Term, f.Values)
	}
	for i := 0; i < len(c.ways); i++ {
		if joined := w.join(s, c.ways[i]); joined != nil {
			w, c.ways, at, i = joined, slices.Delete(c.ways, i, i+1), min(at, i), -1
		}
	}
	if len(c.ways) == mostWays {
		c.Partial = true
		return
	}
	c.ways = slices.Insert(c.ways, at, w)
}

// set leaves a term out if it has just the values that it has in ordinary play.
func (w way) set(s subject.Subject, t solve.Expr, values solve.Set) {
	if Domain(s, t).Within(values) {
		delete(w, t)
	} else {
		w[t] = values
	}
}

// Domain returns the values that a term may have in ordinary play.
func Domain(s subject.Subject, t solve.Expr) solve.Set {
	if t.Is(symbolic.Input) {
		return s.Domain(t, true)
	}
	return s.Solver().Outcomes(t)
}

// within reports whether w holds only where other does.
func (w way) within(s subject.Subject, other way) bool {
	for t, values := range other {
		own, ok := w[t]
		if ceiling, has := s.Ceiling(t); !ok && has && w[ceiling] != nil && w[ceiling].Hull().High == 0 {
			own, ok = solve.Of(0), true
		}
		if !ok || !own.Within(values) {
			return false
		}
	}
	return true
}

// join returns one way that holds just where either does, or nil if there is none.
func (w way) join(s subject.Subject, other way) way {
	switch {
	case w.within(s, other):
		return other
	case other.within(s, w):
		return w
	case len(w) != len(other):
		return nil
	}
	var differs solve.Expr
	for t, values := range w {
		if theirs, ok := other[t]; !ok || !differs.IsConstant() && !slices.Equal(values, theirs) {
			return nil
		} else if !slices.Equal(values, theirs) {
			differs = t
		}
	}
	joined := maps.Clone(w)
	joined.set(s, differs, w[differs].Union(other[differs]))
	return joined
}

// countsCannotHold reports whether a count of other vehicles is one that no
// train has: an odd run of a type that always comes in twos, say.
func (w way) countsCannotHold(s subject.Subject, count solve.Expr) bool {
	const steps = 3000
	if _, isCount := s.Ceiling(count); !isCount || len(w[count]) == 0 {
		return false
	}
	// Without its ties a way allows more, so the answer still holds, and is far quicker to find.
	x := subject.Explore(s, false, steps)
	x.StartFrom(slices.DeleteFunc(w.facts(), isMuteIn(s)))
	return !x.Feasible()
}

// simplify drops a Fact from a way where all that this lets in is impossible, or is covered by another way.
func (c *Condition) simplify(s subject.Subject) {
	isCovered := func(w way, by []way) bool {
		return slices.ContainsFunc(by, func(other way) bool { return w.within(s, other) })
	}
	for _, w := range c.ways {
		for _, f := range w.facts() {
			rest := maps.Clone(w)
			rest[f.Term] = Domain(s, f.Term).Minus(f.Values)
			if isCovered(rest, c.ways) || rest.countsCannotHold(s, f.Term) {
				delete(w, f.Term)
			}
		}
	}
	for i := len(c.ways) - 1; i >= 0; i-- {
		if others := slices.Delete(slices.Clone(c.ways), i, i+1); isCovered(c.ways[i], others) {
			c.ways = others
		}
	}
}

// isMuteIn returns the test for a tie that has no words.
func isMuteIn(s subject.Subject) func(solve.Fact) bool {
	return func(f solve.Fact) bool { return !f.Term.Is(symbolic.Input) && !s.HasWords(f.Term) }
}

// spellOut replaces the ties that have no words by values of their knobs. Where there are too many of those, the first stand for all.
func (c *Condition) spellOut(s subject.Subject) {
	const firstSteps, furtherSteps = 20_000, 3000
	// A few cases may yet join into a range, where only an example is wanted.
	mostCases := 16
	if c.Partial {
		mostCases = 3
	}
	isMute := isMuteIn(s)
	ways, x := c.ways, subject.Explore(s, !c.contrived, firstSteps)
	c.ways = nil
	for _, w := range ways {
		facts := w.facts()
		if !slices.ContainsFunc(facts, isMute) {
			c.add(s, facts)
			continue
		}
		if c.Partial && len(c.ways) > 0 {
			continue
		}
		cases := 0
		settleTies(x, facts, isMute, func(plain []solve.Fact) bool {
			c.add(s, plain)
			cases, x.Steps = cases+1, min(x.Steps, furtherSteps)
			return cases == mostCases
		})
		c.Partial = c.Partial || cases == mostCases || x.Spent()
	}
	if len(c.ways) == 0 {
		c.ways = ways
	}
	if c.Partial {
		c.ways = c.ways[:min(len(c.ways), 1)] // The others would differ only in a number.
	}
}

// settleTies calls take with the other Facts, narrowed in each way that makes the chosen ties hold, until it returns true.
func settleTies(x *subject.Explorer, facts []solve.Fact, chosen func(solve.Fact) bool, take func([]solve.Fact) bool) {
	var knobs []solve.Expr
	for _, f := range facts {
		if chosen(f) {
			knobs = append(knobs, x.Solver.KnobsOf(f.Term)...)
		}
	}
	bears := func(knob solve.Expr) bool { return slices.Contains(knobs, knob) }
	// Settling takes every Select apart, and so is kept from those that have nothing to do with it.
	var given, apart []solve.Fact
	for _, f := range facts {
		if f.Term.Is(symbolic.Input) || slices.ContainsFunc(x.Solver.KnobsOf(f.Term), bears) {
			given = append(given, f)
		} else {
			apart = append(apart, f)
		}
	}
	x.Given(func() {
		x.Settle(bears, func() (done bool) {
			x.Given(func() {
				done = x.Feasible() && take(slices.DeleteFunc(x.Learnt(), func(f solve.Fact) bool { return chosen(f) && x.Solver.CanSettle(f.Term) }))
			}, apart...)
			return done
		})
	}, given...)
}

// facts returns a way's, in the order that their terms were made.
func (w way) facts() []solve.Fact {
	facts := make([]solve.Fact, 0, len(w))
	for term, values := range w {
		facts = append(facts, solve.Fact{Term: term, Values: values})
	}
	slices.SortFunc(facts, func(a, b solve.Fact) int { return cmp.Compare(a.Term.Node.ID, b.Term.Node.ID) })
	return facts
}
