package render

import (
	"cmp"
	"image"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

type Layer struct {
	Sprite   spriteset.SpriteID
	Recolour resolve.Recolour
}

type Position struct{ X, Y, Z int32 }

// Figure is one vehicle, or one articulated part, as far as drawing goes.
type Figure struct {
	Type *resolve.VehicleType
	// Layers are drawn in order, and a helicopter's Rotor above them.
	Layers, Rotor []Layer
	// Length is that of a rail or road vehicle, in eighths. 0 means full length.
	Length  uint8
	Flipped bool
	// Direction is the way that it travels, whether or not it is Flipped.
	Direction spriteset.Direction
	At        Position
	// Ground is the height of the land under an aircraft, where its shadow falls.
	Ground int32
}

func (f *Figure) length() int32 {
	if f.Length == 0 {
		return resolve.FullLength
	}
	return int32(f.Length)
}

// shiftsWhenFlipped reports whether the game makes up for sprites that were
// drawn to line up at the vehicle's front, which is now its back.
func (f *Figure) shiftsWhenFlipped() bool {
	return f.Flipped && f.Type.Kind == resolve.Train && f.Type.Flags&resolve.FlagHandlesFlip == 0
}

// rotorHeight is how far a rotor is drawn above its helicopter, in pixels.
const rotorHeight = 5

// point is a place on the screen at 4x zoom, which every level can be had from.
type point struct{ x, y int }

const finest = 4

func (p point) at(zoom pixel.Zoom) image.Point {
	shift := max(pixel.Zoom4x-zoom, 0)
	return image.Pt(p.x>>shift, p.y>>shift)
}

func (p point) raised(pixels int) point { return point{p.x, p.y - finest*pixels} }

func project(p Position) point {
	x, y, z := int(p.X), int(p.Y), int(p.Z)
	return point{finest * 2 * (y - x), finest * (x + y - z)}
}

// Project returns the pixel at which a place in the world appears. A tile is 16
// units along each side, and one level of land is 8 units high.
func Project(p Position, zoom pixel.Zoom) image.Point { return project(p).at(zoom) }

// advance returns p moved by some steps in a direction.
func advance(p Position, d spriteset.Direction, steps int32) Position {
	dx, dy := d.Step()
	return Position{X: p.X + dx*steps, Y: p.Y + dy*steps, Z: p.Z}
}

// alongAxis reports whether a direction follows the edges of the tiles.
func alongAxis(d spriteset.Direction) bool { return d%2 == 1 }

// anchor returns the place in the world where a figure's sprites are anchored.
// It is a corner of the box that the game keeps around the vehicle.
func (f *Figure) anchor(version resolve.Version) Position {
	// Half the box's width, and half its length where it lies along an axis.
	var across, along int32
	switch f.Type.Kind {
	case resolve.Ship:
		across, along = 3, 16
	case resolve.Aircraft:
		across, along = 1, 1
	default:
		across, along = 1, 3
	}
	if f.Type.Kind == resolve.Road && version >= resolve.Version15 {
		along = 2
	}
	at := advance(f.At, f.Direction, -f.setBack(version))
	switch dx, dy := f.Direction.Step(); {
	case dy == 0:
		at.X, at.Y = at.X-along, at.Y-across
	case dx == 0:
		at.X, at.Y = at.X-across, at.Y-along
	default:
		at.X, at.Y = at.X-across, at.Y-across
	}
	return at
}

// setBack returns how many steps behind its position a short vehicle is drawn.
// Its sprites line up with the front of a full-length one, so this centres it.
func (f *Figure) setBack(version resolve.Version) int32 {
	missing := resolve.FullLength - f.length()
	switch kind := f.Type.Kind; {
	case f.shiftsWhenFlipped():
		return -(missing + 1) / 2
	case kind == resolve.Train, kind == resolve.Road && version >= resolve.Version15 && !alongAxis(f.Direction):
		return missing / 2
	}
	return 0
}

// Spacing returns how many steps a vehicle runs behind the one ahead of it,
// given their lengths in eighths. A step is [spriteset.Direction.Step]: the
// same number serves along the edges of tiles and across their corners.
func Spacing(kind resolve.Kind, ahead, behind uint8) int32 {
	if kind == resolve.Train {
		// A rail vehicle's position is its middle, rounded towards its back.
		return int32(ahead)/2 + (int32(behind)+1)/2
	}
	return int32(ahead)
}

// Widths of a full-length vehicle in the depot view, in pixels.
const (
	depotRailWidth = 29
	depotRoadWidth = 32
)

// inDepot returns a figure's anchor in the depot view, from the middle of its
// left edge, and the width that it takes up at 4x.
func (f *Figure) inDepot() (anchor point, width int) {
	full, length := depotRoadWidth, int(f.length())
	if f.Type.Kind == resolve.Train {
		full = depotRailWidth
		if env := f.Type.Environment; env != nil && !f.Type.BuiltIn.Only {
			full, anchor.y = cmp.Or(env.DepotWidth, full), finest*env.DepotOffset
		}
	}
	anchor.x = finest * full / 2
	if f.shiftsWhenFlipped() {
		anchor.x = finest * ((length - resolve.FullLength/2) * full / resolve.FullLength)
	}
	return anchor, finest * (length * full / resolve.FullLength)
}
