package choose

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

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
	purchases, err := s.buy(world, orders)
	if err != nil {
		return nil, nil, err
	}
	consist := purchases[0].first.Consist()
	consist.SetLoading(s.Loading)
	consist.SetReversed(s.Reversed)
	consist.SetSpeed(uint16(min(s.Speed, 0xFFFF)))
	consist.SetMotion(uint32(s.Motion))
	for _, v := range consist.Vehicles() {
		s.Load.fill(v)
	}
	if err := apply(purchases, false); err != nil {
		return nil, nil, err
	}
	render.LineUp(catalog, consist, standing, direction)
	return world, consist, apply(purchases, true)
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

// buy couples everything before it refits, since an engine can change what its wagons take.
func (s State) buy(world *resolve.World, orders []order) (purchases []purchase, err error) {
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
	return purchases, nil
}

// apply makes the settings that wait for the consist to be placed, or the others.
func apply(purchases []purchase, placed bool) error {
	for _, p := range purchases {
		parts := p.first.Parts()
		for _, s := range p.settings {
			if s.part > len(parts) {
				return fmt.Errorf("%s has no part %d, only %d", Name(p.first.Type()), s.part, len(parts))
			}
			for i, part := range parts {
				if s.placed != placed || s.part != 0 && s.part != i+1 {
					continue
				}
				if err := s.change(part); err != nil {
					return fmt.Errorf("%s: %w", Name(p.first.Type()), err)
				}
			}
		}
	}
	return nil
}

func (s State) refit(catalog *resolve.Catalog, p purchase) error {
	if p.cargo != nil {
		if p.first.ForceRefit(*p.cargo, p.subtype) != nil {
			return refitError(catalog, p)
		}
		return nil
	}
	if s.Cargo != "" {
		cargo, err := Cargo(catalog, s.Cargo)
		if err != nil || p.first.ForceRefit(cargo, p.subtype) == nil {
			return err
		}
	}
	if p.subtype == 0 {
		return nil
	}
	return p.first.ForceRefit(p.first.Cargo(), p.subtype)
}

func refitError(catalog *resolve.Catalog, p purchase) error {
	var labels []string
	for _, label := range Cargoes(catalog, p.first) {
		labels = append(labels, label.String())
	}
	return fmt.Errorf("%s %w for %s: it carries %s", Name(p.first.Type()), resolve.ErrCannotRefit,
		catalog.Cargo(*p.cargo).Label, cmp.Or(strings.Join(labels, ", "), "nothing"))
}
