package resolve

import (
	"math"

	"github.com/newgrf-go/newgrf/internal/feature"
)

// This file decides which remembered looks a change makes stale.

// aspect is a set of the ways in which one running vehicle changes.
type aspect uint8

const (
	aspectDirection = aspect(feature.WithDirection)
	aspectSpacing   = aspect(feature.WithSpacing)
	aspectPosition  = aspect(feature.WithPosition)
	aspectLoad      = aspect(feature.WithLoad)
	aspectRandom    = aspect(feature.WithRandom)
	aspectStatus    = aspect(feature.WithStatus)
	aspectHistory   = aspect(feature.WithHistory)
	aspectRunning   = aspect(feature.WithRunning)
)

// gauge is a quantity that all vehicles of a consist share, and for which a
// look holds over a range. Clocks are those that only go up. 0 is no gauge.
type gauge uint8

const (
	tickClock gauge = 1 + iota
	dateClock
	motionClock
	speedGauge

	worldClocks = 2 // the first so many are the World's
)

// farAhead is a distance that the motion counter can be compared over, though it wraps round.
const farAhead = 1 << 30

// span is a range of values, both ends included.
type span struct{ low, high uint16 }

var anySpan = span{0, math.MaxUint16}

// tracking is what a Fleet remembers of a vehicle.
type tracking struct {
	state trackingState
	// own, front and near are the aspects that the look depends on. Near vehicles are those within reach.
	own, front, near aspect
	spacing          spacing
}

// picked is the part of a look that takes a lookup.
type picked struct {
	// sets holds the Catalog's number for each layer's SpriteSet, and then zeros.
	sets [MaxLayers]uint32
	// recolours are final. With no sets, the first is that of the built-in sprite.
	recolours [MaxLayers]Recolour
}

type trackingState uint16

const (
	reportsMove trackingState = 1 // some look in its consist depends on where vehicles are

	// The next bits say, for each gauge, whether the look depends on it.
	gaugeBits trackingState = 1<<(speedGauge+1) - 2

	isStale trackingState = 1 << (speedGauge - 1 + iota)
	isQueued
	isOutOfView
	isReported // the Fleet has listed it at least once

	// The top bits are a [reach].
	reachShift = 12
)

// InView reports what [Vehicle.SetInView] set.
func (v *Vehicle) InView() bool { return v.state&isOutOfView == 0 }

// SetInView says whether anyone can see the vehicle; at first they can. A Fleet
// neither looks up nor lists a vehicle that is out of view, until it comes back.
func (v *Vehicle) SetInView(inView bool) {
	if inView != v.InView() {
		v.state ^= isOutOfView
		v.enqueue()
	}
}

// enqueue has the next update compare the vehicle's look.
func (v *Vehicle) enqueue() {
	if c := v.consist; v.state&(isQueued|isOutOfView) == 0 && c.is(inFleet) {
		v.state |= isQueued
		c.home.queue = append(c.home.queue, v)
	}
}

// invalidate has the next update look the vehicle up again.
func (v *Vehicle) invalidate() {
	v.state |= isStale
	v.enqueue()
}

func (c *Consist) invalidate() {
	c.flags &^= watchesOthers | watchesMoves | watchesSupplied // the lookups will say again
	for _, v := range c.vehicles {
		v.invalidate()
	}
}

// remade is for any change of make-up, which programs take for granted.
func (c *Consist) remade() {
	for _, v := range c.vehicles {
		if v.program.Load() != nil {
			v.program.Store(nil)
		}
	}
	c.invalidate()
}

// leaveShard is for a vehicle whose consist, or whose consist's home, has just changed.
func (v *Vehicle) leaveShard() {
	v.state = v.state&^isQueued | isStale
	if !v.consist.is(inFleet) {
		v.state &^= isReported
	}
}

// notify invalidates the looks that depend on some aspects of this vehicle.
func (v *Vehicle) notify(what aspect) {
	if v.own&what != 0 {
		v.invalidate()
	}
	if v.consist.is(watchesOthers) {
		v.consist.notifyOthers(what, int(v.index), int(v.index))
	}
}

// notifyOthers is for a change to the vehicles from first to last.
func (c *Consist) notifyOthers(what aspect, first, last int) {
	for i, v := range c.vehicles {
		if first == 0 && v.front&what != 0 || v.near&what != 0 && reach(v.state>>reachShift).covers(max(first-i, i-last)) {
			v.invalidate()
		}
	}
}

// notifyAll is notify for a change to every vehicle at once.
func (c *Consist) notifyAll(what aspect) {
	for _, v := range c.vehicles {
		if v.dependsOn(what) {
			v.invalidate()
		}
	}
}

func (v *Vehicle) dependsOn(what aspect) bool { return (v.own|v.front|v.near)&what != 0 }

func (v *Vehicle) watches(g gauge) bool { return v.state&(1<<g) != 0 }

// expire invalidates the looks that depend on a gauge. Their lookups will set its range anew.
// It is kept out of line so that the setters, which seldom call it, can be inlined.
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
		if v.watches(g) {
			v.invalidate()
		}
	}
}
