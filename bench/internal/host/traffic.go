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

	tick uint
	// trains are indexed by Consist.Number.
	trains []train
	// visit is drive, bound once so that a tick allocates nothing.
	visit func(from, to int)
}

// Traffic returns the consists of the last frame, repeated until they have at
// least so many vehicles, with their looks up to date.
func (g *Game) Traffic(vehicles int) (*Traffic, error) {
	t, err := g.NewTraffic(vehicles)
	if err == nil {
		t.Update()
	}
	return t, err
}

// NewTraffic is [Game.Traffic] before any vehicle has been looked up.
func (g *Game) NewTraffic(vehicles int) (*Traffic, error) {
	if len(g.consists) == 0 {
		return nil, errors.New("the trace has no consists")
	}
	t := &Traffic{Fleet: g.Set.Catalog.NewFleet()}
	t.visit = t.drive
	t.SetDate(g.world.Date())
	t.SetTick(g.world.Tick())
	t.SetLivery(g.world.Livery())
	if err := lowerSnowLine(t.World); err != nil {
		return nil, err
	}
	for i := 0; i < len(g.consists) || len(t.Drawn) < vehicles; i++ {
		c, err := g.pose(t.World, &g.consists[i%len(g.consists)])
		if err != nil {
			return nil, err
		}
		if err := t.Add(c); err != nil {
			return nil, err
		}
		t.trains = append(t.trains, newTrain(c))
		for _, v := range c.Vehicles() {
			if v.Role() < resolve.Shadow {
				t.Drawn = append(t.Drawn, v)
			}
		}
	}
	return t, nil
}

// Reload loads the sets anew, so that nothing is compiled.
func (g *Game) Reload() error {
	set, err := g.open()
	if err != nil {
		return err
	}
	old := g.Set
	g.Set = set
	return old.Close()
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
	t.SetTick(t.Tick() + 1)
	t.tick++
	if t.tick%ticksPerDay == 0 {
		t.SetDate(t.Date() + 1)
	}
	for v, change := range t.Step(t.visit).All() {
		if change&resolve.NewCustomSprites != 0 && v.Role() != resolve.Rotor {
			changes++
		}
	}
	return changes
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

// warmUp is how many times longer than the measuring the same passes run before it.
// A game in progress has long since compiled what it looks up often.
const warmUp = 5

// median returns the nanoseconds of the median pass.
func (g *Game) median(pass func() time.Duration) float64 {
	for start := time.Now(); time.Since(start) < warmUp*g.TimeEach; {
		pass()
	}
	var passes []time.Duration
	for start := time.Now(); len(passes) == 0 || time.Since(start) < g.TimeEach; {
		passes = append(passes, pass())
	}
	slices.Sort(passes)
	return float64(passes[len(passes)/2])
}
