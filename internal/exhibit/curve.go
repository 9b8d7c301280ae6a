package exhibit

import (
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// Curve is [Way] for a train that is halfway round a bend, from one direction to the next on either side.
func Curve(c *tile.Catalog, train *resolve.Consist, from, to spriteset.Direction, date resolve.Date) (*Exhibit, error) {
	const overhang = 10
	behind := stepsBehindFront(train)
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
	return e, e.layAlong(train.Front(), -length/2-overhang, length/2+overhang, b.place)
}

// bend is where track changes direction, as it enters a tile.
type bend struct {
	tile     tile.Point
	from, to spriteset.Direction
}

// place returns where a vehicle is some steps past the bend, or before it, and how it faces.
func (b bend) place(steps int32) (resolve.Position, spriteset.Direction) {
	const middle = tileSize / 2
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
