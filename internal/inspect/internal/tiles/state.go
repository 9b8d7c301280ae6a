package tiles

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// State is a Site in some circumstances.
type State struct {
	Thing *Thing
	Site  *Site
	// Date, if it is Dated, is how far the game has run since the exhibit was built.
	Date  resolve.Date
	Dated bool
	// Waiting is how much of Cargo lies at a station.
	Cargo   resolve.CargoType
	Waiting uint32
	// Given has the values that the set sees in place of the exhibit's.
	Given map[feature.Input]uint32
}

// During calls then while the exhibit has the State's date and cargo.
func (s *State) During(then func()) {
	m := s.Site.Exhibit.Map
	if s.Dated {
		defer m.SetDate(m.Date())
		m.SetDate(s.Date)
	}
	// What takes no cargo has none.
	station := tile.Station{Building: s.Site.Exhibit.Building}
	if s.Waiting > 0 && s.Thing.isJoinable() && station.SetGoods(s.Cargo, tile.Goods{Waiting: s.Waiting}) == nil {
		defer station.SetGoods(s.Cargo, tile.Goods{}) //nolint:errcheck // It has just taken that cargo.
	}
	then()
}

// LookUp puts the Site's Question with the plain walk. Its Observer may be nil.
func (s *State) LookUp(o cargoset.Observer) probe.Outcome { return s.lookUp(o, nil) }

// lookUp adds the Given Inputs that it reads to a map, if there is one.
func (s *State) lookUp(o cargoset.Observer, used map[feature.Input]uint32) (outcome probe.Outcome) {
	v := &supposition{State: s, used: used}
	s.During(func() { outcome = s.Site.Ask(v.value, o) })
	return outcome
}

// supposition implements [feature.Subject], so that a Twin follows what is Given.
type supposition struct {
	*State
	used map[feature.Input]uint32
}

func (s *supposition) value(in feature.Input, own uint32) uint32 {
	value, given := s.Given[in]
	switch {
	case given && s.used != nil:
		s.used[in] = value
	case given:
	case in.Quantity.Twin != nil && len(s.Given) > 0 && !s.Site.Asked().Unbuilt:
		reader := feature.Reader{Subject: s}
		return reader.Twin(in).Value
	default:
		return own
	}
	return value
}

func (s *supposition) Read(in *feature.Input) uint32 { return s.value(*in, s.Site.Read(*in)) }

// The flags of a tile's State, besides "year", "day" and "cargo".
const (
	flagThing, flagQuestion = "vehicle", "ask"
	flagView, flagAt        = "layout", "at"
	flagWaiting, flagGiven  = "waiting", "given"
)

// Text returns the State as the command's flags. It leaves out what goes without saying.
func (s *State) Text() choose.State {
	first := s.Thing.Sites[0]
	text := choose.State{flagThing: naming.TileReference(s.Thing.Catalog, s.Thing.ID)}
	if s.Site.Place.Question != s.Thing.firstAsked().Place.Question {
		text[flagQuestion] = s.Site.Place.Question
	}
	if s.Site.View != first.View {
		text[flagView] = fmt.Sprint(int(s.Site.View) + 1)
	}
	if s.Thing.tileWords(s.Site.Place) != "" {
		text[flagAt] = fmt.Sprintf("%d,%d", s.Site.At.X, s.Site.At.Y)
	}
	if s.Dated {
		text["year"] = fmt.Sprint(s.Date.Year())
		if day := s.Date - resolve.DateOf(s.Date.Year(), 1, 1); day > 0 {
			text["day"] = fmt.Sprint(int(day))
		}
	}
	if s.Waiting > 0 {
		text["cargo"], text[flagWaiting] = s.Thing.Catalog.Game().Cargo(s.Cargo).Label.String(), fmt.Sprint(s.Waiting)
	}
	var given []string
	for in, value := range s.Given {
		given = append(given, fmt.Sprint(inputName(in), "=", value))
	}
	if slices.Sort(given); given != nil {
		text[flagGiven] = strings.Join(given, " ")
	}
	return text
}

