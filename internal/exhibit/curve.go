package exhibit

import (
	"errors"

	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// Curve is [Way] for a train that is halfway round a bend, from one direction to the next on either side.
func Curve(c *tile.Catalog, train *resolve.Consist, from, to spriteset.Direction, date resolve.Date) (*Exhibit, error) {
	const tileSize, overhang = 16, 10
	behind := make([]int32, train.Len()) // the front
	for i := 1; i < len(behind); i++ {
		behind[i] = behind[i-1] + render.Spacing(train.Vehicle(i-1), train.Vehicle(i))
	}
	length := behind[len(behind)-1]
	side := int(length/tileSize) + 1
	e, err := newExhibit(c, side, side, Pose{Land: Land{Ground: Grass}}, date)
	if err != nil {
		return nil, err
	}
	b := bend{north.Add(side/2, side/2), from, to}
	for i, v := range train.Vehicles() {
		at, d := b.place(length/2 - behind[i])
		v.SetPosition(at)
		v.SetDirection(d)
	}
	e.Area, e.only = e.Map.Area(), map[tile.Point]bool{}
	for step := -length/2 - overhang; step <= length/2+overhang; step++ {
		at, d := b.place(step)
		if under := (tile.Point{X: int(at.X / tileSize), Y: int(at.Y / tileSize)}); !e.only[under] {
			e.only[under] = true
			dx, dy := d.Step()
			err = errors.Join(err, e.layUnder(train.Front(), under, railAt(at.X%tileSize, at.Y%tileSize, dx, dy)))
		}
	}
	return e, err
}

// bend is where track changes direction, as it enters a tile.
type bend struct {
	tile     tile.Point
	from, to spriteset.Direction
}

// place returns where a vehicle is some steps past the bend, or before it, and how it faces.
func (b bend) place(steps int32) (resolve.Position, spriteset.Direction) {
	const tileSize, middle = 16, 8
	d, axis := b.to, b.to
	if steps < 0 {
		d = b.from
	}
	if axis%2 == 0 {
		axis = b.from
	}
	ax, ay := axis.Step()
	dx, dy := d.Step()
	edge, across := max(-ax-ay, 0)*(tileSize-1), int32(middle)
	// The game runs trains across corners on the lines where x+y is 7, or x-y is 8.
	if dx == -dy && edge == 0 || dx == dy && edge != 0 {
		across--
	}
	x, y := edge, across
	if ax == 0 {
		x, y = across, edge
	}
	return resolve.Position{X: tileSize*int32(b.tile.X) + x + dx*steps, Y: tileSize*int32(b.tile.Y) + y + dy*steps}, d
}
