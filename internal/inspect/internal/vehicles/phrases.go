package vehicles

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/arith"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/trains"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vocabulary"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file puts Facts into words. A quantity that has no phrase of its own is spoken of by its name.

// order is that in which quantities are spoken of. The types of other vehicles stand at nil, and all the rest last.
var order = []*feature.Quantity{
	subject.View, feature.CargoSlot, feature.Subtype, feature.Fill, feature.Loading, feature.Built, feature.Year,
	nearestEngine, feature.Ahead, feature.Behind, feature.RunAhead, feature.RunBehind, countAhead, countBehind,
	feature.Day, feature.LeapYear, feature.Reversed, feature.Speed, feature.Motion, feature.Tick, feature.Direction,
	feature.Track, feature.FirstColour, feature.SecondColour, feature.X, feature.Y,
	nil, feature.Image, feature.Capacity, feature.Age, feature.Serviced, feature.Random, feature.Turn, feature.OffsetZ, feature.Movement,
}

func rank(k knob) int {
	if k.class == trait && k.table != nil {
		return slices.Index(order, nil)
	}
	if i := slices.Index(order, k.Quantity); i >= 0 {
		return i
	}
	return len(order) + k.Quantity.Index
}

func (p *part) Clauses(facts []solve.Fact) (clauses []subject.Clause) {
	slices.SortStableFunc(facts, func(f, g solve.Fact) int {
		a, b := p.knobsOf(f.Term), p.knobsOf(g.Term)
		return cmp.Or(cmp.Compare(min(len(a), 2), min(len(b), 2)), rank(a[0])-rank(b[0]), cmp.Compare(a[0].Place.Offset, b[0].Place.Offset))
	})
	for _, f := range facts {
		var clause subject.Clause
		switch {
		case wording.IsRandom(p, f.Term, isRandom):
			clause.Tail = wording.Random(p, facts, isRandom, chanceSteps)
		case f.Term.Is(symbolic.Input):
			clause = p.ofKnob(f, facts)
		default:
			clause.Tail = cmp.Or(p.ofTie(f), p.ofAnyTie(f.Term))
		}
		if clause.Tail != "" && !slices.Contains(clauses, clause) {
			clauses = append(clauses, clause)
		}
	}
	if len(clauses) == 0 && len(facts) > 0 {
		return []subject.Clause{{Tail: "once bought"}}
	}
	return clauses
}

func (p *part) HasWords(tie solve.Expr) bool {
	return wording.IsRandom(p, tie, isRandom) || p.ofTie(solve.Fact{Term: tie, Values: solve.Set{tie.Bounds()}}) != ""
}

const chanceSteps = 20_000

func isRandom(term solve.Expr) bool { return labelOf(term).Quantity == feature.Random }

// ofLie are the quantities that say how a vehicle lies on the track. Sets test them of several vehicles together.
var ofLie = []*feature.Quantity{feature.Turn, feature.OffsetZ, feature.Hidden}

func (p *part) ofKnob(f solve.Fact, facts []solve.Fact) subject.Clause {
	k, all := labelOf(f.Term), p.Domain(f.Term, true)
	if !f.Values.Within(all) {
		all = p.Domain(f.Term, false)
	}
	if k.Quantity == feature.Built {
		f.Values = p.builtBy(f.Values, facts)
	}
	switch {
	case k.class == extent:
		return subject.Clause{Tail: p.ofTrain(k, f.Values, all)}
	case k.Quantity.Owner == feature.Shared, k.Quantity == feature.Direction:
		return subject.Clause{Tail: p.ofJourney(k, f.Values, all)}
	case k.Quantity == feature.Subtype:
		return subject.Clause{Tail: p.whose(k) + p.subtype(k, f.Values, facts)}
	}
	switch whose, words := p.whose(k), p.ofVehicle(k, f.Values, all); {
	case words == "":
		return subject.Clause{}
	case k.version == subject.After:
		return subject.Clause{Tail: whose + words + " in the new version"}
	case slices.Contains(ofLie, k.Quantity), k.table != nil:
		return subject.Clause{Item: strings.TrimSpace(whose), Tail: words}
	default:
		return subject.Clause{Tail: whose + words}
	}
}

// builtBy leaves out the ranges of years that lie wholly in the future.
func (p *part) builtBy(years solve.Set, facts []solve.Fact) solve.Set {
	for _, f := range facts {
		for f.Term == p.Knob(feature.Year) && len(years) > 1 && years[len(years)-1].Low > f.Values.Hull().High {
			years = years[:len(years)-1]
		}
	}
	return years
}

