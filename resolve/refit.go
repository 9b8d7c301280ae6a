package resolve

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/override"
)

// Refit fits those of the vehicle's [Vehicle.Parts] that can carry a cargo for
// it, and empties any whose cargo so changes. It is an error if none can, or if
// the consist is a wreck. A part whose type has no Refits stays as it is.
//
// Any vehicle takes a subtype from 0 to 15. A higher one is an error unless it
// is among [Vehicle.Subtypes].
func (v *Vehicle) Refit(cargo CargoType, subtype uint8) error {
	return v.consist.refitAsOffered(v.Parts(), fitting{cargo, subtype})
}

// ForceRefit is [Vehicle.Refit] to any subtype, and for wrecks too. It is for tools that show every state.
func (v *Vehicle) ForceRefit(cargo CargoType, subtype uint8) error {
	parts, to := v.Parts(), fitting{cargo, subtype}
	if err := v.consist.checkRefit(parts, to); err != nil {
		return err
	}
	v.consist.refit(parts, to)
	return nil
}

// Refit does as [Vehicle.Refit] for the whole consist.
func (c *Consist) Refit(cargo CargoType, subtype uint8) error {
	if err := c.check(); err != nil {
		return fmt.Errorf("cannot be refitted: %w", err)
	}
	return c.refitAsOffered(c.vehicles, fitting{cargo, subtype})
}

// fitting is what a vehicle is fitted to carry.
type fitting struct {
	cargo   CargoType
	subtype uint8
}

const (
	// freeSubtypes is how many subtypes a set need not list: sets and hosts often number liveries that have no text.
	freeSubtypes = 16
	// keepSubtype is no subtype: it asks the game's CmdRefitVehicle for one like the present one.
	keepSubtype = 0xFF
)

func (c *Consist) refitAsOffered(parts []*Vehicle, to fitting) error {
	if err := c.checkRefit(parts, to); err != nil {
		return err
	}
	catalog := c.home.world.catalog
	if c.Front().Crashed() {
		return fmt.Errorf("%s cannot be refitted: it is a wreck", catalog.describe(parts[0].TypeID()))
	}
	if to.subtype >= freeSubtypes && !slices.ContainsFunc(parts, to.offeredFor) {
		return fmt.Errorf("%s cannot be refitted for %v: its set lists no subtype %d",
			catalog.describe(parts[0].TypeID()), catalog.Cargo(to.cargo).Label, to.subtype)
	}
	c.refit(parts, to)
	return nil
}

func (c *Consist) checkRefit(parts []*Vehicle, to fitting) error {
	catalog := c.home.world.catalog
	if err := catalog.checkCargo(to.cargo); err != nil {
		return err
	}
	fits := func(v *Vehicle) bool { return v.refitsFor(to.cargo) || v.carries() && v.fitting() == to }
	if !slices.ContainsFunc(parts, fits) {
		return fmt.Errorf("%s cannot be refitted for %v", catalog.describe(parts[0].TypeID()), catalog.Cargo(to.cargo).Label)
	}
	return nil
}

func (v *Vehicle) carries() bool { return v.role < Shadow && v.Type().Carries() }

func (v *Vehicle) refitsFor(cargo CargoType) bool {
	return v.carries() && v.Type().Refits != 0 && v.Type().Cargoes().Has(cargo)
}

func (f fitting) offeredFor(v *Vehicle) bool {
	return v.role != Articulated && slices.Contains(v.Subtypes(f.cargo), f.subtype)
}

// refitted is what a refit would make of a part that carries something.
type refitted struct {
	v              *Vehicle
	changes        bool
	capacity, mail uint16
	cost           Pounds
}

// tryRefit keeps the order of the game's RefitVehicle: each part is asked for
// its capacity while all the others are as they were.
func tryRefit(parts []*Vehicle, to fitting) (results []refitted) {
	var cache variableCache
	for _, v := range parts {
		r := refitted{v: v, changes: v.refitsFor(to.cargo)}
		switch was := v.fitting(); {
		case r.changes:
			v.fit(to)
			r.capacity, r.mail = v.capacities(cache.ask)
			v.fit(was)
			r.cost = v.refitCost(cache.ask, to)
		case v.carries():
			r.capacity, r.mail = v.capacities(cache.ask)
		default:
			continue
		}
		results = append(results, r)
	}
	return results
}

// refit takes the capacities that tryRefit gives. Only a train is then asked again.
func (c *Consist) refit(parts []*Vehicle, to fitting) {
	for _, r := range tryRefit(parts, to) {
		if !r.changes {
			continue
		}
		if r.v.Cargo() != to.cargo {
			r.v.setFill(0, r.capacity)
		}
		r.v.fit(to)
		r.v.setCapacities(r.capacity, r.mail)
	}
	c.reshape()
}

func (f fitting) costParam(v *Vehicle) uint32 {
	m := v.match
	return uint32(m.catalog.Cargo(f.cargo).Classes)<<16 | uint32(f.subtype)<<8 | uint32(m.env.cargoNumber(f.cargo))
}

func (v *Vehicle) fitting() fitting { return fitting{v.Cargo(), v.Subtype()} }

// fit changes the cargo and subtype, and nothing that follows from them but the match.
func (v *Vehicle) fit(f fitting) {
	v.subtype = f.subtype
	v.rematch(f.cargo, v.engineAhead())
}

// engineAhead returns the type of the engine whose overrides the vehicle takes.
func (v *Vehicle) engineAhead() VehicleTypeID {
	for _, u := range slices.Backward(v.consist.vehicles[:v.index]) {
		if u.role == Engine && u.kind().OnGround() {
			return u.TypeID()
		}
	}
	return override.NoEngine
}
