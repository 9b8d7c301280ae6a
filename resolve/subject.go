package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/compile"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// subject is the vehicle that a lookup is about. It implements [eval.Subject].
type subject struct {
	game *globals
	// self has no consist if it stands for a type that is not yet bought.
	self *Vehicle
	// env is that of the set which asks.
	env *environment
	// parent is nil, unless it is not the front of the vehicle's own consist.
	parent *Vehicle
	rotor  bool
	// figuresHold is cleared for each lookup, if isResolvers says that someone does so.
	figuresHold, isResolvers bool
	figures                  *figureReader
}

// turnTo starts a lookup.
func (s *subject) turnTo(v *Vehicle) { s.self, s.figuresHold = v, false }

// Read returns one quantity.
func (s *subject) Read(in *feature.Input) uint32 {
	v := s.self
	if in.Place != (feature.Place{}) {
		v = s.at(in.Place)
	}
	q := &quantities[in.Quantity.Index]
	if q.read == nil {
		return v.words.get(q.field)
	}
	return q.read(s, v, in)
}

// at returns nil if there is no vehicle there.
func (s *subject) at(place feature.Place) *Vehicle {
	v := s.self
	switch {
	case place.From == feature.Parent && s.parent != nil:
		v = s.parent
	case place.From == feature.Parent:
		v = v.consist.vehicles[0]
	case place.From == feature.RunStart:
		for v.index > 0 && v.neighbour(-1).TypeID() == v.TypeID() {
			v = v.neighbour(-1)
		}
	}
	return v.neighbour(place.Offset)
}

// A Machine's slots hold the vehicle's words, and then these two of its consist.
const (
	motionSlot = uint8(len(words{})) + iota
	speedSlot  // with the consist's flags above
)

// Load puts what programs read directly into a Machine's slots.
func (s *subject) Load(m *compile.Machine) {
	if s.self.consist != nil {
		s.self.load(m)
	}
}

func (v *Vehicle) load(m *compile.Machine) {
	c := v.consist
	*(*words)(m.Slots[:]) = v.words
	m.Slots[motionSlot], m.Slots[speedSlot] = c.motion, uint32(c.speed)|uint32(c.flags)<<16
}

// Locate says where a program finds a quantity, and what a Fleet must watch for it.
func (s *subject) Locate(in *feature.Input) compile.Location {
	q := &quantities[in.Quantity.Index]
	at := compile.Location{Most: in.Quantity.Most, Needs: uint32(needsOf(in, q.gauge)), Gauge: uint8(q.gauge)}
	if q.field.mask != 0 && in.Place == (feature.Place{}) {
		at.Stored, at.Slot, at.Shift = true, q.field.word, q.field.shift
	}
	switch in.Quantity {
	case feature.Track:
		at.Most = uint32(s.self.match.catalog.lastTrack(s.self.kind()))
	case feature.Stage:
		at.Most = max(in.Param, 1) - 1
	}
	return at
}

// Number returns the Catalog's number for a SpriteSet.
func (s *subject) Number(set *cargoset.Sprites) uint32 {
	return s.self.match.catalog.stages.numbers[set]
}

// Numbering tells Catalogs apart.
func (s *subject) Numbering() uint32 { return s.self.match.catalog.stages.serial }
