package inspect

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/internal/arith"

	"github.com/newgrf-go/newgrf/cargoset"
)

// This file turns a Switch's Terms back into the expression that its author
// wrote. NML spells a comparison as up to three Terms and keeps sub-expressions
// in registers, which nobody could follow as they stand.

// formula is an expression with its value in this walk.
type formula struct {
	text  string
	value uint32
	// compound text needs brackets to be an operand.
	compound, constant, boolean bool
	// signBit is the highest bit that a variable's mask lets through.
	signBit uint32
	// words puts values of the formula in words. It may be nil.
	words func(value uint32) string

	// op made the formula from a and b, if a is not nil.
	op   arith.Op
	a, b *formula
	// outcomes are its values for a < b, a == b and a > b, if it is a comparison
	// that only constants have been applied to since.
	outcomes *[3]uint32
	// negates is the boolean that this is the opposite of, if any.
	negates *formula
}

func explainedValue(name string, value uint32) *formula { return &formula{text: name, value: value} }

func explainedConstant(value uint32) *formula {
	return &formula{text: numeral(value), value: value, constant: true}
}

// numeral writes a number in the way that it was most likely meant.
func numeral(value uint32) string {
	if signed := int32(value); signed > -0x10000 && signed < 1<<23 {
		return fmt.Sprint(signed)
	}
	return fmt.Sprintf("0x%X", value)
}

func (f *formula) show(value uint32) string {
	if f.words != nil {
		if words := f.words(value); words != "" {
			return fmt.Sprintf("%s (%s)", numeral(value), words)
		}
	}
	return numeral(value)
}

func (f *formula) reading() Reading {
	return Reading{Name: f.text, Value: new(f.value), Shown: f.show(f.value)}
}

func (f *formula) operand() string {
	if f.compound {
		return "(" + f.text + ")"
	}
	return f.text
}

func (f *formula) is(value uint32) bool { return f.constant && f.value == value }

func divided(name string, size arith.Size, d arith.Division) string {
	if d.Keep == arith.Undivided {
		return name
	}
	if add := size.Signed(d.Add); add > 0 {
		name = fmt.Sprintf("(%s + %d)", name, add)
	} else if add < 0 {
		name = fmt.Sprintf("(%s - %d)", name, -int64(add))
	}
	sign := "/"
	if d.Keep == arith.Remainder {
		sign = "%"
	}
	return fmt.Sprintf("(%s %s %d)", name, sign, size.Signed(d.By))
}

var (
	infixSigns = map[arith.Op]string{
		arith.Add: "+", arith.Subtract: "-", arith.Multiply: "*",
		arith.DivideSigned: "/", arith.DivideUnsigned: "/", arith.ModuloSigned: "%", arith.ModuloUnsigned: "%",
		arith.And: "&", arith.Or: "|", arith.Xor: "^",
		arith.ShiftLeft: "<<", arith.ShiftRightSigned: ">>", arith.ShiftRight: ">>>",
	}
	functionNames = map[arith.Op]string{
		arith.MinSigned: "min", arith.MinUnsigned: "min", arith.MaxSigned: "max", arith.MaxUnsigned: "max",
		arith.RotateRight: "rotate", arith.CompareSigned: "CMP", arith.CompareUnsigned: "UCMP",
	}
	relationSigns = map[[3]uint32]string{
		{1, 0, 0}: "<", {1, 1, 0}: "<=", {0, 1, 0}: "==", {1, 0, 1}: "!=", {0, 1, 1}: ">=", {0, 0, 1}: ">",
	}
)

// combine returns a op b, less its value.
func combine(size arith.Size, op arith.Op, a, b *formula) formula {
	f := formula{op: op, a: a, b: b}
	if name, ok := functionNames[op]; ok {
		f.text = fmt.Sprintf("%s(%s, %s)", name, a.text, b.text)
	} else {
		f.text, f.compound = infix(op, a, b), true
	}
	switch {
	case op == arith.CompareSigned || op == arith.CompareUnsigned:
		f.outcomes = &[3]uint32{0, 1, 2}
	case a.outcomes != nil && b.constant:
		f.compare(size, op, a, b.value)
	case op == arith.Add && b.is(0), op == arith.Multiply && b.is(1), op == arith.MinUnsigned && b.is(1) && a.boolean:
		return *a
	case op == arith.Multiply && a.is(1) && !b.boolean:
		return *b
	case op == arith.MinUnsigned && b.is(1):
		f.text, f.compound, f.boolean = a.operand()+" != 0", true, true
	case op == arith.Xor && b.is(1) && a.boolean:
		f.text, f.compound, f.boolean, f.negates = "!"+a.operand(), false, true, a
	case op == arith.And || op == arith.Or:
		f.boolean = a.boolean && b.boolean
	case op == arith.Subtract && b.constant && a.isSignFlip(b.value):
		return formula{text: a.a.text, words: a.a.words}
	case op == arith.Add:
		f.chooseBetween(a, b)
	}
	return f
}

func infix(op arith.Op, a, b *formula) string {
	left, sign, right := a.operand(), infixSigns[op], b.operand()
	isBitwise := op == arith.And || op == arith.Or || op == arith.Xor
	if a.a != nil && a.op == op && a.outcomes == nil && (isBitwise || op == arith.Add && !a.isChoice()) {
		left = a.text
	}
	switch {
	case isBitwise && op != arith.Xor && a.boolean && b.boolean:
		sign += sign
	case isBitwise && b.constant && b.value > 9:
		right = fmt.Sprintf("0x%X", b.value)
	}
	return left + " " + sign + " " + right
}

