package render

import (
	"iter"

	"github.com/newgrf-go/newgrf/resolve"
)

// Boxes yields the Box of each sprite that has one, in the order of adding, as the game's view of bounding boxes shows them.
func (s *Scene) Boxes() iter.Seq[Box] {
	return func(yield func(Box) bool) {
		for _, b := range s.boxes {
			from := resolve.Position{X: b.Min[0], Y: b.Min[1], Z: b.Min[2]}
			size := resolve.Position{X: b.Max[0] - from.X + 1, Y: b.Max[1] - from.Y + 1, Z: b.Max[2] - from.Z + 1}
			if !yield(Box{from, size}) {
				return
			}
		}
	}
}
