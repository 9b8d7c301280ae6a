package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
)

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

	r.rerolls = rerolls{waiting: waiting}
	r.evaluator.Walker.Observer = &r.rerolls
	result := r.evaluator.Walk(r.aim(v, false), feature.Question{Callback: feature.Trigger})
	r.evaluator.Walker.Observer = nil

	if w.catalog.settings.Version < Version15 && !givesSomething(result, v) {
		return 0, false
	}
	v.set(triggersField(), uint32(waiting&^r.rerolls.used), aspectRandom)
	return r.rerolls.bits, true
}

func givesSomething(result cargoset.Result, v *Vehicle) bool {
	switch end := result.End.(type) {
	case *cargoset.Sprites:
		_, ok := end.Pick(v.fill())
		return ok || len(end.Loading)+len(end.Loaded) == 0 // to the game, a set of no sprites is still something
	case cargoset.Answer, cargoset.Computed:
		return true
	}
	return false
}

// rerolls watches a walk for the Randoms that waiting events set off. As in the
// game, the bits re-rolled are the vehicle's own, whoever's the Random reads.
type rerolls struct {
	waiting, used cargoset.Trigger
	bits          uint16
}

func (r *rerolls) Chose(random *cargoset.Random, _ int) {
	used := random.Triggers & r.waiting
	if random.NeedsAll && used == random.Triggers || !random.NeedsAll && used != 0 {
		r.used |= used
		r.bits |= uint16(random.Bits())
	}
}

func (*rerolls) Enter(cargoset.CargoSet, int)               {}
func (*rerolls) Read(cargoset.Input, uint32, bool)          {}
func (*rerolls) Term(*cargoset.Switch, int, uint32, uint32) {}
