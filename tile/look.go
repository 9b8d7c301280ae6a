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

// Look works out how a tile looks, and appends its Pieces to a Layout. Off the map there are none.
// It may write to the rest of that Layout's capacity.
func (m *Map) Look(to spriteset.Layout, at Point) (look Look) {
	s, t := &m.subject, m.site(at)
	if t != nil && t.still != 0 {
		look.Layout, look.Z = m.stills.append(to, t)
		return look
	}
	s.look.Layout = to
	if t != nil {
		s.draw(t)
	} else {
		s.drawBare(at)
	}
	// A copy of the whole would wait for the narrower writes that have just made it.
	look.Layout = s.look.Layout
	look.Z = s.look.Z
	look.BuiltIn = s.look.BuiltIn
	return look
}

func (s *subject) drawBare(at Point) {
	slope, height := s.m.Slope(at)
	s.slope, s.look.Z, s.look.BuiltIn = slope, int(height)*Level, BuiltIn{}
	s.drawLand(at)
}

// MenuLook returns the picture of a Type in a company's build menu, in one of its views.
func (m *Map) MenuLook(to spriteset.Layout, id TypeID, view uint8, owner resolve.Livery) Look {
	if m.catalog.Type(id) == nil {
		return Look{Layout: to}
	}
	s := m.inMenu(id, view, owner)
	s.look.Layout = to
	s.draw(s.self)
	return s.look
}

// inMenu makes a Type the subject.
func (m *Map) inMenu(id TypeID, view uint8, owner resolve.Livery) *subject {
	s, e := &m.subject, &m.catalog.entries[id]
	s.planned.building = Building{entry: e, town: m.countryside, buildingState: buildingState{built: m.Date(), owner: validOwner(owner), view: view}}
	s.plan(e, &s.planned.building, Point{}).self.flags |= isInMenu | isSurveyed
	return s
}

// draw adds a tile's Pieces to the subject's Look, and sets the rest of that.
func (s *subject) draw(t *site) {
	if !t.is(isSurveyed) {
		s.survey(t)
	}
	s.self, s.slope = t, t.slope
	s.look.Z, s.look.BuiltIn = int(t.height)*Level, BuiltIn{}
	if t.draw != nil {
		t.draw(s)
	}
	if len(s.undo) > 0 {
		s.undoStores()
	}
}

func (s *subject) survey(t *site) {
	t.slope, t.height = s.m.Slope(t.point())
	t.flags |= isSurveyed
	if s.m.isOpenWater(t.point()) {
		t.flags |= isInWater
	}
	s.used = true
}

// addLayout adds the Pieces that the subject's graph gives, and reports whether it gave a Layout.
// colour is the map for those that take the building's.
func (s *subject) addLayout(colour spriteset.SpriteID) (ok bool) {
	t := s.self
	if p := t.programs[layoutSlot]; p != nil && p.Still != nil {
		s.look.Layout = p.Still.Append(s.look.Layout, nil, colour)
		return true
	}
	s.look.Layout, ok = s.evaluator.AppendLayout(s.look.Layout, &t.questions().layout, &t.programs[layoutSlot], colour)
	return ok
}

func (s *subject) addGround(sprite uint32) {
	s.look.Layout = append(s.look.Layout, spriteset.Piece{Sprite: spriteset.SpriteID(sprite)})
}

func (s *subject) addRecoloured(sprite uint32, recolour spriteset.SpriteID) {
	s.look.Layout = append(s.look.Layout, spriteset.Piece{Sprite: spriteset.SpriteID(sprite), Recolour: recolour})
}

// moveDown takes the Pieces from one place on, and puts them in at an earlier one.
func (s *subject) moveDown(to, from int) {
	pieces := s.look.Layout
	for ; from < len(pieces); from, to = from+1, to+1 {
		piece := pieces[from]
		copy(pieces[to+1:from+1], pieces[to:from])
		pieces[to] = piece
	}
}
