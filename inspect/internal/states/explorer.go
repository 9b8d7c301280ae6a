package states

import (
	"slices"

	"github.com/newgrf-go/newgrf/inspect/internal/solve"
)

// Explorer is a Search through a Subject's states.
type Explorer struct {
	solve.Search
	*Subject
	ordinary bool
}

// Explore returns an Explorer with a budget of steps, of about a microsecond
// each. If ordinary is set, it keeps to what comes up in ordinary play.
func (s *Subject) Explore(ordinary bool, steps int) *Explorer {
	x := &Explorer{Subject: s, ordinary: ordinary}
	x.Steps, x.Domain = steps, func(knob *solve.Term) solve.Set { return knob.Possible }
	x.StartFrom(s.focused())
	if ordinary {
		domains := map[*solve.Term]solve.Set{}
		x.Domain = func(knob *solve.Term) solve.Set {
			if domains[knob] == nil {
				domains[knob] = s.Ordinary(knob)
			}
			return domains[knob]
		}
	}
	return x
}

// Outcome is what came of trying to take a path.
type Outcome uint8

// The Outcomes. Of several tries, the greatest counts.
const (
	Impossible Outcome = iota // no state takes it
	misfit                    // none with the capacity that the Subject had
	Unsure                    // none was found, but there may be one
	Shown
)

// touched returns the knobs that the path has Facts about.
func (x *Explorer) touched() (knobs []*solve.Term) {
	for _, f := range x.Facts() {
		for _, knob := range f.Term.Knobs() {
			if !slices.Contains(knobs, knob) {
				knobs = append(knobs, knob)
			}
		}
	}
	return knobs
}

// DependsOnDirection reports whether turning the consist could take it off the path so far.
func (x *Explorer) DependsOnDirection() bool {
	return slices.ContainsFunc(x.touched(), func(knob *solve.Term) bool {
		kind := knob.Label.(Knob).Kind
		return kind == Direction || kind == X || kind == Y || kind == Observed
	})
}

// Witness builds states that should take the path so far, until accept takes one.
func (x *Explorer) Witness(accept func(*Witness) bool) Outcome {
	outcome := x.attempt(accept)
	if outcome == Impossible || outcome == Shown {
		return outcome
	}
	// The capacity, and much that is only observed, goes with the cargo and with the capacity callbacks.
	outcome = Impossible
	cargo, everyEnd := x.term(Cargo), solve.NewHunt(func(any) bool { return outcome != Shown })
	for refit := range x.Values(cargo).All() {
		x.Given(func() {
			x.Walk(x.capacities()[0], everyEnd, func(first any) {
				x.Walk(x.capacities()[1], everyEnd, func(second any) {
					tried := x.attempt(accept)
					if tried == misfit && (first.(End).Is == Unknown || second.(End).Is == Unknown) {
						tried = Unsure
					}
					outcome = max(outcome, tried)
				})
			})
		}, solve.Fact{Term: cargo, Values: solve.Of(refit)})
	}
	switch {
	case outcome != Shown && x.Spent():
		return Unsure
	case outcome == misfit:
		return Impossible
	}
	return outcome
}

// Feasible reports false if the path so far is sure to be impossible. It builds nothing.
func (x *Explorer) Feasible() bool {
	return x.inEachTrain(func(train) (outcome Outcome) {
		x.SettleAll(func() { outcome = Shown })
		return outcome
	}) != Impossible
}

func (x *Explorer) attempt(accept func(*Witness) bool) Outcome {
	return x.inEachTrain(func(t train) Outcome { return x.dress(t, accept) })
}

// inEachTrain calls try for trains that meet the path's Facts, until it shows the path or has failed a few times.
func (x *Explorer) inEachTrain(try func(train) Outcome) (outcome Outcome) {
	tries := 4
	shapes := func(knob *solve.Term) bool { return x.shapesTrain(knob.Label.(Knob)) }
	x.Given(func() {
		// If no train will do whatever the ties say, there is no need to go through them.
		if _, made := x.makeUp(x.wishes()); made == Impossible {
			return
		}
		x.Settle(shapes, func() bool {
			for w := x.wishes(); tries > 0; tries-- {
				t, made := x.makeUp(w)
				if made != Shown {
					outcome = max(outcome, made)
					return false
				}
				tried := try(t)
				if outcome = max(outcome, tried); tried != Unsure || !x.isTrain() {
					return true
				}
				// Two Places that want different things may have fallen on one vehicle.
				if w.sides[0].length = w.sides[0].length.Minus(solve.Span(0, uint32(t.ahead()))); len(w.sides[0].length) == 0 {
					tries--
					return tries == 0
				}
			}
			return true
		})
	}, x.laws()...)
	if x.Spent() {
		return max(outcome, Unsure)
	}
	return outcome
}

// dress settles the knobs that do not shape the train, and offers the state.
func (x *Explorer) dress(t train, accept func(*Witness) bool) (outcome Outcome) {
	offer := func(bare *Witness) {
		var w *Witness
		if w, outcome = x.build(t, bare); outcome == Shown && !accept(w) {
			outcome = Unsure
		}
	}
	if !slices.ContainsFunc(x.touched(), x.needsVehicle) {
		x.SettleAll(func() { offer(nil) })
		return outcome
	}
	var bare *Witness
	if x.SettleAll(func() { bare, outcome = x.build(t, nil) }); outcome != Shown {
		return outcome
	}
	var capacities []solve.Fact
	outcome = misfit
	for _, knob := range x.touched() {
		if k := knob.Label.(Knob); k.Kind == Capacity {
			if i, ok := bare.seating.index(k.Place); ok {
				capacities = append(capacities, solve.Fact{Term: knob, Values: solve.Of(uint32(bare.Vehicle.Consist().Vehicle(i).Capacity()))})
			}
			outcome = max(outcome, x.misfitAt(k.Place))
		}
	}
	x.Given(func() { x.SettleAll(func() { offer(bare) }) }, capacities...)
	return outcome
}

// misfitAt is the Outcome where a vehicle has the wrong capacity. Only the Subject's other capacities are tried.
func (x *Explorer) misfitAt(p Place) Outcome {
	if p == x.Self() {
		return misfit
	}
	return Unsure
}

// needsVehicle reports whether setting a knob takes a look at the vehicle as it is without.
func (x *Explorer) needsVehicle(knob *solve.Term) bool {
	switch knob.Label.(Knob).Kind {
	case Fill, Prototype:
		return x.Values(knob)[0].Low > 0 || x.isTied(knob)
	case Capacity, X, Y, Supplied:
		return true
	}
	return false
}

func (x *Explorer) isTied(knob *solve.Term) bool {
	return slices.ContainsFunc(x.Facts(), func(f solve.Fact) bool { return f.Term != knob && slices.Contains(f.Term.Knobs(), knob) })
}

// The reasons for which a search may have missed something, as clauses about a vehicle.
const (
	OverBudget   = "the search ran out of steps"
	NoStateFound = "some of its branches could be neither reached nor ruled out"
	Unfollowed   = "its CargoSets are too large to analyse, or choose registers or results too freely"
	PartsVary    = "it is bought with different parts at different times, and only those of its first day were followed"
)
