package naming

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/resolve"
)

// Cargoes returns what a vehicle can carry in any of its parts, starting with what it is fitted for now.
func Cargoes(catalog *resolve.Catalog, v *resolve.Vehicle) []resolve.Label {
	labels := []resolve.Label{}
	add := func(slot resolve.CargoType) {
		if cargo := catalog.Cargo(slot); !cargo.Unused && !slices.Contains(labels, cargo.Label) {
			labels = append(labels, cargo.Label)
		}
	}
	for _, part := range v.Parts() {
		cargoes := part.Type().Cargoes()
		if cargoes.Has(part.Cargo()) {
			add(part.Cargo())
		}
		for slot := range cargoes.All() {
			add(slot)
		}
	}
	return labels
}

// WithParts returns the types together with those of the articulated parts that they are bought with.
func WithParts(catalog *resolve.Catalog, ids []resolve.VehicleTypeID) ([]resolve.VehicleTypeID, error) {
	var all []resolve.VehicleTypeID
	world := catalog.NewWorld()
	for _, id := range ids {
		bought, err := world.Buy(id)
		if err != nil {
			return nil, err
		}
		for _, part := range bought.Vehicles() {
			all = append(all, part.TypeID())
		}
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// PartName returns what to call one vehicle of a consist. Sets seldom name an
// articulated part, so that goes by the vehicle that it was bought as.
func PartName(v *resolve.Vehicle) string {
	parts := v.Parts()
	name := Name(parts[0].Type())
	switch v.Role() {
	case resolve.Engine, resolve.Wagon:
		return name
	case resolve.Articulated:
		return fmt.Sprintf("%s, part %d", name, slices.Index(parts, v)+1)
	}
	return fmt.Sprintf("%s, %v", name, v.Role())
}
