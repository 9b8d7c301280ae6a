package feature

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Question is what a walk is for: sprites, if Callback is 0.
type Question struct {
	// Param1 and Param2 are variables 10 and 18.
	Param1, Param2 uint32
	Callback       Callback
}

// NextLayer is added to Param1 for each layer of a sprite stack.
const NextLayer = 1 << 8

// Reader works variables out from quantities. It belongs to one goroutine.
type Reader struct {
	Table *Table
	// Version is the major version of the game.
	Version  uint8
	Question Question
	// View lets a solver leave the low byte of the Question's Param1 unknown.
	View symbolic.Expr
	// Subject answers, unless Unknowns is set. Only Unknowns need a Pool.
	Subject  Subject
	Unknowns Unknowns
	*symbolic.Pool

	// These are for the variable being read.
	at     Place
	param  symbolic.Expr
	wanted uint32
	walk   symbolic.Walk

	// These are here so that handing them to an interface does not allocate.
	asked Input
	plain plainWalk
}

// Read implements [symbolic.Inputs].
func (r *Reader) Read(in symbolic.Read, walk symbolic.Walk) (symbolic.Expr, bool) {
	r.at, r.param, r.wanted, r.walk = Place{}, in.Param, in.Bits, walk
	if r.Table.Parent != nil {
		return r.tileVariable(in)
	}
	row := r.row(in.Variable)
	if row == nil {
		return symbolic.Expr{}, false
	}
	if in.Scope == cargoset.Parent && r.Table.Unbuilt != nil {
		r.at = r.parent()
	}
	return r.variable(row)
}

// Plain is a Reader with no Unknowns, as the plain walk uses it.
type Plain Reader

// Read implements [cargoset.Inputs].
func (p *Plain) Read(in *cargoset.Input) (uint32, bool) {
	p.plain.registers = in.Registers
	value, available := (*Reader)(p).Read(symbolic.Read{Variable: in.Variable, Scope: in.Scope, Param: symbolic.Constant(in.Param), Bits: in.Bits}, &p.plain)
	return value.Value, available
}

type plainWalk struct{ registers *[cargoset.Registers]uint32 }

func (w *plainWalk) Register(number uint32) symbolic.Expr {
	if w.registers == nil {
		return symbolic.Expr{}
	}
	return symbolic.Constant(w.registers[number])
}

// Refuse is never called: nothing is unknown.
func (*plainWalk) Refuse() {}

// Twin returns the value of an Input's [Quantity.Twin]. Unknowns may call it while they answer.
func (r *Reader) Twin(in Input) symbolic.Expr {
	at, param := r.at, r.param
	r.at, r.param = in.Place, symbolic.Constant(in.Param)
	value := in.Quantity.Twin.value(r)
	r.at, r.param = at, param
	return value
}

// row returns nil for a variable that is not available.
func (r *Reader) row(number cargoset.Variable) *Variable {
	if row := r.Table.Variable(number); row != nil && row.Since <= r.Version {
		return row
	}
	return nil
}

func (r *Reader) parent() Place {
	if r.quantity(IsParent, Place{}, 0, nil) == symbolic.Constant(1) {
		return Place{}
	}
	return Place{From: Parent}
}

func (r *Reader) variable(row *Variable) (symbolic.Expr, bool) {
	if row.read != nil {
		return row.read(r)
	}
	return r.pack(row), true
}

// pack joins those Fields that have any of the wanted bits.
func (r *Reader) pack(row *Variable) (packed symbolic.Expr) {
	for i := range row.Fields {
		f := &row.Fields[i]
		if f.Bits&r.wanted == 0 || f.Value == nil {
			continue
		}
		value := r.field(f)
		if value.IsConstant() && packed.IsConstant() {
			packed.Value |= value.Value << f.Shift & f.Bits
			continue
		}
		value = r.Field(value, 0, f.Bits>>f.Shift)
		packed = r.Op(arith.Or, packed, r.Op(arith.ShiftLeft, value, symbolic.Constant(uint32(f.Shift))))
	}
	return packed
}

func (r *Reader) field(f *Field) symbolic.Expr {
	switch {
	case !f.Variable.Suppliable:
		return f.Value.value(r)
	case !f.Variable.Number.TakesParam():
		return r.supplied(f, 0)
	}
	param := r.param
	value := r.each(param, func(n uint32) symbolic.Expr {
		r.param = symbolic.Constant(n)
		return r.supplied(f, n)
	})
	r.param = param
	return value
}

// supplied returns what the host has supplied for a Field, or else its own value.
func (r *Reader) supplied(f *Field, param uint32) symbolic.Expr {
	isSupplied := r.quantity(IsSupplied, r.at, param, f)
	if isSupplied == (symbolic.Expr{}) {
		return f.Value.value(r)
	}
	value := r.Field(r.quantity(Supplied, r.at, param, f), f.Shift, dword)
	if isSupplied.IsConstant() {
		return value
	}
	return r.If(isSupplied, value, f.Value.value(r))
}

func (r *Reader) quantity(q *Quantity, at Place, param uint32, f *Field) symbolic.Expr {
	switch {
	case q.Owner == Shared:
		at = Place{}
	case q.Owner == Relative && at == (Place{}):
		return symbolic.Expr{}
	}
	return r.ask(Input{Quantity: q, Place: at, Param: param, Field: f})
}

func (r *Reader) ask(in Input) symbolic.Expr {
	r.asked = in
	if r.Unknowns != nil {
		return r.Unknowns.Read(r.asked)
	}
	return symbolic.Constant(r.Subject.Read(&r.asked))
}

// mostCases is how many values an unknown parameter may have, since each gets a branch.
const mostCases = 256

// each returns what read gives for each value that a parameter can have.
func (r *Reader) each(param symbolic.Expr, read func(uint32) symbolic.Expr) symbolic.Expr {
	if param.IsConstant() {
		return read(param.Value)
	}
	value, ok := r.Each(param, mostCases, read)
	if !ok {
		r.walk.Refuse()
	}
	return value
}

// elsewhere returns what read gives so many places behind an anchor, or 0 if nothing is there.
func (r *Reader) elsewhere(anchor Place, offset symbolic.Expr, read func() symbolic.Expr) symbolic.Expr {
	home := r.at
	value := r.each(offset, func(n uint32) symbolic.Expr {
		r.at = Place{anchor.From, anchor.Offset + int32(n)}
		if r.at == home || r.at == (Place{}) {
			return read()
		}
		present := r.quantity(Present, r.at, 0, nil)
		if present == (symbolic.Expr{}) {
			return present
		}
		return r.If(present, read(), symbolic.Expr{})
	})
	r.at = home
	return value
}
