package resolve

import (
	"fmt"

	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/override"
)

// Decisions is a match as package inspect sees it, to work out every way that its walks can go.
type Decisions struct {
	Graph *eval.Graph
	match *match
}

// Decisions returns the best match for a key, or with rotor set a helicopter's
// match for its rotor. The key's cargo is [override.Purchase] for the purchase list.
func (c *Catalog) Decisions(key override.Key, rotor bool) (Decisions, error) {
	if err := c.checkType(key.Vehicle); err != nil {
		return Decisions{}, err
	}
	m := c.match(c.table.Simplify(key))
	switch {
	case !rotor:
		return Decisions{&m.graph, m}, nil
	case m.rotor == nil:
		return Decisions{}, fmt.Errorf("%s has no rotor", c.describe(key.Vehicle))
	}
	return Decisions{m.rotor, m}, nil
}

// Of returns the quantities of a vehicle of the same Catalog, as the match's set reads them.
func (d Decisions) Of(v *Vehicle) feature.Subject {
	return &subject{game: &v.world().globals, self: v, env: d.match.env, rotor: d.Graph == d.match.rotor}
}

// OfType is [Decisions.Of] for those quantities that need no vehicle: the fixed
// ones, and those that follow from a type and cargo.
func (d Decisions) OfType(id VehicleTypeID, cargo CargoType) feature.Subject {
	c := d.match.catalog
	return &subject{
		game: &globals{settings: &c.settings}, self: &Vehicle{match: c.matchless(id, cargo)},
		env: d.match.env, rotor: d.Graph == d.match.rotor,
	}
}
