package resolve

import (
	"iter"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/cargoset/compile"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Question names one walk, with no particular vehicle in mind.
type Question struct {
	// Key has [override.Purchase] as its cargo for the purchase list, where there is no vehicle.
	Key override.Key
	// Front is set if the vehicle is the first of its consist.
	Front bool
	// Rotor asks for a helicopter's rotor.
	Rotor bool
	// View and Layer count if Callback is 0, and otherwise Param does.
	View     View
	Layer    int
	Callback Callback
	Param    uint32
}

// Decisions returns every way that a walk can go, with all that is fixed for
// the Question worked out. Its inputs are calls, which [Resolver.Read] answers.
// It fails where [compile.Specialise] does.
func (c *Catalog) Decisions(q Question) (*compile.Decision, error) {
	if err := c.checkType(q.Key.Vehicle); err != nil {
		return nil, err
	}
	m := c.match(c.table.Simplify(q.Key))
	asked := request{callback: q.Callback, param: q.Param, rotor: q.Rotor}
	if q.Callback == 0 {
		asked.param = uint32(q.View)
	} else {
		q.Layer = 0
	}
	b := &binder{match: m, request: asked, front: q.Front, unbuilt: q.Key.Cargo == override.Purchase, symbolic: true}
	return compile.Specialise(m.root(asked), q.Layer, m.options(b))
}

// Program returns the compiled form of the vehicle's lookup on the map, for
// printing. It returns nil if the vehicle has none.
func (v *Vehicle) Program() *compile.Program {
	v.world().layers(v, OnMap)
	if f := v.form.Load(); f.kind != blankForm {
		return &f.program
	}
	return nil
}

// Subsets yields, once each, every Subset that a type's CargoOverrides lead to, in any state or view.
func (c *Catalog) Subsets(id VehicleTypeID) iter.Seq[spriteset.Subset] {
	return func(yield func(spriteset.Subset) bool) {
		var reached cargoset.Validator
		for _, o := range c.Overrides(id) {
			_ = reached.Validate(o.Set) // Build has found it valid
		}
		seen := map[spriteset.Subset]bool{}
		for _, set := range reached.Sprites {
			for _, stages := range [...][]spriteset.Subset{set.Loaded, set.Loading} {
				for _, subset := range stages {
					if !seen[subset] && !yield(subset) {
						return
					}
					seen[subset] = true
				}
			}
		}
	}
}
