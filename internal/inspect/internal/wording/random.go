package wording

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
)

// atRandom is the clause for random bits, which their chance may follow.
const atRandom = "at random"

// IsRandom reports whether a term depends on random knobs alone.
func IsRandom(s subject.Subject, term solve.Expr, isRandom func(knob solve.Expr) bool) bool {
	return !slices.ContainsFunc(s.Solver().KnobsOf(term), func(knob solve.Expr) bool { return !isRandom(knob) })
}

// Random returns the clause for all the random bits among some Facts at once, with their chance if so many steps work it out.
func Random(s subject.Subject, facts []solve.Fact, isRandom func(knob solve.Expr) bool, steps int) string {
	facts = slices.DeleteFunc(slices.Clone(facts), func(f solve.Fact) bool { return !IsRandom(s, f.Term, isRandom) })
	knobs := map[solve.Expr]bool{}
	for _, f := range facts {
		for _, knob := range s.Solver().KnobsOf(f.Term) {
			knobs[knob] = true
		}
	}
	x, chance := subject.Explore(s, true, steps), new(big.Rat)
	x.StartFrom(facts)
	x.Settle(isRandom, func() bool {
		share := big.NewRat(1, 1)
		for knob := range knobs {
			share.Mul(share, big.NewRat(int64(x.Values(knob).Count()), int64(x.Domain(knob).Count())))
		}
		chance.Add(chance, share)
		return false
	})
	if x.Spent() || chance.Sign() == 0 {
		return atRandom
	}
	return fmt.Sprintf("%s (%s in %s)", atRandom, chance.Num(), chance.Denom())
}

// NumberChoices tells apart the conditions of looks that only chance chooses among, as "random choice 2 (1 in 4)".
func NumberChoices(conditions []*string) {
	alike := map[string][]*string{}
	for _, words := range conditions {
		alike[*words] = append(alike[*words], words)
	}
	for words, choices := range alike {
		if len(choices) == 1 {
			continue
		}
		for i, choice := range choices {
			*choice = strings.ReplaceAll(words, atRandom, fmt.Sprint("random choice ", i+1))
		}
	}
}