// compare applies a constant to a comparison, and names the relation if that is what it has become.
func (f *formula) compare(size arith.Size, op arith.Op, comparison *formula, constant uint32) {
	f.a, f.b, f.outcomes = comparison.a, comparison.b, new([3]uint32)
	for i, outcome := range comparison.outcomes {
		f.outcomes[i] = op.Apply(size, outcome, constant)
	}
	sign, ok := relationSigns[*f.outcomes]
	if !ok {
		return
	}
	right := f.b.operand()
	if f.b.constant {
		right = f.a.show(f.b.value)
	}
	f.text, f.compound, f.boolean = f.a.operand()+" "+sign+" "+right, true, true
	if op == arith.Xor && comparison.boolean {
		f.negates = comparison
	}
}

// isSignFlip reports whether the formula is a variable with its sign bit
// inverted. Subtracting that bit is then how NML reads it as signed.
func (f *formula) isSignFlip(bit uint32) bool {
	return f.a != nil && f.op == arith.Xor && f.b.is(bit) && f.a.signBit == bit && bit > 1
}

// isChoice reports whether the formula is x * guard + y * !guard, in either order.
func (f *formula) isChoice() bool {
	isProduct := func(f *formula) bool { return f.a != nil && f.op == arith.Multiply && f.outcomes == nil }
	return isProduct(f.a) && isProduct(f.b) && (f.a.b.negates == f.b.b || f.b.b.negates == f.a.b)
}

func (f *formula) chooseBetween(yes, no *formula) {
	if !f.isChoice() {
		return
	}
	if yes.b.negates == no.b {
		yes, no = no, yes
	}
	f.text = fmt.Sprintf("%s ? %s : %s", yes.b.operand(), yes.a.operand(), no.a.operand())
}

// explainedSwitch is a Switch that is being worked out.
type explainedSwitch struct {
	*cargoset.Switch
	// step is the index of its Step, and done counts its Terms so far.
	step, done int
	soFar      *formula
	workings   []Reading
	noted      map[string]bool
	// scratch holds the formulas that it has put in NML's scratch registers.
	scratch map[uint32]storedFormula
	// parts counts the formulas that grew too long, and were given names.
	parts int
}

type storedFormula struct {
	*formula
	// working is the index of the Reading that tells of the store.
	working int
}

const (
	firstScratchRegister = 0x80
	// longFormula is about as many bytes as can be taken in at a glance.
	longFormula = 110
)

func newExplainedSwitch(s *cargoset.Switch, step int) *explainedSwitch {
	return &explainedSwitch{Switch: s, step: step, soFar: explainedConstant(0), noted: map[string]bool{}, scratch: map[uint32]storedFormula{}}
}

// mask returns the bits of a Term that count.
func (s *explainedSwitch) mask(term *cargoset.Term) uint32 { return s.Size.Cut(term.Mask) }

// note adds a variable to the workings, once.
func (s *explainedSwitch) note(r Reading) {
	if words := r.String(); !s.noted[words] {
		s.noted[words], s.workings = true, append(s.workings, r)
	}
}

func (s *explainedSwitch) apply(op arith.Op, operand *formula, result uint32) {
	switch {
	case op == arith.Store:
		s.store(operand.value)
	case op == arith.StorePermanent:
	case s.done == 0 && op == arith.Add, cmp.Or(infixSigns[op], functionNames[op]) == "":
		s.soFar = operand
	case s.soFar.constant && operand.constant:
		s.soFar = explainedConstant(result)
	default:
		s.soFar = new(combine(s.Size, op, s.shortened(s.soFar), s.shortened(operand)))
		s.soFar.value = result
	}
	if s.soFar.value != result { // a value too wide for the Switch's Size
		cut := *s.soFar
		cut.value, s.soFar = result, &cut
	}
}

// shortened gives a long formula a name, and a line of its own in the workings.
func (s *explainedSwitch) shortened(f *formula) *formula {
	isMidComparison := f.outcomes != nil && !f.boolean && len(f.text) < 3*longFormula
	if len(f.text) <= longFormula || isMidComparison {
		return f
	}
	s.parts++
	r := f.reading()
	r.Into = fmt.Sprint("part_", s.parts)
	s.workings = append(s.workings, r)
	return &formula{text: r.Into, value: f.value, boolean: f.boolean}
}

func (s *explainedSwitch) store(register uint32) {
	r := s.soFar.reading()
	r.Into = fmt.Sprint("register ", register)
	if register >= cargoset.RegisterResult {
		r.Into = fmt.Sprintf("register 0x%X", register)
	} else if register >= firstScratchRegister {
		s.scratch[register] = storedFormula{s.soFar, len(s.workings)}
	}
	if register == cargoset.RegisterResult && s.soFar.value&cargoset.MoreLayers != 0 {
		r.Shown += " (another layer follows)"
	}
	if s.soFar.constant {
		r.Name = r.Shown
	}
	s.workings = append(s.workings, r)
}

// recall returns the formula that this Switch put in a register, if it still
// holds that value, and takes the store out of the workings.
func (s *explainedSwitch) recall(register, value uint32) *formula {
	p, ok := s.scratch[register]
	if !ok || p.value != value {
		return nil
	}
	s.workings[p.working] = Reading{}
	return p.formula
}

// workingsFor returns the workings that say more than the test does.
func (s *explainedSwitch) workingsFor(test Reading) []Reading {
	stored := map[string]bool{}
	for _, r := range s.workings {
		stored[r.Name] = stored[r.Name] || r.Into != ""
	}
	return slices.DeleteFunc(s.workings, func(r Reading) bool {
		return r.Name == "" || r.Into == "" && (r.Name == test.Name || stored[r.Name])
	})
}
