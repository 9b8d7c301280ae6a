package main

import (
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// The map is square, and all routes go round its centre. Lengths are in steps.
const (
	tileSide = 16
	mapTiles = 20
	centre   = mapTiles * tileSide / 2
	// cruisingHeight is in pixels.
	cruisingHeight = 56
)

// route is a square with its corners cut off.
type route struct {
	kind resolve.Kind
	// radius is from the centre to a side, and cut how much of a side each corner takes.
	radius, cut int
	// clearance is what is kept between one consist's last position and the next one's first.
	clearance int
	steps     []step
	// stops are the steps at which a front vehicle halts.
	stops []int
}

type step struct {
	at        resolve.Position
	direction spriteset.Direction
	movement  resolve.Movement
}

// Rail routes keep to the game's pieces of track.
var routes = []*route{
	newRoute(resolve.Train, 88, 24, 10, 106),
	newRoute(resolve.Train, 104, 40, 10, 106),
	newRoute(resolve.Road, 56, 8, 10, 56),
	newRoute(resolve.Ship, 26, 14, 34, 12),
	newRoute(resolve.Aircraft, 136, 72, 32, 64),
}

// newRoute starts with the side that faces south-west. That and the opposite one have a stop, so far along.
func newRoute(kind resolve.Kind, radius, cut, clearance, stop int) *route {
	r := &route{kind: kind, radius: radius, cut: cut, clearance: clearance}
	straight := 2 * (radius - cut)
	at, d := resolve.Position{X: int32(centre + radius), Y: int32(centre - radius + cut)}, spriteset.SouthEast
	for side := range spriteset.Directions {
		for range []int{straight, cut}[side%2] {
			r.steps = append(r.steps, step{at, d, resolve.OnStraightTrack})
			dx, dy := d.Step()
			at.X, at.Y = at.X+dx, at.Y+dy
		}
		d = d.Turn(spriteset.Directions - 1)
	}
	half := len(r.steps) / 2
	r.stops = []int{stop, half + stop}
	for i := range r.steps {
		if kind == resolve.Aircraft {
			r.steps[i].fly(i%half-straight, half-i%half)
		}
	}
	return r
}

// fly raises a step that is so far past one runway, and before the next.
func (s *step) fly(past, before int) {
	s.at.Z = int32(min(max(past, 0), before, cruisingHeight))
	switch {
	case s.at.Z == 0:
		s.movement = resolve.Taxiing
	case s.at.Z == cruisingHeight:
		s.movement = resolve.Cruising
	case past < before:
		s.movement = resolve.Climbing
	default:
		s.movement = resolve.Descending
	}
}

// wrap returns a number of steps as less than a lap, and not negative.
func (r *route) wrap(steps int) int { return (steps%len(r.steps) + len(r.steps)) % len(r.steps) }

// stepsTo returns how far ahead one step is from another. From itself it is a whole lap.
func (r *route) stepsTo(step, from int) int { return r.wrap(step-from-1) + 1 }
