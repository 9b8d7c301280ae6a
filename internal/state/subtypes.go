package state

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/resolve"
)

// A subtype's name depends on the date, the cargo and the engine, so both ways of translating buy the consist.

// NumberSubtypes gives a Value to each Setting of a subtype that has only a Name.
// If the vehicle has that subtype only for another cargo, and no cargo is given for it, it gets that cargo too.
func (s State) NumberSubtypes(catalog *resolve.Catalog) (State, error) {
	isNamed := func(setting Setting) bool { return setting.Name != "" }
	return s.changeSubtypes(catalog, isNamed, func(v *resolve.Vehicle, settings []Setting, i int) ([]Setting, error) {
		_, hasCargo := last(settings, feature.CargoSlot)
		refit, err := naming.Subtype(catalog, v, settings[i].Name, !hasCargo)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", naming.Name(v.Type()), err)
		}
		settings[i].Value, settings[i].Name = uint32(refit.Subtype), ""
		if refit.Cargo != v.Cargo() {
			settings = append(settings, Setting{Quantity: feature.CargoSlot, Value: uint32(refit.Cargo)})
		}
		return slices.Clip(settings), nil
	})
}

// NameSubtypes gives a Name to each Setting of a subtype that has one of its own. Without a consist, none has.
func (s State) NameSubtypes(catalog *resolve.Catalog) State {
	isSubtype := func(setting Setting) bool { return setting.Quantity == feature.Subtype }
	named, err := s.changeSubtypes(catalog, isSubtype, func(v *resolve.Vehicle, settings []Setting, i int) ([]Setting, error) {
		settings[i].Name = naming.SubtypeReference(v, uint8(settings[i].Value))
		return settings, nil
	})
	if err != nil {
		return s
	}
	return named
}

// changeSubtypes calls change with a copy of a Vehicle's Settings, for each of them that is wanted.
func (s State) changeSubtypes(catalog *resolve.Catalog, wanted func(Setting) bool, change func(*resolve.Vehicle, []Setting, int) ([]Setting, error)) (State, error) {
	if !slices.ContainsFunc(s.Vehicles, func(v Vehicle) bool { return slices.ContainsFunc(v.Settings, wanted) }) {
		return s, nil
	}
	world, err := s.world(catalog)
	if err != nil {
		return s, err
	}
	firsts, err := s.buy(world)
	if err != nil {
		return s, err
	}
	s.Vehicles = slices.Clone(s.Vehicles)
	for n := range s.Vehicles {
		v := &s.Vehicles[n]
		for i, setting := range v.Settings {
			if !wanted(setting) {
				continue
			}
			v.Settings, err = change(firsts[n], slices.Clone(v.Settings), i)
			if err != nil {
				return s, err
			}
		}
	}
	return s, nil
}
