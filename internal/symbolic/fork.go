package symbolic

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
)

// fork is a Switch or Random whose value is unknown.
type fork struct {
	set         cargoset.CargoSet
	value       Expr
	inProcedure bool
}

// outcome is what came of following every branch of a fork. Paths that meet
// there share it if they agree on the registers that it read, so a dead store
// keeps nothing apart.
type outcome struct {
	result Expr
	// reads are from before the fork. writes are for the caller of a procedure.
	reads, writes []binding
	// older is for the same fork with other values in the registers.
	older *outcome
}

// blocks are what a Specialiser cuts its many short lists from.
type blocks struct {
	outcomes []outcome
	writes   [][]binding
	targets  []cargoset.CargoSet
	highs    []uint32
}

// Memo holds the outcomes of forks.
type Memo map[fork]*outcome

// recall returns the outcome that fits the registers, or nil.
func (s *Specialiser) recall(memo Memo, at fork) *outcome {
	o := memo[at]
	for o != nil && !s.registers.hold(o.reads) {
		s.Steps++
		o = o.older
	}
	return o
}

// outcomeOf explores a fork unless that has been done.
func (s *Specialiser) outcomeOf(at fork) *outcome {
	if o := s.recall(s.Memo, at); o != nil {
		return o
	}
	if o := s.recall(s.forks, at); o != nil {
		s.particular = true
		return o
	}
	before := s.particular
	s.particular = s.Memo == nil
	o := s.explore(at)
	memo := s.Memo
	if s.particular || s.failed() {
		if s.forks == nil {
			s.forks = Memo{}
		}
		memo = s.forks
	}
	o.older, memo[at] = memo[at], o
	s.particular = s.particular || before
	return o
}

// branch returns the rest of the walk from a fork.
func (s *Specialiser) branch(at fork) Expr {
	o := s.outcomeOf(at)
	s.Steps += stepsForNode + int64(len(o.reads)+len(o.writes))
	for _, b := range o.reads {
		s.registers.get(b.register)
	}
	for _, b := range o.writes {
		s.registers.set(b.register, b.value)
	}
	return o.result
}

// explore follows each branch that can be taken, and leaves the registers as they were.
func (s *Specialiser) explore(at fork) *outcome {
	r := &s.registers
	readBefore, writtenBefore, undone := r.read, r.written, len(r.undo)
	r.read, r.written = registerSet{}, registerSet{}

	targets, test := s.targets(at)
	writes := cut(&s.blocks.writes, len(targets))
	var written registerSet
	o := &cut(&s.blocks.outcomes, 1)[0]
	o.result = s.Then(test, func(index Expr) Expr {
		result := s.follow(targets[index.Value])
		if at.inProcedure {
			writes[index.Value] = r.bindings(r.written)
			s.Steps += int64(len(writes[index.Value]))
			for register := range r.written.all() {
				written.add(register)
			}
		}
		r.rewind(undone)
		return result
	})
	o.writes = cut(&r.block, written.count())[:0]
	// After a procedure, a register holds whatever the branch that was taken left in it.
	for register := range written.all() {
		if s.failed() {
			break
		}
		o.writes = append(o.writes, binding{register, s.Then(test, func(index Expr) Expr {
			list := writes[index.Value]
			if i := slices.IndexFunc(list, func(b binding) bool { return b.register == register }); i >= 0 {
				return list[i].value
			}
			return r.get(register)
		})})
	}
	o.reads = r.bindings(r.read)
	r.read, r.written = readBefore, writtenBefore
	return o
}

// targets returns the CargoSets that follow a fork, and the Expr for the index of the one that is taken.
func (s *Specialiser) targets(at fork) (targets []cargoset.CargoSet, index Expr) {
	var arms []Arm
	room := func(n int) { arms, targets = s.draft(n), cut(&s.blocks.targets, n)[:0] }
	indices := map[cargoset.CargoSet]Expr{}
	add := func(high uint32, target cargoset.CargoSet) {
		index, known := indices[target]
		if !known {
			index = Constant(uint32(len(targets)))
			indices[target], targets = index, append(targets, target)
		}
		arms = extend(arms, high, index)
	}
	bounds := at.value.Bounds()
	switch set := at.set.(type) {
	case *cargoset.Switch:
		s.Steps += int64(len(set.Cases)) * int64(4+len(set.Cases)/16)
		highs := s.boundaries(set.Cases, bounds)
		room(len(highs))
		for _, high := range highs {
			add(high, set.Target(high))
		}
	case *cargoset.Random:
		s.Steps += 4 * int64(len(set.Choices))
		room(len(set.Choices))
		for i := bounds.Low; i <= bounds.High; i++ {
			add(i, set.Choice(i))
		}
	}
	return targets, s.Select(at.value, arms)
}

// boundaries returns the last value of each stretch of a Range over which the same Cases hold.
func (s *Specialiser) boundaries(cases []cargoset.Case, r Range) []uint32 {
	highs := cut(&s.blocks.highs, 2*len(cases)+1)[:1]
	highs[0] = r.High
	for _, c := range cases {
		for _, high := range [...]uint32{c.Low - 1, c.High} {
			if r.Low <= high && high < r.High {
				highs = append(highs, high)
			}
		}
	}
	slices.Sort(highs)
	return slices.Compact(highs)
}
