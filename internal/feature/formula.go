package feature

import (
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Formula is a value in terms of quantities. A [*Quantity] is one: that of the thing whose variable is read.
type Formula interface {
	value(r *Reader) symbolic.Expr
}

func (q *Quantity) value(r *Reader) symbolic.Expr { return r.quantity(q, r.at, 0, nil) }

// of returns the Quantity for a parameter.
func (q *Quantity) of(param Formula) Formula {
	return formula(func(r *Reader) symbolic.Expr {
		return r.each(param.value(r), func(n uint32) symbolic.Expr { return r.quantity(q, r.at, n, nil) })
	})
}

type number uint32

func (n number) value(*Reader) symbolic.Expr { return symbolic.Constant(uint32(n)) }

type formula func(r *Reader) symbolic.Expr

func (f formula) value(r *Reader) symbolic.Expr { return f(r) }

// known returns a Formula for something that the Reader always knows.
func known(value func(r *Reader) uint32) Formula {
	return formula(func(r *Reader) symbolic.Expr { return symbolic.Constant(value(r)) })
}

// param is the parameter of the variable that is read.
var param Formula = formula(func(r *Reader) symbolic.Expr { return r.param })

// operator returns a function that applies op from left to right.
func operator(op arith.Op) func(first Formula, rest ...Formula) Formula {
	return func(first Formula, rest ...Formula) Formula {
		return formula(func(r *Reader) symbolic.Expr {
			value := first.value(r)
			for _, next := range rest {
				value = r.Op(op, value, next.value(r))
			}
			return value
		})
	}
}

var (
	sum        = operator(arith.Add)
	difference = operator(arith.Subtract)
	product    = operator(arith.Multiply)
	quotient   = operator(arith.DivideUnsigned)
	least      = operator(arith.MinUnsigned)
	greatest   = operator(arith.MaxUnsigned)
	either     = operator(arith.Or)
)

// part returns f >> shift & mask.
func part(f Formula, shift uint8, mask uint32) Formula {
	return formula(func(r *Reader) symbolic.Expr { return r.Field(f.value(r), shift, mask) })
}

// when returns then where the condition is not 0. It reads no more than it must.
func when(condition, then, otherwise Formula) Formula {
	return formula(func(r *Reader) symbolic.Expr {
		switch c := condition.value(r); {
		case !c.IsConstant():
			return r.If(c, then.value(r), otherwise.value(r))
		case c.Value != 0:
			return then.value(r)
		}
		return otherwise.value(r)
	})
}

// onlyIf is when, or else 0.
func onlyIf(condition, then Formula) Formula { return when(condition, then, number(0)) }

func not(f Formula) Formula { return when(f, number(0), number(1)) }

func is[T ~uint8](f Formula, value T) Formula { return not(difference(f, number(value))) }

// lookUp returns the entry that an index names. The last serves for all that are higher.
func lookUp(index Formula, entries ...uint32) Formula {
	arms := make([]symbolic.Arm, len(entries))
	for i, entry := range entries {
		arms[i] = symbolic.Arm{High: uint32(i), Next: symbolic.Constant(entry)}
	}
	return formula(func(r *Reader) symbolic.Expr { return r.Select(index.value(r), arms) })
}

func call(f *symbolic.Function, a, b Formula) Formula {
	return formula(func(r *Reader) symbolic.Expr { return r.Call(f, a.value(r), b.value(r)) })
}

// behind returns f of the thing that is so many places behind, or 0 if there is none.
func behind(places, f Formula) Formula {
	return formula(func(r *Reader) symbolic.Expr {
		return r.elsewhere(r.at, places.value(r), func() symbolic.Expr { return f.value(r) })
	})
}

// ofParent returns f of the thing's Parent.
func ofParent(f Formula) Formula {
	return formula(func(r *Reader) symbolic.Expr {
		home := r.at
		r.at = r.parent()
		value := f.value(r)
		r.at = home
		return value
	})
}
