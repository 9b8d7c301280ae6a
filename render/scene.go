package render

import (
	"image"
	"iter"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/render/internal/order"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// Scene lays sprites out as the game does: first the ground, then all that has a
// [Box] from back to front, each with its children. Where boxes leave that open,
// the order of adding decides.
//
// Fill it, draw it, [Scene.Reset] it and fill it again: once it has grown to a
// frame's size it allocates nothing. It belongs to one goroutine at a time.
type Scene struct {
	// Ground gives the height of the land, for aircraft's shadows. Nil means that of the Map that was added, or 0.
	Ground func(x, y int32) int32
	// Tick sets the colours of water, fire and lights. [Scene.AddMap] and [Scene.AddFleet] set it to theirs.
	Tick uint16

	version resolve.Version
	climate resolve.Climate
	view    view
	land    *tile.Map
	// bareEarth may be a set's.
	bareEarth spriteset.SpriteID

	placements []Placement
	ground     chain
	// boxes and chains go together.
	boxes  []order.Box
	chains []chain
	sorter order.Sorter
	// sorted numbers the boxes from back to front, unless there are more of them by now.
	sorted []int32
	// Scratch space for the vehicle or tile being added.
	pieces      spriteset.Layout
	body, rotor [resolve.MaxLayers]resolve.Layer
}

// Placement is one sprite to draw.
type Placement struct {
	Layer resolve.Layer
	// Owner says whose it is: a [*resolve.Vehicle], or whatever the host gave.
	// A pointer costs no allocation. For a tile's, see [Placement.Tile].
	Owner any
	// Crop, unless empty, is the only part to draw, in pixels at normal size from the anchor.
	Crop image.Rectangle
	// Shadow is set if the sprite's shape is to darken what lies under it by a
	// quarter. The game shows transparent buildings that way too.
	Shadow bool
	// Glass is set if the sprite's shape is to apply the Layer's Recolour to what lies under it.
	Glass bool

	isTile         bool
	tile           [2]uint16
	placeholder    placeholder
	next           int32
	anchor, centre point
}

// At returns where the sprite's anchor goes, relative to the world's origin.
func (p *Placement) At(zoom pixel.Zoom) image.Point { return p.anchor.at(zoom) }

// chain lists placements that are drawn in turn. It counts them from 1, so 0 ends it.
type chain struct{ first, last int32 }

// Box is the room that a sprite takes up in the world, by which it is sorted.
type Box struct {
	// Min is the northern corner, at the bottom.
	Min, Size resolve.Position
}

// Parent is a sprite with a Box, which others can be drawn with. It is valid until [Scene.Reset].
type Parent struct {
	box    int32 // from 1
	sprite spriteset.SpriteID
	anchor point
}

// Shown reports whether the sprite is in view. As in the game, no child is drawn without it.
func (p Parent) Shown() bool { return p.box != 0 }

// NewScene returns an empty Scene for the game of a Catalog.
func NewScene(catalog *resolve.Catalog) *Scene {
	return &Scene{version: catalog.Settings().Version, climate: catalog.Settings().Climate, bareEarth: catalog.Replaced(game.BareSprites)}
}

// Reset empties the scene. It keeps its memory and its view.
func (s *Scene) Reset() {
	clear(s.placements) // lets go of the owners
	s.land = nil
	s.placements, s.boxes, s.chains, s.sorted, s.ground = s.placements[:0], s.boxes[:0], s.chains[:0], s.sorted[:0], chain{}
}

// Cycle returns the animated colours at the scene's Tick.
func (s *Scene) Cycle() pixel.Cycle { return pixel.CycleAt(s.Tick, s.climate) }

// AddGround adds a sprite that lies under all that have boxes, and over the
// ground added before it. Its anchor is offset from a place by some pixels at
// normal size.
func (s *Scene) AddGround(p Placement, at resolve.Position, offset image.Point) {
	p.anchor = project(at).moved(offset)
	s.addVisible(&s.ground, &p)
}

// Add adds a sprite that is anchored at a place, and sorted by a box.
func (s *Scene) Add(p Placement, at resolve.Position, box Box) Parent {
	p.anchor = project(at)
	return s.addParent(&p, box)
}

// AddChild adds a sprite that is drawn straight after its parent and the parent's
// earlier children, such as the ground on a foundation. Its anchor is offset from
// the parent's by some pixels at normal size.
func (s *Scene) AddChild(parent Parent, p Placement, offset image.Point) {
	if parent.Shown() {
		p.anchor = parent.anchor.moved(offset)
		s.addVisible(&s.chains[parent.box-1], &p)
	}
}

// addChildFromCorner is [Scene.AddChild] with an offset from the top left corner
// of the parent's sprite, as in a set's layouts. It asks r where that is.
func (s *Scene) addChildFromCorner(r *Renderer, parent Parent, p Placement, offset image.Point) {
	if !parent.Shown() {
		return
	}
	corner, own := r.extentOf(parent.sprite).Min, r.extentOf(p.Layer.Sprite).Min
	// GfxBlitter rounds the sum of the two corners up. A bitmap's own corner is rounded up already.
	settle := func(parent, own int) int {
		scale := (r.options.Zoom - pixel.Zoom4x).Scale
		return (pixel.Zoom4x - r.options.Zoom).Scale(scale(parent+own) - scale(own))
	}
	at := parent.anchor.moved(offset)
	p.anchor = point{settle(at.x+corner.X, own.X), settle(at.y+corner.Y, own.Y)}
	s.addVisible(&s.chains[parent.box-1], &p)
}

func (s *Scene) addParent(p *Placement, box Box) Parent {
	var c chain
	s.addVisible(&c, p)
	if c.first == 0 {
		return Parent{}
	}
	from, size := box.Min, box.Size
	s.boxes = append(s.boxes, order.Box{
		Min: [3]int32{from.X, from.Y, from.Z},
		Max: [3]int32{from.X + size.X - 1, from.Y + size.Y - 1, from.Z + size.Z - 1},
	})
	s.chains = append(s.chains, c)
	return Parent{int32(len(s.chains)), p.Layer.Sprite, p.anchor}
}

// addVisible appends a placement to a chain, if it is in view.
func (s *Scene) addVisible(c *chain, p *Placement) {
	if !s.view.shows(p) {
		return
	}
	if p.Glass && p.Layer.Recolour == game.DarkenRecolour {
		p.Glass, p.Shadow = false, true
	}
	p.next = 0
	s.placements = append(s.placements, *p)
	number := int32(len(s.placements))
	if c.first == 0 {
		c.first = number
	} else {
		s.placements[c.last-1].next = number
	}
	c.last = number
}

// Placements yields the scene's sprites from back to front. They are valid until the scene next changes.
func (s *Scene) Placements() iter.Seq[*Placement] {
	return func(yield func(*Placement) bool) {
		if len(s.sorted) != len(s.boxes) {
			s.sorted = s.sorter.Sort(s.sorted[:0], s.boxes)
		}
		for next, rest := s.ground.first, s.sorted; next != 0 || len(rest) > 0; {
			if next == 0 {
				next, rest = s.chains[rest[0]].first, rest[1:]
			}
			p := &s.placements[next-1]
			if !yield(p) {
				return
			}
			next = p.next
		}
	}
}
