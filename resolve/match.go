package resolve

import (
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/override"
)

// match is the best CargoOverride for a key, with the programs compiled from
// it so far. Vehicles hold on to theirs, so a lookup never goes to the cache.
type match struct {
	vehicleType *VehicleType
	key         override.Key
	// cargoSlot is the key's cargo, or for the purchase list the type's own.
	cargoSlot CargoType
	found     bool
	cargo     *Cargo
	catalog   *Catalog
	env       *environment
	badges    []badge
	poweredOn TrackMask

	graph eval.Graph
	// rotor is nil but for a helicopter.
	rotor *eval.Graph
	best  override.CargoOverride
}

func (c *Catalog) match(key override.Key) *match { return c.matches.Get(key) }

func (c *Catalog) newMatch(key override.Key) *match {
	m := c.matchless(key.Vehicle, key.Cargo)
	m.key = key
	m.best, m.found = c.table.Best(key)
	t := m.vehicleType
	table, stacks := feature.Vehicles[t.Kind], t.Flags&FlagSpriteStack != 0
	if key.Cargo == override.Purchase {
		table = table.Unbuilt
	}
	m.graph = eval.Graph{Root: m.best.Set, Table: table, Stacks: stacks}
	if t.Kind == Aircraft {
		m.rotor = &eval.Graph{Table: table, Stacks: stacks}
		if rotor, _ := c.table.Best(override.Key{Vehicle: key.Vehicle, Engine: key.Vehicle, Cargo: override.NoCargo}); rotor.HasEngine {
			m.rotor.Root = rotor.Set
		}
	}
	return m
}

// matchless returns what a match knows of a type and cargo, with no CargoOverride.
func (c *Catalog) matchless(id VehicleTypeID, cargo CargoType) *match {
	t := &c.types[id]
	if cargo == override.Purchase {
		cargo = t.Cargo
	}
	return &match{
		vehicleType: t, key: override.Key{Vehicle: id}, cargoSlot: cargo, cargo: c.Cargo(cargo), catalog: c,
		env: c.environments[t.Environment], badges: c.badges[id], poweredOn: c.poweredOn(t),
	}
}
