package resolve

import (
	"testing"
	"time"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/spriteset"
)

// The property tests show that a Fleet misses no change. This shows that it
// does no lookup for one that stays within the range.
func TestALookHoldsUntilItsInputLeavesTheRange(t *testing.T) {
	for name, test := range map[string]struct {
		term         cargoset.Term
		upTo         uint32
		within, past func(*Vehicle)
	}{
		"speed":  {Speed, 40, func(v *Vehicle) { v.consist.SetSpeed(40) }, func(v *Vehicle) { v.consist.SetSpeed(41) }},
		"motion": {cargoset.Term{Variable: 0x46, Shift: 8, Mask: 3}, 1, func(v *Vehicle) { v.consist.AddMotion(511) }, func(v *Vehicle) { v.consist.AddMotion(1) }},
		"age": {
			TermFor("age_in_days"), 700, func(v *Vehicle) { v.world().SetDate(DefaultDate + 700) }, func(v *Vehicle) { v.world().SetDate(DefaultDate + 701) },
		},
		"year": {
			TermFor("current_year"), 1950,
			func(v *Vehicle) { v.world().SetDate(DateOf(1950, time.December, 31)) },
			func(v *Vehicle) { v.world().SetDate(DateOf(1951, time.January, 1)) },
		},
		"tick": {
			cargoset.Term{Variable: 0x0A, Shift: 4, Mask: 1}, 0,
			func(v *Vehicle) { v.world().SetTick(15) }, func(v *Vehicle) { v.world().SetTick(16) },
		},
		"a neighbour's bend": {
			cargoset.Term{Variable: 0x62, Param: 1, Mask: 0xF}, 0,
			func(v *Vehicle) { v.neighbour(2).SetDirection(1); v.neighbour(1).SetPosition(Position{X: 5}) },
			func(v *Vehicle) { v.neighbour(1).SetDirection(1) },
		},
		"spacing": {
			cargoset.Term{Variable: 0x62, Param: 1, Shift: 8, Mask: 0xFF}, 0,
			func(v *Vehicle) { v.consist.Move(3, 1); v.consist.home.checkMoves() },
			func(v *Vehicle) { v.neighbour(1).SetPosition(Position{X: 5}) },
		},
		"direction, stage and all that is not read": {
			TermFor("build_year"), 1950,
			func(v *Vehicle) {
				v.SetDirection(3)
				v.SetLoad(5)
				v.consist.SetLoading(true)
				v.consist.SetSpeed(9)
				v.SetRandom(7)
			},
			func(v *Vehicle) { v.SetBuilt(1951) },
		},
	} {
		var b Builder
		before, after := cargoset.Stages(spriteset.Subset{First: 100, Count: 8}), cargoset.Stages(spriteset.Subset{First: 200, Count: 8})
		b.AddVehicleType(VehicleType{}, cargoset.On(test.term, after, cargoset.Case{High: test.upTo, Set: before}))
		catalog, _ := b.Build()
		f := catalog.NewFleet()
		c, _ := f.Assemble(Part{Capacity: 20}, Part{}, Part{})
		if err := f.Add(c); err != nil {
			t.Fatal(err)
		}
		v := c.Front()
		v.Program()
		f.Update()
		test.within(v)
		if v.state&isStale != 0 {
			t.Errorf("%s: stale within the range", name)
		}
		v.SetInView(false)
		test.past(v)
		f.Update()
		if v.state&isStale == 0 {
			t.Errorf("%s: not stale past the range, or looked up while out of view", name)
		}
	}
}