// ofTie has words for the date and for the sum of the counts on both sides, and none for anything else.
func (p *part) ofTie(f solve.Fact) string {
	if n := f.Term.Node; n.Label == feature.DateOf {
		return "date " + dates.Say(f.Values, solve.Set{f.Term.Bounds()})
	}
	knobs := p.knobsOf(f.Term)
	if len(knobs) == 2 && knobs[0].class == extent && knobs[1].class == extent && isSum(f.Term) {
		// What the term comes to with nothing on either side stands for the Piece alone.
		alone := f.Term.Bounds().Low
		all := solve.Span(alone, alone+trains.MostVehicles-uint32(p.Size))
		total := wording.Amounts
		total.Show = func(n uint32) string { return wording.Number(n - alone + uint32(p.Size)) }
		words := total.Say(f.Values.Intersect(all), all)
		switch pair := [2]*feature.Quantity{knobs[0].Quantity, knobs[1].Quantity}; {
		case words == "":
		case pair == lengths:
			return "in a train of " + words
		case pair == [2]*feature.Quantity{feature.RunAhead, feature.RunBehind}:
			return "in a run of " + words + " of its type"
		}
	}
	return ""
}

// ofAnyTie can only name the knobs.
func (p *part) ofAnyTie(tie solve.Expr) string {
	var all []string
	for _, k := range p.knobsOf(tie) {
		if name := nameOf(k); !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return "for some values of " + strings.Join(all, " and ")
}

func isSum(term solve.Expr) bool {
	if n := term.Node; term.Is(symbolic.Operation) {
		return n.Op == arith.Add && isSum(n.A) && isSum(n.B)
	}
	return term.IsConstant() || term.Is(symbolic.Input)
}

// nameOf returns what to call a knob in a test that cannot be put more plainly.
func nameOf(k knob) string {
	switch {
	case k.class == trait && !k.own:
		return "the other vehicles"
	case k.Field != nil && k.Field.Name == "":
		return fmt.Sprintf("var[0x%02X]", uint16(k.Field.Variable.Number))
	case k.Field != nil:
		return k.Field.Name
	}
	return "the " + cmp.Or(names[k.Quantity], k.Quantity.Name)
}

var names = map[*feature.Quantity]string{
	feature.Ahead: "position", feature.Behind: "position from the end",
	feature.RunAhead: "position among its type", feature.RunBehind: "position among its type",
	countAhead: "numbers of other types", countBehind: "numbers of other types",
	feature.Year: "date", feature.Day: "date", feature.LeapYear: "date", feature.Motion: "motion counter", feature.Tick: "tick counter",
	feature.X: "place on the map", feature.Y: "place on the map", feature.Z: "height",
	feature.CargoSlot: "cargo", feature.Fill: "load", feature.Built: "year built", feature.Serviced: "last service",
	feature.Random: "random bits", feature.Turn: "bend", feature.OffsetZ: "slope", feature.Image: "way that it is turned",
}

func (p *part) typeName(id uint32) string {
	if resolve.VehicleTypeID(id) == override.NoEngine {
		return "no engine"
	}
	return naming.Name(p.stock.Catalog.VehicleType(resolve.VehicleTypeID(id)))
}

// typeNames names the types that have one of some values in a table.
func (p *part) typeNames(k knob, values solve.Set) string {
	enginesOnly := k.Place == (feature.Place{From: feature.Parent}) && values.Meets(k.table.ofEngines)
	key := namesKey{k.table, string(values.AppendTo(nil)), enginesOnly}
	return p.stock.names.Get(key, func() string { return p.listTypes(k.table, values, enginesOnly) })
}

type namesKey struct {
	table       *table
	values      string
	enginesOnly bool
}

func (p *part) listTypes(of *table, values solve.Set, enginesOnly bool) string {
	var some, all []uint32
	for id := range p.stock.railTypes.All() {
		t := p.stock.Catalog.VehicleType(resolve.VehicleTypeID(id))
		inUse := !t.Disabled || len(p.stock.Catalog.Overrides(resolve.VehicleTypeID(id))) > 0
		if enginesOnly {
			inUse = p.stock.engines.Has(id)
		}
		if inUse {
			all = append(all, id)
		}
		if inUse && values.Has(of.values[id]) {
			some = append(some, id)
		}
	}
	return cmp.Or(wording.Choices(solve.Of(some...), solve.Of(all...), "anything but", p.typeName), "a part of another vehicle")
}

func (p *part) ofTrain(k knob, values, all solve.Set) string {
	side := [...]string{"ahead", "behind"}[sides[k.Quantity]]
	end := [...]string{"first", "last"}[sides[k.Quantity]] + " in the train"
	switch q := k.Quantity; {
	case q == nearestEngine:
		return "behind " + wording.Choices(values, all, "any engine but", p.typeName)
	case k.table != nil:
		return fmt.Sprintf("with %s of %s %s", howMany(values, all), p.typeNames(k, solve.Of(1)), side)
	case q == feature.RunAhead, q == feature.RunBehind:
		return fmt.Sprintf("with %s of its type just %s", howMany(values, all), side)
	case slices.Equal(values, solve.Of(0)):
		return end
	case slices.Equal(all.Minus(values), solve.Of(0)):
		return "not " + end
	}
	return "with " + wording.Amounts.Say(values, all) + " " + side
}

func howMany(values, all solve.Set) string {
	if slices.Equal(values, solve.Of(0)) {
		return "none"
	}
	return wording.Amounts.Say(values, all)
}

func view(values solve.Set) string {
	var places []string
	built, unbuilt := values.Intersect(subject.BuiltViews), values.Intersect(subject.UnbuiltViews)
	if !slices.Equal(built, subject.BuiltViews) {
		switch others := subject.BuiltViews.Minus(built); {
		case slices.Equal(others, solve.Of(uint32(resolve.OnMap))):
			places, built = append(places, "in windows"), nil
		case others.Count() == 1:
			places, built = append(places, "anywhere but "+vocabulary.View(resolve.View(others[0].Low))), nil
		}
		for v := range built.All() {
			places = append(places, vocabulary.View(resolve.View(v)))
		}
	} else if len(unbuilt) > 0 {
		places = append(places, "once bought")
	}
	if unbuilt.Has(uint32(resolve.InPurchase)) {
		places = append(places, wording.PurchaseList)
	} else if len(unbuilt) > 0 {
		places = append(places, vocabulary.View(resolve.InPreview))
	}
	return wording.Either(places)
}

var dates = wording.Scale{Show: func(d uint32) string { return resolve.Date(d).String() }, DownTo: wording.Years.DownTo, UpTo: wording.Years.UpTo}

func (p *part) ofJourney(k knob, values, all solve.Set) string {
	switch k.Quantity {
	case subject.View:
		return view(values)
	case feature.Year:
		years := wording.Scale{Show: wording.Number, DownTo: "until %s", UpTo: "from %s on"}
		return strings.NewReplacer("in from", "from", "in until", "until").Replace("in " + years.Say(values, all))
	case feature.Day:
		return "on " + wording.Scale{Show: func(day uint32) string { return resolve.Date(day).Time().Format("2 January") }}.Say(values, all)
	case feature.Direction:
		return wording.Facing(values)
	case feature.FirstColour:
		return "company colour " + colours(values, all)
	case feature.SecondColour:
		return "second colour " + colours(values, all)
	}
	return plainly(k, values, all)
}

func colours(values, all solve.Set) string {
	return wording.Choices(values, all, "other than", func(c uint32) string { return resolve.Colour(c).String() })
}

// switches hold the words for 0 and for 1, where the quantity's name will not do.
var switches = map[*feature.Quantity][2]string{
	feature.LeapYear:     {"not in a leap year", "in a leap year"},
	feature.Loading:      {"under way", "at a station"},
	feature.PoweredWagon: {"without wagon power", "with wagon power"},
	feature.Hidden:       {"in the open", "in a depot or tunnel"},
}

var phases = map[*feature.Quantity]string{
	feature.Motion: "frame", feature.Tick: "tick phase", feature.X: "x position", feature.Y: "y position", feature.Z: "z position",
}

// plainly says the values of any knob.
func plainly(k knob, values, all solve.Set) string {
	q, name := k.Quantity, k.Quantity.Name
	if k.Field != nil {
		name = nameOf(k)
	}
	words, isSwitch := switches[q]
	switch {
	case counters[q] > 0:
		shown, count := wording.Frames(values)
		frames := wording.Scale{Show: func(n uint32) string { return wording.Number(n + 1) }}
		return fmt.Sprintf("%s %s of %d", cmp.Or(phases[q], name+" step"), frames.Say(shown, shown), count)
	case k.most != 1:
		return name + " " + wording.Amounts.Say(values, all)
	case !isSwitch:
		words = [2]string{"not " + name, name}
	}
	return words[values[0].Low]
}
