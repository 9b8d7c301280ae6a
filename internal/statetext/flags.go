package statetext

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Flag is one key of a [Text].
type Flag struct {
	// Usage has the name of its value in back quotes, unless it is a Switch, which is "true" or "false".
	Name, Usage string
	Switch      bool
	// Literal is set for numbers and switches, which JSON does not quote.
	Literal bool

	parse        func(catalog *resolve.Catalog, s *state.State, text string) error
	format       func(catalog *resolve.Catalog, s state.State) string
	needsCatalog bool
}

// Flags lists them all.
var Flags = []Flag{
	{
		Name: "consist", Usage: "`vehicles` to couple, front first, as in \"Loco, 3x Hopper:coal:50%\"",
		parse: parseVehicles, format: formatVehicles, needsCatalog: true,
	},
	{
		Name: "cargo", Usage: "refit whatever can carry this `cargo`, given by name or label",
		parse: parseCargo, format: formatCargo, needsCatalog: true,
	},
	quantityFlag("load", state.Percent, "how full the vehicles are, in `percent`"),
	quantityFlag("year", feature.Year, "the `year` in the game (default: when the vehicles appear)"),
	quantityFlag("day", feature.DayOfYear, "`days` since 1 January of that year"),
	{Name: "colours", Usage: "one or two company `colours` (default \"blue,yellow\")", parse: parseColours, format: formatColours},
	quantityFlag("direction", feature.Direction, "`compass` point that the consist faces (default W)"),
	{Name: "view", Usage: "`place` where it is shown: " + strings.Join(viewNames, ", ") + " (default map)", parse: parseView, format: formatView},
	quantityFlag("speed", feature.Speed, "`speed` in the game's unit: about km/h, or twice that for road vehicles and ships"),
	quantityFlag("motion", feature.Motion, "motion `counter`, in 256ths of an animation step"),
	quantityFlag("tick", feature.Tick, "the game's tick `counter`"),
	quantityFlag("loading", feature.Loading, "the consist stands at a station"),
	quantityFlag("reversed", feature.Reversed, "the train has reversed"),
	quantityFlag("company", feature.Company, "the company's `number`, from 0"),
	quantityFlag("snow-line", feature.SnowLine, "`height` of the snow line in the arctic climate, in levels (default 10)"),
	quantityFlag("date-fraction", feature.DateFraction, "`part` of the day that has passed, in 65536ths"),
	quantityFlag("game-mode", feature.GameMode, "`mode`: 0 for the title screen, 1 for a game, 2 for the scenario editor (default 1)"),
	{Name: "seed", Usage: "`number` that decides the vehicles' random bits", parse: parseSeed, format: formatSeed, Literal: true},
}

func flagNamed(name string) (Flag, error) {
	i := slices.IndexFunc(Flags, func(f Flag) bool { return f.Name == name })
	if i < 0 {
		return Flag{}, fmt.Errorf("a state has no flag %q", name)
	}
	return Flags[i], nil
}

func quantityFlag(name string, q *feature.Quantity, usage string) Flag {
	return Flag{
		Name: name, Usage: usage, Switch: isSwitch(q), Literal: q != state.Percent && q != feature.Direction,
		parse: func(_ *resolve.Catalog, s *state.State, text string) error {
			value, err := parseValue(name, q, text)
			if q != feature.Year || value != 0 { // year 0 is none
				s.Set(q, value)
			}
			return err
		},
		format: func(_ *resolve.Catalog, s state.State) string {
			value, _ := s.Get(q)
			return formatValue(q, value)
		},
	}
}

func isSwitch(q *feature.Quantity) bool { return q.Most == 1 }

// parseValue reads a value of a Quantity. The name is for its error.
func parseValue(name string, q *feature.Quantity, text string) (uint32, error) {
	switch {
	case q == state.Percent:
		words := strings.NewReplacer("empty", "0", "full", "100").Replace(naming.Fold(text))
		n, err := wholeNumber("a load in per cent", strings.TrimSuffix(words, "%"), uint64(q.Most))
		return uint32(n), err
	case q == feature.Direction:
		return parseDirection(text)
	case isSwitch(q):
		return parseSwitch(name, text)
	case q.Owner == feature.Relative:
		n, err := strconv.ParseInt(text, 10, 17)
		if err != nil {
			return 0, fmt.Errorf("%s must be a whole number from -65536 to 65535, not %q", name, text)
		}
		return uint32(n) & q.Most, nil
	}
	if n, err := wholeNumber(name, text, math.MaxUint64); err == nil {
		switch q {
		case feature.Tick, feature.Motion: // counters wrap round
			return uint32(n) & q.Most, nil
		case feature.Speed, feature.MaxAge: // sets see no more than the most
			return uint32(min(n, uint64(q.Most))), nil
		}
	}
	n, err := wholeNumber(name, text, uint64(q.Most))
	return uint32(n), err
}

