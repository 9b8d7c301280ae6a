package load

import (
	"cmp"
	"container/list"
	"slices"
	"time"

	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file works out where and for how long each type is in the purchase list.

// sale holds the properties that go into that, and into a type's prices.
type sale struct {
	runningBase builtin.BasePrice
	// modelLife and retiresEarly are in years.
	modelLife    uint8
	retiresEarly int8
	// parentID is the set's own number for the type that this is a variant of.
	parentID       uint16
	parent         *vehicle
	agesWithParent bool
}

const (
	noParent        = 0xFFFF
	syncReliability = 1 << 3 // among the extra flags
	usualAdhesion   = 76
)

// startFigures sets those of a new type that are not 0.
func (v *vehicle) startFigures() {
	v.sale.modelLife, v.sale.parentID = builtin.MadeForever, noParent
	switch v.Kind {
	case resolve.Road:
		v.Adhesion = usualAdhesion
	case resolve.Ship:
		v.sale.runningBase, v.Acceleration = builtin.RunShip, 1
	case resolve.Aircraft:
		v.sale.runningBase = builtin.RunAircraft
	}
}

func (v *vehicle) copyFigures(o *builtin.Vehicle) {
	const refitCost = 8
	v.sale.modelLife, v.ReliabilityDecay, v.RefitCost = o.ModelLife, o.ReliabilityDecay, refitCost
	v.Cost.Factor, v.RunningCost.Factor = uint16(o.Cost), uint16(o.RunningCost)
	v.Power, v.Weight, v.Acceleration = o.Power, o.Weight, o.Acceleration
	v.LoadingSpeed = [...]uint8{5, 5, 10, 20}[v.Kind]
	switch v.Kind {
	case resolve.Road:
		v.sale.runningBase = builtin.RunRoadVehicle
	case resolve.Train:
		v.Adhesion, v.Traction = usualAdhesion, o.Traction()
		v.sale.runningBase = builtin.RunSteam + builtin.BasePrice(min(v.Traction, resolve.Electric))
		if v.Wagon {
			v.sale.runningBase = builtin.BasePrices
		}
	}
}

// move puts a type just before another of its set.
type move struct {
	moved  *vehicle
	before uint16
}

func (l *loader) sortBefore(t *vehicle, v value) {
	l.vehicles.moves = append(l.vehicles.moves, move{t, uint16(v.n)})
}

func (l *loader) finishPurchaseList() {
	l.sortVehicles()
	l.linkVariants()
	if l.Rules.VehiclesNeverExpire {
		return
	}
	lastMonth := l.monthAgeingStops()
	for _, t := range l.vehicles.all {
		if month, ok := t.monthRetired(); ok && month <= lastMonth {
			t.Retired = max(resolve.DateOf(month/12, time.Month(month%12+1), 1), 1)
		}
	}
}

// sortVehicles follows CommitVehicleListOrderChanges: by set and number, and then the moves in turn.
func (l *loader) sortVehicles() {
	grfid := func(t *vehicle) uint32 {
		if t.owner == nil {
			return 0
		}
		return t.owner.number
	}
	sorted := slices.Clone(l.vehicles.all)
	slices.SortFunc(sorted, func(a, b *vehicle) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(grfid(a), grfid(b)), cmp.Compare(a.LocalID, b.LocalID), cmp.Compare(a.id, b.id))
	})
	if len(l.vehicles.moves) > 0 {
		l.vehicles.applyMoves(sorted)
	}
	for i, t := range sorted {
		t.ListPosition = i
	}
}

func (vs *vehicles) applyMoves(sorted []*vehicle) {
	order, places := list.New(), make([]*list.Element, len(sorted))
	for _, t := range sorted {
		places[t.id] = order.PushBack(t)
	}
	for _, m := range vs.moves {
		if m.moved.owner == nil || m.moved.LocalID == m.before {
			continue
		}
		// The game looks among the set's own types, even for an add-on.
		if next := vs.byName[vehicleName{m.moved.owner.GRFID, m.moved.Kind, m.before}]; next != nil {
			order.MoveBefore(places[m.moved.id], places[next.id])
		}
	}
	for i := range sorted {
		sorted[i] = order.Remove(order.Front()).(*vehicle)
	}
}

// linkVariants finds each variant's parent. As in FinaliseEngineArray, one whose parents lead round in a circle has none.
func (l *loader) linkVariants() {
	for _, t := range l.vehicles.all {
		if t.sale.parentID != noParent && t.owner != nil {
			t.sale.parent = l.vehicles.byName[vehicleName{l.scope(t.owner), t.Kind, t.sale.parentID}]
		}
	}
	for _, t := range l.vehicles.all {
		above := t.sale.parent
		for depth := int64(0); above != nil && depth < limits.VariantDepth.Max; depth++ {
			above = above.sale.parent
		}
		if above != nil {
			t.sale.parent = nil
		}
		if t.sale.parent != nil {
			t.IsVariant, t.VariantOf = true, t.sale.parent.id
		}
	}
}

// monthAgeingStops counts from year 0. After it no model is retired: see SetYearEngineAgingStops.
func (l *loader) monthAgeingStops() int {
	last := resolve.DateOf(2050, time.January, 1)
	for _, t := range l.vehicles.all {
		if !t.Wagon && t.climates.Has(l.Climate) {
			last = max(last, game.NearestDate(t.Introduced)+resolve.Date(t.Life)*366/2)
		}
	}
	return last.Year() * 12
}

// monthRetired counts from year 0, and is the earliest that the game's StartupOneEngine can draw.
func (v *vehicle) monthRetired() (month int, retires bool) {
	const monthsToPeak, monthsToDecline = 7, 120
	aged := v
	for aged.sale.agesWithParent && aged.sale.parent != nil {
		aged = aged.sale.parent
	}
	introduced := game.CalendarOf(game.NearestDate(aged.Introduced))
	month = int(introduced.Year*12 + introduced.Month)
	if introduced.DayOfMonth > 0 {
		month++
	}
	untilDecline := monthsToPeak + max(0, (int(v.sale.modelLife)-8)*12)
	age := untilDecline + monthsToDecline
	if v.sale.retiresEarly != 0 {
		age = min(age, max(0, untilDecline-int(v.sale.retiresEarly)*12))
	}
	return month + age, v.sale.modelLife != builtin.MadeForever
}
