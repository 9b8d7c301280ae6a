package solve_test

import (
	"slices"
	"testing"

	"github.com/newgrf-go/newgrf/internal/arith"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/internal/arbitrary"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

func TestSetsAgreeWithLists(t *testing.T) {
	arbitrary.Check(t, "300", func(t *rapid.T) {
		values := rapid.SliceOf(rapid.SampledFrom([]uint32{0, 1, 2, 3, 5, 6, 9, 1<<32 - 2, 1<<32 - 1}))
		a, b := values.Draw(t, "a"), values.Draw(t, "b")
		inB := func(v uint32) bool { return slices.Contains(b, v) }
		want := []solve.Set{
			solve.Of(slices.Concat(a, b)...),
			solve.Of(slices.DeleteFunc(slices.Clone(a), inB)...),
			solve.Of(slices.DeleteFunc(slices.Clone(a), func(v uint32) bool { return !inB(v) })...),
		}
		x, y := solve.Of(a...), solve.Of(b...)
		if diff := cmp.Diff(want, []solve.Set{x.Union(y), x.Minus(y), x.Intersect(y)}, cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
	})
}

// puzzle is a random graph over three small knobs, with a slow and obvious twin.
type puzzle struct {
	*solve.Solver
	t     *rapid.T
	knobs [3]solve.Expr
	ends  int
}

type point [3]uint32

// The first is small enough for tests to be split on, and the others are not.
var sizes = point{3, 16, 20}

func newPuzzle(t *rapid.T) *puzzle {
	p := &puzzle{Solver: solve.NewSolver(), t: t}
	for i, size := range sizes {
		p.knobs[i] = p.Input(i, solve.Range{High: size - 1})
	}
	return p
}

func (p *puzzle) below(n int) int { return rapid.IntRange(0, n-1).Draw(p.t, "choice") }

func (p *puzzle) term(depth int) (solve.Expr, func(point) uint32) {
	if depth == 0 {
		if i := p.below(4); i < len(p.knobs) {
			return p.knobs[i], func(at point) uint32 { return at[i] }
		}
		n := uint32(p.below(9))
		return symbolic.Constant(n), func(point) uint32 { return n }
	}
	if p.below(5) == 0 {
		return p.procedure()
	}
	op := rapid.SampledFrom([]arith.Op{
		arith.Add, arith.Subtract, arith.Multiply, arith.ModuloUnsigned, arith.DivideSigned,
		arith.Xor, arith.And, arith.Or, arith.CompareSigned, arith.ShiftLeft, arith.MaxUnsigned,
	}).Draw(p.t, "op")
	a, slowA := p.term(depth - 1)
	b, slowB := p.term(p.below(depth))
	return p.Op(op, a, b), func(at point) uint32 { return op.Apply(arith.Dword, slowA(at), slowB(at)) }
}

// procedure returns a Select on two knobs that is too large for a Pool to copy into the tests of it.
func (p *puzzle) procedure() (solve.Expr, func(point) uint32) {
	seed := uint32(p.below(50))
	entry := func(at point) uint32 { return (at[1]*at[1] + at[2]*(seed+at[1]) + at[2]) % 23 }
	return p.tableOf(entry), entry
}

func (p *puzzle) tableOf(entry func(point) uint32) solve.Expr {
	var rows []solve.Branch
	for row := range sizes[1] {
		var cells []solve.Branch
		for column := range sizes[2] {
			cells = append(cells, solve.Branch{Values: solve.Of(column), Next: symbolic.Constant(entry(point{0, row, column}))})
		}
		rows = append(rows, solve.Branch{Values: solve.Of(row), Next: p.Test(p.knobs[2], cells)})
	}
	return p.Test(p.knobs[1], rows)
}

func among(s *solve.Solver, term solve.Expr, values solve.Set, then, otherwise solve.Expr) solve.Expr {
	return s.Test(term, []solve.Branch{{Values: values, Next: then}, {Values: solve.Set{symbolic.Anything}.Minus(values), Next: otherwise}})
}

func newSearch(s *solve.Solver, steps int) *solve.Search {
	return &solve.Search{Solver: s, Steps: steps, Domain: s.Outcomes, Usual: func(knob solve.Expr) uint32 { return knob.Bounds().High / 2 }}
}

func (p *puzzle) graph(depth int) (solve.Expr, func(point) int) {
	if depth == 0 {
		p.ends++
		end := p.ends % 7
		return p.End(end), func(point) int { return end }
	}
	term, value := p.term(p.below(3))
	low := uint32(p.below(12))
	values := solve.Span(low, low+uint32(p.below(6)))
	then, slowThen := p.graph(depth - 1)
	otherwise, slowOtherwise := p.graph(depth - 1)
	return among(p.Solver, term, values, then, otherwise), func(at point) int {
		if values.Has(value(at)) {
			return slowThen(at)
		}
		return slowOtherwise(at)
	}
}

func everyPoint(yield func(point) bool) {
	for n := range sizes[0] * sizes[1] * sizes[2] {
		if !yield(point{n % sizes[0], n / sizes[0] % sizes[1], n / sizes[0] / sizes[1]}) {
			return
		}
	}
}

// reached returns the ends that a Search finds values for, and checks that those lead there.
func (p *puzzle) reached(root solve.Expr, slow func(point) any) map[any]bool {
	found := map[any]bool{}
	s := newSearch(p.Solver, 1<<30)
	s.Walk(root, solve.NewHunt(func(end any) bool { return !found[end] }), func(end any) {
		found[end] = s.EachSelectHolds() && s.SettleAll(func() {
			var at point
			for i, knob := range p.knobs {
				at[i] = s.Values(knob).Nearest(uint32(p.below(20)))
			}
			if got := slow(at); got != end {
				p.t.Fatalf("%v was to lead to %v, but leads to %v", at, end, got)
			}
		})
		if !found[end] {
			delete(found, end)
		}
	})
	return found
}

func TestSearchFindsJustTheEndsThatSomeValuesLeadTo(t *testing.T) {
	arbitrary.Check(t, "400", func(t *rapid.T) {
		p := newPuzzle(t)
		root, slow := p.graph(3)
		want := map[any]bool{}
		for at := range everyPoint {
			want[slow(at)] = true
		}
		if diff := cmp.Diff(want, p.reached(root, func(at point) any { return slow(at) })); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestDifferencesHoldEveryPairOfUnequalEnds(t *testing.T) {
	arbitrary.Check(t, "200", func(t *rapid.T) {
		p := newPuzzle(t)
		a, slowA := p.graph(3)
		b, slowB := p.graph(2)
		slow := func(at point) any { return [2]any{slowA(at), slowB(at)} }
		want := map[any]bool{}
		for at := range everyPoint {
			if slowA(at) != slowB(at) {
				want[slow(at)] = true
			}
		}
		differences, _ := p.Differences(a, b, 1<<20)
		if diff := cmp.Diff(want, p.reached(differences, slow)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestAnEditedProcedureDiffersOnlyWhereItWasEdited(t *testing.T) {
	arbitrary.Check(t, "20", func(t *rapid.T) {
		p := newPuzzle(t)
		before, slow := p.procedure()
		edited := point{0, uint32(p.below(int(sizes[1]))), uint32(p.below(int(sizes[2])))}
		was, is := slow(edited), (slow(edited)+1)%23
		after := p.tableOf(func(at point) uint32 {
			if at == edited {
				return is
			}
			return slow(at)
		})
		byResult := func(procedure solve.Expr) solve.Expr {
			var branches []solve.Branch
			for result := range uint32(23) {
				branches = append(branches, solve.Branch{Values: solve.Of(result), Next: p.End(result)})
			}
			return p.Test(procedure, branches)
		}
		differences, whole := p.Differences(byResult(before), byResult(after), 10)
		if diff := cmp.Diff([]any{[2]any{was, is}}, p.Ends(differences)); diff != "" || !whole {
			t.Fatal(whole, diff)
		}
	})
}

func TestSearchStopsWhenItsStepsAreSpent(t *testing.T) {
	p := solve.NewSolver()
	wide := func(name string) solve.Expr {
		return p.Input(name, solve.Range{High: 1 << 30})
	}
	// No square is 2 more than a multiple of 4, but halving cannot tell.
	sum := p.Op(arith.Add, wide("a"), wide("b"))
	root := among(p, p.Field(p.Op(arith.Multiply, sum, sum), 0, 3), solve.Of(2), p.End("never"), solve.Expr{})
	s := newSearch(p, 5000)
	s.Walk(root, solve.NewHunt(func(any) bool { return true }), func(any) { s.SettleAll(func() { t.Error("found values") }) })
	if !s.Spent() {
		t.Error("the Search claims to have come to the end")
	}
}
