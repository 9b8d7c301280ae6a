// Package state holds a consist and its circumstances as typed values, and
// builds it. Package statetext reads and writes the same as text.
package state

import (
	"cmp"
	"slices"
	"time"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// State is all that a lookup depends on. What it does not set is as for a new vehicle at rest.
type State struct {
	// Vehicles has one for each that is bought, front first.
	Vehicles []Vehicle
	// Settings are those of the world and the whole consist: see [OfWhole].
	Settings []Setting
	View     resolve.View
	// Seed decides the random bits that no Setting does.
	Seed uint64
}

// Vehicle is one purchase, with all its articulated parts.
type Vehicle struct {
	Type resolve.VehicleTypeID
	// Settings are applied in order, after those of the State: see [OfVehicle].
	Settings []Setting
}

// Setting gives a Quantity a value.
type Setting struct {
	Quantity *feature.Quantity
	Value    uint32
	// Part counts a Vehicle's parts from 1. 0 stands for all of them.
	Part int
	// Variable and Param say what is [feature.Supplied].
	Variable cargoset.Variable
	Param    uint32
	// Name stands for the Value of a subtype in text: see [State.NumberSubtypes].
	Name string
}

// Default returns the value that a Quantity has in a State that does not set it.
// The default [feature.Year], 0, stands for when the newest vehicle appears.
func Default(q *feature.Quantity) uint32 {
	switch q {
	case feature.FirstColour:
		return uint32(resolve.Blue)
	case feature.SecondColour:
		return uint32(resolve.Yellow)
	case feature.Direction:
		return uint32(spriteset.West)
	}
	return q.Default
}

// Get returns the value of one of the State's own Settings, or else its [Default] and false.
func (s State) Get(q *feature.Quantity) (uint32, bool) { return last(s.Settings, q) }

// Set replaces one of the State's own Settings. Copies of the State are not changed.
func (s *State) Set(q *feature.Quantity, value uint32) {
	s.Settings = slices.DeleteFunc(slices.Clone(s.Settings), func(old Setting) bool { return old.Quantity == q })
	s.Settings = append(s.Settings, Setting{Quantity: q, Value: value})
}

func (s State) value(q *feature.Quantity) uint32 {
	value, _ := s.Get(q)
	return value
}

func last(settings []Setting, q *feature.Quantity) (uint32, bool) {
	for _, setting := range slices.Backward(settings) {
		if setting.Quantity == q {
			return setting.Value, true
		}
	}
	return Default(q), false
}

// Date returns the day on which the consist is bought and shown.
func (s State) Date(catalog *resolve.Catalog) resolve.Date {
	days := resolve.Date(s.value(feature.DayOfYear))
	if year := s.value(feature.Year); year != 0 {
		return resolve.DateOf(int(year), time.January, 1) + days
	}
	var newest resolve.Date
	for _, v := range s.Vehicles {
		if t := catalog.VehicleType(v.Type); t != nil {
			newest = max(newest, t.Introduced)
		}
	}
	return cmp.Or(newest, resolve.DefaultDate) + days
}

// Livery returns the company and its colours.
func (s State) Livery() resolve.Livery {
	return resolve.Livery{
		Company: uint8(s.value(feature.Company)),
		First:   resolve.Colour(s.value(feature.FirstColour)),
		Second:  resolve.Colour(s.value(feature.SecondColour)),
	}
}
