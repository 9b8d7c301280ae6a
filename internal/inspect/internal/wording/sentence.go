package wording

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
)

// Always is the words for a Condition that every state meets.
const Always = "always"

// PurchaseList is the clause for that view. Alternatives that have it come last.
const PurchaseList = "in the purchase list"

const forExample = "for example "

// A sentence has so many alternatives at most, and has a second only if it then keeps to so many letters.
const mostAlternatives, mostLetters = 3, 160

// Sentence is a Condition in words.
type Sentence struct {
	// Words are clauses with commas between, all of which must hold. Alternatives have "; or "
	// between them, and before a colon what they share. After "for example" are only some of them.
	Words string
	// Involved is set if it takes more than two alternatives, or too many letters, to say in full.
	Involved bool
}

// Words returns those of [Condition.Say].
func (c *Condition) Words(s subject.Subject) string { return c.Say(s).Words }

// Say puts the Condition into words. No path may be added afterwards.
func (c *Condition) Say(s subject.Subject) Sentence {
	// A few more than can be said may yet be joined with those that are.
	const mostExamples = 6
	wasPartial := c.Partial
	if c.Partial {
		c.ways = c.ways[:min(len(c.ways), mostExamples)]
	}
	c.simplify(s)
	if slices.ContainsFunc(c.ways, func(w way) bool { return slices.ContainsFunc(w.facts(), isMuteIn(s)) }) {
		c.spellOut(s)
		c.simplify(s)
	}
	var ways [][]subject.Clause
	for _, w := range c.ways {
		ways = addClauses(ways, s.Clauses(w.facts()))
	}
	said := sentence(ways, c.Partial)
	said.Involved = said.Involved || c.Partial != wasPartial
	return said
}

func sentence(ways [][]subject.Clause, partial bool) Sentence {
	if len(ways) == 0 || slices.ContainsFunc(ways, isEmpty) {
		return Sentence{Words: Always}
	}
	isInPurchase := func(c subject.Clause) bool { return strings.Contains(c.Tail, PurchaseList) }
	var built, unbuilt [][]subject.Clause
	for _, clauses := range ways {
		if slices.ContainsFunc(clauses, isInPurchase) {
			unbuilt = append(unbuilt, clauses)
		} else {
			built = append(built, clauses)
		}
	}
	ways = slices.Concat(built, unbuilt)
	if len(ways) > mostAlternatives || !fits(ways) {
		// The first has the state that is given, and the plainest of the others follow it.
		slices.SortStableFunc(ways[1:], func(a, b []subject.Clause) int { return len(a) - len(b) })
	}
	n := min(len(ways), mostAlternatives)
	for n > 1 && !fits(ways[:n]) {
		n--
	}
	said := Sentence{Words: either(ways[:n]), Involved: len(ways) > 2 || n < len(ways)}
	switch shared, own := takeShared(ways); {
	case partial, n < len(ways) && len(shared) == 0:
		said.Words = forExample + said.Words
	case n < len(ways) && slices.ContainsFunc(own, isEmpty):
		said.Words = allOf(shared)
	case n < len(ways):
		said.Words = allOf(shared) + ": " + forExample + anyOf(own[:n])
	}
	return said
}

func fits(ways [][]subject.Clause) bool { return utf8.RuneCountInString(either(ways)) <= mostLetters }

func isEmpty(clauses []subject.Clause) bool { return len(clauses) == 0 }

// either says some ways, beginning with what they share.
func either(ways [][]subject.Clause) string {
	switch shared, own := takeShared(ways); {
	case slices.ContainsFunc(own, isEmpty):
		return allOf(shared)
	case len(shared) == 0:
		return anyOf(own)
	default:
		return allOf(shared) + ": " + anyOf(own)
	}
}

func anyOf(ways [][]subject.Clause) string {
	var alternatives []string
	for _, clauses := range ways {
		alternatives = append(alternatives, allOf(clauses))
	}
	return strings.Join(alternatives, "; or ")
}

// allOf says once what holds of several Items, and names once an Item of which several things hold.
func allOf(clauses []subject.Clause) string {
	clauses = gather(clauses, func(c *subject.Clause) *string { return &c.Item })
	clauses = gather(clauses, func(c *subject.Clause) *string { return &c.Tail })
	var words []string
	for _, c := range clauses {
		if rest, singular := strings.CutPrefix(c.Tail, "is "); singular && strings.Contains(c.Item, " and ") {
			c.Tail = "are " + rest
		}
		words = append(words, strings.Join(slices.DeleteFunc([]string{c.Lead, c.Item, c.Tail}, func(s string) bool { return s == "" }), " "))
	}
	return strings.Join(words, ", ")
}

// gather joins the Clauses with Items that differ in only one part.
func gather(clauses []subject.Clause, part func(*subject.Clause) *string) (joined []subject.Clause) {
	for _, c := range clauses {
		i := slices.IndexFunc(joined, func(earlier subject.Clause) bool {
			hasItems := c.Item != "" && earlier.Item != ""
			*part(&earlier) = *part(&c)
			return hasItems && earlier == c
		})
		if i < 0 {
			joined = append(joined, c)
		} else {
			*part(&joined[i]) += " and " + *part(&c)
		}
	}
	return joined
}

// addClauses adds a way in words. It is joined with any that a reader could not tell from
// it but by one clause and its opposite, or by a chance: they differ in whose random bits count.
func addClauses(ways [][]subject.Clause, clauses []subject.Clause) [][]subject.Clause {
	at := len(ways)
	for i := 0; i < len(ways); i++ {
		if joined, ok := joinClauses(ways[i], clauses); ok {
			clauses, ways, at, i = joined, slices.Delete(ways, i, i+1), min(at, i), -1
		}
	}
	return slices.Insert(ways, at, clauses)
}

func joinClauses(a, b []subject.Clause) ([]subject.Clause, bool) {
	onlyA, onlyB := without(a, b), without(b, a)
	switch {
	case len(onlyA) == 0:
		return a, true
	case len(onlyB) == 0:
		return b, true
	case len(onlyA) > 1 || len(onlyB) > 1 || onlyA[0].Item != onlyB[0].Item:
		return nil, false
	}
	switch x, y, at := onlyA[0].Tail, onlyB[0].Tail, slices.Index(a, onlyA[0]); {
	case x == "not "+y || y == "not "+x:
		return without(a, onlyA), true
	case strings.HasPrefix(x, atRandom) && strings.HasPrefix(y, atRandom):
		return slices.Replace(slices.Clone(a), at, at+1, subject.Clause{Tail: atRandom}), true
	}
	return nil, false
}

func without(clauses, others []subject.Clause) []subject.Clause {
	return slices.DeleteFunc(slices.Clone(clauses), func(c subject.Clause) bool { return slices.Contains(others, c) })
}

// takeShared returns the clauses that all of some ways have, and the rest of each.
func takeShared(ways [][]subject.Clause) (shared []subject.Clause, own [][]subject.Clause) {
	shared = ways[0]
	for _, clauses := range ways[1:] {
		shared = without(shared, without(shared, clauses))
	}
	for _, clauses := range ways {
		own = append(own, without(clauses, shared))
	}
	return shared, own
}
