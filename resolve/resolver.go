package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/cargoset/compile"
)

// Resolver answers lookups. It holds their scratch space, so each goroutine needs its own.
// It panics rather than give a wrong answer for a vehicle of another World.
type Resolver struct {
	scope   scope
	catalog *Catalog
	// stages is the Catalog's, copied to be a step nearer.
	stages stageTable
	// plain turns the compiled form off.
	plain   bool
	machine compile.Machine
	walker  cargoset.Walker
	rerolls rerolls
	settler *compile.Settler // made when first needed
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
	r.plain, r.walker.Observer = true, observer
	return r
}

func (r *Resolver) init(w *World) {
	r.scope.world, r.catalog, r.stages = w, w.catalog, w.catalog.stages
	r.machine.Inputs = &r.scope
	r.walker.PassFailure = w.catalog.passesFailure()
}

// Callback numbers a question that the game puts to a set.
type Callback uint16

// The callbacks that bear on how a vehicle looks.
const (
	CallbackTrigger      Callback = 0x01
	CallbackVisualEffect Callback = 0x10
	CallbackLength       Callback = 0x11
	CallbackCapacity     Callback = 0x15
	CallbackArticulation Callback = 0x16
	CallbackSubtypeText  Callback = 0x19
	CallbackRecolour     Callback = 0x2D
	CallbackProperty     Callback = 0x36
	CallbackBuildChance  Callback = 0x162
	CallbackRefit        Callback = 0x163
)

// Callback asks any callback of a vehicle, whatever its type's CallbackMask
// says. The parameters are variables 10 and 18.
func (r *Resolver) Callback(v *Vehicle, callback Callback, param1, param2 uint32) cargoset.Answer {
	r.mustOwn(v)
	return r.answer(v, v.match(), request{callback: callback, param: param1, param2: param2})
}

// TypeCallback asks a callback of a type of vehicle, as the purchase list does.
func (r *Resolver) TypeCallback(id VehicleTypeID, callback Callback, param1, param2 uint32) cargoset.Answer {
	m := r.scope.world.catalog.purchaseMatch(id)
	if m == nil {
		return cargoset.Failed
	}
	return r.answer(nil, m, request{callback: callback, param: param1, param2: param2})
}

// Read returns a variable as a lookup of the vehicle on the map would read it, and whether it is available.
func (r *Resolver) Read(v *Vehicle, in cargoset.Input) (uint32, bool) {
	r.mustOwn(v)
	if in.Bits == 0 {
		in.Bits = ^in.Bits
	}
	r.aim(v, v.match(), request{})
	return r.scope.Read(&in)
}

// mustOwn stops a lookup that would mix one game's vehicle with another's date or graphics.
func (r *Resolver) mustOwn(v *Vehicle) {
	if v.world() != r.scope.world {
		panic(foreignVehicle)
	}
}

const foreignVehicle = "resolve: the vehicle belongs to another World or Catalog: look it up in the one that made it"

func (r *Resolver) aim(v *Vehicle, m *match, q request) {
	r.scope.self, r.scope.match, r.scope.request = v, m, q
}

func (r *Resolver) walk(v *Vehicle, m *match, q request) cargoset.Result {
	r.aim(v, m, q)
	return r.walker.Walk(m.root(q), &r.scope)
}

// compiled returns the program for a request, or nil if the plain walk is to serve.
// Here and below, v is nil for the purchase list.
func (r *Resolver) compiled(v *Vehicle, m *match, q request) *compile.Program {
	if r.plain {
		return nil
	}
	return m.program(q, v != nil && v.index == 0)
}

func (r *Resolver) answer(v *Vehicle, m *match, q request) cargoset.Answer {
	if m.best.Set == nil {
		return cargoset.Failed
	}
	// With no callback, the program would be one for sprites.
	if q.callback != 0 {
		if p := r.compiled(v, m, q); p != nil {
			r.run(p, v, m, q)
			return cargoset.Answer(r.machine.Layers[0].Value)
		}
	}
	return r.walk(v, m, q).Answer
}

// layers returns the SpriteSet and register of each of a vehicle's custom
// layers. They are valid until the Resolver's next call.
func (r *Resolver) layers(v *Vehicle, view View) []compile.Layer {
	switch f := v.form.Load(); {
	case view != OnMap || r.plain || f.kind == blankForm:
		return r.anyLayers(v, view)
	case f.kind == programForm:
		return r.run(&f.program, v, f.match, request{})
	default:
		return f.fixed[:f.count]
	}
}

func (r *Resolver) anyLayers(v *Vehicle, view View) []compile.Layer {
	q := request{param: uint32(view), rotor: v.role == Rotor}
	if q.rotor {
		v = v.consist.Front() // a rotor is looked up as its aircraft
	}
	if v.words.get(unusualField()) != 0 {
		return nil
	}
	return r.stack(v, v.match(), q)
}

func (r *Resolver) stack(v *Vehicle, m *match, q request) []compile.Layer {
	p := r.compiled(v, m, q)
	if p == nil {
		return r.walkStack(v, m, q)
	}
	if v != nil && q == (request{}) {
		p = &r.settle(v, p).program
	}
	return r.run(p, v, m, q)
}

func (r *Resolver) walkStack(v *Vehicle, m *match, q request) []compile.Layer {
	layers := r.machine.Layers[:0]
	for range MaxLayers {
		result := r.walk(v, m, q)
		if !m.stacks() {
			result.Register = 0
		}
		if sprites, ok := result.End.(*cargoset.Sprites); ok {
			layers = append(layers, compile.Layer{Number: m.catalog.stages.number(sprites), Value: result.Register})
		}
		if result.Register&cargoset.MoreLayers == 0 {
			break
		}
		q.param += nextLayer
	}
	return layers
}
