package exhibit

import (
	"errors"
	"fmt"

	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// tileSize is a tile's length in the units of a Position.
const tileSize = 16

// HasWay reports whether [Way] can face a kind of vehicle in a direction. Roads only follow the edges of tiles.
func HasWay(kind resolve.Kind, d spriteset.Direction) bool { return kind != resolve.Road || d%2 == 1 }

// Way lays the track that a consist's front runs on, or water for a ship, and lines the consist up on it.
func Way(c *tile.Catalog, consist *resolve.Consist, d spriteset.Direction, date resolve.Date) (*Exhibit, error) {
	const overhang = 6
	front := consist.Front()
	if !HasWay(front.Type().Kind, d) {
		return nil, fmt.Errorf("no road runs %v", d)
	}
	length := stepsBehindFront(consist)[consist.Len()-1]
	land, side := Land{Ground: Grass}, int(length/tileSize)+1
	if front.Type().Kind == resolve.Ship {
		land.Ground = Sea
	}
	e, err := newExhibit(c, side, side, Pose{Land: land}, date)
	if err != nil {
		return nil, err
	}
	// It starts from the corner that leaves room behind it.
	dx, dy := d.Step()
	start := north.Add((side-1)*int(max(dx, 0)), (side-1)*int(max(dy, 0)))
	at := placeOnTile(front.Type().Kind, d, c.Game().Settings().DriveOnLeft)
	at.X, at.Y = at.X+tileSize*int32(start.X), at.Y+tileSize*int32(start.Y)
	render.LineUp(c.Game(), consist, at, d)

	reach := int32(overhang)
	if front.Type().Kind == resolve.Ship || front.Type().Kind == resolve.Aircraft {
		reach = tileSize + overhang
	}
	return e, e.layAlong(front, -length-reach, reach, func(step int32) (resolve.Position, spriteset.Direction) {
		return resolve.Position{X: at.X + dx*step, Y: at.Y + dy*step}, d
	})
}

// stepsBehindFront returns how far back each vehicle of a consist runs.
func stepsBehindFront(c *resolve.Consist) []int32 {
	behind := make([]int32, c.Len())
	for i := 1; i < len(behind); i++ {
		behind[i] = behind[i-1] + render.Spacing(c.Vehicle(i-1), c.Vehicle(i))
	}
	return behind
}

// layAlong lays a vehicle's track under some steps of a path, and has the Exhibit show only those tiles.
func (e *Exhibit) layAlong(front *resolve.Vehicle, first, last int32, path func(step int32) (resolve.Position, spriteset.Direction)) (err error) {
	e.Area, e.only = e.Map.Area(), map[tile.Point]bool{}
	for step := first; step <= last; step++ {
		at, d := path(step)
		if under := (tile.Point{X: int(at.X / tileSize), Y: int(at.Y / tileSize)}); !e.only[under] {
			e.only[under] = true
			dx, dy := d.Step()
			err = errors.Join(err, e.layUnder(front, under, railAt(at.X%tileSize, at.Y%tileSize, dx, dy)))
		}
	}
	return err
}

// placeOnTile returns where the game has a vehicle that is halfway across a tile.
func placeOnTile(kind resolve.Kind, d spriteset.Direction, driveOnLeft bool) resolve.Position {
	dx, dy := d.Step()
	switch {
	case kind == resolve.Road:
		lane := int32(2)
		if driveOnLeft {
			lane = -2
		}
		return resolve.Position{X: 7 + lane*dy, Y: 7 - lane*dx}
	case kind == resolve.Aircraft:
		return resolve.Position{X: 8, Y: 8, Z: 1}
	case dx == 0 || dy == 0 || kind == resolve.Ship:
		return resolve.Position{X: 8, Y: 8}
	case dx == dy:
		return resolve.Position{X: 12, Y: 4}
	}
	return resolve.Position{X: 4, Y: 3}
}

// railAt returns the piece that passes a place on a tile in a direction.
func railAt(x, y, dx, dy int32) tile.RailPieces {
	switch {
	case dy == 0:
		return tile.RailX
	case dx == 0:
		return tile.RailY
	case dx == dy && x > y:
		return railW
	case dx == dy:
		return railE
	case x+y < tileSize:
		return railN
	}
	return railS
}

func (e *Exhibit) layUnder(front *resolve.Vehicle, at tile.Point, rail tile.RailPieces) error {
	switch kind := front.Type().Kind; {
	case kind == resolve.Train:
		return e.Map.LayRail(at, front.Track(), rail)
	case kind != resolve.Road:
		return nil
	case rail == tile.RailX:
		return e.Map.LayRoad(at, front.Track(), tile.RoadX)
	}
	return e.Map.LayRoad(at, front.Track(), tile.RoadY)
}
