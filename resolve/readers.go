package resolve

import (
	"math"
	"math/bits"
	"slices"

	"github.com/newgrf-go/newgrf/override"
)

// This file works out the vehicle variables that take more than a line.
// Cargoes, tracks and badges are named as the asking set names them, even where
// the vehicle is another set's.

// consistCargo is variable 42, which covers the vehicle and all behind it.
func (s *scope) consistCargo(v *Vehicle, _ uint32) uint32 {
	behind := v.consist.vehicles[v.index:]
	var classes, userData uint8
	for _, u := range behind {
		if userData |= u.userData(); u.Type().Carries() {
			classes |= uint8(u.match().cargo.Classes)
		}
	}
	cargo := CargoType(commonest(behind, func(u *Vehicle) (uint8, bool) { return uint8(u.Cargo()), true }))
	subtype := commonest(behind, func(u *Vehicle) (uint8, bool) { return u.Subtype(), u.Cargo() == cargo })
	number := s.match.env.cargoNumber(cargo)
	if s.match.env.before8() {
		number = s.match.catalog.Cargo(cargo).Bit
	}
	return uint32(classes) | uint32(number)<<8 | uint32(subtype)<<16 | uint32(userData)<<24
}

// commonest returns the value that most of the vehicles which carry cargo have:
// the lowest in a tie, and 0xFF if none has one.
func commonest(vehicles []*Vehicle, of func(*Vehicle) (uint8, bool)) uint8 {
	var counts [256]uint16
	best := uint8(0xFF)
	for _, v := range vehicles {
		if value, ok := of(v); ok && v.Type().Carries() {
			if counts[value]++; counts[value] > counts[best] || counts[value] == counts[best] && value < best {
				best = value
			}
		}
	}
	return best
}

func (s *scope) cargoDetails(slot CargoType) uint32 {
	if slot == override.NoCargo {
		return 0xFF
	}
	cargo := s.match.catalog.Cargo(slot)
	return uint32(cargo.Classes)<<16 | uint32(cargo.Weight)<<8 | uint32(s.match.env.cargoNumber(slot))
}

// altitude is the height above the shadow, over the type of airport.
func (s *scope) altitude(v *Vehicle, _ uint32) uint32 {
	const largeAirport = 1
	if v.kind() != Aircraft || v.role != Engine {
		return math.MaxUint32
	}
	shadow := v.neighbour(1)
	if shadow == nil {
		return largeAirport
	}
	s.note(v, aspectSpacing)
	s.note(shadow, aspectSpacing)
	return uint32(min(max(int(v.z)-int(shadow.z), 0), 0xFF))<<8 | largeAirport
}

// turn returns the bend from one vehicle to one behind it, as a signed nibble from -3 to 4.
func (s *scope) turn(ahead, behind *Vehicle) uint32 {
	s.note(ahead, aspectDirection)
	s.note(behind, aspectDirection)
	eighths := uint32(ahead.Direction().Turn(-int(behind.Direction())))
	if eighths > 4 {
		eighths |= 8
	}
	return eighths
}

func (s *scope) curvature(v *Vehicle, _ uint32) uint32 {
	if !v.kind().OnGround() {
		return 0
	}
	ahead, behind := v, v
	if u := v.neighbour(-1); u != nil {
		ahead = u
	}
	if u := v.neighbour(1); u != nil {
		behind = u
	}
	return s.turn(ahead, v) | s.turn(v, behind)<<8 | s.turn(ahead, behind)<<16
}

// offsets is variable 62: the bend and distance to another vehicle. It leaves
// out what the used bits do not cover, since distances change on every tick.
func (s *scope) offsets(v *Vehicle, places int8, used uint32) uint32 {
	other := v.neighbour(int32(places))
	if other == nil || !v.kind().OnGround() {
		return 0
	}
	ahead, behind := v, other
	if places < 0 {
		ahead, behind = other, v
	}
	var value uint32
	if used&0x0F != 0 {
		value = s.turn(ahead, behind)
	}
	if used&0x80 != 0 {
		s.note(other, aspectStatus)
		value |= bit(other.Hidden()) << 7
	}
	if used > 0xFF {
		s.note(ahead, aspectSpacing)
		s.note(behind, aspectSpacing)
		value |= uint32(uint8(ahead.x-behind.x))<<8 | uint32(uint8(ahead.y-behind.y))<<16 | uint32(ahead.z-behind.z)<<24
	}
	return value
}

// counted returns the vehicles that variables 60 and 64 count: in a train, this one and all behind it.
func (v *Vehicle) counted() []*Vehicle {
	if v.kind() == Train {
		return v.consist.vehicles[v.index:]
	}
	return v.consist.vehicles[v.index : v.index+1]
}

