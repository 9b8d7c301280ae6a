package resolve

import (
	"fmt"

	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file holds the setters for what changes as a vehicle runs. Each tells
// the Fleet which aspect has changed, and keeps the value within the game's range.

// SetDirection changes the way that the vehicle travels. Directions wrap round after the eighth.
func (v *Vehicle) SetDirection(d spriteset.Direction) {
	if (v.words[1]^uint32(d))%spriteset.Directions != 0 { // directionField, spelt out so that this can be inlined
		v.turn(d)
	}
}

func (v *Vehicle) turn(d spriteset.Direction) {
	v.words.set(directionField(), uint32(d))
	v.face()
	if v.role < Shadow { // the others are drawn the same whichever way they face
		v.enqueue()
	}
	v.notify(aspectDirection)
}

// SetLoad changes how much the vehicle holds. More than its capacity fills it.
func (v *Vehicle) SetLoad(load uint16) {
	load = min(load, v.capacity)
	if load != v.Load() {
		v.setFill(load, v.capacity)
		v.enqueue()
		v.notify(aspectLoad)
	}
}

// SetCapacity overrules the capacity that the set gave, until the set is next asked.
// Any load that no longer fits is lost.
func (v *Vehicle) SetCapacity(capacity uint16) {
	if v.resize(capacity) {
		v.consist.remade()
	}
}

// SetPosition puts the vehicle somewhere.
func (v *Vehicle) SetPosition(p Position) {
	if v.state&reportsMove != 0 {
		v.moving(p)
	}
	v.position = p
}

// SetRandom replaces the random bits. Version 13 keeps only the low 8.
func (v *Vehicle) SetRandom(bits uint16) {
	v.set(randomField(), uint32(bits&v.world().catalog.randomMask()), aspectRandom)
}

// SetBuilt changes the year in which the vehicle was built, but not its age. It is held from 0 to 5,000,000.
func (v *Vehicle) SetBuilt(year int) {
	v.set(builtField(), uint32(min(max(year, 0), game.MaxYear)), aspectHistory)
}

// SetAge changes the age in days. From then on it grows with the World's date.
func (v *Vehicle) SetAge(days int) {
	born := v.world().now.Today.Date - Date(min(max(days, 0), int(game.LastDate)))
	if born != v.born {
		v.born = born
		v.notify(aspectHistory)
	}
}

// SetMaxAge changes the age in days at which the vehicle is worn out. It is held to the 65,535 that sets can read.
func (v *Vehicle) SetMaxAge(days int) {
	if maxAge := clamp16(days); maxAge != v.maxAge {
		v.maxAge = maxAge
		v.notify(aspectHistory)
	}
}

// SetServiced changes the day of the last service.
func (v *Vehicle) SetServiced(date Date) {
	if date := game.NearestDate(date); date != v.serviced {
		v.serviced = date
		v.notify(aspectHistory)
	}
}

// SetHidden says whether the vehicle is in a tunnel or a depot.
func (v *Vehicle) SetHidden(hidden bool) { v.set(hiddenField(), bit(hidden), aspectStatus) }

// SetStopped says whether the player has stopped the vehicle.
func (v *Vehicle) SetStopped(stopped bool) { v.set(stoppedField(), bit(stopped), aspectStatus) }

// SetUnloading says whether cargo is leaving the vehicle.
func (v *Vehicle) SetUnloading(unloading bool) { v.set(unloadingField(), bit(unloading), aspectStatus) }

// SetRolling says whether the vehicle's motion counter is its consist's, or
// stays at 0. By default those roll that do so in the game.
func (v *Vehicle) SetRolling(rolling bool) {
	if v.words.set(rollingField(), bit(rolling)) {
		v.consist.remade()
	}
}

// SetCrashed says whether the vehicle is a wreck.
func (v *Vehicle) SetCrashed(crashed bool) {
	if v.words.set(crashedField(), bit(crashed)) {
		v.invalidate()
		v.notify(aspectStatus)
	}
}

// SetTrack says what type of track is under the vehicle. At first it is the one
// that it is made for. It is an error if the Catalog has no such track for its kind.
func (v *Vehicle) SetTrack(track TrackID) error {
	if track == v.Track() {
		return nil
	}
	return v.changeTrack(track)
}

func (v *Vehicle) changeTrack(track TrackID) error {
	if v.match.catalog.track(v.kind(), track).Label == "" {
		return fmt.Errorf("unknown type of track %d for a vehicle of kind %v", track, v.kind())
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

// SetFrame chooses which of four frames a [Rotor] shows: 0 is at rest, and after 3 they wrap round.
// It does nothing to other vehicles.
func (v *Vehicle) SetFrame(frame int) {
	if v.role == Rotor && v.words.set(movementField(), uint32(frame)%game.RotorFrames) {
		v.enqueue()
	}
}

func (v *Vehicle) set(f field, value uint32, what aspect) {
	if v.words.set(f, value) {
		v.notify(what)
	}
}
