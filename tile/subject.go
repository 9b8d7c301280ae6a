package tile

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/compile"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/spriteset"
)

// subject is the tile that a question is about. It implements [eval.Subject].
type subject struct {
	m    *Map
	self *site
	// look is the one being drawn, and slope that of its surface.
	look  Look
	slope Slope
	// params are those of the callback being asked.
	params [2]uint32

	// used is set once any tile may keep something for its make-up.
	used bool
	// needs collects the events that could change what is read. Others' state is watched only while watching is set.
	needs    feature.Changes
	watching bool

	// lasting is set while what is stored is to stay. Otherwise undo has what to put back.
	lasting bool
	undo    []stored

	planned struct {
		site     site
		building Building
	}
	track     trackQuery
	unkept    *compile.Program
	evaluator eval.TileEvaluator
}

func (s *subject) init(m *Map) {
	s.m = m
	s.evaluator.Init(&m.catalog.rules, s)
	s.evaluator.Walker.Storage = s
}

// about makes a tile the subject.
func (m *Map) about(t *site) *subject {
	s := &m.subject
	s.self, s.used = t, true
	return s
}

// plan makes the subject a tile that is not built, for the callbacks that check a site. b is not on the Map either.
func (s *subject) plan(e *entry, b *Building, at Point) *subject {
	s.planned.site = site{entry: e, building: b, at: spotOf(at), flags: isUnbuilt}
	s.self = &s.planned.site
	return s
}

// ask puts a callback, and gives [cargoset.Failed] if the Type does not answer it. Use it for
// what shapes a Look or checks a site: whatever the callback stores is put back.
// A slot must always be used with the same callback.
func (s *subject) ask(callback feature.TileCallback, param1, param2 uint32, in slot) cargoset.Answer {
	t := s.self
	if !t.answers(callback) {
		return cargoset.Failed
	}
	s.params = [...]uint32{param1, param2}
	answer := cargoset.Answer(s.evaluator.Result(&t.questions().other, feature.Question{Callback: callback.Number}, s.kept(in)).Value)
	s.params = [2]uint32{}
	if len(s.undo) > 0 {
		s.undoStores()
	}
	return answer
}

// run is ask for a callback that is part of the game's running, so that what it stores stays.
func (s *subject) run(callback feature.TileCallback, param1, param2 uint32, in slot) cargoset.Answer {
	s.lasting = true
	answer := s.ask(callback, param1, param2, in)
	s.lasting = false
	return answer
}

// sprites returns the run that a graph gives, whose Count is 0 if there is none.
func (s *subject) sprites(g *eval.Graph, q feature.Question, in slot) spriteset.Subset {
	return s.m.catalog.subsets[s.evaluator.Result(g, q, s.kept(in)).Number]
}

func (s *subject) kept(in slot) **compile.Program {
	if in == noSlot {
		s.unkept = nil
		return &s.unkept
	}
	return &s.self.programs[in]
}

// Read returns one quantity, and notes what could change it.
func (s *subject) Read(in *feature.Input) uint32 {
	q, t := in.Quantity, s.self
	s.needs |= q.Changes &^ (feature.WithMakeUp | feature.WithType | feature.WithTile)
	at := t.point()
	if in.Place != (feature.Place{}) {
		at, t = s.lookAt(in.Place, q.Changes)
	}
	return readers[q.Index](s, place{at, t}, in)
}

// lookAt returns another tile, and what stands there or nil. changes are those of what will be read.
func (s *subject) lookAt(place feature.Place, changes feature.Changes) (Point, *site) {
	self := s.self
	at := self.point()
	if place.From == feature.Parent {
		at = self.building.north.point()
	}
	at = at.Add(place.Tiles())
	distance := uint8(min(at.area().distance(self.point()), 0xFF))
	self.reach = max(self.reach, distance)
	s.m.tracking.reach = max(s.m.tracking.reach, distance)
	at = s.m.wrap(at)
	t := s.m.site(at)
	if t != nil && changes&^(feature.WithMakeUp|feature.WithType) != 0 {
		s.watchOther(t, distance, changes)
	}
	return at, t
}

func (s *subject) watchOther(t *site, distance uint8, changes feature.Changes) {
	if !s.watching {
		return
	}
	s.needs |= feature.WithNeighbour
	t.seenFrom = max(t.seenFrom, distance)
	if b := t.building; b != nil {
		b.needs |= changes | s.needs
		b.town.needs |= changes | s.needs
	}
}

// town returns that of the subject's building, or else the nearest.
func (s *subject) town() *Town {
	if b := s.self.building; b != nil {
		return b.town
	}
	return s.nearestTown()
}

func (s *subject) nearestTown() *Town {
	m, t := s.m, s.self
	switch {
	case len(m.towns) == 0:
		return m.countryside
	case t.nearest == 0:
		t.nearest, m.keepsNearest = uint16(m.nearestTown(t.point()).index+1), true
	}
	return m.towns[t.nearest-1]
}

// Load puts what programs read directly into a Machine's slots.
func (s *subject) Load(m *compile.Machine) {
	t := s.self
	m.Slots[0] = uint32(t.frame) | uint32(t.random)<<8 | uint32(t.triggers)<<16
	m.Slots[1], m.Slots[2] = s.params[0], s.params[1]
	if t.kind == KindStation {
		loadPlatform(t, m)
	}
}

// Locate says where a program finds a quantity.
func (s *subject) Locate(in *feature.Input) compile.Location {
	at := compile.Location{Most: in.Quantity.Most}
	switch in.Quantity {
	case feature.Company:
		at.Most = waterOwner
	case feature.Frame:
		at.Stored = true
	case feature.TileRandom:
		at.Stored, at.Shift = true, 8
	case feature.TileTriggers:
		at.Stored, at.Shift = true, 16
	case feature.FirstParam:
		at.Stored, at.Slot = true, 1
	case feature.SecondParam:
		at.Stored, at.Slot = true, 2
	case feature.BuildingRandom:
		at.Stored, at.Slot = s.self.kind == KindStation, stationRandomSlot
	case feature.ShownCargo:
		at.Stored, at.Slot = s.self.kind == KindStation, shownCargoSlot
	case feature.ShownAmount:
		at.Stored, at.Slot = true, shownAmountSlot
	}
	at.Stored = at.Stored && in.Place == (feature.Place{})
	return at
}

// Number returns the Catalog's number for a SpriteSet.
func (s *subject) Number(set *cargoset.Sprites) uint32 { return s.m.catalog.numbers[set] }

// Numbering is always 0, since no program passes from one Catalog to another.
func (s *subject) Numbering() uint32 { return 0 }
