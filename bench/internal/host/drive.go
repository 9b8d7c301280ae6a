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
	position  resolve.Position
	direction spriteset.Direction
}

func newTrain(c *resolve.Consist) train {
	t := train{consist: c, places: make([]place, c.Len()), speed: c.Speed(), loading: c.Loading()}
	for i, v := range c.Vehicles() {
		t.places[i] = place{v.Position(), v.Direction()}
	}
	return t
}

// drive works out this tick's events for a range of consists, and tells the library.
func (t *Traffic) drive(from, to int) {
	for n := from; n < to; n++ {
		train, number := &t.trains[n], uint(n)
		if train.loading && (t.tick+number)%loadPeriod == 0 {
			train.load()
		}
		if train.speed > 0 {
			train.move(t.tick, number)
		}
	}
}

func (t *train) load() {
	for _, v := range t.consist.Vehicles() {
		v.SetLoad(uint16((uint32(v.Load()) + 5) % (uint32(v.Capacity()) + 1)))
	}
}

// move is the loop of docs/embedding.md: it sets everything, whether or not it has changed.
func (t *train) move(tick, number uint) {
	t.consist.AddMotion(t.speed)
	if (tick+number)%speedPeriod == 0 {
		t.speed = t.speed%900 + 1
	}
	t.consist.SetSpeed(t.speed)

	dx, dy := t.places[0].direction.Step()
	for i, v := range t.consist.Vehicles() {
		p := &t.places[i]
		p.position.X += dx
		p.position.Y += dy
		if (tick+7*number+60*uint(i))%turnPeriod == 0 {
			p.direction = p.direction.Turn(1)
		}
		v.SetPosition(p.position)
		v.SetDirection(p.direction)
	}
}
