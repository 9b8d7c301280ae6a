package resolve

import (
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// Statistics are the figures that the game shows for a type of vehicle or a
// consist. Prices are at its default settings: low costs, and no inflation.
type Statistics struct {
	Cost Pounds
	// RunningCost is for a year.
	RunningCost Pounds
	// TopSpeed is in the unit of [Consist.SetSpeed]. It and Speed are 0 for a wagon that sets no limit.
	TopSpeed uint16
	Speed    KmPerHour
	// SeaSpeed and CanalSpeed are what is left of a ship's Speed there.
	SeaSpeed, CanalSpeed KmPerHour
	// Power, Weight and TractiveEffort are for trains and road vehicles.
	Power          Horsepower
	Weight         Tonnes
	TractiveEffort Kilonewtons
	// Range is how many tiles an aircraft can fly; 0 means no limit.
	Range int
	// Capacities are in the order of the Catalog's cargoes, but an aircraft's mail comes last.
	Capacities []Capacity
}

// Capacity is the room for one cargo.
type Capacity struct {
	Cargo CargoType
	Units int
	// LoadingSpeed adds up [Resolver.LoadingSpeed] for all the parts that carry it.
	LoadingSpeed int
}

// TypeStatistics returns the figures that the purchase list has for a type
// today. They are the set's forecast, and a bought vehicle's may differ. An unknown type has none.
func (r *Resolver) TypeStatistics(id VehicleTypeID) Statistics {
	v := r.prototype(id)
	if v == nil {
		return Statistics{}
	}
	t, ask := v.Type(), asker(r.ask)
	s := Statistics{Cost: ask.cost(v), RunningCost: t.RunningCost.times(ask.runningFactor(v), 8)}
	s.setSpeeds(t, ask.topSpeed(v))
	switch t.Kind {
	case Aircraft:
		s.Range = int(ask.property(v, feature.PropRange, t.Range))
	case Train, Road:
		s.Power, s.Weight = ask.power(v), ask.weight(v)
		if t.DualHeaded {
			s.Weight *= 2
		}
		s.TractiveEffort = tractiveEffort(uint32(s.Weight) * uint32(ask.property(v, feature.PropAdhesion, uint16(t.Adhesion))))
	}
	r.addTypeCapacities(&s, id)
	return s
}

// addTypeCapacities asks for the parts without building them, as GetCapacityOfArticulatedParts does.
func (r *Resolver) addTypeCapacities(s *Statistics, id VehicleTypeID) {
	c, v := r.world.catalog, r.prototype(id)
	front := v.match
	capacity, mail := v.capacities(r.ask)
	r.addCapacity(s, v, v.Cargo(), capacity)
	if mailCargo, ok := c.FindCargo("MAIL"); ok && mail > 0 {
		v.role = Shadow
		r.addCapacity(s, v, mailCargo, mail)
		v.role = Engine
	}
	if !v.kind().OnGround() || v.Type().Callbacks&AnswersArticulation == 0 {
		return
	}
	for n := range uint32(limits.ArticulatedParts.Max) {
		part, _, ok := c.partNamed(front, r.TypeCallback(id, feature.Articulation, n+1, 0))
		if !ok {
			return
		}
		v = r.prototype(part)
		capacity, _ = v.capacities(r.ask)
		r.addCapacity(s, v, v.Cargo(), capacity)
	}
}

// Statistics returns the figures of a consist as it is now. Its Cost is what its
// vehicles would cost today. Its Weight includes the load, and an engine on a track
// that does not power it has no Power. A ship's Speed and TopSpeed are those at sea.
func (r *Resolver) Statistics(c *Consist) Statistics {
	if c.check() != nil {
		return Statistics{}
	}
	front, ask := c.Front(), asker(r.ask)
	r.mustOwn(front)
	s := Statistics{RunningCost: ask.runningCost(c)}
	t := front.Type()
	switch t.Kind {
	case Ship:
		s.CanalSpeed = Ship.shown(slowed(ask.topSpeed(front), t.CanalSlowing))
		s.SeaSpeed = Ship.shown(front.topSpeed)
	case Aircraft:
		s.Range = int(ask.property(front, feature.PropRange, t.Range))
	default:
		s.Power, s.Weight, s.TractiveEffort = ask.haulage(c)
	}
	if front.topSpeed != math.MaxUint16 {
		s.TopSpeed, s.Speed = front.topSpeed, t.Kind.shown(front.topSpeed)
	}
	for _, v := range c.vehicles {
		if v.role <= Wagon {
			s.Cost += ask.cost(r.prototype(v.TypeID()))
		}
		r.addCapacity(&s, v, v.Cargo(), v.capacity)
	}
	return s
}

// ask is an asker, for types too.
func (r *Resolver) ask(v *Vehicle, callback Callback, param uint32) cargoset.Answer {
	return r.answer(v, feature.Question{Callback: callback, Param1: param})
}

func (s *Statistics) setSpeeds(t *VehicleType, top uint16) {
	s.TopSpeed, s.Speed = top, t.Kind.shown(top)
	if t.Kind == Ship {
		whole := Ship.wholeUnits(top)
		s.SeaSpeed, s.CanalSpeed = kmPerHour(slowed(whole, t.SeaSlowing)), kmPerHour(slowed(whole, t.CanalSlowing))
	}
}

func (r *Resolver) addCapacity(s *Statistics, v *Vehicle, cargo CargoType, units uint16) {
	if units == 0 {
		return
	}
	i := slices.IndexFunc(s.Capacities, func(c Capacity) bool { return c.Cargo == cargo || c.Cargo > cargo && v.role != Shadow })
	if i < 0 {
		i = len(s.Capacities)
	}
	if i == len(s.Capacities) || s.Capacities[i].Cargo != cargo {
		s.Capacities = slices.Insert(s.Capacities, i, Capacity{Cargo: cargo})
	}
	s.Capacities[i].Units += int(units)
	s.Capacities[i].LoadingSpeed += r.loadingSpeed(v, units)
}

// LoadingSpeed returns how many units the vehicle loads or unloads in one step. The game takes
// a step every 40 ticks for a train, 20 for a road vehicle, and 10 for a ship or aircraft.
func (r *Resolver) LoadingSpeed(v *Vehicle) int {
	r.mustOwn(v)
	return r.loadingSpeed(v, v.capacity)
}

// loadingSpeed is the game's GetLoadAmount.
func (r *Resolver) loadingSpeed(v *Vehicle, capacity uint16) int {
	t, ask := v.Type(), asker(r.ask)
	var answer uint16
	switch {
	case v.match.catalog.settings.Rules.NoGradualLoading:
		return int(capacity)
	case !v.match.env.before8():
		answer = ask.property(v, feature.PropLoadingSpeed, 0)
	case t.Callbacks&AnswersLoadingSpeed != 0:
		answer = ask.or(0, v, feature.LoadAmount, 0) & 0xFF
	}
	units := uint32(t.LoadingSpeed)
	if v.role == Shadow {
		units = (units + 3) / 4
	}
	if answer > 0 && answer <= 0xFF {
		units = uint32(answer)
	}
	if t.Flags&FlagFlatCapacity != 0 && v.role != Shadow {
		units = (units*v.match.cargo.multiplier() + 255) / 256
	}
	return int(max(units, 1))
}

// cost is for a type that is not yet bought.
func (ask asker) cost(v *Vehicle) Pounds {
	price := v.Type().Cost
	return price.times(ask.property(v, feature.PropCost, price.Factor), 8)
}

func (ask asker) runningFactor(v *Vehicle) uint16 {
	price := v.Type().RunningCost
	if price.Base == 0 {
		return 0
	}
	return ask.property(v, feature.PropRunningCost, price.Factor)
}

// runningCost rounds down once for a whole train, as the game does.
func (ask asker) runningCost(c *Consist) Pounds {
	var total Pounds
	for _, v := range c.vehicles {
		if v.role <= Wagon || v.role == RearHead {
			total += v.Type().RunningCost.times(ask.runningFactor(v)/v.heads(), 0)
		}
	}
	return total >> 8
}

// heads returns how many vehicles share the power and running cost of this one's type.
func (v *Vehicle) heads() uint16 { return 1 + uint16(bit(v.Type().DualHeaded)) }

func (ask asker) power(v *Vehicle) Horsepower {
	answer := ask.answerFor(v, feature.PropPower)
	switch {
	case answer == cargoset.Failed:
		return v.Type().Power
	case v.kind() == Road:
		return Horsepower(answer) * 10
	}
	return Horsepower(answer)
}

func (ask asker) weight(v *Vehicle) Tonnes {
	answer := ask.answerFor(v, feature.PropWeight)
	switch {
	case answer == cargoset.Failed:
		return v.Type().Weight
	case v.kind() == Road:
		return Tonnes(answer) / 4
	}
	return Tonnes(answer)
}

// haulage adds up a train or road vehicle as the game's CargoChanged and PowerChanged do.
func (ask asker) haulage(c *Consist) (power Horsepower, weight Tonnes, effort Kilonewtons) {
	var grip uint32
	var engine *VehicleType // the one that a powered wagon draws on
	for _, v := range c.vehicles {
		var ownPower Horsepower
		ownWeight := v.loadWeight()
		// The game asks about the wagon's own track here too, though the engine gives the power.
		hasPower := v.kind() == Road || v.match.poweredOn.Has(v.Track())
		if v.role != Articulated {
			ownWeight += ask.weight(v)
			if hasPower {
				ownPower = ask.power(v) / Horsepower(v.heads())
			}
		}
		if v.is(poweredField()) && engine != nil {
			ownWeight += engine.WagonWeight
			if hasPower {
				ownPower += engine.WagonPower
			}
		}
		if ownPower > 0 {
			grip += uint32(ownWeight) * uint32(uint8(ask.property(v, feature.PropAdhesion, uint16(v.Type().Adhesion))))
		}
		if v.role == Engine {
			engine = v.Type()
		}
		power, weight = power+ownPower, weight+ownWeight
	}
	return power, max(weight, 1), tractiveEffort(grip)
}

func (v *Vehicle) loadWeight() Tonnes {
	cargo, units := v.match.cargo, Tonnes(v.Load())
	if v.kind() == Train && cargo.Freight {
		units *= Tonnes(max(v.match.catalog.settings.Rules.FreightWeight, 1))
	}
	return units * Tonnes(cargo.Weight) / 16
}
