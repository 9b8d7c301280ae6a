package wording

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
)

// parse reads ways with semicolons between, in which a Clause with an Item is written lead|item|tail.
func parse(text string) (ways [][]subject.Clause) {
	for way := range strings.SplitSeq(text, "; ") {
		var clauses []subject.Clause
		for words := range strings.SplitSeq(way, ", ") {
			clause := subject.Clause{Tail: words}
			if parts := strings.Split(words, "|"); len(parts) == 3 {
				clause = subject.Clause{Lead: parts[0], Item: parts[1], Tail: parts[2]}
			}
			clauses = append(clauses, clause)
		}
		ways = addClauses(ways, clauses)
	}
	return ways
}

func TestSentences(t *testing.T) {
	long := strings.Repeat("x", mostLetters)
	for given, want := range map[string]string{
		"coal, at random (3 in 4); coal, at random (1 in 4)":    "coal, at random",
		"coal, reversed; coal, not reversed":                    "coal",
		"coal, reversed; mail; coal, not reversed; coal":        "coal; or mail",
		"coal, reversed; mail, not reversed":                    "coal, reversed; or mail, not reversed",
		"coal, at random (1 in 2); mail, at random (1 in 4)":    "coal, at random (1 in 2); or mail, at random (1 in 4)",
		"flipped, reversed; not flipped; flipped, not reversed": "always",
		"in the purchase list; coal":                            "coal; or in the purchase list",
		"flipped, coal; flipped, mail":                          "flipped: coal; or mail",
		"coal; mail, flipped; oil; wood":                        "for example coal; or oil; or wood",
		"full, coal; full, mail; full, oil; full, wood":         "full: for example coal; or mail; or oil",
		"full, coal; full, " + long:                             "full: for example coal",

		"|part 1|level; |part 2|not level":                               "part 1 level; or part 2 not level",
		"|part 1|level, |part 2|level, |part 3|not level":                "part 1 and part 2 level, part 3 not level",
		"|part 1|in line, |part 2|in line, |part 1|level, |part 2|level": "part 1 and part 2 in line and level",
		"|part 1|is Van, |part 2|is Van, |part 3|is Coach":               "part 1 and part 2 are Van, part 3 is Coach",
		"rail at|A|, road at|B|, rail at|C|":                             "rail at A and C, road at B",
	} {
		if diff := cmp.Diff(want, sentence(parse(given), false).Words); diff != "" {
			t.Errorf("%s: %s", given, diff)
		}
	}
}

func TestPartialSentenceClaimsNothingOfAllWays(t *testing.T) {
	got := sentence(parse("full, coal; full, mail; full, oil; full, wood"), true).Words
	if diff := cmp.Diff("for example full: coal; or mail; or oil", got); diff != "" {
		t.Error(diff)
	}
}

func TestAmounts(t *testing.T) {
	all := solve.Span(0, 20)
	for want, values := range map[string]solve.Set{
		"up to 3":                         solve.Span(0, 3),
		"other than 4 to 5":               all.Minus(solve.Span(4, 5)),
		"1, 3, 5 and so on to 11":         solve.Of(1, 3, 5, 7, 9, 11),
		"0, 3 to 4, 7 to 8 and so on":     solve.Of(0, 3, 4, 7, 8, 11, 12, 15, 16, 19, 20),
		"1 or 3 or 6 or some higher":      solve.Of(1, 3, 6, 10, 15, 17),
		"1 or 3 or 6 or 10 or 15 or more": solve.Of(1, 3, 6, 10).Union(solve.Span(15, 20)),
	} {
		if diff := cmp.Diff(want, Amounts.Say(values, all)); diff != "" {
			t.Error(diff)
		}
	}
}
