package symbolic

import (
	"iter"
	"slices"
	"sort"
)

// smallGraph is the Size up to which a Select is copied to simplify it.
// It holds a test of a byte; past that, sharing is worth more.
const smallGraph = 320

// Select returns the Next of the Arm that takes a value. The arms rise, and the last takes all that is left.
func (p *Pool) Select(value Expr, arms []Arm) Expr {
	if value.IsConstant() {
		return arms[armFor(arms, value.Value)].Next
	}
	possible := p.draft(len(arms))
	for r, next := range within(arms, value.Bounds()) {
		possible = extend(possible, r.High, next)
	}
	if len(possible) == 1 {
		return possible[0].Next
	}
	if direct, ok := p.testDirectly(value.Node, possible); ok {
		return direct
	}
	return p.choose(value.Node, possible)
}

// If returns then where a value is not 0, and otherwise the other.
func (p *Pool) If(value, then, otherwise Expr) Expr {
	return p.Select(value, []Arm{{0, otherwise}, {allBits, then}})
}

// Branches yields each Arm of a Select, with the whole Range that it takes.
func (n *Node) Branches() iter.Seq2[Range, Expr] { return within(n.Arms, n.A.Bounds()) }

// within yields the parts of the arms that lie in a Range.
func within(arms []Arm, r Range) iter.Seq2[Range, Expr] {
	return func(yield func(Range, Expr) bool) {
		low := r.Low
		for i := armFor(arms, low); ; i++ {
			high := min(arms[i].High, r.High)
			if i == len(arms)-1 {
				high = r.High
			}
			if !yield(Range{low, high}, arms[i].Next) || high == r.High {
				return
			}
			low = high + 1
		}
	}
}

func armFor(arms []Arm, value uint32) int {
	return sort.Search(len(arms)-1, func(i int) bool { return arms[i].High >= value })
}

// extend adds an arm, or widens the last one if it leads to the same place.
func extend(arms []Arm, high uint32, next Expr) []Arm {
	if n := len(arms); n > 0 && arms[n-1].Next == next {
		arms = arms[:n-1]
	}
	return append(arms, Arm{high, next})
}

// choose returns the Select for a value that is already as direct as it can be.
// Later tests of the same value are settled by this one, or taken into it.
func (p *Pool) choose(value *Node, arms []Arm) Expr {
	merged := p.draft(len(arms))
	for r, next := range within(arms, value.bounds) {
		if !next.Is(Select) || next.Node.A.Node != value || p.Exhausted() {
			merged = extend(merged, r.High, p.assume(next, value, r))
			continue
		}
		for r, next := range within(next.Node.Arms, r) {
			merged = extend(merged, r.High, p.assume(next, value, r))
		}
	}
	return p.newSelect(value, merged)
}

func (p *Pool) newSelect(value *Node, arms []Arm) Expr {
	if len(arms) == 1 {
		return arms[0].Next
	}
	arms[len(arms)-1].High = value.bounds.High
	n := Node{Kind: Select, A: Expr{Node: value}, Arms: arms, bounds: arms[0].Next.Bounds()}
	for _, arm := range arms {
		n.bounds, n.bits = n.bounds.hull(arm.Next.Bounds()), n.bits|arm.Next.bits()
	}
	return p.intern(&n)
}

// assume drops the tests of a value that are settled once it is known to lie in a Range.
func (p *Pool) assume(e Expr, value *Node, r Range) Expr {
	n := e.Node
	if n == nil || n.tests&value.mark() == 0 || n.size > smallGraph || p.Exhausted() {
		return e
	}
	p.Steps++
	if n.Kind == Yield {
		return p.Yield(n.Label, n.A, p.assume(n.B, value, r))
	}
	possible := n.A.Bounds()
	if n.A.Node == value {
		possible = r
	}
	arms := p.draft(len(n.Arms))
	for taken, next := range within(n.Arms, possible) {
		arms = extend(arms, taken.High, p.assume(next, value, r))
	}
	if slices.Equal(arms, n.Arms) {
		return e
	}
	return p.newSelect(n.A.Node, arms)
}

// Then returns a graph of Selects with each of its leaves replaced. A leaf is
// whatever is no Select, and replace is called once for each, in order.
func (p *Pool) Then(graph Expr, replace func(leaf Expr) Expr) Expr {
	return p.then(graph, replace, map[Expr]Expr{})
}

func (p *Pool) then(e Expr, replace func(Expr) Expr, done map[Expr]Expr) Expr {
	result, ok := done[e]
	if ok {
		return result
	}
	if e.Is(Select) {
		arms := append(p.draft(len(e.Node.Arms)), e.Node.Arms...)
		for i := range arms {
			arms[i].Next = p.then(arms[i].Next, replace, done)
		}
		p.Steps += 2 * int64(len(arms))
		result = p.choose(e.Node.A.Node, arms)
	} else {
		result = replace(e)
	}
	done[e] = result
	return result
}

// Leaves yields what [Pool.Then] would replace.
func Leaves(graph Expr) iter.Seq[Expr] {
	return func(yield func(Expr) bool) { leaves(graph, yield, map[Expr]bool{}) }
}

func leaves(e Expr, yield func(Expr) bool, seen map[Expr]bool) bool {
	if seen[e] {
		return true
	}
	seen[e] = true
	if !e.Is(Select) {
		return yield(e)
	}
	for _, arm := range e.Node.Arms {
		if !leaves(arm.Next, yield, seen) {
			return false
		}
	}
	return true
}
