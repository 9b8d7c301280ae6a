package vehicles

import (
	"errors"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/trains"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/resolve"
)

// builder looks for a state that takes one path.
type builder struct {
	*part
	x *subject.Explorer
	// find is one of the Finder's searches.
	find trainFunc
	// try is called with each train that meets the path.
	try func(*trains.Train) subject.Outcome
	// misfit is set if a state failed for its own capacity, and unmet if one did for something else that is observed.
	misfit, unmet bool
}

type trainFunc func(*trains.Constraints, *int) (*trains.Train, error)

func (p *part) Feasible(x *subject.Explorer) bool {
	b := builder{part: p, x: x, find: p.finder.Sketch, try: func(*trains.Train) (outcome subject.Outcome) {
		x.SettleAll(func() { outcome = subject.Shown })
		return outcome
	}}
	return b.attempt() != subject.Impossible
}

func (p *part) Build(x *subject.Explorer, accept func(subject.Witness) bool) subject.Outcome {
	b := &builder{part: p, x: x, find: p.finder.Find}
	b.try = func(t *trains.Train) subject.Outcome { return b.complete(t, accept) }
	outcome := b.attempt()
	if outcome != subject.Shown && (b.misfit || b.unmet) {
		outcome = max(outcome, b.withEachCapacity())
	}
	if outcome != subject.Shown && b.unmet && p.isTrain() {
		outcome = max(outcome, b.withEachCompanion())
	}
	if x.Spent() {
		return max(outcome, subject.Unsure)
	}
	return outcome
}

// withEachCapacity tries every cargo, and every way through the callbacks that settle a capacity.
// If the part's own capacity is wrong in all of them, the path is impossible.
func (b *builder) withEachCapacity() (outcome subject.Outcome) {
	x := b.x
	if b.capacities == nil {
		b.capacities = b.settling(subject.Before, feature.Capacity)
		if b.split != 0 {
			b.capacities = slices.Concat(b.capacities, b.settling(subject.After, feature.Capacity))
		}
	}
	cargo, everyEnd := b.Knob(feature.CargoSlot), solve.NewHunt(func(any) bool { return outcome != subject.Shown })
	for refit := range x.Values(cargo).All() {
		// For the default cargo, Engine::DetermineCapacity asks callback 15 only if there is a subtype.
		for _, subtypes := range []solve.Set{solve.Of(0), solve.Span(1, feature.Subtype.Most)} {
			x.Given(func() {
				x.WalkAll(b.capacities, everyEnd, func(ends []any) {
					b.misfit = false
					outcome = max(outcome, b.attempt())
					if b.misfit && slices.Contains(ends, any(subject.End{Is: subject.Unknown})) {
						outcome = max(outcome, subject.Unsure)
					}
				})
			}, is(cargo, refit), solve.Fact{Term: b.Knob(feature.Subtype), Values: subtypes})
			if outcome == subject.Shown {
				return outcome
			}
		}
	}
	return outcome
}

// withEachCompanion tries a few neighbours with each cargo in turn, since most of what is observed looks along the train.
func (b *builder) withEachCompanion() (outcome subject.Outcome) {
	for _, n := range []int{1, 3} {
		for cargo := range b.stock.cargoes.All() {
			for side, length := range lengths {
				facts := []solve.Fact{{Term: b.extent(length, nil), Values: solve.Span(uint32(n), trains.MostVehicles)}}
				for i := range n {
					at := feature.Place{Offset: int32([]int{-1 - i, b.Size + i}[side])}
					facts = append(facts, is(b.knobAt(feature.CargoSlot, at), cargo), is(b.knobAt(feature.Fill, at), feature.Full))
				}
				b.x.Given(func() { outcome = max(outcome, b.attempt()) }, facts...)
				if outcome == subject.Shown || b.x.Spent() {
					return outcome
				}
			}
		}
	}
	return outcome
}

