package compile

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// Specialise returns the Decisions that remain of one layer of a graph once all
// that is fixed has been worked out. The graph must have passed a [cargoset.Validator].
func Specialise(root cargoset.CargoSet, layer int, opts Options) (*Decision, error) {
	return newSpecialiser(opts).specialise(root, layer)
}

func newSpecialiser(opts Options) *specialiser {
	s := &specialiser{Options: opts, pool: newPool(), callers: map[caller]*caller{}}
	zero := s.constant(0)
	for i := range s.registers.values {
		s.registers.values[i] = zero
	}
	return s
}

func (s *specialiser) specialise(root cargoset.CargoSet, layer int) (*Decision, error) {
	s.layer, s.steps, s.memo.readSets = layer, 0, map[place]*readSet{}
	d := s.enter(root, nil, new(usage))
	if s.err != nil {
		return nil, s.err
	}
	return d, nil
}

// specialiser walks the graph as [cargoset.Walker] does, but on symbols, and down every branch.
type specialiser struct {
	Options
	pool
	layer     int
	registers registers
	memo      memo
	callers   map[caller]*caller
	// err, once set, makes every step return at once.
	err error
}

// caller is a Switch that waits for a procedure.
type caller struct {
	set   *cargoset.Switch
	term  int
	soFar *Expr
	outer *caller
}

// place is the start of a CargoSet or, if returned is set, the return to a caller.
type place struct {
	set      cargoset.CargoSet
	caller   *caller
	returned *Expr
}

func (p *pool) exhausted() bool { return p.steps > limits.CompiledSize.Max }

func (s *specialiser) enter(set cargoset.CargoSet, c *caller, u *usage) *Decision {
	switch set.(type) {
	case *cargoset.Switch, *cargoset.Random:
		return s.visit(place{set: set, caller: c}, u)
	}
	if c != nil {
		return s.visit(place{caller: c, returned: s.answerAt(set, u)}, u)
	}
	var end End
	switch set.(type) {
	case *cargoset.Sprites, *cargoset.Undefined:
		end.Set = set
	}
	switch s.Want {
	case WantAnswer:
		end = End{Answer: s.answerAt(set, u)}
	case WantStack:
		end.Register = s.registers.get(cargoset.RegisterResult, u)
	}
	return s.end(end)
}

func (s *specialiser) answerAt(end cargoset.CargoSet, u *usage) *Expr {
	switch end := end.(type) {
	case cargoset.Answer:
		return s.constant(uint32(end))
	case cargoset.Computed:
		return s.answerOf(s.registers.get(lastValue, u), s.PassFailure)
	}
	return s.constant(uint32(cargoset.Failed))
}

// visit builds the rest of the walk from a place, unless that has been done.
func (s *specialiser) visit(at place, before *usage) *Decision {
	if s.steps++; s.err == nil {
		s.err = limits.CompiledSize.Check(s.steps)
	}
	if s.err != nil {
		return s.end(End{})
	}
	d, read := s.memo.find(at, &s.registers, &s.steps)
	if d == nil {
		var u usage
		writes := len(s.registers.undo)
		d, read = s.build(at, &u), &u.read
		s.registers.rewind(writes)
		s.memo.add(at, read, &s.registers, d)
	}
	before.include(read)
	return d
}

func (s *specialiser) build(at place, u *usage) *Decision {
	switch set := at.set.(type) {
	case *cargoset.Switch:
		return s.compute(set, 0, s.constant(0), at.caller, u)
	case *cargoset.Random:
		return s.draw(set, at.caller, u)
	}
	c := at.caller
	soFar := s.combine(c.set.Size, &c.set.Terms[c.term], c.soFar, at.returned, u)
	return s.compute(c.set, c.term+1, soFar, c.outer, u)
}

// compute carries on with a Switch from one of its terms.
func (s *specialiser) compute(set *cargoset.Switch, from int, soFar *Expr, c *caller, u *usage) *Decision {
	for i := from; i < len(set.Terms); i++ {
		s.steps++
		term := &set.Terms[i]
		if term.Variable == cargoset.VarProcedure {
			if term.Op == cargoset.Replace {
				soFar = s.constant(0) // a value about to be dropped must not keep callers apart
			}
			return s.enter(term.Procedure, s.await(caller{set, i, soFar, c}), u)
		}
		value := s.read(set.Scope, term, soFar, u)
		if value == nil {
			return s.enter(set.Fallback(), c, u)
		}
		soFar = s.combine(set.Size, term, soFar, value, u)
	}
	s.registers.set(lastValue, soFar, u)
	return s.choose(set, soFar, c, u)
}

