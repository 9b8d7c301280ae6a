package resolve

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// Offer is one line of a purchase list.
type Offer struct {
	Type VehicleTypeID
	// Depth is 0 but for a variant, which follows the type that it is a variant of, one deeper.
	Depth int
	// Heading is set if the type is not on sale, and is listed only above its variants.
	Heading bool
	Statistics
}

// AnyTrack asks for the purchase list of every type of track.
const AnyTrack TrackID = 0xFF

// PurchaseList returns what a depot for a kind of vehicle and a type of track
// offers today, in the game's order. Ships and aircraft ignore the track.
func (r *Resolver) PurchaseList(kind Kind, track TrackID) []Offer {
	c := r.world.catalog
	// under has the types to list at the top, and then those under each type.
	under := make([][]VehicleTypeID, 1+len(c.types))
	onSale, listed := make([]bool, len(c.types)), make([]bool, len(c.types))
	var count int
	for id, t := range c.VehicleTypes() {
		onSale[id] = t.Kind == kind && t.isOnSale(r.world.Date()) && (track == AnyTrack || !kind.OnGround() || c.poweredOn(t).Has(track))
		for wanted := onSale[id]; wanted && !listed[id]; id, t = t.VariantOf, c.VehicleType(t.VariantOf) {
			place := 0
			if t.IsVariant {
				place = 1 + int(t.VariantOf)
			}
			under[place], listed[id], wanted = append(under[place], id), true, t.IsVariant
			count++
		}
	}
	offers := make([]Offer, 0, count)
	var add func(ids []VehicleTypeID, depth int)
	add = func(ids []VehicleTypeID, depth int) {
		slices.SortFunc(ids, c.compareInList)
		for _, id := range ids {
			offers = append(offers, Offer{id, depth, !onSale[id], r.TypeStatistics(id)})
			add(under[1+int(id)], depth+1)
		}
	}
	add(under[0], 0)
	return offers
}

func (t *VehicleType) isOnSale(today Date) bool {
	return !t.Disabled && today >= t.Introduced && (t.Retired == 0 || today < t.Retired)
}

// compareInList puts engines before wagons.
func (c *Catalog) compareInList(a, b VehicleTypeID) int {
	s, t := &c.types[a], &c.types[b]
	return cmp.Or(cmp.Compare(bit(s.Wagon), bit(t.Wagon)), cmp.Compare(s.ListPosition, t.ListPosition), cmp.Compare(a, b))
}

func (c *Catalog) checkVariant(t *VehicleType) error {
	for depth := int64(1); t.IsVariant; depth++ {
		if err := errors.Join(c.checkType(t.VariantOf), limits.VariantDepth.Check(depth)); err != nil {
			return err
		}
		parent := &c.types[t.VariantOf]
		if parent.Kind != t.Kind {
			return errors.New("it is a variant of another kind of vehicle")
		}
		t = parent
	}
	return nil
}

// RefittedStatistics is [Resolver.TypeStatistics] for a vehicle that is refitted as it is
// bought, as a purchase list for one cargo shows it. The Cost includes the refit.
// It is an error if the type cannot carry the cargo. It changes nothing, random bits included.
func (w *World) RefittedStatistics(id VehicleTypeID, cargo CargoType) (Statistics, error) {
	own := w.random
	w.random = rand.NewPCG(0, 0)
	c, err := w.Buy(id)
	w.random = own
	if err != nil {
		return Statistics{}, err
	}
	to := fitting{cargo: cargo}
	if err := c.checkRefit(c.vehicles, to); err != nil {
		return Statistics{}, err
	}
	s := w.TypeStatistics(id)
	if cargo == c.Front().Type().Cargo { // CmdBuildVehicle then refits nothing
		return s, nil
	}
	s.Capacities = nil
	for _, r := range tryRefit(c.vehicles, to) {
		s.Cost += r.cost
		if r.changes {
			r.v.fit(to)
		}
		w.addCapacity(&s, r.v, r.v.Cargo(), r.capacity)
		if r.mail > 0 {
			shadow := r.v.neighbour(1)
			w.addCapacity(&s, shadow, shadow.Cargo(), r.mail)
		}
	}
	return s, nil
}

// RefitCost returns what [Vehicle.Refit] would cost. A set can make it negative.
// It is an error if none of the vehicle's parts can carry the cargo.
func (v *Vehicle) RefitCost(cargo CargoType, subtype uint8) (Pounds, error) {
	parts, to := v.Parts(), fitting{cargo, subtype}
	if err := v.consist.checkRefit(parts, to); err != nil {
		return 0, err
	}
	var cost Pounds
	for _, r := range tryRefit(parts, to) {
		cost += r.cost
	}
	return cost, nil
}

// refitCost is the game's GetRefitCost, for one part.
func (v *Vehicle) refitCost(ask asker, to fitting) Pounds {
	t := v.Type()
	var factor int16
	if answer := ask(v, feature.RefitCost, to.costParam(v)); answer != cargoset.Failed {
		factor = int16(answer) << 2 >> 2 // a signed 14 bits
	} else if to.cargo != v.Cargo() {
		factor = int16(t.RefitCost)
	}
	if t.Kind == Train {
		factor *= 2
	}
	if factor < 0 {
		return -t.Cost.times(uint16(-factor), 10)
	}
	return t.Cost.times(uint16(factor), 10)
}
