package resolve

import (
	"math"
	"sync/atomic"

	"github.com/newgrf-go/newgrf/internal/compile"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Vehicle is one drawn part of a [Consist]. It keeps its identity when it is recoupled.
//
// Its layout is tight on purpose: with a consist of its own and a place in a
// Fleet, it stays under 256 bytes.
type Vehicle struct {
	// What a move or a lookup touches comes first.
	position Position
	words    words
	tracking
	index uint16
	role  Role
	// runAhead and runBehind count the vehicles of its type that are directly next to it, and wrap round.
	runAhead, runBehind uint8
	// poseBits and share are its pose, and the shown ones that at the Fleet's last update.
	poseBits, shownBits poseBits
	share, shownShare   spriteset.Share
	// program is for the map, and nil until there is one for the vehicle's make-up.
	// It is atomic because a lookup sets it, on whatever goroutine.
	program atomic.Pointer[compile.Program]
	consist *Consist

	picked
	match *match
	// supplied is nil unless the host has called SetVariable.
	supplied *[]suppliedValue
	// born stands in for the age, which so grows with the date.
	born, serviced   Date
	maxAge, capacity uint16
	// topSpeed is the consist's, on its front, as the sets last gave it.
	topSpeed          uint16
	subtype, userData uint8
}

// words hold the running state that sets read most. A program gets them in one copy.
type words [3]uint32

// field is a run of bits in a vehicle's words.
type field struct {
	word, shift uint8
	mask        uint32
}

func loadField() field      { return field{0, 0, 0xFFFF} }
func randomField() field    { return field{0, 16, 0xFFFF} }
func directionField() field { return field{1, 0, spriteset.Directions - 1} }
func unloadingField() field { return field{1, 3, 1} }
func hiddenField() field    { return field{1, 4, 1} }
func stoppedField() field   { return field{1, 5, 1} }
func crashedField() field   { return field{1, 6, 1} }
func movementField() field  { return field{1, 8, 0xFF} }
func triggersField() field  { return field{1, 16, 0xFF} }
func trackField() field     { return field{1, 24, game.MaxTracks - 1} }
func builtField() field     { return field{2, 0, 1<<23 - 1} }

// These are of the make-up, and are here for the room.
func lengthField() field    { return field{2, 23, 0xF} }
func flippedField() field   { return field{2, 27, 1} }
func mirroredField() field  { return field{2, 28, 1} }
func poweredField() field   { return field{2, 29, 1} } // it is a wagon that its engine powers
func rollingField() field   { return field{2, 30, 1} }
func oppositeField() field  { return field{1, 30, 1} } // it shows the sprite for the opposite direction
func overshootField() field { return field{1, 31, 1} } // it shows the sprite four further on

func (w *words) get(f field) uint32 { return w[f.word] >> (f.shift % 32) & f.mask }

// set reports whether the value is new.
func (w *words) set(f field, value uint32) bool {
	change := (w.get(f) ^ value) & f.mask
	w[f.word] ^= change << (f.shift % 32)
	return change != 0
}

func (v *Vehicle) is(flag field) bool { return v.words.get(flag) != 0 }

// Role is a vehicle's place in its consist.
type Role uint8

// The roles. An aircraft is an Engine, then a Shadow, then if it is a helicopter a Rotor.
const (
	Engine Role = iota
	Wagon
	Articulated // a further part of the vehicle before it
	RearHead    // the second head of a dual-headed engine
	Shadow
	Rotor
)

var roleNames = []string{"engine", "wagon", "articulated", "rear_head", "shadow", "rotor"}

func (r Role) String() string { return game.NameOf(roleNames, r) }

// MarshalText returns the role's name.
func (r Role) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a role's name, in any case.
func (r *Role) UnmarshalText(text []byte) error { return game.ParseName(roleNames, "role", text, r) }

// Consist returns the consist that the vehicle is in now.
func (v *Vehicle) Consist() *Consist { return v.consist }

// Index returns the vehicle's place in its consist, from 0 at the front.
func (v *Vehicle) Index() int { return int(v.index) }

// TypeID returns the number of the vehicle's type.
func (v *Vehicle) TypeID() VehicleTypeID { return v.match.key.Vehicle }

// Type returns the vehicle's type.
func (v *Vehicle) Type() *VehicleType { return v.match.vehicleType }

// Role returns the vehicle's role.
func (v *Vehicle) Role() Role { return v.role }

// Override returns the best match for the vehicle, if it has one.
func (v *Vehicle) Override() (override.CargoOverride, bool) { return v.match.best, v.match.found }

// Cargo returns what the vehicle is fitted to carry.
func (v *Vehicle) Cargo() CargoType { return v.match.cargoSlot }

// Subtype returns the variant of its cargo that it is fitted for. Sets often use it for liveries.
func (v *Vehicle) Subtype() uint8 { return v.subtype }

// Length returns the length of a rail or road vehicle in eighths, and 0 for others.
func (v *Vehicle) Length() int { return int(v.words.get(lengthField())) }

// Flipped reports whether a rail vehicle has been turned round in its train.
func (v *Vehicle) Flipped() bool { return v.is(flippedField()) }

// Capacity returns how much the vehicle holds.
func (v *Vehicle) Capacity() uint16 { return v.capacity }

// Load returns how much it holds now.
func (v *Vehicle) Load() uint16 { return uint16(v.words.get(loadField())) }

// Direction returns the way that it travels.
func (v *Vehicle) Direction() spriteset.Direction {
	return spriteset.Direction(v.words.get(directionField()))
}

// Position is a place on the map, in sixteenths of a tile. Z is in pixels at 1x.
type Position struct{ X, Y, Z int32 }

// Position returns where the vehicle is.
func (v *Vehicle) Position() Position { return v.position }

func (v *Vehicle) randomBits() uint16 { return uint16(v.words.get(randomField())) }

// Age returns its age in days.
func (v *Vehicle) Age() int { return max(int(v.world().now.Today.Date)-int(v.born), 0) }

// Hidden reports whether it is in a tunnel or a depot.
func (v *Vehicle) Hidden() bool { return v.is(hiddenField()) }

// Stopped reports what [Vehicle.SetStopped] set.
func (v *Vehicle) Stopped() bool { return v.is(stoppedField()) }

// Unloading reports what [Vehicle.SetUnloading] set.
func (v *Vehicle) Unloading() bool { return v.is(unloadingField()) }

// Crashed reports whether it is a wreck.
func (v *Vehicle) Crashed() bool { return v.is(crashedField()) }

// Track returns the type of track under it.
func (v *Vehicle) Track() TrackID { return TrackID(v.words.get(trackField())) }

// Movement returns what [Vehicle.SetMovement] set, or a [Rotor]'s frame.
func (v *Vehicle) Movement() Movement { return Movement(v.words.get(movementField())) }

func (v *Vehicle) world() *World { return v.consist.home.world }

func (v *Vehicle) kind() Kind { return v.match.vehicleType.Kind }

// neighbour returns the vehicle so many places behind this one, or nil.
func (v *Vehicle) neighbour(offset int32) *Vehicle {
	all := v.consist.vehicles
	if i := uint32(int32(v.index) + offset); uint64(i) < uint64(len(all)) {
		return all[i]
	}
	return nil
}

func (v *Vehicle) fill() spriteset.Fill {
	return spriteset.Fill{Load: v.Load(), Capacity: v.capacity, Loading: v.consist.Loading()}
}

func clamp16(n int) uint16 { return uint16(min(max(n, 0), math.MaxUint16)) }

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
