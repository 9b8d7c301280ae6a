package render

import "image"

// AddChildFromCorner lets the tests place a child as a Layout does, but on any Placement.
func (s *Scene) AddChildFromCorner(r *Renderer, parent Parent, p Placement, offset image.Point) {
	s.addChildFromCorner(r, parent, p, offset)
}
