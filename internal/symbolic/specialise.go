package symbolic

import (
	"errors"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
)

// The reasons for which a graph has no Expr.
var (
	ErrDynamic   = errors.New("a register or variable is chosen too freely")
	ErrExhausted = errors.New("it takes too many steps")
)

// Read is a [cargoset.Input] whose parameter may be unknown.
type Read struct {
	Variable cargoset.Variable
	Scope    cargoset.Scope
	Param    Expr
	Bits     uint32
}

// Inputs answers a Specialiser as [cargoset.Inputs] does a Walker.
type Inputs interface {
	// Read returns the wanted Bits of a variable, and whether it is available. The other bits may be anything.
	Read(in Read, walk Walk) (Expr, bool)
}

// Walk is what Inputs can use of the walk that asks them.
type Walk interface {
	Register(number uint32) Expr
	// Refuse makes the walk fail with [ErrDynamic].
	Refuse()
}

// Specialiser walks a graph as [cargoset.Walker] does, but on Exprs, and down
// every branch that the unknowns leave open. Registers vanish, and a procedure
// becomes the Select that gives its result.
type Specialiser struct {
	*Pool
	Inputs Inputs
	// PassFailure is as for [cargoset.AnswerOf].
	PassFailure bool
	// Stores is set where [arith.StorePermanent] has an effect, which no Expr can.
	Stores bool
	// Memo, if set, carries work over from one Run to the next. All that share one must
	// have the same Pool, ends and answers from Inputs, but for those that are [Specialiser.Particular].
	Memo Memo

	end       func(cargoset.CargoSet) Expr
	registers registers
	// forks holds what is known for this Run only.
	forks      Memo
	particular bool
	blocks     blocks
	// depth counts the procedures under way.
	depth int
	err   error
}

// Run returns the Expr for a graph, which must have passed a [graphs.Validator].
// Its leaves are what end returns for the last CargoSet of each walk; end may
// call [Specialiser.Register] and [Specialiser.Answer].
func (s *Specialiser) Run(root cargoset.CargoSet, end func(cargoset.CargoSet) Expr) (Expr, error) {
	s.end, s.err = end, nil
	result := s.follow(root)
	s.registers.rewind(0)
	const worthKeeping = 256
	if len(s.forks) > worthKeeping {
		s.forks = nil
	}
	clear(s.forks)
	if s.failed() {
		return Expr{}, s.err
	}
	return result, nil
}

// Register implements [Walk].
func (s *Specialiser) Register(number uint32) Expr { return s.registers.get(number) }

// Particular keeps all that depends on the variable being read out of the Memo.
func (s *Specialiser) Particular() { s.particular = true }

// Refuse implements [Walk].
func (s *Specialiser) Refuse() { s.err = ErrDynamic }

// Answer returns the result of a callback or procedure that ends at a CargoSet.
func (s *Specialiser) Answer(end cargoset.CargoSet) Expr {
	switch end := end.(type) {
	case cargoset.Answer:
		return Constant(uint32(end))
	case cargoset.Computed:
		return s.answerOf(s.registers.get(lastValue), s.PassFailure)
	}
	return Constant(uint32(cargoset.Failed))
}

func (s *Specialiser) failed() bool {
	if s.Exhausted() {
		s.err = ErrExhausted
	}
	return s.err != nil
}

func (s *Specialiser) follow(set cargoset.CargoSet) Expr {
	for !s.failed() {
		var value Expr
		switch node := set.(type) {
		case *cargoset.Switch:
			var available bool
			value, available = s.compute(node)
			if !available {
				set = node.Fallback()
				continue
			}
			if value.IsConstant() || len(node.Cases) == 0 {
				s.Steps += int64(len(node.Cases)) / 8
				set = node.Target(value.Value)
				continue
			}
		case *cargoset.Random:
			value = s.draw(node)
			if value.IsConstant() {
				set = node.Choice(value.Value)
				continue
			}
		default:
			if s.depth > 0 {
				return s.Answer(set)
			}
			return s.end(set)
		}
		return s.branch(fork{set, value, s.depth > 0})
	}
	return Expr{}
}

// compute returns a Switch's value, unless it reads a variable that is not available.
func (s *Specialiser) compute(set *cargoset.Switch) (soFar Expr, available bool) {
	s.Steps += 1 + int64(len(set.Terms))
	for i := range set.Terms {
		term := &set.Terms[i]
		value, ok := s.read(set.Scope, term, soFar)
		if !ok {
			return Expr{}, false
		}
		value = s.divide(term.Division, set.Size, s.Field(value, term.Shift, term.Mask))
		if term.Op == arith.Store {
			s.store(s.Field(value, 0, largest(set.Size)), s.signExtend(set.Size, soFar))
		} else if term.Op == arith.StorePermanent && s.Stores {
			s.Refuse()
		}
		soFar = s.SizedOp(term.Op, set.Size, soFar, value)
	}
	s.registers.set(lastValue, soFar)
	return soFar, true
}

func (s *Specialiser) store(register, value Expr) {
	switch {
	case register.Bounds().Low >= cargoset.Registers:
	case register.IsConstant():
		s.registers.set(register.Value, value)
	default:
		s.Refuse()
	}
}

func (s *Specialiser) load(register Expr) Expr {
	one := func(number uint32) Expr {
		if number >= cargoset.Registers {
			return Expr{}
		}
		return s.registers.get(number)
	}
	if register.IsConstant() {
		return one(register.Value)
	}
	value, ok := s.Each(register, cargoset.Registers, one)
	if !ok {
		s.Refuse()
	}
	return value
}

func (s *Specialiser) read(scope cargoset.Scope, term *cargoset.Term, soFar Expr) (Expr, bool) {
	if term.Variable == cargoset.VarProcedure {
		s.depth++
		answer := s.follow(term.Procedure)
		s.depth--
		return answer, true
	}
	variable, param := term.Variable, Constant(term.Param)
	if variable == cargoset.VarIndirect {
		variable, param = cargoset.Variable(term.Param), soFar
	}
	switch variable {
	case cargoset.VarAllOnes:
		return Constant(allBits), true
	case cargoset.VarLastValue:
		return s.registers.get(lastValue), true
	case cargoset.VarRegister:
		return s.load(param), true
	}
	s.Steps += 2
	return s.Inputs.Read(Read{variable, scope, param, term.Mask << term.Shift}, s)
}

// draw returns the index of a Random's choice.
func (s *Specialiser) draw(set *cargoset.Random) Expr {
	s.Steps += 4
	in := set.Input()
	bits, available := s.Inputs.Read(Read{in.Variable, in.Scope, Constant(in.Param), in.Bits}, s)
	if !available {
		return Expr{}
	}
	return s.Field(s.Field(bits, 8, set.Bits()), set.FirstBit%32, allBits)
}
