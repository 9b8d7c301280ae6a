package wording

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/inspect/choose"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/inspect/internal/states"
	"github.com/newgrf-go/newgrf/inspect/vocabulary"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

const purchaseList = "in the purchase list"

// phraser puts one way into words.
type phraser struct {
	*states.Subject
	way way
}

func (p phraser) clauses() (clauses []string) {
	for _, t := range p.way.terms() {
		if clause := p.clause(t, p.way[t]); clause != "" && !slices.Contains(clauses, clause) {
			clauses = append(clauses, clause)
		}
	}
	if len(clauses) == 0 && len(p.way) > 0 {
		return []string{"once bought"}
	}
	return clauses
}

func (p phraser) clause(t *solve.Term, values solve.Set) string {
	if isRandom(t) {
		return p.random()
	}
	k, named := t.Label.(states.Knob)
	if !named {
		var names []string
		for _, knob := range t.Knobs() {
			if name := p.name(label(knob)); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		return "for some values of " + strings.Join(names, " and ")
	}
	all := domain(p.Subject, t)
	if len(values.Minus(all)) > 0 && t.IsKnob() {
		all = t.Possible
	}
	if k.Kind < states.Type {
		return cmp.Or(p.ofTrain(k, values, all), p.ofJourney(k, values, all))
	}
	return p.whose(k) + p.ofVehicle(k, values, all)
}

// name returns what to call a knob in a test that cannot be put more plainly.
func (p phraser) name(k states.Knob) string {
	if k.Kind >= states.Supplied {
		shift := uint8(bits.TrailingZeros32(k.Input.Bits))
		name := vocabulary.Name(k.Input, p.Unit.Type.Kind, shift, k.Input.Bits>>shift)
		if k.Input.Variable == cargoset.VarNeighbour && k.Input.Offset == 0 {
			name += " of another vehicle"
		}
		return name
	}
	return cmp.Or(names[k.Kind], "its state")
}

var names = map[states.Kind]string{
	states.Ahead: "the position", states.Behind: "the position from the end",
	states.RunAhead: "the position among its type", states.RunBehind: "the position among its type",
	states.CountAhead: "the numbers of other types", states.CountBehind: "the numbers of other types",
	states.Year: "the date", states.Day: "the date", states.Speed: "the speed", states.Motion: "the motion counter", states.Tick: "the tick counter",
	states.Direction: "the direction", states.X: "the place on the map", states.Y: "the place on the map",
	states.Type: "the other vehicles", states.Cargo: "the cargo", states.Subtype: "the subtype", states.Fill: "the load", states.Capacity: "the capacity",
	states.Built: "the year built", states.Age: "the age", states.Serviced: "the last service", states.Random: "the random bits",
	states.Turn: "the bend", states.Rise: "the slope",
}

func (p phraser) typeName(id uint32) string {
	return choose.Name(p.Stock.Catalog.VehicleType(resolve.VehicleTypeID(id)))
}

func (p phraser) ofTrain(k states.Knob, values, all solve.Set) string {
	side := "ahead"
	if k.Kind == states.Behind || k.Kind == states.RunBehind || k.Kind == states.CountBehind {
		side = "behind"
	}
	switch k.Kind {
	case states.Engine:
		return "behind " + strings.Replace(choices(values, all, p.typeName), anyBut, "any engine but ", 1)
	case states.Ahead, states.Behind:
		end := map[string]string{"ahead": "first", "behind": "last"}[side] + " in the train"
		switch {
		case slices.Equal(values, solve.Of(0)):
			return end
		case slices.Equal(all.Minus(values), solve.Of(0)):
			return "not " + end
		}
		return "with " + amounts.say(values, all) + " " + side
	case states.RunAhead, states.RunBehind:
		return fmt.Sprintf("with %s of its type just %s", amounts.say(values, all), side)
	case states.CountAhead, states.CountBehind:
		for id, t := range p.Stock.Catalog.VehicleTypes() {
			if t.Kind == resolve.Train && uint32(t.LocalID) == k.Number && (t.Scope == p.Unit.Type.Scope || t.Scope == "") {
				return fmt.Sprintf("with %s of %s %s", amounts.say(values, all), p.typeName(uint32(id)), side)
			}
		}
		return fmt.Sprintf("with %s of train %d %s", amounts.say(values, all), k.Number, side)
	case states.RunLength:
		return "in a run of " + amounts.say(values, all) + " of its type"
	case states.Length:
		lengths := scale{func(n uint32) string { return number(n + 1) }, amounts.downTo, amounts.upTo}
		return "in a train of " + lengths.say(values, all)
	}
	return ""
}

func view(values solve.Set) string {
	var places []string
	built, unbuilt := values.Intersect(states.BuiltViews), values.Intersect(states.UnbuiltViews)
	if !slices.Equal(built, states.BuiltViews) {
		if slices.Equal(states.BuiltViews.Minus(built), solve.Of(uint32(resolve.OnMap))) {
			places, built = append(places, "in windows"), nil
		}
		for v := range built.All() {
			places = append(places, vocabulary.View(resolve.View(v)))
		}
	} else if len(unbuilt) > 0 {
		places = append(places, "once bought")
	}
	if unbuilt.Has(uint32(resolve.InPurchase)) {
		places = append(places, purchaseList)
	} else if len(unbuilt) > 0 {
		places = append(places, vocabulary.View(resolve.InPreview))
	}
	return either(places)
}

// switches hold the words for 0 and for 1.
var switches = map[states.Kind][2]string{
	states.Leap:      {"not in a leap year", "in a leap year"},
	states.Loading:   {"under way", "at a station"},
	states.Reversed:  {"not reversed", "reversed"},
	states.Flipped:   {"not flipped", "flipped"},
	states.Unloading: {"not unloading", "unloading"},
	states.Hidden:    {"in the open", "in a depot or tunnel"},
	states.Stopped:   {"not stopped", "stopped"},
	states.Crashed:   {"not crashed", "crashed"},
	states.Prototype: {"not a prototype", "a prototype"},
}

var dates = scale{func(d uint32) string { return resolve.Date(d).String() }, years.downTo, years.upTo}

func (p phraser) ofJourney(k states.Knob, values, all solve.Set) string {
	switch k.Kind {
	case states.View:
		return view(values)
	case states.Year:
		return strings.NewReplacer("in from", "from", "in until", "until").Replace("in " + scale{number, "until %s", "from %s on"}.say(values, all))
	case states.Day:
		return "on " + scale{show: func(day uint32) string {
			month, dayOfMonth := states.MonthAndDay(day)
			return fmt.Sprint(dayOfMonth, " ", month)
		}}.say(values, all)
	case states.Date:
		return "date " + dates.say(values, all)
	case states.Speed:
		return "speed " + amounts.say(values, all)
	case states.Motion, states.Tick, states.X, states.Y:
		shown, count := frames(values)
		name := map[states.Kind]string{states.Motion: "frame", states.Tick: "tick phase", states.X: "x step", states.Y: "y step"}[k.Kind]
		return fmt.Sprintf("%s %s of %d", name, scale{show: func(n uint32) string { return number(n + 1) }}.say(shown, shown), count)
	case states.Direction:
		return "facing " + choices(values, all, func(d uint32) string { return spriteset.Direction(d).String() })
	case states.Track:
		return "on " + choices(values, all, func(id uint32) string { return p.Stock.Catalog.Tracks(p.Unit.Type.Kind)[id].Label.String() })
	case states.FirstColour, states.SecondColour:
		name := map[states.Kind]string{states.FirstColour: "company colour ", states.SecondColour: "second colour "}[k.Kind]
		return name + choices(values, all, func(c uint32) string { return resolve.Colour(c).String() })
	}
	return switches[k.Kind][values[0].Low%2]
}
