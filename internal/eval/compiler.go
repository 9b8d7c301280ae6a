package eval

import (
	"github.com/newgrf-go/newgrf/internal/compile"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// These are in a Walker's Steps.
const (
	// What a walk and a compilation cost, beyond the steps that they count.
	stepsForWalk, stepsForProgram = 4, 256
	// A new Evaluator can compile for a small scene at once.
	firstCredit = 1 << 13
	// mostCredit bounds one burst of compiling.
	mostCredit = 1 << 16
)

// program returns the Subject's program for a question, or nil if the plain walk is to serve.
func (e *Evaluator) program(g *Graph, q feature.Question) *compile.Program {
	if e.Compiles == Never || e.Compiles == WhenItPays && q.Callback != 0 && g.isSeldomAsked() {
		return nil
	}
	r := g.routine(q)
	if r == nil {
		return nil
	}
	if end := r.find(e.subject); end != nil {
		return end.program
	}
	if e.Compiles == WhenItPays && !e.hasCredit() || e.rules.isFull() {
		return nil
	}
	return e.compile(g, r)
}

// isSeldomAsked counts a callback. Listing or buying each of a set's thousands
// of types asks a few of each, and a program for one would never be run again.
func (g *Graph) isSeldomAsked() bool {
	const seldom = 32
	return g.callbacks.Load() < seldom && g.callbacks.Add(1) <= seldom
}

// hasCredit counts a walk, and reports whether walks have paid for all compiling so far.
// What is asked most often is so the likeliest to be compiled next.
func (e *Evaluator) hasCredit() bool {
	e.paid = max(e.paid, e.Walker.Steps-mostCredit) - stepsForWalk
	return e.paid <= e.Walker.Steps
}

func (e *Evaluator) compile(g *Graph, r *routine) *compile.Program {
	if e.compiler == nil {
		e.compiler = newCompiler(e.rules, e.subject)
	}
	c := e.compiler
	var p *compile.Program
	if graph, err := c.analyser.whole(g, r.question); err == nil {
		p = c.emitter.Compile(graph, e.subject) // what is too large is walked
	}
	p = r.add(c.readings, p, e.rules)
	e.paid += stepsForProgram + c.pool.Steps
	c.reset()
	return p
}

// compiler leaves unknown only what changes as a subject runs.
type compiler struct {
	subject  Subject
	pool     *symbolic.Pool
	analyser *Analyser
	emitter  compile.Compiler
	// readings are the steady inputs that other subjects of the Graph may not share.
	readings []reading
	// seen has the answer for each input that is not fixed, and running the labels of those that are unknown.
	seen    map[feature.Input]symbolic.Expr
	running []feature.Input
	asked   feature.Input
}

func newCompiler(rules *Rules, subject Subject) *compiler {
	c := &compiler{subject: subject, pool: symbolic.NewPool(limits.CompileSteps.Max), seen: map[feature.Input]symbolic.Expr{}}
	c.analyser = NewAnalyser(rules, c.pool, c)
	return c
}

func (c *compiler) reset() {
	c.pool.Reset()
	c.readings, c.running = c.readings[:0], c.running[:0]
	clear(c.seen)
}

// Read implements [feature.Unknowns].
func (c *compiler) Read(in feature.Input) symbolic.Expr {
	c.asked = in
	q := in.Quantity
	if q.Changes == 0 || q.Changes == feature.WithType && in.Place == (feature.Place{}) {
		return symbolic.Constant(c.subject.Read(&c.asked))
	}
	c.pool.Steps += 2
	value, seen := c.seen[in]
	switch {
	case seen:
		return value
	case q.IsSteady():
		value = symbolic.Constant(c.subject.Read(&c.asked))
		c.readings = append(c.readings, reading{in, value.Value})
	default:
		c.running = append(c.running, in)
		value = c.pool.Input(&c.running[len(c.running)-1], symbolic.Range{High: c.subject.Locate(&c.asked).Most})
	}
	c.seen[in] = value
	return value
}
