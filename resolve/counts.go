package resolve

import "math"

// This file works out the quantities that look along a consist.

// behind returns the vehicle and all behind it.
func (v *Vehicle) behind() []*Vehicle { return v.consist.vehicles[v.index:] }

func (v *Vehicle) partsAhead() (n int) {
	for all := v.consist.vehicles; all[int(v.index)-n].role == Articulated; {
		n++
	}
	return n
}

func (v *Vehicle) partsBehind() (n int) {
	for rest := v.behind()[1:]; n < len(rest) && rest[n].role == Articulated; {
		n++
	}
	return n
}

func (v *Vehicle) classesBehind() (classes uint8) {
	for _, u := range v.behind() {
		if u.Type().Carries() {
			classes |= uint8(u.match.cargo.Classes)
		}
	}
	return classes
}

func (v *Vehicle) userDataBehind() (userData uint8) {
	for _, u := range v.behind() {
		userData |= u.userData
	}
	return userData
}

func (v *Vehicle) commonestCargo() CargoType {
	return CargoType(commonest(v.behind(), func(u *Vehicle) (uint8, bool) { return uint8(u.Cargo()), true }))
}

// commonestCargoNumber is not translated for the older formats.
func (s *subject) commonestCargoNumber(v *Vehicle, _ uint32) uint32 {
	if s.env.before8() {
		return uint32(v.match.catalog.Cargo(v.commonestCargo()).Bit)
	}
	return uint32(s.env.cargoNumber(v.commonestCargo()))
}

func (v *Vehicle) commonestSubtype() uint8 {
	cargo := v.commonestCargo()
	return commonest(v.behind(), func(u *Vehicle) (uint8, bool) { return u.subtype, u.Cargo() == cargo })
}

// commonest returns the value that most of the vehicles which carry cargo have:
// the lowest in a tie, and 0xFF if none has one.
func commonest(vehicles []*Vehicle, of func(*Vehicle) (uint8, bool)) uint8 {
	var counts [256]uint16
	best := uint8(0xFF)
	for _, v := range vehicles {
		value, ok := of(v)
		if !ok || !v.Type().Carries() {
			continue
		}
		counts[value]++
		if counts[value] > counts[best] || counts[value] == counts[best] && value < best {
			best = value
		}
	}
	return best
}

// counted returns the vehicles whose types and badges are counted: in a train, this one and all behind it.
func (v *Vehicle) counted() []*Vehicle {
	if v.kind() == Train {
		return v.behind()
	}
	return v.behind()[:1]
}

func (*subject) typeCount(v *Vehicle, localID uint32) (n uint32) {
	for _, u := range v.counted() {
		n += bit(uint32(u.Type().LocalID) == localID)
	}
	return n
}

func (s *subject) badgeCount(v *Vehicle, number uint32) (n uint32) {
	for _, u := range v.counted() {
		has := s.env.hasBadge(u.match.badges, number)
		if has == math.MaxUint32 {
			return has
		}
		n += has
	}
	return n
}

// altitude is an aircraft's height above its shadow.
func (v *Vehicle) altitude() int32 {
	shadow := v.neighbour(1)
	if shadow == nil || v.kind() != Aircraft {
		return 0
	}
	// Only so many bits of the difference count as a Fleet keeps in a spacing.
	return min(max((v.position.Z-shadow.position.Z)<<8>>8, 0), 0xFF)
}
