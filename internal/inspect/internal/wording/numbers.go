package wording

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/spriteset"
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
	const mostRanges, firstFew = 5, 3
	others := all.Minus(values)
	if s.UpTo == Amounts.UpTo && len(others) == 1 && len(values) == 2 {
		return "other than " + s.Say(others, all) // "Up to 3 or 6 or more" is hard to read.
	}
	var ranges []string
	for _, r := range values[:min(len(values), mostRanges)] {
		ranges = append(ranges, s.span(r, all))
	}
	if len(values) <= mostRanges {
		return Either(ranges)
	}
	if step := period(values); step != 0 {
		words := strings.Join(ranges[:firstFew], ", ") + " and so on"
		if last := values.Hull().High; all.Hull().High-last >= step {
			words += " to " + s.Show(last)
		}
		return words
	}
	if period(others) != 0 {
		return "other than " + s.Say(others, all)
	}
	return Either(append(ranges[:firstFew], "some higher"))
}

func (s Scale) span(r solve.Range, all solve.Set) string {
	switch low, high := s.Show(r.Low), s.Show(r.High); {
	case low == high:
		return low
	case r.High >= all.Hull().High && s.UpTo != "":
		return fmt.Sprintf(s.UpTo, low)
	case r.Low <= all.Hull().Low && s.DownTo != "":
		return fmt.Sprintf(s.DownTo, high)
	default:
		return low + " to " + high
	}
}

// period returns the step between Ranges that are alike and evenly spaced, or 0. The first and last may be cut short.
func period(values solve.Set) uint32 {
	if len(values) < 4 {
		return 0
	}
	step, width := values[2].Low-values[1].Low, values[1].High-values[1].Low
	for i, r := range values {
		isWhole := r.High-r.Low == width || r.High-r.Low < width && (i == 0 || i == len(values)-1)
		if !isWhole || i > 0 && r.Low != values[i-1].High-width+step {
			return 0
		}
	}
	return step
}

// Either joins alternatives. It uses no commas, which join the clauses of a condition.
func Either(words []string) string { return strings.Join(words, " or ") }

// Choices names some values. If the others are far fewer it names those, after such words as "any cargo but".
func Choices(values, all solve.Set, but string, name func(uint32) string) string {
	const mostLetters = 60
	prefix := ""
	if others := all.Minus(values); but != "" && values.Count() > 3 && others.Count() < values.Count() && len(others) > 0 {
		prefix, values = but+" ", others
	}
	var names []string
	said := map[string]bool{}
	for v := range values.All() {
		if n := name(v); !said[n] {
			said[n], names = true, append(names, n)
		}
	}
	for n := 1; n < len(names)-1; n++ {
		if utf8.RuneCountInString(Either(names[:n+1])) > mostLetters {
			return fmt.Sprintf("%s%s or %d others", prefix, Either(names[:n]), len(names)-n)
		}
	}
	return prefix + Either(names)
}

// Facing names some of the eight directions.
func Facing(values solve.Set) string {
	return "facing " + Choices(values, solve.Span(0, spriteset.Directions-1), "any way but", func(d uint32) string { return spriteset.Direction(d).String() })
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
