package vehicles

import (
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/resolve"
)

// narrowing keeps one knob of each part to some values.
type narrowing struct {
	quantity *feature.Quantity
	digit    uint8
	values   solve.Set
}

// Focus leaves out the states that disagree with the flags that are given. A load means at least
// that full, and a cargo applies to the vehicles that can carry it. Call it before the Stock is used.
func (s *Stock) Focus(flags choose.State) error {
	given, err := statetext.Parse(s.Catalog, flags)
	if err != nil {
		return err
	}
	s.focus = nil
	keep := func(q *feature.Quantity, values solve.Set) { s.focus = append(s.focus, narrowing{q, 0, values}) }
	if flags["view"] != "" {
		keep(subject.View, solve.Of(uint32(given.View)))
	}
	for _, setting := range given.Settings {
		switch q, value := setting.Quantity, setting.Value; {
		case q == state.Percent:
			keep(feature.Fill, solve.Span(uint32(feature.Full*uint64(value)/100), feature.Full*bit(value > 0)))
		case q == feature.DayOfYear:
			_, month, day := given.Date(s.Catalog).Time().Date()
			keep(feature.Day, solve.Of(uint32(resolve.DateOf(0, month, day)))) // Year 0 is a leap year.
		case counters[q] > 0:
			for digit := range counters[q] {
				s.focus = append(s.focus, narrowing{q, digit, solve.Of(uint32(uint8(value >> (8 * digit))))})
			}
		default:
			keep(q, solve.Of(value))
		}
	}
	return nil
}

// Focused reports whether some states are left out.
func (s *Stock) Focused() bool { return len(s.focus) > 0 }

func (p *part) Focus() (facts []solve.Fact) {
	for _, only := range p.stock.focus {
		term := p.term(knob{Input: feature.Input{Quantity: only.quantity, Place: p.self()}, digit: only.digit})
		if values := p.Domain(term, false).Intersect(only.values); len(values) > 0 || only.quantity == subject.View {
			facts = append(facts, solve.Fact{Term: term, Values: values})
		}
	}
	return facts
}
