package tile

import (
	"strings"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// Description returns what a set says of a Type in the build menu today. It may be empty, or have several lines.
func (m *Map) Description(id TypeID, view uint8) string {
	if m.catalog.Type(id) == nil || m.catalog.entries[id].description.Number == 0 {
		return ""
	}
	s := m.inMenu(id, view, resolve.Livery{})
	return s.text(s.self.description, 0)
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
