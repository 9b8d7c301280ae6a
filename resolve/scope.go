package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Variables that say what is being asked, and of which set.
const (
	varCallback cargoset.Variable = 0x0C
	varParam1   cargoset.Variable = 0x10
	varParam2   cargoset.Variable = 0x18
	varParam    cargoset.Variable = 0x7F
)

// request is what a walk is for.
type request struct {
	// param is variable 10. For sprites, it is the View plus nextLayer for each layer below.
	param, param2 uint32
	callback      Callback
	rotor         bool
}

const nextLayer = 1 << 8

// facesWest reports whether this is for a rotor in a window. The sprite's
// number is then no use for telling the set which way the helicopter is drawn.
func (q request) facesWest() bool { return q.rotor && View(q.param) != OnMap }

// scope answers a walk's questions, and notes what the answers depended on.
type scope struct {
	world *World
	// self is nil in the purchase list.
	self    *Vehicle
	match   *match
	request request

	needs uint32
	// reach is how far away the furthest vehicle read was, the front aside.
	reach uint16
}

func isGlobal(variable cargoset.Variable) bool {
	return variable < 0x40 && variable != varGRFID || variable == varParam
}

// Read implements [cargoset.Inputs].
func (s *scope) Read(in *cargoset.Input) (uint32, bool) {
	v := s.self
	switch {
	case isGlobal(in.Variable):
		return s.readGlobal(in)
	case v == nil:
		return s.readUnbuilt(in.Variable, in.Param)
	case in.Scope == cargoset.Front:
		v = v.consist.Front()
	}
	variable, param := in.Variable, in.Param
	switch variable {
	case cargoset.VarNeighbour:
		variable, param = cargoset.Variable(uint8(param)), in.NeighbourParam
		if !s.match.seesNeighbours(s.request) || variable == cargoset.VarNeighbour {
			return 0, false
		}
		v = v.neighbour(int32(in.Offset))
	case cargoset.VarRandomOf:
		v, variable = v.countFrom(cargoset.Anchor(param), int32(in.Offset)), cargoset.VarRandom
	}
	if v == nil {
		return 0, true
	}
	return s.readVehicle(v, variable, param, in.Bits)
}

func (s *scope) readVehicle(v *Vehicle, variable cargoset.Variable, param, bits uint32) (uint32, bool) {
	def := lookUp(variable, s.match)
	switch {
	case def == nil:
		return 0, false
	case variable == varOffsets:
		return s.offsets(v, int8(param), bits), true
	case variable == varDirection && s.request.facesWest():
		return uint32(spriteset.West), true
	}
	s.note(v, def.aspects)
	if def.field.mask != 0 {
		return v.words.get(def.field), true
	}
	if def.suppliable && v.supplied != nil {
		if i := v.findSupplied(variable, param); i >= 0 {
			return (*v.supplied)[i].value, true
		}
	}
	return def.read(s, v, param), true
}

// note records that the result depends on some aspects of a vehicle.
func (s *scope) note(v *Vehicle, what aspect) {
	switch {
	case v == s.self:
		s.needs |= uint32(what)
	case v.index == 0:
		s.needs |= uint32(what) << frontNeeds
	case what != 0:
		s.needs |= uint32(what) << nearNeeds
		s.reach = max(s.reach, distance(v, s.self))
	}
}

func distance(a, b *Vehicle) uint16 { return max(a.index, b.index) - min(a.index, b.index) }

// seesNeighbours reports whether variable 61 is available. It is kept from
// callbacks that shape a consist, whose answers could otherwise depend on each other.
func (m *match) seesNeighbours(q request) bool {
	switch q.callback {
	case 0, CallbackTrigger, CallbackRecolour, 0x1D, 0x31, 0x32, 0x160: // coupling, starting, 32 days, effects
		return m.vehicleType.Kind.OnGround()
	}
	return false
}

func (v *Vehicle) countFrom(anchor cargoset.Anchor, n int32) *Vehicle {
	switch anchor {
	case cargoset.AheadOfSelf:
		n = -n
	case cargoset.BehindFront:
		v = v.consist.Front()
	case cargoset.BehindRun:
		for v.index > 0 && v.neighbour(-1).TypeID() == v.TypeID() {
			v = v.neighbour(-1)
		}
	}
	return v.neighbour(n)
}

func (s *scope) readGlobal(in *cargoset.Input) (uint32, bool) {
	w := s.world
	switch in.Variable {
	case varTick:
		s.needs |= needsTick
		return uint32(w.tick), true
	case varYears, varYear:
		s.needs |= needsYear
	case varDays, varDate:
		s.needs |= needsDay
	case varDateDetails:
		if s.needs |= needsMonth; in.Bits > 0xFF {
			s.needs |= needsDay
		}
	case varDateFraction, varGameMode, varSnowLine:
		s.needs |= needsSupplied
		if value, ok := w.supplied[in.Variable]; ok {
			if in.Variable == varSnowLine {
				value = w.catalog.settings.snowLine(value, s.match.env)
			}
			return value, true
		}
		fallthrough
	default:
		return s.match.constant(in.Variable, in.Param, s.request)
	}
	return w.today.variable(in.Variable), true
}

// constant returns a global variable that is the same whenever a request is put to this match.
func (m *match) constant(variable cargoset.Variable, param uint32, q request) (uint32, bool) {
	switch variable {
	case varCallback:
		return uint32(q.callback), true
	case varParam1:
		return q.param, true
	case varParam2:
		return q.param2, true
	case varParam:
		if uint64(param) >= uint64(len(m.env.Params)) {
			return 0, true
		}
		return m.env.Params[param], true
	}
	return m.catalog.settings.global(variable, m.env)
}

// readUnbuilt answers for a vehicle in the purchase list, as if it were bought today.
func (s *scope) readUnbuilt(variable cargoset.Variable, param uint32) (uint32, bool) {
	t, today := s.match.vehicleType, &s.world.today
	switch variable {
	case varMotion, cargoset.VarRandom, cargoset.VarRandomOf, 0xF2:
		return 0, true
	case 0x43:
		return s.world.livery.variable(), true
	case 0x47:
		return s.cargoDetails(t.Cargo), true
	case 0x48:
		return typeIsAvailable, true
	case 0x49:
		return uint32(today.year), true
	case 0x4B:
		return uint32(today.date), true
	case 0x92, 0x93:
		return clamp16(int(today.date.sinceBase())) >> (8 * (variable - 0x92)), true
	case 0xC4:
		return yearsSinceBase(today.year), true
	case 0xC6, 0xC7:
		return uint32(t.LocalID) >> (8 * (variable - 0xC6)), true
	case 0xDA:
		return noVehicle, true
	case varBadge:
		return s.hasBadge(t.Badges, param), s.match.catalog.settings.Version >= Version15
	}
	return 0, false
}

func unbuiltDependsOnWorld(variable cargoset.Variable) bool {
	switch variable {
	case 0x43, 0x49, 0x4B, 0x92, 0x93, 0xC4:
		return true
	}
	return false
}
