package compile

import (
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
)

// Expr is a pure value. Within one graph, equal Exprs are the same pointer.
type Expr struct {
	Form
	// Bounds hold every value that it can have.
	Bounds Range
	id     int32
}

// Form is what an Expr computes. Which fields count depends on Kind.
type Form struct {
	// A, B and C are the operands. Those of a Call are its Input's Param, Offset
	// and NeighbourParam, and nil where the Input has the value.
	A, B, C *Expr
	Input   *cargoset.Input
	// Value is a Constant's value, a Field's mask, or a Load's Needs.
	Value uint32
	// Add and By belong to a Division, with Keep.
	Add, By uint32
	Slot    uint16
	Kind    Kind
	Op      cargoset.Op
	Size    cargoset.Size
	Shift   uint8
	Keep    cargoset.Part
	// Steady is from the Binding of a Load or a Call.
	Steady bool
}

// Kind is a kind of [Expr].
type Kind uint8

// The kinds.
const (
	Constant  Kind = iota
	Load           // Slots[Slot]
	Call           // the answer to Input
	Field          // A >> Shift & Value
	Operation      // Op.Apply(Size, A, B)
	Division       // the [cargoset.Division] of A, in Size
	Answered       // [cargoset.AnswerOf] A, letting a failure pass
)

func (f *Form) division() cargoset.Division {
	return cargoset.Division{Keep: f.Keep, Add: f.Add, By: f.By}
}

// Apply computes a Field, Operation, Division or Answered from the values of its operands.
func (f *Form) Apply(a, b uint32) uint32 {
	switch f.Kind {
	case Field:
		return a >> f.Shift & f.Value
	case Operation:
		return f.Op.Apply(f.Size, a, b)
	case Division:
		return f.division().Apply(f.Size, a)
	}
	return uint32(cargoset.AnswerOf(a, true))
}

func (e *Expr) isConstant() bool { return e.Kind == Constant }

func (e *Expr) isInput() bool { return e.Kind == Load || e.Kind == Call }

func (e *Expr) String() string {
	switch e.Kind {
	case Constant:
		return fmt.Sprint(e.Value)
	case Load:
		return fmt.Sprintf("s%d", e.Slot)
	case Call:
		return e.Input.String()
	case Field:
		return fmt.Sprintf("(%v>>%d&%#x)", e.A, e.Shift, e.Value)
	case Operation:
		return fmt.Sprintf("%v(%v, %v)", e.Op, e.A, e.B)
	case Division:
		return fmt.Sprintf("divide(%v, %+v)", e.A, e.division())
	}
	return fmt.Sprintf("answer(%v)", e.A)
}

// pool makes Exprs and Decisions, each of them once.
type pool struct {
	exprs     map[Form]*Expr
	constants map[uint32]*Expr
	inputs    map[cargoset.Input]*cargoset.Input
	tests     map[string]*Decision
	ends      map[End]*Decision
	key       []byte
	// steps counts the work done, for the limit on it.
	steps int64
}

func newPool() pool {
	return pool{
		exprs:     map[Form]*Expr{},
		constants: map[uint32]*Expr{},
		inputs:    map[cargoset.Input]*cargoset.Input{},
		tests:     map[string]*Decision{},
		ends:      map[End]*Decision{},
	}
}

func (p *pool) newExpr(form Form, bounds Range) *Expr {
	return &Expr{form, bounds, int32(len(p.exprs) + len(p.constants))}
}

func (p *pool) constant(value uint32) *Expr {
	e := p.constants[value]
	if e == nil {
		e = p.newExpr(Form{Value: value}, Range{value, value})
		p.constants[value] = e
	}
	return e
}

func (p *pool) intern(form Form, bounds Range) *Expr {
	if bounds.Low == bounds.High {
		return p.constant(bounds.Low)
	}
	e := p.exprs[form]
	if e == nil {
		e = p.newExpr(form, bounds)
		p.exprs[form] = e
	}
	return e
}

// derive returns the Expr for a Form that computes from operands.
func (p *pool) derive(form Form) *Expr {
	var b Range
	if form.B != nil {
		b = form.B.Bounds
	}
	return p.intern(form, form.BoundsFor(form.A.Bounds, b))
}

func (p *pool) load(b Binding) *Expr {
	return p.field(p.intern(Form{Kind: Load, Slot: b.Slot, Value: b.Needs, Steady: b.Steady}, anything), b.Shift, b.Mask)
}

func (p *pool) call(in cargoset.Input, param, offset, neighbourParam *Expr, b Binding) *Expr {
	shared := p.inputs[in]
	if shared == nil {
		shared = new(cargoset.Input)
		*shared = in
		p.inputs[in] = shared
	}
	return p.intern(Form{Kind: Call, Input: shared, A: param, B: offset, C: neighbourParam, Steady: b.Steady}, Range{0, b.Mask})
}
