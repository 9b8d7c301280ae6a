package symbolic_test

import (
	"errors"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arbitrary"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// The variables of the test world: a word, a nibble, any number, a fixed one, and one that is not available.
const (
	varWord cargoset.Variable = 0x40 + iota
	varNibble
	varAny
	varFixed
	varMissing
)

var most = map[cargoset.Variable]uint32{varWord: 0xFFFF, varNibble: 0xF, varAny: math.MaxUint32}

const fixedValue = 7

// state has the value of each unknown.
type state map[cargoset.Variable]uint32

func (s state) Read(in *cargoset.Input) (uint32, bool) {
	if value, ok := s[in.Variable]; ok {
		return value, true
	}
	return fixedValue, in.Variable != varMissing
}

type unknowns struct{ *symbolic.Pool }

func (u unknowns) Read(in symbolic.Read, _ symbolic.Walk) (symbolic.Expr, bool) {
	if high, ok := most[in.Variable]; ok {
		return u.Input(in.Variable, symbolic.Range{High: high}), true
	}
	return symbolic.Constant(fixedValue), in.Variable != varMissing
}

func (s state) valueOf(t interface{ Fatalf(string, ...any) }, e symbolic.Expr) uint32 {
	r := e.BoundsWhen(func(n *symbolic.Node) (symbolic.Range, bool) {
		variable, ok := n.Label.(cargoset.Variable)
		return symbolic.Range{Low: s[variable], High: s[variable]}, ok
	})
	if bounds := e.Bounds(); r.Low != r.High || r.Low < bounds.Low || r.High > bounds.High {
		t.Fatalf("in %v, %v comes to %v, with bounds %v", s, e, r, bounds)
	}
	return r.Low
}

func drawState(t *rapid.T) state {
	s := state{}
	for variable := varWord; variable <= varAny; variable++ {
		s[variable] = arbitrary.Number.Draw(t, "value") & most[variable]
	}
	return s
}

func newSpecialiser() *symbolic.Specialiser {
	pool := symbolic.NewPool(1 << 20)
	return &symbolic.Specialiser{Pool: pool, Inputs: unknowns{pool}}
}

func TestAnExprHasTheValueThatTheWalkGives(t *testing.T) {
	variables := []cargoset.Variable{varWord, varNibble, varNibble, varAny, varFixed, cargoset.VarRegister, varMissing}
	arbitrary.Check(t, "3000", func(t *rapid.T) {
		root, s := arbitrary.Graph(t, variables), newSpecialiser()
		s.PassFailure = rapid.Bool().Draw(t, "old")
		// A procedure's stores must reach its caller, so the graph is called as one.
		root = &cargoset.Switch{Terms: []cargoset.Term{{Variable: cargoset.VarProcedure, Procedure: root, Mask: 0xFFFF}}}
		answer, err := s.Run(root, s.Answer)
		if errors.Is(err, symbolic.ErrDynamic) {
			return
		}
		register, err := s.Run(root, func(cargoset.CargoSet) symbolic.Expr { return s.Register(cargoset.RegisterResult) })
		if err != nil {
			t.Fatal(err)
		}
		for range 8 {
			now, walker := drawState(t), cargoset.Walker{PassFailure: s.PassFailure}
			walked := walker.Walk(root, now)
			want := [2]uint32{uint32(walked.Answer), walked.Registers[cargoset.RegisterResult]}
			if diff := cmp.Diff(want, [2]uint32{now.valueOf(t, answer), now.valueOf(t, register)}); diff != "" {
				t.Fatalf("in %v (-walk +expr):\n%s\n%v\n%v", now, diff, answer, register)
			}
		}
	})
}

func TestBoundsHoldEveryResult(t *testing.T) {
	arbitrary.Check(t, "10000", func(t *rapid.T) {
		pool, now := symbolic.NewPool(1<<20), state{}
		operand := func(variable cargoset.Variable) symbolic.Expr {
			a, b := arbitrary.Number.Draw(t, "a"), arbitrary.Number.Draw(t, "b")
			now[variable] = rapid.Uint32Range(min(a, b), max(a, b)).Draw(t, "value")
			return pool.Input(variable, symbolic.Range{Low: min(a, b), High: max(a, b)})
		}
		size := rapid.SampledFrom([]arith.Size{arith.Byte, arith.Word, arith.Dword}).Draw(t, "size")
		op := arith.Op(rapid.IntRange(0, int(arith.ShiftRightSigned)).Draw(t, "op"))
		shift, mask := rapid.Uint8Range(0, 31).Draw(t, "shift"), arbitrary.Number.Draw(t, "mask")
		e := pool.Field(pool.SizedOp(op, size, operand(0), operand(1)), shift, mask)
		if want, got := op.Apply(size, now[0], now[1])>>shift&mask, now.valueOf(t, e); got != want {
			t.Fatalf("in %v, %v comes to %d, want %d", now, e, got, want)
		}
	})
}

func TestTestsAreMadeDirect(t *testing.T) {
	p, n := symbolic.NewPool(1<<20), symbolic.Constant
	speed, flag := p.Input("speed", symbolic.Range{High: 0xFFFF}), p.Input("flag", symbolic.Range{High: 1})
	scaled := p.Op(arith.DivideSigned, p.Op(arith.Multiply, speed, n(10)), n(416))
	packed := p.Op(arith.Or, flag, p.Op(arith.ShiftLeft, speed, n(8)))
	each, _ := p.Each(p.Op(arith.Subtract, n(0), flag), 4, func(value uint32) symbolic.Expr { return n(value % 10) })
	for want, got := range map[string]symbolic.Expr{
		"select speed {<=41: 2; <=65535: 1}": p.If(scaled, n(1), n(2)),
		"speed":                              p.Field(packed, 8, 0xFFFF),
		"select flag {<=0: 12; <=1: 11}":     p.Op(arith.Add, p.If(flag, n(1), n(2)), n(10)),
		"select flag {<=0: 0; <=1: 5}":       each,

		"select flag {<=0: 2; <=1: select speed {<=41: 2; <=65535: 1}}": p.If(p.Op(arith.And, flag, p.Op(arith.MinUnsigned, scaled, n(1))), n(1), n(2)),
		"select flag {<=0: 4; <=1: select speed {<=0: 3; <=65535: 1}}":  p.If(flag, p.If(speed, p.If(flag, n(1), n(2)), n(3)), n(4)),
	} {
		if got.String() != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

// Inlined one into another, these would take 16 to the power of 20 steps.
func TestProceduresAddUpRatherThanMultiply(t *testing.T) {
	sum := new(cargoset.Switch)
	for i := range uint8(20) {
		procedure := &cargoset.Switch{Terms: []cargoset.Term{{Variable: varAny, Shift: i, Mask: 0xF}}}
		for value := range uint32(16) {
			procedure.Cases = append(procedure.Cases, cargoset.Case{Low: value, High: value, Set: cargoset.Answer(value * value)})
		}
		sum.Terms = append(sum.Terms, cargoset.Term{Variable: cargoset.VarProcedure, Procedure: procedure, Mask: 0xFF})
	}
	s, now := newSpecialiser(), state{varAny: 0x12345678}
	e, err := s.Run(sum, s.Answer)
	if want := uint32(new(cargoset.Walker).Walk(sum, now).Answer); err != nil || now.valueOf(t, e) != want || s.Steps > 20_000 {
		t.Errorf("got %d and %v in %d steps, want %d", now.valueOf(t, e), err, s.Steps, want)
	}
}
