package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset"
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
	c := w.newConsist(1)
	part := w.catalog.newPart(id, Engine, t.Cargo)
	if t.Kind == Train && t.Wagon {
		part.Role = Wagon
	}
	front := c.add(part)
	c.link()
	w.maybeFlip(front)

	switch {
	case t.Kind == Aircraft:
		mail, _ := w.catalog.FindCargo("MAIL")
		c.add(Part{Type: id, Role: Shadow, Cargo: mail})
		if t.Helicopter {
			c.add(Part{Type: id, Role: Rotor})
		}
	case t.Kind == Train && t.DualHeaded && !t.Wagon:
		part.Role = RearHead
		w.maybeFlip(c.add(part))
	case t.Kind.OnGround() && t.Callbacks&AnswersArticulation != 0:
		w.articulate(front)
	}
	c.reshape()
	c.leaveDepot()
	return c, nil
}

// newPart returns a part as its type makes it. One that carries nothing takes the cargo given.
func (c *Catalog) newPart(id VehicleTypeID, role Role, cargo CargoType) Part {
	t := &c.types[id]
	part := Part{Type: id, Role: role, Cargo: cargo, Length: FullLength, UserData: t.UserData}
	if t.Carries() {
		part.Cargo, part.Capacity = t.Cargo, t.Capacity
	}
	return part
}

func (w *World) articulate(front *Vehicle) {
	for n := range uint32(limits.ArticulatedParts.Max) {
		id, mirrored, ok := w.catalog.partNamed(front.match(), w.Callback(front, CallbackArticulation, n+1, 0))
		if !ok {
			return
		}
		part := w.catalog.newPart(id, Articulated, front.Cargo())
		part.Mirrored = mirrored
		w.maybeFlip(front.consist.add(part))
		// From its second question on, the game treats the front as running behind itself.
		front.rematch(front.Cargo(), front.TypeID())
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
func (w *World) maybeFlip(v *Vehicle) {
	if v.kind() != Train || w.catalog.settings.Version == Version13 {
		return
	}
	if percent := w.Callback(v, CallbackBuildChance, 0, 0); percent != cargoset.Failed {
		v.flip(uint64(percent)+w.random.Uint64()%100 >= 100)
	}
}

// rematch finds the vehicle's match for a cargo and an engine, unless it has
// that one already, and forgets the form that its old make-up gave it.
func (v *Vehicle) rematch(cargo CargoType, engine VehicleTypeID) {
	m := v.match()
	if key := m.catalog.table.Simplify(override.Key{Vehicle: v.TypeID(), Engine: engine, Cargo: cargo}); key != m.key {
		m = m.catalog.match(key)
	}
	v.form.Store(&m.blank)
}
