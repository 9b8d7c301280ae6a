package tiles

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// This file puts Facts into words. A quantity that has no phrase of its own is spoken of by its name.

// choices are the phrases for quantities whose values have names. but is for [wording.Choices].
var choices = map[*feature.Quantity]struct {
	lead, but string
	names     []string
}{
	feature.Terrain:            {"on", "", terrainNames},
	feature.TrackTerrain:       {"on", "", terrainNames},
	feature.TileSlope:          {"on slope", "other than", slopeNames},
	feature.ConstructionStage:  {"in construction stage", "", []string{"0", "1", "2", "3"}},
	feature.GroundSpriteOffset: {"on", "", []string{"conventional rail", "monorail", "maglev"}},
	feature.WaterClass:         {"with", "", []string{"no water", "sea", "a canal", "a river"}},
	feature.StopKind:           {"for", "", []string{"buses", "lorries", "passing traffic"}},
	feature.TownZone:           {"in the town's", "", []string{"edge", "outskirts", "outer suburb", "inner suburb", "centre"}},
	feature.TileClass: {"with", "anything but", []string{
		"bare land", "rail", "road", "a house", "trees", "a station", "water", "the map's edge", "an industry", "a tunnel or bridge", "an object",
	}},
}

// slopeNames are NML's, which go by the corners that are raised.
var slopeNames = []string{
	"FLAT", "W", "S", "SW", "E", "EW", "SE", "WSE", "N", "NW", "NS", "NWS", "NE", "ENW", "SEN",
	23: "STEEP_S", 27: "STEEP_W", 29: "STEEP_N", 30: "STEEP_E",
}

var terrainNames = []string{"grass", "desert", "rainforest", "", "snow"}

// flags are the phrases for 0 and for 1.
var flags = map[*feature.Quantity][2]string{
	feature.IsPlatform:     {"with no platform", "with a platform"},
	feature.IsRoadStop:     {"with no road stop", "with a road stop"},
	feature.IsCustom:       {"with one of the game's own stations", "with a set's station"},
	feature.SameSet:        {"with nothing of this set", "with something of this set"},
	feature.SameBuilding:   {"with nothing of this station", "with more of this station"},
	feature.HasRail:        {"with no rail", "with rail"},
	feature.Reserved:       {"not reserved", "reserved for a train"},
	feature.RailIsOverlaid: {"on the base set's track", "on a set's track"},
	feature.CrossingBarred: {"at an open crossing", "at a barred crossing"},
	feature.TrackSeesTown:  {"where no town is known", ""}, // The clause about the zone says enough.
	feature.InDepot:        {"outside a depot", "in a depot"},
}

var randoms = []*feature.Quantity{feature.TileRandom, feature.BuildingRandom, feature.TrackRandom, feature.PlaceHash}

// chanceSteps are few, since a set may hash all 16 of a building's bits.
const chanceSteps = 200

func isRandom(knob solve.Expr) bool { return slices.Contains(randoms, inputOf(knob).Quantity) }

// HasWords implements [subject.Subject].
func (s *Subject) HasWords(tie solve.Expr) bool { return wording.IsRandom(s, tie, isRandom) }

// Clauses implements [subject.Subject].
func (s *Subject) Clauses(facts []solve.Fact) (clauses []subject.Clause) {
	isSite := func(f solve.Fact) bool { return f.Term == s.Knob(siteNumber) }
	// The Site comes first, and all of the Subject's are named if the path does not narrow them.
	sites := solve.Span(0, uint32(len(s.sites[0])-1))
	if i := slices.IndexFunc(facts, isSite); i >= 0 {
		sites = facts[i].Values
	}
	clauses = append(clauses, subject.Clause{Tail: s.ofSites(sites)})
	for _, f := range facts {
		switch {
		case isSite(f), goesWithoutSaying(f, facts):
		case wording.IsRandom(s, f.Term, isRandom):
			clauses = append(clauses, subject.Clause{Tail: wording.Random(s, facts, isRandom, chanceSteps)})
		case f.Term.Is(symbolic.Input):
			clauses = append(clauses, s.ofKnob(f, facts))
		default:
			clauses = append(clauses, subject.Clause{Tail: ofTie(f)})
		}
	}
	said := map[subject.Clause]bool{{}: true}
	return slices.DeleteFunc(clauses, func(clause subject.Clause) bool {
		repeated := said[clause]
		said[clause] = true
		return repeated
	})
}

