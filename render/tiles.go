package render

import (
	"image"
	"iter"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// AddMap adds the tiles of a Map that are in view, or with no view all of them.
// Add it before the vehicles, as the game does: their shadows then fall on its land.
// Draw the scene with the same Renderer.
func (s *Scene) AddMap(r *Renderer, m *tile.Map) {
	s.Tick, s.land = m.Ticks(), m
	for at := range s.TilesInView(m) {
		look := m.Look(s.pieces[:0], at)
		s.pieces = look.Layout
		s.AddLook(r, at, look)
	}
}

// These are in pixels at normal size.
const (
	// A row of tiles on the screen has those with the same X + Y, and a column those with the same Y - X.
	rowHeight   = 16
	columnWidth = 32
	// The game's ViewportAddLandscape takes a tile's sprites to reach this far above and below its north corner.
	tileReachUp   = 200
	tileReachDown = 48
	highestLand   = 255 * tile.Level
)

// TilesInView yields the tiles that may show, in the order in which the game adds them. With
// [Scene.AddLook] it takes the place of [Scene.AddMap], for a host that adds things of its own to each.
// As in the game, a tile is out of view from 200 pixels below the window, however tall its building.
func (s *Scene) TilesInView(m *tile.Map) iter.Seq[tile.Point] {
	return func(yield func(tile.Point) bool) { s.view.eachTile(m, yield) }
}

func (v *view) eachTile(m *tile.Map, yield func(tile.Point) bool) {
	south := m.Area().South
	left, right, top, bottom := -south.X, south.Y, -highestLand, rowHeight*(south.X+south.Y)+1
	if v.renderer != nil {
		w := v.window
		left, right = max(left, w.Min.X/(finest*columnWidth)-2), min(right, w.Max.X/(finest*columnWidth)+2)
		top, bottom = w.Min.Y/finest-tileReachDown, w.Max.Y/finest+tileReachUp
	}
	// A column runs down the screen however the land rises, so the rest are out of view once each has begun and has left it.
	begun := max(-left, right)
	lastInView := max(top/rowHeight, 0)
	for row := lastInView; row <= south.X+south.Y && row <= max(lastInView, begun)+2; row++ {
		if row*rowHeight-highestLand >= bottom {
			return
		}
		first, last := max(left, -row, row-2*south.X), min(right, row, 2*south.Y-row)
		for column := first + (first+row)&1; column <= last; column += 2 {
			at := tile.Point{X: (row - column) / 2, Y: (row + column) / 2}
			y := row*rowHeight - int(m.Height(at))*tile.Level
			if y >= bottom {
				continue
			}
			lastInView = row
			if y >= top && !yield(at) {
				return
			}
		}
	}
}

// tileSide is a tile's length in the units of a Position.
const tileSide = 16

// AddLook adds one tile's sprites. For a build menu, give it a [tile.Map.MenuLook] at any place.
// Where one of the game's own buildings should stand, it adds bare earth.
//
// It returns the tile's top foundation: if that is shown, ground of the host's own must be its child.
func (s *Scene) AddLook(r *Renderer, at tile.Point, look tile.Look) (foundation Parent) {
	corner := resolve.Position{X: int32(at.X * tileSide), Y: int32(at.Y * tileSide), Z: int32(look.Z)}
	plain := Placement{tile: [2]uint16{uint16(at.X), uint16(at.Y)}, isTile: true}
	var box Parent
	for i := range look.Layout {
		piece := &look.Layout[i]
		p := plain
		p.Layer = resolve.Layer{Sprite: piece.Sprite, Recolour: r.recolourIn(piece.Recolour)}
		p.Crop, p.Glass = Crop(piece.Kind), piece.Translucent
		place, shift := corner, image.Pt(int(piece.X), int(piece.Y))
		place.Z += int32(piece.Z)
		switch piece.Kind {
		case spriteset.Box, spriteset.Foundation:
			place.X += int32(piece.X)
			place.Y += int32(piece.Y)
			box = s.Add(p, place, Box{place, resolve.Position{X: int32(piece.Width), Y: int32(piece.Length), Z: int32(piece.Height)}})
			if piece.Kind == spriteset.Foundation {
				foundation = box
			}
		case spriteset.Child:
			s.addChildFromCorner(r, box, p, shift)
		default:
			s.addGroundOn(foundation, &p, project(place).moved(shift))
		}
	}
	if look.BuiltIn != (tile.BuiltIn{}) {
		plain.Layer.Sprite = s.bareEarth
		s.addGroundOn(foundation, &plain, project(corner))
	}
	return foundation
}

func (s *Scene) addGroundOn(foundation Parent, p *Placement, anchor point) {
	p.anchor = anchor
	if foundation.Shown() {
		s.addVisible(&s.chains[foundation.box-1], p)
	} else {
		s.addVisible(&s.ground, p)
	}
}

// Tile returns the tile that the sprite is part of, if it came from a Look.
func (p *Placement) Tile() (at tile.Point, ok bool) {
	return tile.Point{X: int(p.tile[0]), Y: int(p.tile[1])}, p.isTile
}

// Crop returns the pixels round its origin that a kind of Piece draws, or the zero Rectangle if it draws all.
func Crop(k spriteset.PieceKind) image.Rectangle {
	const far = 1000
	switch k {
	case spriteset.WestHalf:
		return image.Rect(-far, -far, 0, far+1)
	case spriteset.SouthHalf:
		return image.Rect(-far, 7, far+1, far+1)
	case spriteset.EastHalf:
		return image.Rect(2, -far, far+1, far+1)
	case spriteset.NorthHalf:
		return image.Rect(-far, -far, far+1, 8)
	default:
		return image.Rectangle{}
	}
}
