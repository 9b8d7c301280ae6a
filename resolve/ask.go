package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// asker puts a callback that shapes a vehicle to its set. param is variable 10.
type asker func(v *Vehicle, callback Callback, param uint32) cargoset.Answer

// askAfresh shows the set the consist as it is now.
var askAfresh asker = func(v *Vehicle, callback Callback, param uint32) cargoset.Answer {
	return v.world().Callback(v, callback, param, 0)
}

// or returns the answer, or else a value for a callback that fails.
func (ask asker) or(otherwise uint16, v *Vehicle, callback Callback, param uint32) uint16 {
	return valueOr(ask(v, callback, param), otherwise)
}

func valueOr(answer cargoset.Answer, otherwise uint16) uint16 {
	if answer == cargoset.Failed {
		return otherwise
	}
	return uint16(answer)
}

// answerFor asks for a property that the caller must scale.
func (ask asker) answerFor(v *Vehicle, p *feature.Property) cargoset.Answer {
	return ask(v, feature.PropertyValue, uint32(p.In(feature.Number(v.kind()))))
}

func (ask asker) property(v *Vehicle, p *feature.Property, otherwise uint16) uint16 {
	return valueOr(ask.answerFor(v, p), otherwise)
}

// variableCache shows sets what the game's NewGRFCache does while it adds parts
// or tries out a refit: a vehicle's Cached variables keep the value
// that they had when first read, though the consist changes under them.
type variableCache struct {
	asked  *Vehicle
	inputs cargoset.Inputs
	values map[cachedVariable]uint32
}

type cachedVariable struct {
	of       *Vehicle
	variable cargoset.Variable
}

// ask is an asker. It takes the plain walk, since it matters which variables are read.
func (c *variableCache) ask(v *Vehicle, callback Callback, param uint32) cargoset.Answer {
	r := &v.world().Resolver
	g := r.aim(v, false)
	c.asked, c.inputs = v, r.evaluator.Inputs(g, feature.Question{Callback: callback, Param1: param})
	return r.evaluator.Walker.Walk(g.Root, c).Answer
}

// Read implements [cargoset.Inputs].
func (c *variableCache) Read(in *cargoset.Input) (uint32, bool) {
	if row := c.asked.match.graph.Table.Variable(in.Variable); row == nil || !row.Cached {
		return c.inputs.Read(in)
	}
	in.Bits = ^uint32(0)
	value, ok := c.inputs.Read(in)
	key := cachedVariable{c.asked, in.Variable}
	if in.Scope == cargoset.Parent {
		key.of = c.asked.consist.Front()
	}
	if first, known := c.values[key]; known {
		return first, ok
	}
	if c.values == nil {
		c.values = map[cachedVariable]uint32{}
	}
	c.values[key] = value
	return value, ok
}