func (s *specialiser) await(c caller) *caller {
	shared := s.callers[c]
	if shared == nil {
		shared = new(caller)
		*shared = c
		s.callers[c] = shared
	}
	return shared
}

func (s *specialiser) combine(size cargoset.Size, term *cargoset.Term, soFar, value *Expr, u *usage) *Expr {
	value = s.divide(term.Division, size, s.field(value, term.Shift, term.Mask))
	if term.Op == cargoset.Store {
		if register, ok := s.registerNumber(s.cut(size, value)); ok {
			s.registers.set(register, s.signExtend(size, soFar), u)
		}
	}
	return s.operation(term.Op, size, soFar, value)
}

// registerNumber reports false if the value names no register.
func (s *specialiser) registerNumber(value *Expr) (uint32, bool) {
	if value.Bounds.Low >= cargoset.Registers {
		return 0, false
	}
	if !value.isConstant() {
		s.err = ErrDynamic
	}
	return value.Bounds.Low, true
}

// choose follows each Case that the value can reach.
func (s *specialiser) choose(set *cargoset.Switch, value *Expr, c *caller, u *usage) *Decision {
	if value.isConstant() {
		return s.enter(set.Target(value.Value), c, u)
	}
	s.steps += int64(len(set.Cases)) * int64(len(set.Cases)) / 256
	highs := append(make([]uint32, 0, 2*len(set.Cases)+1), value.Bounds.High)
	for _, option := range set.Cases {
		for _, high := range [...]uint32{option.Low - 1, option.High} {
			if value.Bounds.Low <= high && high < value.Bounds.High {
				highs = append(highs, high)
			}
		}
	}
	slices.Sort(highs)
	arms := make([]Arm, 0, len(highs))
	for _, high := range slices.Compact(highs) {
		arms = extend(arms, high, s.enter(set.Target(high), c, u))
	}
	return s.test(value, arms)
}

func (s *specialiser) draw(set *cargoset.Random, c *caller, u *usage) *Decision {
	if len(set.Choices) == 0 {
		return s.enter(nil, c, u)
	}
	in := set.Input()
	offset := s.constant(in.Offset)
	if set.From != cargoset.InScope && set.Distance == 0 {
		offset = s.registers.get(cargoset.RegisterResult, u)
	}
	bits := s.ask(in, s.constant(in.Param), offset, s.constant(0))
	if bits == nil {
		bits = s.constant(0)
	}
	choice := s.field(s.field(bits, 8, set.Bits()), set.FirstBit%32, allBits)
	var arms []Arm
	for i := choice.Bounds.Low; i <= choice.Bounds.High; i++ {
		arms = extend(arms, i, s.enter(set.Choices[i], c, u))
	}
	return s.test(choice, arms)
}

// read returns a term's variable, or nil if it is not available.
func (s *specialiser) read(scope cargoset.Scope, term *cargoset.Term, soFar *Expr, u *usage) *Expr {
	variable, param := term.Variable, s.constant(term.Param)
	if variable == cargoset.VarIndirect {
		variable, param = cargoset.Variable(term.Param), soFar
	}
	zero := s.constant(0)
	offset, neighbourParam := zero, zero
	switch variable {
	case cargoset.VarAllOnes:
		return s.constant(allBits)
	case cargoset.VarLastValue:
		return s.registers.get(lastValue, u)
	case cargoset.VarRegister:
		if register, ok := s.registerNumber(param); ok {
			return s.registers.get(register, u)
		}
		return zero
	case cargoset.VarNeighbour:
		offset = s.registers.get(cargoset.RegisterNeighbour, u)
		if !param.isConstant() || cargoset.Variable(param.Value).TakesParam() {
			neighbourParam = s.registers.get(cargoset.RegisterNeighbourParam, u)
		}
	}
	in := cargoset.Input{Variable: variable, Scope: scope, Bits: term.Mask << term.Shift}
	return s.ask(in, param, offset, neighbourParam)
}

func (s *specialiser) ask(in cargoset.Input, param, offset, neighbourParam *Expr) *Expr {
	in.Param, param = settle(param)
	in.Offset, offset = settle(offset)
	in.NeighbourParam, neighbourParam = settle(neighbourParam)
	switch b := s.Binder.Bind(in, Late{param != nil, offset != nil, neighbourParam != nil}, s.layer); b.Source {
	case Fixed:
		return s.constant(b.Value)
	case Stored:
		return s.load(b)
	case Called:
		return s.call(in, param, offset, neighbourParam, b)
	case Unpredictable:
		s.err = ErrDynamic
	}
	return nil
}

// settle returns the value of a constant, or else the Expr that gives it at run time.
func settle(e *Expr) (uint32, *Expr) {
	if e.isConstant() {
		return e.Value, nil
	}
	return 0, e
}
