package states

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/newgrf-go/newgrf/inspect/choose"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/resolve"
)

// Stock is all the vehicles that a Catalog has on sale. It is safe for concurrent use.
type Stock struct {
	Catalog *resolve.Catalog

	// world holds one of each Unit, new. Nothing changes it once the Stock is made.
	world *resolve.World
	units map[resolve.VehicleTypeID]*Unit
	// trains are the rail Units, those that make the plainest companions first.
	trains []*Unit
	// The types that can be anywhere in a train, at its front, and an engine.
	railParts, engines solve.Set
	topSpeed           uint16
	focus              []narrowing

	mu    sync.Mutex
	reads map[readsKey]reads
}

// Unit is a vehicle as it is bought.
type Unit struct {
	ID    resolve.VehicleTypeID
	Type  *resolve.VehicleType
	Parts []resolve.Part
	// Reference returns the words by which package choose finds it.
	Reference func() string

	bought *resolve.Consist
	// cargoes are those that any part can carry.
	cargoes resolve.CargoMask
	// subtypes returns how many the refit window offers for each cargo.
	subtypes func() *[resolve.MaxCargoes]uint32
	// turnsParts reports whether the set may flip its parts as they are built.
	turnsParts func() bool
}

// NewStock buys one of each vehicle for which keep, if it is not nil, reports true.
func NewStock(catalog *resolve.Catalog, keep func(*Unit) bool) *Stock {
	s := &Stock{Catalog: catalog, world: catalog.NewWorld(), units: map[resolve.VehicleTypeID]*Unit{}, reads: map[readsKey]reads{}}
	var parts, engines []uint32
	for id, t := range catalog.VehicleTypes() {
		if t.Disabled {
			continue
		}
		u := s.buy(id)
		if u == nil || keep != nil && !keep(u) {
			continue
		}
		if s.units[id] = u; t.Kind != resolve.Train {
			continue
		}
		s.trains = append(s.trains, u)
		for _, part := range u.Parts {
			parts = append(parts, uint32(part.Type))
		}
		if u.isEngine() {
			engines, s.topSpeed = append(engines, uint32(id)), max(s.topSpeed, t.TopSpeed)
		}
	}
	s.railParts, s.engines = solve.Of(parts...), solve.Of(engines...)
	slices.SortStableFunc(s.trains, func(a, b *Unit) int {
		return cmp.Or(cmp.Compare(bit(a.Type.BuiltIn.Only), bit(b.Type.BuiltIn.Only)),
			cmp.Compare(len(a.Parts), len(b.Parts)), cmp.Compare(a.Type.Introduced, b.Type.Introduced))
	})
	return s
}

func (s *Stock) buy(id resolve.VehicleTypeID) *Unit {
	t := s.Catalog.VehicleType(id)
	s.world.SetDate(cmp.Or(t.Introduced, resolve.DefaultDate))
	bought, err := s.world.Buy(id)
	if err != nil {
		return nil
	}
	u := &Unit{ID: id, Type: t, bought: bought}
	for _, v := range bought.Vehicles() {
		part := v.Part()
		part.History = resolve.History{} // each copy is new on the day that it is made
		u.Parts = append(u.Parts, part)
		if v.Role() < resolve.Shadow {
			u.cargoes |= v.Type().Cargoes()
		}
	}
	u.Reference = sync.OnceValue(func() string { return choose.Reference(s.Catalog, id) })
	u.subtypes = sync.OnceValue(func() *[resolve.MaxCargoes]uint32 { return s.countSubtypes(u) })
	u.turnsParts = sync.OnceValue(func() bool {
		return s.Catalog.Settings().Version > resolve.Version13 &&
			slices.ContainsFunc(u.Parts, func(p resolve.Part) bool { return s.mayAnswer(p, resolve.CallbackBuildChance) })
	})
	return u
}

// Unit returns a vehicle, or nil if it is not on sale.
func (s *Stock) Unit(id resolve.VehicleTypeID) *Unit { return s.units[id] }

// Cargoes returns those that any of its parts can carry.
func (u *Unit) Cargoes() resolve.CargoMask { return u.cargoes }

func (u *Unit) isEngine() bool { return u.Parts[0].Role == resolve.Engine }

func (u *Unit) isDual() bool { return len(u.Parts) == 2 && u.Parts[1].Role == resolve.RearHead }

// flips reports whether its parts can face backwards. A player can turn only one that is not articulated or two-headed.
func (u *Unit) flips() bool {
	single := len(u.Parts) == 1 && u.Type.Callbacks&resolve.AnswersArticulation == 0
	return u.Type.Kind == resolve.Train && (single || u.turnsParts())
}

func (u *Unit) year() uint32 {
	return uint32(max(cmp.Or(u.Type.Introduced, resolve.DefaultDate).Year(), 1))
}

// usualCargo is what the first part that carries anything is bought for.
func (u *Unit) usualCargo() resolve.CargoType {
	for _, v := range u.bought.Vehicles() {
		if v.Type().Carries() {
			return v.Cargo()
		}
	}
	return u.Parts[0].Cargo
}

// number is a name for the vehicle that is quicker to make and to look up than its Reference.
func (u *Unit) number() string {
	return fmt.Sprintf("%v %d of %s", u.Type.Kind, u.Type.LocalID, choose.Scope(u.Type))
}

func cargoSet(mask resolve.CargoMask) solve.Set {
	var slots []uint32
	for cargo := range mask.All() {
		slots = append(slots, uint32(cargo))
	}
	return solve.Of(slots...)
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
