package vehicles

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/trains"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file joins the graphs of a part's matches, under tests of the knobs that choose among them.

// situation is a match of a part, with what is known wherever that applies.
type situation struct {
	root           cargoset.CargoSet
	leads, unbuilt bool
}

// graphsFunc gives some graphs for a situation. The reader is ready for it.
type graphsFunc func(r *reader, root cargoset.CargoSet) subject.Graphs

func (p *part) Graphs(v subject.Version) *subject.Graphs {
	if p.graphs[v] == nil {
		p.graphs[v] = p.inAllViews(v)
	}
	if v == subject.After && p.split == 0 {
		// Only now is it known which quantities the two Versions would have to agree on.
		p.split = p.changesAmong(p.causesIn(p.graphs[v][:]...))
		if p.split != 0 {
			p.graphs[v] = p.inAllViews(v)
		}
	}
	return p.graphs[v]
}

func (p *part) inAllViews(v subject.Version) *subject.Graphs {
	j := p.newJoiner(v, (*reader).look)
	options := []option{{subject.BuiltViews, j.built()}}
	if view := p.Knob(subject.View); p.Domain(view, false).Meets(subject.UnbuiltViews) {
		root := p.decisions(v, override.Purchase, p.isRotor()).Graph.Root
		options = append(options, option{subject.UnbuiltViews, j.in(situation{root, true, true})})
	}
	return j.among(p.Knob(subject.View), options)
}

// settling returns the graphs of the callbacks that settle one of the part's quantities. Their ends are Answered.
func (p *part) settling(v subject.Version, q *feature.Quantity) []solve.Expr {
	questions := p.decisions(v, override.NoCargo, false).Settling(q)
	if len(questions) == 0 || p.isRotor() {
		return nil
	}
	return p.newJoiner(v, func(r *reader, root cargoset.CargoSet) (g subject.Graphs) {
		for i, question := range questions {
			g[i] = r.answers(root, question, func(a cargoset.Answer) subject.End { return subject.End{Is: subject.Answered, Value: uint16(a)} })
		}
		return g
	}).built()[:len(questions)]
}

// joiner asks the same of each situation that a part can be in.
type joiner struct {
	*part
	version   subject.Version
	graphs    graphsFunc
	overrides []override.CargoOverride
	done      map[situation]*subject.Graphs
}

func (p *part) newJoiner(v subject.Version, graphs graphsFunc) *joiner {
	// stepsForPart is in a Pool's Steps. It bounds the time and memory that one part's graphs take.
	const stepsForPart = 1 << 23
	p.solver.Limit = p.solver.Steps + stepsForPart
	return &joiner{p, v, graphs, p.stock.catalog(v).Overrides(p.bought(v, p.self()).TypeID()), map[situation]*subject.Graphs{}}
}

func (j *joiner) in(at situation) *subject.Graphs {
	if j.done[at] == nil {
		g := j.graphs(j.readerFor(j.version, at), at.root)
		j.done[at] = &g
	}
	return j.done[at]
}

// option is the Graphs for some values of a knob.
type option struct {
	values solve.Set
	graphs *subject.Graphs
}

func (j *joiner) among(term solve.Expr, options []option) *subject.Graphs {
	if len(options) == 1 {
		return options[0].graphs
	}
	var joined subject.Graphs
	branches := make([]solve.Branch, len(options))
	for i := range joined {
		for n, o := range options {
			branches[n] = solve.Branch{Values: o.values, Next: o.graphs[i]}
		}
		joined[i] = j.solver.Test(term, branches)
	}
	return &joined
}

// add gives some more values to the option with these Graphs.
func add(options []option, values solve.Set, graphs *subject.Graphs) []option {
	i := slices.IndexFunc(options, func(o option) bool { return o.graphs == graphs })
	if i < 0 {
		return append(options, option{values, graphs})
	}
	options[i].values = options[i].values.Union(values)
	return options
}

func (j *joiner) built() *subject.Graphs {
	if j.isRotor() {
		return j.in(situation{root: j.decisions(j.version, override.NoCargo, true).Graph.Root, leads: true})
	}
	var options []option
	if j.First == 0 {
		options = append(options, option{solve.Of(0), j.byEngine(true)})
	}
	if j.isTrain() {
		options = append(options, option{solve.Span(1, trains.MostVehicles), j.byEngine(false)})
	}
	return j.among(j.extent(feature.Ahead, nil), options)
}

func (j *joiner) byEngine(leads bool) *subject.Graphs {
	table := override.NewTable(j.overrides)
	if j.index > 0 && j.Unit.IsEngine() && j.kind().OnGround() {
		return j.byCargo(table, j.stock.typeIn(j.version, j.Unit.ID), leads)
	}
	plain := j.byCargo(table, override.NoEngine, leads)
	if leads || !slices.ContainsFunc(j.overrides, func(o override.CargoOverride) bool { return o.HasEngine }) {
		return plain
	}
	var options []option
	others := solve.Span(0, nearestEngine.Most)
	for id := range j.stock.engines.All() {
		key := override.Key{Vehicle: j.overrides[0].Vehicle, Engine: j.stock.typeIn(j.version, resolve.VehicleTypeID(id))}
		if table.Simplify(key) == key {
			options, others = add(options, solve.Of(id), j.byCargo(table, key.Engine, leads)), others.Minus(solve.Of(id))
		}
	}
	return j.among(j.extent(nearestEngine, nil), add(options, others, plain))
}

func (j *joiner) byCargo(table *override.Table, engine resolve.VehicleTypeID, leads bool) *subject.Graphs {
	key := override.Key{Vehicle: j.bought(j.version, j.self()).TypeID(), Engine: engine}
	forCargo := slices.ContainsFunc(j.overrides, func(o override.CargoOverride) bool { return o.HasCargo && o.Cargo != override.Purchase })
	cargo := j.Knob(feature.CargoSlot)
	var options []option
	for refit := range j.Domain(cargo, false).All() {
		key.Cargo = resolve.CargoType(j.cargoAfter(j.version, j.self(), refit))
		best, _ := table.Best(key)
		options = add(options, solve.Of(refit), j.in(situation{root: best.Set, leads: leads}))
		if !forCargo {
			break
		}
	}
	return j.among(cargo, options)
}
