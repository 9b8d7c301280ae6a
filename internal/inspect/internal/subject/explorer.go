package subject

import (
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
)

// Explorer is a Search through a Subject's states.
type Explorer struct {
	solve.Search
	Subject Subject
	// Ordinary is set if it keeps to what comes up in ordinary play.
	Ordinary bool
	// Hurried is set if it follows a search of ordinary play that ran out of steps.
	Hurried bool
}

// Explore returns an Explorer of the states in the Subject's Focus, with a budget of steps of about a microsecond each.
func Explore(s Subject, ordinary bool, steps int) *Explorer {
	x := &Explorer{Subject: s, Ordinary: ordinary}
	x.Solver, x.Steps, x.Usual = s.Solver(), steps, s.Usual
	x.Domain = func(knob solve.Expr) solve.Set { return s.Domain(knob, ordinary) }
	x.StartFrom(s.Focus())
	return x
}

// Witness builds states that should take the path so far, until accept takes one.
func (x *Explorer) Witness(accept func(Witness) bool) Outcome { return x.Subject.Build(x, accept) }

// PlainestWitness is Witness, and tells accept whether the state is outside ordinary play. If Hurried, it tries inside first.
func (x *Explorer) PlainestWitness(accept func(w Witness, contrived bool) bool) (outcome Outcome) {
	if x.Hurried {
		inPlay := Explore(x.Subject, true, x.Steps)
		inPlay.Given(func() { outcome = inPlay.Witness(func(w Witness) bool { return accept(w, false) }) }, x.Learnt()...)
		x.Steps = inPlay.Steps
	}
	if outcome == Shown {
		return outcome
	}
	return x.Witness(func(w Witness) bool { return accept(w, !x.Ordinary) })
}

// Feasible reports false if the path so far is sure to be impossible.
func (x *Explorer) Feasible() bool { return x.Subject.Feasible(x) }

// InViews returns the Fact that the Subject is shown in one of some views.
func (x *Explorer) InViews(views solve.Set) solve.Fact {
	return solve.Fact{Term: x.Subject.Knob(View), Values: views}
}

// Outcome is what came of trying to take a path.
type Outcome uint8

// The Outcomes. Of several tries, the greatest counts.
const (
	Impossible Outcome = iota // no state takes it
	Unsure                    // none was found, but there may be one
	Shown
)

// The reasons for which a search may have missed something, as clauses about a vehicle.
const (
	OverBudget   = "the search ran out of steps"
	NoStateFound = "some of its branches could be neither reached nor ruled out"
	Unfollowed   = "its switches are too large to analyse, or choose registers or results too freely"
)
