package vehicles

import (
	"cmp"
	"math"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file makes the graphs for one situation, and gives them the ends that the tools know.

// shared is what has been worked out for one context.
type shared struct {
	memo symbolic.Memo
	// layers has, for where a layer is asked for and its walk, its graph and where the next is asked for.
	layers map[[2]solve.Expr][2]solve.Expr
	// paints has the Paint graph for each answer to the recolour callback.
	paints map[solve.Expr]solve.Expr
	// stages has the graph that gives the load stage, out of so many.
	stages map[int]solve.Expr
}

// readerFor readies the Session's reader.
func (p *part) readerFor(v subject.Version, at situation) *reader {
	self := p.bought(v, p.self())
	t, cargo := self.Type(), override.NoCargo
	c := context{
		version: v, env: t.Environment, flags: t.Flags & (resolve.FlagTram | resolve.FlagTwoColours | resolve.FlagSpriteStack),
		offset: int(p.self().Offset), size: p.Size, role: p.Unit.Parts[p.index].Role, cargo: p.refitOf(v, p.self()),
		leads: at.leads, carries: t.Carries(), mirrored: self.Part().Mirrored, unbuilt: at.unbuilt,
	}
	if v == subject.After {
		c.split = p.split
	}
	if at.unbuilt {
		cargo, c.cargo = override.Purchase, uint32(t.Cargo)
	}
	match := p.decisions(v, cargo, p.isRotor())
	c.table = match.Graph.Table
	p.reader = reader{p, c, match}
	return &p.reader
}

// ask readies the Analyser for a question.
func (r *reader) ask(root cargoset.CargoSet, q feature.Question) (*eval.Graph, *shared) {
	r.question = q
	s := r.shared[r.context]
	if s == nil {
		s = &shared{symbolic.Memo{}, map[[2]solve.Expr][2]solve.Expr{}, map[solve.Expr]solve.Expr{}, map[int]solve.Expr{}}
		r.shared[r.context] = s
	}
	r.analyser.Share(s.memo)
	r.analyser.Reader.View = solve.Expr{}
	if q.Callback == 0 {
		r.analyser.Reader.View = r.Knob(subject.View)
	}
	return &eval.Graph{Root: root, Table: r.table, Stacks: r.match.Graph.Stacks}, s
}

func (r *reader) end(is subject.EndKind) solve.Expr { return r.solver.End(subject.End{Is: is}) }

// look returns all the graphs of what the part shows.
func (r *reader) look(root cargoset.CargoSet) (g subject.Graphs) {
	for i := range g {
		g[i] = r.end(subject.Unasked)
	}
	t := r.bought(r.version, r.self()).Type()
	if !t.BuiltIn.Only {
		r.stack(root, g.Layers())
	}
	g[subject.Fallback] = r.fallback(g.Layers())
	if r.isRotor() {
		return g
	}
	g[subject.Paint] = r.paint(root, t)
	if r.stock.after != nil && !r.unbuilt {
		g[subject.Length] = r.solver.End(lengthEnd(t, cargoset.Failed))
		for _, q := range r.match.Settling(feature.Length) {
			g[subject.Length] = r.answers(root, q, func(a cargoset.Answer) subject.End { return lengthEnd(t, a) })
		}
	}
	return g
}

// stack sets the graph of each layer that can be asked for. Each stands alone:
// it begins with the tests by which the layers below it ask for more.
func (r *reader) stack(root cargoset.CargoSet, layers []solve.Expr) {
	s := r.solver
	asked := s.End(true)
	for i := 0; i < len(layers) && asked != s.End(false); i++ {
		graph, shared := r.ask(root, feature.Question{Param1: uint32(i) * feature.NextLayer})
		walk, err := r.analyser.Layer(graph, r.question)
		if err != nil {
			layers[i] = r.end(subject.Unknown)
			return
		}
		made, known := shared.layers[[2]solve.Expr{asked, walk}]
		if !known {
			where := func(then, otherwise solve.Expr) solve.Expr {
				return s.MapEnds(asked, func(end any) solve.Expr {
					if end.(bool) {
						return then
					}
					return otherwise
				})
			}
			made[0] = where(s.Then(walk, func(leaf solve.Expr) solve.Expr { return r.layer(shared, leaf.Node) }), r.end(subject.Unasked))
			made[1] = where(s.Then(walk, func(leaf solve.Expr) solve.Expr { return s.End(leaf.Node.B.Value != 0) }), s.End(false))
			shared.layers[[2]solve.Expr{asked, walk}] = made
		}
		layers[i], asked = made[0], made[1]
	}
}

// layer branches on the recolour that a walk's end names, and then as [spriteset.SpriteSet.Pick] does.
func (r *reader) layer(shared *shared, leaf *symbolic.Node) solve.Expr {
	set, ok := leaf.Label.(*cargoset.Sprites)
	if !ok {
		end, _ := leaf.Label.(cargoset.CargoSet)
		return r.solver.End(nothingEnd(end))
	}
	return r.spread(leaf.A, func(number uint32) solve.Expr {
		recolour := r.stock.catalog(r.version).Numbering().Recolour(uint16(number))
		among := func(stages []spriteset.Subset) solve.Expr {
			if len(stages) == 0 {
				return r.solver.End(nothingEnd(set))
			}
			return r.solver.Then(r.stage(shared, len(stages)), func(i solve.Expr) solve.Expr {
				return r.solver.End(subject.End{Is: subject.Sprites, Subset: stages[i.Value], Recolour: recolour, Mirrored: r.mirrored})
			})
		}
		if !r.unbuilt {
			return r.solver.If(r.Knob(feature.Loading), among(set.Loading), among(set.Loaded))
		}
		if subset, ok := set.Pick(set.PurchaseFill()); ok {
			return among([]spriteset.Subset{subset})
		}
		return among(nil)
	})
}

func nothingEnd(set cargoset.CargoSet) subject.End {
	switch set.(type) {
	case *cargoset.Sprites, *cargoset.Undefined:
		return subject.End{Is: subject.Nothing, Cause: set}
	}
	return subject.End{Is: subject.Nothing}
}

func (r *reader) stage(shared *shared, stages int) solve.Expr {
	graph, known := shared.stages[stages]
	if !known {
		stage := r.Read(feature.Input{Quantity: feature.Stage, Param: uint32(stages)})
		graph = r.solver.Select(stage, armsOf(uint32(stages-1), func(i uint32) uint32 { return i }))
		shared.stages[stages] = graph
	}
	return graph
}

// spread branches on every value of a computed result.
func (r *reader) spread(value solve.Expr, next func(uint32) solve.Expr) solve.Expr {
	if value.IsConstant() {
		return next(value.Value)
	}
	table, ok := r.solver.Tabulate(value)
	if !ok {
		return r.end(subject.Unknown)
	}
	return r.solver.Then(table, func(leaf solve.Expr) solve.Expr { return next(leaf.Value) })
}

// each is spread for the graph of a callback, whose tests are worth keeping as they are.
func (r *reader) each(answer solve.Expr, next func(uint32) solve.Expr) solve.Expr {
	return r.solver.Then(answer, func(leaf solve.Expr) solve.Expr { return r.spread(leaf, next) })
}

// fallback returns the graph of the game's own sprites, which it draws where no layer has any.
func (r *reader) fallback(layers []solve.Expr) solve.Expr {
	if len(layers) == 0 {
		return r.builtIn()
	}
	if !subject.MayEnd(r.part, layers[:1], func(end subject.End) bool { return end.Is != subject.Sprites }) {
		return r.end(subject.Unasked)
	}
	rest := r.fallback(layers[1:])
	return r.solver.MapEnds(layers[0], func(end any) solve.Expr {
		if is := end.(subject.End).Is; is == subject.Sprites || is == subject.Unknown {
			return r.end(subject.Unasked)
		}
		return rest
	})
}

func (r *reader) builtIn() solve.Expr {
	ends := r.builtInEnds(r.version, r.unbuilt)
	empty, full := r.solver.End(ends[0]), r.solver.End(ends[1])
	if !r.carries {
		return full // The game finds it at least half full.
	}
	byLoad := r.solver.Select(r.Knob(feature.Fill), []symbolic.Arm{{High: feature.Full/2 - 1, Next: empty}, {High: feature.Full, Next: full}})
	if r.unbuilt || empty == full {
		return byLoad
	}
	// So it does one that has room for 1 or none, as it rounds the half down.
	capacity := r.Read(feature.Input{Quantity: feature.Capacity})
	return r.solver.Select(capacity, []symbolic.Arm{{High: 1, Next: full}, {High: math.MaxUint32, Next: byLoad}})
}

// builtInEnds returns the game's own sprites for the part when it is empty, and when it is full.
func (p *part) builtInEnds(v subject.Version, unbuilt bool) (ends [2]subject.End) {
	self := p.bought(v, p.self())
	own := self.Type().BuiltIn
	sprites := own.Front
	switch {
	case p.isRotor() && (unbuilt || sprites.Empty.Count == 0):
		sprites = resolve.BuiltInSprites{}
	case p.isRotor():
		sprites = resolve.BuiltInSprites{Empty: spriteset.Subset{First: game.FirstRotorSprite, Count: game.RotorFrames}}
	case unbuilt:
		sprites.Full = 0
	case own.Only && self.Part().Mirrored:
		sprites = own.Rear
	}
	ends[0] = subject.End{Is: subject.BuiltIn, Subset: sprites.Empty, Mirrored: sprites.Reversed != (self.Part().Mirrored && !own.Only)}
	ends[1] = ends[0]
	ends[1].Subset.First += spriteset.SpriteID(sprites.Full)
	return ends
}

// answers returns the graph of a callback.
func (r *reader) answers(root cargoset.CargoSet, q feature.Question, end func(cargoset.Answer) subject.End) solve.Expr {
	graph, _ := r.ask(root, q)
	answer, err := r.analyser.Answer(graph, q)
	if err != nil {
		return r.end(subject.Unknown)
	}
	return r.each(answer, func(a uint32) solve.Expr { return r.solver.End(end(cargoset.Answer(a))) })
}

func (r *reader) paint(root cargoset.CargoSet, t *resolve.VehicleType) solve.Expr {
	end := func(answer uint32) solve.Expr {
		return r.solver.End(paintEnd(r.stock.catalog(r.version), t, cargoset.Answer(answer)))
	}
	if t.Callbacks&resolve.AnswersRecolour == 0 {
		return end(uint32(cargoset.Failed))
	}
	graph, shared := r.ask(root, feature.Question{Callback: feature.Recolour})
	answer, err := r.analyser.Answer(graph, r.question)
	if err != nil {
		return r.end(subject.Unknown)
	}
	if shared.paints[answer].IsConstant() {
		shared.paints[answer] = r.each(answer, end)
	}
	return shared.paints[answer]
}

// paintEnd returns the run of recolours that an answer gives a type, as the company's colours vary.
func paintEnd(catalog *resolve.Catalog, t *resolve.VehicleType, answer cargoset.Answer) subject.End {
	const addColours = 1 << 14
	end := subject.End{Is: subject.Painted, Recolour: game.FirstCompanyRecolour, Maps: game.Colours, Named: answer != cargoset.Failed}
	if t.Flags&resolve.FlagTwoColours != 0 {
		end.Recolour, end.Maps = game.FirstTwoColourRecolour, game.Colours*game.Colours
	}
	switch named := catalog.Numbering().Recolour(uint16(answer % addColours)); {
	case !end.Named:
	case answer&addColours == 0:
		end.Recolour, end.Maps = named, 1
	default:
		end.Recolour = cmp.Or(named, end.Recolour)
	}
	return end
}

func lengthEnd(t *resolve.VehicleType, answer cargoset.Answer) subject.End {
	if answer == cargoset.Failed {
		answer = cargoset.Answer(t.Shortening)
	}
	return subject.End{Is: subject.Answered, Value: uint16(answer)}
}
