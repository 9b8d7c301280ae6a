package compile

import "github.com/newgrf-go/newgrf/cargoset"

// testDirectly rewrites a test of a computed value as a test of its operands,
// or returns nil. That saves the arithmetic, but matters more for what it
// tells: "speed * 10 / 16 > 40" holds for a range of speeds that can be read off.
func (p *pool) testDirectly(value *Expr, arms []Arm) *Decision {
	switch {
	case p.exhausted(), value.isInput(), value.Kind == Field && value.A.isInput():
		return nil
	case value.B == nil || value.B.isConstant():
		return p.invert(value.A, arms, func(r Range) Range {
			if value.B == nil {
				return value.BoundsFor(r, Range{})
			}
			return value.BoundsFor(r, value.B.Bounds)
		})
	case value.A.isConstant():
		return p.invert(value.B, arms, func(r Range) Range { return value.BoundsFor(value.A.Bounds, r) })
	}
	return p.shortCircuit(value, arms)
}

// invert halves the operand's range until the results for each piece all take one arm.
func (p *pool) invert(operand *Expr, arms []Arm, results func(Range) Range) *Decision {
	// A rising or falling function needs two looks for each bit of each boundary.
	// One that wraps round, like a remainder, is better left as it is.
	looks, most := 64*len(arms), 2*len(arms)+8
	var inverse []Arm
	var split func(r Range) bool
	split = func(r Range) bool {
		if looks--; looks < 0 {
			return false
		}
		result := results(r)
		if arm := armFor(arms, result.Low); arm == armFor(arms, result.High) {
			inverse = extend(inverse, r.High, arms[arm].Next)
			return len(inverse) <= most
		}
		middle := r.Low + (r.High-r.Low)/2
		return split(Range{r.Low, middle}) && split(Range{middle + 1, r.High})
	}
	inverted := split(operand.Bounds)
	if p.steps += int64(64*len(arms)-looks) / 16; !inverted {
		return nil
	}
	return p.test(operand, inverse)
}

// shortCircuit tests the two sides of "a and b" or "a or b" one after the other.
func (p *pool) shortCircuit(value *Expr, arms []Arm) *Decision {
	if value.A.Bounds.High != 1 || value.B.Bounds.High != 1 {
		return nil
	}
	no, yes := arms[0].Next, arms[len(arms)-1].Next
	switch value.Op {
	case cargoset.And, cargoset.Multiply, cargoset.MinUnsigned:
		return p.test(value.A, []Arm{{0, no}, {1, p.test(value.B, arms)}})
	case cargoset.Or, cargoset.MaxUnsigned:
		return p.test(value.A, []Arm{{0, p.test(value.B, arms)}, {1, yes}})
	}
	return nil
}
