// Package wording says in words when a path through a vehicle's graphs is taken.
package wording

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/inspect/internal/states"
)

// Condition gathers the paths that lead to one result. The zero value has none.
type Condition struct {
	ways   []way
	simple bool
	// Partial is set if there may be other paths than those that were added.
	Partial bool
}

// way is Facts that all hold. A Term that it lacks may have any value.
type way map[*solve.Term]solve.Set

// Always is the words for a Condition that every state meets.
const Always = "always"

// mostWays bounds the work of joining paths.
const mostWays = 48

// Add takes in the path that an Explorer is on, joining it with any that differ in only one respect.
func (c *Condition) Add(x *states.Explorer) {
	w := way{}
	c.simple = false
	for _, f := range x.Learnt() {
		w.set(x.Subject, f.Term, f.Values)
	}
	for i := 0; i < len(c.ways); i++ {
		if joined := w.join(x.Subject, c.ways[i]); joined != nil {
			w, c.ways, i = joined, slices.Delete(c.ways, i, i+1), -1
		}
	}
	if len(c.ways) == mostWays {
		c.Partial = true
		return
	}
	c.ways = append(c.ways, w)
}

// set leaves a Term out if it has just the values that it has in ordinary play.
func (w way) set(s *states.Subject, t *solve.Term, values solve.Set) {
	if all := domain(s, t); len(all.Minus(values)) == 0 {
		delete(w, t)
	} else {
		w[t] = values
	}
}

func domain(s *states.Subject, t *solve.Term) solve.Set {
	if t.IsKnob() {
		return s.Ordinary(t)
	}
	return solve.Set{t.Bounds}
}

// within reports whether w holds only where other does.
func (w way) within(other way) bool {
	for t, values := range other {
		own, ok := w[t]
		if !ok && t.IsKnob() && w.isAtEnd(label(t).Kind) {
			own, ok = solve.Of(0), true
		}
		if !ok || len(own.Minus(values)) > 0 {
			return false
		}
	}
	return true
}

// sides gives the side of the train on which each kind of count is taken.
var sides = map[states.Kind]states.Kind{
	states.RunAhead: states.Ahead, states.CountAhead: states.Ahead,
	states.RunBehind: states.Behind, states.CountBehind: states.Behind,
}

// isAtEnd reports whether a count must be 0, as there is no vehicle on its side.
func (w way) isAtEnd(count states.Kind) bool {
	side, isCount := sides[count]
	if !isCount {
		return false
	}
	for t, values := range w {
		if t.IsKnob() && label(t).Kind == side {
			return values.Hull().High == 0
		}
	}
	return false
}

// join returns one way that holds just where either does, or nil if there is none.
func (w way) join(s *states.Subject, other way) way {
	switch {
	case w.within(other):
		return other
	case other.within(w):
		return w
	case len(w) != len(other):
		return nil
	}
	var differs *solve.Term
	for t, values := range w {
		if theirs, ok := other[t]; !ok || differs != nil && !slices.Equal(values, theirs) {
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
func (w way) countsCannotHold(s *states.Subject, count *solve.Term) bool {
	const steps = 3000
	if _, isCount := sides[label(count).Kind]; !isCount || !count.IsKnob() || len(w[count]) == 0 {
		return false
	}
	var facts []solve.Fact
	for _, t := range w.terms() {
		facts = append(facts, solve.Fact{Term: t, Values: w[t]})
	}
	x := s.Explore(false, steps)
	x.StartFrom(facts)
	return !x.Feasible()
}

// simplify drops a Fact from a way where all that this lets in is impossible, or is covered by another way.
func (c *Condition) simplify(s *states.Subject) {
	if c.simple {
		return
	}
	c.simple = true
	for _, w := range c.ways {
		for _, t := range w.terms() {
			rest, outside := maps.Clone(w), domain(s, t).Minus(w[t])
			rest[t] = outside
			if slices.ContainsFunc(c.ways, rest.within) || rest.countsCannotHold(s, t) {
				delete(w, t)
			}
		}
	}
	for i := len(c.ways) - 1; i >= 0; i-- {
		w := c.ways[i]
		if others := slices.Delete(slices.Clone(c.ways), i, i+1); slices.ContainsFunc(others, w.within) {
			c.ways = others
		}
	}
}

// Involved reports whether the Condition takes more than two alternatives to say.
func (c *Condition) Involved(s *states.Subject) bool {
	c.simplify(s)
	return len(c.ways) > 2
}

// Words returns the Condition as clauses with commas between, all of which must
// hold. Alternatives have "; or " between them, and before a colon what they share.
func (c *Condition) Words(s *states.Subject) string {
	const mostSaid = 3
	c.simplify(s)
	var ways [][]string
	for _, w := range c.ways {
		clauses := phraser{s, w}.clauses()
		if len(clauses) == 0 {
			return Always
		}
		if !slices.ContainsFunc(ways, func(said []string) bool { return slices.Equal(said, clauses) }) {
			ways = append(ways, clauses)
		}
	}
	shared := takeShared(ways)
	var alternatives []string
	for _, clauses := range ways {
		alternatives = append(alternatives, strings.Join(clauses, ", "))
	}
	slices.SortStableFunc(alternatives, func(a, b string) int {
		return cmp.Compare(strings.Count(a, purchaseList), strings.Count(b, purchaseList))
	})
	words := strings.Join(alternatives[:min(len(ways), mostSaid)], "; or ")
	switch {
	case slices.Contains(alternatives, ""):
		words = shared
	case len(ways) > mostSaid:
		words += "; or otherwise"
		fallthrough
	case shared != "":
		words = strings.TrimPrefix(shared+": "+words, ": ")
	}
	if c.Partial && len(ways) <= mostSaid {
		words += "; perhaps otherwise too"
	}
	return words
}

// takeShared removes the clauses that all the ways have, and returns them.
func takeShared(ways [][]string) string {
	var shared []string
	for _, clause := range slices.Concat(ways[:min(len(ways), 1)]...) {
		if !slices.ContainsFunc(ways, func(w []string) bool { return !slices.Contains(w, clause) }) {
			shared = append(shared, clause)
		}
	}
	for i := range ways {
		ways[i] = slices.DeleteFunc(ways[i], func(clause string) bool { return slices.Contains(shared, clause) })
	}
	return strings.Join(shared, ", ")
}

// order ranks the Kinds that lead a sentence. The rest follow as they are numbered.
var order = []states.Kind{states.View, states.Cargo, states.Subtype, states.Fill, states.Loading, states.Built, states.Year}

// terms returns a way's Terms in the order that they are spoken of.
func (w way) terms() []*solve.Term {
	rank := func(k states.Knob) int {
		if i := slices.Index(order, k.Kind); i >= 0 {
			return i
		}
		return len(order) + int(k.Kind)
	}
	return slices.SortedFunc(maps.Keys(w), func(s, t *solve.Term) int {
		a, b := label(s), label(t)
		return cmp.Or(cmp.Compare(len(s.Knobs()), len(t.Knobs())), cmp.Compare(rank(a), rank(b)), solve.Compare(s, t))
	})
}

// label returns what a Term stands for or, failing that, its first knob does.
func label(t *solve.Term) states.Knob {
	if k, ok := t.Label.(states.Knob); ok {
		return k
	}
	return t.Knobs()[0].Label.(states.Knob)
}
