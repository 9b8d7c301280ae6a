package resolve

import (
	"cmp"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// Environment is what a set brings to the meaning of its CargoSets: its
// parameters, and the tables through which it names cargoes and tracks.
type Environment struct {
	// GRFID is variable 25.
	GRFID Label
	// File is the set's place in the list of files loaded.
	File int
	// Format is the GRF version, 2 to 8; 0 means 8.
	Format uint8
	// Params are variable 7F.
	Params []uint32
	// PartScope is the Scope in which the set's articulation callback names vehicle types.
	PartScope Label
	// Texts are those that its callbacks name. It may be nil.
	Texts Texts

	// CargoNumbers gives, for each cargo slot, the number by which the set knows
	// the cargo, or 0xFF. If nil, the set knows cargoes by their slots.
	CargoNumbers []uint8
	// CargoTable is the reverse: the cargo for each number that the set's variables
	// take, or "". If nil, those are slots.
	CargoTable []Label
	// RailTable, RoadTable and TramTable are the set's translation tables, if it has any.
	RailTable, RoadTable, TramTable []Label
	// BadgeTable gives the badge for each parameter of variables 64, 65 and 7A.
	BadgeTable []string

	// Globals replace the answers of [Settings.Global], for those variables that
	// loading settles: 0D, 0E, 0F and 1E.
	Globals map[cargoset.Variable]uint32
	// DepotWidth is the width in pixels of a full-length rail vehicle in the
	// depot view (0 means 29), and DepotOffset how far down it is drawn there.
	DepotWidth, DepotOffset int
}

// before8 reports whether the set follows the rules of the older formats.
func (e *Environment) before8() bool { return e.Format != 0 && e.Format < 8 }

func (e *Environment) cargoNumber(cargo CargoType) uint8 {
	switch {
	case e.CargoNumbers == nil:
		return uint8(cargo)
	case int(cargo) < len(e.CargoNumbers):
		return e.CargoNumbers[cargo]
	}
	return 0xFF
}

var noEnvironment Environment

// environment is an Environment with what a Catalog has worked out for it.
type environment struct {
	*Environment
	set    feature.Set
	badges []badge
	// trackNumbers has the set's own number for each of the Catalog's rail types, and each road type.
	trackNumbers [2][]uint8
}

func newEnvironment(env *Environment) *environment {
	env = cmp.Or(env, &noEnvironment)
	return &environment{Environment: env, set: feature.Set{OldFormat: env.before8(), Params: env.Params, Loaded: env.Globals}}
}

// badge numbers a badge's label in a Catalog.
type badge uint32

// hasBadge returns all ones if the set has no badge with that number.
func (e *environment) hasBadge(among []badge, number uint32) uint32 {
	if uint64(number) >= uint64(len(e.badges)) {
		return math.MaxUint32
	}
	return bit(slices.Contains(among, e.badges[number]))
}

// indexEnvironments numbers badges, since some sets test hundreds in one lookup.
func (c *Catalog) indexEnvironments() {
	numbers := map[string]badge{}
	number := func(labels []string) (badges []badge) {
		for _, label := range labels {
			if numbers[label] == 0 {
				numbers[label] = badge(len(numbers) + 1)
			}
			badges = append(badges, numbers[label])
		}
		return badges
	}
	c.environments, c.badges = map[*Environment]*environment{}, map[VehicleTypeID][]badge{}
	for id, t := range c.VehicleTypes() {
		if len(t.Badges) > 0 {
			c.badges[id] = number(t.Badges)
		}
		if c.environments[t.Environment] == nil {
			env := newEnvironment(t.Environment)
			env.badges, env.trackNumbers = number(env.BadgeTable), [2][]uint8{c.trackNumbers(Train, env.Environment), c.trackNumbers(Road, env.Environment)}
			c.environments[t.Environment] = env
		}
	}
}
