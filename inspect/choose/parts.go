package choose

import (
	"slices"

	"github.com/newgrf-go/newgrf/inspect/internal/state"
	"github.com/newgrf-go/newgrf/resolve"
)

// Cargoes returns what a vehicle can carry in any of its parts, starting with what it is fitted for now.
func Cargoes(catalog *resolve.Catalog, v *resolve.Vehicle) []resolve.Label {
	return state.Cargoes(catalog, v)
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
