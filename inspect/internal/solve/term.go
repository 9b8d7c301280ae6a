// Package solve finds values that lead to each end of a decision graph, or
// shows that there are none. It knows nothing of vehicles.
//
// The unknowns are knobs, each with a [Set] of values, and a [Term] computes
// from them. A [Pool] builds graphs of tests on Terms, turning each test into
// ranges of one knob wherever it can. A [Search] follows a graph's paths,
// narrowing the knobs as it goes, and settles the tests that remain by halving
// ranges. Nothing is sampled: a path is dropped only if no values take it.
//
// A Pool, and all that is made from it, belongs to one goroutine.
package solve

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/cargoset/compile"
)

// Term is a knob, a constant, or a function of one or two Terms. Within a
// Pool, equal Terms are the same pointer.
type Term struct {
	// Label says what a knob stands for. On other Terms it may be nil, or name them for messages.
	Label any
	// Bounds hold every value that the Term can have.
	Bounds Range
	// Possible are a knob's values, and Usual the one to try first.
	Possible Set
	Usual    uint32

	shape
	knobs []*Term
	id    int
	// size counts the operations in computing it, a shared operand each time.
	size int
}

// shape is what a derived Term computes: a Function if it has one, or else the Form.
type shape struct {
	form     compile.Form
	function *Function
	a, b     *Term
}

// Function is arithmetic that a CargoSet's own operators cannot do.
type Function struct {
	// Name stands for the Function: two with one Name must agree.
	Name  string
	Apply func(a, b uint32) uint32
	// Rising is set if the result never falls as an operand grows.
	// Otherwise Most bounds the result.
	Rising bool
	Most   uint32
}

// IsKnob reports whether the Term is an unknown.
func (t *Term) IsKnob() bool { return t.Possible != nil }

// Constant returns the Term's value, if it has only one.
func (t *Term) Constant() (uint32, bool) { return t.Bounds.Low, t.Bounds.Low == t.Bounds.High }

// largest is the size of the largest Term that is worth evaluating. Registers let a few lines double it again and again.
const largest = 1 << 11

// IsHuge reports whether the Term is too costly to be tested.
func (t *Term) IsHuge() bool { return t.size > largest }

// Knobs returns the unknowns that the Term depends on.
func (t *Term) Knobs() []*Term { return t.knobs }

// over returns bounds on the Term, given bounds on its knobs.
func (t *Term) over(knob func(*Term) Range) Range {
	switch {
	case len(t.knobs) == 0:
		return t.Bounds
	case t.IsKnob():
		return knob(t)
	}
	return t.bounds(t.a.over(knob), t.b.over(knob))
}

func (s *shape) bounds(a, b Range) Range {
	switch f := s.function; {
	case f == nil:
		return s.form.BoundsFor(a, b)
	case f.Rising || a.Low == a.High && b.Low == b.High:
		return Range{Low: f.Apply(a.Low, b.Low), High: f.Apply(a.High, b.High)}
	default:
		return Range{High: f.Most}
	}
}

// Pool makes Terms and Nodes, each of them once.
type Pool struct {
	knobs     map[any]*Term
	constants map[uint32]*Term
	derived   map[shape]*Term
	functions map[string]*Function
	tests     map[string]*Node
	ends      map[any]*Node
	inverses  map[string][]Set
	key       []byte
	made      int
	// work is how many more operations may go into taking tests apart. Past that they stay whole, for a Search to settle.
	work int
}

// NewPool returns an empty Pool.
func NewPool() *Pool {
	return &Pool{
		knobs: map[any]*Term{}, constants: map[uint32]*Term{}, derived: map[shape]*Term{},
		functions: map[string]*Function{}, tests: map[string]*Node{}, ends: map[any]*Node{},
		inverses: map[string][]Set{}, work: 1 << 25,
	}
}

func (p *Pool) nextID() int {
	p.made++
	return p.made
}

// Knob returns the unknown with a label, which must be comparable. The first
// time, it calls describe for the values, of which there must be at least one.
// An unknown with only one is a constant.
func (p *Pool) Knob(label any, describe func() (possible Set, usual uint32)) *Term {
	t := p.knobs[label]
	if t != nil {
		return t
	}
	if possible, usual := describe(); possible.Count() == 1 {
		t = p.Constant(possible[0].Low)
	} else {
		t = &Term{Label: label, Bounds: possible.Hull(), Possible: possible, Usual: usual, id: p.nextID()}
		t.knobs = []*Term{t}
	}
	p.knobs[label] = t
	return t
}

