package resolve

import (
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Consist is vehicles that move as one: a train, an articulated lorry, a ship,
// or an aircraft with its shadow and rotor.
//
// It fills one cache line.
type Consist struct {
	home     *shard
	vehicles []*Vehicle
	// alone spares a lone vehicle a list elsewhere.
	alone  [1]*Vehicle
	motion uint32
	speed  uint16
	flags  consistFlags

	// The remembered looks hold while the speed stays in speedHolds, the motion
	// does not pass motionUntil, and neither the tick nor the date runs on by more than its slack.
	speedHolds  span
	motionUntil uint32
	slack       [worldClocks]uint16
	slot        uint16 // in its shard

	company, colours uint8 // the Livery, with a colour in each nibble
}

type consistFlags uint16

const (
	// The first bits say, for each of the World's clocks, whether some vehicle's look depends on it.
	isLoading consistFlags = 1 << (worldClocks + 1 + iota)
	isReversed
	inFleet
	watchesOthers    // some vehicle's look depends on another vehicle
	watchesMoves     // on the spacing between two, or on where one is
	watchesPositions // on the latter
	watchesSupplied  // on a global variable that the host supplies
	hasMoved         // it watches moves, and is in its shard's list of those to check
)

func (c *Consist) is(flags consistFlags) bool { return c.flags&flags != 0 }

// Len returns the number of vehicles. It is 0 once the consist has been coupled to another.
func (c *Consist) Len() int { return len(c.vehicles) }

const emptied = "the consist is empty, since its vehicles were coupled to another: Vehicle.Consist gives the one that they are in"

// check reports a consist that nothing can be done with.
func (c *Consist) check() error {
	switch {
	case c == nil:
		return errors.New("the consist is nil")
	case c.Len() == 0:
		return errors.New(emptied)
	}
	return nil
}

// Vehicle returns the vehicle at an index, from 0 at the front. It panics if there is none.
func (c *Consist) Vehicle(index int) *Vehicle {
	if len(c.vehicles) == 0 {
		panic("resolve: " + emptied)
	}
	return c.vehicles[index]
}

// Front returns the first vehicle. It panics if the consist is empty.
func (c *Consist) Front() *Vehicle { return c.Vehicle(0) }

// Vehicles yields the vehicles from the front, with their indices.
func (c *Consist) Vehicles() iter.Seq2[int, *Vehicle] { return slices.All(c.vehicles) }

// Speed returns what [Consist.SetSpeed] set.
func (c *Consist) Speed() uint16 { return c.speed }

// SetSpeed changes the speed, in the game's own unit: about 1 km/h for trains
// and aircraft, and half that for road vehicles and ships.
func (c *Consist) SetSpeed(speed uint16) {
	c.speed = speed
	if speed < c.speedHolds.low || speed > c.speedHolds.high {
		c.expire(speedGauge)
	}
}

// Motion returns the motion counter.
func (c *Consist) Motion() uint32 { return c.motion }

// AddMotion advances the counter by which sets animate wheels and hooves.
// The game adds the speed on every tick.
func (c *Consist) AddMotion(amount uint16) {
	c.motion += uint32(amount)
	if int32(c.motionUntil-c.motion) < 0 {
		c.expire(motionClock)
	}
}

// SetMotion changes the motion counter.
func (c *Consist) SetMotion(motion uint32) {
	if ahead := motion - c.motion; ahead <= math.MaxUint16 {
		c.AddMotion(uint16(ahead))
	} else {
		c.motion = motion
		c.expire(motionClock)
	}
}

// Move shifts every vehicle by the same amount.
func (c *Consist) Move(dx, dy int32) {
	for _, v := range c.vehicles {
		v.SetPosition(Position{v.position.X + dx, v.position.Y + dy, v.position.Z})
	}
}

// Loading reports what [Consist.SetLoading] set.
func (c *Consist) Loading() bool { return c.is(isLoading) }

// SetLoading says whether the consist stands at a station to load or unload.
// From version 15, a stop on which it may do neither does not count.
func (c *Consist) SetLoading(loading bool) {
	if loading == c.Loading() {
		return
	}
	c.flags ^= isLoading
	for _, v := range c.vehicles {
		v.poseBits.set(poseLoading, loading)
		v.enqueue()
	}
	c.notifyAll(aspectStatus)
}

// Reversed reports what [Consist.SetReversed] set.
func (c *Consist) Reversed() bool { return c.is(isReversed) }

// SetReversed says whether a train has reversed an odd number of times.
// The order of its vehicles stays the same, as in the game.
func (c *Consist) SetReversed(reversed bool) {
	if reversed != c.Reversed() {
		c.flags ^= isReversed
		c.notifyAll(aspectStatus)
	}
}

// Livery returns the owner and colours.
func (c *Consist) Livery() Livery {
	return Livery{c.company, Colour(c.colours % game.Colours), Colour(c.colours / game.Colours)}
}

// SetLivery changes the owner and colours. A Company past the last counts as the last, and colours wrap round.
func (c *Consist) SetLivery(livery Livery) {
	livery = livery.valid()
	if livery != c.Livery() {
		c.company, c.colours = livery.Company, uint8(livery.First+game.Colours*livery.Second)
		c.invalidate()
	}
}

// SetDirection points every vehicle the same way.
func (c *Consist) SetDirection(d spriteset.Direction) {
	for _, v := range c.vehicles {
		v.SetDirection(d)
	}
}

// SetTrack puts every vehicle on one type of track, or none if [Vehicle.SetTrack] refuses it.
func (c *Consist) SetTrack(track TrackID) error {
	for _, v := range c.vehicles {
		if err := v.SetTrack(track); err != nil {
			return err
		}
	}
	return nil
}

// SetInView calls [Vehicle.SetInView] for every vehicle.
func (c *Consist) SetInView(inView bool) {
	for _, v := range c.vehicles {
		v.SetInView(inView)
	}
}
