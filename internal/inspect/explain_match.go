package inspect

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// Match says which CargoOverride a lookup began with.
type Match struct {
	// Chosen names it, as in "default" or "for COAL behind Swift Express", or is "none".
	Chosen string `json:"chosen"`
	Why    string `json:"why"`
	// Others names the rest of the vehicle's.
	Others []string `json:"others,omitempty"`
}

func (q explained) match() Match {
	all := q.set.Catalog.Overrides(q.Vehicle.TypeID())
	best, found := q.best(all)
	m := Match{Chosen: "none"}
	for _, o := range all {
		if found && o == best {
			m.Chosen = q.overrideName(o)
		} else {
			m.Others = append(m.Others, q.overrideName(o))
		}
	}
	switch {
	case q.Vehicle.Role() == resolve.Shadow:
		m.Why = "a shadow is drawn from its aircraft's sprites"
	case q.Vehicle.Type().BuiltIn.Only:
		m.Why = "the vehicle's sprite_id asks for the game's own sprites"
	case len(all) == 0:
		m.Why = "no set gives the vehicle graphics"
	case q.IsRotor():
		m.Why = "a rotor takes only the helicopter's override for itself"
	case found && (best.HasEngine || best.HasCargo):
		m.Why = q.whyNarrow(best)
	default:
		m.Why = q.whyNoOther(all)
	}
	return m
}

func (q explained) best(all []override.CargoOverride) (override.CargoOverride, bool) {
	id := q.Vehicle.TypeID()
	switch {
	case q.Vehicle.Role() == resolve.Shadow, q.Vehicle.Type().BuiltIn.Only:
		return override.CargoOverride{}, false
	case q.IsRotor():
		best, _ := override.NewTable(all).Best(override.Key{Vehicle: id, Engine: id, Cargo: override.NoCargo})
		return best, best.HasEngine
	case q.Unbought():
		return override.NewTable(all).Best(override.Key{Vehicle: id, Engine: override.NoEngine, Cargo: override.Purchase})
	}
	return q.Vehicle.Override()
}

func (q explained) overrideName(o override.CargoOverride) string {
	switch {
	case o.HasEngine && q.Vehicle.Type().Kind == resolve.Aircraft:
		return "for the rotor"
	case o.HasEngine && o.HasCargo:
		return fmt.Sprintf("for %s behind %s", q.cargoName(o.Cargo), q.engineName(o))
	case o.HasEngine:
		return "behind " + q.engineName(o)
	case o.HasCargo:
		return "for " + q.cargoName(o.Cargo)
	}
	return "default"
}

func (q explained) engineName(o override.CargoOverride) string {
	return naming.Name(q.set.Catalog.VehicleType(o.Engine))
}

func (q explained) cargoName(slot resolve.CargoType) string {
	if slot == override.Purchase {
		return "the purchase list"
	}
	return q.set.Catalog.Cargo(slot).Label.String()
}

func (q explained) whyNarrow(best override.CargoOverride) string {
	switch {
	case best.HasEngine && best.HasCargo:
		return "it names both the engine and the cargo, which nothing beats"
	case best.HasEngine:
		return "it names the engine, which beats any that names only a cargo"
	case q.Unbought():
		return "the vehicle is not yet bought"
	}
	return "it names the cargo that the vehicle is fitted for"
}

func (q explained) whyNoOther(all []override.CargoOverride) string {
	switch {
	case q.Unbought():
		return "there is none for the purchase list"
	case q.set.Catalog.Cargo(q.Vehicle.Cargo()).Unused:
		return "the vehicle has no cargo, and none names an engine that it is behind"
	case q.Vehicle.Type().Kind.OnGround() && slices.ContainsFunc(all, func(o override.CargoOverride) bool { return o.HasEngine }):
		return fmt.Sprintf("none fits %s, or an engine that the vehicle is behind", q.cargoName(q.Vehicle.Cargo()))
	}
	return "there is none for " + q.cargoName(q.Vehicle.Cargo())
}
