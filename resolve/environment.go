package resolve

import "github.com/newgrf-go/newgrf/cargoset"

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

	// CargoNumbers gives, for each cargo slot, the number by which the set knows
	// the cargo, or 0xFF. If nil, the set knows cargoes by their slots.
	CargoNumbers []uint8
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
