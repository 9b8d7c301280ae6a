package tile

import (
	"cmp"
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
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

// SetGoods changes the Station's dealings in one cargo. It sets off no triggers: see [Map.TriggerStation].
func (s Station) SetGoods(cargo resolve.CargoType, g Goods) error {
	label := s.town.m.labelInSlot(uint32(cargo))
	switch {
	case label == 0:
		return fmt.Errorf("there is no cargo in slot %d", cargo)
	case s.isWaypoint():
		return fmt.Errorf("the waypoint at %v takes no cargo", s.north.point())
	}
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
	s.restock(cargo, label)
	return nil
}

// stock has what lookups ask most of a Station's values, by slot.
type stock struct {
	waits, accepts resolve.CargoMask
	total, size    uint32
	// waiting has one more, for no cargo.
	waiting [game.MaxCargoes + 1]uint32
}

// noStock serves until a Building has its own.
var noStock stock

func (b *Building) stocked() *stock { return cmp.Or(b.stock, &noStock) }

// restock brings the stock up to date with the values, for one cargo.
func (b *Building) restock(cargo resolve.CargoType, label uint32) {
	if b.stock == nil {
		b.stock = new(stock)
	}
	k, waiting := b.stock, b.values.get(feature.GoodsWaiting, label, 0)
	k.total += waiting - k.waiting[cargo]
	k.waiting[cargo], k.size = waiting, b.values.get(feature.StationSize, 0, 0)
	k.waits = k.waits&^(1<<cargo) | resolve.CargoMask(min(waiting, 1))<<cargo
	k.accepts = k.accepts&^(1<<cargo) | resolve.CargoMask(b.values.get(feature.GoodsAccepted, label, 0))<<cargo
}

// restoreStock follows the reading of a Station's values.
func (b *Building) restoreStock() {
	for slot, cargo := range b.town.m.catalog.game.Cargoes() {
		b.restock(slot, cargo.Label.Uint32())
	}
}

func (b *Building) setSize(platforms Area) {
	size := uint32(platforms.width() + platforms.length())
	b.set(feature.StationSize, 0, 0, size)
	if b.stock != nil {
		b.stock.size = size
	}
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
	choice := &cargoset.Switch{Terms: []cargoset.Term{{Variable: feature.VarShownCargo, Mask: 0xFF}}, Default: withLastValueCleared(root)}
	for i, slot := range slices.Sorted(maps.Keys(w.ByCargo)) {
		if p.game.Cargo(slot) == nil {
			return spec, fmt.Errorf("it has graphics for slot %d, which holds no cargo", slot)
		}
		spec.shown |= 1 << slot
		choice.Cases = append(choice.Cases, cargoset.Case{Low: uint32(i), High: uint32(i), Set: withLastValueCleared(w.ByCargo[slot])})
	}
	if len(choice.Cases) > 0 {
		root = choice
	}
	e.built.layout.Root, e.built.other.Root = root, root
	spec.custom = root != nil || e.Environment != nil
	e.periodic = e.awaits(stationTileLoop)
	return spec, nil
}

// withLastValueCleared leads to a set with the last value at 0, as it is at the start of a walk.
func withLastValueCleared(set cargoset.CargoSet) cargoset.CargoSet {
	return cargoset.On(cargoset.Constant(arith.Add, 0), nil, cargoset.Case{Set: set})
}

// shownCargo returns the place of the first that waits among a set of cargoes, or else their count.
func (k *stock) shownCargo(among resolve.CargoMask) uint32 {
	waits := among & k.waits
	return uint32(bits.OnesCount64(uint64(among & (waits&-waits - 1))))
}

func init() {
	ofGoods := func(s *subject, _ place, in *feature.Input) uint32 {
		return s.self.building.values.get(in.Quantity, in.Param, 0)
	}
	provide(map[*feature.Quantity]reader{
		feature.GoodsWaiting: ofGoods, feature.GoodsAge: ofGoods, feature.GoodsAccepted: ofGoods,
		feature.GoodsDelivered: ofGoods, feature.GoodsRated: ofGoods, feature.GoodsRating: ofGoods,
		feature.GoodsSincePickup: ofGoods, feature.GoodsLastSpeed: ofGoods, feature.GoodsLastAge: ofGoods,

		feature.StationSize:    keptByBuilding,
		feature.StationVisited: keptByBuilding, feature.StationFacilities: keptByBuilding, feature.StationStatus: keptByBuilding,

		feature.IsWaypoint: ofBuilding(func(b *Building, _ *site) uint32 { return feature.Bit(b.isWaypoint()) }),
		feature.TakesGoods: ofBuilding(func(b *Building, _ *site) uint32 { return feature.Bit(!b.isWaypoint()) }),
		feature.ShownCargo: func(s *subject, _ place, _ *feature.Input) uint32 {
			return s.self.building.stocked().shownCargo(s.self.stop().shown)
		},
		feature.AcceptedCargoes: func(s *subject, _ place, _ *feature.Input) uint32 { return uint32(s.self.building.stocked().accepts) },
		feature.WaitingInSlot: func(s *subject, _ place, in *feature.Input) uint32 {
			return s.self.building.stocked().waiting[in.Param]
		},
		feature.CargoSlotOf: func(s *subject, _ place, in *feature.Input) uint32 {
			label := s.m.catalog.cargoOf(s.self.entry, in.Param)
			if slot, ok := s.m.catalog.game.FindCargo(label); ok && label != "" {
				return uint32(slot)
			}
			return game.MaxCargoes
		},
		feature.CargoLabelIn: func(s *subject, _ place, in *feature.Input) uint32 { return s.m.labelInSlot(in.Param) },
		feature.CargoLabelOf: func(s *subject, _ place, in *feature.Input) uint32 { return s.cargoLabel(in.Param) },
	})
}
