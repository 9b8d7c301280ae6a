// Package wording says in words when a path through a subject's graphs is taken.
package wording

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Condition gathers the paths that lead to one result. The zero value has none.
type Condition struct {
	ways   []way
	simple bool
	// Partial is set if there may be other paths than those that were added.
	Partial bool
}

// way is Facts that all hold. A term that it lacks may have any value.
type way map[solve.Expr]solve.Set

// Always is the words for a Condition that every state meets.
const Always = "always"

// PurchaseList is the clause for that view. Alternatives that have it come last.
const PurchaseList = "in the purchase list"

// AtRandom is the clause for random bits, which their chance may follow.
const AtRandom = "at random"

// mostWays bounds the work of joining paths.
const mostWays = 48

// Add takes in the path that an Explorer is on, joining it with any that differ in only one respect.
func (c *Condition) Add(x *subject.Explorer) {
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
	x := subject.Explore(s, false, steps)
	x.StartFrom(w.facts())
	return !x.Feasible()
}

// simplify drops a Fact from a way where all that this lets in is impossible, or is covered by another way.
func (c *Condition) simplify(s subject.Subject) {
	if c.simple {
		return
	}
	c.simple = true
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

// Involved reports whether the Condition takes more than two alternatives to say.
func (c *Condition) Involved(s subject.Subject) bool {
	c.simplify(s)
	return len(c.ways) > 2
}

// Words returns the Condition as clauses with commas between, all of which must
// hold. Alternatives have "; or " between them, and before a colon what they share.
func (c *Condition) Words(s subject.Subject) string {
	const mostSaid = 3
	c.simplify(s)
	var ways [][]string
	for _, w := range c.ways {
		ways = addClauses(ways, s.Clauses(w.facts()))
	}
	if slices.ContainsFunc(ways, func(clauses []string) bool { return len(clauses) == 0 }) {
		return Always
	}
	shared := takeShared(ways)
	var alternatives []string
	for _, clauses := range ways {
		alternatives = append(alternatives, strings.Join(clauses, ", "))
	}
	slices.SortStableFunc(alternatives, func(a, b string) int {
		return cmp.Compare(strings.Count(a, PurchaseList), strings.Count(b, PurchaseList))
	})
	words := strings.Join(alternatives[:min(len(ways), mostSaid)], "; or ")
	switch {
	case slices.Contains(alternatives, ""):
		words = shared
	case len(ways) > mostSaid:
		words += otherWays(len(ways) - mostSaid)
		fallthrough
	case shared != "":
		words = strings.TrimPrefix(shared+": "+words, ": ")
	}
	if c.Partial {
		return "for example " + words
	}
	return words
}

func otherWays(n int) string {
	if n == 1 {
		return "; or in one other way"
	}
	return fmt.Sprintf("; or in %d other ways", n)
}

// addClauses adds a way in words. It is joined with any that a reader could not tell from
// it but by one clause and its opposite, or by a chance: they differ in whose random bits count.
func addClauses(ways [][]string, clauses []string) [][]string {
	for i, said := range ways {
		own := slices.DeleteFunc(slices.Clone(clauses), func(c string) bool { return slices.Contains(said, c) })
		theirs := slices.DeleteFunc(slices.Clone(said), func(c string) bool { return slices.Contains(clauses, c) })
		if len(own) == 0 && len(theirs) == 0 {
			return ways
		}
		if len(own) != 1 || len(theirs) != 1 {
			continue
		}
		a, b, at := own[0], theirs[0], slices.Index(clauses, own[0])
		switch {
		case a == "not "+b || b == "not "+a:
			return addClauses(slices.Delete(ways, i, i+1), slices.Delete(clauses, at, at+1))
		case strings.HasPrefix(a, AtRandom) && strings.HasPrefix(b, AtRandom):
			return addClauses(slices.Delete(ways, i, i+1), slices.Replace(clauses, at, at+1, AtRandom))
		}
	}
	return append(ways, clauses)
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

// facts returns a way's, in the order that their terms were made.
func (w way) facts() []solve.Fact {
	facts := make([]solve.Fact, 0, len(w))
	for term, values := range w {
		facts = append(facts, solve.Fact{Term: term, Values: values})
	}
	slices.SortFunc(facts, func(a, b solve.Fact) int { return cmp.Compare(a.Term.Node.ID, b.Term.Node.ID) })
	return facts
}