// attempt tries trains that meet the path's Facts, until one shows it or a few have failed to.
func (b *builder) attempt() (outcome subject.Outcome) {
	x, tries := b.x, 4
	// If no train will do whatever the ties say, there is no need to go through them.
	isHopeless := func() bool {
		_, made := b.makeUp(b.finder.Sketch, b.constraints())
		return made == subject.Impossible
	}
	inTrains := func() bool {
		for c := b.constraints(); tries > 0; tries-- {
			t, made := b.makeUp(b.find, c)
			if made != subject.Shown {
				outcome = max(outcome, made)
				return false
			}
			tried := b.try(t)
			outcome = max(outcome, tried)
			if tried != subject.Unsure || !b.isTrain() {
				return true
			}
			// Two Places that want different things may have fallen on one vehicle.
			c.Sides[0].Length = c.Sides[0].Length.Minus(solve.Span(0, uint32(t.Ahead)))
			if len(c.Sides[0].Length) == 0 {
				tries--
				return tries == 0
			}
		}
		return true
	}
	if isHopeless() {
		return subject.Impossible
	}
	// The procedures come first, since only then is it known which knobs have laws.
	x.Settle(nil, func() bool {
		x.Given(func() {
			x.Settle(func(term solve.Expr) bool { return labelOf(term).shapesTrain() }, inTrains)
		}, b.laws(x)...)
		return outcome == subject.Shown || tries == 0
	})
	if x.Spent() {
		return max(outcome, subject.Unsure)
	}
	return outcome
}

// makeUp returns a short train that meets some Constraints.
func (b *builder) makeUp(find trainFunc, c *trains.Constraints) (*trains.Train, subject.Outcome) {
	if !b.isTrain() || !b.x.Values(b.Knob(subject.View)).Meets(subject.BuiltViews) {
		return b.Alone(), subject.Shown
	}
	t, err := find(c, &b.x.Steps)
	switch {
	case errors.Is(err, trains.ErrNoTrain):
		return nil, subject.Impossible
	case err != nil:
		return nil, subject.Unsure
	}
	return t, subject.Shown
}

// constraints returns what the path asks of the rest of the train.
func (b *builder) constraints() *trains.Constraints {
	x := b.x
	c := &trains.Constraints{Engines: x.Values(b.extent(nearestEngine, nil)), InPlay: x.Ordinary}
	for side, length := range lengths {
		c.Sides[side].Length = x.Values(b.extent(length, nil))
	}
	if x.Ordinary {
		c.Latest = x.Values(b.Knob(feature.Year)).Hull().High
	}
	for _, term := range x.Knobs() {
		k, values := labelOf(term), x.Values(term)
		side, counts := &c.Sides[sides[k.Quantity]], k.class == extent
		switch {
		case counts && k.table != nil:
			side.Counts = append(side.Counts, trains.Count{Trait: b.trait(k, solve.Of(1)), Values: values})
		case counts && (k.Quantity == feature.RunAhead || k.Quantity == feature.RunBehind):
			side.Run = values
		case !counts && k.shapesTrain() && !x.Domain(term).Within(values):
			c.Require(k.Place, b.trait(k, values))
		}
	}
	return c
}

// trait returns what a vehicle must be like to give a knob one of some values.
func (b *builder) trait(k knob, values solve.Set) trains.Trait {
	q, ordinary := k.Quantity, b.x.Ordinary
	has := func(u *Unit, i int) bool {
		part, t := u.Parts[i], u.PartType(i)
		switch {
		case k.table != nil:
			return values.Has(k.table.values[part.Type])
		case q == feature.CargoSlot:
			return values.Has(uint32(part.Cargo)) || t.Refits != 0 && values.Meets(cargoSet(t.Cargoes()))
		case q == feature.Subtype && ordinary && t.Carries():
			return values.Has(0) || values.Meets(b.stock.offersFor(u).all())
		case q == feature.Subtype, q == feature.Fill:
			return values.Has(0) || t.Carries()
		case q == feature.Image:
			images := b.images(k.version, u, i)
			return values.Has(images[0]) || values.Has(images[1]) && b.stock.canFlip(u)
		}
		return values.Has(b.read(k.version, b.stock.unitIn(k.version, u).Bought.Vehicle(i), feature.Input{Quantity: q}))
	}
	name := values.AppendTo(fmt.Appendf(nil, "%s %d %p ", q.Name, k.version, k.table))
	return trains.Trait{Name: string(name), Has: has}
}

