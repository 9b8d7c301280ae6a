package resolve

import (
	"math"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/override"
)

// reshape does what the game does whenever a consist's make-up changes,
// asking the sets in its order: each answer can depend on those before it.
func (c *Consist) reshape() {
	c.link()
	switch c.Front().kind() {
	case Train:
		c.reshapeTrain()
	case Road: // as RoadVehUpdateCache
		for _, v := range c.vehicles {
			v.decideLength()
		}
		c.decideTopSpeed()
	default:
		c.decideTopSpeed()
	}
	c.remade()
}

// reshapeTrain keeps the order of the game's Train::ConsistChanged.
func (c *Consist) reshapeTrain() {
	for _, v := range c.vehicles {
		v.userData = v.Type().UserData
	}
	for _, v := range c.vehicles {
		v.userData = uint8(askAfresh.property(v, feature.PropUserData, uint16(v.userData)))
	}
	speed := uint16(math.MaxUint16)
	for _, v := range c.vehicles {
		v.decidePower()
		speed = min(speed, v.ownTopSpeed())
		v.decideCapacity()
		v.decideLength()
	}
	c.setTopSpeed(speed)
}

// link works out each vehicle's place among the others, and its match.
func (c *Consist) link() {
	engine := override.NoEngine
	for i, v := range c.vehicles {
		v.index = uint16(i)
		v.rematch(v.Cargo(), engine)
		if v.role == Engine && v.kind().OnGround() {
			engine = v.TypeID()
		}
	}
	c.renumber()
}

// renumber tells each vehicle its place in its run of one type.
func (c *Consist) renumber() {
	for rest := c.vehicles; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].TypeID() == rest[0].TypeID() {
			n++
		}
		for i, v := range rest[:n] {
			v.runAhead, v.runBehind = uint8(i), uint8(n-1-i)
		}
		rest = rest[n:]
	}
}

func (v *Vehicle) decideLength() {
	t := v.Type()
	shortening := uint16(t.Shortening)
	if !v.match.env.before8() {
		shortening = askAfresh.property(v, feature.PropShortening, shortening)
	} else if t.Callbacks&AnswersLength != 0 || t.Kind == Road { // GetRoadVehLength ignores the mask
		shortening = askAfresh.or(shortening, v, feature.Shortening, 0)
	}
	v.words.set(lengthField(), uint32(shortened(shortening)))
}

func shortened(by uint16) uint8 { return FullLength - uint8(min(by, FullLength-1)) }

// decidePower works out whether a wagon is powered by the engine that overrides its look.
func (v *Vehicle) decidePower() {
	powered := v.Type().Wagon && v.match.best.HasEngine && v.consist.Front().Type().WagonPower != 0
	v.words.set(poweredField(), bit(powered && v.world().visualEffect(v)&noWagonPower == 0))
}

func (v *Vehicle) decideCapacity() { v.setCapacities(v.capacities(askAfresh)) }

func (v *Vehicle) setCapacities(capacity, mail uint16) {
	v.resize(capacity)
	if shadow := v.neighbour(1); shadow != nil && shadow.role == Shadow {
		shadow.resize(mail)
	}
}

// resize reports whether the capacity is new. What no longer fits is lost.
func (v *Vehicle) resize(capacity uint16) bool { return v.setFill(min(v.Load(), capacity), capacity) }

// capacities works out what the vehicle holds, and for an aircraft what its
// shadow does: the mail that flies with its passengers.
func (v *Vehicle) capacities(ask asker) (capacity, mail uint16) {
	t := v.Type()
	if !t.Carries() {
		return 0, 0
	}
	if t.Kind == Aircraft {
		mail = ask.property(v, feature.PropMailCapacity, t.MailCapacity)
	}
	if v.match.cargo.Classes&ClassPassengers != 0 {
		return v.capacityWith(ask, 0), mail
	}
	return v.capacityWith(ask, uint32(mail)), 0
}

// capacityWith works out what the vehicle holds as the game's Engine::DetermineCapacity
// does, with room for so much mail given over to its cargo.
func (v *Vehicle) capacityWith(ask asker, mail uint32) uint16 {
	t, catalog := v.Type(), v.match.catalog
	flat := t.Flags&FlagFlatCapacity != 0
	if t.Callbacks&AnswersCapacity != 0 && (flat || v.Cargo() != t.Cargo || v.Subtype() != 0) {
		answer := ask(v, feature.RefitCapacity, 0)
		if answer != cargoset.Failed {
			return uint16(answer)
		}
	}
	units := uint32(ask.property(v, feature.PropCapacity, t.Capacity))
	if v.consist == nil && t.DualHeaded { // the purchase list adds the second head's, without asking
		units += uint32(t.Capacity)
	}
	multiplier := func(cargo CargoType) uint32 { return catalog.Cargo(cargo).multiplier() }
	from, to := multiplier(t.Cargo), multiplier(v.Cargo())
	mailCargo, _ := catalog.FindCargo("MAIL")
	switch {
	case flat:
		from = 256
	case t.Kind == Ship, t.Kind == Aircraft && v.Cargo() == mailCargo:
		return uint16(units + mail)
	case t.Kind == Aircraft:
		passengers, _ := catalog.FindCargo("PASS")
		from, units, mail = multiplier(passengers), units+mail, 0
	}
	rounded := func(n, by uint32) uint32 { return (n + by/2) / by }
	return uint16(rounded(units*to+rounded(from*mail*to, multiplier(mailCargo)), from))
}
