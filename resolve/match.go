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
	// routines lists what has been asked of the match, the newest first.
	routines atomic.Pointer[routine]
	// blank is the form of a vehicle that has not been looked up. forms lists the
	// others: those of vehicles behind the front, and those of the front.
	blank form
	forms [2]atomic.Pointer[form]

	vehicleType *VehicleType
	env         *Environment // never nil
	cargo       *Cargo
	catalog     *Catalog
	poweredOn   TrackMask
	// trackNumbers has the set's own number for each of the Catalog's tracks.
	trackNumbers []uint8
	key          override.Key
	best         override.CargoOverride
	// rotor is the CargoSet for a helicopter's rotor.
	rotor cargoset.CargoSet
	found bool
}

func (c *Catalog) match(key override.Key) *match { return c.matches.Get(key) }

func (c *Catalog) newMatch(key override.Key) *match {
	t := &c.types[key.Vehicle]
	m := &match{key: key, catalog: c, vehicleType: t, env: cmp.Or(t.Environment, &noEnvironment), cargo: c.Cargo(key.Cargo)}
	m.poweredOn, m.trackNumbers = c.poweredOn(t), c.trackNumbers(t.Kind, m.env)
	m.blank = form{match: m, speedScale: t.Kind.speedScale()}
	if t.BuiltIn.Only {
		m.blank.kind = fixedForm // with no layers, whatever the make-up
	}
	m.best, m.found = c.table.Best(key)
	if rotor, _ := c.table.Best(override.Key{Vehicle: key.Vehicle, Engine: key.Vehicle, Cargo: override.NoCargo}); rotor.HasEngine {
		m.rotor = rotor.Set
	}
	return m
}

func (m *match) root(q request) cargoset.CargoSet {
	if q.rotor {
		return m.rotor
	}
	return m.best.Set
}

func (m *match) options(b *binder) compile.Options {
	opts := compile.Options{Binder: b, PassFailure: m.catalog.passesFailure(), Number: m.catalog.stages.number}
	if b.request.callback != 0 {
		opts.Want = compile.WantAnswer
	} else if m.stacks() {
		opts.Want = compile.WantStack
	}
	return opts
}

func (m *match) stacks() bool { return m.vehicleType.Flags&FlagSpriteStack != 0 }

func (c *Catalog) passesFailure() bool { return c.settings.Version < Version15 }
