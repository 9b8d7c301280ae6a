package solve

import (
	"cmp"
	"slices"

	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Differences returns the graph of the ways in which a and b come to different
// ends. Its ends are a [2]any. It reports false if it gave up on some, having
// paired the most Nodes allowed.
func (s *Solver) Differences(a, b Expr, most int) (_ Expr, whole bool) {
	d := differ{Solver: s, done: map[[2]Expr]Expr{}, left: most}
	graph := d.pair(a, b)
	return graph, d.left >= 0
}

type differ struct {
	*Solver
	done map[[2]Expr]Expr
	left int
}

func (d *differ) pair(a, b Expr) Expr {
	if a == b || a.IsConstant() || b.IsConstant() {
		return Expr{}
	}
	graph, known := d.done[[2]Expr{a, b}]
	if known {
		return graph
	}
	d.left--
	switch {
	case d.left < 0:
	case a.Is(symbolic.Yield) && b.Is(symbolic.Yield):
		graph = d.End([2]any{a.Node.Label, b.Node.Label})
	case a.Node.A == b.Node.A:
		graph = d.together(a.Node, b.Node)
	case areVersions(a.Node.A, b.Node.A):
		graph = d.pair(d.unfold(a.Node), d.unfold(b.Node))
	case cmp.Or(cmp.Compare(a.Size(), b.Size()), cmp.Compare(a.Node.ID, b.Node.ID)) > 0:
		// The larger goes first, so that the two can meet again below.
		graph = d.below(a.Node, func(next Expr) Expr { return d.pair(next, b) })
	default:
		graph = d.below(b.Node, func(next Expr) Expr { return d.pair(a, next) })
	}
	d.done[[2]Expr{a, b}] = graph
	return graph
}

// areVersions reports whether two tested terms look like one procedure before and after an edit. As two
// unknowns, each result of one would be paired with each of the other, and most pairs be ruled out only by a search.
func areVersions(a, b Expr) bool {
	if !a.Is(symbolic.Select) || !b.Is(symbolic.Select) {
		return false
	}
	return a.Node.A == b.Node.A || areVersions(a.Node.A, b.Node.A)
}

// unfold returns a test of a Select with that Select's own first test taken out in front.
func (d *differ) unfold(n *symbolic.Node) Expr {
	return d.below(n.A.Node, func(result Expr) Expr { return d.Select(result, n.Arms) })
}

// below returns the same test with other graphs after it.
func (d *differ) below(n *symbolic.Node, next func(Expr) Expr) Expr {
	arms := slices.Clone(n.Arms)
	for i := range arms {
		arms[i].Next = next(arms[i].Next)
	}
	return d.Select(n.A, arms)
}

// together pairs the Arms of two tests of one term.
func (d *differ) together(a, b *symbolic.Node) Expr {
	var arms []symbolic.Arm
	for x, y := a.Arms, b.Arms; len(x) > 0 && len(y) > 0; {
		high := min(x[0].High, y[0].High)
		arms = append(arms, symbolic.Arm{High: high, Next: d.pair(x[0].Next, y[0].Next)})
		if x[0].High == high {
			x = x[1:]
		}
		if y[0].High == high {
			y = y[1:]
		}
	}
	return d.Select(a.A, arms)
}
