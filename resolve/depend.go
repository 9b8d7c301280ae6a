package resolve

import (
	"math"
	"math/bits"

	"github.com/newgrf-go/newgrf/internal/compile"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// needs is what a lookup depended on, gauges aside: three sets of aspects, for
// the vehicle itself, the front and others near it; how near; and then the last bits.
type needs uint32

const (
	frontShift, nearShift, nearnessShift = 8, 16, 24

	needsDay needs = 1 << (27 + iota)
	needsMonth
	needsYear
	needsSupplied
)

// reach has a bit for each of the distances 1, 2 and 3, and one for any other.
type reach uint8

const anyDistance reach = 8

func reachOf(offset int32) reach {
	if distance := max(offset, -offset); distance >= 0 && distance <= 3 {
		return 1 << distance >> 1
	}
	return anyDistance
}

func (r reach) covers(distance int) bool { return r >= anyDistance || distance <= bits.Len8(uint8(r)) }

// needsOf returns what to watch for a quantity, beyond its gauge.
func needsOf(in *feature.Input, g gauge) (n needs) {
	q, aspects := in.Quantity, needs(aspect(in.Quantity.Changes))
	near := func(r reach) needs { return aspects<<nearShift | needs(r)<<nearnessShift }
	switch place := in.Place; {
	case aspects == 0:
	case q.Owner == feature.Collective:
		n = near(anyDistance)
	case q.Changes&feature.WithSpacing != 0 && place.From == feature.Self:
		n = near(reachOf(place.Offset) | 1)
	case place == feature.Place{}:
		n = aspects
	case place.From == feature.Self:
		n = near(reachOf(place.Offset))
	case place == feature.Place{From: feature.Parent} && q.Changes&feature.WithSpacing == 0:
		n = aspects << frontShift
	default:
		n = near(anyDistance)
	}
	if q.Owner == feature.Relative {
		n |= aspects
	}
	when := func(event feature.Changes, need needs) needs {
		return need * needs(bit(q.Changes&event != 0 && g == 0))
	}
	return n | when(feature.WithDay, needsDay) | when(feature.WithMonth, needsMonth) |
		when(feature.WithYear, needsYear) | when(feature.WithHost, needsSupplied)
}

// repick looks a vehicle up on the map, and records what the result depends on.
func (r *Resolver) repick(v *Vehicle, loading uint32) {
	m := &r.evaluator.Machine
	m.Watch()
	own := r.recolour(v)
	v.picked = picked{}
	v.recolours[0] = own
	n := 0
	for _, layer := range r.layers(v, OnMap) {
		shown := r.stages.list(layer.Number, loading).count > 0
		if !shown || r.stages.list(layer.Number, 1-loading).count == 0 {
			m.Needs |= uint32(aspectStatus) // loading decides whether the layer is there at all
		}
		if shown {
			v.sets[n%MaxLayers], v.recolours[n%MaxLayers] = layer.Number, v.finalRecolour(r.layerRecolour(layer), own)
			n++
		}
	}
	m.Watching = false
	v.state &= reportsMove | isQueued | isOutOfView | isReported
	v.watchAspects(needs(m.Needs))
	v.watchGauges(needs(m.Needs), m)
}

func (v *Vehicle) watchAspects(n needs) {
	c := v.consist
	v.own, v.front, v.near = aspect(n), aspect(n>>frontShift), aspect(n>>nearShift)
	v.state |= trackingState(n>>nearnessShift) << reachShift
	if v.role == Rotor {
		// It was looked up as its aircraft, whose load also picks its stage.
		v.own, v.front = 0, v.own|aspectLoad
		v.state |= trackingState(anyDistance) << reachShift
	}
	if n&needsSupplied != 0 {
		v.own |= aspectRunning
		c.flags |= watchesSupplied
	}
	if v.front|v.near != 0 {
		c.flags |= watchesOthers
	}
	if v.dependsOn(aspectSpacing|aspectPosition) && !c.is(watchesMoves) {
		c.watchMoves()
	}
	if v.dependsOn(aspectPosition) {
		c.flags |= watchesPositions
	}
}

func (v *Vehicle) watchGauges(n needs, m *compile.Machine) {
	c := v.consist
	v.state |= trackingState(m.Gauged) & gaugeBits
	if v.watches(speedGauge) {
		speed, slack := uint32(c.speed), m.Slacks[speedGauge]
		c.speedHolds.low = max(c.speedHolds.low, uint16(speed-min(slack.Down, speed)))
		c.speedHolds.high = min(c.speedHolds.high, uint16(speed+min(slack.Up, math.MaxUint16-speed)))
	}
	if v.watches(motionClock) {
		c.motionUntil = c.motion + min(m.Slacks[motionClock].Up, c.motionUntil-c.motion)
	}
	if v.watches(tickClock) {
		v.watchClock(tickClock, m.Slacks[tickClock].Up)
	}
	if v.watches(dateClock) {
		v.watchClock(dateClock, m.Slacks[dateClock].Up)
	}
	switch {
	case n&needsDay != 0:
		v.watchClock(dateClock, 0)
	case n&needsMonth != 0:
		v.watchClock(dateClock, v.world().now.Today.DaysLeftInMonth)
	case n&needsYear != 0:
		v.watchClock(dateClock, v.world().now.Today.DaysLeftInYear)
	}
}

// watchClock notes that the look holds until one of the World's clocks has run on by more than slack.
func (v *Vehicle) watchClock(clock gauge, slack uint32) {
	c := v.consist
	v.state |= 1 << clock
	left := &c.slack[clock-tickClock]
	if !c.is(1 << clock) {
		c.flags |= 1 << clock
		c.home.watched |= 1 << clock
		*left = math.MaxUint16
	}
	*left = uint16(min(slack, uint32(*left)))
}
