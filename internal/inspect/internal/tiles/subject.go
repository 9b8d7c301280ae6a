package tiles

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/internal/stencil"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Subject is one Question, at all the Sites of a Thing that put it to the same
// graph. It implements [subject.Subject], and has only the first of the Graphs.
type Subject struct {
	*session
	// sites has those of each Version, in step.
	sites  [][]*Site
	graphs [2]*subject.Graphs
	knobs  []solve.Expr
	// reached has the frames of ordinary play, once they are known.
	reached solve.Set
}

// session is what the Subjects of one Thing share.
type session struct {
	// things has one for each Version.
	things  []*Thing
	solver  *solve.Solver
	focus   Focus
	aspects map[stencil.Slot]*subject.Piece
	opened  map[solve.Expr]solve.Expr
}

// Subjects returns those of a Thing that are in Focus. Given its Versions, it keeps to the Places that both have.
func Subjects(focus Focus, versions ...*Thing) (subjects []*Subject) {
	type key struct {
		question string
		graphs   [2]*eval.Graph
	}
	shared := &session{versions, solve.NewSolver(), focus, map[stencil.Slot]*subject.Piece{}, map[solve.Expr]solve.Expr{}}
	latest, index := map[Place]*Site{}, map[key]*Subject{}
	for _, site := range versions[len(versions)-1].Sites {
		latest[site.Place] = site
	}
	for _, site := range versions[0].Sites {
		pair := []*Site{site, latest[site.Place]}
		if pair[1] == nil || !focus.admits(site) {
			continue
		}
		k := key{site.Place.Question, [2]*eval.Graph{site.Asked().Graph, pair[1].Asked().Graph}}
		if k.graphs == [2]*eval.Graph{} {
			continue
		}
		if index[k] == nil {
			index[k] = &Subject{session: shared, sites: make([][]*Site, len(versions))}
			subjects = append(subjects, index[k])
		}
		for v := range versions {
			index[k].sites[v] = append(index[k].sites[v], pair[v])
		}
	}
	return subjects
}

// Site returns the first of a Version's.
func (s *Subject) Site(v subject.Version) *Site { return s.sites[v][0] }

func (s *Subject) latest() subject.Version { return subject.Version(len(s.things) - 1) }

// Solver implements [subject.Subject].
func (s *Subject) Solver() *solve.Solver { return s.solver }

// About implements [subject.Subject].
func (s *Subject) About() subject.About {
	return subject.About{Name: aboutQuestion(s.Site(subject.Before).Asked())}
}

// Poses implements [subject.Subject].
func (s *Subject) Poses(*subject.Explorer) [][]solve.Fact { return [][]solve.Fact{nil} }

// Facings implements [subject.Subject].
func (s *Subject) Facings(resolve.View) []spriteset.Direction {
	return []spriteset.Direction{spriteset.North}
}

// Ceiling implements [subject.Subject].
func (s *Subject) Ceiling(solve.Expr) (solve.Expr, bool) { return solve.Expr{}, false }

// Graphs implements [subject.Subject].
func (s *Subject) Graphs(v subject.Version) *subject.Graphs {
	if s.graphs[v] == nil {
		s.graphs[v] = new(subject.Graphs)
		for i := range s.graphs[v] {
			s.graphs[v][i] = s.solver.End(subject.End{})
		}
		s.graphs[v][0] = s.analyse(v)
	}
	return s.graphs[v]
}

// analysis makes the graph of one Version.
type analysis struct {
	*reader
	cutter stencil.Cutter
	plans  map[*cargoset.Layout][]*subject.Plan
}

func (s *Subject) analyse(v subject.Version) solve.Expr {
	// stepsForQuestion is in a Pool's Steps. It bounds the time and memory that one graph takes.
	const stepsForQuestion = 1 << 24
	s.solver.Limit = s.solver.Steps + stepsForQuestion
	a := &analysis{reader: s.newReader(v), plans: map[*cargoset.Layout][]*subject.Plan{}}
	graph, err := a.graph(s.Site(v).Asked())
	if err != nil || s.solver.Exhausted() {
		graph = s.solver.End(subject.End{Is: subject.Unknown})
	}
	s.solver.Limit = s.solver.Steps + stepsForQuestion
	return s.open(graph)
}

// open has a graph test knobs, where it tests the result of a Select on them. A station's
// whole callback is such a Select, and conditions could say nothing of a path through it.
func (s *session) open(graph solve.Expr) solve.Expr {
	if !graph.Is(symbolic.Select) || s.solver.Exhausted() {
		return graph
	}
	if opened, known := s.opened[graph]; known {
		return opened
	}
	arms := slices.Clone(graph.Node.Arms)
	for i := range arms {
		arms[i].Next = s.open(arms[i].Next)
	}
	s.opened[graph] = s.solver.Then(s.open(graph.Node.A), func(leaf solve.Expr) solve.Expr { return s.solver.Select(leaf, arms) })
	return s.opened[graph]
}

func (a *analysis) graph(q *probe.Question) (solve.Expr, error) {
	switch {
	case q.Gives == probe.Number:
		return a.answers(q)
	case q.Graph == nil:
		return a.solver.End(subject.End{Is: subject.Nothing}), nil
	case q.Gives == probe.Sprites:
		return a.runs(q)
	}
	return a.analyser.Layouts(q.Graph, a.layouts)
}

