package resolve

import (
	"cmp"
	"sync/atomic"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/cargoset/compile"
	"github.com/newgrf-go/newgrf/override"
)

// match is the best CargoOverride for a key, with the programs compiled from
// it so far. Vehicles hold on to theirs, so a lookup never goes to the cache.
type match struct {
	// routines has one for each task, for vehicles behind the front and then for the front.
	routines [2][tasks]atomic.Pointer[routine]

	vehicleType *VehicleType
	env         *Environment // never nil
	cargo       *Cargo
	catalog     *Catalog
	poweredOn   TrackMask
	key         override.Key
	best        override.CargoOverride
	// rotor is the CargoSet for a helicopter's rotor.
	rotor cargoset.CargoSet
	found bool
}

func (c *Catalog) match(key override.Key) *match { return c.matches.Get(key) }

func (c *Catalog) newMatch(key override.Key) *match {
	t := &c.types[key.Vehicle]
	m := &match{key: key, catalog: c, vehicleType: t, env: cmp.Or(t.Environment, &noEnvironment), cargo: c.Cargo(key.Cargo)}
	m.poweredOn = c.poweredOn(t)
	m.best, m.found = c.table.Best(key)
	if rotor, _ := c.table.Best(override.Key{Vehicle: key.Vehicle, Engine: key.Vehicle, Cargo: override.NoCargo}); rotor.HasEngine {
		m.rotor = rotor.Set
	}
	return m
}

// task is something that is asked of vehicles often enough to be worth
// compiling. The purchase list and the callbacks that shape a consist are not:
// a walk costs less than compiling would save.
type task uint8

const (
	// The first tasks are the sprites for each of compiledViews.
	rotorTask    task = task(len(compiledViews)) // on the map
	recolourTask      = rotorTask + 1
	tasks             = recolourTask + 1
)

var compiledViews = [...]View{OnMap, InDepotView, InDetails, InList}

func (t task) request() request {
	switch t {
	case rotorTask:
		return request{rotor: true}
	case recolourTask:
		return request{callback: CallbackRecolour}
	}
	return request{param: uint32(compiledViews[t])}
}

// routine is a task, compiled.
type routine struct {
	// layers is empty if the match cannot be compiled.
	layers []*compile.Program
	// reads has a bit for each slot that a layer reads.
	reads uint32
	// first backs layers in the usual case, so that it is on the same cache line.
	first [1]*compile.Program
}

func (m *match) routine(t task, front bool) *routine {
	slot := &m.routines[bit(front)][t]
	if r := slot.Load(); r != nil {
		return r
	}
	return m.compile(slot, t, front)
}

// compile may run on several goroutines at once for one slot. They make equal routines.
func (m *match) compile(slot *atomic.Pointer[routine], t task, front bool) *routine {
	r := new(routine)
	r.layers = r.first[:0]
	for q := t.request(); len(r.layers) < MaxLayers; q.param += nextLayer {
		program, err := compile.Compile(m.root(q), m.options(&binder{match: m, request: q, front: front}))
		if err != nil {
			r = new(routine)
			break
		}
		r.layers, r.reads = append(r.layers, program), r.reads|program.Reads
		if !program.MayStack {
			break
		}
	}
	slot.Store(r)
	return r
}

func (m *match) root(q request) cargoset.CargoSet {
	if q.rotor {
		return m.rotor
	}
	return m.best.Set
}

func (m *match) options(b *binder) compile.Options {
	isCallback := b.request.callback != 0
	return compile.Options{
		Binder:       b,
		PassFailure:  m.catalog.passesFailure(),
		WantAnswer:   isCallback,
		WantRegister: !isCallback && m.stacks(),
		Number:       func(s *cargoset.Sprites) uint32 { return m.catalog.setNumbers[s] },
	}
}

func (m *match) stacks() bool { return m.vehicleType.Flags&FlagSpriteStack != 0 }

func (c *Catalog) passesFailure() bool { return c.settings.Version < Version15 }
