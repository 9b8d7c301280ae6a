package render

import (
	"image"
	"iter"
	"slices"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/resolve"
)

// Scene lays vehicles out as the game does. Fill it, draw it, [Scene.Reset] it
// and fill it again: once it has grown to a frame's size it allocates nothing.
// It belongs to one goroutine at a time.
type Scene struct {
	// Ground gives the height of the land, for aircraft's shadows. Nil means 0.
	Ground func(x, y int32) int32

	version    resolve.Version
	placements []Placement
	// order holds each placement's depth above its index, so that sorting plain
	// numbers gives the drawing order and keeps a vehicle's layers in sequence.
	order  []int64
	sorted bool
	// Scratch space for the vehicle being added.
	body, rotor [resolve.MaxLayers]resolve.Layer
}

// Placement is one sprite to draw.
type Placement struct {
	Layer resolve.Layer
	// Shadow is set if the sprite's shape is to darken the ground by a quarter.
	Shadow bool

	anchor, centre point
	placeholder    placeholder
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

// AddFleet puts a Fleet's vehicles on the map at their own positions, but for
// those that are hidden or out of view. After [resolve.Fleet.Update] it needs no
// lookups.
func (s *Scene) AddFleet(fleet *resolve.Fleet) {
	for c := range fleet.Consists() {
		for _, v := range c.Vehicles() {
			if v.InView() {
				s.addToMap(v, fleet.Layers)
			}
		}
	}
}

// AddConsist calls [Scene.AddVehicle] for each of a consist's vehicles.
func (s *Scene) AddConsist(r *resolve.Resolver, c *resolve.Consist) {
	for _, v := range c.Vehicles() {
		s.AddVehicle(r, v)
	}
}

// AddVehicle looks a vehicle up and puts it on the map at its own position,
// unless it is hidden. An aircraft brings its shadow and rotor, which need no
// positions of their own. Vehicles may be added in any order.
func (s *Scene) AddVehicle(r *resolve.Resolver, v *resolve.Vehicle) {
	s.addToMap(v, lookIn(r, resolve.OnMap))
}

// AddDepotView lays a consist out as the game's depot window does: from the
// origin to the right, each vehicle drawn over the one before. Turn it west
// first, as the game shows it.
func (s *Scene) AddDepotView(r *resolve.Resolver, c *resolve.Consist) {
	left := 0
	for _, v := range c.Vehicles() {
		if comesWithAircraft(v) {
			continue
		}
		at, width := inDepot(v)
		at.x += left
		look := lookIn(r, resolve.InDepotView)
		s.addBody(v, look(s.body[:0], v), look, at, point{left + width/2, at.y + 2*finest}, 0)
		left += width
	}
}

// lookup appends a vehicle's layers to dst.
type lookup func(dst []resolve.Layer, v *resolve.Vehicle) []resolve.Layer

func lookIn(r *resolve.Resolver, view resolve.View) lookup {
	return func(dst []resolve.Layer, v *resolve.Vehicle) []resolve.Layer { return r.Look(dst, v, view) }
}

func comesWithAircraft(v *resolve.Vehicle) bool {
	return v.Role() == resolve.Shadow || v.Role() == resolve.Rotor
}

func (s *Scene) addToMap(v *resolve.Vehicle, look lookup) {
	if v.Hidden() || comesWithAircraft(v) {
		return
	}
	layers, at := look(s.body[:0], v), v.Position()
	centre := at
	switch v.Type().Kind {
	case resolve.Aircraft:
		shade := s.shadowOf(at)
		s.addLayers(layers, Placement{Shadow: true, anchor: project(shade)}, min(depth(shade), depth(at)))
	case resolve.Road:
		centre = advance(at, v.Direction(), (resolve.FullLength-length(v))/2-setBack(v, s.version))
	}
	s.addBody(v, layers, look, project(anchor(v, s.version)), project(centre), depth(at))
}

// shadowOf returns where an aircraft's shadow falls: further aside the higher it flies.
func (s *Scene) shadowOf(at resolve.Position) resolve.Position {
	if s.Ground == nil {
		return resolve.Position{X: at.X, Y: at.Y - at.Z>>3}
	}
	y := at.Y - (at.Z-s.Ground(at.X, at.Y))>>3
	return resolve.Position{X: at.X, Y: y, Z: s.Ground(at.X, y)}
}

// depth grows towards the viewer.
func depth(p resolve.Position) int32 { return p.X + p.Y + p.Z }

func (s *Scene) addBody(v *resolve.Vehicle, layers []resolve.Layer, look lookup, at, centre point, depth int32) {
	s.addLayers(layers, Placement{anchor: at, centre: centre, placeholder: placeholderFor(v)}, depth)
	if !v.Type().Helicopter {
		return
	}
	if rotor := v.Consist().Vehicle(v.Consist().Len() - 1); rotor.Role() == resolve.Rotor {
		blades := Placement{anchor: at.raised(rotorHeight), centre: centre.raised(rotorHeight + 2), placeholder: placeholderFor(rotor)}
		s.addLayers(look(s.rotor[:0], rotor), blades, depth)
	}
}

// addLayers adds a stack. One placeholder is enough, so only the first layer has it.
func (s *Scene) addLayers(layers []resolve.Layer, p Placement, depth int32) {
	for _, p.Layer = range layers {
		s.order = append(s.order, int64(depth)<<32|int64(len(s.placements)))
		s.placements = append(s.placements, p)
		p.placeholder = placeholder{}
	}
	s.sorted = false
}
