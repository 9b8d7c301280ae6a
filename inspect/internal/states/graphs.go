package states

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Graphs say what a Subject shows in every state: one for each layer of its
// stack, and last that at [PaintGraph] for its recolour callback. Their ends are Ends.
type Graphs [resolve.MaxLayers + 1]*solve.Node

// PaintGraph is the index of the recolour callback among the [Graphs].
const PaintGraph = resolve.MaxLayers

// End is what one of the [Graphs] comes to.
type End struct {
	Is EndKind
	// Subset and Recolour are those of a layer with Sprites. The Recolour is the layer's own, if it names one.
	Subset   spriteset.Subset
	Recolour resolve.Recolour
	// Cause is where a layer with Nothing ended, if the file has a place for that.
	Cause cargoset.CargoSet
	// Answer is that of a callback.
	Answer cargoset.Answer
}

// EndKind is a kind of [End].
type EndKind uint8

// The EndKinds.
const (
	Unasked      EndKind = iota // the stack has ended, or the type has no such callback
	Sprites                     // a layer
	Nothing                     // a layer without sprites
	Answered                    // a callback's result
	BuiltInEmpty                // the game's own sprites, on a type that never shows others
	BuiltInFull
	Unknown // the graph is too large, or computes too freely, to be followed
)

// Twin is another version of a Stock, against which states are compared.
type Twin struct {
	*Stock
	// Types gives the Twin's number for each vehicle and part of the first Stock. If nil, they are the same.
	Types map[resolve.VehicleTypeID]resolve.VehicleTypeID
}

func (t Twin) typeFor(id resolve.VehicleTypeID) resolve.VehicleTypeID {
	if t.Types == nil {
		return id
	}
	return t.Types[id]
}

// GraphsIn returns what the Subject's counterpart in a Twin shows, over the same knobs as its own Graphs.
func (s *Subject) GraphsIn(twin Twin) *Graphs {
	r := s.newReader(twin)
	readsView := twin.readsOf(r.self.Type, 0).view
	var cases []option
	for _, views := range [][]resolve.View{builtViews, unbuiltViews} {
		for i, view := range views {
			if !s.term(View).Possible.Has(uint32(view)) {
				continue
			}
			if i > 0 && !readsView && s.Role() != resolve.Rotor {
				cases = append(cases, option{solve.Of(uint32(view)), cases[len(cases)-1].graphs})
				continue
			}
			cases = append(cases, option{solve.Of(uint32(view)), r.inView(view, r.look)})
		}
	}
	return s.among(s.term(View), cases)
}

// capacityGraphs returns the graphs of the callbacks that can change what the Subject holds.
func (s *Subject) capacityGraphs() []*solve.Node {
	r := s.newReader(Twin{Stock: s.Stock})
	property := [...]uint32{resolve.Train: 0x14, resolve.Road: 0x0F, resolve.Ship: 0x0D, resolve.Aircraft: 0x0F}[s.Unit.Type.Kind]
	return r.inView(resolve.OnMap, func(at situation) *Graphs {
		return &Graphs{r.answers(at, resolve.CallbackCapacity, 0), r.answers(at, resolve.CallbackProperty, property)}
	})[:2]
}

// option is the Graphs for some values of a knob.
type option struct {
	values solve.Set
	graphs *Graphs
}

func (s *Subject) among(t *solve.Term, options []option) *Graphs {
	if !slices.ContainsFunc(options, func(o option) bool { return *o.graphs != *options[0].graphs }) {
		return options[0].graphs
	}
	var joined Graphs
	branches := make([]solve.Branch, len(options))
	for i := range joined {
		for j, o := range options {
			branches[j] = solve.Branch{Values: o.values, Next: o.graphs[i]}
		}
		joined[i] = s.Test(t, branches)
	}
	return &joined
}

// situation is all that a [resolve.Question] holds fixed.
type situation struct {
	key  override.Key
	view resolve.View
	// leads is set if the Subject's vehicle is the first of its consist.
	leads bool
}

// inView joins the Graphs for each situation in a view, under tests of the knobs that tell them apart.
func (r *reader) inView(view resolve.View, graphs func(situation) *Graphs) *Graphs {
	at := situation{key: override.Key{Vehicle: r.self.Type, Engine: override.NoEngine, Cargo: override.Purchase}, view: view, leads: true}
	if UnbuiltViews.Has(uint32(view)) {
		return graphs(at)
	}
	var options []option
	if r.term(Ahead).Bounds.Low == 0 {
		options = append(options, option{solve.Of(0), r.byEngine(at, graphs)})
	}
	if at.leads = false; r.isTrain() && len(r.Stock.engines) > 0 {
		options = append(options, option{solve.Span(1, MostVehicles), r.byEngine(at, graphs)})
	}
	return r.among(r.term(Ahead), options)
}