// firstAsked returns the Site that a State has if it names none.
func (t *Thing) firstAsked() *Site {
	return t.Sites[max(0, slices.IndexFunc(t.Sites, func(s *Site) bool { return s.Asked().Graph != nil }))]
}

// ParseState is the reverse of [State.Text]. It also takes the view "purchase" for the menu.
func ParseState(c *tile.Catalog, text choose.State) (*State, error) {
	id, err := naming.Tile(c, text[flagThing])
	if err != nil {
		return nil, err
	}
	s := &State{}
	s.Thing, err = NewThing(c, id)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", naming.TileName(c.Type(id)), err)
	}
	for _, name := range slices.Sorted(maps.Keys(text)) {
		if !slices.Contains([]string{flagThing, flagQuestion, flagView, flagAt, flagWaiting, flagGiven, "year", "day", "cargo", "view"}, name) {
			return nil, fmt.Errorf("--%s is not for a tile type; --given sets any of its quantities", name)
		}
	}
	for _, parse := range []func(choose.State) error{s.parseSite, s.parseDate, s.parseCargo, s.parseGiven} {
		if err := parse(text); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *State) parseSite(text choose.State) error {
	view, err := text.ShownIn()
	if err != nil {
		return err
	}
	question := s.Thing.firstAsked().Place.Question
	if view == resolve.InPurchase {
		question = probe.Menu
	}
	sites := s.Thing.Sites
	for _, by := range []struct {
		flag, typed string
		of          func(*Site) string
	}{
		{flagQuestion, cmp.Or(text[flagQuestion], question), func(s *Site) string { return s.Place.Question }},
		{flagView, text[flagView], func(s *Site) string { return fmt.Sprint(int(s.View) + 1) }},
		{flagAt, text[flagAt], func(s *Site) string { return fmt.Sprintf("%d,%d", s.At.X, s.At.Y) }},
	} {
		typed := strings.ToLower(strings.Trim(strings.ReplaceAll(by.typed, " ", ""), "()"))
		var choices []string
		for _, site := range sites {
			if site.Asked().Graph != nil && !slices.Contains(choices, by.of(site)) {
				choices = append(choices, by.of(site))
			}
		}
		sites = slices.DeleteFunc(slices.Clone(sites), func(s *Site) bool { return typed != "" && by.of(s) != typed })
		if len(sites) == 0 {
			return fmt.Errorf("%s has no --%s %s; it has %s", naming.TileName(s.Thing.Type()), by.flag, by.typed, cmp.Or(strings.Join(choices, " "), "none"))
		}
	}
	s.Site = sites[0]
	return nil
}

func number(text choose.State, flag string, usual, most uint32) (uint32, error) {
	if text[flag] == "" {
		return usual, nil
	}
	n, err := strconv.ParseUint(text[flag], 10, 32)
	if err != nil || n > uint64(most) {
		return 0, fmt.Errorf("--%s %s is not a number from 0 to %d", flag, text[flag], most)
	}
	return uint32(n), nil
}

func (s *State) parseDate(text choose.State) error {
	year, err := number(text, "year", uint32(s.Site.Exhibit.Map.Date().Year()), feature.Year.Most)
	if err != nil {
		return err
	}
	day, err := number(text, "day", 0, feature.Day.Most)
	s.Date, s.Dated = resolve.DateOf(int(year), 1, 1)+resolve.Date(day), text["year"]+text["day"] != ""
	return err
}

func (s *State) parseCargo(text choose.State) (err error) {
	switch {
	case text["cargo"] == "" && text[flagWaiting] != "":
		return fmt.Errorf("--%s needs a --cargo", flagWaiting)
	case text["cargo"] == "":
		return nil
	}
	s.Cargo, err = naming.Cargo(s.Thing.Catalog.Game(), text["cargo"])
	if err != nil {
		return err
	}
	s.Waiting, err = number(text, flagWaiting, mostWaiting, feature.GoodsWaiting.Most)
	return err
}
