// Package solve finds values that lead to each end of a decision graph, or
// shows that there are none. It knows nothing of vehicles.
//
// Graphs and the terms that they test are Exprs of package symbolic, and their
// Inputs are called knobs. A [Search] follows a graph's paths, keeping the [Set]
// of values that is left to each term, and settles the tests of several knobs by
// halving ranges. Nothing is sampled: a path is dropped only if no values take it.
package solve

import (
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Expr is a term, or a graph: Selects that lead to an [Solver.End], or to 0 for nowhere.
type Expr = symbolic.Expr

// Solver remembers what it has worked out about a Pool's Exprs, for all the
// Searches through them. It belongs to one goroutine.
type Solver struct {
	*symbolic.Pool
	terms    map[*symbolic.Node]*analysis
	outcomes map[*symbolic.Node]Set
	tests    map[*symbolic.Node]*test
	inverses map[string][]Set
	ends     map[Expr][]any
	tables   map[Expr]tabulated
	knobs    map[Expr][]Expr
	// holds and solutions are what Searches have found out about one tie, by all that it depended on.
	holds     map[string]bool
	solutions map[string]solution
}

// NewSolver returns a Solver with an empty Pool.
func NewSolver() *Solver {
	return &Solver{
		Pool:  symbolic.NewPool(math.MaxInt64),
		terms: map[*symbolic.Node]*analysis{}, outcomes: map[*symbolic.Node]Set{}, tests: map[*symbolic.Node]*test{},
		inverses: map[string][]Set{}, ends: map[Expr][]any{}, tables: map[Expr]tabulated{}, knobs: map[Expr][]Expr{},
		holds: map[string]bool{}, solutions: map[string]solution{},
	}
}

// End returns the graph that comes straight to a value, which must be comparable.
func (s *Solver) End(value any) Expr { return s.Yield(value, Expr{}, Expr{}) }

// Ends returns those of a graph, whether or not any values lead to them.
func (s *Solver) Ends(graph Expr) []any {
	ends, known := s.ends[graph]
	if known {
		return ends
	}
	for leaf := range symbolic.Leaves(graph) {
		if leaf.Is(symbolic.Yield) {
			ends = append(ends, leaf.Node.Label)
		}
	}
	s.ends[graph] = ends
	return ends
}

// KnobsOf returns all that a term depends on.
func (s *Solver) KnobsOf(term Expr) []Expr {
	knobs, known := s.knobs[term]
	if !known {
		for _, n := range term.Inputs() {
			knobs = append(knobs, Expr{Node: n})
		}
		s.knobs[term] = knobs
	}
	return knobs
}

// MapEnds returns a graph with each end replaced by another graph.
func (s *Solver) MapEnds(graph Expr, replace func(end any) Expr) Expr {
	return s.Then(graph, func(leaf Expr) Expr {
		if leaf.IsConstant() {
			return leaf
		}
		return replace(leaf.Node.Label)
	})
}

type tabulated struct {
	graph Expr
	ok    bool
}

// Tabulate returns a term as a graph whose leaves are constants. It reports false if there may be too many.
// A large Select stays whole, as what is tested, so that it need not be copied wherever the table is.
func (s *Solver) Tabulate(term Expr) (Expr, bool) {
	const most, large = 1024, 1024
	t, known := s.tables[term]
	if known {
		return t.graph, t.ok
	}
	if atoms := s.atoms(term); len(atoms) == 1 && atoms[0].Size() > large && s.Outcomes(atoms[0]).Count() <= most {
		var arms []symbolic.Arm
		for value := range s.Outcomes(atoms[0]).All() {
			result := s.over(term, func(Expr) Range { return Range{Low: value, High: value} })
			arms = append(arms, symbolic.Arm{High: value, Next: symbolic.Constant(result.Low)})
		}
		t = tabulated{s.Select(atoms[0], arms), true}
	} else {
		t.ok = true
		t.graph = s.Then(term, func(leaf Expr) Expr {
			table, ok := s.Each(leaf, most, symbolic.Constant)
			t.ok = t.ok && ok
			return table
		})
	}
	s.tables[term] = t
	return t.graph, t.ok
}

// Branch takes some of a term's values.
type Branch struct {
	Values Set
	Next   Expr
}

// Test returns the graph that shares a term's values out among branches that do
// not overlap. Values that none of them has go wherever is simplest.
func (s *Solver) Test(term Expr, branches []Branch) Expr {
	var arms []symbolic.Arm
	for _, b := range branches {
		for _, r := range b.Values {
			arms = append(arms, symbolic.Arm{High: r.High, Next: b.Next})
		}
	}
	if len(arms) == 0 {
		return Expr{}
	}
	slices.SortFunc(arms, func(a, b symbolic.Arm) int { return int(int64(a.High) - int64(b.High)) })
	return s.Select(term, arms)
}

// analysis is what a Search needs to know of a term.
type analysis struct {
	// atoms are the unknowns in it. Besides knobs, these are Selects on several
	// of them, such as a procedure's result, and whatever is too large to work out.
	atoms []Expr
	// size counts the operations on them.
	size int
}

// largest is the size of the largest term that is worth evaluating.
const largest = 1 << 11

func (s *Solver) analyse(term Expr) *analysis {
	n := term.Node
	if n == nil {
		return &analysis{}
	}
	a := s.terms[n]
	if a != nil {
		return a
	}
	a = &analysis{size: 1}
	s.terms[n] = a
	a.include(s, n.A)
	a.include(s, n.B)
	for i := 0; i < len(n.Arms) && len(a.atoms) < 2; i++ {
		a.include(s, n.Arms[i].Next)
	}
	if n.Kind == symbolic.Input || n.Kind == symbolic.Select && len(a.atoms) > 1 || a.size > largest {
		*a = analysis{atoms: []Expr{term}}
	}
	return a
}

func (a *analysis) include(s *Solver, operand Expr) {
	if operand.IsConstant() {
		return
	}
	inner := s.analyse(operand)
	a.size += inner.size
	for _, atom := range inner.atoms {
		if !slices.Contains(a.atoms, atom) {
			a.atoms = append(a.atoms, atom)
		}
	}
}

func (s *Solver) atoms(term Expr) []Expr { return s.analyse(term).atoms }

func (s *Solver) isAtom(term Expr) bool {
	if term.Is(symbolic.Input) {
		return true
	}
	return (term.Is(symbolic.Select) || term.Size() > largest) && s.atoms(term)[0] == term
}

// CanSettle reports false for a tie that is too large to work out.
func (s *Solver) CanSettle(tie Expr) bool { return tie.Is(symbolic.Select) || !s.isAtom(tie) }

// over returns bounds on a term, given bounds on its atoms.
func (s *Solver) over(term Expr, bounds func(atom Expr) Range) Range {
	return term.BoundsWhen(func(n *symbolic.Node) (Range, bool) {
		s.Steps++
		if atom := (Expr{Node: n}); s.isAtom(atom) {
			return bounds(atom), true
		}
		return Range{}, false
	})
}

// Outcomes returns a Set that holds every value of a term.
func (s *Solver) Outcomes(term Expr) Set {
	if !term.Is(symbolic.Select) {
		return Set{term.Bounds()}
	}
	values, known := s.outcomes[term.Node]
	if known {
		return values
	}
	var ranges []Range
	for _, arm := range term.Node.Arms {
		ranges = append(ranges, s.Outcomes(arm.Next)...)
	}
	values = Join(ranges...)
	s.outcomes[term.Node] = values
	return values
}
