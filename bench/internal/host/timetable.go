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
)

// timetable lists what happens to some consists in each tick, as the event
// queue of a sim would. A consist that moves never stops, so the lists hold for good.
type timetable struct {
	movers []mover
	speeds [speedPeriod][]*resolve.Consist
	loads  [loadPeriod][]*resolve.Vehicle
	turns  [turnPeriod][]turn
	// loaded and turned are scratch space.
	loaded []uint16
	turned []spriteset.Direction
}

type mover struct {
	*resolve.Consist
	dx, dy int32
}

type turn struct {
	*resolve.Vehicle
	// steers is the index of the mover that a front vehicle leads, or -1.
	steers int
}

// due returns the tick, modulo a period, in which the tick plus n is a multiple of the period.
func due(n, period int) int { return (period - n%period) % period }

func newTimetable(fleet *resolve.Fleet, from, to int) *timetable {
	t := new(timetable)
	for n := from; n < to; n++ {
		c := fleet.Consist(n)
		for p, v := range c.Vehicles() {
			if c.Loading() {
				t.loads[due(n, loadPeriod)] = append(t.loads[due(n, loadPeriod)], v)
			}
			if c.Speed() == 0 {
				continue
			}
			event, when := turn{v, -1}, due(7*n+60*p, turnPeriod)
			if p == 0 {
				dx, dy := v.Direction().Step()
				event.steers, t.movers = len(t.movers), append(t.movers, mover{c, dx, dy})
				t.speeds[due(n, speedPeriod)] = append(t.speeds[due(n, speedPeriod)], c)
			}
			t.turns[when] = append(t.turns[when], event)
		}
	}
	for _, list := range t.loads {
		t.loaded = append(t.loaded, make([]uint16, max(len(list)-len(t.loaded), 0))...)
	}
	for _, list := range t.turns {
		t.turned = append(t.turned, make([]spriteset.Direction, max(len(list)-len(t.turned), 0))...)
	}
	return t
}

// run makes one tick's changes. It reads all the vehicles due before it sets
// any, so that in a large fleet their cache misses overlap.
func (t *timetable) run(tick int) {
	loads, turns := t.loads[tick%loadPeriod], t.turns[tick%turnPeriod]
	for i, v := range loads {
		t.loaded[i] = uint16((uint32(v.Load()) + 5) % (uint32(v.Capacity()) + 1))
	}
	for i, v := range turns {
		t.turned[i] = v.Direction().Turn(1)
	}
	for _, c := range t.movers {
		c.AddMotion(c.Speed())
		c.Move(c.dx, c.dy)
	}
	for _, c := range t.speeds[tick%speedPeriod] {
		c.SetSpeed(c.Speed()%900 + 1)
	}
	for i, v := range loads {
		v.SetLoad(t.loaded[i])
	}
	for i, v := range turns {
		if v.SetDirection(t.turned[i]); v.steers >= 0 {
			t.movers[v.steers].dx, t.movers[v.steers].dy = t.turned[i].Step()
		}
	}
}