// Constant returns the Term for a number.
func (p *Pool) Constant(value uint32) *Term {
	t := p.constants[value]
	if t == nil {
		t = &Term{Bounds: Range{Low: value, High: value}, id: p.nextID()}
		p.constants[value] = t
	}
	return t
}

// Compute returns what a Form makes of other operands. b may be nil.
func (p *Pool) Compute(form compile.Form, a, b *Term) *Term {
	form.A, form.B = nil, nil
	return p.derive(shape{form: form, a: a, b: b})
}

// Op returns an operator's result, in 32 bits.
func (p *Pool) Op(op cargoset.Op, a, b *Term) *Term {
	return p.Compute(compile.Form{Kind: compile.Operation, Op: op}, a, b)
}

// Field returns a >> shift & mask.
func (p *Pool) Field(a *Term, shift uint8, mask uint32) *Term {
	return p.Compute(compile.Form{Kind: compile.Field, Shift: shift, Value: mask}, a, nil)
}

// Apply returns a Function's result. b may be nil.
func (p *Pool) Apply(f Function, a, b *Term) *Term {
	shared := p.functions[f.Name]
	if shared == nil {
		shared = &f
		p.functions[f.Name] = shared
	}
	return p.derive(shape{function: shared, a: a, b: b})
}

func (p *Pool) derive(s shape) *Term {
	if s.b == nil {
		s.b = p.Constant(0)
	}
	t := p.derived[s]
	if t != nil {
		return t
	}
	bounds := s.bounds(s.a.Bounds, s.b.Bounds)
	if bounds.Low == bounds.High {
		return p.Constant(bounds.Low)
	}
	if t = s.unchanged(); t != nil {
		return t
	}
	t = &Term{Bounds: bounds, shape: s, knobs: slices.Clip(s.a.knobs), id: p.nextID(), size: min(s.a.size+s.b.size, largest) + 1}
	for _, knob := range s.b.knobs {
		if !slices.Contains(t.knobs, knob) {
			t.knobs = append(t.knobs, knob)
		}
	}
	p.derived[s] = t
	return t
}

// unchanged returns the operand that the shape leaves as it is, if there is one.
func (s *shape) unchanged() *Term {
	f := &s.form
	is := func(t *Term, value uint32) bool { return t.Bounds == Range{Low: value, High: value} }
	switch {
	case s.function != nil:
	case f.Kind == compile.Field && f.Shift == 0 && f.Value&(f.Value+1) == 0 && s.a.Bounds.High <= f.Value:
		return s.a
	case f.Kind == compile.Field && s.a.isShiftedLeft(f.Shift) && s.a.a.Bounds.High <= f.Value && f.Value&(f.Value+1) == 0:
		return s.a.a
	case f.Kind != compile.Operation || f.Size != cargoset.Dword:
	case is(s.b, 0) && (f.Op == cargoset.Add || f.Op == cargoset.Or || f.Op == cargoset.Subtract || f.Op == cargoset.ShiftLeft),
		is(s.b, 1) && f.Op == cargoset.Multiply:
		return s.a
	case is(s.a, 0) && (f.Op == cargoset.Add || f.Op == cargoset.Or), is(s.a, 1) && f.Op == cargoset.Multiply:
		return s.b
	}
	return nil
}

// isShiftedLeft reports whether the Term is its first operand moved up by some bits, with none lost.
func (t *Term) isShiftedLeft(by uint8) bool {
	return t.form == compile.Form{Kind: compile.Operation, Op: cargoset.ShiftLeft} &&
		t.b.Bounds == Range{Low: uint32(by), High: uint32(by)} && t.a.Bounds.High<<by>>by == t.a.Bounds.High
}

// substitute returns the Term with a knob's subterms replaced by their values for one value of the knob.
func (p *Pool) substitute(t, knob *Term, value uint32) *Term {
	switch {
	case t == knob:
		return p.Constant(value)
	case !slices.Contains(t.knobs, knob):
		return t
	}
	s := t.shape
	s.a, s.b = p.substitute(s.a, knob, value), p.substitute(s.b, knob, value)
	return p.derive(s)
}

// Compare orders Terms as they were made.
func Compare(a, b *Term) int { return a.id - b.id }
