package eval

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Analyser turns questions into decision graphs over some Unknowns. It belongs to one goroutine.
type Analyser struct {
	// Reader is here for [feature.Reader.Twin].
	Reader      feature.Reader
	specialiser symbolic.Specialiser
}

// NewAnalyser returns an Analyser whose graphs are in a Pool, as must be the Unknowns' answers.
func NewAnalyser(rules *Rules, pool *symbolic.Pool, unknowns feature.Unknowns) *Analyser {
	a := &Analyser{Reader: feature.Reader{Version: rules.Version, Unknowns: unknowns, Pool: pool}}
	a.specialiser.Pool, a.specialiser.Inputs, a.specialiser.PassFailure = pool, &a.Reader, rules.PassFailure()
	return a
}

// Share has the next questions use a [symbolic.Specialiser.Memo], which serves one question and one sort of Graph.
func (a *Analyser) Share(memo symbolic.Memo) { a.specialiser.Memo = memo }

// Particular is for Unknowns whose answer does not hold for all that share the Memo.
func (a *Analyser) Particular() { a.specialiser.Particular() }

func (a *Analyser) ask(g *Graph, q feature.Question) {
	a.Reader.Table, a.Reader.Question = g.Table, q
	a.specialiser.Stores = g.Table.Parent != nil // vehicles store nothing
}

// Answer returns the value that a callback gives.
func (a *Analyser) Answer(g *Graph, q feature.Question) (symbolic.Expr, error) {
	a.ask(g, q)
	return a.specialiser.Run(g.Root, a.specialiser.Answer)
}

// Layer returns the graph of one walk for sprites. Each leaf Yields the last
// CargoSet with the recolour that it names. Its B is 1 if it asks for another layer.
func (a *Analyser) Layer(g *Graph, q feature.Question) (symbolic.Expr, error) {
	a.ask(g, q)
	s := &a.specialiser
	return s.Run(g.Root, func(end cargoset.CargoSet) symbolic.Expr {
		var register symbolic.Expr
		if g.Stacks {
			register = s.Register(cargoset.RegisterResult)
		}
		recolour := s.Field(register, 0, recolourBits)
		last := s.Yield(end, recolour, symbolic.Expr{})
		more := s.Field(register, 31, 1)
		if more == (symbolic.Expr{}) {
			return last
		}
		return s.If(more, s.Yield(end, recolour, symbolic.Constant(1)), last)
	})
}

// whole returns the graph that Yields what [Evaluator.Ask] returns.
func (a *Analyser) whole(g *Graph, q feature.Question) (symbolic.Expr, error) {
	if g.Layouts != nil {
		return a.layout(g)
	}
	if q.Callback == 0 {
		return a.stack(g, q, MaxLayers)
	}
	answer, err := a.Answer(g, q)
	return a.specialiser.Yield(nil, answer, symbolic.Expr{}), err
}

// stack joins the graphs of up to so many layers.
func (a *Analyser) stack(g *Graph, q feature.Question, layers int) (symbolic.Expr, error) {
	layer, err := a.Layer(g, q)
	if err != nil {
		return layer, err
	}
	var above symbolic.Expr
	for leaf := range symbolic.Leaves(layer) {
		if leaf.Node.B.Value != 0 && layers > 1 {
			q.Param1 += feature.NextLayer
			above, err = a.stack(g, q, layers-1)
			break
		}
	}
	pool := a.specialiser.Pool
	return pool.Then(layer, func(leaf symbolic.Expr) symbolic.Expr {
		var rest symbolic.Expr
		if leaf.Node.B.Value != 0 {
			rest = above
		}
		if _, ok := leaf.Node.Label.(*cargoset.Sprites); !ok {
			return rest
		}
		return pool.Yield(leaf.Node.Label, leaf.Node.A, rest)
	}), err
}
