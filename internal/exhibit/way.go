package exhibit

import (
	"errors"
	"fmt"

	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// HasWay reports whether [Way] can face a kind of vehicle in a direction. Roads only follow the edges of tiles.
func HasWay(kind resolve.Kind, d spriteset.Direction) bool { return kind != resolve.Road || d%2 == 1 }

// Way lays the track that a consist's front runs on, or water for a ship, and lines the consist up on it.
func Way(c *tile.Catalog, consist *resolve.Consist, d spriteset.Direction, date resolve.Date) (*Exhibit, error) {
	const tileSize, overhang = 16, 6
	front, length := consist.Front(), int32(0)
	if !HasWay(front.Type().Kind, d) {
		return nil, fmt.Errorf("no road runs %v", d)
	}
	for i := 1; i < consist.Len(); i++ {
		length += render.Spacing(consist.Vehicle(i-1), consist.Vehicle(i))
	}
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

	e.Area, e.only = e.Map.Area(), map[tile.Point]bool{}
	reach := int32(overhang)
	if front.Type().Kind == resolve.Ship || front.Type().Kind == resolve.Aircraft {
		reach = tileSize + overhang
	}
	for step := -length - reach; step <= reach; step++ {
		x, y := at.X+dx*step, at.Y+dy*step
		under := tile.Point{X: int(x / tileSize), Y: int(y / tileSize)}
		if !e.only[under] {
			e.only[under] = true
			err = errors.Join(err, e.layUnder(front, under, railAt(x%tileSize, y%tileSize, dx, dy)))
		}
	}
	return e, err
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
	case x+y < 16:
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
