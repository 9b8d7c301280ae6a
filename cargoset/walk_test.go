package cargoset_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	. "github.com/newgrf-go/newgrf/cargoset" //nolint:revive // graphs read best without the prefix
	"github.com/newgrf-go/newgrf/internal/arith"
)

// inputs has the variables that are available.
type inputs map[Variable]uint32

func (i inputs) Read(in *Input) (uint32, bool) {
	value, ok := i[in.Variable]
	return value, ok
}

func computed(size arith.Size, terms ...Term) *Switch { return &Switch{Size: size, Terms: terms} }

func divided(value uint32, d arith.Division) Term {
	term := Constant(arith.Add, value)
	term.Division = d
	return term
}

func TestWalk(t *testing.T) {
	missing := Term{Variable: 0x50, Mask: 1}
	register := func(shift uint8) Term {
		return Term{Op: arith.Replace, Variable: VarRegister, Param: 1, Shift: shift, Mask: 0xFF}
	}
	call := func(procedure CargoSet, shift uint8) *Switch {
		return computed(arith.Dword, Term{Variable: VarProcedure, Procedure: procedure, Shift: shift, Mask: 0xFFFF})
	}
	for name, test := range map[string]struct {
		root CargoSet
		want Answer
	}{
		// OpenTTD's issue 13123.
		"a term's divisor of 0 is 1":      {computed(arith.Dword, divided(7, arith.Division{Keep: arith.Quotient, Add: 2})), 9},
		"so its remainder is 0":           {computed(arith.Dword, divided(7, arith.Division{Keep: arith.Remainder, Add: 2})), 0},
		"dividing by 0 changes nothing":   {computed(arith.Dword, Constant(arith.Add, 7), Constant(arith.DivideSigned, 0), Constant(arith.ModuloUnsigned, 0)), 7},
		"the lowest number divided by -1": {computed(arith.Dword, Constant(arith.Add, 1<<31), Constant(arith.DivideSigned, math.MaxUint32), Constant(arith.ShiftRight, 24)), 0x80},
		// Its commits 2782993dd and c049bf3f3.
		"a byte's division is signed": {computed(arith.Byte, divided(0xF6, arith.Division{Keep: arith.Quotient, By: 2})), 0xFB},
		"a word's too":                {computed(arith.Word, divided(0xFFF6, arith.Division{Keep: arith.Remainder, Add: 0xFFFF, By: 4})), 0x7FFD},
		"a store extends the sign":    {computed(arith.Byte, Constant(arith.Add, 0x80), Constant(arith.Store, 1), register(24)), 0xFF},
		// Its commit 55a503e6f.
		"no cases give the value":              {&Switch{Terms: []Term{Constant(arith.Add, 5)}, Default: Answer(1)}, 5},
		"an undefined case is not the default": {On(Constant(arith.Add, 5), Answer(1), Case{5, 5, &Undefined{}}), Failed},
		"the first of two cases wins":          {On(Constant(arith.Add, 5), nil, Case{0, 9, Answer(1)}, Case{5, 5, Answer(2)}), 1},

		"a missing variable takes the first case": {On(missing, Answer(1), Case{7, 7, Answer(2)}), 2},
		"or the default, with no cases":           {&Switch{Terms: []Term{missing}, Default: Answer(1)}, 1},
		"and has no value to answer with":         {On(missing, Answer(1), Case{7, 7, Computed{}}), Failed},
		"a procedure that fails gives FFFF":       {call(nil, 8), 0xFF},
		"a computed FFFF is cut to 15 bits":       {call(computed(arith.Dword, Constant(arith.Add, 0xFFFF)), 8), 0x7F},
		"the last value is a finished switch's": {
			On(Constant(arith.Add, 6), computed(arith.Dword, Constant(arith.Add, 1), Term{Variable: VarLastValue, Mask: 0xFF}), Case{}), 7,
		},
		"random bits pick a choice": {&Random{FirstBit: 1, Choices: []CargoSet{nil, nil, Answer(3), nil}}, 3},
	} {
		if got := new(Walker).Walk(test.root, inputs{VarRandom: 0b101 << 8}).Answer; got != test.want {
			t.Errorf("%s: got %#x, want %#x", name, got, test.want)
		}
	}
}

func TestEachWalkStartsWithClearRegisters(t *testing.T) {
	count := computed(arith.Dword, Term{Variable: VarRegister, Param: RegisterResult, Mask: 0xFF}, Constant(arith.Add, 1), Constant(arith.Store, RegisterResult))
	var w Walker
	for range 2 {
		if diff := cmp.Diff(Result{End: Computed{}, Answer: 1, Registers: &[Registers]uint32{RegisterResult: 1}}, w.Walk(count, nil)); diff != "" {
			t.Error(diff)
		}
	}
}

type storage map[[2]uint32]uint32

func (s storage) Store(scope Scope, register, value uint32) {
	s[[2]uint32{uint32(scope), register}] = value
}

func TestAPermanentStoreGoesToTheScopesStorage(t *testing.T) {
	root := computed(arith.Byte, Constant(arith.Add, 0xFE), Constant(arith.StorePermanent, 3))
	root.Scope = Parent
	got := storage{}
	w := Walker{Storage: got}
	w.Walk(root, nil)
	if diff := cmp.Diff(storage{{uint32(Parent), 3}: math.MaxUint32 - 1}, got); diff != "" {
		t.Error(diff)
	}
}
