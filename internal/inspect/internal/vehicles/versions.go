package vehicles

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/resolve"
)

// Two Versions share their knobs, since they are compared in one state. But some
// quantities come from the set itself, as does a capacity. This file finds those
// on which the Versions may disagree, so that each can have a knob of its own.

// cause is what a set does to decide some quantities.
type cause struct {
	// quantities begin with the one whose callbacks bear on them all.
	quantities []*feature.Quantity
	// ofTrain is set if the other vehicles of a train have a say.
	ofTrain    bool
	properties func(c *resolve.Catalog, v *resolve.Vehicle) any
}

var allCauses = []cause{
	{[]*feature.Quantity{feature.Capacity}, false, func(c *resolve.Catalog, v *resolve.Vehicle) any {
		t := v.Type()
		return fmt.Sprint(t.Capacity, t.MailCapacity, t.Flags&resolve.FlagFlatCapacity, cargoesOf(c, t))
	}},
	{[]*feature.Quantity{feature.MaxAge}, false, func(_ *resolve.Catalog, v *resolve.Vehicle) any { return v.Part().History.MaxAge }},
	{[]*feature.Quantity{feature.Image}, false, func(_ *resolve.Catalog, v *resolve.Vehicle) any {
		return [...]any{v.Part().Mirrored, v.Type().BuiltIn.Only, v.Type().BuiltIn.Index}
	}},
	{[]*feature.Quantity{feature.TopSpeed, feature.SpeedLimit}, true, func(c *resolve.Catalog, v *resolve.Vehicle) any {
		var limits []uint16
		for _, track := range c.Tracks(v.Type().Kind) {
			limits = append(limits, track.SpeedLimit)
		}
		return fmt.Sprint(v.Type().TopSpeed, v.Type().SeaSlowing, limits, enginesOf(c, v))
	}},
	{[]*feature.Quantity{feature.UserDataBehind}, true, func(_ *resolve.Catalog, v *resolve.Vehicle) any { return v.Type().UserData }},
	{[]*feature.Quantity{feature.PoweredWagon}, true, func(c *resolve.Catalog, v *resolve.Vehicle) any {
		return fmt.Sprint(v.Type().WagonPower != 0, v.Type().HasVisualEffect && v.Type().VisualEffect >= 0x80, enginesOf(c, v))
	}},
	{[]*feature.Quantity{feature.ClassesBehind, feature.CommonestCargo, feature.CommonestSubtype}, true, func(c *resolve.Catalog, v *resolve.Vehicle) any {
		if env := v.Type().Environment; env != nil {
			return fmt.Sprint(cargoesOf(c, v.Type()), string(env.CargoNumbers), env.Format)
		}
		return cargoesOf(c, v.Type())
	}},
}

func cargoesOf(c *resolve.Catalog, t *resolve.VehicleType) string {
	words := fmt.Append(nil, t.Cargo)
	for slot := range t.Cargoes().All() {
		cargo := c.Cargo(slot)
		words = fmt.Append(words, slot, cargo.Classes, cargo.Multiplier, cargo.Bit, ";")
	}
	return string(words)
}

// enginesOf names the engines that override a vehicle.
func enginesOf(c *resolve.Catalog, v *resolve.Vehicle) (names []string) {
	for _, o := range c.Overrides(v.TypeID()) {
		if t := c.VehicleType(o.Engine); o.HasEngine {
			names = append(names, fmt.Sprint(t.Name, t.LocalID))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// causes has two bits for each of allCauses: for a part's own vehicle, and for any in a train.
type causes uint32

func causeBit(i int, ofTrain bool) causes { return 1 << (2*i + int(bit(ofTrain))) }

func (p *part) causeOf(k knob) causes {
	for i, c := range allCauses {
		if slices.Contains(c.quantities, k.Quantity) {
			return causeBit(i, p.isTrain() && c.ofTrain || !k.own)
		}
	}
	return 0
}

// causesIn returns those of all the knobs in some graphs.
func (p *part) causesIn(graphs ...solve.Expr) (all causes) {
	for _, graph := range graphs {
		n := graph.Node
		found, known := p.derived[n]
		if n != nil && !known {
			found = p.causesIn(n.A, n.B)
			for _, arm := range n.Arms {
				found |= p.causesIn(arm.Next)
			}
			if n.Kind == symbolic.Input {
				found = p.causeOf(labelOf(graph))
			}
			p.derived[n] = found
		}
		all |= found
	}
	return all
}

// changesAmong returns those of some causes that may differ between the Versions.
func (p *part) changesAmong(read causes) (changed causes) {
	for i := range allCauses {
		if read&causeBit(i, true) != 0 {
			changed |= p.stock.railChanges(i) & causeBit(i, true)
		}
		if read&causeBit(i, false) != 0 && p.differs(i, []*Unit{p.Unit}, 0) {
			changed |= causeBit(i, false)
		}
	}
	return changed
}

func (s *Stock) railChanges(cause int) causes {
	return s.changes.Get(cause, func() causes {
		var units []*Unit
		for _, id := range s.Rail {
			units = append(units, s.Unit(id))
		}
		return causes(bit(s.NewSession().differs(cause, units, 0))) * causeBit(cause, true)
	})
}

// differs reports whether a cause may differ for any of some vehicles: by its properties, by its
// callbacks, or by another cause that those read. seen has a bit for each that is being looked into.
func (s *Session) differs(index int, units []*Unit, seen uint32) bool {
	c, read := allCauses[index], causes(0)
	for _, u := range units {
		for _, p := range s.parts(u) {
			if c.properties(s.stock.Catalog, p.bought(subject.Before, p.self())) != c.properties(s.stock.after.Catalog, p.bought(subject.After, p.self())) {
				return true
			}
			graphs := p.settling(subject.Before, c.quantities[0])
			isUnknown := func(end subject.End) bool { return end.Is == subject.Unknown }
			if !slices.Equal(graphs, p.settling(subject.After, c.quantities[0])) || subject.MayEnd(p, graphs, isUnknown) {
				return true
			}
			read |= p.causesIn(graphs...)
		}
	}
	seen |= 1 << index
	for i := range allCauses {
		if seen>>i&1 == 0 && read&(causeBit(i, false)|causeBit(i, true)) != 0 && s.differs(i, units, seen) {
			return true
		}
	}
	return false
}

// RoomVaries is why a vehicle for which [Session.RoomMayDiffer] is not searched to the end.
const RoomVaries = "in some states a part may have room for cargo in only one version"

// RoomMayDiffer reports whether some part may have no capacity in one Version, in a state where it has in the other.
// Loads are compared as shares of the capacity, which would hide that.
func (s *Session) RoomMayDiffer(u *Unit) bool {
	for _, p := range s.parts(u) {
		var none [2][]solve.Expr
		var carries [2]bool
		for _, v := range []subject.Version{subject.Before, subject.After} {
			carries[v] = p.bought(v, p.self()).Type().Carries()
			for _, graph := range p.settling(v, feature.Capacity) {
				isNone := s.solver.MapEnds(graph, func(end any) solve.Expr { return s.solver.End(end == subject.End{Is: subject.Answered}) })
				if isNone != s.solver.End(false) {
					none[v] = append(none[v], isNone)
				}
			}
		}
		if carries[subject.Before] != carries[subject.After] || !slices.Equal(none[subject.Before], none[subject.After]) {
			return true
		}
	}
	return false
}
