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

	"github.com/newgrf-go/newgrf/render"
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

// standing is where a consist's front is put: far enough from the edge of the map for any train.
var standing = resolve.Position{X: 1 << 15, Y: 1 << 15}

// Build buys the consist in a new World, and stands it on straight track.
func (s State) Build(catalog *resolve.Catalog) (*resolve.World, *resolve.Consist, error) {
	items, err := ParseConsist(s.Consist)
	if err != nil {
		return nil, nil, err
	}
	orders, err := items.orders(catalog)
	if err != nil {
		return nil, nil, err
	}
	world, err := s.world(catalog, orders)
	if err != nil {
		return nil, nil, err
	}
	direction, err := s.Facing()
	if err != nil {
		return nil, nil, err
	}
	consist, err := s.buy(world, orders)
	if err != nil {
		return nil, nil, err
	}
	consist.SetLoading(s.Loading)
	consist.SetReversed(s.Reversed)
	consist.SetSpeed(uint16(min(s.Speed, 0xFFFF)))
	consist.SetMotion(uint32(s.Motion))
	render.LineUp(catalog, consist, standing, direction)
	return world, consist, nil
}

func (s State) world(catalog *resolve.Catalog, orders []order) (*resolve.World, error) {
	var newest resolve.Date
	for _, o := range orders {
		newest = max(newest, catalog.VehicleType(o.id).Introduced)
	}
	date, err := s.Date(cmp.Or(newest, resolve.DefaultDate))
	if err != nil {
		return nil, err
	}
	livery, err := s.Livery()
	if err != nil {
		return nil, err
	}
	world := catalog.NewWorld()
	world.SetDate(date)
	world.SetLivery(livery)
	world.SetTick(uint16(s.Tick))
	world.Seed(s.Seed)
	return world, nil
}

// purchase is one bought vehicle, by its first part.
type purchase struct {
	*order
	first *resolve.Vehicle
}

// buy couples everything before it refits, and refits before it loads, since
// each step can change what the next one finds.
func (s State) buy(world *resolve.World, orders []order) (*resolve.Consist, error) {
	var purchases []purchase
	for i, o := range orders {
		for range o.count {
			bought, err := world.Buy(o.id)
			if err != nil {
				return nil, err
			}
			if purchases = append(purchases, purchase{&orders[i], bought.Front()}); len(purchases) == 1 {
				continue
			}
			if err := purchases[0].first.Consist().Append(bought); err != nil {
				return nil, fmt.Errorf("%s: %w", Name(world.Catalog().VehicleType(o.id)), err)
			}
		}
	}
	for _, p := range purchases {
		if err := s.refit(world.Catalog(), p); err != nil {
			return nil, err
		}
	}
	for _, p := range purchases {
		for _, part := range p.first.Parts() {
			s.Load.fill(part)
			for _, set := range p.settings {
				if err := set(part); err != nil {
					return nil, fmt.Errorf("%s: %w", Name(p.first.Type()), err)
				}
			}
		}
	}
	return purchases[0].first.Consist(), nil
}

func (s State) refit(catalog *resolve.Catalog, p purchase) error {
	if p.cargo != nil {
		if p.first.Refit(*p.cargo, p.subtype) != nil {
			return refitError(catalog, p)
		}
		return nil
	}
	if s.Cargo != "" {
		cargo, err := Cargo(catalog, s.Cargo)
		if err != nil || p.first.Refit(cargo, p.subtype) == nil {
			return err
		}
	}
	if p.subtype == 0 {
		return nil
	}
	return p.first.Refit(p.first.Cargo(), p.subtype)
}

func refitError(catalog *resolve.Catalog, p purchase) error {
	var labels []string
	for _, label := range Cargoes(catalog, p.first) {
		labels = append(labels, label.String())
	}
	return fmt.Errorf("%s %w for %s: it carries %s", Name(p.first.Type()), resolve.ErrCannotRefit,
		catalog.Cargo(*p.cargo).Label, cmp.Or(strings.Join(labels, ", "), "nothing"))
}
