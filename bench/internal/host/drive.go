package host

import (
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// The periods, in ticks, of the events in the race's rules.
const (
	speedPeriod = 4
	loadPeriod  = 40
	turnPeriod  = 64
	ticksPerDay = 74
)

// train is what a game keeps for itself about a consist of any kind.
type train struct {
	consist *resolve.Consist
	places  []place
	speed   uint16
	loading bool
}

type place struct {
	x, y, z   int32
	direction spriteset.Direction
}

func newTrain(c *resolve.Consist) train {
	t := train{consist: c, places: make([]place, c.Len()), speed: c.Speed(), loading: c.Loading()}
	for i, v := range c.Vehicles() {
		at := v.Position()
		t.places[i] = place{at.X, at.Y, at.Z, v.Direction()}
	}
	return t
}

// drive works out this tick's events for a range of consists, and tells the library
// by the loop of docs/embedding.md: it sets everything, whether or not it has changed.
func (t *Traffic) drive(from, to int) {
	tick, trains := t.tick, t.trains[from:to]
	for n := range trains {
		train, number := &trains[n], uint(from+n)
		if train.loading && (tick+number)%loadPeriod == 0 {
			train.load()
		}
		if train.speed == 0 {
			continue
		}
		c, places := train.consist, train.places
		c.AddMotion(train.speed)
		speed, faster := train.speed, train.speed%900+1
		if (tick+number)%speedPeriod == 0 {
			speed = faster
		}
		train.speed = speed
		c.SetSpeed(speed)

		dx, dy := places[0].direction.Step()
		for i, v := range c.Vehicles() {
			p := &places[i]
			p.x += dx
			p.y += dy
			if (tick+7*number+60*uint(i))%turnPeriod == 0 {
				p.direction = p.direction.Turn(1)
			}
			v.SetPosition(resolve.Position{X: p.x, Y: p.y, Z: p.z})
			v.SetDirection(p.direction)
		}
	}
}

func (t *train) load() {
	for _, v := range t.consist.Vehicles() {
		v.SetLoad(uint16((uint32(v.Load()) + 5) % (uint32(v.Capacity()) + 1)))
	}
}
