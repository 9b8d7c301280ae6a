package resolve

import (
	"errors"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/internal/limits"
)

// ErrCannotCouple is wrapped by the error for consists that cannot be joined or parted as asked.
var ErrCannotCouple = errors.New("cannot couple")

// Append couples another train behind this one, and leaves the other empty.
// As in the game, a second head moves to behind the wagons that follow its engine.
func (c *Consist) Append(other *Consist) error { return c.Insert(c.Len(), other) }

// Insert is like Append, but puts the other train's vehicles before the one at an index.
func (c *Consist) Insert(index int, other *Consist) error {
	switch {
	case other == c || other.home.world != c.home.world:
		return fmt.Errorf("%w: it takes two consists of one World", ErrCannotCouple)
	case !c.isTrain() || !other.isTrain():
		return fmt.Errorf("%w: only trains are coupled, and neither may be empty", ErrCannotCouple)
	case index < 0 || index > c.Len() || index < c.Len() && c.vehicles[index].role == Articulated:
		return fmt.Errorf("%w: index %d is not between two whole vehicles", ErrCannotCouple, index)
	}
	if err := limits.ConsistVehicles.Check(int64(c.Len() + other.Len())); err != nil {
		return err
	}
	joining := other.vehicles
	for _, v := range joining {
		v.moveTo(c)
	}
	other.vehicles = nil
	if other.is(inFleet) {
		other.home.world.fleet.Remove(other)
	}
	all := slices.Insert(c.vehicles, index, joining...)
	c.arrange(all, secondHeads(all))
	return nil
}

// Split parts a train before a vehicle, and returns the rear portion. A second
// head stays with its engine. If the train is in a Fleet, so is the new one.
func (c *Consist) Split(at *Vehicle) (*Consist, error) {
	first := at.firstPart().index
	return c.detach(at, func(v *Vehicle) bool { return v.index >= first })
}

// Uncouple takes one vehicle, with all its parts, out of a train and returns it
// as a consist of its own. If the train is in a Fleet, so is the new one.
func (c *Consist) Uncouple(v *Vehicle) (*Consist, error) {
	parts := v.Parts()
	return c.detach(v, func(u *Vehicle) bool { return slices.Contains(parts, u) })
}

func (c *Consist) detach(named *Vehicle, leaves func(*Vehicle) bool) (*Consist, error) {
	if named.consist != c || !c.isTrain() {
		return nil, fmt.Errorf("%w: the vehicle is not in this train", ErrCannotCouple)
	}
	heads := secondHeads(c.vehicles)
	var staying, leaving []*Vehicle
	for _, v := range c.vehicles {
		if v.role == RearHead {
			continue // arrange puts it back
		}
		if leaves(v) {
			leaving = append(leaving, v)
		} else {
			staying = append(staying, v)
		}
	}
	if len(staying) == 0 || len(leaving) == 0 {
		return nil, fmt.Errorf("%w: one of the two trains would be empty", ErrCannotCouple)
	}
	w := c.home.world
	rear := w.newConsist(0)
	if rear.SetLivery(c.Livery()); c.is(inFleet) {
		w.fleet.house(rear)
	}
	c.arrange(staying, heads)
	rear.arrange(leaving, heads)
	return rear, nil
}

func (c *Consist) isTrain() bool { return c.Len() > 0 && c.Front().kind() == Train }

// secondHeads pairs each dual-headed engine with its rear head. They nest like brackets.
func secondHeads(vehicles []*Vehicle) map[*Vehicle]*Vehicle {
	var heads map[*Vehicle]*Vehicle
	var open []*Vehicle
	for _, v := range vehicles {
		if v.role == Engine && v.Type().DualHeaded {
			open = append(open, v)
		} else if v.role == RearHead && len(open) > 0 {
			if heads == nil {
				heads = map[*Vehicle]*Vehicle{}
			}
			heads[open[len(open)-1]], open = v, open[:len(open)-1]
		}
	}
	return heads
}

