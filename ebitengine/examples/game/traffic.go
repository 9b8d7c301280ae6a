package main

import (
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

const (
	ticksPerDay = 60
	stopTicks   = 120
	// stepCost is the speeds, in km/h, that add up to one step.
	stepCost = 256
	// fare is what a unit of cargo earns.
	fare = 25
)

// journey is the game's own state for a consist. The library knows only what place tells it.
type journey struct {
	Route int
	// At is the front's step, and Covered how much of stepCost it has towards the next.
	At, Covered int
	Speed       resolve.KmPerHour
	Running     bool
	// Wait is the ticks left at a stop.
	Wait      int
	Unloading bool

	length     int
	statistics resolve.Statistics
}

func (j *journey) valid() bool {
	return j.Route >= 0 && j.Route < len(routes) && j.At == routes[j.Route].wrap(j.At) &&
		j.Covered >= 0 && j.Covered < stepCost && j.Speed >= 0 && j.Wait >= 0 && j.Wait <= stopTicks
}

func (j *journey) stands() bool { return !j.Running && j.Speed == 0 }

func lengthOf(c *resolve.Consist) (steps int) {
	for _, v := range c.Vehicles() {
		steps += v.Length()
	}
	return steps
}

// remade follows any change to what a consist is made of.
func (g *game) remade(c *resolve.Consist) {
	j := g.Journeys[c.Number()]
	j.length, j.statistics = lengthOf(c), g.fleet.Statistics(c)
	g.place(c, j)
}

// findRoom returns a journey on the emptiest route for a consist, as near to its first stop as there is room, or nil.
func (g *game) findRoom(c *resolve.Consist) (found *journey) {
	traffic := make([]int, len(routes))
	for _, j := range g.Journeys {
		traffic[j.Route]++
	}
	for i, r := range routes {
		if r.kind != c.Front().Type().Kind || found != nil && traffic[found.Route] <= traffic[i] {
			continue
		}
		for back := range r.steps {
			j := &journey{Route: i, At: r.wrap(r.stops[0] - back)}
			if r.steps[j.At].at.Z == 0 && g.fits(j, lengthOf(c)) {
				found = j
				break
			}
		}
	}
	return found
}

// fits reports whether a journey, with a consist of some length, is clear of all others.
func (g *game) fits(j *journey, length int) bool {
	r := routes[j.Route]
	for _, other := range g.Journeys {
		if other != j && other.Route == j.Route && r.wrap(j.At-other.At) < length+r.clearance {
			return false
		}
	}
	return g.roomAhead(j) >= 0
}

// roomAhead returns how many steps there are to the consist in front.
func (g *game) roomAhead(j *journey) int {
	r := routes[j.Route]
	room := len(r.steps)
	for _, other := range g.Journeys {
		if other != j && other.Route == j.Route {
			room = min(room, r.stepsTo(other.At, j.At)-other.length-r.clearance)
		}
	}
	return room
}

func (g *game) tick() {
	g.Ticks++
	g.fleet.SetTick(uint16(g.Ticks / 2)) // OpenTTD has about 30 a second
	if g.Ticks%2 == 0 {
		g.land.Tick()
	}
	if g.Ticks%16 == 0 {
		g.gather()
	}
	if g.Ticks%ticksPerDay == 0 {
		g.newDay()
	}
	for c := range g.fleet.Consists() {
		j := g.Journeys[c.Number()]
		if j.Wait > 0 {
			g.exchangeCargo(c, j)
		} else {
			g.drive(c, j)
		}
		g.place(c, j)
		g.smoke.emit(g.fleet, c, j, g.Ticks)
	}
	g.fleet.Update()
}

func (g *game) newDay() {
	g.setDate(g.fleet.Date() + 1)
	for _, j := range g.Journeys {
		if j.Running {
			g.Money -= j.statistics.RunningCost / 365
		}
	}
}

func (g *game) setDate(date resolve.Date) {
	month := g.fleet.Date().Time().Month()
	g.fleet.SetDate(date)
	g.land.SetDate(date)
	if date.Time().Month() != month {
		g.restock()
	}
	g.windows.fresh = false
}

// drive speeds up as far as it can still brake for the next stop, or the consist in front.
func (g *game) drive(c *resolve.Consist, j *journey) {
	r := routes[j.Route]
	room, airborne := len(r.steps), r.steps[j.At].at.Z > 0
	if !airborne {
		room = max(g.roomAhead(j), 0)
	}
	for _, stop := range r.stops {
		room = min(room, r.stepsTo(stop, j.At))
	}
	limit := min(j.statistics.Speed, resolve.KmPerHour(20*math.Sqrt(float64(room))))
	if j.Running || airborne {
		j.Speed = min(j.Speed+1, limit)
	} else {
		j.Speed = min(max(j.Speed-3, 0), limit)
	}
	j.Covered += int(j.Speed)
	steps := min(j.Covered/stepCost, room)
	j.At, j.Covered = r.wrap(j.At+steps), j.Covered%stepCost
	if steps > 0 && slices.Contains(r.stops, j.At) {
		j.Speed, j.Wait, j.Unloading = 0, stopTicks, loadOf(c) > 0
	}
}

func loadOf(c *resolve.Consist) (units int) {
	for _, v := range c.Vehicles() {
		units += int(v.Load())
	}
	return units
}

// exchangeCargo fills a consist that came empty, and empties any other.
func (g *game) exchangeCargo(c *resolve.Consist, j *journey) {
	j.Wait--
	for _, v := range c.Vehicles() {
		left := uint16(int(v.Capacity()) * j.Wait / stopTicks)
		load := v.Capacity() - left
		if j.Unloading {
			load = min(left, v.Load())
			g.Money += fare * resolve.Pounds(v.Load()-load)
		} else if v.Load() == 0 && load > 0 {
			v.Trigger(cargoset.TriggerNewCargo) // some sets choose a look for each load
		}
		v.SetUnloading(j.Unloading && j.Wait > 0)
		v.SetLoad(load)
	}
}

// place tells the library what a consist is doing, and where.
func (g *game) place(c *resolve.Consist, j *journey) {
	r := routes[j.Route]
	c.SetLoading(j.Wait > 0)
	c.SetSpeed(uint16(int(j.statistics.TopSpeed) * int(j.Speed) / max(int(j.statistics.Speed), 1)))
	c.AddMotion(c.Speed() / 2)
	c.Front().SetStopped(j.stands())
	at := j.At
	for i, v := range c.Vehicles() {
		if i > 0 {
			at = r.wrap(at - int(render.Spacing(c.Vehicle(i-1), v)))
		}
		place := r.steps[at].at
		if r.kind != resolve.Ship {
			place.Z += g.land.Z(place.X, place.Y)
		}
		v.SetPosition(place)
		v.SetDirection(r.steps[at].direction)
		switch {
		case v.Role() != resolve.Rotor:
			v.SetMovement(r.steps[at].movement)
		case j.Speed == 0:
			v.SetFrame(0)
		default:
			v.SetFrame(1 + g.Ticks/3%3)
		}
	}
}