func (s *scope) countType(v *Vehicle, localID uint32) (n uint32) {
	for _, u := range v.counted() {
		n += bit(u.words.get(localIDField()) == localID)
	}
	return n
}

func (s *scope) countBadge(v *Vehicle, number uint32) (n uint32) {
	for _, u := range v.counted() {
		has := s.hasBadge(u.Type().Badges, number)
		if has == math.MaxUint32 {
			return has
		}
		n += has
	}
	return n
}

func (s *scope) hasBadge(badges []string, number uint32) uint32 {
	table := s.match.env.BadgeTable
	if uint64(number) >= uint64(len(table)) {
		return math.MaxUint32
	}
	return bit(slices.Contains(badges, table[number]))
}

func (s *scope) oldSubtype(v *Vehicle, _ uint32) uint32 {
	switch {
	case v.kind() == Train && v.role != Engine:
		return 2 + 2*bit(v.index == 0)
	case v.role >= Shadow:
		return 2 + 2*uint32(v.index)
	}
	return 2 * bit(v.kind() == Aircraft && !v.Type().Helicopter)
}

func (s *scope) order(v *Vehicle, _ uint32) uint32 {
	const goingToStation, loading = 1, 3
	switch {
	case !v.leads(), v.Stopped() && v.inDepot():
		return 0
	case v.consist.Loading():
		return loading
	}
	return goingToStation
}

func (s *scope) status(v *Vehicle, _ uint32) uint32 {
	const unclickable, companyColoured, shadow = 4, 8, 0x20
	role := uint32(companyColoured)
	if v.role >= Shadow {
		role = unclickable | shadow*bit(v.role == Shadow)
	}
	return role | bit(v.Hidden()) | bit(v.is(isStopped))<<1 | bit(v.Crashed())<<7
}

func (s *scope) nextNumber(v *Vehicle, _ uint32) uint32 {
	if v.neighbour(1) == nil {
		return noVehicle
	}
	return uint32(v.index) + 1
}

// action is variable E6: a train's own type of track, or where an aircraft is bound.
func (s *scope) action(v *Vehicle, _ uint32) uint32 {
	switch v.kind() {
	case Train:
		return uint32(bits.TrailingZeros64(uint64(v.Type().Tracks)))
	case Aircraft:
		return v.flightAction()
	}
	return 0
}

// flightAction tells from the phase of flight what the game's MapAircraftMovementAction
// would say. Where that leaves the terminal open, it is the first.
func (v *Vehicle) flightAction() uint32 {
	const inHangar, onPad, toPad, toTakeOff, toHangar, inFlight = 0, 1, 7, 13, 17, 18
	var pad uint32
	switch m := v.Movement(); m {
	case InHangar:
		return inHangar
	case 0x01: // taxiing there
		return toHangar
	case 0x0B, TakingOff, Climbing, 0x17, 0x1A: // and to the runway; a helicopter's take-offs
		return toTakeOff
	case 0x10, Cruising: // and holding
		return inFlight
	case AtTerminal, AtTerminal + 1, AtTerminal + 2:
		pad = uint32(m - AtTerminal)
	}
	if v.consist.Loading() {
		return onPad + pad
	}
	return toPad + pad
}

// leads reports whether the vehicle is what the game calls primary: the front, but not a wagon there.
func (v *Vehicle) leads() bool { return v.index == 0 && v.role == Engine }

// acceleration is variable B7. Road vehicles do not use it.
func (s *scope) acceleration(v *Vehicle, _ uint32) uint32 { return bit(v.leads() && v.kind() != Road) }

func (v *Vehicle) inDepot() bool {
	return v.Movement() == [...]Movement{InDepot, RoadInDepot, InDepot, InHangar}[v.kind()]
}

// serviceInterval is variable 94, in days.
func (s *scope) serviceInterval(v *Vehicle, _ uint32) uint32 {
	return [...]uint32{Train: 150, Road: 150, Ship: 360, Aircraft: 100}[v.kind()] * bit(v.role == Engine)
}

// modifiers is variable FE.
func (s *scope) modifiers(v *Vehicle, _ uint32) uint32 {
	const unloading, powered, unpowered, reversed = 1 << 1, 1 << 5, 1 << 6, 1 << 8
	value := unloading * bit(v.is(isUnloading))
	if v.kind() != Train {
		return value
	}
	if v.index == 0 && v.consist.Reversed() {
		value |= reversed
	}
	source := v
	if v.is(isPoweredWagon) {
		source = v.consist.Front()
	} else if v.role != Engine {
		return value
	}
	if source.match().poweredOn.Has(v.Track()) {
		return value | powered
	}
	return value | unpowered
}
