package tiles

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// This file puts Facts into words. A quantity that has no phrase of its own is spoken of by its name.

// choices are the phrases for quantities whose values have names.
var choices = map[*feature.Quantity]struct {
	lead  string
	names []string
}{
	feature.Terrain:            {"on", terrainNames},
	feature.TrackTerrain:       {"on", terrainNames},
	feature.ConstructionStage:  {"in construction stage", []string{"0", "1", "2", "3"}},
	feature.GroundSpriteOffset: {"on", []string{"conventional rail", "monorail", "maglev"}},
	feature.WaterClass:         {"with", []string{"no water", "sea", "a canal", "a river"}},
	feature.StopKind:           {"for", []string{"buses", "lorries", "passing traffic"}},
	feature.TileClass: {"with", []string{
		"bare land", "rail", "road", "a house", "trees", "a station", "water", "the map's edge", "an industry", "a tunnel or bridge", "an object",
	}},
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
	feature.InDepot:        {"outside a depot", "in a depot"},
}

var randoms = []*feature.Quantity{feature.TileRandom, feature.BuildingRandom, feature.TrackRandom, feature.PlaceHash}

// Clauses implements [subject.Subject].
func (s *Subject) Clauses(facts []solve.Fact) (clauses []string) {
	isSite := func(f solve.Fact) bool { return f.Term == s.Knob(siteNumber) }
	// The Site comes first, and all of the Subject's are named if the path does not narrow them.
	sites := solve.Span(0, uint32(len(s.sites[0])-1))
	if i := slices.IndexFunc(facts, isSite); i >= 0 {
		sites = facts[i].Values
	}
	clauses = append(clauses, s.ofSites(sites))
	for _, f := range facts {
		switch {
		case isSite(f), goesWithoutSaying(f, facts):
		case f.Term.Is(symbolic.Input):
			clauses = append(clauses, s.ofKnob(f))
		default:
			clauses = append(clauses, ofTie(f))
		}
	}
	said := map[string]bool{"": true}
	return slices.DeleteFunc(clauses, func(clause string) bool {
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
func lineWords(in feature.Input, count string) string {
	line := feature.PlatformLine(in.Param)
	what, side := "tiles", "north"
	if line&feature.AcrossPlatforms != 0 {
		what = "platforms"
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
	const mostNames = 3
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
	var names []string
	for n := range numbers.All() {
		place := s.sites[0][n].Place
		if all || len(names) > mostNames {
			break
		}
		name := thing.ViewWords(place.View)
		if partial[place.View] {
			name = thing.Words(place)
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) > mostNames {
		names[mostNames] = "others"
	}
	return wording.Either(names)
}

func (s *Subject) ofKnob(f solve.Fact) string {
	in, all := inputOf(f.Term), s.Domain(f.Term, true)
	if !f.Values.Within(all) {
		all = s.Domain(f.Term, false)
	}
	if all.Within(f.Values) {
		return ""
	}
	q, where := in.Quantity, placeWords(in.Place)
	switch {
	case q == feature.ConstructionStage && slices.Equal(f.Values, solve.Of(tile.Finished)):
		return "finished" + where
	case q == feature.ConstructionStage && slices.Equal(f.Values, solve.Span(0, tile.Finished-1)):
		return "under construction" + where
	}
	if phrase, ok := choices[q]; ok {
		return phrase.lead + " " + wording.Choices(f.Values, all, func(n uint32) string { return phrase.names[n] }) + where
	}
	if phrase, ok := flags[q]; ok {
		return phrase[f.Values.Hull().Low] + where
	}
	switch {
	case q == feature.Year:
		return "in the years " + wording.Years.Say(f.Values, all)
	case q == feature.CargoSlot:
		return "with " + wording.Choices(f.Values, all, s.cargoName) + " waiting"
	case q == amountWaiting:
		return wording.Amounts.Say(f.Values, all) + " units of it"
	case q == feature.TileSlope && slices.Equal(f.Values, solve.Of(0)):
		return "on level land" + where
	case q == feature.TileSlope && slices.Equal(all.Minus(f.Values), solve.Of(0)):
		return "on a slope" + where
	case q == feature.StationTile && slices.Equal(f.Values, all.Intersect(alongX)):
		return "along NE–SW" + where
	case q == feature.StationTile && slices.Equal(f.Values, all.Minus(alongX)):
		return "along NW–SE" + where
	case q == feature.LineFromNorth, q == feature.LineFromSouth:
		return lineWords(in, wording.Amounts.Say(f.Values, all))
	case q == feature.WaitingInSlot && s.cargoes().Has(in.Param):
		return "with " + wording.Amounts.Say(f.Values, all) + " units of " + s.cargoName(in.Param)
	case q == feature.LocalID:
		return "with ID " + wording.Amounts.Say(f.Values, all) + where
	case q == feature.StationTile:
		return "with tile type " + wording.Amounts.Say(f.Values, all) + where
	case slices.Contains(randoms, q):
		return "at random (" + wording.Chance(f.Values.Count(), all.Count()) + ")"
	}
	return q.Name + argument(in) + " " + wording.Amounts.Say(f.Values, all) + where
}

// alongX has the even numbers of a station's tiles.
var alongX = func() (even solve.Set) {
	for n := uint32(0); n <= feature.StationTile.Most; n += 2 {
		even = append(even, solve.Range{Low: n, High: n})
	}
	return even
}()

func (s *Subject) cargoName(slot uint32) string {
	if slot == noCargo {
		return "nothing"
	}
	cargo := s.things[0].Catalog.Game().Cargo(resolve.CargoType(slot))
	return cmp.Or(strings.ToLower(cargo.Name), cargo.Label.String())
}

func placeWords(p feature.Place) string {
	x, y := p.Tiles()
	switch {
	case p.From == feature.Parent:
		return fmt.Sprintf(" at (%d, %d) from the north corner", x, y)
	case p != feature.Place{}:
		return fmt.Sprintf(" at (%+d, %+d)", x, y)
	}
	return ""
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