func formatValue(q *feature.Quantity, value uint32) string {
	switch {
	case q == state.Percent:
		return fmt.Sprint(value, "%")
	case q == feature.Direction:
		return spriteset.Direction(value).String()
	case isSwitch(q):
		return strconv.FormatBool(value != 0)
	case q.Owner == feature.Relative && value > q.Most/2:
		return fmt.Sprint(int32(value | ^q.Most))
	}
	return fmt.Sprint(value)
}

// wholeNumber reads decimal, or hex after 0x. A leading 0 does not mean octal.
func wholeNumber(name, text string, most uint64) (uint64, error) {
	digits, base := strings.TrimPrefix(naming.Fold(text), "+"), 10
	if hex, ok := strings.CutPrefix(digits, "0x"); ok {
		digits, base = hex, 16
	}
	n, err := strconv.ParseUint(digits, base, 64)
	if err != nil || n > most {
		return 0, fmt.Errorf("%s must be a whole number from 0 to %d, not %q", name, most, text)
	}
	return n, nil
}

func parseSwitch(name, text string) (uint32, error) {
	switch on, err := strconv.ParseBool(text); {
	case err != nil:
		return 0, fmt.Errorf("%s must be true or false, not %q", name, text)
	case on:
		return 1, nil
	}
	return 0, nil
}

func parseDirection(text string) (uint32, error) {
	for d := range spriteset.Direction(spriteset.Directions) {
		if naming.Fold(text) == naming.Fold(d.String()) {
			return uint32(d), nil
		}
	}
	return 0, fmt.Errorf("unknown direction %q: use N, NE, E, SE, S, SW, W or NW", text)
}

func parseCargo(catalog *resolve.Catalog, s *state.State, text string) error {
	cargo, err := naming.Cargo(catalog, text)
	s.Set(feature.CargoSlot, uint32(cargo))
	return err
}

func formatCargo(catalog *resolve.Catalog, s state.State) string {
	if cargo, ok := s.Get(feature.CargoSlot); ok {
		return catalog.Cargo(resolve.CargoType(cargo)).Label.String()
	}
	return ""
}

// parseColours lets one colour serve as both.
func parseColours(_ *resolve.Catalog, s *state.State, text string) error {
	first, second, _ := strings.Cut(text, ",")
	names := []string{first, cmp.Or(second, first)}
	for i, q := range []*feature.Quantity{feature.FirstColour, feature.SecondColour} {
		var colour resolve.Colour
		if err := colour.UnmarshalText([]byte(strings.TrimSpace(names[i]))); err != nil {
			return err
		}
		s.Set(q, uint32(colour))
	}
	return nil
}

func formatColours(_ *resolve.Catalog, s state.State) string {
	return s.Livery().First.String() + "," + s.Livery().Second.String()
}

var (
	viewNames = []string{"map", "depot", "details", "list", "purchase", "preview"}
	views     = []resolve.View{resolve.OnMap, resolve.InDepotView, resolve.InDetails, resolve.InList, resolve.InPurchase, resolve.InPreview}
)

func parseView(_ *resolve.Catalog, s *state.State, text string) error {
	i, err := naming.Among("view", text, viewNames)
	s.View = views[i]
	return err
}

func formatView(_ *resolve.Catalog, s state.State) string {
	if i := slices.Index(views, s.View); i >= 0 {
		return viewNames[i]
	}
	return fmt.Sprint(uint8(s.View))
}

func parseSeed(_ *resolve.Catalog, s *state.State, text string) (err error) {
	s.Seed, err = wholeNumber("seed", text, math.MaxUint64)
	return err
}

func formatSeed(_ *resolve.Catalog, s state.State) string { return fmt.Sprint(s.Seed) }
