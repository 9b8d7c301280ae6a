package compile

import (
	"encoding/binary"
	"iter"
	"sort"

	"github.com/newgrf-go/newgrf/cargoset"
)

// Decision is a node of a specialised graph: a test, or if Value is nil an End.
// Within one graph, equal Decisions are the same pointer.
type Decision struct {
	Value *Expr
	// Arms share out the Value's Bounds, in rising order.
	Arms []Arm
	End  End
	id   int32
}

// Arm takes the values up to High that no earlier Arm has taken.
type Arm struct {
	High uint32
	Next *Decision
}

// End is how a walk ends.
type End struct {
	// Set is a [*cargoset.Sprites], a [*cargoset.Undefined] or nil.
	Set cargoset.CargoSet
	// Answer and Register are nil unless the Options want them.
	Answer, Register *Expr
}

// Branches yields each Arm with the whole Range that it takes.
func (d *Decision) Branches() iter.Seq2[Range, *Decision] {
	return within(d.Arms, d.Value.Bounds)
}

// within yields the parts of the arms that lie in a Range.
func within(arms []Arm, r Range) iter.Seq2[Range, *Decision] {
	return func(yield func(Range, *Decision) bool) {
		low := r.Low
		for _, arm := range arms[armFor(arms, low):] {
			if !yield(Range{low, min(arm.High, r.High)}, arm.Next) || arm.High >= r.High {
				return
			}
			low = arm.High + 1
		}
	}
}

func armFor(arms []Arm, value uint32) int {
	return sort.Search(len(arms)-1, func(i int) bool { return arms[i].High >= value })
}

// extend adds an arm, or widens the last one if it leads to the same place.
func extend(arms []Arm, high uint32, next *Decision) []Arm {
	if n := len(arms); n > 0 && arms[n-1].Next == next {
		arms = arms[:n-1]
	}
	return append(arms, Arm{high, next})
}

func (p *pool) nextDecisionID() int32 { return int32(len(p.tests) + len(p.ends)) }

func (p *pool) end(end End) *Decision {
	d := p.ends[end]
	if d == nil {
		d = &Decision{End: end, id: p.nextDecisionID()}
		p.ends[end] = d
	}
	return d
}

// test returns the Decision that shares out value among arms, which must cover its bounds.
func (p *pool) test(value *Expr, arms []Arm) *Decision {
	p.steps += 1 + int64(len(arms))/8
	arms = merge(value, arms)
	if len(arms) == 1 {
		return arms[0].Next
	}
	if d := p.testDirectly(value, arms); d != nil {
		return d
	}
	p.key = binary.LittleEndian.AppendUint32(p.key[:0], uint32(value.id))
	for _, arm := range arms {
		p.key = binary.LittleEndian.AppendUint64(p.key, uint64(arm.High)<<32|uint64(arm.Next.id))
	}
	d := p.tests[string(p.key)]
	if d == nil {
		d = &Decision{Value: value, Arms: arms, id: p.nextDecisionID()}
		p.tests[string(p.key)] = d
	}
	return d
}

// merge drops arms that cannot be taken, joins neighbours that agree, and
// takes in the arms of any test of the same value that follows at once.
func merge(value *Expr, arms []Arm) []Arm {
	merged := make([]Arm, 0, len(arms))
	for r, next := range within(arms, value.Bounds) {
		if next.Value != value {
			merged = extend(merged, r.High, next)
			continue
		}
		for r, next := range within(next.Arms, r) {
			merged = extend(merged, r.High, next)
		}
	}
	return merged
}
