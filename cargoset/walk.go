package cargoset

import (
	"math"

	"github.com/newgrf-go/newgrf/internal/arith"
)

// Result is how a walk ended.
type Result struct {
	// End is the last CargoSet reached: anything but a Switch or a Random.
	End CargoSet
	// Answer is the result of a callback, or [Failed].
	Answer Answer
	// Registers are as the walk left them, until the Walker's next.
	Registers *[Registers]uint32
}

// Observer follows a walk step by step. depth counts the procedures under way.
type Observer interface {
	// Enter is called on reaching any CargoSet, nil included.
	Enter(set CargoSet, depth int)
	// Read is called for each answer from [Inputs].
	Read(in Input, value uint32, available bool)
	// Term is called after Term i of a Switch, with what it read, masked and
	// divided, and the new value so far.
	Term(s *Switch, i int, value, soFar uint32)
	// Chose is called with the index that a Random picked.
	Chose(r *Random, choice int)
}

// Walker is the plain evaluator. It allocates nothing, and belongs to one goroutine.
type Walker struct {
	// PassFailure is handed to [AnswerOf].
	PassFailure bool
	// Observer and Storage may be nil.
	Observer Observer
	Storage  Storage
	// Steps counts the Switches and Terms that walks have gone through.
	Steps int64

	inputs    Inputs
	question  Input // here so that handing it to an interface does not allocate
	lastValue uint32
	registers [Registers]uint32
	stored    bool // whether any register needs clearing
}

// Walk follows a graph to its end. The graph must be one that a catalog would accept.
func (w *Walker) Walk(root CargoSet, inputs Inputs) Result {
	if w.stored {
		clear(w.registers[:])
	}
	w.inputs, w.lastValue, w.stored = inputs, 0, false
	end := w.follow(root, 0)
	return Result{End: end, Answer: w.answerAt(end), Registers: &w.registers}
}

// Register returns one of the walk that is under way, for a [Storage].
func (w *Walker) Register(number int) uint32 { return w.registers[number] }

func (w *Walker) follow(set CargoSet, depth int) CargoSet {
	for {
		if w.Observer != nil {
			w.Observer.Enter(set, depth)
		}
		switch node := set.(type) {
		case *Switch:
			set = w.decide(node, depth)
		case *Random:
			set = w.draw(node)
		default:
			return set
		}
	}
}

func (w *Walker) decide(s *Switch, depth int) CargoSet {
	var soFar uint32
	w.Steps += 1 + int64(len(s.Terms))
	for i := range s.Terms {
		term := &s.Terms[i]
		value := uint32(math.MaxUint32)
		if term.Variable != VarAllOnes { // half of all terms are constants
			var ok bool
			value, ok = w.read(s.Scope, term, soFar, depth)
			if !ok {
				return s.Fallback()
			}
		}
		value = term.Division.Apply(s.Size, value>>(term.Shift%32)&term.Mask)
		if term.Op == arith.Store || term.Op == arith.StorePermanent {
			w.store(s.Scope, term.Op, s.Size.Cut(value), uint32(s.Size.Signed(soFar)))
		}
		soFar = term.Op.Apply(s.Size, soFar, value)
		if w.Observer != nil {
			w.Observer.Term(s, i, value, soFar)
		}
	}
	w.lastValue = soFar
	return s.Target(soFar)
}

func (w *Walker) store(scope Scope, op arith.Op, register, value uint32) {
	switch {
	case op == arith.Store && register < Registers:
		w.registers[register], w.stored = value, true
	case op == arith.StorePermanent && w.Storage != nil:
		w.Storage.Store(scope, register, value)
	}
}

func (w *Walker) answerAt(end CargoSet) Answer {
	switch end := end.(type) {
	case Answer:
		return end
	case Computed:
		return AnswerOf(w.lastValue, w.PassFailure)
	}
	return Failed
}

func (w *Walker) read(scope Scope, term *Term, soFar uint32, depth int) (uint32, bool) {
	if term.Variable == VarProcedure {
		return uint32(w.answerAt(w.follow(term.Procedure, depth+1))), true
	}
	variable, param := term.Variable, term.Param
	if variable == VarIndirect {
		variable, param = Variable(param), soFar
	}
	switch variable {
	case VarAllOnes:
		return math.MaxUint32, true
	case VarLastValue:
		return w.lastValue, true
	case VarRegister:
		if param >= Registers {
			return 0, true
		}
		return w.registers[param], true
	}
	w.question = Input{Variable: variable, Scope: scope, Param: param, Bits: term.Mask << term.Shift}
	return w.ask()
}

func (w *Walker) draw(r *Random) CargoSet {
	if len(r.Choices) == 0 {
		return nil
	}
	w.question = r.Input()
	value, _ := w.ask()
	choice := int(value >> 8 & r.Bits() >> (r.FirstBit % 32))
	if w.Observer != nil {
		w.Observer.Chose(r, choice)
	}
	return r.Choices[choice]
}

func (w *Walker) ask() (uint32, bool) {
	w.question.Registers = &w.registers
	value, ok := w.inputs.Read(&w.question)
	if w.Observer != nil {
		w.Observer.Read(w.question, value, ok)
	}
	return value, ok
}

// AnswerOf returns the Answer that a computed value gives: its low 15 bits.
// Before version 15 the game let exactly 0xFFFF through as a failure, which
// passFailure imitates.
func AnswerOf(value uint32, passFailure bool) Answer {
	if passFailure && value == uint32(Failed) {
		return Failed
	}
	return Answer(value & 0x7FFF)
}
