package states

import (
	"encoding/binary"

	"math"
	"slices"
	"sync"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/cargoset/compile"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// reader rewrites one Catalog's Decisions for a Subject in terms of its knobs.
type reader struct {
	*Subject
	twin Twin
	// unit is the Subject's vehicle in the Twin, and self the part whose CargoSets are walked.
	unit      *Unit
	self      resolve.Part
	overrides *override.Table
	// probe returns a new vehicle of its own to experiment on.
	probe func() (*resolve.World, *resolve.Consist)

	reads     map[resolve.Callback]reads
	asked     map[likeness]question
	stacks    map[question][]*solve.Node
	callbacks map[question]*solve.Node
	variables map[variableKey]*solve.Term

	// The question under way, and what has been made for it.
	now   question
	nodes map[*compile.Decision]*solve.Node
	terms map[*compile.Expr]*solve.Term
}

func (s *Subject) newReader(twin Twin) *reader {
	r := &reader{
		Subject: s, twin: twin, unit: twin.Unit(twin.typeFor(s.Unit.ID)),
		reads: map[resolve.Callback]reads{}, asked: map[likeness]question{}, stacks: map[question][]*solve.Node{},
		callbacks: map[question]*solve.Node{}, variables: map[variableKey]*solve.Term{},
	}
	r.self = r.partAt(s.Self())
	r.overrides = override.NewTable(twin.Catalog.Overrides(r.self.Type))
	r.probe = sync.OnceValues(func() (*resolve.World, *resolve.Consist) {
		world := twin.Catalog.NewWorld()
		c, _ := world.Assemble(r.unit.Parts...) // They are parts that Buy made.
		return world, c
	})
	return r
}

func (r *reader) partAt(p Place) resolve.Part { return r.unit.Parts[r.first+p.Offset] }

// lower returns the graph for a question. Its ends are stacked for a layer, and End for a callback.
func (r *reader) lower(q question) *solve.Node {
	r.now, r.nodes, r.terms = q, map[*compile.Decision]*solve.Node{}, map[*compile.Expr]*solve.Term{}
	d := r.yard.decisions(r.twin.Catalog, q.Question)
	if d == nil {
		return r.unknown()
	}
	return r.decision(d)
}

func (r *reader) unknown() *solve.Node {
	if r.now.Callback != 0 {
		return r.End(End{Is: Unknown})
	}
	return r.End(stacked{End: End{Is: Unknown}})
}

func (r *reader) decision(d *compile.Decision) *solve.Node {
	n, done := r.nodes[d]
	if done {
		return n
	}
	if d.Value == nil {
		n = r.end(d.End)
	} else if value := r.expr(d.Value); value.IsHuge() {
		n = r.unknown()
	} else {
		var branches []solve.Branch
		for values, next := range d.Branches() {
			if values.Low <= value.Bounds.High && values.High >= value.Bounds.Low {
				branches = append(branches, solve.Branch{Values: solve.Set{values}, Next: r.decision(next)})
			}
		}
		n = r.Test(value, branches)
	}
	r.nodes[d] = n
	return n
}

// spread branches on each value of a computed result.
func (r *reader) spread(t *solve.Term, next func(uint32) *solve.Node) *solve.Node {
	const most = 1024
	if value, ok := t.Constant(); ok {
		return next(value)
	}
	values, ok := r.Outcomes(t, most)
	if !ok || t.IsHuge() {
		return r.unknown()
	}
	return r.Each(t, values, next)
}

func (r *reader) end(end compile.End) *solve.Node {
	if r.now.Callback != 0 {
		return r.spread(r.expr(end.Answer), func(answer uint32) *solve.Node {
			return r.End(End{Is: Answered, Answer: cargoset.Answer(answer)})
		})
	}
	register := r.Constant(0)
	if end.Register != nil {
		register = r.expr(end.Register)
	}
	return r.spread(r.Field(register, 31, 1), func(more uint32) *solve.Node {
		sprites, ok := end.Set.(*cargoset.Sprites)
		if !ok {
			return r.End(stacked{End{Is: Nothing, Cause: end.Set}, more != 0})
		}
		return r.spread(r.Field(register, 0, math.MaxUint16), func(recolour uint32) *solve.Node {
			return r.stages(sprites, func(subset spriteset.Subset, ok bool) *solve.Node {
				return r.End(stacked{layerEnd(sprites, subset, ok, r.twin.Catalog.Numbering().Recolour(uint16(recolour))), more != 0})
			})
		})
	})
}

func layerEnd(set *cargoset.Sprites, subset spriteset.Subset, ok bool, recolour resolve.Recolour) End {
	if !ok {
		return End{Is: Nothing, Cause: set}
	}
	return End{Is: Sprites, Subset: subset, Recolour: recolour}
}

// stages branches as [spriteset.SpriteSet.Pick] does.
func (r *reader) stages(set *cargoset.Sprites, next func(spriteset.Subset, bool) *solve.Node) *solve.Node {
	if r.now.Key.Cargo == override.Purchase {
		return next(set.Pick(set.PurchaseFill()))
	}
	among := func(stages []spriteset.Subset) *solve.Node {
		if len(stages) == 0 {
			return next(spriteset.Subset{}, false)
		}
		stage := r.stage(r.Self(), uint32(len(stages)))
		return r.Each(stage, solve.Set{stage.Bounds}, func(i uint32) *solve.Node { return next(stages[i], true) })
	}
	return r.If(r.term(Loading), solve.Of(1), among(set.Loading), among(set.Loaded))
}

func (r *reader) stage(p Place, stages uint32) *solve.Term {
	if stages <= 1 {
		return r.Constant(0)
	}
	return r.Op(cargoset.MinUnsigned, r.share(r.fill(p), r.Constant(stages)), r.Constant(stages-1))
}

// share returns so much of a whole as a Fill stands for, rounded down.
func (s *Subject) share(fill, whole *solve.Term) *solve.Term {
	return s.Apply(solve.Function{Name: "share", Rising: true, Apply: func(fill, whole uint32) uint32 {
		return uint32(uint64(fill) * uint64(whole) / Full)
	}}, fill, whole)
}

func (r *reader) expr(e *compile.Expr) *solve.Term {
	t := r.terms[e]
	if t != nil {
		return t
	}
	switch {
	case e.Kind == compile.Constant:
		t = r.Constant(e.Value)
	case e.Kind == compile.Call:
		t = r.call(e, math.MaxUint32)
	case e.Kind == compile.Field && e.A.Kind == compile.Call:
		t = r.Field(r.call(e.A, e.Value<<e.Shift), e.Shift, e.Value)
	case e.B == nil:
		t = r.Compute(e.Form, r.expr(e.A), nil)
	default:
		if t = r.loadShare(e); t == nil {
			t = r.Compute(e.Form, r.expr(e.A), r.expr(e.B))
		}
	}
	r.terms[e] = t
	return t
}

// loadShare recognises "load * n / capacity", which depends on the Fill alone, or returns nil.
func (r *reader) loadShare(e *compile.Expr) *solve.Term {
	const largestFactor = Full >> 16
	is := func(e *compile.Expr, ops ...cargoset.Op) bool {
		return e.Kind == compile.Operation && e.Size == cargoset.Dword && slices.Contains(ops, e.Op)
	}
	if !is(e, cargoset.DivideUnsigned, cargoset.DivideSigned) || !is(e.A, cargoset.Multiply) || e.A.B.Bounds.High > largestFactor {
		return nil
	}
	fill, ok := r.loadOf(r.expr(e.A.A), r.expr(e.B))
	if !ok {
		return nil
	}
	return r.share(fill, r.expr(e.A.B))
}

// loadOf returns the Fill of the vehicle that has this load and capacity.
func (r *reader) loadOf(load, capacity *solve.Term) (*solve.Term, bool) {
	for _, knob := range capacity.Knobs() {
		if k := knob.Label.(Knob); k.Kind == Capacity {
			present := r.presence(k.Place)
			if capacity == r.Op(cargoset.Multiply, present, knob) && load == r.Op(cargoset.Multiply, present, r.share(r.fill(k.Place), knob)) {
				return r.Op(cargoset.Multiply, present, r.fill(k.Place)), true
			}
		}
	}
	return nil, false
}

// call returns some bits of an input. The others may be anything.
func (r *reader) call(e *compile.Expr, bits uint32) *solve.Term {
	in := *e.Input
	in.Bits &= bits
	t := r.forEach(e.A, &in.Param, func() *solve.Term {
		return r.forEach(e.B, &in.Offset, func() *solve.Term {
			return r.forEach(e.C, &in.NeighbourParam, func() *solve.Term { return r.input(in) })
		})
	})
	if t == nil {
		k := Knob{Kind: Observed, Place: r.Self(), Input: *e.Input}
		k.Input.Bits = in.Bits
		for i, operand := range []*compile.Expr{e.A, e.B, e.C} {
			if operand != nil {
				k.via[i] = r.expr(operand)
			}
		}
		t = r.bitsOf(k)
	}
	if t.Bounds.High > e.Bounds.High {
		t = r.Field(t, 0, e.Bounds.High)
	}
	return t
}

// forEach returns what read gives with a part of an input set to each value
// that an operand can have. It returns nil if those are many.
func (r *reader) forEach(operand *compile.Expr, part *uint32, read func() *solve.Term) *solve.Term {
	const most = 32
	if operand == nil {
		return read()
	}
	chooser, chosen := r.expr(operand), r.Constant(0)
	values, ok := r.Outcomes(chooser, most)
	if !ok {
		return nil
	}
	for *part = range values.All() {
		t := read()
		if t == nil {
			return nil
		}
		equal := r.Field(r.Op(cargoset.CompareUnsigned, chooser, r.Constant(*part)), 0, 1)
		chosen = r.Op(cargoset.Or, chosen, r.Op(cargoset.Multiply, equal, t))
	}
	return chosen
}

// table returns a Term that looks a knob's value up.
func (s *Subject) table(knob *solve.Term, entry func(uint32) uint32) *solve.Term {
	if value, ok := knob.Constant(); ok {
		return s.Constant(entry(value))
	}
	entries, name := make([]uint32, knob.Bounds.High+1), []byte("table")
	least, most := uint32(math.MaxUint32), uint32(0)
	for value := range knob.Possible.All() {
		entries[value] = entry(value)
		least, most = min(least, entries[value]), max(most, entries[value])
		name = binary.AppendUvarint(binary.AppendUvarint(name, uint64(value)), uint64(entries[value]))
	}
	if least == most {
		return s.Constant(most)
	}
	return s.Apply(solve.Function{Name: string(name), Most: most, Apply: func(value, _ uint32) uint32 { return entries[value] }}, knob, nil)
}