// narrowing lists what a neighbour may be. Each is asked only of one that is all the earlier ones.
var narrowing = []*feature.Quantity{feature.IsPlatform, feature.IsRoadStop, feature.IsCustom, feature.SameSet, feature.SameBuilding, feature.LocalID}

// goesWithoutSaying reports whether another Fact says more of the same neighbour.
func goesWithoutSaying(f solve.Fact, facts []solve.Fact) bool {
	if !f.Term.Is(symbolic.Input) || f.Values.Has(0) {
		return false
	}
	in := inputOf(f.Term)
	rank := slices.Index(narrowing[:4], in.Quantity)
	return rank >= 0 && slices.ContainsFunc(facts, func(g solve.Fact) bool {
		return g.Term.Is(symbolic.Input) && inputOf(g.Term).Place == in.Place && slices.Index(narrowing, inputOf(g.Term).Quantity) > rank
	})
}

// lineWords says how far a station goes on from a tile.
func lineWords(in feature.Input, values, all solve.Set) string {
	line := feature.PlatformLine(in.Param)
	count, what, side := wording.Amounts.Say(values, all), "tile", "north"
	if line&feature.AcrossPlatforms != 0 {
		what = "platform"
	}
	if count == "0" {
		count = "no"
	}
	if count != "1" && count != "up to 1" {
		what += "s"
	}
	if line&feature.WithinSection != 0 {
		what += " of its section"
	}
	if in.Quantity == feature.LineFromSouth {
		side = "south"
	}
	return fmt.Sprintf("with %s %s to the %s", count, what, side)
}

// ofSites names a whole view, or a tile of every view, where it can.
func (s *Subject) ofSites(numbers solve.Set) string {
	const mostNames = 2
	thing, chosen := s.things[s.latest()], map[Place]bool{}
	for n := range numbers.All() {
		chosen[s.sites[0][n].Place] = true
	}
	partial, all := map[uint8]bool{}, true
	for _, site := range thing.Sites {
		if site.Place.Question == s.Site(0).Place.Question && !chosen[site.Place] {
			partial[site.View], all = true, false
		}
	}
	var places []Place
	named := map[uint8]bool{}
	for n := range numbers.All() {
		place := s.sites[0][n].Place
		if all {
			break
		}
		if partial[place.View] || !named[place.View] {
			places, named[place.View] = append(places, place), true
		}
	}
	var names []string
	for _, place := range places[:min(len(places), mostNames+1)] {
		name := thing.ViewWords(place.View)
		if partial[place.View] {
			name = thing.Words(place)
		}
		names = append(names, name)
	}
	if len(names) > mostNames {
		return fmt.Sprintf("%s or %d others", names[0], len(places)-1)
	}
	return wording.Either(names)
}

func (s *Subject) ofKnob(f solve.Fact, facts []solve.Fact) subject.Clause {
	in, all := inputOf(f.Term), s.Domain(f.Term, true)
	if !f.Values.Within(all) {
		all = s.Domain(f.Term, false)
	}
	switch {
	case all.Within(f.Values):
		return subject.Clause{}
	case in.Quantity == feature.CargoSlot, in.Quantity == amountWaiting:
		return subject.Clause{Tail: s.ofWaiting(facts)}
	case in.Place != feature.Place{}:
		return subject.Clause{Lead: s.ofValues(in, f.Values, all) + " at", Item: placeWords(in.Place)}
	}
	return subject.Clause{Tail: s.ofValues(in, f.Values, all)}
}

// ofWaiting says the cargo and its amount together.
func (s *Subject) ofWaiting(facts []solve.Fact) string {
	amount, cargo := "", "cargo"
	for _, f := range facts {
		if !f.Term.Is(symbolic.Input) {
			continue
		}
		switch all := s.Domain(f.Term, false); inputOf(f.Term).Quantity {
		case amountWaiting:
			amount = wording.Amounts.Say(f.Values, all) + " units of "
		case feature.CargoSlot:
			cargo = s.cargoNames(f.Values, all)
		}
	}
	return "with " + amount + cargo + " waiting"
}

func (s *Subject) cargoNames(slots, all solve.Set) string {
	var names []string
	if slots.Has(noCargo) {
		names = append(names, "nothing")
	}
	slots, all = slots.Minus(solve.Of(noCargo)), all.Minus(solve.Of(noCargo))
	if all.Within(slots) {
		names = append(names, "cargo")
	} else if len(slots) > 0 {
		names = append(names, wording.Choices(slots, all, "any cargo but", s.cargoName))
	}
	return wording.Either(names)
}

