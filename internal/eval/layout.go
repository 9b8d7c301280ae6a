package eval

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/compile"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/stencil"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Layouts marks a Graph whose one question is for a tile's Layout.
type Layouts struct {
	Numbering game.Numbering
	// Chooser is nil, unless the Layouts lie outside the Graph's Root, as a station's do. They are then
	// its leaves, and it is walked for the callback Choosing. The Root gives their sprites and registers.
	Chooser  cargoset.CargoSet
	Choosing feature.Callback
	// GroundApart has the Root walked for the ground with variable 10 at 1.
	GroundApart bool
	// These are as in [stencil.Tile].
	Order          *stencil.Order
	Waypoint, Menu bool
}

// Tile returns what the subject brings to its Layout. All of that is steady.
func (l *Layouts) Tile(read func(*feature.Quantity) uint32) stencil.Tile {
	t := stencil.Tile{Numbering: l.Numbering, Relocated: l.Chooser != nil, GroundApart: l.GroundApart, Waypoint: l.Waypoint, Menu: l.Menu, Order: l.Order}
	if t.Relocated {
		t.OwnOffset, t.GroundOffset = read(feature.OwnSpriteOffset), read(feature.GroundSpriteOffset)
		t.Overlaid = t.OwnOffset != 0 && read(feature.RailIsOverlaid) != 0
	} else {
		t.Stage = read(feature.ConstructionStage)
	}
	return t
}

// FirstSubset returns what a walk gives to a tile that asks for sprites, if anything.
func FirstSubset(end cargoset.CargoSet) spriteset.Subset {
	sprites, ok := end.(*cargoset.Sprites)
	switch {
	case ok && len(sprites.Loaded) > 0:
		return sprites.Loaded[0]
	case ok && len(sprites.Loading) > 0:
		return sprites.Loading[0]
	}
	return spriteset.Subset{}
}

func (l *Layouts) baseOf(end cargoset.CargoSet) symbolic.Expr {
	if subset := FirstSubset(end); subset.Count > 0 {
		return symbolic.Constant(l.Order.Place(subset.First) + 1)
	}
	return symbolic.Expr{}
}

// TileEvaluator is an Evaluator for subjects that keep their programs, and have Layouts.
//
// Its methods take the place where the subject keeps the program for a
// question. The subject must empty that when a steady quantity changes.
type TileEvaluator struct {
	Evaluator
	values stencil.Values
	cutter stencil.Cutter
	walked walked
	asked  feature.Input
}

// Result returns a callback's answer, or the Host's number for some Sprites.
func (e *TileEvaluator) Result(g *Graph, q feature.Question, kept **compile.Program) (result compile.Result) {
	p := *kept
	if p == nil {
		var results []compile.Result
		results, *kept = e.Ask(g, q)
		if len(results) > 0 {
			result = results[0]
		}
		return result
	}
	if p.IsConstant {
		return p.Only
	}
	e.subject.Load(&e.Machine)
	for result = range e.Machine.Run(p, false) {
		break
	}
	return result
}

// AppendLayout adds the Pieces of the subject's Layout, and reports whether it has one.
func (e *TileEvaluator) AppendLayout(to spriteset.Layout, g *Graph, kept **compile.Program, colour spriteset.SpriteID) (spriteset.Layout, bool) {
	p := *kept
	if p == nil {
		p = e.program(g, feature.Question{})
		if p == nil {
			return e.walkLayout(to, g, colour)
		}
		*kept = p
	}
	e.subject.Load(&e.Machine)
	var number uint32
	var n uint8
	for result := range e.Machine.Run(p, false) {
		e.values[n], number = result.Value, number|result.Number
		n++
	}
	if number == 0 {
		return to, false
	}
	if whole := p.Stencils[number-1].Append(to, &e.values, colour); whole != nil {
		return whole, true
	}
	return e.walkLayout(to, g, colour)
}

// stepsForPart is what applying registers to a Part costs, in a Walker's Steps.
const stepsForPart = 8

// stepsForStation is what starting its several walks costs.
const stepsForStation = 160

func (e *TileEvaluator) walkLayout(to spriteset.Layout, g *Graph, colour spriteset.SpriteID) (spriteset.Layout, bool) {
	e.walked = walked{evaluator: &e.Evaluator, graph: g}
	var end cargoset.CargoSet
	if g.Layouts.Chooser != nil {
		end = e.Walker.Walk(g.Layouts.Chooser, e.Inputs(g, feature.Question{Callback: g.Layouts.Choosing})).End
	} else {
		end = e.walked.result(0).End
	}
	layout, ok := end.(*cargoset.Layout)
	if !ok {
		return to, false
	}
	e.Walker.Steps += stepsForPart * int64(len(layout.Parts))
	if g.Layouts.Chooser != nil {
		e.Walker.Steps += stepsForStation
	}
	tile := g.Layouts.Tile(func(q *feature.Quantity) uint32 {
		e.asked = feature.Input{Quantity: q}
		return e.subject.Read(&e.asked)
	})
	return e.cutter.Cut(layout, tile, &e.walked).Append(to, nil, colour), true
}

// walked is the [stencil.Source] of plain walks. It keeps the last.
type walked struct {
	evaluator *Evaluator
	graph     *Graph
	walk      uint8
	last      cargoset.Result
}

func (w *walked) result(walk uint8) *cargoset.Result {
	if w.last.Registers == nil || walk != w.walk && w.graph.Layouts.Chooser != nil {
		w.walk, w.last = walk, w.evaluator.Walk(w.graph, feature.Question{Param1: uint32(walk)})
	}
	return &w.last
}

