package state

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// ErrNoVehicle is the error for a consist with nothing in it.
var ErrNoVehicle = errors.New("the consist names no vehicle")

// standing is where a consist's front is put: far enough from the edge of the map for any train.
var standing = resolve.Position{X: 1 << 15, Y: 1 << 15}

// Build buys the consist in a new World, and stands it on straight track.
func (s State) Build(catalog *resolve.Catalog) (*resolve.World, *resolve.Consist, error) {
	world, err := s.world(catalog)
	if err != nil {
		return nil, nil, err
	}
	firsts, err := s.buy(world)
	if err != nil {
		return nil, nil, err
	}
	consist := firsts[0].Consist()
	consist.SetLoading(s.value(feature.Loading) != 0)
	consist.SetReversed(s.value(feature.Reversed) != 0)
	consist.SetSpeed(uint16(s.value(feature.Speed)))
	consist.SetMotion(s.value(feature.Motion))
	for _, v := range consist.Vehicles() {
		fill(v, int(s.value(Percent)))
	}
	if err := s.apply(firsts, false); err != nil {
		return nil, nil, err
	}
	render.LineUp(catalog, consist, standing, spriteset.Direction(s.value(feature.Direction)))
	return world, consist, s.apply(firsts, true)
}

func (s State) world(catalog *resolve.Catalog) (*resolve.World, error) {
	world := catalog.NewWorld()
	world.SetDate(s.Date(catalog))
	world.SetLivery(s.Livery())
	world.SetTick(uint16(s.value(feature.Tick)))
	world.Seed(s.Seed)
	for _, setting := range s.Settings {
		variable, ok := hosted[setting.Quantity]
		if !ok {
			continue
		}
		if err := world.SetVariable(variable, setting.Value); err != nil {
			return nil, err
		}
	}
	return world, nil
}

// buy returns the first part of each of the Vehicles. It couples everything
// before it refits, since an engine can change what its wagons take.
func (s State) buy(world *resolve.World) ([]*resolve.Vehicle, error) {
	if len(s.Vehicles) == 0 {
		return nil, ErrNoVehicle
	}
	firsts := make([]*resolve.Vehicle, len(s.Vehicles))
	for i, v := range s.Vehicles {
		bought, err := world.Buy(v.Type)
		if err != nil {
			return nil, err
		}
		firsts[i] = bought.Front()
		if i == 0 {
			continue
		}
		if err := firsts[0].Consist().Append(bought); err != nil {
			return nil, fmt.Errorf("%s: %w", naming.Name(firsts[i].Type()), err)
		}
	}
	for i, v := range s.Vehicles {
		if err := s.refit(world.Catalog(), firsts[i], v.Settings); err != nil {
			return nil, err
		}
	}
	return firsts, nil
}

func (s State) refit(catalog *resolve.Catalog, v *resolve.Vehicle, settings []Setting) error {
	subtype, _ := last(settings, feature.Subtype)
	fit := func(cargo uint32) error { return v.ForceRefit(resolve.CargoType(cargo), uint8(subtype)) }
	if cargo, ok := last(settings, feature.CargoSlot); ok {
		if err := fit(cargo); err != nil {
			return refitError(catalog, v, resolve.CargoType(cargo))
		}
		return nil
	}
	if cargo, ok := s.Get(feature.CargoSlot); ok {
		if err := fit(cargo); err == nil {
			return nil
		}
	}
	if subtype == 0 {
		return nil
	}
	return fit(uint32(v.Cargo()))
}

func refitError(catalog *resolve.Catalog, v *resolve.Vehicle, cargo resolve.CargoType) error {
	var labels []string
	for _, label := range naming.Cargoes(catalog, v) {
		labels = append(labels, label.String())
	}
	return fmt.Errorf("%s cannot be refitted for %s: it carries %s", naming.Name(v.Type()),
		catalog.Cargo(cargo).Label, cmp.Or(strings.Join(labels, ", "), "nothing"))
}

// apply makes the Vehicles' relative Settings, which wait for the consist to be lined up, or the others.
func (s State) apply(firsts []*resolve.Vehicle, relative bool) error {
	for i, v := range s.Vehicles {
		for _, setting := range v.Settings {
			if (setting.Quantity.Owner == feature.Relative) != relative {
				continue
			}
			if err := setting.apply(firsts[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s Setting) apply(first *resolve.Vehicle) error {
	set, parts := setters[s.Quantity], first.Parts()
	switch {
	case set == nil:
		return fmt.Errorf("a vehicle's %v cannot be set", s.Quantity)
	case s.Part > len(parts):
		return fmt.Errorf("%s has no part %d, only %d", naming.Name(first.Type()), s.Part, len(parts))
	case s.Part > 0:
		parts = parts[s.Part-1 : s.Part]
	}
	for _, part := range parts {
		if err := set(part, s); err != nil {
			return fmt.Errorf("%s: %w", naming.Name(first.Type()), err)
		}
	}
	return nil
}