func (s *Subject) ofValues(in feature.Input, values, all solve.Set) string {
	q := in.Quantity
	switch {
	case q == feature.ConstructionStage && slices.Equal(values, solve.Of(tile.Finished)):
		return "finished"
	case q == feature.ConstructionStage && slices.Equal(values, solve.Span(0, tile.Finished-1)):
		return "under construction"
	case q == feature.TileSlope && slices.Equal(values, solve.Of(0)):
		return "on level land"
	case q == feature.TileSlope && slices.Equal(all.Minus(values), solve.Of(0)):
		return "on a slope"
	}
	if phrase, ok := choices[q]; ok {
		return phrase.lead + " " + wording.Choices(values, all, phrase.but, func(n uint32) string { return phrase.names[n] })
	}
	if phrase, ok := flags[q]; ok {
		return phrase[values.Hull().Low]
	}
	switch {
	case q == feature.Year:
		return "in the years " + wording.Years.Say(values, all)
	case q == feature.StationTile && slices.Equal(values, all.Intersect(alongX)):
		return "along NE–SW"
	case q == feature.StationTile && slices.Equal(values, all.Minus(alongX)):
		return "along NW–SE"
	case q == feature.LineFromNorth, q == feature.LineFromSouth:
		return lineWords(in, values, all)
	case q == feature.WaitingInSlot && s.cargoes().Has(in.Param):
		return "with " + wording.Amounts.Say(values, all) + " units of " + s.cargoName(in.Param)
	case q == feature.LocalID:
		return "with ID " + wording.Amounts.Say(values, all)
	case q == feature.StationTile:
		return "with tile type " + wording.Amounts.Say(values, all)
	}
	return q.Name + argument(in) + " " + wording.Amounts.Say(values, all)
}

// alongX has the even numbers of a station's tiles.
var alongX = func() (even solve.Set) {
	for n := uint32(0); n <= feature.StationTile.Most; n += 2 {
		even = append(even, solve.Range{Low: n, High: n})
	}
	return even
}()

func (s *Subject) cargoName(slot uint32) string {
	cargo := s.things[0].Catalog.Game().Cargo(resolve.CargoType(slot))
	return cmp.Or(strings.ToLower(cargo.Name), cargo.Label.String())
}

func placeWords(p feature.Place) string {
	x, y := p.Tiles()
	if p.From == feature.Parent {
		return fmt.Sprintf("(%d, %d) from the north corner", x, y)
	}
	return strings.ReplaceAll(fmt.Sprintf("(%+d, %+d)", x, y), "+0", "0")
}

// ofTie can only name the knobs.
func ofTie(f solve.Fact) string {
	const mostNames = 3
	var names []string
	for _, knob := range f.Term.Inputs() {
		in := knob.Label.(feature.Input)
		name := in.Quantity.Name
		switch {
		case in.Quantity == feature.LineFromNorth, in.Quantity == feature.LineFromSouth:
			name = "the station's size"
		case in.Quantity == siteNumber:
			continue
		case in.Place != feature.Place{}:
			name = "what is nearby"
		case slices.Contains(randoms, in.Quantity):
			name = "chance"
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) > mostNames {
		names = append(names[:mostNames], "more")
	}
	if names == nil {
		return ""
	}
	return "depending on " + strings.Join(names, " and ")
}

// Situation says which tile is asked what, and in which circumstances.
func (s *State) Situation() string {
	text := s.Text()
	words := []string{aboutQuestion(s.Site.Asked()), s.Thing.Words(s.Site.Place)}
	s.During(func() { words = append(words, fmt.Sprint("on ", s.Site.Exhibit.Map.Date())) })
	if s.Waiting > 0 {
		words = append(words, fmt.Sprintf("with %d %s waiting", s.Waiting, text["cargo"]))
	}
	if text[flagGiven] != "" {
		words = append(words, "given "+text[flagGiven])
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), ", ")
}

func aboutQuestion(q *probe.Question) string {
	switch {
	case q.Name == probe.Menu:
		return "the picture in the menu"
	case q.Gives == probe.Number:
		return "the callback " + q.Name
	case q.Gives == probe.Sprites:
		return "the " + q.Name
	}
	return "the tile"
}