func (w *walked) Register(walk, number uint8) symbolic.Expr {
	return symbolic.Constant(w.result(walk).Registers[number])
}

func (w *walked) Base(walk uint8) symbolic.Expr { return w.graph.Layouts.baseOf(w.result(walk).End) }

// layoutAnalysis is the [stencil.Source] of walks on unknowns.
type layoutAnalysis struct {
	*Analyser
	graph    *Graph
	cutter   stencil.Cutter
	stencils []*stencil.Stencil
	// operands has what walks of a station's Root give.
	operands map[operand]symbolic.Expr
	links    map[[2]symbolic.Expr]symbolic.Expr
	err      error
}

type operand struct {
	walk, register uint8
	isBase         bool
}

// layout returns the graph whose leaves Yield a Stencil with its first unknown, and then each of the others.
func (a *Analyser) layout(g *Graph) (symbolic.Expr, error) {
	l := &layoutAnalysis{Analyser: a, graph: g, links: map[[2]symbolic.Expr]symbolic.Expr{}}
	return l.choose(l.leaf)
}

// Layouts returns the graph of the choice among a Graph's. Its leaves are what
// leaf makes of the last CargoSet, and of all that the walk has left.
func (a *Analyser) Layouts(g *Graph, leaf func(cargoset.CargoSet, stencil.Source) symbolic.Expr) (symbolic.Expr, error) {
	l := &layoutAnalysis{Analyser: a, graph: g}
	return l.choose(func(end cargoset.CargoSet) symbolic.Expr { return leaf(end, l) })
}

func (l *layoutAnalysis) choose(leaf func(cargoset.CargoSet) symbolic.Expr) (symbolic.Expr, error) {
	g, s := l.graph, &l.specialiser
	l.ask(g, feature.Question{})
	if g.Layouts.Chooser == nil {
		graph := l.run(g.Root, leaf)
		return graph, l.err
	}
	l.operands, l.Reader.Question.Callback = map[operand]symbolic.Expr{}, g.Layouts.Choosing
	chosen := l.run(g.Layouts.Chooser, func(end cargoset.CargoSet) symbolic.Expr {
		return s.Yield(end, symbolic.Expr{}, symbolic.Expr{})
	})
	if l.err != nil {
		return chosen, l.err
	}
	// The first unknown comes with the Stencil. If it is a real one, each Stencil gets its own copy of the code for it.
	l.cutter.SkipFirst = chosen.Is(symbolic.Select)
	graph := s.Then(chosen, func(last symbolic.Expr) symbolic.Expr {
		end, _ := last.Node.Label.(cargoset.CargoSet)
		return leaf(end)
	})
	return graph, l.err
}

func (l *layoutAnalysis) run(root cargoset.CargoSet, end func(cargoset.CargoSet) symbolic.Expr) symbolic.Expr {
	graph, err := l.specialiser.Run(root, end)
	if err != nil {
		l.err = err
	}
	return graph
}

func (l *layoutAnalysis) leaf(end cargoset.CargoSet) (chain symbolic.Expr) {
	layout, ok := end.(*cargoset.Layout)
	if !ok || l.err != nil {
		return chain
	}
	pool := l.specialiser.Pool
	pool.Steps += stepsForPart*int64(len(layout.Parts)) + int64(len(l.stencils))/4
	tile := l.graph.Layouts.Tile(func(q *feature.Quantity) uint32 { return l.Reader.Unknowns.Read(feature.Input{Quantity: q}).Value })
	cut := l.cutter.Cut(layout, tile, l)
	if l.cutter.TooOpen() || pool.Exhausted() {
		l.err = symbolic.ErrExhausted
		return chain
	}
	place := slices.IndexFunc(l.stencils, cut.Equal)
	if place < 0 {
		place, l.stencils = len(l.stencils), append(l.stencils, cut.Clone())
	}
	var first symbolic.Expr
	for i, unknown := range slices.Backward(l.cutter.Unknowns) {
		if i == 0 {
			first = unknown
		} else {
			chain = l.link(unknown, chain)
		}
	}
	return pool.Yield(l.stencils[place], first, chain)
}

// link returns the Yield of an unknown before others. A station's many Layouts mostly need the same.
func (l *layoutAnalysis) link(unknown, rest symbolic.Expr) symbolic.Expr {
	key := [...]symbolic.Expr{unknown, rest}
	chain, known := l.links[key]
	if !known {
		chain = l.specialiser.Yield(nil, unknown, rest)
		l.links[key] = chain
	}
	return chain
}

func (l *layoutAnalysis) Register(walk, number uint8) symbolic.Expr {
	if l.graph.Layouts.Chooser == nil {
		return l.specialiser.Register(uint32(number))
	}
	return l.operand(operand{walk: walk, register: number})
}

func (l *layoutAnalysis) Base(walk uint8) symbolic.Expr {
	return l.operand(operand{walk: walk, isBase: true})
}

func (l *layoutAnalysis) operand(o operand) symbolic.Expr {
	value, known := l.operands[o]
	if !known {
		l.Reader.Question = feature.Question{Param1: uint32(o.walk)}
		value = l.run(l.graph.Root, func(end cargoset.CargoSet) symbolic.Expr {
			if o.isBase {
				return l.graph.Layouts.baseOf(end)
			}
			return l.specialiser.Register(uint32(o.register))
		})
		l.operands[o] = value
	}
	return value
}
