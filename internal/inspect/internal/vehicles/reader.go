package vehicles

import (
	"encoding/binary"
	"math"

	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/game"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// reader answers quantities for one part. It implements [feature.Unknowns].
//
// A mistake here cannot give a wrong state, since each is looked up before it
// is offered. But an answer that leaves out a value can hide a look.
type reader struct {
	*part
	context
	match resolve.Decisions
}

// context is all that most answers depend on. Parts that agree on it share what
// is worked out from those. An answer that depends on more must say that it is [reader.particular].
type context struct {
	version  subject.Version
	env      *resolve.Environment
	table    *feature.Table
	question feature.Question
	flags    resolve.Flags
	split    causes

	offset, size int
	role         resolve.Role
	// cargo is what the part always carries, or else refitted or partlyRefitted.
	cargo uint32
	// leads is set if its Piece is the first of the consist.
	leads, carries, mirrored, unbuilt bool
}

const (
	refitted       = 1 << 8 << iota // it takes every cargo that its vehicle does
	partlyRefitted                  // it takes only some
)

func (r *reader) particular() { r.analyser.Particular() }

var constant = symbolic.Constant

// Read implements [feature.Unknowns].
func (r *reader) Read(in feature.Input) solve.Expr {
	q, k := in.Quantity, knob{Input: in, class: classOf(in.Quantity)}
	if q.Owner != feature.Shared {
		k.Place = r.place(in.Place)
	}
	if answer, ok := r.ofTrain(k); ok {
		return answer
	}
	switch {
	case q.Changes == 0:
		return constant(r.match.OfType(r.bought(r.version, r.self()).TypeID(), override.NoCargo).Read(&in))
	case q.Changes == feature.WithType:
		return r.ofType(k)
	case q.Twin != nil && q.Most > 1:
		// A flag stays a knob, and a law ties it to its Twin: that makes tests of it plain.
		return r.analyser.Reader.Twin(in)
	case q.Owner == feature.Relative && k.Place == r.self():
		return solve.Expr{}
	case k.class == trait && q != feature.Image && r.owns(k.Place):
		if k.Place != r.self() || q == feature.MaxAge {
			r.particular()
		}
		return r.readOwn(k)
	case counters[q] > 0:
		return r.counter(k)
	}
	return r.ofState(k)
}

// place counts from the Piece's first part what a set counts from the part itself.
func (r *reader) place(at feature.Place) feature.Place {
	switch {
	case at.From == feature.Self:
		at.Offset += r.self().Offset
	case at.From == feature.Parent && r.leads:
		at.From = feature.Self
	case at.From == feature.RunStart:
		first := r.self().Offset - r.ownRun(r.self(), -1)
		if first > 0 || r.leads {
			return feature.Place{Offset: first + at.Offset}
		}
	}
	return at
}

// readOwn returns a quantity of one of the Piece's parts, as it is bought.
func (r *reader) readOwn(k knob) solve.Expr {
	v := r.bought(r.version, k.Place)
	k.Place = feature.Place{}
	return constant(r.match.Of(v).Read(&k.Input))
}

func (r *reader) counter(k knob) (value solve.Expr) {
	digits := counters[k.Quantity]
	if k.Quantity == feature.Random && r.stock.Catalog.Settings().Version == resolve.Version13 {
		digits = 1
	}
	for k.digit = range digits {
		shifted := r.solver.Op(arith.ShiftLeft, r.term(k), constant(8*uint32(k.digit)))
		value = r.solver.Op(arith.Or, value, shifted)
	}
	return value
}

// ofState covers what is no more than a knob, but for the few that need a word more.
func (r *reader) ofState(k knob) solve.Expr {
	s := r.solver
	switch k.Quantity {
	case feature.IsSupplied:
		if !k.Field.Hosted || k.Field.Ordinary > 0 {
			return constant(bit(k.Field.Hosted))
		}
	case feature.Supplied:
		return s.Op(arith.ShiftLeft, r.term(k), constant(uint32(k.Field.Shift)))
	case feature.Reversed:
		if !r.isTrain() {
			return solve.Expr{}
		}
	case feature.Direction:
		var turn solve.Expr
		if k.Place != r.self() {
			turn = r.knobAt(feature.Turn, k.Place)
		}
		return s.Field(s.Op(arith.Add, r.term(k), turn), 0, feature.Direction.Most)
	case feature.Track:
		return r.renumbered(r.term(k), func(id uint32) uint32 { return r.stock.trackIn(r.version, r.kind(), id) })
	case feature.Subtype:
		return r.subtype(k)
	case feature.Fill, feature.Capacity:
		if !r.carriesAt(k.Place) {
			return solve.Expr{}
		}
	}
	if k.own = r.owns(k.Place); r.context.split&r.causeOf(k) != 0 {
		k.version = r.version
	}
	return r.term(k)
}

func (r *reader) carriesAt(at feature.Place) bool {
	if !r.owns(at) {
		return true
	}
	if at != r.self() {
		r.particular()
	}
	return r.bought(r.version, at).Type().Carries()
}

// renumbered returns a small term with each value replaced by the reader's Version's.
func (r *reader) renumbered(term solve.Expr, number func(uint32) uint32) solve.Expr {
	for value := range (solve.Set{term.Bounds()}).All() {
		if r.version == subject.After && number(value) != value {
			return r.solver.Select(term, armsOf(term.Bounds().High, number))
		}
	}
	return term
}

func armsOf(most uint32, entry func(uint32) uint32) (arms []symbolic.Arm) {
	for value := range most + 1 {
		next := constant(entry(value))
		if n := len(arms); n > 0 && arms[n-1].Next == next {
			arms = arms[:n-1]
		}
		arms = append(arms, symbolic.Arm{High: value, Next: next})
	}
	return arms
}

// takes reports whether a refit of the whole vehicle changes one of its parts.
func (p *part) takes(v subject.Version, at feature.Place, refit uint32) bool {
	bought := p.bought(v, at)
	t := bought.Type()
	return bought.Role() < resolve.Shadow && t.Refits != 0 && t.Cargoes().Has(resolve.CargoType(p.stock.cargoIn(v, refit)))
}

// cargoAfter returns what a part carries once the whole vehicle has been refitted.
func (p *part) cargoAfter(v subject.Version, at feature.Place, refit uint32) uint32 {
	if p.takes(v, at, refit) {
		return p.stock.cargoIn(v, refit)
	}
	return uint32(p.bought(v, at).Cargo())
}

// refitOf returns the [context.cargo] for one of the Piece's parts.
func (p *part) refitOf(v subject.Version, at feature.Place) uint32 {
	var some, others bool
	for refit := range p.Unit.Cargoes.All() {
		takes := p.takes(v, at, uint32(refit))
		some, others = some || takes, others || !takes
	}
	switch {
	case some && others:
		return partlyRefitted
	case some:
		return refitted
	}
	return uint32(p.bought(v, at).Cargo())
}

// refitAt is refitOf for any Place.
func (r *reader) refitAt(at feature.Place) uint32 {
	switch {
	case !r.owns(at):
		return refitted
	case at == r.self() && r.cargo != partlyRefitted:
		return r.cargo
	}
	r.particular()
	return r.refitOf(r.version, at)
}

// cargoAt returns the slot of what is carried at a Place.
func (r *reader) cargoAt(at feature.Place) solve.Expr {
	slot := r.knobAt(feature.CargoSlot, at)
	switch how := r.refitAt(at); how {
	case refitted:
		return r.renumbered(slot, func(slot uint32) uint32 { return r.stock.cargoIn(r.version, slot) })
	case partlyRefitted:
		return r.solver.Select(slot, armsOf(game.MaxCargoes, func(refit uint32) uint32 { return r.cargoAfter(r.version, at, refit) }))
	default:
		return constant(how)
	}
}

func (r *reader) subtype(k knob) solve.Expr {
	switch r.refitAt(k.Place) {
	case refitted:
		return r.term(k)
	case partlyRefitted:
		takes := armsOf(game.MaxCargoes, func(refit uint32) uint32 { return bit(r.takes(r.version, k.Place, refit)) })
		return r.solver.If(r.solver.Select(r.Knob(feature.CargoSlot), takes), r.term(k), solve.Expr{})
	}
	return solve.Expr{}
}

// ofType covers what follows from a vehicle's cargo, or else from its type.
func (r *reader) ofType(k knob) solve.Expr {
	if k.Quantity == feature.CargoSlot {
		return r.cargoAt(k.Place)
	}
	if arms := r.cargoTable(k.Input); len(arms) > 1 {
		return r.solver.Select(r.cargoAt(k.Place), arms)
	}
	if r.owns(k.Place) {
		r.particular()
		return r.readOwn(k)
	}
	k.table, k.Param = r.typeTable(k.Input, nil), 0
	if k.table.all.Count() == 1 {
		return constant(k.table.all[0].Low)
	}
	return r.term(k)
}

// table has a value for each type of rail vehicle. Equal tables are one, so a
// knob is the same in two Versions however they number their badges or types.
type table struct {
	values []uint32
	// all are its values, and ofEngines those that the front of a train has.
	all, ofEngines solve.Set
}

type tableKey struct {
	version subject.Version
	env     *resolve.Environment
	feature.Input
	equals int64
}

func (r *reader) cargoTable(in feature.Input) []symbolic.Arm {
	in.Place = feature.Place{}
	key := tableKey{version: r.version, env: r.env, Input: in}
	arms := r.byCargo[key]
	if arms == nil {
		id := r.bought(r.version, r.self()).TypeID()
		arms = armsOf(game.MaxCargoes, func(slot uint32) uint32 { return r.match.OfType(id, resolve.CargoType(slot)).Read(&in) })
		r.byCargo[key] = arms
	}
	return arms
}

// typeTable returns a quantity for each type, or if equals is not nil whether it has that value.
func (r *reader) typeTable(in feature.Input, equals *uint32) *table {
	in.Place = feature.Place{}
	key := tableKey{r.version, r.env, in, -1}
	if equals != nil {
		key.equals = int64(*equals)
	}
	s := r.stock
	return s.tables.Get(key, func() *table {
		t := &table{values: make([]uint32, min(s.railTypes.Hull().High, math.MaxUint16)+1)}
		var content []byte
		var all, ofEngines []uint32
		for id := range s.railTypes.All() {
			value := r.match.OfType(s.typeIn(r.version, resolve.VehicleTypeID(id)), override.NoCargo).Read(&in)
			if equals != nil {
				value = bit(value == *equals)
			}
			t.values[id], content, all = value, binary.AppendUvarint(content, uint64(value)), append(all, value)
			if s.engines.Has(id) {
				ofEngines = append(ofEngines, value)
			}
		}
		t.all, t.ofEngines = solve.Of(all...), solve.Of(ofEngines...)
		return s.contents.Get(string(content), func() *table { return t })
	})
}
