package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/override"
)

// Buy makes a consist of one new vehicle as the game would build it today:
// with its articulated parts, second head, or shadow and rotor, each with fresh
// random bits and the length and capacity that the set gives it.
func (w *World) Buy(id VehicleTypeID) (*Consist, error) {
	if err := w.catalog.checkType(id); err != nil {
		return nil, err
	}
	t := &w.catalog.types[id]
	role := Engine
	if t.Kind == Train && t.Wagon {
		role = Wagon
	}
	c := w.newConsist(1)
	front := c.build(w.catalog.newPart(id, role, t.Cargo))
	switch t.Kind {
	case Train:
		w.finishRailVehicle(front)
	case Road:
		w.finishRoadVehicle(front)
	case Ship:
		c.decideTopSpeed()
		front.decideCapacity()
	case Aircraft:
		w.finishAircraft(front)
	}
	c.reshape()
	c.leaveDepot()
	return c, nil
}

// newPart returns a part as its type makes it. One that carries nothing takes the cargo given.
func (c *Catalog) newPart(id VehicleTypeID, role Role, cargo CargoType) Part {
	t := &c.types[id]
	part := Part{Type: id, Role: role, Cargo: cargo}
	if t.Carries() {
		part.Cargo, part.Capacity = t.Cargo, t.Capacity
	}
	return part
}

// build adds a part that is being bought. Sets see it as the last of the
// consist at once, but with no length or user data until those are decided.
func (c *Consist) build(part Part) *Vehicle {
	v := c.add(part)
	v.words.set(lengthField(), 0)
	c.renumber()
	return v
}

// finishRailVehicle keeps the order of the game's CmdBuildRailVehicle.
func (w *World) finishRailVehicle(front *Vehicle) {
	var cache variableCache
	w.maybeFlip(front, cache.ask)
	if front.role == Engine && front.Type().DualHeaded {
		rear := front.consist.build(w.catalog.newPart(front.TypeID(), RearHead, front.Cargo()))
		w.maybeFlip(rear, cache.ask)
		return
	}
	w.articulate(front, cache.ask)
}

// finishRoadVehicle keeps the order of the game's CmdBuildRoadVehicle, which
// asks for capacities before the parts know that they run behind the front.
func (w *World) finishRoadVehicle(front *Vehicle) {
	var cache variableCache
	w.articulate(front, cache.ask)
	for _, v := range front.consist.vehicles {
		v.decideCapacity()
	}
}

// finishAircraft keeps the order of the game's CmdBuildAircraft, which asks for capacities before it adds a rotor.
func (w *World) finishAircraft(front *Vehicle) {
	mail, _ := w.catalog.FindCargo("MAIL")
	front.consist.build(Part{Type: front.TypeID(), Role: Shadow, Cargo: mail})
	front.decideCapacity()
	if front.Type().Helicopter {
		front.consist.build(Part{Type: front.TypeID(), Role: Rotor})
	}
}

func (w *World) articulate(front *Vehicle, ask asker) {
	if front.Type().Callbacks&AnswersArticulation == 0 {
		return
	}
	last := front
	for n := range uint32(limits.ArticulatedParts.Max) {
		id, mirrored, ok := w.catalog.partNamed(front.match, ask(front, feature.Articulation, n+1))
		if !ok {
			return
		}
		// Until the consist is whole, AddArticulatedParts has each part but the last run behind itself.
		last.rematch(last.Cargo(), last.TypeID())
		part := w.catalog.newPart(id, Articulated, front.Cargo())
		part.Mirrored = mirrored
		last = front.consist.build(part)
		w.maybeFlip(last, ask)
	}
}

// partNamed reads the answer to the articulation callback.
func (c *Catalog) partNamed(front *match, answer cargoset.Answer) (id VehicleTypeID, mirrored, ok bool) {
	mirror := cargoset.Answer(1 << 14)
	if front.env.before8() {
		mirror = 1 << 7
	}
	end := mirror<<1 - 1
	if answer&end == end {
		return 0, false, false
	}
	id, ok = c.FindVehicleType(front.vehicleType.Kind, front.env.PartScope, uint16(answer%mirror))
	return id, answer&mirror != 0, ok
}

// maybeFlip lets the set turn a new rail vehicle round, with the chance that it names.
func (w *World) maybeFlip(v *Vehicle, ask asker) {
	if !v.flipsByChance() {
		return
	}
	percent := ask(v, feature.BuildChance, 0)
	if percent != cargoset.Failed {
		v.flip(uint64(percent)+w.random.Uint64()%100 >= 100)
	}
}

// rematch finds the vehicle's match for a cargo and an engine, unless it has that one already.
func (v *Vehicle) rematch(cargo CargoType, engine VehicleTypeID) {
	c := v.match.catalog
	if key := c.table.Simplify(override.Key{Vehicle: v.TypeID(), Engine: engine, Cargo: cargo}); key != v.match.key {
		v.match = c.match(key)
	}
}
