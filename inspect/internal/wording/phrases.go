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
