package wording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/inspect/internal/states"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file has the clauses about one vehicle of the train.

// whose returns the words that go before a clause about another vehicle.
func (p phraser) whose(k states.Knob) string {
	at := k.Place
	switch distance := at.Offset - p.Self().Offset; {
	case at == p.Self():
		return ""
	case at.From == states.Front && at.Offset == 0:
		return "front vehicle "
	case at.From != states.FirstPart:
		return "another vehicle "
	case p.Owns(at) && (k.Kind == states.Cargo || k.Kind == states.Subtype || k.Kind >= states.Built && k.Kind <= states.Serviced):
		return ""
	case p.Owns(at):
		return fmt.Sprintf("part %d ", at.Offset+1)
	case distance == -1:
		return "vehicle ahead "
	case distance == 1:
		return "vehicle behind "
	case distance < 0:
		return fmt.Sprintf("vehicle %d ahead ", -distance)
	default:
		return fmt.Sprintf("vehicle %d behind ", distance)
	}
}

func (p phraser) ofVehicle(k states.Knob, values, all solve.Set) string {
	switch k.Kind {
	case states.Type:
		return "is " + choices(values, all, p.typeName)
	case states.Cargo:
		return strings.Replace(choices(values, all, func(slot uint32) string {
			cargo := p.Stock.Catalog.Cargo(resolve.CargoType(slot))
			return cmp.Or(strings.ToLower(cargo.Name), cargo.Label.String(), "no cargo")
		}), anyBut, "any cargo but ", 1)
	case states.Subtype:
		return "subtype " + scale{number, "", amounts.upTo}.say(values, solve.Span(0, 0xFF))
	case states.Fill:
		return fill(values)
	case states.Capacity:
		return "capacity " + amounts.say(values, all)
	case states.Built:
		return "built " + years.say(values, all)
	case states.Age:
		return "aged " + scale{func(n uint32) string { return number(n) + " days" }, amounts.downTo, amounts.upTo}.say(values, all)
	case states.Serviced:
		return "serviced " + dates.say(values, all)
	case states.Turn:
		if slices.Equal(values, all.Minus(solve.Of(0))) {
			return "not in line"
		}
		return choices(values, all, func(n uint32) string { return signed(int8(n<<5)>>5, "in line", "turned %d left", "turned %d right") })
	case states.Rise:
		return slope(values, all)
	case states.Movement:
		return p.movement(values, all)
	case states.Supplied, states.Observed:
		return p.name(k) + " " + amounts.say(values, all)
	}
	return switches[k.Kind][values[0].Low%2]
}

// isRandom reports whether a Term depends on random bits alone.
func isRandom(t *solve.Term) bool {
	return !slices.ContainsFunc(t.Knobs(), func(knob *solve.Term) bool { return label(knob).Kind != states.Random })
}

// random gives the chance of all the random bits in the way at once.
func (p phraser) random() string {
	const mostBytes, steps = 7, 20_000
	var facts []solve.Fact
	var knobs []*solve.Term
	for _, t := range p.way.terms() {
		if isRandom(t) {
			facts, knobs = append(facts, solve.Fact{Term: t, Values: p.way[t]}), append(knobs, t.Knobs()...)
		}
	}
	slices.SortFunc(knobs, solve.Compare)
	knobs = slices.Compact(knobs)
	s, some := solve.Search{Steps: steps, Domain: p.Ordinary}, uint64(0)
	s.StartFrom(facts)
	s.Settle(isRandom, func() bool {
		ways := uint64(1)
		for _, knob := range knobs {
			ways *= s.Values(knob).Count()
		}
		some += ways
		return false
	})
	if s.Spent() || len(knobs) > mostBytes || some == 0 {
		return "at random"
	}
	return "at random (" + chance(some, 1<<(8*len(knobs))) + ")"
}

func fill(values solve.Set) string {
	percent := func(fill uint32) string { return fmt.Sprint(uint64(fill)*100/states.Full, "%") }
	if r := values[0]; len(values) == 1 && r.Low == 0 && r.High > 0 {
		return "under " + percent(r.High+states.Full/1000) + " full"
	}
	return scale{percent, "", "at least %s"}.say(values, solve.Span(0, states.Full)) + " full"
}

func signed(n int8, zero, below, above string) string {
	switch {
	case n < 0:
		return fmt.Sprintf(below, -int(n))
	case n > 0:
		return fmt.Sprintf(above, n)
	}
	return zero
}

func slope(values, all solve.Set) string {
	switch level := solve.Of(0); {
	case slices.Equal(values, level):
		return "level"
	case slices.Equal(values, all.Minus(level)):
		return "not level"
	}
	// With the sign bit turned over, the heights are in order.
	var heights []uint32
	for v := range values.All() {
		heights = append(heights, v^0x80)
	}
	return "height " + scale{show: func(n uint32) string { return fmt.Sprintf("%+d", int8(n^0x80)) }}.say(solve.Of(heights...), values)
}

func (p phraser) movement(values, all solve.Set) string {
	inDepot := solve.Span(uint32(resolve.InDepot), 0xFF)
	switch p.Unit.Type.Kind {
	case resolve.Aircraft:
		return "flight state " + scale{show: number}.say(values, all)
	case resolve.Road:
		inDepot = solve.Of(uint32(resolve.RoadInDepot))
	}
	switch inDepot = inDepot.Intersect(all); {
	case slices.Equal(values, inDepot):
		return "in a depot"
	case slices.Equal(values, all.Minus(inDepot)):
		return "not in a depot"
	}
	return "movement state " + scale{show: number}.say(values, all)
}
