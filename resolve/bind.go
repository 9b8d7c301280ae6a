package resolve

import (
	"math"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/cargoset/compile"
)

// The Machine's input slots. Those below compile.Gauges are gauges.
const (
	speedSlot = iota
	loadSlot
	tickSlot
	dateSlot
	motionSlot // and the front's after it
	_
	ageSlot // and the front's after it
	_
	ownSlots   = compile.Gauges
	frontSlots = ownSlots + len(words{})
	yearSlot   = frontSlots + len(words{})

	commonSlots = 0xFF<<ownSlots | 1<<speedSlot | 1<<loadSlot | 1<<motionSlot
)

// run gives the machine the inputs that a program reads, and returns its layers. v may be nil.
func (r *Resolver) run(p *compile.Program, v *Vehicle, m *match, q request) []compile.Layer {
	if v != nil {
		r.loadCommon(v, &m.blank)
	}
	if readsRare(p) {
		r.loadRare(v, m, q)
	}
	return r.machine.Layers[:r.machine.Run(p)]
}

func readsRare(p *compile.Program) bool { return p.Calls || p.Reads&^commonSlots != 0 }

func (r *Resolver) loadCommon(v *Vehicle, f *form) {
	slots := &r.machine.Slots
	*(*words)(slots[ownSlots:]) = v.words
	slots[speedSlot] = f.speedScale.shown(v.consist.speed)
	slots[loadSlot] = v.words[fillWord] >> 16
	slots[motionSlot] = v.motion()
}

func (r *Resolver) loadRare(v *Vehicle, m *match, q request) {
	r.aim(v, m, q)
	slots, w := &r.machine.Slots, r.scope.world
	slots[tickSlot], slots[dateSlot], slots[yearSlot] = uint32(w.tick), uint32(w.today.date), uint32(w.today.year)
	if v == nil {
		return
	}
	front := v.consist.Front()
	*(*words)(slots[frontSlots:]) = front.words
	slots[motionSlot+1] = front.motion()
	slots[ageSlot], slots[ageSlot+1] = clamp16(v.ageOn(w.today.date)), clamp16(front.ageOn(w.today.date))
}

// binder tells the compiler what is fixed for a match, and where the rest is.
type binder struct {
	match   *match
	request request
	// front is set if the vehicle is the first of its consist, and unbuilt if there is none.
	front, unbuilt bool
	// symbolic leaves all that is not fixed as calls, for those who read the result.
	symbolic bool
}

var (
	called        = compile.Binding{Source: compile.Called, Mask: math.MaxUint32}
	unavailable   = compile.Binding{Source: compile.Unavailable}
	unpredictable = compile.Binding{Source: compile.Unpredictable}
)

func fixed(value uint32, available bool) compile.Binding {
	if !available {
		return unavailable
	}
	return compile.Binding{Source: compile.Fixed, Value: value}
}

func (b *binder) Bind(in cargoset.Input, late compile.Late, layer int) compile.Binding {
	if in.Variable == varParam1 {
		return fixed(b.request.param+nextLayer*uint32(layer), true)
	}
	binding := b.bind(in, late)
	if b.symbolic && binding.Source == compile.Stored {
		return compile.Binding{Source: compile.Called, Mask: binding.Mask}
	}
	return binding
}

func (b *binder) bind(in cargoset.Input, late compile.Late) compile.Binding {
	switch in.Variable {
	case varTick:
		return compile.Binding{Source: compile.Stored, Slot: tickSlot, Mask: math.MaxUint16}
	case varDate:
		return compile.Binding{Source: compile.Stored, Slot: dateSlot, Mask: math.MaxUint32}
	case varYear:
		return compile.Binding{Source: compile.Stored, Slot: uint16(yearSlot), Mask: math.MaxUint32, Needs: needsYear}
	case varDays, varYears, varDateDetails, varDateFraction, varGameMode, varSnowLine:
		return called
	case varParam:
		if late.Param {
			return called
		}
	}
	if isGlobal(in.Variable) {
		return fixed(b.match.constant(in.Variable, in.Param, b.request))
	}
	switch {
	case b.unbuilt:
		return b.bindUnbuilt(in, late)
	case in.Variable == cargoset.VarRandomOf:
		return called
	case in.Variable == cargoset.VarNeighbour:
		return b.bindNeighbour(in, late)
	}
	return b.bindVehicle(in, late)
}

func (b *binder) bindUnbuilt(in cargoset.Input, late compile.Late) compile.Binding {
	// Any World will do to learn whether it is available, and the value of one that is fixed.
	s := scope{world: &World{}, match: b.match}
	value, available := s.readUnbuilt(in.Variable, in.Param)
	if available && (unbuiltDependsOnWorld(in.Variable) || late.Param && in.Variable == varBadge) {
		return called
	}
	return fixed(value, available)
}

func (b *binder) bindNeighbour(in cargoset.Input, late compile.Late) compile.Binding {
	variable := cargoset.Variable(uint8(in.Param))
	switch {
	case !b.match.seesNeighbours(b.request) || !late.Param && variable == cargoset.VarNeighbour:
		return unavailable
	case late.Param || lookUp(variable, b.match) == nil:
		return unpredictable // where there is no such neighbour, any variable is 0
	case !late.Offset && in.Offset == 0 && !late.NeighbourParam && !variable.TakesParam():
		if own := b.bindVehicle(cargoset.Input{Variable: variable, Scope: in.Scope}, late); own.Source != compile.Called {
			return own
		}
	}
	return calledFor(lookUp(variable, b.match))
}

func calledFor(def *variable) compile.Binding {
	binding := called
	binding.Steady = def.ofMakeUp
	return binding
}

func (b *binder) bindVehicle(in cargoset.Input, late compile.Late) compile.Binding {
	def := lookUp(in.Variable, b.match)
	if def == nil {
		return unavailable
	}
	other := in.Scope == cargoset.Front && !b.front
	stored := compile.Binding{Source: compile.Stored, Shift: def.field.shift, Mask: def.field.mask, Needs: uint32(def.aspects), Steady: def.ofMakeUp}
	if other {
		stored.Needs <<= frontNeeds
	}
	switch {
	case def.ofType && !other && (!late.Param || !in.Variable.TakesParam()):
		s, v := scope{match: b.match}, Vehicle{}
		v.form.Store(&b.match.blank)
		return fixed(def.read(&s, &v, in.Param), true)
	case in.Variable == varDirection && b.request.facesWest():
		return called
	case in.Variable == varSpeed && !other && !b.front:
		return fixed(0, true)
	case in.Variable == varSpeed:
		stored.Slot, stored.Mask = speedSlot, math.MaxUint16
	case in.Variable == varMotion:
		stored.Slot, stored.Mask = motionSlot+uint16(bit(other)), math.MaxUint32
	case in.Variable == varAge:
		stored.Slot, stored.Mask = ageSlot+uint16(bit(other)), math.MaxUint16
	case in.Variable == varLoad && !other && !b.request.rotor:
		stored.Slot, stored.Shift, stored.Needs = loadSlot, 0, 0
	case def.field.mask == 0:
		return calledFor(def)
	case other:
		stored.Slot = uint16(frontSlots) + uint16(def.field.word)
	default:
		stored.Slot = ownSlots + uint16(def.field.word)
	}
	return stored
}
