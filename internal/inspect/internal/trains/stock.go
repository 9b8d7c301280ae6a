// Package trains finds a train round one vehicle that meets some constraints,
// or shows that there is none. It knows how the game couples vehicles, and
// nothing of why a constraint is wanted.
package trains

import (
	"cmp"
	"slices"
	"sync"

	"github.com/newgrf-go/newgrf/resolve"
)

// Stock is the vehicles that a Catalog has on sale. Each is bought when it is
// first asked for. It is safe for concurrent use.
type Stock struct {
	Catalog *resolve.Catalog
	// Rail are the types that trains are made of, those that make the plainest companions first.
	Rail []resolve.VehicleTypeID

	units []func() *Unit
}

// Unit is a vehicle as it is bought.
type Unit struct {
	ID    resolve.VehicleTypeID
	Type  *resolve.VehicleType
	Parts []resolve.Part
	// Bought is a new one, which is only to be read, and not for what depends on the date.
	Bought *resolve.Consist
	// Cargoes are those that any part can carry.
	Cargoes resolve.CargoMask
}

// NewStock returns the Stock of a Catalog.
func NewStock(catalog *resolve.Catalog) *Stock {
	s := &Stock{Catalog: catalog}
	// One World serves all, since each new one would compile what it is first asked.
	world, buying := catalog.NewWorld(), new(sync.Mutex)
	for id, t := range catalog.VehicleTypes() {
		s.units = append(s.units, sync.OnceValue(func() *Unit {
			buying.Lock()
			defer buying.Unlock()
			return buy(world, id)
		}))
		if t.Kind == resolve.Train && !t.Disabled {
			s.Rail = append(s.Rail, id)
		}
	}
	rank := func(t *resolve.VehicleType) int {
		return 2*int(bit(t.BuiltIn.Only)) + int(bit(t.DualHeaded || t.Callbacks&resolve.AnswersArticulation != 0))
	}
	slices.SortStableFunc(s.Rail, func(a, b resolve.VehicleTypeID) int {
		s, t := catalog.VehicleType(a), catalog.VehicleType(b)
		return cmp.Or(cmp.Compare(rank(s), rank(t)), cmp.Compare(s.Introduced, t.Introduced))
	})
	return s
}

// Unit returns a vehicle, or nil if it is not on sale.
func (s *Stock) Unit(id resolve.VehicleTypeID) *Unit { return s.units[id]() }

func buy(world *resolve.World, id resolve.VehicleTypeID) *Unit {
	t := world.Catalog().VehicleType(id)
	if t.Disabled {
		return nil
	}
	world.Seed(0)
	world.SetDate(Introduced(t))
	bought, err := world.Buy(id)
	if err != nil {
		return nil
	}
	u := &Unit{ID: id, Type: t, Bought: bought}
	for _, v := range bought.Vehicles() {
		u.Parts = append(u.Parts, v.Part())
		if v.Role() < resolve.Shadow {
			u.Cargoes |= v.Type().Cargoes()
		}
	}
	return u
}

// Introduced returns the first day on which a type is taken to be bought.
func Introduced(t *resolve.VehicleType) resolve.Date {
	return cmp.Or(t.Introduced, resolve.DefaultDate)
}

// Year returns the year in which the vehicle appears.
func (u *Unit) Year() uint32 { return uint32(max(Introduced(u.Type).Year(), 1)) }

// IsEngine reports whether it can lead a consist.
func (u *Unit) IsEngine() bool { return u.Parts[0].Role == resolve.Engine }

// IsDual reports whether it has two heads, which run apart.
func (u *Unit) IsDual() bool { return len(u.Parts) == 2 && u.Parts[1].Role == resolve.RearHead }

// PartType returns the type of one of its parts.
func (u *Unit) PartType(part int) *resolve.VehicleType { return u.Bought.Vehicle(part).Type() }

// UsualCargo is what the first part that carries anything is bought for.
func (u *Unit) UsualCargo() resolve.CargoType {
	for i, part := range u.Parts {
		if u.PartType(i).Carries() {
			return part.Cargo
		}
	}
	return u.Parts[0].Cargo
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
