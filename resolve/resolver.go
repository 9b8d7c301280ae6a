package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/cargoset/compile"
)

// Resolver answers lookups. It holds their scratch space, so each goroutine needs its own.
type Resolver struct {
	scope scope
	// plain turns the compiled form off.
	plain   bool
	picks   [MaxLayers]pick
	machine compile.Machine
	walker  cargoset.Walker
	rerolls rerolls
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
	r.scope.world = w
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
	CallbackRecolour     Callback = 0x2D
	CallbackProperty     Callback = 0x36
	CallbackBuildChance  Callback = 0x162
	CallbackRefit        Callback = 0x163
)

// Callback asks any callback of a vehicle, whatever its type's CallbackMask
// says. The parameters are variables 10 and 18.
func (r *Resolver) Callback(v *Vehicle, callback Callback, param1, param2 uint32) cargoset.Answer {
	return r.walk(v, v.match, request{callback: callback, param: param1, param2: param2}).Answer
}

// TypeCallback asks a callback of a type of vehicle, as the purchase list does.
func (r *Resolver) TypeCallback(id VehicleTypeID, callback Callback, param1, param2 uint32) cargoset.Answer {
	m := r.scope.world.catalog.purchaseMatch(id)
	if m == nil {
		return cargoset.Failed
	}
	return r.walk(nil, m, request{callback: callback, param: param1, param2: param2}).Answer
}

// Read returns a variable as a lookup of the vehicle on the map would read it, and whether it is available.
func (r *Resolver) Read(v *Vehicle, in cargoset.Input) (uint32, bool) {
	if in.Bits == 0 {
		in.Bits = ^in.Bits
	}
	r.aim(v, v.match, request{})
	return r.scope.Read(&in)
}

func (r *Resolver) aim(v *Vehicle, m *match, q request) {
	r.scope.self, r.scope.match, r.scope.request = v, m, q
}

func (r *Resolver) walk(v *Vehicle, m *match, q request) cargoset.Result {
	r.aim(v, m, q)
	return r.walker.Walk(m.root(q), &r.scope)
}

// pick is a layer before the load stage and direction are applied.
type pick struct {
	sprites *cargoset.Sprites
	// number is the Catalog's for sprites.
	number   uint32
	recolour Recolour
}

// prepare readies the machine for a task. It returns no programs if the plain walk must serve.
func (r *Resolver) prepare(v *Vehicle, t task, q request) []*compile.Program {
	if r.plain || t >= tasks {
		return nil
	}
	routine := v.match.routine(t, v.index == 0)
	r.aim(v, v.match, q)
	r.fillSlots(v, routine.reads)
	return routine.layers
}

// stack returns the SpriteSet of each layer. It is valid until the Resolver's next call.
func (r *Resolver) stack(v *Vehicle, t task, q request) []pick {
	programs := r.prepare(v, t, q)
	if len(programs) == 0 {
		return r.walkStack(v, v.match, q)
	}
	n := 0
	for _, program := range programs {
		outcome := r.machine.Run(program)
		register := r.machine.Register(outcome)
		if outcome.Sprites != nil {
			r.picks[n%MaxLayers] = pick{outcome.Sprites, outcome.Number, Recolour(register)}
			n++
		}
		if register&cargoset.MoreLayers == 0 {
			break
		}
	}
	return r.picks[:n]
}

// walkStack is stack by the plain walk. v may be nil.
func (r *Resolver) walkStack(v *Vehicle, m *match, q request) []pick {
	picks := r.picks[:0]
	for range MaxLayers {
		result := r.walk(v, m, q)
		if !m.stacks() {
			result.Register = 0
		}
		if sprites, ok := result.End.(*cargoset.Sprites); ok {
			picks = append(picks, pick{sprites, m.catalog.setNumbers[sprites], Recolour(result.Register)})
		}
		if result.Register&cargoset.MoreLayers == 0 {
			break
		}
		q.param += nextLayer
	}
	return picks
}
