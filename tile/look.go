package tile

import (
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Look is all that is drawn for a tile.
type Look struct {
	// Layout has its foundations, its ground and what stands there, with registers and colours applied.
	Layout spriteset.Layout
	// Z is the height that the Pieces count from: that of the lowest corner of its surface, on top of any foundation.
	Z int
	// BuiltIn is set if the tile shows one of the game's own buildings, which the Layout lacks.
	BuiltIn BuiltIn
}

// Look works out a tile's, and appends its Pieces to a Layout. Off the map there are none.
func (m *Map) Look(to spriteset.Layout, at Point) Look {
	s := &m.subject
	if t := m.site(at); t != nil {
		s.draw(to, t)
		return s.look
	}
	slope, height := m.Slope(at)
	s.slope, s.look = slope, Look{Layout: to, Z: int(height) * Level}
	s.drawLand(at)
	return s.look
}

// MenuLook returns the picture of a Type in a company's build menu, in one of its views.
func (m *Map) MenuLook(to spriteset.Layout, id TypeID, view uint8, owner resolve.Livery) Look {
	if m.catalog.Type(id) == nil {
		return Look{Layout: to}
	}
	s := m.inMenu(id, view, owner)
	s.draw(to, s.self)
	return s.look
}

// inMenu makes a Type the subject.
func (m *Map) inMenu(id TypeID, view uint8, owner resolve.Livery) *subject {
	s, e := &m.subject, &m.catalog.entries[id]
	s.planned.building = Building{entry: e, town: m.countryside, buildingState: buildingState{built: m.Date(), owner: validOwner(owner), view: view}}
	s.plan(e, &s.planned.building, Point{}).self.flags |= isInMenu | isSurveyed
	return s
}

// draw leaves a tile's Look in the subject.
func (s *subject) draw(to spriteset.Layout, t *site) {
	if !t.is(isSurveyed) {
		t.slope, t.height = s.m.Slope(t.point())
		t.flags |= isSurveyed
		s.used = true
	}
	s.self, s.slope, s.look = t, t.slope, Look{Layout: to, Z: int(t.height) * Level}
	if t.draw != nil {
		t.draw(s)
	}
	if len(s.undo) > 0 {
		s.undoStores()
	}
}

// addLayout adds the Pieces that the subject's graph gives, and reports whether it gave a Layout.
// colour is the map for those that take the building's.
func (s *subject) addLayout(colour spriteset.SpriteID) (ok bool) {
	t := s.self
	s.look.Layout, ok = s.evaluator.AppendLayout(s.look.Layout, &t.questions().layout, &t.programs[layoutSlot], colour)
	return ok
}

func (s *subject) addGround(sprite uint32) {
	s.look.Layout = append(s.look.Layout, spriteset.Piece{Sprite: spriteset.SpriteID(sprite)})
}