// arrange makes these the consist's vehicles, with each second head just before the next engine.
func (c *Consist) arrange(vehicles []*Vehicle, heads map[*Vehicle]*Vehicle) {
	c.vehicles = make([]*Vehicle, 0, len(vehicles))
	place := func(v *Vehicle) {
		if v != nil {
			v.moveTo(c)
			c.vehicles = append(c.vehicles, v)
		}
	}
	var waiting *Vehicle
	for _, v := range vehicles {
		if v.role == Engine {
			place(waiting)
			waiting = heads[v]
		}
		if v.role != RearHead {
			place(v)
		}
	}
	place(waiting)
	c.reshape()
}

func (v *Vehicle) moveTo(c *Consist) {
	if v.consist == c {
		return
	}
	at := v.Position()
	v.consist, v.x, v.y = c, at.X-c.x, at.Y-c.y
	v.words.set(loadingField(), bit(c.Loading()))
	v.leaveShard()
}

// firstPart returns the vehicle that was bought, of which this one is a part.
func (v *Vehicle) firstPart() *Vehicle {
	for v.role >= Articulated && v.role != RearHead {
		v = v.neighbour(-1)
	}
	return v
}

// Parts returns all that was bought together with the vehicle, itself included, from the front.
func (v *Vehicle) Parts() []*Vehicle {
	first := v.firstPart()
	for engine, head := range secondHeads(v.consist.vehicles) {
		if first == engine || first == head {
			return []*Vehicle{engine, head}
		}
	}
	parts := []*Vehicle{first}
	for next := first.neighbour(1); next != nil && next.firstPart() == first; next = next.neighbour(1) {
		parts = append(parts, next)
	}
	return parts
}

// SetFlipped turns a rail vehicle round in its train. It does nothing to other kinds.
func (v *Vehicle) SetFlipped(flipped bool) {
	if v.kind() == Train && flipped != v.Flipped() {
		v.flip(flipped)
		v.consist.reshape()
	}
}

// ErrCannotRefit is wrapped by the error for a cargo that a vehicle cannot carry.
var ErrCannotRefit = errors.New("cannot be refitted")

// Refit fits those of the vehicle's [Vehicle.Parts] that can carry a cargo for
// it, and empties any whose cargo so changes. It is an error if none can.
// A part whose type has no Refits stays as it is.
func (v *Vehicle) Refit(cargo CargoType, subtype uint8) error {
	return v.consist.refit(v.Parts(), cargo, subtype)
}

// Refit does as [Vehicle.Refit] for the whole consist.
func (c *Consist) Refit(cargo CargoType, subtype uint8) error {
	return c.refit(c.vehicles, cargo, subtype)
}

func (c *Consist) refit(vehicles []*Vehicle, cargo CargoType, subtype uint8) error {
	catalog := c.home.world.catalog
	if err := catalog.checkCargo(cargo); err != nil {
		return err
	}
	if len(vehicles) == 0 {
		return fmt.Errorf("an empty consist %w", ErrCannotRefit)
	}
	var refitted bool
	for _, v := range vehicles {
		if v.role >= Shadow || !v.Type().Cargoes().Has(cargo) {
			continue
		}
		if v.Type().Refits == 0 {
			// It has its one cargo already, and the game leaves its subtype alone.
			refitted = refitted || subtype == v.Subtype()
			continue
		}
		if refitted = true; cargo != v.Cargo() {
			v.setFill(0, v.Capacity())
		}
		v.words.set(subtypeField(), uint32(subtype))
		v.rematch(cargo, v.match().key.Engine)
	}
	if !refitted {
		return fmt.Errorf("%s %w for %v", catalog.describe(vehicles[0].TypeID()), ErrCannotRefit, catalog.Cargo(cargo).Label)
	}
	c.reshape()
	return nil
}
