package symbolic

import (
	"cmp"

	"github.com/newgrf-go/newgrf/internal/arith"
)

// testDirectly rewrites a test of a computed value as a test of its operands, if
// it can. That saves the arithmetic, but matters more for what it tells:
// "speed * 10 / 16 > 40" holds for a range of speeds that can be read off.
func (p *Pool) testDirectly(value *Node, arms []Arm) (Expr, bool) {
	// A rising or falling function needs two looks for each bit of each boundary.
	// One that wraps round, like a remainder, is better left as it is.
	looks, most := 64*len(arms), 2*len(arms)+8
	switch {
	case p.Exhausted(), value.Kind == Input, value.Kind == Field && value.A.Is(Input):
		return Expr{}, false
	case value.Kind == Select:
		if value.size > smallGraph {
			return Expr{}, false
		}
		return p.Then(Expr{Node: value}, func(leaf Expr) Expr { return p.Select(leaf, arms) }), true
	case !value.A.IsConstant() && !value.B.IsConstant():
		return p.shortCircuit(value, arms)
	}
	operand := cmp.Or(value.A.Node, value.B.Node)
	if r := operand.bounds; int64(r.High-r.Low) < int64(looks/4) {
		return p.tryEach(value, arms, operand, most)
	}
	return p.Invert(Expr{Node: value}, arms, operand, looks, most)
}

// tryEach gives what Invert would, for a value whose other operand is constant. It is
// quicker where the operand has few values for each Arm, as has a tile's frame.
func (p *Pool) tryEach(value *Node, arms []Arm, operand *Node, most int) (Expr, bool) {
	r, inverse := operand.bounds, p.draft(len(arms)+1)
	p.Steps += int64(r.High-r.Low) / 2
	a, b := value.A.Value, value.B.Value
	varying := &a
	if value.A.IsConstant() {
		varying = &b
	}
	arm := 0
	for i := range r.High - r.Low + 1 {
		*varying = r.Low + i
		result := value.apply(a, b)
		if result > arms[arm].High || arm > 0 && result <= arms[arm-1].High {
			arm = armFor(arms, result)
		}
		inverse = extend(inverse, *varying, arms[arm].Next)
		if len(inverse) > most {
			return Expr{}, false
		}
	}
	return p.Select(Expr{Node: operand}, inverse), true
}

// Invert returns a test of value as a test of an operand, at any depth, through
// which alone it varies. It halves the operand's range until each piece takes
// one Arm, and gives up after so many looks or if there are more than most pieces.
func (p *Pool) Invert(value Expr, arms []Arm, operand *Node, looks, most int) (Expr, bool) {
	inverse := p.draft(len(arms) + 1)
	var piece Range
	known := func(n *Node) (Range, bool) {
		p.Steps++
		return piece, n == operand
	}
	inverted := Bisect(operand.bounds, looks, func(r Range) bool {
		piece = r
		results := value.BoundsWhen(known)
		arm := armFor(arms, results.Low)
		settled := arm == armFor(arms, results.High)
		if settled {
			inverse = extend(inverse, r.High, arms[arm].Next)
		}
		return settled || len(inverse) > most
	})
	if !inverted || len(inverse) > most {
		return Expr{}, false
	}
	return p.Select(Expr{Node: operand}, inverse), true
}

// Bisect halves a Range until settled accepts each piece, in rising order. It
// reports false if that takes more than so many looks, or a single value is not accepted.
func Bisect(whole Range, looks int, settled func(Range) bool) bool {
	var room [33]Range
	for waiting := append(room[:0], whole); len(waiting) > 0; looks-- {
		r := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if looks <= 0 {
			return false
		}
		if settled(r) {
			continue
		}
		if r.single() {
			return false
		}
		lower, upper := r.Halves()
		waiting = append(waiting, upper, lower)
	}
	return true
}

// shortCircuit tests the two sides of "a and b" or "a or b" one after the other.
func (p *Pool) shortCircuit(value *Node, arms []Arm) (Expr, bool) {
	if value.Kind != Operation || value.A.Bounds().High != 1 || value.B.Bounds().High != 1 {
		return Expr{}, false
	}
	no, yes := arms[0].Next, arms[len(arms)-1].Next
	switch value.Op {
	case arith.And, arith.Multiply, arith.MinUnsigned:
		return p.If(value.A, p.Select(value.B, arms), no), true
	case arith.Or, arith.MaxUnsigned:
		return p.If(value.A, yes, p.Select(value.B, arms)), true
	}
	return Expr{}, false
}

// Each returns what next gives for each value that e can have, as one Expr. It
// reports false if it cannot tell that there are no more than most such values.
func (p *Pool) Each(e Expr, most int, next func(uint32) Expr) (Expr, bool) {
	table, ok := p.tabulate(e, &most)
	if !ok {
		return Expr{}, false
	}
	return p.Then(table, func(leaf Expr) Expr { return next(leaf.Value) }), true
}

// tabulate returns e as a graph whose leaves are constants, each of which it takes from a budget.
func (p *Pool) tabulate(e Expr, budget *int) (table Expr, ok bool) {
	n, r := e.Node, e.Bounds()
	switch {
	case n == nil:
		return e, true
	case p.Exhausted():
		return e, false
	case n.Kind == Select:
		ok = true
		table = p.Then(e, func(leaf Expr) Expr {
			if ok {
				*budget--
				leaf, ok = p.tabulate(leaf, budget)
			}
			return leaf
		})
		return table, ok && *budget >= 0
	case int64(r.High-r.Low) < int64(*budget):
		var arms []Arm
		for i := range r.High - r.Low + 1 {
			if value := r.Low + i; value&^n.bits == 0 {
				arms = append(arms, Arm{value, Constant(value)})
			}
		}
		*budget -= len(arms)
		return p.Select(e, arms), true
	case n.Kind == Input:
		return e, false
	}
	// Its values are far apart, as are 0 and -1, but its operands may have few.
	a, okA := p.tabulate(n.A, budget)
	if !okA {
		return e, false
	}
	b, okB := p.tabulate(n.B, budget)
	if !okB || int64(a.Size())*int64(b.Size()) > smallGraph*smallGraph {
		return e, false
	}
	return p.Then(a, func(a Expr) Expr {
		return p.Then(b, func(b Expr) Expr { return Constant(n.apply(a.Value, b.Value)) })
	}), true
}
