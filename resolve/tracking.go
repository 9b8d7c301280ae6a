package resolve

import (
	"math"

	"github.com/newgrf-go/newgrf/cargoset/compile"
)

// This file decides which remembered looks a change makes stale.

// aspect is a set of the ways in which a running vehicle changes.
type aspect uint8

const (
	aspectDirection aspect = 1 << iota
	aspectSpacing          // position relative to the consist's other vehicles, and height
	aspectPlace            // position on the map
	aspectLoad
	aspectRandom
	aspectStatus
	aspectHistory
	aspectRunning // track, movement and what the host supplies
)

// A lookup's needs are three sets of aspects, for the vehicle itself, the front
// and others near it, and then these bits.
const (
	frontNeeds = 8
	nearNeeds  = 16

	needsSpeed = 1 << (22 + iota)
	needsMotion
	needsTick
	needsDay
	needsMonth
	needsYear
	needsSupplied
)

// gauge is a quantity that all vehicles of a consist share. Clocks are those that only go up.
type gauge uint8

const (
	tickClock = iota
	dateClock
	motionClock
	speedGauge

	worldClocks = motionClock // those before it are the World's
)

// farAhead is a distance that the motion counter can be compared over, though it wraps round.
const farAhead = 1 << 30

// span is a range of values, both ends included.
type span struct{ low, high uint16 }

var anySpan = span{0, math.MaxUint16}

func (s span) has(value uint16) bool { return value-s.low <= s.high-s.low }

func spanOf(r compile.Range) span {
	return span{uint16(min(r.Low, math.MaxUint16)), uint16(min(r.High, math.MaxUint16))}
}

// tracking is what a Fleet remembers of a vehicle.
type tracking struct {
	loadHolds span
	shownBits poseBits
	state     trackingState
	// own, front and near are the aspects that the look depends on. Near
	// vehicles are those within reach; the most stands for any distance.
	own, front, near aspect
	reach            uint8
}

// picked is the part of a look that takes a lookup.
type picked struct {
	// sets holds the Catalog's number for each layer's SpriteSet, and then zeros.
	sets [MaxLayers]uint32
	// recolours are final. With no sets, the first is that of the built-in sprite.
	recolours [MaxLayers]Recolour
}

type trackingState uint8

const (
	// The first bits say, for each gauge, whether the look depends on it.
	isStale trackingState = 1 << (speedGauge + 1 + iota)
	isQueued
	isOutOfView
	isReported // the Fleet has listed it at least once

	gaugeBits = isStale - 1
)

// InView reports what [Vehicle.SetInView] set.
func (v *Vehicle) InView() bool { return v.state&isOutOfView == 0 }

// SetInView says whether anyone can see the vehicle; at first they can. A Fleet
// neither looks up nor lists a vehicle that is out of view, until it comes back.
func (v *Vehicle) SetInView(inView bool) {
	if inView == v.InView() {
		return
	}
	if v.state ^= isOutOfView; v.consist.is(inFleet) {
		v.enqueue()
	}
}

// enqueue has the next update compare the vehicle's look. Its consist must be in a Fleet.
func (v *Vehicle) enqueue() {
	if v.state&(isQueued|isOutOfView) == 0 {
		v.state |= isQueued
		home := v.consist.home
		home.queue = append(home.queue, v)
	}
}

// invalidate has the next update look the vehicle up again.
func (v *Vehicle) invalidate() {
	if v.state |= isStale; v.consist.is(inFleet) {
		v.enqueue()
	}
}

func (c *Consist) invalidate() {
	for _, v := range c.vehicles {
		v.invalidate()
	}
}

// leaveShard is for a vehicle whose consist, or whose consist's home, has just changed.
func (v *Vehicle) leaveShard() {
	if v.state = v.state&^isQueued | isStale; !v.consist.is(inFleet) {
		v.state &^= isReported
	}
}

// notify invalidates the looks that depend on some aspects of this vehicle.
func (v *Vehicle) notify(what aspect) {
	if v.own&what != 0 {
		v.invalidate()
	}
	if v.consist.is(watchesOthers) {
		v.notifyOthers(what)
	}
}

func (v *Vehicle) notifyOthers(what aspect) {
	for _, u := range v.consist.vehicles {
		if v.index == 0 && u.front&what != 0 || u.near&what != 0 && min(distance(u, v), math.MaxUint8) <= uint16(u.reach) {
			u.invalidate()
		}
	}
}

// notifyAll is notify for a change to every vehicle at once.
func (c *Consist) notifyAll(what aspect) {
	for _, v := range c.vehicles {
		if (v.own|v.front|v.near)&what != 0 {
			v.invalidate()
		}
	}
}

// moved and expire are kept out of line so that the setters, which seldom call them, can be inlined.
//
//go:noinline
func (c *Consist) moved() { c.notifyAll(aspectPlace) }

// expire invalidates the looks that depend on a gauge. Their lookups will set its range anew.
//
//go:noinline
func (c *Consist) expire(g gauge) {
	switch g {
	case speedGauge:
		c.speedHolds = anySpan
	case motionClock:
		c.motionUntil = c.motion + farAhead
	default:
		c.flags &^= 1 << g
	}
	for _, v := range c.vehicles {
		if v.state&(1<<g) != 0 {
			v.invalidate()
		}
	}
}
