package wording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
)

// Scale says how the values of one knob read.
type Scale struct {
	Show func(uint32) string
	// DownTo and UpTo are formats for a range that reaches the bottom or the top of all there is.
	DownTo, UpTo string
}

// Number shows a value in decimal.
func Number(n uint32) string { return fmt.Sprint(n) }

// The commonest Scales.
var (
	Amounts = Scale{Number, "up to %s", "%s or more"}
	Years   = Scale{Number, "up to %s", "from %s"}
)

// Say returns some values, out of all that there are.
func (s Scale) Say(values, all solve.Set) string {
	const mostRanges = 6
	if step := period(values); step != 0 && len(values) > mostRanges {
		r := values.Hull()
		words := fmt.Sprintf("%s, %s, %s and so on", s.Show(r.Low), s.Show(r.Low+step), s.Show(r.Low+2*step))
		if all.Hull().High-r.High >= step {
			words += " to " + s.Show(r.High)
		}
		return words
	}
	if others := all.Minus(values); len(values) > mostRanges && period(others) != 0 {
		return "other than " + s.Say(others, all)
	}
	var ranges []string
	for _, r := range values[:min(len(values), mostRanges)] {
		low, high := s.Show(r.Low), s.Show(r.High)
		switch {
		case low == high:
			ranges = append(ranges, low)
		case r.High >= all.Hull().High && s.UpTo != "":
			ranges = append(ranges, fmt.Sprintf(s.UpTo, low))
		case r.Low <= all.Hull().Low && s.DownTo != "":
			ranges = append(ranges, fmt.Sprintf(s.DownTo, high))
		default:
			ranges = append(ranges, low+" to "+high)
		}
	}
	if len(values) > mostRanges {
		ranges = append(ranges, "others")
	}
	return Either(ranges)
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

// Either joins alternatives. It uses no commas, which join the clauses of a condition.
func Either(words []string) string { return strings.Join(words, " or ") }

// AnyBut is how Choices begin that name the others.
const AnyBut = "any but "

// Choices names some values, or the others if those are far fewer.
func Choices(values, all solve.Set, name func(uint32) string) string {
	const mostNames = 6
	prefix := ""
	if others := all.Minus(values); values.Count() > 3 && others.Count() < values.Count() && len(others) > 0 {
		prefix, values = AnyBut, others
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
	return prefix + Either(names)
}

// Chance returns a share as "1 in 4".
func Chance(some, all uint64) string {
	a, b := some, all
	for b != 0 {
		a, b = b, a%b
	}
	return fmt.Sprintf("%d in %d", some/a, all/a)
}

// Frames returns which bits of a byte decide whether it is among some values, and the values of those bits.
func Frames(values solve.Set) (shown solve.Set, count uint32) {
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
