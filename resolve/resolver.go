package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/compile"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
)

// Resolver answers lookups. It holds their scratch space, so each goroutine needs its own.
// It panics rather than give a wrong answer for a vehicle of another World.
type Resolver struct {
	world *World
	// stages and numbering are the Catalog's, copied to be a step nearer.
	stages    stageTable
	numbering game.Numbering
	subject   subject
	evaluator eval.Evaluator

	// unbuilt stands for a type in the purchase list.
	unbuilt Vehicle
	// before is the look that a Fleet is replacing.
	before picked
}

// NewResolver returns a Resolver with which another goroutine can look up the
// World's vehicles, at times when nothing changes the World or them.
func (w *World) NewResolver() *Resolver {
	r := new(Resolver)
	r.init(w)
	return r
}

// NewPlainResolver returns a Resolver that gives the same answers by the plain
// walk, and shows each step to the observer, which may be nil.
func (w *World) NewPlainResolver(observer cargoset.Observer) *Resolver {
	r := w.NewResolver()
	r.evaluator.Compiles, r.evaluator.Walker.Observer = eval.Never, observer
	return r
}

func (r *Resolver) init(w *World) {
	r.world, r.stages, r.numbering = w, w.catalog.stages, w.catalog.numbering
	r.subject.game, r.subject.isResolvers = &w.globals, true
	r.evaluator.Init(&w.catalog.rules, &r.subject)
}

// Callback numbers a question that the game puts to a set, as the format does.
type Callback = feature.Callback

// Callback asks any callback of a vehicle, whatever its type's CallbackMask
// says. The parameters are variables 10 and 18.
func (r *Resolver) Callback(v *Vehicle, callback Callback, param1, param2 uint32) cargoset.Answer {
	r.mustOwn(v)
	return r.answer(v, feature.Question{Callback: callback, Param1: param1, Param2: param2})
}

// TypeCallback asks a callback of a type of vehicle, as the purchase list does.
func (r *Resolver) TypeCallback(id VehicleTypeID, callback Callback, param1, param2 uint32) cargoset.Answer {
	v := r.prototype(id)
	if v == nil {
		return cargoset.Failed
	}
	return r.answer(v, feature.Question{Callback: callback, Param1: param1, Param2: param2})
}

// Read returns a variable as a lookup of the vehicle on the map would read it, and whether it is available.
func (r *Resolver) Read(v *Vehicle, in cargoset.Input) (uint32, bool) {
	r.mustOwn(v)
	if in.Bits == 0 {
		in.Bits = ^in.Bits
	}
	return r.evaluator.Inputs(r.aim(v, false), feature.Question{}).Read(&in)
}

// mustOwn stops a lookup that would mix one game's vehicle with another's date or graphics.
func (r *Resolver) mustOwn(v *Vehicle) {
	if v.world() != r.world {
		panic("resolve: the vehicle belongs to another World or Catalog: look it up in the one that made it")
	}
}

// aim makes a vehicle the subject, and returns its graph or its rotor's.
func (r *Resolver) aim(v *Vehicle, rotor bool) *eval.Graph {
	r.subject.turnTo(v)
	r.subject.env, r.subject.rotor = v.match.env, rotor
	if rotor {
		return v.match.rotor
	}
	return &v.match.graph
}

func (r *Resolver) answer(v *Vehicle, q feature.Question) cargoset.Answer {
	switch g := r.aim(v, false); {
	case g.Root == nil:
		return cargoset.Failed
	case q.Callback == 0: // that would be taken for a question about sprites
		return r.evaluator.Walk(g, q).Answer
	default:
		results, _ := r.evaluator.Ask(g, q)
		return cargoset.Answer(results[0].Value)
	}
}

// layers returns the SpriteSet and recolour of each of a vehicle's custom
// layers. They are valid until the Resolver's next call.
func (r *Resolver) layers(v *Vehicle, view View) []compile.Result {
	if p := v.program.Load(); p != nil && view == OnMap && r.evaluator.Compiles != eval.Never {
		r.subject.turnTo(v)
		return r.evaluator.Run(p)
	}
	rotor := v.role == Rotor
	if rotor {
		v = v.consist.Front() // a rotor is looked up as its aircraft
	}
	if v.role == Shadow || v.Type().BuiltIn.Only {
		v.program.Store(compile.Empty)
		return nil
	}
	layers, p := r.evaluator.Ask(r.aim(v, rotor), feature.Question{Param1: uint32(view)})
	if p != nil && view == OnMap && !rotor {
		v.program.Store(p)
	}
	return layers
}
