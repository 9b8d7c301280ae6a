package resolve

import "github.com/newgrf-go/newgrf/cargoset"

// Trigger reports an event, and re-rolls random bits as the sets ask. Several
// happen one by one, lowest first, and bits that are no event are ignored.
//
// Report [cargoset.TriggerNewCargo] and [cargoset.TriggerPeriodic] for the
// vehicle concerned, and the others for the front: they spread from there.
func (v *Vehicle) Trigger(event cargoset.Trigger) {
	for one := cargoset.TriggerNewCargo; one <= cargoset.TriggerPeriodic; one <<= 1 {
		if event&one != 0 {
			v.spread(one, 0, false)
		}
	}
}

// spread passes an event on. If shared is set, all take the same bits.
func (v *Vehicle) spread(event cargoset.Trigger, bits uint16, shared bool) {
	w := v.world()
	for ; v != nil; v = v.neighbour(1) {
		reroll, ok := w.consume(v, event)
		if !ok {
			return
		}
		fresh := w.randomBits()
		if !shared {
			bits = fresh
		}
		v.SetRandom(v.randomBits()&^reroll | bits&reroll)
		switch event {
		case cargoset.TriggerNewCargo:
			v.consist.Front().spread(cargoset.TriggerAnyNewCargo, bits, true)
			return
		case cargoset.TriggerEmptied, cargoset.TriggerAnyNewCargo:
			shared = true
		case cargoset.TriggerDepot:
		default:
			return
		}
	}
}

// consume adds an event to those that wait, and returns the bits to re-roll.
// Before version 15, an event stops at a vehicle whose walk gives nothing.
func (w *World) consume(v *Vehicle, event cargoset.Trigger) (reroll uint16, ok bool) {
	r := &w.Resolver
	waiting := cargoset.Trigger(v.words.get(triggersField())) | event
	v.set(triggersField(), uint32(waiting), aspectRandom)

	rerolls, result := r.evaluator.Trigger(r.aim(v, false), waiting)
	if w.catalog.settings.Version < Version15 && !givesSomething(result, v) {
		return 0, false
	}
	v.set(triggersField(), uint32(waiting&^rerolls.Used), aspectRandom)
	// As in the game, the bits re-rolled are the vehicle's own, whoever's the Random reads.
	return uint16(rerolls.Bits[cargoset.Self] | rerolls.Bits[cargoset.Parent]), true
}

func givesSomething(result cargoset.Result, v *Vehicle) bool {
	switch end := result.End.(type) {
	case *cargoset.Sprites:
		_, ok := end.Pick(v.fill())
		return ok || len(end.Loading)+len(end.Loaded) == 0 // to the game, a set of no sprites is still something
	case cargoset.Answer, cargoset.Computed, *cargoset.Layout:
		return true
	}
	return false
}