func (a *analysis) answers(q *probe.Question) (solve.Expr, error) {
	answer := solve.Expr{Value: uint32(cargoset.Failed)}
	if q.Graph != nil {
		var err error
		answer, err = a.analyser.Answer(q.Graph, q.Question)
		if err != nil {
			return answer, err
		}
	}
	return a.solver.Then(answer, func(leaf solve.Expr) solve.Expr { return a.solver.End(subject.End{Is: subject.Answered, Term: leaf}) }), nil
}

func (a *analysis) runs(q *probe.Question) (solve.Expr, error) {
	graph, err := a.analyser.Layer(q.Graph, q.Question)
	if err != nil {
		return graph, err
	}
	return a.solver.Then(graph, func(leaf solve.Expr) solve.Expr {
		end, _ := leaf.Node.Label.(cargoset.CargoSet)
		offsets, ok := a.solver.Tabulate(leaf.Node.A)
		if !ok {
			return a.solver.End(subject.End{Is: subject.Unknown})
		}
		return a.solver.Then(offsets, func(offset solve.Expr) solve.Expr { return a.solver.End(runEnd(q.Run(end, offset.Value), end)) })
	}), nil
}

func runEnd(run spriteset.Subset, last cargoset.CargoSet) subject.End {
	if run.Count > 0 {
		return subject.End{Is: subject.Sprites, Subset: run}
	}
	return nothingEnd(last)
}

// nothingEnd keeps only a Cause that is a fault in itself.
func nothingEnd(last cargoset.CargoSet) subject.End {
	if _, undefined := last.(*cargoset.Undefined); undefined {
		return subject.End{Is: subject.Nothing, Cause: last}
	}
	return subject.End{Is: subject.Nothing}
}

// layouts returns the Plans that a walk's end gives, in each stage of construction and on each family of rail.
func (a *analysis) layouts(end cargoset.CargoSet, source stencil.Source) solve.Expr {
	layout, ok := end.(*cargoset.Layout)
	if !ok {
		return a.solver.End(nothingEnd(end))
	}
	layouts := a.Site(a.version).Asked().Graph.Layouts
	cut := func(values map[*feature.Quantity]uint32) solve.Expr {
		return a.plan(layout, a.cutter.Slots(layout, layouts.Tile(func(q *feature.Quantity) uint32 { return values[q] }), source))
	}
	if layouts.Chooser == nil {
		return a.each(feature.ConstructionStage, func(stage uint32) solve.Expr {
			return cut(map[*feature.Quantity]uint32{feature.ConstructionStage: stage})
		})
	}
	return a.each(feature.GroundSpriteOffset, func(family uint32) solve.Expr {
		return a.each(feature.RailIsOverlaid, func(overlaid uint32) solve.Expr {
			return cut(map[*feature.Quantity]uint32{
				feature.GroundSpriteOffset: family, feature.OwnSpriteOffset: family * game.FamilySprites, feature.RailIsOverlaid: overlaid,
			})
		})
	})
}

// each is for a Quantity with few values.
func (a *analysis) each(q *feature.Quantity, next func(uint32) solve.Expr) solve.Expr {
	values, _ := a.solver.Tabulate(a.Read(feature.Input{Quantity: q}))
	return a.solver.Then(values, func(value solve.Expr) solve.Expr { return next(value.Value) })
}

// plan returns the same End for all the paths that leave a Layout alike.
func (a *analysis) plan(layout *cargoset.Layout, slots []stencil.Slot) solve.Expr {
	plan := &subject.Plan{Pieces: make([]subject.Piece, len(slots))}
	a.solver.Steps += 8 * int64(len(slots)+len(a.plans[layout]))
	for i, slot := range slots {
		piece := a.piece(slot)
		if piece == nil || a.cutter.TooOpen() {
			return a.solver.End(subject.End{Is: subject.Unknown})
		}
		plan.Pieces[i] = *piece
	}
	if i := slices.IndexFunc(a.plans[layout], func(p *subject.Plan) bool { return slices.Equal(p.Pieces, plan.Pieces) }); i >= 0 {
		plan = a.plans[layout][i]
	} else {
		a.plans[layout] = append(a.plans[layout], plan)
	}
	return a.solver.End(subject.End{Is: subject.Laid, Cause: layout, Plan: plan})
}

// piece returns nil if a Slot's sprites cannot be listed.
func (s *session) piece(slot stencil.Slot) *subject.Piece {
	if piece, known := s.aspects[slot]; known {
		return piece
	}
	shown, hidden := s.solver.End(true), s.solver.End(false)
	piece := &subject.Piece{Kind: slot.Kind(), Shown: s.solver.If(slot.Shown[1], s.solver.If(slot.Shown[0], shown, hidden), hidden)}
	for aspect := range stencil.Aspects {
		graph, ok := slot.Graph(aspect, s.solver.Pool, s.solver)
		if !ok {
			return nil
		}
		piece.Aspects[aspect] = s.open(graph)
	}
	s.aspects[slot] = piece
	return piece
}
