package tile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// Goods is a [Station]'s dealings in one cargo. The zero value is that of a new Station.
type Goods struct {
	// Waiting counts units, up to 16 million. Age is their mean time in transit, in periods of 185 ticks.
	Waiting uint32
	Age     uint16
	// Accepted is set if the Station takes it.
	Accepted bool
	// Delivered has a bit each for ever, last month, this month and the last 250 ticks.
	Delivered uint8
	// Rating is out of 255, and counts if Rated is set.
	Rating uint8
	Rated  bool
	// LastSpeed and LastAge, in years, are those of the last vehicle that tried to load it, and SincePickup
	// counts periods. If LastSpeed is 0 none has tried, and the others do not count.
	LastSpeed, LastAge, SincePickup uint8
}

// SetGoods changes them for one cargo. It sets off no triggers: see [Map.TriggerStation].
func (s Station) SetGoods(cargo resolve.CargoType, g Goods) error {
	label := s.town.m.labelInSlot(uint32(cargo))
	switch {
	case label == 0:
		return fmt.Errorf("there is no cargo in slot %d", cargo)
	case s.isWaypoint():
		return fmt.Errorf("the waypoint at %v takes no cargo", s.north.point())
	}
	others := s.values.get(feature.TotalWaiting, 0, 0) - s.waiting(label)
	accepted := s.values.get(feature.AcceptedCargoes, 0, 0)&^(1<<cargo) | feature.Bit(g.Accepted)<<cargo
	set := func(q *feature.Quantity, value uint32, counts bool) {
		if !counts {
			value = q.Default
		}
		s.set(q, label, 0, value)
	}
	set(feature.GoodsWaiting, g.Waiting, true)
	set(feature.GoodsAge, uint32(g.Age), true)
	set(feature.GoodsAccepted, 1, g.Accepted)
	set(feature.GoodsDelivered, uint32(g.Delivered&0xF), true)
	set(feature.GoodsRated, 1, g.Rated)
	set(feature.GoodsRating, uint32(g.Rating), g.Rated)
	set(feature.GoodsLastSpeed, uint32(g.LastSpeed), true)
	set(feature.GoodsLastAge, uint32(g.LastAge), g.LastSpeed != 0)
	set(feature.GoodsSincePickup, uint32(g.SincePickup), g.LastSpeed != 0)
	s.set(feature.TotalWaiting, 0, 0, others+s.waiting(label))
	s.set(feature.AcceptedCargoes, 0, 0, accepted)
	return nil
}

func (b *Building) waiting(label uint32) uint32 { return b.values.get(feature.GoodsWaiting, label, 0) }

// labelInSlot returns 0 for a slot with no cargo.
func (m *Map) labelInSlot(slot uint32) uint32 {
	if cargo := m.catalog.game.Cargo(resolve.CargoType(slot)); cargo != nil && !cargo.Unused {
		return cargo.Label.Uint32()
	}
	return 0
}

// WaitingCargo is how a [RailStation] or a [RoadStop] answers to the cargo at its Station.
type WaitingCargo struct {
	// ByCargo replaces the Type's Graphics while one of these cargoes waits. The lowest slot wins.
	ByCargo map[resolve.CargoType]cargoset.CargoSet
	// NoCargo, if set, replaces them the rest of the time.
	NoCargo cargoset.CargoSet
	// Rerolls are the cargoes whose coming and going can re-roll random bits. With none, nothing does.
	Rerolls resolve.CargoMask
}

// prepare has the entry's graphs choose by cargo.
func (w *WaitingCargo) prepare(p *preparation, e *entry, waypoint bool) (stopSpec, error) {
	spec := stopSpec{waypoint: waypoint, rerolls: w.Rerolls}
	root := cmp.Or(w.NoCargo, e.Graphics)
	choice := &cargoset.Switch{Terms: []cargoset.Term{{Variable: feature.VarShownCargo, Mask: 0xFF}}, Default: afresh(root)}
	for i, slot := range slices.Sorted(maps.Keys(w.ByCargo)) {
		cargo := p.game.Cargo(slot)
		if cargo == nil {
			return spec, fmt.Errorf("it has graphics for slot %d, which holds no cargo", slot)
		}
		spec.shown = append(spec.shown, cargo.Label.Uint32())
		choice.Cases = append(choice.Cases, cargoset.Case{Low: uint32(i), High: uint32(i), Set: afresh(w.ByCargo[slot])})
	}
	if len(choice.Cases) > 0 {
		root = choice
	}
	e.built.layout.Root, e.built.other.Root = root, root
	spec.custom = root != nil || e.Environment != nil
	e.periodic = e.Animation.Triggers>>stationTileLoop&1 != 0
	return spec, nil
}

// afresh leads to a set with the last value at 0, as it is at the start of a walk.
func afresh(set cargoset.CargoSet) cargoset.CargoSet {
	return cargoset.On(cargoset.Constant(arith.Add, 0), nil, cargoset.Case{Set: set})
}

// shownCargo returns the place in its Type's list of the cargo that a tile shows, and how much of it waits.
func (t *site) shownCargo() (place int, amount uint32) {
	shown := t.stop().shown
	for i, label := range shown {
		if amount := t.building.waiting(label); amount > 0 {
			return i, amount
		}
	}
	return len(shown), 0
}

func init() {
	ofGoods := func(s *subject, _ place, in *feature.Input) uint32 {
		return s.self.building.values.get(in.Quantity, in.Param, 0)
	}
	provide(map[*feature.Quantity]reader{
		feature.GoodsWaiting: ofGoods, feature.GoodsAge: ofGoods, feature.GoodsAccepted: ofGoods,
		feature.GoodsDelivered: ofGoods, feature.GoodsRated: ofGoods, feature.GoodsRating: ofGoods,
		feature.GoodsSincePickup: ofGoods, feature.GoodsLastSpeed: ofGoods, feature.GoodsLastAge: ofGoods,

		feature.AcceptedCargoes: keptByBuilding, feature.TotalWaiting: keptByBuilding, feature.StationSize: keptByBuilding,
		feature.StationVisited: keptByBuilding, feature.StationFacilities: keptByBuilding, feature.StationStatus: keptByBuilding,

		feature.IsWaypoint: ofBuilding(func(b *Building, _ *site) uint32 { return feature.Bit(b.isWaypoint()) }),
		feature.TakesGoods: ofBuilding(func(b *Building, _ *site) uint32 { return feature.Bit(!b.isWaypoint()) }),
		feature.ShownCargo: func(s *subject, _ place, _ *feature.Input) uint32 {
			place, _ := s.self.shownCargo()
			return uint32(place)
		},
		feature.CargoLabelIn: func(s *subject, _ place, in *feature.Input) uint32 { return s.m.labelInSlot(in.Param) },
		feature.CargoLabelOf: func(s *subject, _ place, in *feature.Input) uint32 { return s.cargoLabel(in.Param) },
	})
}
