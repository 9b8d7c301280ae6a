package resolve

import (
	"math"
	"sync/atomic"

	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Vehicle is one drawn part of a [Consist]. It keeps its identity when it is recoupled.
//
// Its layout is tight on purpose: with a consist of its own and a place in a
// Fleet, it stays under 256 bytes.
type Vehicle struct {
	// What a turn or a load touches comes first, in as few cache lines as can be.
	consist *Consist
	words   words
	// share follows from the load and capacity, and is kept to spare a lookup a division.
	share spriteset.Share
	// shownShare and shownBits are the pose at the Fleet's last update.
	shownShare spriteset.Share
	// form leads to the match. It is atomic because the first lookup sets it, on whatever goroutine.
	form  atomic.Pointer[form]
	index uint16
	role  Role
	flags vehicleFlags
	// topSpeed is the consist's, on its front, as the sets last gave it.
	topSpeed uint16
	tracking
	picked

	// x and y are relative to the consist's, so that moving a train is one step.
	x, y int32
	// born stands in for the age, which so grows with the date.
	born   Date
	z      int16
	maxAge uint16
	// supplied is nil unless the host has called SetVariable.
	supplied *[]suppliedValue
}

// words hold the state that sets read most. A compiled program gets them in one copy.
type words [8]uint32

const fillWord, poseWord = 3, 5

// field is a run of bits in a vehicle's words.
type field struct {
	word, shift uint8
	mask        uint32
}

// The fields, with the variables that they hold.
func positionField() field     { return field{0, 0, 0x1FFFFFF} }       // 40
func runPositionField() field  { return field{1, 0, 0x1FFFFFF} }       // 41
func partPositionField() field { return field{2, 0, 0xFFFF} }          // 4D
func localIDField() field      { return field{2, 16, 0xFFFF} }         // C6
func capacityField() field     { return field{fillWord, 0, 0xFFFF} }   // BA
func loadField() field         { return field{fillWord, 16, 0xFFFF} }  // BC
func directionField() field    { return field{4, 0, 7} }               // 9F
func movementField() field     { return field{4, 8, 0xFF} }            // E2
func subtypeField() field      { return field{4, 16, 0xFF} }           // F2
func imageField() field        { return field{4, 24, 0xFF} }           // C8
func triggersField() field     { return field{poseWord, 0, 0xFF} }     // FB
func randomField() field       { return field{poseWord, 8, 0xFFFF} }   // FA
func randomnessField() field   { return field{poseWord, 0, 0xFFFFFF} } // 5F: the two together
func builtField() field        { return field{6, 0, 0xFFFFFF} }        // 49
func lengthField() field       { return field{0, 28, 0xF} }
func trackField() field        { return field{1, 26, MaxTracks - 1} }
func userDataField() field     { return field{6, 24, 0xFF} }
func servicedField() field     { return field{7, 0, math.MaxUint32} } // 4B

// These follow from the make-up, and are kept so that a lookup need not work them out.
func oppositeField() field  { return field{4, 4, 1} } // it shows the sprite for the opposite direction
func overshootField() field { return field{4, 5, 1} } // it shows the sprite four further on
func unusualField() field   { return field{4, 6, 1} } // it is a shadow, a rotor or built in

// These make up the vehicle's poseBits.
func indexField() field    { return field{poseWord, 24, 0xF} }
func loadingField() field  { return field{poseWord, 28, 1} }
func halfFullField() field { return field{poseWord, 29, 1} }

func (w *words) get(f field) uint32 { return w[f.word%8] >> (f.shift % 32) & f.mask }

// set reports whether the value is new.
func (w *words) set(f field, value uint32) bool {
	change := (w.get(f) ^ value) & f.mask
	w[f.word%8] ^= change << (f.shift % 32)
	return change != 0
}

type vehicleFlags uint8

const (
	isFlipped vehicleFlags = 1 << iota
	isMirrored
	isUnloading
	isHidden
	isStopped
	isCrashed
	isPoweredWagon
	isRolling // last, so that dividing by it gives 0 or 1
)

func (v *Vehicle) is(flag vehicleFlags) bool { return v.flags&flag != 0 }

// setFlag reports whether the value is new.
func (v *Vehicle) setFlag(flag vehicleFlags, on bool) bool {
	if v.is(flag) == on {
		return false
	}
	v.flags ^= flag
	return true
}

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

func (r Role) String() string { return nameOf(roleNames, r) }

// MarshalText returns the role's name.
func (r Role) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a role's name, in any case.
func (r *Role) UnmarshalText(text []byte) error { return parseName(roleNames, "role", text, r) }

// Consist returns the consist that the vehicle is in now.
func (v *Vehicle) Consist() *Consist { return v.consist }

// Index returns the vehicle's place in its consist, from 0 at the front.
func (v *Vehicle) Index() int { return int(v.index) }

// TypeID returns the number of the vehicle's type.
func (v *Vehicle) TypeID() VehicleTypeID { return v.match().key.Vehicle }

// Type returns the vehicle's type.
func (v *Vehicle) Type() *VehicleType { return v.match().vehicleType }

// Role returns the vehicle's role.
func (v *Vehicle) Role() Role { return v.role }

// Override returns the best match for the vehicle, if it has one.
func (v *Vehicle) Override() (override.CargoOverride, bool) { return v.match().best, v.match().found }

// Cargo returns what the vehicle is fitted to carry.
func (v *Vehicle) Cargo() CargoType { return v.match().key.Cargo }

// Subtype returns the variant of its cargo that it is fitted for. Sets often use it for liveries.
func (v *Vehicle) Subtype() uint8 { return uint8(v.words.get(subtypeField())) }

// Length returns the length of a rail or road vehicle in eighths, and 0 for others.
func (v *Vehicle) Length() int { return int(v.words.get(lengthField())) }

// Flipped reports whether a rail vehicle has been turned round in its train.
func (v *Vehicle) Flipped() bool { return v.is(isFlipped) }

// Mirrored reports whether the set draws this part back to front.
func (v *Vehicle) Mirrored() bool { return v.is(isMirrored) }

// Capacity returns how much the vehicle holds.
func (v *Vehicle) Capacity() uint16 { return uint16(v.words.get(capacityField())) }

// Load returns how much it holds now.
func (v *Vehicle) Load() uint16 { return uint16(v.words.get(loadField())) }

// Direction returns the way that it travels.
func (v *Vehicle) Direction() spriteset.Direction {
	return spriteset.Direction(v.words.get(directionField()))
}

// Position is a place on the map, in sixteenths of a tile. Z is in pixels at 1x.
type Position struct{ X, Y, Z int32 }

// Position returns where the vehicle is.
func (v *Vehicle) Position() Position {
	return Position{v.consist.x + v.x, v.consist.y + v.y, int32(v.z)}
}

// Random returns the vehicle's random bits.
func (v *Vehicle) Random() uint16 { return uint16(v.words.get(randomField())) }

// Built returns the year in which it was built.
func (v *Vehicle) Built() int { return int(v.words.get(builtField())) }

// Age returns its age in days.
func (v *Vehicle) Age() int { return v.ageOn(v.world().today.date) }

func (v *Vehicle) ageOn(today Date) int { return max(int(today)-int(v.born), 0) }

// MaxAge returns the age in days at which it is worn out.
func (v *Vehicle) MaxAge() int { return int(v.maxAge) }

// Serviced returns the day of its last service.
func (v *Vehicle) Serviced() Date { return Date(v.words.get(servicedField())) }

// Hidden reports whether it is in a tunnel or a depot.
func (v *Vehicle) Hidden() bool { return v.is(isHidden) }

// Stopped reports what [Vehicle.SetStopped] set.
func (v *Vehicle) Stopped() bool { return v.is(isStopped) }

// Unloading reports what [Vehicle.SetUnloading] set.
func (v *Vehicle) Unloading() bool { return v.is(isUnloading) }

// Rolling reports whether the vehicle's motion counter is its consist's.
func (v *Vehicle) Rolling() bool { return v.is(isRolling) }

// Crashed reports whether it is a wreck.
func (v *Vehicle) Crashed() bool { return v.is(isCrashed) }

// Track returns the type of track under it.
func (v *Vehicle) Track() TrackID { return TrackID(v.words.get(trackField())) }

// Movement returns what [Vehicle.SetMovement] set, or a [Rotor]'s frame.
func (v *Vehicle) Movement() Movement { return Movement(v.words.get(movementField())) }

func (v *Vehicle) userData() uint8 { return uint8(v.words.get(userDataField())) }

func (v *Vehicle) match() *match { return v.form.Load().match }

func (v *Vehicle) world() *World { return v.consist.home.world }

func (v *Vehicle) kind() Kind { return v.match().vehicleType.Kind }

// neighbour returns the vehicle so many places behind this one, or nil.
func (v *Vehicle) neighbour(offset int32) *Vehicle {
	all := v.consist.vehicles
	if i := uint32(int32(v.index) + offset); uint64(i) < uint64(len(all)) {
		return all[i]
	}
	return nil
}

func (v *Vehicle) fill() spriteset.Fill {
	return spriteset.Fill{Load: v.Load(), Capacity: v.Capacity(), Loading: v.words.get(loadingField()) != 0}
}

func (v *Vehicle) motion() uint32 { return v.consist.motion * uint32(v.flags/isRolling) }

func clamp16(n int) uint32 { return uint32(min(max(n, 0), math.MaxUint16)) }
