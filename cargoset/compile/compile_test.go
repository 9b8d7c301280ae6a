package compile

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	c "github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/spriteset"
)

func look(n spriteset.SpriteID) c.CargoSet { return c.Stages(spriteset.Subset{First: n, Count: 1}) }

var one, two, three = look(1), look(2), look(3)

func read(op c.Op, variable c.Variable) c.Term {
	return c.Term{Op: op, Variable: variable, Mask: 0xFFFF}
}

// ifZero goes to yes if the terms come to 0, and otherwise to no.
func ifZero(yes, no c.CargoSet, terms ...c.Term) *c.Switch {
	return &c.Switch{Terms: terms, Cases: []c.Case{{Set: yes}}, Default: no}
}

func then(next c.CargoSet, terms ...c.Term) *c.Switch { return ifZero(next, next, terms...) }

// every gives the even multiples of step up to 4 a Case each.
func every(step uint32) *c.Switch {
	s := &c.Switch{Terms: []c.Term{read(c.Add, varStored)}, Default: two}
	for n := uint32(0); n <= 4; n += 2 {
		s.Cases = append(s.Cases, c.Case{Low: n * step, High: n * step, Set: one})
	}
	return s
}

func listing(t *testing.T, p *Program, want string) {
	t.Helper()
	lines := func(s string) []string {
		return strings.Split(strings.ReplaceAll(strings.TrimSpace(s), "\t", ""), "\n")
	}
	if diff := cmp.Diff(lines(want), lines(p.String())); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestListings(t *testing.T) {
	stored, called := read(c.Add, varStored), read(c.Add, varCalled)
	register := func(op c.Op, n uint32) c.Term {
		return c.Term{Op: op, Variable: c.VarRegister, Param: n, Mask: allBits}
	}
	isFive := []c.Term{c.Constant(c.CompareUnsigned, 5), c.Constant(c.And, 1)}
	for name, test := range map[string]struct {
		root c.CargoSet
		want Want
		code string
	}{
		"what is fixed folds away": {
			root: ifZero(one, two, read(c.Add, varFixed), c.Constant(c.Subtract, fixedValue)),
			code: "0: end #1",
		},
		"a missing variable falls back": {root: ifZero(one, two, called, read(c.Add, varMissing)), code: "0: end #1"},
		"a case out of bounds is dropped": {
			root: c.On(c.Term{Variable: varStored, Mask: 3}, one, c.Case{Low: 4, High: 9, Set: two}),
			code: "0: end #1",
		},
		"a dead store is dropped": {root: then(one, called, c.Constant(c.Store, 1)), code: "0: end #1"},
		"a live one needs no register": {
			root: then(ifZero(one, two, register(c.Add, 1)), stored, c.Constant(c.Store, 1)),
			code: `
				0: search s8>>4&0xffff | <=0 -> 2 | else -> 1
				1: end #2
				2: end #1`,
		},
		"a procedure is inlined": {
			root: ifZero(one, two, c.Term{Variable: c.VarProcedure, Procedure: ifZero(c.Answer(4), c.Answer(0), stored), Mask: 0xFF}),
			code: `
				0: search s8>>4&0xffff | <=0 -> 2 | else -> 1
				1: end #1
				2: end #2`,
		},
		"equal nodes merge": {
			root: ifZero(ifZero(one, two, stored), ifZero(one, two, stored), called),
			code: `
				0: search s8>>4&0xffff | <=0 -> 2 | else -> 1
				1: end #2
				2: end #1`,
		},
		"tests of one value join": {
			root: ifZero(one, c.On(stored, three, c.Case{High: 9, Set: two}), stored),
			code: `
				0: search s8>>4&0xffff | <=0 -> 3 | <=9 -> 2 | else -> 1
				1: end #3
				2: end #2
				3: end #1`,
		},
		"arithmetic is inverted": {
			root: ifZero(one, two, read(c.Add, varGauge), c.Constant(c.Multiply, 10), c.Constant(c.DivideSigned, 416)),
			code: `
				0: search s0&0xffff | <=41 -> 2 | else -> 1
				1: end #2
				2: end #1`,
		},
		"a conjunction short-circuits": {
			root: then(ifZero(one, two, called, isFive[0], isFive[1], register(c.And, 1)), stored, isFive[0], isFive[1], c.Constant(c.Store, 1)),
			code: `
				0: s33 = var42
				1: search s33&0xffff | <=4 -> 4 | <=5 -> 2 | else -> 4
				2: search s8>>4&0xffff | <=4 -> 4 | <=5 -> 3 | else -> 4
				3: end #2
				4: end #1`,
		},
		"many close cases make a table": {
			root: every(1),
			code: `
				0: table s8>>4&0xffff | <=0 -> 2 | <=1 -> 1 | <=2 -> 2 | <=3 -> 1 | <=4 -> 2 | else -> 1
				1: end #2
				2: end #1`,
		},
		"many far ones make a tree": {
			root: every(1000),
			code: `
				0: search s8>>4&0xffff | <=0 -> 4 | <=2000 -> 1 | <=3999 -> 3 | else -> 2
				1: search s8>>4&0xffff | <=1999 -> 3 | else -> 4
				2: search s8>>4&0xffff | <=4000 -> 4 | else -> 3
				3: end #2
				4: end #1`,
		},
		"an answer is computed": {
			root: &c.Switch{Size: c.Byte, Terms: []c.Term{stored, read(c.Multiply, varCalled)}},
			want: WantAnswer,
			code: `
				0: s35 = var42
				1: s34 = s35&0xff
				2: s33 = mul8 s8>>4&0xff, s34
				3: end with s33`,
		},
		"a stack ends when it says so": {
			root: then(one, c.Constant(c.Add, 775), c.Constant(c.Store, c.RegisterResult)),
			want: WantStack,
			code: "0: end #1 with 775",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p, err := Compile(test.root, Options{Binder: new(world), Want: test.want, Number: number})
			if err != nil {
				t.Fatal(err)
			}
			listing(t, p, test.code)
		})
	}
}

