// Package builtin lists what the game has before any set is loaded: its
// vehicles, their sprite numbers and its cargoes. Sets change and extend these.
package builtin

import "github.com/newgrf-go/newgrf/resolve"

// Vehicle is one of the game's own vehicles.
type Vehicle struct {
	Name string
	// Introduced counts days from [Epoch], and Life is in years.
	Introduced uint16
	Life       uint8
	Climates   Climates
	// Cargo is a slot, so its meaning depends on the climate.
	Cargo                  resolve.CargoType
	Capacity, MailCapacity uint16
	TopSpeed               uint16
	// Image is an index for [Sprites].
	Image  uint8
	Traits Traits
	Figures
}

// Figures are the rest of a Vehicle's statistics.
type Figures struct {
	// ModelLife is for how many years it is made, or [MadeForever].
	ModelLife, ReliabilityDecay uint8
	// Cost and RunningCost are factors of a [BasePrice].
	Cost, RunningCost uint8
	Power             resolve.Horsepower
	Weight            resolve.Tonnes
	Acceleration      uint8
}

// MadeForever is the ModelLife of a model that is never retired.
const MadeForever = 0xFF

// Epoch is 1 January 1920, from which short dates count.
const Epoch resolve.Date = 701265

const noCargo = 0xFF

// Climates is a set of climates, as the format's property holds it.
type Climates uint8

const (
	temperate Climates = 1 << iota
	arctic
	tropic
	toyland
	earthly  = temperate | arctic | tropic
	anywhere = earthly | toyland
)

// Has reports whether the climate is in the set.
func (c Climates) Has(climate resolve.Climate) bool { return c>>climate&1 != 0 }

// Traits are the yes-or-no facts about a Vehicle.
type Traits uint16

// The traits. All but the last three are for rail vehicles.
const (
	Wagon Traits = 1 << iota
	DualHeaded
	MultipleUnit
	Diesel
	Electric
	Monorail
	Maglev
	Refittable // of a ship
	Helicopter
	Large // of a plane
)

// Has reports whether the trait is in the set.
func (t Traits) Has(trait Traits) bool { return t&trait != 0 }

// Vehicles returns the vehicles of a kind, indexed by the ID that sets know
// them by. The caller must not change them.
func Vehicles(kind resolve.Kind) []Vehicle {
	return [...][]Vehicle{trains, roadVehicles, ships, aircraft}[kind]
}

// The GRFIDs of files that the game runs ahead of all sets.
const (
	// Fallback has the sprites that a base set may lack.
	Fallback resolve.Label = "\xFF\xFF\xFF\xFE"
	// OpenGFX is the extra file of the base set that comes with the game.
	OpenGFX resolve.Label = "\xFFOT\x01"
)

// LastVehicleSprite is the highest of the game's sprite numbers that a vehicle shows: a turning rotor.
const LastVehicleSprite = 3904

// Traction returns what drives a rail vehicle. A wagon counts as steam.
func (v *Vehicle) Traction() resolve.Traction {
	switch {
	case v.Traits.Has(Diesel):
		return resolve.Diesel
	case !v.Traits.Has(Electric):
		return resolve.Steam
	case v.Traits.Has(Monorail):
		return resolve.Monorail
	case v.Traits.Has(Maglev):
		return resolve.Maglev
	}
	return resolve.Electric
}
