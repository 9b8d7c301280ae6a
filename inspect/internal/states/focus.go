package states

import (
	"cmp"
	"slices"

	"github.com/newgrf-go/newgrf/inspect/choose"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/resolve"
)

// narrowing keeps one knob of each Subject to some values.
type narrowing struct {
	knob   Knob
	values solve.Set
}

// Focus narrows every search to the states that agree with a Focus. Its Cargo
// applies to the vehicles that can carry it. Call it before the Stock is used.
func (s *Stock) Focus(f choose.Focus) error {
	cargo, errCargo := choose.Cargo(s.Catalog, f.Cargo)
	view, errView := f.ShownIn()
	livery, errLivery := f.Livery()
	direction, errDirection := f.Facing()
	date, errDate := f.Date(resolve.DefaultDate)
	if f.Cargo == "" {
		errCargo = nil
	}
	_, month, day := date.Time().Date()
	fills := solve.Of(0)
	if f.Load > 0 {
		fills = solve.Span(uint32(Full*uint64(f.Load)/100), Full)
	}

	s.focus = nil
	keep := func(flag string, kind Kind, values ...uint32) {
		for i, value := range values {
			if f.Sets(flag) {
				s.focus = append(s.focus, narrowing{Knob{Kind: kind, Number: uint32(i)}, solve.Of(value)})
			}
		}
	}
	keep("view", View, uint32(view))
	keep("year", Year, uint32(f.Year))
	keep("day", Day, uint32(resolve.DateOf(0, month, day))) // year 0 is a leap year
	keep("loading", Loading, bit(f.Loading))
	keep("reversed", Reversed, bit(f.Reversed))
	keep("speed", Speed, uint32(f.Speed))
	keep("motion", Motion, bytesOf(f.Motion)[:4]...)
	keep("tick", Tick, bytesOf(f.Tick)[:2]...)
	keep("direction", Direction, uint32(direction))
	keep("colours", FirstColour, uint32(livery.First))
	keep("colours", SecondColour, uint32(livery.Second))
	keep("cargo", Cargo, uint32(cargo))
	if f.Sets("load") {
		s.focus = append(s.focus, narrowing{Knob{Kind: Fill}, fills})
	}
	return cmp.Or(errCargo, errView, errLivery, errDirection, errDate)
}

func bytesOf(n uint) []uint32 {
	return []uint32{uint32(uint8(n)), uint32(uint8(n >> 8)), uint32(uint8(n >> 16)), uint32(uint8(n >> 24))}
}

// Focused reports whether some states are left out.
func (s *Stock) Focused() bool { return len(s.focus) > 0 }

// focused returns the Facts that every path starts from.
func (s *Subject) focused() (facts []solve.Fact) {
	for _, only := range s.Stock.focus {
		if only.knob.Kind == Fill {
			only.knob.Place = s.Self()
		}
		t := s.Term(only.knob)
		if values := t.Possible.Intersect(only.values); len(values) > 0 || only.knob.Kind == View {
			facts = append(facts, solve.Fact{Term: t, Values: values})
		}
	}
	return facts
}

// Learnt returns the Facts of the path so far, but for those of the Stock's Focus.
func (x *Explorer) Learnt() []solve.Fact {
	return slices.DeleteFunc(x.Facts(), func(f solve.Fact) bool {
		return slices.ContainsFunc(x.Premises(), func(premise solve.Fact) bool {
			return premise.Term == f.Term && slices.Equal(premise.Values, f.Values)
		})
	})
}
