package wording

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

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

func (p phraser) sentence() string {
	var clauses []string
	for _, t := range p.way.terms() {
		if clause := p.clause(t, p.way[t]); clause != "" && !slices.Contains(clauses, clause) {
			clauses = append(clauses, clause)
		}
	}
	if len(clauses) == 0 && len(p.way) > 0 {
		return "once bought"
	}
	return strings.Join(clauses, ", ")
}

func (p phraser) clause(t *solve.Term, values solve.Set) string {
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
		return vocabulary.Name(k.Input, p.Unit.Type.Kind, shift, k.Input.Bits>>shift)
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

// whose returns the words that go before a clause about another vehicle.
func (p phraser) whose(k states.Knob) string {
	at := k.Place
	switch distance := at.Offset - p.Self().Offset; {
	case k.Kind == states.Random, at == p.Self():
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
		return "behind " + choices(values, all, p.typeName)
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
		return "in the years " + years.say(values, all)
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

func (p phraser) ofVehicle(k states.Knob, values, all solve.Set) string {
	switch k.Kind {
	case states.Type:
		return "is " + choices(values, all, p.typeName)
	case states.Cargo:
		return strings.Replace(choices(values, all, func(slot uint32) string {
			cargo := p.Stock.Catalog.Cargo(resolve.CargoType(slot))
			return cmp.Or(strings.ToLower(cargo.Name), cargo.Label.String(), "no cargo")
		}), "any but", "any cargo but", 1)
	case states.Subtype:
		return "subtype " + scale{number, "", amounts.upTo}.say(values, solve.Span(0, 0xFF))
	case states.Fill:
		return fill(values)
	case states.Capacity:
		return "capacity " + amounts.say(values, all)
	case states.Built:
		return "built " + years.say(values, all)
	case states.Age:
		return "aged " + amounts.say(values, all) + " days"
	case states.Serviced:
		return "serviced " + dates.say(values, all)
	case states.Random:
		return p.random()
	case states.Turn:
		return choices(values, all, func(n uint32) string { return signed(int8(n<<5)>>5, "in line", "turned %d left", "turned %d right") })
	case states.Rise:
		return slope(values)
	case states.Movement:
		return p.movement(values, all)
	case states.Supplied, states.Observed:
		return p.name(k) + " " + amounts.say(values, all)
	}
	return switches[k.Kind][values[0].Low%2]
}

// random gives the chance of all the random bits in the way at once.
func (p phraser) random() string {
	some, all := uint64(1), uint64(1)
	for t, values := range p.way {
		if t.IsKnob() && label(t).Kind == states.Random && all < 1<<56 {
			some, all = some*values.Count(), all*t.Possible.Count()
		}
	}
	return "at random (" + chance(some, all) + ")"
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

func slope(values solve.Set) string {
	// With the sign bit turned over, the heights are in order.
	var heights []uint32
	for v := range values.All() {
		heights = append(heights, v^0x80)
	}
	return "height " + scale{show: func(n uint32) string { return fmt.Sprintf("%+d", int8(n^0x80)) }}.say(solve.Of(heights...), values)
}

func (p phraser) movement(values, all solve.Set) string {
	inDepot := solve.Span(uint32(resolve.InDepot), 0xFF)
	switch kind := p.Unit.Type.Kind; {
	case kind == resolve.Aircraft:
		return "flight state " + scale{show: number}.say(values, all)
	case kind == resolve.Road:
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
