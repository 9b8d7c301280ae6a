// Package compile turns a CargoSet graph into a flat program with the same
// meaning as the plain walk, for one setting of everything that a [Binder]
// holds fixed.
//
// [Specialise] runs the graph on symbols. Procedures are inlined, registers
// become the expressions last stored in them, and constants fold, so that dead
// branches and dead stores are never built. What is left is a graph of
// [Decision] nodes over pure [Expr] nodes, with equal nodes merged and each
// test rewritten to look at an input as directly as it can. [Compile] then lays
// that graph out as a [Program], choosing a table or a search for each test,
// and a [Machine] runs it. A [Settler] can cut a Program down further.
//
// Not every graph can be compiled: a register's number may be known only at run
// time, or inlining may multiply past a limit. The caller then uses the plain walk.
package compile

import (
	"errors"

	"github.com/newgrf-go/newgrf/cargoset"
)

// ErrDynamic is returned for a graph in which the number of a register, or
// whether a variable is available, is known only at run time.
var ErrDynamic = errors.New("a register or variable is chosen at run time")

// Binder says where a program finds each input.
type Binder interface {
	// Bind is told which parts of the Input are known only at run time. Those are 0.
	Bind(in cargoset.Input, late Late, layer int) Binding
}

// Late marks parts of a [cargoset.Input].
type Late struct{ Param, Offset, NeighbourParam bool }

// Binding is where an input comes from.
type Binding struct {
	Source Source
	// Value is that of a Fixed input.
	Value uint32
	// A Stored input is Slots[Slot] >> Shift & Mask. Mask also gives the bits
	// that a Called input can have.
	Slot  uint16
	Shift uint8
	Mask  uint32
	// Needs is added to [Machine.Needs] when a Stored input is read.
	Needs uint32
	// Steady marks a Stored or Called input that seldom changes, for a [Settler].
	Steady bool
}

// Source is a kind of [Binding].
type Source uint8

// The sources.
const (
	Called        Source = iota // asked of the Machine's Inputs, and always available
	Stored                      // put in the Machine's Slots before it runs
	Fixed                       // the same in every run
	Unavailable                 // never available
	Unpredictable               // sometimes available
)

// Options say what is wanted of a program. Whatever is not wanted is not computed.
type Options struct {
	Binder Binder
	Want   Want
	// PassFailure is handed to [cargoset.AnswerOf].
	PassFailure bool
	// Number names Sprites in a Program's results. It must not give 0.
	Number func(*cargoset.Sprites) uint32
}

// Want is what a walk is for.
type Want uint8

// The purposes.
const (
	WantSprites Want = iota
	WantStack        // sprites and [cargoset.RegisterResult], for as many layers as that asks for
	WantAnswer
)

// Compile returns the program for a graph, which must have passed a [cargoset.Validator].
func Compile(root cargoset.CargoSet, opts Options) (*Program, error) {
	s, e := newSpecialiser(opts), newEmitter(opts.Number)
	for layer := 0; layer == 0 || layer < MaxLayers && len(e.open) > 0; layer++ {
		decision, err := s.specialise(root, layer)
		if err == nil {
			err = e.layer(decision)
		}
		if err != nil {
			return nil, err
		}
	}
	e.slots = firstTemp + len(e.temps)
	return e.Clone(), nil
}
