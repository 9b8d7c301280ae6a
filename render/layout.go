package render

import (
	"cmp"
	"image"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// length is a vehicle's in eighths. Ships and aircraft count as full length.
func length(v *resolve.Vehicle) int32 { return int32(cmp.Or(v.Length(), resolve.FullLength)) }

// shiftsWhenFlipped reports whether the game makes up for sprites that were
// drawn to line up at the vehicle's front, which is now its back.
func shiftsWhenFlipped(v *resolve.Vehicle) bool {
	return v.Flipped() && v.Type().Flags&resolve.FlagHandlesFlip == 0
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

// moved returns p moved by some pixels at normal size.
func (p point) moved(by image.Point) point { return point{p.x + finest*by.X, p.y + finest*by.Y} }

func project(p resolve.Position) point {
	x, y, z := int(p.X), int(p.Y), int(p.Z)
	return point{finest * 2 * (y - x), finest * (x + y - z)}
}

// Project returns the pixel at which a place in the world appears. A tile is 16
// units along each side, and one level of land is 8 units high.
func Project(p resolve.Position, zoom pixel.Zoom) image.Point { return project(p).at(zoom) }

// advance returns p moved by some steps in a direction.
func advance(p resolve.Position, d spriteset.Direction, steps int32) resolve.Position {
	dx, dy := d.Step()
	return resolve.Position{X: p.X + dx*steps, Y: p.Y + dy*steps, Z: p.Z}
}

// alongAxis reports whether a direction follows the edges of the tiles.
func alongAxis(d spriteset.Direction) bool { return d%2 == 1 }

// anchor returns the place in the world where a vehicle's sprites are anchored.
// The game's UpdateDeltaXY has it near the corner of a full-length vehicle's box.
func anchor(v *resolve.Vehicle, version resolve.Version) resolve.Position {
	// Half the box's width, and half its length where it lies along an axis.
	var across, along int32
	switch v.Type().Kind {
	case resolve.Ship:
		across, along = 3, 16
	case resolve.Aircraft:
		across, along = 1, 1
	default:
		across, along = 1, 3
	}
	if v.Type().Kind == resolve.Road && version >= resolve.Version15 {
		along = 2
	}
	at := advance(v.Position(), v.Direction(), -setBack(v, version))
	switch dx, dy := v.Direction().Step(); {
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
func setBack(v *resolve.Vehicle, version resolve.Version) int32 {
	missing := resolve.FullLength - length(v)
	switch kind := v.Type().Kind; {
	case shiftsWhenFlipped(v):
		return -(missing + 1) / 2
	case kind == resolve.Train, kind == resolve.Road && version >= resolve.Version15 && !alongAxis(v.Direction()):
		return missing / 2
	}
	return 0
}

// Spacing returns how many steps a vehicle runs behind the one ahead of it. A
// step is [spriteset.Direction.Step]: the same number serves along the edges of
// tiles and across their corners. An aircraft's shadow and rotor are 0 behind.
func Spacing(ahead, behind *resolve.Vehicle) int32 {
	if ahead.Type().Kind == resolve.Train {
		// A rail vehicle's position is its middle, rounded towards its back.
		return length(ahead)/2 + (length(behind)+1)/2
	}
	return int32(ahead.Length())
}

// LineUp puts a consist on straight track, with its front at a position.
func LineUp(catalog *resolve.Catalog, c *resolve.Consist, front resolve.Position, d spriteset.Direction) {
	c.SetDirection(d)
	version, at := catalog.Settings().Version, front
	for i, v := range c.Vehicles() {
		if i > 0 {
			ahead := c.Vehicle(i - 1)
			steps := Spacing(ahead, v)
			if v.Type().Kind == resolve.Road {
				// Roads cross tiles only in bends. Version 15 shifts parts for
				// those, which on a straight would pull them apart.
				steps += setBack(ahead, version) - setBack(v, version)
			}
			at = advance(at, d, -steps)
		}
		v.SetPosition(at)
	}
}

// Widths of a full-length vehicle in the depot view, in pixels.
const (
	depotRailWidth = 29
	depotRoadWidth = 32
)

// inDepot returns a vehicle's anchor in the depot view, from the middle of its
// left edge, and the width that it takes up at 4x.
func inDepot(v *resolve.Vehicle) (at point, width int) {
	full, eighths := depotRoadWidth, int(length(v))
	if v.Type().Kind == resolve.Train {
		full = depotRailWidth
		if env := v.Type().Environment; env != nil && !v.Type().BuiltIn.Only {
			full, at.y = cmp.Or(env.DepotWidth, full), finest*env.DepotOffset
		}
	}
	at.x = finest * full / 2
	if shiftsWhenFlipped(v) {
		at.x = finest * ((eighths - resolve.FullLength/2) * full / resolve.FullLength)
	}
	return at, finest * (eighths * full / resolve.FullLength)
}
