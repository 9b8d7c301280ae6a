package vehicles

import (
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// ofTrain covers the quantities that place a vehicle among the others, in terms
// of how many stand on each side of the Piece. It reports false for any other.
func (r *reader) ofTrain(k knob) (solve.Expr, bool) {
	at, front := k.Place, k.Place == feature.Place{From: feature.Parent}
	switch k.Quantity {
	case feature.Present:
		return r.presence(at), true
	case feature.IsParent:
		return r.isFront(at), true
	case feature.Ahead:
		return r.ahead(at), true
	case feature.Behind:
		return r.behind(at), true
	case feature.PartsAhead:
		return solve.Expr{}, front
	case feature.RunAhead:
		if r.owns(at) {
			return r.run(at, -1), true
		}
		return solve.Expr{}, front
	case feature.RunBehind:
		if r.owns(at) {
			return r.run(at, 1), true
		}
	case feature.TypeCount, feature.BadgeCount:
		if r.owns(at) || front {
			return r.count(k), true
		}
	}
	return solve.Expr{}, false
}

// before returns the knob for something ahead of the Piece, of which there is nothing if that leads.
func (r *reader) before(q *feature.Quantity, counted *table) solve.Expr {
	if r.leads {
		return solve.Expr{}
	}
	return r.extent(q, counted)
}

// plus adds a number, and stops at 0.
func (r *reader) plus(e solve.Expr, n int) solve.Expr {
	if n >= 0 {
		return r.solver.Op(arith.Add, e, constant(uint32(n)))
	}
	less := constant(uint32(-n))
	return r.solver.Op(arith.Subtract, r.solver.Op(arith.MaxUnsigned, e, less), less)
}

// atLeast returns 1 where a count is n or more.
func (r *reader) atLeast(count solve.Expr, n int) solve.Expr {
	if n <= 0 {
		return constant(1)
	}
	return r.solver.Select(count, []symbolic.Arm{{High: uint32(n - 1)}, {High: symbolic.Anything.High, Next: constant(1)}})
}

// anchor returns how many vehicles there are on each side of a Place, as a count and a number to add to it.
func (r *reader) anchor(at feature.Place) (counts [2]solve.Expr, more [2]int) {
	ahead, behind, offset := r.before(feature.Ahead, nil), r.extent(feature.Behind, nil), int(at.Offset)
	more = [2]int{offset, r.Size - 1 - offset}
	var skipped solve.Expr // the vehicles from the Anchor up to the Piece
	switch at.From {
	case feature.Parent:
		return [2]solve.Expr{{}, r.solver.Op(arith.Add, ahead, behind)}, more
	case feature.RunStart:
		skipped = r.solver.Op(arith.MinUnsigned, r.before(feature.RunAhead, nil), ahead)
	}
	return [2]solve.Expr{r.solver.Op(arith.Subtract, ahead, skipped), r.solver.Op(arith.Add, behind, skipped)}, more
}

func (r *reader) ahead(at feature.Place) solve.Expr {
	counts, more := r.anchor(at)
	return r.plus(counts[0], more[0])
}

func (r *reader) behind(at feature.Place) solve.Expr {
	counts, more := r.anchor(at)
	return r.plus(counts[1], more[1])
}

// presence returns 1 if there is a vehicle at a Place.
func (r *reader) presence(at feature.Place) solve.Expr {
	counts, more := r.anchor(at)
	return r.solver.If(r.atLeast(counts[0], -more[0]), r.atLeast(counts[1], -more[1]), solve.Expr{})
}

// isFront returns 1 if the vehicle at a Place leads the consist.
func (r *reader) isFront(at feature.Place) solve.Expr {
	counts, more := r.anchor(at)
	if at.From == feature.Self && !r.leads && at.Offset >= 0 {
		return solve.Expr{}
	}
	return r.solver.If(r.atLeast(counts[0], 1-more[0]), solve.Expr{}, constant(1))
}

// ownRun counts the Piece's parts of one type that follow on from a Place, forwards or backwards.
func (r *reader) ownRun(from feature.Place, step int32) (n int32) {
	if r.Size > 1 {
		r.particular()
	}
	id := r.bought(r.version, from).TypeID()
	for at := (feature.Place{Offset: from.Offset + step}); r.owns(at) && r.bought(r.version, at).TypeID() == id; at.Offset += step {
		n++
	}
	return n
}

// run counts all the vehicles of one type that follow on from one of the Piece's parts.
func (r *reader) run(from feature.Place, step int32) solve.Expr {
	n := r.ownRun(from, step)
	var others solve.Expr
	switch end := from.Offset + step*n; {
	case step < 0 && end == 0:
		others = r.before(feature.RunAhead, nil)
	case step > 0 && int(end) == r.Size-1:
		others = r.extent(feature.RunBehind, nil)
	}
	return r.plus(others, int(n))
}

// count is of the vehicles with a type or a badge, from one of the Piece's parts or from the front to the end of the train.
func (r *reader) count(k knob) solve.Expr {
	r.particular()
	if !r.isTrain() {
		return r.readOwn(k)
	}
	each, wanted := feature.Input{Quantity: feature.LocalID}, k.Param
	if k.Quantity == feature.BadgeCount {
		each, wanted = feature.Input{Quantity: feature.HasBadge, Param: k.Param}, 1
	}
	total := uint32(0)
	for at := (feature.Place{Offset: k.Place.Offset}); r.owns(at); at.Offset++ {
		value := r.match.Of(r.bought(r.version, at)).Read(&each)
		if value == symbolic.Anything.High {
			return constant(value) // The set has no such badge.
		}
		total += bit(value == wanted)
	}
	var others solve.Expr
	if counted := r.typeTable(each, &wanted); counted.all.Has(1) {
		others = r.extent(countBehind, counted)
		if k.Place.From == feature.Parent {
			others = r.solver.Op(arith.Add, others, r.extent(countAhead, counted))
		}
	}
	return r.plus(others, int(total))
}