func TestSettlerLeavesOnlyWhatIsNotSteady(t *testing.T) {
	w := new(world)
	root := ifZero(one, ifZero(two, three, read(c.Add, varGauge)), read(c.Add, varStored), read(c.Add, 0x60))
	p, err := Compile(root, Options{Binder: w, Number: number})
	if err != nil {
		t.Fatal(err)
	}
	m, s := &Machine{Inputs: w}, new(Settler)
	listing(t, s.Settle(p, m), "0: end #1")
	w.called = 1
	listing(t, s.Settle(p, m), `
		0: search s0&0xffff | <=0 -> 2 | else -> 1
		1: end #3
		2: end #2`)
}

func TestCompileGivesUp(t *testing.T) {
	opts := Options{Binder: new(world), Number: number, Want: WantAnswer}
	if _, err := Compile(then(one, read(c.Store, varStored)), opts); !errors.Is(err, ErrDynamic) {
		t.Errorf("a computed register: got %v, want ErrDynamic", err)
	}
	// Each procedure doubles the values that the sum can have.
	sum := new(c.Switch)
	for n := range uint32(24) {
		bit := ifZero(c.Answer(0), c.Answer(1), c.Term{Variable: 0x60, Param: n, Mask: 1})
		sum.Terms = append(sum.Terms, c.Term{Variable: c.VarProcedure, Procedure: bit, Mask: 1}, c.Constant(c.ShiftLeft, 1))
	}
	var tooLarge *limits.Error
	if _, err := Compile(sum, opts); !errors.As(err, &tooLarge) || tooLarge.Limit != limits.CompiledSize {
		t.Errorf("multiplying procedures: got %v, want the limit on compiled size", err)
	}
}
