package render

import (
	"image"
	"iter"
	"slices"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Scene lays vehicles out as the game does. Fill it, draw it, [Scene.Reset] it
// and fill it again: once it has grown to a frame's size it allocates nothing.
// It belongs to one goroutine at a time.
type Scene struct {
	version    resolve.Version
	placements []Placement
	// order holds each placement's depth above its index, so that sorting plain
	// numbers gives the drawing order and keeps a vehicle's layers in sequence.
	order  []int64
	sorted bool
}

// Placement is one sprite to draw.
type Placement struct {
	Layer Layer
	// Shadow is set if the sprite's shape is to darken the ground by a quarter.
	Shadow bool

	anchor, centre point
	standIn        standIn
}

// At returns where the sprite's anchor goes, relative to the world's origin.
func (p *Placement) At(zoom pixel.Zoom) image.Point { return p.anchor.at(zoom) }

// NewScene returns an empty Scene for the vehicles of a Catalog.
func NewScene(catalog *resolve.Catalog) *Scene {
	return &Scene{version: catalog.Settings().Version}
}

// Reset empties the scene and keeps its memory.
func (s *Scene) Reset() { s.placements, s.order = s.placements[:0], s.order[:0] }

// Placements yields the scene's sprites from back to front.
func (s *Scene) Placements() iter.Seq[*Placement] {
	return func(yield func(*Placement) bool) {
		if !s.sorted {
			slices.Sort(s.order)
			s.sorted = true
		}
		for _, entry := range s.order {
			if !yield(&s.placements[uint32(entry)]) {
				return
			}
		}
	}
}

// Add puts a figure on the map. Figures may be added in any order.
func (s *Scene) Add(f *Figure) {
	if f.Type.Kind == resolve.Aircraft {
		// The sun stands a little to the south-east.
		shade := Position{X: f.At.X, Y: f.At.Y - (f.At.Z-f.Ground)>>3, Z: f.Ground}
		s.addLayers(f.Layers, Placement{Shadow: true, anchor: project(shade)}, min(depth(shade), depth(f.At)))
	}
	centre := f.At
	if f.Type.Kind == resolve.Road {
		centre = advance(centre, f.Direction, (resolve.FullLength-f.length())/2-f.setBack(s.version))
	}
	s.addBody(f, project(f.anchor(s.version)), project(centre), depth(f.At))
}

// depth grows towards the viewer.
func depth(p Position) int32 { return p.X + p.Y + p.Z }

// AddRow lines figures up on straight track, behind the first one's position
// and in its direction. It sets the position and direction of the others.
func (s *Scene) AddRow(figures []Figure) {
	for i := range figures {
		f := &figures[i]
		if i > 0 {
			ahead := &figures[i-1]
			f.Direction = ahead.Direction
			steps := Spacing(f.Type.Kind, uint8(ahead.length()), uint8(f.length()))
			if f.Type.Kind == resolve.Road {
				// Roads cross tiles only in bends. Version 15 shifts parts for
				// those, which on a straight would pull them apart.
				steps += ahead.setBack(s.version) - f.setBack(s.version)
			}
			f.At = advance(ahead.At, f.Direction, -steps)
		}
		s.Add(f)
	}
}

// AddDepotRow lays figures out as the game's depot window does: facing west,
// from the origin to the right, each drawn over the one before. Their layers
// should be those of the depot view.
func (s *Scene) AddDepotRow(figures []Figure) {
	left := 0
	for _, f := range figures {
		f.Direction = spriteset.West
		anchor, width := f.inDepot()
		anchor.x += left
		s.addBody(&f, anchor, point{left + width/2, anchor.y + 2*finest}, 0)
		left += width
	}
}

func (s *Scene) addBody(f *Figure, anchor, centre point, depth int32) {
	body := standIn{wagonShape, uint8(f.length()), f.Direction}
	switch f.Type.Kind {
	case resolve.Ship:
		body.shape, body.length = hullShape, 22
	case resolve.Aircraft:
		body.shape = fuselageShape
	}
	s.addLayers(f.Layers, Placement{anchor: anchor, centre: centre, standIn: body}, depth)
	if len(f.Rotor) > 0 {
		// The game's own four frames are consecutive, so this turns with them.
		blades := standIn{rotorShape, 12, spriteset.Direction(f.Rotor[0].Sprite % 2)}
		s.addLayers(f.Rotor, Placement{anchor: anchor.raised(rotorHeight), centre: centre.raised(rotorHeight + 2), standIn: blades}, depth)
	}
}

// addLayers adds a stack. One stand-in is enough, so only the first layer has it.
func (s *Scene) addLayers(layers []Layer, p Placement, depth int32) {
	for _, p.Layer = range layers {
		s.order = append(s.order, int64(depth)<<32|int64(len(s.placements)))
		s.placements = append(s.placements, p)
		p.standIn = standIn{}
	}
	s.sorted = false
}
