package resolve

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file holds the setters for what changes as a vehicle runs. Each tells
// the Fleet which aspect has changed, and keeps the value within the game's range.

// SetDirection changes the way that the vehicle travels. Directions wrap round after the eighth.
func (v *Vehicle) SetDirection(d spriteset.Direction) {
	if !v.words.set(directionField(), uint32(d)) {
		return
	}
	if v.face(); v.consist.is(inFleet) {
		v.enqueue()
		v.notify(aspectDirection)
	}
}

// SetLoad changes how much the vehicle holds. More than its capacity fills it.
func (v *Vehicle) SetLoad(load uint16) {
	load = min(load, v.Capacity())
	if v.setFill(load, v.Capacity()) && v.consist.is(inFleet) {
		if v.enqueue(); !v.loadHolds.has(load) {
			v.invalidate()
		}
		v.notify(aspectLoad)
	}
}

// SetCapacity overrules the capacity that the set gave, until the set is next asked.
// Any load that no longer fits is lost.
func (v *Vehicle) SetCapacity(capacity uint16) {
	if v.resize(capacity) && v.consist.is(inFleet) {
		v.invalidate()
		v.notify(aspectLoad)
	}
}

// SetPosition puts the vehicle somewhere. [Consist.Move] shifts a whole consist for less.
// Z is held to 16 bits with a sign, which is many times the game's highest flight.
func (v *Vehicle) SetPosition(p Position) {
	c := v.consist
	x, y, z := p.X-c.x, p.Y-c.y, int16(min(max(p.Z, math.MinInt16), math.MaxInt16))
	moved := x != v.x || y != v.y || z != v.z
	if v.x, v.y, v.z = x, y, z; moved && c.is(watchesSpacing|watchesPlace) {
		v.notify(aspectSpacing | aspectPlace)
	}
}

// SetRandom replaces the random bits. Version 13 keeps only the low 8.
func (v *Vehicle) SetRandom(bits uint16) {
	v.set(randomField(), uint32(bits&v.world().catalog.randomMask()), aspectRandom)
}

// SetBuilt changes the year in which the vehicle was built, but not its age. It is held from 0 to [MaxYear].
func (v *Vehicle) SetBuilt(year int) {
	v.set(builtField(), uint32(min(max(year, 0), MaxYear)), aspectHistory)
}

// SetAge changes the age in days. From then on it grows with the World's date.
func (v *Vehicle) SetAge(days int) {
	born := v.world().today.date - Date(min(max(days, 0), int(lastDate)))
	if born != v.born {
		v.born = born
		v.notify(aspectHistory)
	}
}

// SetMaxAge changes the age in days at which the vehicle is worn out. It is held to the 65,535 that sets can read.
func (v *Vehicle) SetMaxAge(days int) {
	if maxAge := uint16(clamp16(days)); maxAge != v.maxAge {
		v.maxAge = maxAge
		v.notify(aspectHistory)
	}
}

// SetServiced changes the day of the last service.
func (v *Vehicle) SetServiced(date Date) { v.set(servicedField(), uint32(date.held()), aspectHistory) }

// SetHidden says whether the vehicle is in a tunnel or a depot.
func (v *Vehicle) SetHidden(hidden bool) { v.setStatus(isHidden, hidden) }

// SetStopped says whether the player has stopped the vehicle.
func (v *Vehicle) SetStopped(stopped bool) { v.setStatus(isStopped, stopped) }

// SetUnloading says whether cargo is leaving the vehicle.
func (v *Vehicle) SetUnloading(unloading bool) { v.setStatus(isUnloading, unloading) }

// SetRolling says whether the vehicle's motion counter is its consist's, or
// stays at 0. By default those roll that do so in the game.
func (v *Vehicle) SetRolling(rolling bool) { v.setStatus(isRolling, rolling) }

// SetCrashed says whether the vehicle is a wreck.
func (v *Vehicle) SetCrashed(crashed bool) {
	if v.setFlag(isCrashed, crashed) {
		v.invalidate()
		v.notify(aspectStatus)
	}
}

// ErrUnknownTrack is wrapped by the error for a type of track that is not in the Catalog.
var ErrUnknownTrack = errors.New("unknown type of track")

