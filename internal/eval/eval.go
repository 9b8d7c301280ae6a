// Package eval puts questions to CargoSets, for things of any feature.
//
// An [Evaluator] alone chooses between the plain walk and a compiled program.
// A program is made for one question and for the steady quantities that its walk
// reads, such as a vehicle's place in its train, so that little is left for it to
// do. Every subject that agrees on those shares it. Compiling is paid for with
// the steps of plain walks, so it never takes much longer than they have.
package eval

import (
	"sync/atomic"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/compile"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// MaxLayers is how often a stack can ask for its graph to be walked.
const MaxLayers = 8

// Graph is a CargoSet for subjects of one type, with the programs compiled from it so far. It is safe to share.
type Graph struct {
	Root  cargoset.CargoSet
	Table *feature.Table
	// Stacks is set if a walk for sprites may name a recolour, and ask for another layer.
	Stacks bool
	// Layouts is set if it is only for [TileEvaluator.AppendLayout].
	Layouts *Layouts

	// callbacks counts the first few that are asked.
	callbacks atomic.Uint32
	// routines has lists of what has been asked, by a hash of the question.
	routines [4]atomic.Pointer[routine]
}

// Subject is the thing that questions are about.
type Subject interface {
	feature.Subject
	compile.Host
	// Load puts the Stored inputs into a Machine's Slots.
	Load(m *compile.Machine)
}

// Rules are what all the Evaluators of one catalog have in common.
type Rules struct {
	// Version is the game's major version.
	Version uint8
	// held counts the bytes that compiled forms take up.
	held atomic.Int64
}

// PassFailure is for [cargoset.AnswerOf].
func (r *Rules) PassFailure() bool { return r.Version < 15 }

// Policy says when an Evaluator compiles.
type Policy uint8

// The Policies.
const (
	WhenItPays Policy = iota
	AtOnce
	Never // nor does it use what others have compiled
)

// Evaluator answers for one Subject at a time. It belongs to one goroutine.
type Evaluator struct {
	Compiles Policy
	// Walker may be given an Observer or a Storage.
	Walker cargoset.Walker

	rules     *Rules
	subject   Subject
	reader    feature.Plain
	triggered triggered
	compiler  *compiler // made when first needed
	// paid is the count of the Walker's Steps up to which they have been spent on compiling.
	paid int64

	results [MaxLayers]compile.Result
	// While the Machine is Watching, plain walks add to its Needs too.
	Machine compile.Machine
}

// Init prepares the Evaluator for a Subject, which may stand for another thing at each question.
func (e *Evaluator) Init(rules *Rules, subject Subject) {
	e.rules, e.subject, e.Machine.Subject = rules, subject, subject
	e.reader.Version, e.paid = rules.Version, -firstCredit
	e.Walker.PassFailure = rules.PassFailure()
}

// Ask returns a Result for each layer that has Sprites, or one with a callback's
// answer. They are valid until the next question.
//
// If it ran a Program it returns that too. It serves until the Subject's make-up changes.
func (e *Evaluator) Ask(g *Graph, q feature.Question) ([]compile.Result, *compile.Program) {
	p := e.program(g, q)
	if p == nil {
		return e.walkAll(g, q), nil
	}
	return e.Run(p), p
}

// Run returns what Ask would, given the Program that it once returned for the Subject.
func (e *Evaluator) Run(p *compile.Program) []compile.Result {
	e.subject.Load(&e.Machine)
	n := 0
	for result := range e.Machine.Run(p, e.Machine.Watching) {
		e.results[n%MaxLayers] = result
		n++
	}
	return e.results[:n]
}

// Walk takes the plain walk, for a question whose registers or steps matter.
func (e *Evaluator) Walk(g *Graph, q feature.Question) cargoset.Result {
	return e.Walker.Walk(g.Root, e.Inputs(g, q))
}

// Inputs returns the Subject's variables, as a walk for a question reads them. They are valid until the next question.
func (e *Evaluator) Inputs(g *Graph, q feature.Question) cargoset.Inputs {
	e.reader.Table, e.reader.Question, e.reader.Subject = g.Table, q, e.subject
	if e.Machine.Watching {
		e.reader.Subject = (*watched)(e)
	}
	return &e.reader
}

// watched is the Subject of a plain walk that notes what it reads, as a Machine would.
type watched Evaluator

func (w *watched) Read(in *feature.Input) uint32 {
	if !in.Quantity.IsSteady() {
		at := w.subject.Locate(in)
		w.Machine.Note(at.Needs, at.Gauge, compile.Slack{})
	}
	return w.subject.Read(in)
}

func (e *Evaluator) walkAll(g *Graph, q feature.Question) []compile.Result {
	results := e.results[:0]
	if q.Callback != 0 {
		return append(results, compile.Result{Value: uint32(e.Walk(g, q).Answer)})
	}
	for range MaxLayers {
		walked := e.Walk(g, q)
		var register uint32
		if g.Stacks {
			register = walked.Registers[cargoset.RegisterResult]
		}
		if sprites, ok := walked.End.(*cargoset.Sprites); ok {
			results = append(results, compile.Result{Number: e.subject.Number(sprites), Value: register & recolourBits})
		}
		if register&cargoset.MoreLayers == 0 {
			break
		}
		q.Param1 += feature.NextLayer
	}
	return results
}

// recolourBits are those of [cargoset.RegisterResult] that name a layer's recolour.
const recolourBits = 0xFFFF
