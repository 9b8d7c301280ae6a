package render

import "github.com/newgrf-go/newgrf/resolve"

// flatBox is the size of a shadow's box, and of a rotor's.
var flatBox = resolve.Position{X: 2, Y: 2, Z: 1}

// boxOf returns the box that the game's UpdateDeltaXY keeps around a vehicle.
func boxOf(v *resolve.Vehicle, version resolve.Version) Box {
	at, d, kind := v.Position(), v.Direction(), v.Type().Kind
	// The box is a square, which is stretched if the vehicle lies along an axis.
	var side, height int32 = 3, 6
	start, reach := -side/2, side
	switch {
	case kind == resolve.Aircraft:
		side, height = 2, 5
		if v.Movement() >= resolve.Climbing && v.Movement() <= resolve.Descending {
			side = 24 // it grows only towards the viewer
		}
		return Box{resolve.Position{X: at.X - 1, Y: at.Y - 1, Z: at.Z}, resolve.Position{X: side, Y: side, Z: height}}
	case kind == resolve.Ship:
		side, start, reach = 6, -16, 32
	case alongAxis(d):
		start, reach = startAlongAxis(v, version), length(v)
	case kind == resolve.Road && version < resolve.Version15:
		at = advance(at, d, (resolve.FullLength-length(v))/2)
	}
	box := Box{resolve.Position{X: at.X - side/2, Y: at.Y - side/2, Z: at.Z}, resolve.Position{X: side, Y: side, Z: height}}
	switch dx, dy := d.Step(); {
	case dy == 0:
		box.Min.X, box.Size.X = at.X+start, reach
	case dx == 0:
		box.Min.Y, box.Size.Y = at.Y+start, reach
	}
	return box
}

// startAlongAxis returns where the box of a rail or road vehicle starts, from its position.
func startAlongAxis(v *resolve.Vehicle, version resolve.Version) int32 {
	dx, dy := v.Direction().Step()
	towardsViewer, n := dx+dy > 0, length(v)
	if v.Type().Kind == resolve.Train {
		// It is centred, with the odd step at the front.
		if towardsViewer {
			return -(n / 2)
		}
		return -((n + 1) / 2)
	}
	// A road vehicle has its front where a full-length one would.
	start := int32(-resolve.FullLength / 2)
	if version >= resolve.Version15 {
		start++
	}
	if towardsViewer {
		start += resolve.FullLength - n
	}
	return start
}