func (r *reader) byEngine(at situation, graphs func(situation) *Graphs) *Graphs {
	followsOwn := r.Part > 0 && r.Unit.isEngine() && r.Unit.Type.Kind.OnGround()
	if followsOwn {
		at.key.Engine = r.unit.ID
	}
	if followsOwn || at.leads {
		return r.byCargo(at, graphs)
	}
	var options []option
	others := r.Stock.engines
	if hasWagonOverride(r.twin.Catalog, r.self.Type) {
		for id := range r.Stock.engines.All() {
			behind := at
			if behind.key.Engine = r.twin.typeFor(resolve.VehicleTypeID(id)); r.overrides.Simplify(behind.key) == behind.key {
				options, others = append(options, option{solve.Of(id), r.byCargo(behind, graphs)}), others.Minus(solve.Of(id))
			}
		}
	}
	if len(others) > 0 {
		options = append(options, option{others, r.byCargo(at, graphs)})
	}
	return r.among(r.term(Engine), options)
}

func (r *reader) byCargo(at situation, graphs func(situation) *Graphs) *Graphs {
	var options []option
	for refit := range r.cargoes(true).All() {
		at.key.Cargo = r.cargoOf(r.self, refit)
		options = append(options, option{solve.Of(refit), graphs(at)})
	}
	return r.among(r.term(Cargo), options)
}

// look returns the Graphs in one situation.
func (r *reader) look(at situation) *Graphs {
	t := r.twin.Catalog.VehicleType(r.self.Type)
	var g Graphs
	for i := range g {
		g[i] = r.End(End{})
	}
	if t.Callbacks&resolve.AnswersRecolour != 0 && r.Role() != resolve.Rotor {
		g[PaintGraph] = r.answers(at, resolve.CallbackRecolour, 0)
	}
	switch {
	case !t.BuiltIn.Only:
		copy(g[:], r.stack(at))
	case at.key.Cargo == override.Purchase || t.BuiltIn.Front.Full == 0:
		g[0] = r.End(End{Is: BuiltInEmpty})
	default:
		g[0] = r.If(r.fill(r.Self()), solve.Span(Full/2, Full), r.End(End{Is: BuiltInFull}), r.End(End{Is: BuiltInEmpty}))
	}
	return &g
}

// stacked is the end of one layer's walk.
type stacked struct {
	End
	more bool
}

// stack returns a graph for each layer that can be asked for. Each stands
// alone: it begins with the tests by which the layers below it ask for more.
func (r *reader) stack(at situation) []*solve.Node {
	first := r.question(at, 0)
	if layers, ok := r.stacks[first]; ok {
		return layers
	}
	var layers []*solve.Node
	for asked := r.End(true); asked != r.End(false) && len(layers) < resolve.MaxLayers; {
		q := first
		q.Layer = len(layers)
		walk := r.lower(q)
		where := func(then func(stacked) any, otherwise any) *solve.Node {
			ends := r.Then(walk, func(end any) *solve.Node { return r.End(then(end.(stacked))) })
			return r.Then(asked, func(end any) *solve.Node {
				if end.(bool) {
					return ends
				}
				return r.End(otherwise)
			})
		}
		layers = append(layers, where(func(s stacked) any { return s.End }, End{}))
		asked = where(func(s stacked) any { return s.more }, false)
	}
	r.stacks[first] = layers
	return layers
}

func (r *reader) answers(at situation, callback resolve.Callback, param uint32) *solve.Node {
	q := r.question(at, callback)
	q.View, q.Param = 0, param
	n, ok := r.callbacks[q]
	if !ok {
		n = r.lower(q)
		r.callbacks[q] = n
	}
	return n
}

// question returns the first Question that has been put with the same Decisions as this situation's.
func (r *reader) question(at situation, callback resolve.Callback) question {
	q := question{leads: at.leads, Question: resolve.Question{
		Key: at.key, View: at.view, Callback: callback,
		Front: at.leads && r.Self() == Place{} && r.first == 0, Rotor: callback == 0 && r.Role() == resolve.Rotor,
	}}
	best, _ := r.overrides.Best(at.key)
	like := likeness{root: best.Set, question: q}
	like.Key.Engine = override.NoEngine
	reads, known := r.reads[callback]
	if !known {
		reads = r.twin.readsOf(r.self.Type, callback)
		r.reads[callback] = reads
	}
	if !reads.cargo && at.key.Cargo != override.Purchase {
		like.Key.Cargo = override.NoCargo
	}
	if first, ok := r.asked[like]; ok {
		return first
	}
	r.asked[like] = q
	return q
}

type question struct {
	resolve.Question
	leads bool
}

// likeness is equal for questions that have the same Decisions.
type likeness struct {
	question
	root cargoset.CargoSet
}
