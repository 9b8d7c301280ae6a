package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/internal/limits"
)

// Append couples another train behind this one, and leaves the other empty.
// As in the game, a second head moves to behind the wagons that follow its engine.
// It does not ask the sets: see [Consist.CanAppend].
func (c *Consist) Append(other *Consist) error {
	if err := c.check(); err != nil {
		return fmt.Errorf("cannot couple: %w", err)
	}
	return c.Insert(c.Len(), other)
}

// Insert is like Append, but puts the other train's vehicles before the one at an index.
func (c *Consist) Insert(index int, other *Consist) error {
	if err := c.checkInsert(index, other); err != nil {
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

func (c *Consist) checkInsert(index int, other *Consist) error {
	if err := cmp.Or(c.check(), other.check()); err != nil {
		return fmt.Errorf("cannot couple: %w", err)
	}
	switch {
	case other == c || other.home.world != c.home.world:
		return fmt.Errorf("cannot couple: it takes two consists of one World")
	case !c.isTrain() || !other.isTrain():
		return fmt.Errorf("cannot couple: only trains are coupled")
	case index < 0 || index > c.Len() || index < c.Len() && c.vehicles[index].role == Articulated:
		return fmt.Errorf("cannot couple: index %d is not between two whole vehicles", index)
	}
	return limits.ConsistVehicles.Check(int64(c.Len() + other.Len()))
}

// Split parts a train before a vehicle, and returns the rear portion. A second
// head stays with its engine. If the train is in a Fleet, so is the new one.
func (c *Consist) Split(at *Vehicle) (*Consist, error) {
	if err := c.checkMember(at); err != nil {
		return nil, err
	}
	first := at.firstPart().index
	return c.detach(func(v *Vehicle) bool { return v.index >= first })
}

// Uncouple takes one vehicle, with all its parts, out of a train and returns it
// as a consist of its own. If the train is in a Fleet, so is the new one.
func (c *Consist) Uncouple(v *Vehicle) (*Consist, error) {
	if err := c.checkMember(v); err != nil {
		return nil, err
	}
	parts := v.Parts()
	return c.detach(func(u *Vehicle) bool { return slices.Contains(parts, u) })
}

func (c *Consist) checkMember(v *Vehicle) error {
	switch err := c.check(); {
	case err != nil:
		return fmt.Errorf("cannot couple: %w", err)
	case !c.isTrain():
		return fmt.Errorf("cannot couple: only trains are parted")
	case v == nil || v.consist != c:
		return fmt.Errorf("cannot couple: the vehicle is not in this train")
	}
	return nil
}

func (c *Consist) detach(leaves func(*Vehicle) bool) (*Consist, error) {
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
		return nil, fmt.Errorf("cannot couple: one of the two trains would be empty")
	}
	w := c.home.world
	rear := w.newConsist(0)
	rear.SetLivery(c.Livery())
	if c.is(inFleet) {
		w.fleet.admit(rear)
		c.home.departed++
	}
	c.arrange(staying, heads)
	rear.arrange(leaving, heads)
	return rear, nil
}

func (c *Consist) isTrain() bool { return c.Front().kind() == Train }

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

// arrange makes these the consist's vehicles.
func (c *Consist) arrange(vehicles []*Vehicle, heads map[*Vehicle]*Vehicle) {
	c.vehicles, c.alone[0] = inOrder(vehicles, heads), nil
	for _, v := range c.vehicles {
		v.moveTo(c)
	}
	c.reshape()
}

// inOrder returns the vehicles with each second head just before the next engine, as NormaliseDualHeads has them.
func inOrder(vehicles []*Vehicle, heads map[*Vehicle]*Vehicle) []*Vehicle {
	ordered := make([]*Vehicle, 0, len(vehicles))
	var waiting *Vehicle
	for _, v := range vehicles {
		if v.role == Engine {
			if waiting != nil {
				ordered = append(ordered, waiting)
			}
			waiting = heads[v]
		}
		if v.role != RearHead {
			ordered = append(ordered, v)
		}
	}
	if waiting != nil {
		ordered = append(ordered, waiting)
	}
	return ordered
}

func (v *Vehicle) moveTo(c *Consist) {
	if v.consist == c {
		return
	}
	v.consist = c
	v.poseBits.set(poseLoading, c.Loading())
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
