package states

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/cargoset/compile"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// ofTrain covers the variables that place a vehicle among the others. It returns nil for any other.
func (r *reader) ofTrain(p Place, in cargoset.Input) *solve.Term {
	switch in.Variable {
	case 0x40:
		return r.position(p, in)
	case 0x41:
		if r.Owns(p) {
			return r.positionInRun(p, in)
		}
		fallthrough
	case 0x4D:
		if r.Owns(p) {
			return r.fixed(p, in)
		}
		if p == (Place{From: Front}) { // Nothing is ahead of it.
			return r.pack(in.Bits, r.observed(8, 16, p, in))
		}
	case 0x45:
		return r.curvature(p, in)
	case 0x60:
		return r.count(p, in)
	case 0x62:
		return r.offsets(p, in)
	}
	return nil
}

func (s *Subject) plus(t *solve.Term, n int) *solve.Term {
	if n < 0 {
		return s.Op(cargoset.Subtract, s.Op(cargoset.MaxUnsigned, t, s.Constant(uint32(-n))), s.Constant(uint32(-n)))
	}
	return s.Op(cargoset.Add, t, s.Constant(uint32(n)))
}

// places packs the three counts of variables 40 and 41.
func (s *Subject) places(wanted uint32, before, after, total *solve.Term) *solve.Term {
	count := func(shift uint8, t *solve.Term) field {
		return field{shift, 8, func() *solve.Term { return s.withinTrain(t) }}
	}
	return s.pack(wanted, count(0, before), count(8, after), count(16, total))
}

// withinTrain bounds a count by the longest train that is considered.
func (s *Subject) withinTrain(t *solve.Term) *solve.Term {
	if t.Bounds.High < MostVehicles {
		return t
	}
	return s.Op(cargoset.MinUnsigned, t, s.Constant(MostVehicles-1))
}

// total names a sum of the counts on both sides, so that conditions can speak of it.
func (s *Subject) total(name Kind, sum *solve.Term) *solve.Term {
	if sum = s.withinTrain(sum); len(sum.Knobs()) > 1 {
		sum.Label = Knob{Kind: name}
	}
	return sum
}

func (r *reader) position(p Place, in cargoset.Input) *solve.Term {
	total := r.total(Length, r.plus(r.Op(cargoset.Add, r.ahead(Ahead), r.term(Behind)), r.size-1))
	switch {
	case p == Place{From: Front}:
		return r.places(in.Bits, r.Constant(0), total, total)
	case p.From == FirstPart:
		return r.places(in.Bits, r.plus(r.ahead(Ahead), p.Offset), r.plus(r.term(Behind), r.size-1-p.Offset), total)
	}
	return nil
}

// run counts the vehicle's own parts of one type that follow on from a Place, forwards or backwards.
func (r *reader) run(from Place, step int) (n int) {
	for p := (Place{Offset: from.Offset + step}); r.Owns(p) && r.partAt(p).Type == r.partAt(from).Type; p.Offset += step {
		n++
	}
	return n
}

func (r *reader) positionInRun(p Place, in cargoset.Input) *solve.Term {
	ownBefore, ownAfter := r.run(p, -1), r.run(p, 1)
	before, after := r.Constant(uint32(ownBefore)), r.Constant(uint32(ownAfter))
	if ownBefore == p.Offset {
		before = r.plus(r.ahead(RunAhead), ownBefore)
	}
	if ownAfter == r.size-1-p.Offset {
		after = r.plus(r.term(RunBehind), ownAfter)
	}
	return r.places(in.Bits, before, after, r.total(RunLength, r.plus(r.Op(cargoset.Add, before, after), 1)))
}

// count is variable 60: the vehicles of one type, from a Place to the end of the train.
func (r *reader) count(p Place, in cargoset.Input) *solve.Term {
	isCounted := func(id resolve.VehicleTypeID) bool { return uint32(r.twin.Catalog.VehicleType(id).LocalID) == in.Param }
	fromFront := p == Place{From: Front}
	switch {
	case !r.isTrain():
		return r.fixed(p, in)
	case fromFront:
		p = Place{}
	case !r.Owns(p):
		return nil
	}
	own := 0
	for ; r.Owns(p); p.Offset++ {
		own += int(bit(isCounted(r.partAt(p).Type)))
	}
	total := r.Constant(uint32(own))
	for id := range r.Stock.railParts.All() {
		if isCounted(r.twin.typeFor(resolve.VehicleTypeID(id))) {
			localID := uint32(r.Stock.Catalog.VehicleType(resolve.VehicleTypeID(id)).LocalID)
			if total = r.Op(cargoset.Add, total, r.Term(Knob{Kind: CountBehind, Number: localID})); fromFront {
				total = r.Op(cargoset.Add, total, r.Term(Knob{Kind: CountAhead, Number: localID}))
			}
			break
		}
	}
	return r.withinTrain(total)
}

// difference returns by how much a knob of one vehicle exceeds that of another, in a byte.
func (r *reader) difference(kind Kind, ahead, behind Place) *solve.Term {
	subtract := compile.Form{Kind: compile.Operation, Op: cargoset.Subtract, Size: cargoset.Byte}
	of := func(p Place) *solve.Term {
		if present := r.presence(p); present.Bounds.High == 0 {
			return present
		}
		return r.Term(Knob{Kind: kind, Place: p})
	}
	return r.Compute(subtract, of(ahead), of(behind))
}

// bend returns a difference in direction as a signed nibble.
func (s *Subject) bend(eighths *solve.Term) *solve.Term {
	return s.Apply(solve.Function{Name: "bend", Most: 0x0F, Apply: func(eighths, _ uint32) uint32 {
		return eighths%8 | 8*bit(eighths%8 > 4)
	}}, eighths, nil)
}

// curvature is variable 45.
func (r *reader) curvature(p Place, in cargoset.Input) *solve.Term {
	if !r.Unit.Type.Kind.OnGround() {
		return r.Constant(0)
	}
	ahead, behind := Place{p.From, p.Offset - 1}, Place{p.From, p.Offset + 1}
	toAhead := r.Op(cargoset.Multiply, r.presence(ahead), r.difference(Turn, ahead, p))
	toBehind := r.Op(cargoset.Multiply, r.presence(behind), r.difference(Turn, p, behind))
	bend := func(shift uint8, t *solve.Term) field {
		return field{shift, 4, func() *solve.Term { return r.bend(t) }}
	}
	return r.pack(in.Bits, bend(0, toAhead), bend(8, toBehind), bend(16, r.Op(cargoset.Add, toAhead, toBehind)))
}

// offsets is variable 62.
func (r *reader) offsets(p Place, in cargoset.Input) *solve.Term {
	other := Place{p.From, p.Offset + int(int8(in.Param))}
	if !r.Unit.Type.Kind.OnGround() {
		return r.Constant(0)
	}
	ahead, behind := p, other
	if other.Offset < p.Offset {
		ahead, behind = other, p
	}
	return r.Op(cargoset.Multiply, r.presence(other), r.pack(in.Bits,
		field{0, 4, func() *solve.Term { return r.bend(r.difference(Turn, ahead, behind)) }},
		r.dial(7, 1, Knob{Kind: Hidden, Place: other}),
		r.observed(8, 16, p, in),
		field{24, 8, func() *solve.Term { return r.difference(Rise, ahead, behind) }}))
}

func hasWagonOverride(catalog *resolve.Catalog, id resolve.VehicleTypeID) bool {
	return slices.ContainsFunc(catalog.Overrides(id), func(o override.CargoOverride) bool { return o.HasEngine })
}
