package choose

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// State describes a consist and its circumstances in a person's words.
// The zero value of each field is its default; [State.Flags] describes them.
type State struct {
	Consist   string  `json:"consist,omitzero"`
	Cargo     string  `json:"cargo,omitzero"`
	Load      Percent `json:"load,omitzero"`
	Year      int     `json:"year,omitzero"`
	Day       uint    `json:"day,omitzero"`
	Colours   string  `json:"colours,omitzero"`
	Direction string  `json:"direction,omitzero"`
	View      string  `json:"view,omitzero"`
	Speed     uint    `json:"speed,omitzero"`
	Motion    uint    `json:"motion,omitzero"`
	Tick      uint    `json:"tick,omitzero"`
	Loading   bool    `json:"loading,omitzero"`
	Reversed  bool    `json:"reversed,omitzero"`
	Seed      uint64  `json:"seed,omitzero"`
}

// Flags returns flags that set the fields. Their defaults are the fields' present values.
func (s *State) Flags() *flag.FlagSet {
	f := flag.NewFlagSet("state", flag.ContinueOnError)
	f.StringVar(&s.Consist, "consist", s.Consist, "`vehicles` to couple, front first, as in \"Loco, 3x Hopper:coal:50%\"")
	f.StringVar(&s.Cargo, "cargo", s.Cargo, "refit whatever can carry this `cargo`, given by name or label")
	f.TextVar(&s.Load, "load", s.Load, "how full the vehicles are, in `percent`")
	f.IntVar(&s.Year, "year", s.Year, "the `year` in the game (default: when the vehicles appear)")
	f.UintVar(&s.Day, "day", s.Day, "`days` since 1 January of that year")
	f.StringVar(&s.Colours, "colours", s.Colours, "one or two company `colours` (default \""+defaultColours+"\")")
	f.StringVar(&s.Direction, "direction", s.Direction, "`compass` point that the consist faces (default W)")
	f.StringVar(&s.View, "view", s.View, "`place` where it is shown: "+strings.Join(viewNames, ", ")+" (default map)")
	f.UintVar(&s.Speed, "speed", s.Speed, "`speed` in the game's unit: about km/h, or twice that for road vehicles and ships")
	f.UintVar(&s.Motion, "motion", s.Motion, "motion `counter`, in 256ths of an animation step")
	f.UintVar(&s.Tick, "tick", s.Tick, "the game's tick `counter`")
	f.BoolVar(&s.Loading, "loading", s.Loading, "the consist stands at a station")
	f.BoolVar(&s.Reversed, "reversed", s.Reversed, "the train has reversed")
	f.Uint64Var(&s.Seed, "seed", s.Seed, "`number` that decides the vehicles' random bits")
	return f
}

// Query returns the fields that are set, under their flags' names.
func (s State) Query() url.Values {
	query, defaults := url.Values{}, new(State).Flags()
	s.Flags().VisitAll(func(f *flag.Flag) {
		if f.DefValue != defaults.Lookup(f.Name).DefValue {
			query.Set(f.Name, f.DefValue)
		}
	})
	return query
}

// Args returns command-line arguments that give the state, not quoted for any shell.
func (s State) Args() (args []string) {
	query := s.Query()
	for _, name := range slices.Sorted(maps.Keys(query)) {
		args = append(args, "--"+name+"="+query.Get(name))
	}
	return args
}

// ParseQuery is the reverse of [State.Query]. It ignores other keys and empty values.
func ParseQuery(query url.Values) (s State, err error) {
	s.Flags().VisitAll(func(f *flag.Flag) {
		if value := query.Get(f.Name); value != "" && f.Value.Set(value) != nil {
			err = errors.Join(err, fmt.Errorf("%s cannot be %q", f.Name, value))
		}
	})
	return s, err
}

const defaultColours = "blue,yellow"

// Livery returns the company colours. One colour serves as both.
func (s State) Livery() (resolve.Livery, error) {
	first, second, _ := strings.Cut(cmp.Or(s.Colours, defaultColours), ",")
	var livery resolve.Livery
	if err := livery.First.UnmarshalText([]byte(strings.TrimSpace(first))); err != nil {
		return livery, err
	}
	err := livery.Second.UnmarshalText([]byte(strings.TrimSpace(cmp.Or(second, first))))
	return livery, err
}

// Date returns the day that Year and Day give. Without a Year, Day counts from the fallback.
func (s State) Date(fallback resolve.Date) (resolve.Date, error) {
	if s.Year < 0 || s.Year > resolve.MaxYear || s.Day > 365 {
		return 0, fmt.Errorf("the year must be from 1 to %d, and the day from 0 to 365", resolve.MaxYear)
	}
	if s.Year != 0 {
		fallback = resolve.DateOf(s.Year, time.January, 1)
	}
	return fallback + resolve.Date(s.Day), nil
}

var (
	viewNames = []string{"map", "depot", "details", "list", "purchase", "preview"}
	views     = []resolve.View{resolve.OnMap, resolve.InDepotView, resolve.InDetails, resolve.InList, resolve.InPurchase, resolve.InPreview}
)

// ShownIn returns the view that View names.
func (s State) ShownIn() (resolve.View, error) {
	i, err := Among("view", cmp.Or(s.View, viewNames[0]), viewNames)
	return views[i], err
}

// ViewName returns what [State.View] calls a view, or "" if there is no such view.
func ViewName(view resolve.View) string {
	if i := slices.Index(views, view); i >= 0 {
		return viewNames[i]
	}
	return ""
}

// Facing returns the direction that Direction names.
func (s State) Facing() (spriteset.Direction, error) {
	for d := range spriteset.Direction(spriteset.Directions) {
		if strings.EqualFold(cmp.Or(s.Direction, "W"), d.String()) {
			return d, nil
		}
	}
	return 0, fmt.Errorf("unknown direction %q: use N, NE, E, SE, S, SW, W or NW", s.Direction)
}

// Of returns the state with a consist of just one vehicle.
func (s State) Of(catalog *resolve.Catalog, id resolve.VehicleTypeID) State {
	s.Consist = Items{{Vehicle: Reference(catalog, id)}}.String()
	return s
}
