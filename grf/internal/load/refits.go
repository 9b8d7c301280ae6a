package load

import (
	"slices"

	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// refitRules are the properties that together say what a type can carry.
type refitRules struct {
	// setBy is the last set to say what it does carry. Without one, the game's rules apply.
	setBy *file
	builtin.Refits
	required                    resolve.CargoClasses
	toggled, included, excluded resolve.CargoMask
	// namesCargo is set if the rules name any cargo, even one that this game lacks.
	namesCargo   bool
	ownDefault   bool
	shipCanRefit bool
}

func (l *loader) setDefaultCargo(t *vehicle, v value) {
	t.refits.setBy, t.refits.ownDefault = l.file, true
	switch n := uint8(v.n); {
	case n == 0xFF:
		t.Cargo = noCargo
	case l.file.env.Format < 8 && l.Version < resolve.Version15:
		t.Cargo = rawSlot(n)
	default:
		t.Cargo = l.cargoBySlot(n)
	}
}

func (l *loader) noteRefits(t *vehicle, namesCargo bool) {
	t.refits.setBy, t.refits.namesCargo = l.file, t.refits.namesCargo || namesCargo
}

func (l *loader) setToggledCargoes(t *vehicle, v value) {
	l.noteRefits(t, v.n != 0)
	t.refits.toggled = l.cargoesByBits(v)
}

func (l *loader) cargoesByBits(v value) (mask resolve.CargoMask) {
	for bit := range resolve.CargoMask(v.n).All() {
		mask |= maskOf(l.cargoByBit(uint8(bit)))
	}
	return mask
}

func (l *loader) setAllowedClasses(t *vehicle, v value) {
	l.noteRefits(t, v.n != 0)
	t.refits.Allowed = resolve.CargoClasses(v.n)
}

func (l *loader) setIncludedCargoes(t *vehicle, v value) {
	l.noteRefits(t, len(v.raw) > 0)
	t.refits.included = l.cargoList(v)
}

func (l *loader) cargoList(v value) (mask resolve.CargoMask) {
	for _, number := range v.raw {
		mask |= maskOf(l.cargoBySlot(number))
	}
	return mask
}

// refitter applies the rules as the game's CalculateRefitMasks does, once the cargoes are final.
type refitter struct {
	*loader
	inUse, original, ordinary resolve.CargoMask
	inClass                   [16]resolve.CargoMask
}

func (l *loader) newRefitter() *refitter {
	c := &l.cargoes
	r := &refitter{loader: l, inUse: c.where(func(*cargo) bool { return true })}
	for _, label := range c.bySlot {
		r.original |= maskOf(c.byLabel(label))
	}
	for class := range r.inClass {
		r.inClass[class] = c.where(func(c *cargo) bool { return c.Classes>>class&1 != 0 })
	}
	r.ordinary = r.inUse &^ r.inAny(builtin.ClassSpecial)
	return r
}

func (r *refitter) inAny(classes resolve.CargoClasses) (mask resolve.CargoMask) {
	for class := range resolve.CargoMask(classes).All() {
		mask |= r.inClass[class]
	}
	return mask
}

// originalCargo returns the label of the cargo that a type was made for, if no set has changed that.
func (r *refitter) originalCargo(t *vehicle) resolve.Label {
	switch {
	case t.refits.ownDefault || t.Kind == resolve.Aircraft:
		return ""
	case t.original == nil:
		return "PASS"
	case r.Version < resolve.Version14:
		return r.cargoes.bySlot[t.original.Cargo]
	}
	choices := t.original.CargoChoices()
	for _, label := range choices {
		if len(choices) == 1 || r.cargoes.byLabel(label) != noCargo {
			return label
		}
	}
	return ""
}

// applyRules works out a type's refits, all but its callback's say.
func (r *refitter) applyRules(t *vehicle) {
	rules, madeFor := &t.refits, r.originalCargo(t)
	// Where the default cargo is not found by label, it stays the slot that it was.
	byLabel := r.Version >= resolve.Version15 || r.Version == resolve.Version14 && t.original != nil
	if rules.setBy == nil || byLabel && !rules.ownDefault {
		t.Cargo = r.cargoes.byLabel(madeFor)
	}
	if rules.setBy == nil {
		r.useDefaults(t, madeFor)
	}
	var byClass resolve.CargoMask
	if rules.Allowed != 0 {
		byClass = r.inAny(rules.Allowed) &^ r.inAny(rules.Refused)
		for class := range resolve.CargoMask(rules.required).All() {
			byClass &= r.inClass[class]
		}
	}
	t.Refits = (byClass ^ rules.toggled | rules.included) & r.inUse &^ rules.excluded
}

// useDefaults gives a type the rules of the game's own vehicles.
func (r *refitter) useDefaults(t *vehicle, madeFor resolve.Label) {
	rules := &t.refits
	switch {
	case t.Kind == resolve.Train && t.Capacity == 0:
	case t.Kind == resolve.Aircraft:
		rules.Refits = builtin.AircraftRefits
	case t.Kind == resolve.Ship:
		if r.Version < resolve.Version14 && t.original != nil {
			madeFor = builtin.CargoLabels(resolve.Temperate)[t.original.Cargo] // which goes by slot, in any climate
		}
		rules.Refits, rules.shipCanRefit = builtin.ShipRefits(madeFor, r.Climate), true
	case t.Kind == resolve.Train && !t.Wagon:
		rules.Refits = builtin.LocomotiveRefits
	default:
		if r.Version < resolve.Version14 && slices.Contains(builtin.Valuables, madeFor) {
			madeFor = "VALU"
		}
		// Each of the game's own cargoes has its own wagon, so others take only new ones.
		rules.Refits, rules.excluded = builtin.WagonRefits(madeFor, r.Climate), r.original
	}
	rules.namesCargo = rules.Allowed != 0
	rules.excluded &^= maskOf(t.Cargo)
}

// refitsFile returns the set whose cargo numbers a type's rules go by, or nil.
func (t *vehicle) refitsFile() *file {
	if t.refits.setBy != nil {
		return t.refits.setBy
	}
	return t.owner
}

func (t *vehicle) answersRefit() bool {
	return t.Callbacks&resolve.AnswersRefit != 0 && t.owner != nil
}

// askCallback lets a type allow or forbid each cargo.
func (r *refitter) askCallback(world *resolve.World, t *vehicle) {
	const allow, forbid = 1, 2
	for slot := range r.inUse.All() {
		switch world.TypeCallback(t.id, feature.CanRefit, uint32(r.cargoes.slots[slot].Classes), uint32(t.refitsFile().env.CargoNumbers[slot])) {
		case allow:
			t.Refits |= maskOf(slot)
		case forbid:
			t.Refits &^= maskOf(slot)
		}
	}
}

// chooseDefault works out a type's default cargo. One that is left with none is not offered.
func (r *refitter) chooseDefault(t *vehicle) {
	canRefit := t.Kind != resolve.Ship || t.refits.shipCanRefit
	if !r.inUse.Has(t.Cargo) || t.refits.namesCargo && canRefit && !t.Refits.Has(t.Cargo) {
		t.Cargo = t.firstRefit()
	}
	if t.Cargo == noCargo && r.Version >= resolve.Version14 && t.Kind == resolve.Train && !t.Wagon && t.Capacity == 0 && r.originalCargo(t) != "" {
		t.Cargo = firstOf(r.ordinary)
	}
	if t.Cargo == noCargo {
		t.climates = 0
	}
	if !canRefit {
		t.Refits = 0
	}
}

// firstRefit goes by the order of the set's cargo table from GRF version 8, and else by slot.
func (t *vehicle) firstRefit() resolve.CargoType {
	best := firstOf(t.Refits)
	if f := t.refitsFile(); f != nil && f.env.Format >= 8 && len(f.cargoTable) > 0 {
		for cargo := range t.Refits.All() {
			if f.env.CargoNumbers[cargo] < f.env.CargoNumbers[best] {
				best = cargo
			}
		}
	}
	return best
}
