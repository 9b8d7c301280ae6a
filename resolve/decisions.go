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
		game: new(newGlobals(&c.settings, 0)), self: &Vehicle{match: c.matchless(id, cargo)},
		env: d.match.env, rotor: d.Graph == d.match.rotor,
	}
}

// Settling returns the questions whose answers go into a quantity of the
// match's vehicle when its consist is made up. Most quantities have none.
func (d Decisions) Settling(q *feature.Quantity) (questions []feature.Question) {
	t := d.match.vehicleType
	property := func(p *feature.Property, has bool) {
		if has {
			questions = append(questions, feature.Question{Callback: feature.PropertyValue, Param1: uint32(p.In(feature.Number(t.Kind)))})
		}
	}
	callback := func(c Callback, answers bool) {
		if answers {
			questions = append(questions, feature.Question{Callback: c})
		}
	}
	switch q {
	case feature.Length:
		old := d.match.env.before8()
		property(feature.PropShortening, t.Kind.OnGround() && !old)
		callback(feature.Shortening, old && (t.Kind == Road || t.Kind == Train && t.Callbacks&AnswersLength != 0))
	case feature.Capacity:
		callback(feature.RefitCapacity, t.Callbacks&AnswersCapacity != 0)
		property(feature.PropCapacity, true)
		property(feature.PropMailCapacity, t.Kind == Aircraft)
	case feature.TopSpeed:
		property(feature.PropSpeed, true)
	case feature.UserDataBehind:
		property(feature.PropUserData, t.Kind == Train)
	case feature.PoweredWagon:
		callback(feature.VisualEffect, t.Callbacks&AnswersVisualEffect != 0)
	}
	return questions
}
