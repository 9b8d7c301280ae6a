package solve

import (
	"encoding/binary"
	"slices"

	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// This file turns tests of computed values into tests of one atom. A Pool does
// so where that leaves a few ranges; here they may be as scattered as a Set allows.

// Allowances for bisect: enough for a table of every type of vehicle, and for a byte.
const thorough, brief = 1 << 14, 600

// test is a Select as a Search takes it. Its term is a constant if nothing is left to test.
type test struct {
	term     Expr
	branches []Branch
}

// testAt works a test out the first time that a Search comes to it.
func (s *Solver) testAt(n *symbolic.Node) *test {
	t := s.tests[n]
	if t != nil {
		return t
	}
	t = &test{term: n.A, branches: branchesOf(n)}
	s.tests[n] = t
	switch atoms := s.atoms(n.A); {
	case atoms[0] == n.A, s.Exhausted():
	case len(atoms) == 1:
		s.invert(t, atoms[0])
	default:
		s.split(t, n.Arms)
	}
	return t
}

// branchesOf joins the Arms that lead to one place.
func branchesOf(n *symbolic.Node) (branches []Branch) {
	index := map[Expr]int{}
	for values, next := range n.Branches() {
		i, known := index[next]
		if !known {
			i, index[next] = len(branches), len(branches)
			branches = append(branches, Branch{Next: next})
		}
		branches[i].Values = append(branches[i].Values, values)
	}
	return branches
}

// bisect halves the values until settled accepts each piece, in rising order.
// It reports false if that takes more than so many looks, as it does for what wraps round often.
func bisect(values Set, looks int, settled func(Range) bool) bool {
	return symbolic.Bisect(values.Hull(), looks, func(r Range) bool { return !values.meets(r) || settled(r) })
}

// invert makes a test of the term's one atom. A set makes the same test in many places, so the ranges are remembered.
func (s *Solver) invert(t *test, atom Expr) {
	key := binary.AppendUvarint(nil, uint64(t.term.Node.ID))
	for _, b := range t.branches {
		key = b.Values.AppendTo(key)
	}
	sets, known := s.inverses[string(key)]
	if !known {
		sets = s.preimages(t, atom)
		s.inverses[string(key)] = sets
	}
	for i, values := range sets {
		t.term, t.branches[i].Values = atom, values
	}
}

// preimages returns the atom's values that lead to each branch, or nil if they are too scattered.
func (s *Solver) preimages(t *test, atom Expr) []Set {
	sets := make([]Set, len(t.branches))
	ok := bisect(s.Outcomes(atom), thorough, func(r Range) bool {
		result := s.over(t.term, func(Expr) Range { return r })
		i := slices.IndexFunc(t.branches, func(b Branch) bool { return b.Values.covers(result) })
		if i >= 0 {
			sets[i] = sets[i].extended(r)
		}
		return i >= 0 || r.Low == r.High
	})
	if !ok {
		return nil
	}
	return sets
}

// split takes apart a test of several atoms, if one of them bears on it in only a few ways.
func (s *Solver) split(t *test, arms []symbolic.Arm) {
	const few, small = 12, 256
	term := t.term
	with := func(atom, value Expr) Expr { return s.Select(s.substitute(term, atom, value), arms) }
	var chosen Expr
	var fewest []Set
	for _, atom := range s.atoms(term) {
		if atom.Is(symbolic.Select) && atom.Size() <= small {
			*t = test{branches: []Branch{{Of(0), s.Then(atom, func(leaf Expr) Expr { return with(atom, leaf) })}}}
			return
		}
		classes := s.classes(atom, s.partsOf(term, atom, nil), few)
		if classes != nil && (fewest == nil || len(classes) < len(fewest)) {
			chosen, fewest = atom, classes
		}
	}
	if fewest != nil {
		*t = test{term: chosen}
	}
	for _, class := range fewest {
		t.branches = append(t.branches, Branch{class, with(chosen, symbolic.Constant(class[0].Low))})
	}
}

// partsOf appends the largest parts of a term that depend on one atom alone.
func (s *Solver) partsOf(term, atom Expr, parts []Expr) []Expr {
	switch atoms := s.atoms(term); {
	case !slices.Contains(atoms, atom), slices.Contains(parts, term):
		return parts
	case len(atoms) == 1:
		return append(parts, term)
	}
	return s.partsOf(term.Node.B, atom, s.partsOf(term.Node.A, atom, parts))
}

// classes groups an atom's values by what some terms of it come to. It returns nil if there are too many groups.
func (s *Solver) classes(atom Expr, terms []Expr, most int) (groups []Set) {
	index := map[string]int{}
	var key []byte
	ok := bisect(s.Outcomes(atom), thorough, func(r Range) bool {
		if len(groups) > most {
			return true
		}
		key = key[:0]
		for _, term := range terms {
			result := s.over(term, func(Expr) Range { return r })
			if result.Low != result.High {
				return false
			}
			key = binary.LittleEndian.AppendUint32(key, result.Low)
		}
		i, known := index[string(key)]
		if !known {
			i, groups = len(groups), append(groups, nil)
			index[string(key)] = i
		}
		groups[i] = groups[i].extended(r)
		return true
	})
	if !ok || len(groups) > most {
		return nil
	}
	return groups
}

// substitute returns a term with one of its atoms replaced.
func (s *Solver) substitute(term, atom, value Expr) Expr {
	if term == atom {
		return value
	}
	if !slices.Contains(s.atoms(term), atom) {
		return term
	}
	n := term.Node
	a, b := s.substitute(n.A, atom, value), s.substitute(n.B, atom, value)
	switch n.Kind {
	case symbolic.Field:
		return s.Field(a, n.Shift, n.Mask)
	case symbolic.Operation:
		return s.SizedOp(n.Op, n.Size, a, b)
	case symbolic.Call:
		return s.Call(n.Label.(*symbolic.Function), a, b)
	}
	arms := slices.Clone(n.Arms)
	for i := range arms {
		arms[i].Next = s.substitute(arms[i].Next, atom, value)
	}
	return s.Select(a, arms)
}
