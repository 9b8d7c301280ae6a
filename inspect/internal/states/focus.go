package states

import (
	"cmp"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/inspect/choose"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
)

// Focus narrows every search to the states that agree with the Cargo, Year,
// View and Colours of a State, where those are set. The Cargo applies to the
// vehicles that can carry it. Call it before the Stock is used.
func (s *Stock) Focus(state choose.State) error {
	s.focus = map[Kind]uint32{}
	cargo, errCargo := choose.Cargo(s.Catalog, state.Cargo)
	view, errView := state.ShownIn()
	livery, errLivery := state.Livery()
	_, errDate := state.Date(0)
	if state.Cargo == "" {
		errCargo = nil
	} else {
		s.focus[Cargo] = uint32(cargo)
	}
	if state.View != "" {
		s.focus[View] = uint32(view)
	}
	if state.Colours != "" {
		s.focus[FirstColour], s.focus[SecondColour] = uint32(livery.First), uint32(livery.Second)
	}
	if state.Year != 0 {
		s.focus[Year] = uint32(state.Year)
	}
	return cmp.Or(errCargo, errView, errLivery, errDate)
}

// Focused reports whether some states are left out.
func (s *Stock) Focused() bool { return len(s.focus) > 0 }

// focused returns the Facts that every path starts from.
func (s *Subject) focused() (facts []solve.Fact) {
	for _, kind := range slices.Sorted(maps.Keys(s.Stock.focus)) {
		t := s.term(kind)
		if values := t.Possible.Intersect(solve.Of(s.Stock.focus[kind])); len(values) > 0 || kind == View {
			facts = append(facts, solve.Fact{Term: t, Values: values})
		}
	}
	return facts
}

// Learnt returns the Facts of the path so far, but for those of the Stock's Focus.
func (x *Explorer) Learnt() []solve.Fact {
	return slices.DeleteFunc(x.Facts(), func(f solve.Fact) bool {
		return slices.ContainsFunc(x.Premises(), func(premise solve.Fact) bool { return premise.Term == f.Term })
	})
}