// SetTrack says what type of track is under the vehicle. At first it is the one
// that it is made for. It is an error if the Catalog has no such track for its kind.
func (v *Vehicle) SetTrack(track TrackID) error {
	if track == v.Track() {
		return nil
	}
	return v.changeTrack(track)
}

func (v *Vehicle) changeTrack(track TrackID) error {
	if v.match().catalog.track(v.kind(), track).Label == "" {
		return fmt.Errorf("%w %d for a vehicle of kind %v", ErrUnknownTrack, track, v.kind())
	}
	v.words.set(trackField(), uint32(track))
	v.notify(aspectRunning)
	return nil
}

// Movement is variable E2: the piece of track that a vehicle is on, or an aircraft's phase of flight.
type Movement uint8

// The values that sets commonly test for.
const (
	OnStraightTrack Movement = 0x01 // the default for trains, road vehicles and ships
	InTunnel        Movement = 0x40 // or on a bridge; for trains and ships
	InDepot         Movement = 0x80 // for trains and ships
	RoadInDepot     Movement = 0xFE
	RoadInTunnel    Movement = 0xFF

	InHangar   Movement = 0x00
	AtTerminal Movement = 0x02
	Taxiing    Movement = 0x07
	TakingOff  Movement = 0x0D
	Climbing   Movement = 0x0F
	Cruising   Movement = 0x12 // the default for aircraft
	Descending Movement = 0x15
	Braking    Movement = 0x16
)

// SetMovement says where on its way the vehicle is.
func (v *Vehicle) SetMovement(m Movement) {
	if v.role != Rotor { // a rotor keeps its frame there
		v.set(movementField(), uint32(m), aspectRunning)
	}
}

// RotorFrames is how many frames a rotor has: 0 is at rest, and the others turn.
const RotorFrames = 4

// SetFrame chooses the frame that a [Rotor] shows, wrapping round after the last. It does nothing to other vehicles.
func (v *Vehicle) SetFrame(frame int) {
	if v.role == Rotor && v.words.set(movementField(), uint32(frame)%RotorFrames) && v.consist.is(inFleet) {
		v.enqueue()
	}
}

// ErrNotSuppliable is wrapped by the error for a variable that a host cannot supply.
var ErrNotSuppliable = errors.New("it follows from other state, or does not exist")

// notSuppliable gives the number in both bases, since a host may have left out the 0x.
func notSuppliable(variable cargoset.Variable) error {
	return fmt.Errorf("variable 0x%02X (%[1]d in decimal): %w", uint16(variable), ErrNotSuppliable)
}

type suppliedValue struct {
	variable     cargoset.Variable
	param, value uint32
}

// SetVariable is the one hook for what only a running game knows and no other
// method sets: orders, reliability, profit and so on. The value replaces the
// variable's default for that parameter. docs/embedding.md lists the variables.
func (v *Vehicle) SetVariable(variable cargoset.Variable, param, value uint32) error {
	if def := lookUp(variable, v.match()); def == nil || !def.suppliable {
		return fmt.Errorf("%v %w", v.kind(), notSuppliable(variable))
	}
	if !variable.TakesParam() {
		param = 0
	}
	if v.supplied == nil {
		v.supplied = new([]suppliedValue)
	}
	switch i := v.findSupplied(variable, param); {
	case i < 0:
		if err := limits.SuppliedVariables.Check(int64(len(*v.supplied) + 1)); err != nil {
			return err
		}
		*v.supplied = append(*v.supplied, suppliedValue{variable, param, value})
	case (*v.supplied)[i].value == value:
		return nil
	default:
		(*v.supplied)[i].value = value
	}
	v.notify(aspectRunning)
	return nil
}

func (v *Vehicle) suppliedValues() []suppliedValue {
	if v.supplied == nil {
		return nil
	}
	return *v.supplied
}

func (v *Vehicle) findSupplied(variable cargoset.Variable, param uint32) int {
	return slices.IndexFunc(*v.supplied, func(s suppliedValue) bool {
		return s.variable == variable && (s.param == param || !variable.TakesParam())
	})
}

func (v *Vehicle) set(f field, value uint32, what aspect) {
	if v.words.set(f, value) {
		v.notify(what)
	}
}

func (v *Vehicle) setStatus(flag vehicleFlags, on bool) {
	if v.setFlag(flag, on) {
		v.notify(aspectStatus)
	}
}
