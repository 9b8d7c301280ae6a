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

	tick int
	// consists is by Number, with one more at the end.
	consists []scheduled
	movers   []mover
	quarters [4][]quartered
	advance  func(from, to int)
}

// Traffic returns the consists of the last frame, repeated until they have at
// least so many vehicles, with their looks up to date.
func (g *Game) Traffic(vehicles int) (*Traffic, error) {
	if len(g.consists) == 0 {
		return nil, errors.New("the trace has no consists")
	}
	t := &Traffic{Fleet: g.Set.Catalog.NewFleet(), consists: make([]scheduled, 1)}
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
		t.schedule(c)
		for _, v := range c.Vehicles() {
			if v.Role() < resolve.Shadow {
				t.Drawn = append(t.Drawn, v)
			}
		}
	}
	t.Update()
	return t, nil
}

// OneOfEach loads the sets anew, so that nothing is compiled, and buys one of each of their vehicles.
func (g *Game) OneOfEach() (*resolve.World, []*resolve.Vehicle, error) {
	set, err := g.open()
	if err != nil {
		return nil, nil, err
	}
	defer set.Close()
	var vehicles []*resolve.Vehicle
	world := set.Catalog.NewWorld()
	for id, t := range set.Catalog.VehicleTypes() {
		if t.Disabled || t.BuiltIn.Only {
			continue
		}
		c, err := world.Buy(id)
		if err != nil {
			return nil, nil, err
		}
		vehicles = append(vehicles, c.Front())
	}
	return world, vehicles, nil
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

// move runs a range of consists through one tick. It strides to those whose turn it is.
func (t *Traffic) move(from, to int) {
	due := func(period int) int { return from + (period-(t.tick+from)%period)%period }
	for n := due(40); n < to; n += 40 {
		if c := t.consists[n].Consist; t.consists[n].loading {
			for _, v := range c.Vehicles() {
				v.SetLoad(uint16((uint32(v.Load()) + 5) % (uint32(v.Capacity()) + 1)))
			}
		}
	}
	for _, m := range t.movers[t.consists[from].moversBefore:t.consists[to].moversBefore] {
		m.AddMotion(m.Speed())
		m.Move(m.dx, m.dy)
	}
	for _, m := range t.quarter(-t.tick, from, to) {
		m.SetSpeed(m.Speed()%900 + 1)
	}
	// Position p turns when t + 7n + 60p is a multiple of 64, so when 4p = t + 7n, modulo 64.
	for _, m := range t.quarter(t.tick, from, to) {
		for p := int((uint32(t.tick) + 7*m.number) % 64 / 4); p < m.Len(); p += 16 {
			v := m.Vehicle(p)
			if v.SetDirection(v.Direction().Turn(1)); p == 0 {
				t.movers[m.mover].dx, t.movers[m.mover].dy = v.Direction().Step()
			}
		}
	}
}

// quarter returns the moving consists in a range whose numbers are like n, modulo 4.
func (t *Traffic) quarter(n, from, to int) []quartered {
	return t.quarters[n&3][t.consists[from].quartersBefore[n&3]:t.consists[to].quartersBefore[n&3]]
}

// schedule adds a consist to the lists that a tick goes through. One that moves never stops.
func (t *Traffic) schedule(c *resolve.Consist) {
	n := c.Number()
	t.consists[n].Consist, t.consists[n].loading = c, c.Loading()
	next := scheduled{moversBefore: t.consists[n].moversBefore, quartersBefore: t.consists[n].quartersBefore}
	if c.Speed() > 0 {
		dx, dy := c.Front().Direction().Step()
		t.quarters[n%4] = append(t.quarters[n%4], quartered{c, uint32(n), uint32(len(t.movers))})
		t.movers = append(t.movers, mover{c, dx, dy})
		next.moversBefore++
		next.quartersBefore[n%4]++
	}
	t.consists = append(t.consists, next)
}

type scheduled struct {
	*resolve.Consist
	loading        bool
	moversBefore   int32
	quartersBefore [4]int32
}

type mover struct {
	*resolve.Consist
	dx, dy int32
}

type quartered struct {
	*resolve.Consist
	number, mover uint32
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
