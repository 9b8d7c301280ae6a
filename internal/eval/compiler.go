package eval

import (
	"github.com/newgrf-go/newgrf/cargoset/compile"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

const (
	// Most questions are asked only a few times, as when a vehicle is bought or drawn on a sheet.
	walksBeforeCompiling = 8
	// These are in a Walker's Steps: what a walk and a compilation cost beyond
	// those that they count, and the most that can be saved up for one burst of compiling.
	stepsForWalk    = 8
	stepsForProgram = 128
	mostSaved       = 1 << 16
)

// program returns the Subject's program for a question, or nil if the plain walk is to serve.
func (e *Evaluator) program(g *Graph, q feature.Question) *compile.Program {
	if e.Compiles == Never {
		return nil
	}
	r := g.routine(q)
	if r == nil {
		return nil
	}
	if end := r.find(e.subject); end != nil {
		return end.program
	}
	if e.Compiles == WhenItPays && !e.pays(r) || e.rules.isFull() {
		return nil
	}
	return e.compile(g, r)
}

// pays counts a walk, and reports whether there have been enough to compile in its place.
func (e *Evaluator) pays(r *routine) bool {
	e.paid = max(e.paid, e.Walker.Steps-mostSaved) - stepsForWalk
	return r.walks.Add(1) > walksBeforeCompiling && e.paid <= e.Walker.Steps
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
	r.walks.Store(0)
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
