package host

import (
	"errors"
	"runtime"
	"slices"
	"time"

	"github.com/newgrf-go/newgrf/resolve"
)

// Traffic is a trace's fleet, running by the rules in bench/README.md.
type Traffic struct {
	*resolve.Fleet
	// Drawn lists all vehicles but shadows and rotors.
	Drawn []*resolve.Vehicle

	tick     uint32
	headings []heading
	advance  func(*resolve.Consist)
}

// Traffic returns the consists of the last frame, repeated until they have at
// least so many vehicles, with their looks up to date.
func (g *Game) Traffic(vehicles int) (*Traffic, error) {
	if len(g.consists) == 0 {
		return nil, errors.New("the trace has no consists")
	}
	t := &Traffic{Fleet: g.Set.Catalog.NewFleet()}
	t.advance = t.move
	t.SetDate(g.world.Date())
	t.SetTick(g.world.Tick())
	t.SetLivery(g.world.Livery())
	if err := t.SetVariable(varSnowLine, flatSnowLine); err != nil {
		return nil, err
	}
	for i := 0; i < len(g.consists) || len(t.Drawn) < vehicles; i++ {
		c, err := g.build(t.World, &g.consists[i%len(g.consists)])
		if err != nil {
			return nil, err
		}
		if err := t.Add(c); err != nil {
			return nil, err
		}
		t.headings = append(t.headings, headingOf(c))
		for _, v := range c.Vehicles() {
			if v.Role() < resolve.Shadow {
				t.Drawn = append(t.Drawn, v)
			}
		}
	}
	t.Update()
	return t, nil
}

// LookUp looks each of some vehicles up afresh, and returns how many layers they have.
func LookUp(r *resolve.Resolver, vehicles []*resolve.Vehicle) (layers int) {
	var room [resolve.MaxLayers]resolve.Layer
	for _, v := range vehicles {
		layers += len(r.GetCustomVehicleSprite(room[:0], v, resolve.OnMap))
	}
	return layers
}

// RunTick runs one tick, and returns how many vehicles have other custom sprites after it.
func (t *Traffic) RunTick() (changes int) {
	const ticksPerDay = 74
	t.SetTick(t.Tick() + 1)
	if t.tick++; t.tick%ticksPerDay == 0 {
		t.SetDate(t.Date() + 1)
	}
	for v, change := range t.Step(t.advance).All() {
		if change&resolve.NewCustomSprites != 0 && v.Role() != resolve.Rotor {
			changes++
		}
	}
	return changes
}

// move runs one consist through one tick. It treats one that stands still as
// moving by nothing, since the processor cannot guess which those are.
func (t *Traffic) move(c *resolve.Consist) {
	number := uint32(c.Number())
	if (t.tick+number)%40 == 0 && c.Loading() {
		for _, v := range c.Vehicles() {
			v.SetLoad(uint16((uint32(v.Load()) + 5) % (uint32(v.Capacity()) + 1)))
		}
	}
	speed, h := c.Speed(), &t.headings[number]
	c.AddMotion(uint32(speed))
	if (t.tick+number)%4 == 0 {
		c.SetSpeed(speed%900 + uint16(h.moving))
	}
	c.Move(int32(h.dx), int32(h.dy))
	// Position p turns when phase + 60p is a multiple of 64, so when 4p = phase, modulo 64.
	phase := (t.tick + 7*number) % 64
	const never = 1 << 16
	for p := int(phase/4 + (phase%4+1-uint32(h.moving))*never); p < c.Len(); p += 16 {
		v := c.Vehicle(p)
		if v.SetDirection(v.Direction().Turn(1)); p == 0 {
			*h = headingOf(c)
		}
	}
}

// heading is a consist's step for each tick, and 1 if it moves at all.
type heading struct {
	dx, dy int8
	moving uint8
}

func headingOf(c *resolve.Consist) heading {
	if c.Speed() == 0 {
		return heading{}
	}
	dx, dy := c.Front().Direction().Step()
	return heading{int8(dx), int8(dy), 1}
}

func (g *Game) time(ticks int) (answer timingAnswer, err error) {
	t, err := g.Traffic(0)
	if err != nil {
		return answer, err
	}
	drawn := float64(len(t.Drawn))
	runtime.GC()
	answer.Resolve = g.median(func() time.Duration {
		start := time.Now()
		LookUp(&t.Resolver, t.Drawn)
		return time.Since(start)
	}) / drawn
	answer.Tick = g.median(func() time.Duration {
		t, _ := g.Traffic(0) // each pass starts from the recorded state; the first call has shown that it works
		runtime.GC()
		start := time.Now()
		answer.Changes = 0
		for range ticks {
			answer.Changes += t.RunTick()
		}
		return time.Since(start)
	}) / drawn / float64(ticks)
	return answer, nil
}

// median returns the nanoseconds of the median pass.
func (g *Game) median(pass func() time.Duration) float64 {
	var passes []time.Duration
	for start := time.Now(); len(passes) == 0 || time.Since(start) < g.TimeEach; {
		passes = append(passes, pass())
	}
	slices.Sort(passes)
	return float64(passes[len(passes)/2])
}
