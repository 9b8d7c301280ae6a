package wording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/inspect/internal/solve"
)

// scale says how the values of one knob read.
type scale struct {
	show func(uint32) string
	// downTo and upTo are formats for a range that reaches the bottom or the top of all there is.
	downTo, upTo string
}

func number(n uint32) string { return fmt.Sprint(n) }

var (
	amounts = scale{number, "up to %s", "%s or more"}
	years   = scale{number, "up to %s", "from %s"}
)

// say returns some values, out of all that there are.
func (s scale) say(values, all solve.Set) string {
	const mostRanges = 6
	if step := period(values); step != 0 && len(values) > mostRanges {
		r := values.Hull()
		words := fmt.Sprintf("%s, %s, %s and so on", s.show(r.Low), s.show(r.Low+step), s.show(r.Low+2*step))
		if all.Hull().High-r.High >= step {
			words += " to " + s.show(r.High)
		}
		return words
	}
	if others := all.Minus(values); len(values) > mostRanges && period(others) != 0 {
		return "other than " + s.say(others, all)
	}
	var ranges []string
	for _, r := range values[:min(len(values), mostRanges)] {
		low, high := s.show(r.Low), s.show(r.High)
		switch {
		case low == high:
			ranges = append(ranges, low)
		case r.High >= all.Hull().High && s.upTo != "":
			ranges = append(ranges, fmt.Sprintf(s.upTo, low))
		case r.Low <= all.Hull().Low && s.downTo != "":
			ranges = append(ranges, fmt.Sprintf(s.downTo, high))
		default:
			ranges = append(ranges, low+" to "+high)
		}
	}
	if len(values) > mostRanges {
		ranges = append(ranges, "others")
	}
	return either(ranges)
}

// period returns the step between values that are evenly spaced, or 0.
func period(values solve.Set) uint32 {
	if len(values) < 2 {
		return 0
	}
	step := values[1].Low - values[0].Low
	for i, r := range values {
		if r.Low != r.High || r.Low != values[0].Low+uint32(i)*step {
			return 0
		}
	}
	return step
}

// either joins alternatives. It uses no commas, which join the clauses of a condition.
func either(words []string) string { return strings.Join(words, " or ") }

const anyBut = "any but "

// choices names some values, or the others if those are far fewer.
func choices(values, all solve.Set, name func(uint32) string) string {
	const mostNames = 6
	prefix := ""
	if others := all.Minus(values); values.Count() > 3 && others.Count() < values.Count() && len(others) > 0 {
		prefix, values = anyBut, others
	}
	var names []string
	for v := range values.All() {
		if n := name(v); !slices.Contains(names, n) {
			names = append(names, n)
		}
	}
	if len(names) > mostNames {
		names = append(names[:mostNames-1], fmt.Sprint(len(names)-mostNames+1, " more"))
	}
	return prefix + either(names)
}

// chance returns a share as "1 in 4".
func chance(some, all uint64) string {
	a, b := some, all
	for b != 0 {
		a, b = b, a%b
	}
	return fmt.Sprintf("%d in %d", some/a, all/a)
}

// frames returns which bits of a byte decide whether it is among some values, and the values of those bits.
func frames(values solve.Set) (shown solve.Set, count uint32) {
	low, high := 8, 0
	for bit := range 8 {
		for v := range values.All() {
			if !values.Has(v ^ 1<<bit) {
				low, high = min(low, bit), bit+1
				break
			}
		}
	}
	count = 1 << max(high-low, 0)
	var all []uint32
	for v := range values.All() {
		all = append(all, v>>low%count)
	}
	return solve.Of(all...), count
}
