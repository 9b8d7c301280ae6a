package tile

import (
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file has what houses and industries share.

// Finished is the last stage of construction. The first is 0.
const Finished = 3

func (t *site) hasStages() bool { return t.kind == KindHouse || t.kind == KindIndustryTile }

// Stage returns how far the construction of a house's or an industry's tile has come. Any other tile is [Finished].
func (m *Map) Stage(at Point) uint8 {
	if t := m.site(at); t != nil && t.hasStages() {
		return t.stage
	}
	return Finished
}

// SetStage puts a house or an industry at the start of a stage of construction, and asks its set nothing.
// The tile loop takes it on from there.
func (b *Building) SetStage(stage uint8) {
	b.set(feature.HouseWork, 0, 0, 0)
	for t := range b.sites {
		if t.kind == KindIndustryTile {
			t.counter = 0
		}
		if t.hasStages() {
			b.town.m.setStage(t, stage)
		}
	}
}

// setStage lets the tiles around keep their programs, since no variable gives another tile's stage.
func (m *Map) setStage(t *site, stage uint8) {
	if stage = min(stage, Finished); stage != t.stage {
		t.stage = stage
		m.forget(t)
		m.touch(t)
	}
}

// Built returns the day on which it was built or, for a house, finished.
func (b *Building) Built() resolve.Date { return b.built }

// Random returns the bits that its tiles share.
func (b *Building) Random() uint16 { return b.random }

// askedFoundation is for the Kinds that level their tiles unless a callback forbids it.
func askedFoundation(callback feature.TileCallback) func(*subject, Slope) foundation {
	return func(s *subject, _ Slope) foundation {
		if s.ask(callback, 0, 0, foundationSlot) == 0 {
			return noFoundation
		}
		return levelled
	}
}

func (s *subject) addAskedFoundation() {
	if !s.self.asksFoundation || s.foundation(s.slope) == levelled {
		s.addFoundation(levelled)
	}
}

// cargoLabel returns that of the cargo which the subject's set knows by a number, or 0.
func (s *subject) cargoLabel(number uint32) uint32 {
	return s.m.catalog.cargoOf(s.self.entry, number).Uint32()
}

func (c *Catalog) cargoOf(e *entry, number uint32) resolve.Label {
	if env := e.Environment; env != nil && env.CargoTable != nil {
		if uint64(number) >= uint64(len(env.CargoTable)) {
			return ""
		}
		return env.CargoTable[number]
	}
	if cargo := c.game.Cargo(resolve.CargoType(number)); cargo != nil && number < game.MaxCargoes {
		return cargo.Label
	}
	return ""
}

// Name returns that of what stands on a tile, or "". A house's may depend on its state.
func (m *Map) Name(at Point) string {
	switch t := m.site(at); {
	case t == nil:
		return ""
	case t.kind == KindIndustryTile:
		return t.building.entry.Name
	default:
		return m.about(t).name(t.stage == Finished)
	}
}

// MenuName returns that of a Type in the build menu today. A house's set may choose another than [Type.Name].
func (m *Map) MenuName(id TypeID) string {
	if m.catalog.Type(id) == nil {
		return ""
	}
	s := m.inMenu(id, 0, resolve.Livery{})
	s.self.stage = Finished
	return s.name(true)
}

func (s *subject) name(isFinished bool) string {
	if s.self.kind == KindHouse {
		if name := s.text(feature.HouseName, feature.Bit(isFinished)); name != "" && name != game.UndefinedText {
			return name
		}
	}
	return s.self.Name
}