// complete settles the knobs that do not shape the train, and offers the state.
func (b *builder) complete(t *trains.Train, accept func(subject.Witness) bool) (outcome subject.Outcome) {
	x := b.x
	offer := func(bare *witness) {
		var w *witness
		w, outcome = b.build(t, bare)
		if outcome == subject.Shown && !accept(w) {
			outcome = subject.Unsure
		}
	}
	if !slices.ContainsFunc(x.Knobs(), b.needsBare) {
		x.SettleAll(func() { offer(nil) })
		return outcome
	}
	var bare *witness
	x.SettleAll(func() { bare, outcome = b.build(t, nil) })
	if outcome != subject.Shown {
		return outcome
	}
	capacity, others, err := b.observe(bare)
	if err != nil {
		return subject.Unsure
	}
	holds := func(try func(), facts ...solve.Fact) (settled bool) {
		x.Given(func() { settled = x.SettleAll(try) }, facts...)
		return settled
	}
	if !holds(func() { offer(bare) }, slices.Concat(capacity, others)...) {
		return b.fails(len(others) == 0 || !holds(func() {}, capacity...))
	}
	return outcome
}

// fails returns the Outcome of a state that lacks a value which it cannot be given.
func (b *builder) fails(forOwnCapacity bool) subject.Outcome {
	if forOwnCapacity {
		b.misfit = true
		return subject.Impossible
	}
	b.unmet = true
	return subject.Unsure
}

// observe returns the values that the path's observed knobs have in a state, with the part's own capacity apart.
func (b *builder) observe(w *witness) (capacity, others []solve.Fact, err error) {
	versions := [2]*witness{w}
	for _, term := range b.x.Knobs() {
		k := labelOf(term)
		i, present := w.train.Index(k.Place, w.self)
		if k.class != observed || !present {
			continue
		}
		if versions[k.version] == nil {
			versions[k.version], err = w.after()
		}
		if err != nil {
			return nil, nil, err
		}
		seen := &others
		if k.Quantity == feature.Capacity && k.Place == b.self() {
			seen = &capacity
		}
		k.Place = feature.Place{Offset: int32(i - w.self)}
		*seen = append(*seen, is(term, b.read(k.version, versions[k.version].consist.Vehicle(w.self), k.Input)))
	}
	return capacity, others, nil
}

// needsBare reports whether setting a knob takes a look at the state as it is without.
func (b *builder) needsBare(term solve.Expr) bool {
	k := labelOf(term)
	if k.Quantity == feature.Fill {
		return !b.x.Values(term).Has(0) || b.x.IsTied(term)
	}
	return k.class == observed || k.Quantity == feature.Supplied || moves[k.Quantity] != nil
}

// moves has the setting that shifts a vehicle along each axis.
var moves = map[*feature.Quantity]*feature.Quantity{feature.X: state.MoveX, feature.Y: state.MoveY, feature.Z: state.MoveZ}

// build makes the state that the path's Facts allow in a train.
func (b *builder) build(t *trains.Train, bare *witness) (*witness, subject.Outcome) {
	w := &witness{part: b.part, train: t, self: t.Ahead + int(b.self().Offset)}
	w.state.View = resolve.View(b.x.Values(b.Knob(subject.View))[0].Low)
	for _, u := range t.Units {
		w.state.Vehicles = append(w.state.Vehicles, state.Vehicle{Type: u.ID})
	}
	d := draft{builder: b, witness: w, bare: bare, outcome: subject.Shown}
	d.write()
	if d.outcome != subject.Shown {
		return nil, d.outcome
	}
	b.x.Steps -= 40 + len(t.Members)*(4+len(t.Units))
	if w.build() != nil {
		return nil, subject.Unsure
	}
	return w, subject.Shown
}
