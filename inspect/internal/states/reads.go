package states

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/cargoset/compile"
	"github.com/newgrf-go/newgrf/resolve"
)

// reads says what a CargoSet may depend on, of the things that are fixed in a
// [resolve.Question]. Where it cannot, one Question serves for all their values.
type reads struct{ view, cargo bool }

type readsKey struct {
	set      cargoset.CargoSet
	callback resolve.Callback
}

// readsOf returns what any of a type's CargoSets may read when asked a callback, or 0 for sprites.
func (s *Stock) readsOf(id resolve.VehicleTypeID, callback resolve.Callback) (r reads) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, o := range s.Catalog.Overrides(id) {
		s.addReads(&r, readsKey{o.Set, callback})
	}
	return r
}

func (s *Stock) addReads(to *reads, key readsKey) {
	r, known := s.reads[key]
	if !known {
		switch set := key.set.(type) {
		case *cargoset.Switch:
			r = s.switchReads(set, key.callback)
		case *cargoset.Random:
			for _, choice := range set.Choices {
				s.addReads(&r, readsKey{choice, key.callback})
			}
		default:
			return
		}
		s.reads[key] = r
	}
	to.view, to.cargo = to.view || r.view, to.cargo || r.cargo
}

func (s *Stock) switchReads(set *cargoset.Switch, callback resolve.Callback) (r reads) {
	const varCallback, varView = 0x0C, 0x10
	if len(set.Terms) == 1 && set.Terms[0] == (cargoset.Term{Variable: varCallback, Mask: set.Terms[0].Mask}) {
		s.addReads(&r, readsKey{set.Target(set.Size.Cut(uint32(callback) & set.Terms[0].Mask)), callback})
		return r
	}
	for _, term := range set.Terms {
		variable := term.Variable
		if variable == cargoset.VarIndirect {
			variable = cargoset.Variable(term.Param)
		}
		r.view = r.view || variable == varView && uint8(term.Mask<<term.Shift) != 0
		r.cargo = r.cargo || variable == varCargoDetails || variable == varCargo || variable == cargoset.VarNeighbour
		s.addReads(&r, readsKey{term.Procedure, callback})
	}
	for _, c := range set.Cases {
		s.addReads(&r, readsKey{c.Set, callback})
	}
	s.addReads(&r, readsKey{set.Default, callback})
	return r
}

// readsAny reports whether a Decision depends on any of some variables.
func readsAny(root *compile.Decision, among func(cargoset.Variable) bool) bool {
	seen := map[any]bool{}
	var inExpr func(*compile.Expr) bool
	inExpr = func(e *compile.Expr) bool {
		if e == nil || seen[e] {
			return false
		}
		seen[e] = true
		return e.Kind == compile.Call && among(e.Input.Variable) || inExpr(e.A) || inExpr(e.B) || inExpr(e.C)
	}
	var inDecision func(*compile.Decision) bool
	inDecision = func(d *compile.Decision) bool {
		if seen[d] {
			return false
		}
		seen[d] = true
		for _, arm := range d.Arms {
			if inDecision(arm.Next) {
				return true
			}
		}
		return inExpr(d.Value) || inExpr(d.End.Answer)
	}
	return inDecision(root)
}
