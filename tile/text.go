package tile

import (
	"strings"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// Name returns the name of what stands on a tile, or "". A house's may depend on its state.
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

// MenuName returns the name of a Type in the build menu today. A house's set may choose another than [Type.Name].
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

// Description returns what a set says of a Type in the build menu today. It may be empty, or have several lines.
func (m *Map) Description(id TypeID, view uint8) string {
	if m.catalog.Type(id) == nil || m.catalog.entries[id].description.Number == 0 {
		return ""
	}
	s := m.inMenu(id, view, resolve.Livery{})
	return s.text(s.self.description, 0)
}

// LayoutName returns what a set calls one of an airport's layouts, or "".
func (m *Map) LayoutName(id TypeID, layout uint8) string {
	if _, err := m.catalog.entry(id, KindAirport); err != nil {
		return ""
	}
	return m.inMenu(id, layout, resolve.Livery{}).text(feature.AirportLayoutName, 0)
}

// text returns the string that a callback names, or "".
func (s *subject) text(callback feature.TileCallback, param uint32) string {
	t := s.self
	if !t.answers(callback) {
		return ""
	}
	s.params = [...]uint32{param, 0}
	walked := s.evaluator.Walk(&t.questions().other, feature.Question{Callback: callback.Number})
	s.params = [2]uint32{}
	s.undoStores()
	if id, stack, ok := feature.NamedText(walked, s.m.catalog.rules.Version); ok {
		return t.text(id, stack)
	}
	return ""
}

func (e *entry) text(id uint16, stack []uint32) string {
	if e.Environment == nil || e.Environment.Texts == nil {
		return ""
	}
	return strings.TrimSpace(e.Environment.Texts.Text(id, stack))
}
