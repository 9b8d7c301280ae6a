package exhibit

import (
	"errors"

	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

const (
	railN, railS, railW, railE = tile.RailNorth, tile.RailSouth, tile.RailWest, tile.RailEast
	roadNW, roadSW             = tile.RoadNorthWest, tile.RoadSouthWest
	roadSE, roadNE             = tile.RoadSouthEast, tile.RoadNorthEast
)

// The pieces of the larger Shapes, by X and then Y.
var (
	railShapes = map[Shape][3][3]tile.RailPieces{
		Ring:     {{railS, tile.RailY, railW}, {tile.RailX, 0, tile.RailX}, {railE, tile.RailY, railN}},
		Junction: {{0, tile.RailX, 0}, {tile.RailY, tile.RailX | tile.RailY | railN | railS | railW | railE, tile.RailY | railW}, {0, tile.RailX, tile.RailX}},
	}
	roadShapes = map[Shape][3][3]tile.RoadPieces{
		Ring:     {{roadSW | roadSE, tile.RoadY, roadNW | roadSW}, {tile.RoadX, 0, tile.RoadX}, {roadNE | roadSE, tile.RoadY, roadNE | roadNW}},
		Junction: {{0, roadSW, 0}, {roadSE, tile.RoadX | tile.RoadY, tile.RoadY | roadSW}, {0, tile.RoadX, roadNE}},
	}
)

func trackViews(spec *tile.Track) []Pose {
	views := append(bothAxes(Pose{}), bothAxes(Pose{Shape: Ramp})...)
	views = append(views, Pose{Shape: Ring}, Pose{Shape: Junction})
	if _, ok := spec.Parts[tile.TrackDepot]; ok {
		for facing := range uint8(len(facingNames)) {
			views = append(views, Pose{Shape: Depot, View: facing})
		}
	}
	return views
}

func trackSize(p Pose) (x, y int) {
	switch {
	case p.Shape == Depot:
		return 1, 1
	case p.Shape == Ring || p.Shape == Junction:
		return 3, 3
	case p.View%2 == tile.AlongY:
		return 1, 3
	}
	return 3, 1
}

// rampLand is what a Ramp climbs.
func rampLand(axis uint8) Land {
	return Land{Ground: Grass, Slope: [...]tile.Slope{RisesNorthEast, RisesNorthWest}[axis%2], Row: 1}
}

func (e *Exhibit) lay(spec *tile.Track, owner resolve.Livery) (err error) {
	p := e.Pose
	x, y := trackSize(p)
	for step := range (tile.Area{South: tile.Point{X: x - 1, Y: y - 1}}).Points() {
		rail, road := tile.RailX<<(p.View%2), [...]tile.RoadPieces{tile.RoadX, tile.RoadY}[p.View%2]
		if shape, ok := railShapes[p.Shape]; ok {
			rail, road = shape[step.X][step.Y], roadShapes[p.Shape][step.X][step.Y]
		}
		if at := north.Add(step.X, step.Y); spec.Kind == tile.KindRail {
			err = errors.Join(err, e.Map.LayRail(at, spec.ID, rail))
		} else {
			err = errors.Join(err, e.Map.LayRoad(at, spec.ID, road))
		}
	}
	if p.Shape == Depot {
		e.addDepot(spec, owner)
	}
	return err
}

// Run returns the sprites of one part of a type of track, as they are on the Exhibit's first tile.
func (e *Exhibit) Run(spec *tile.Track, part tile.TrackPart) (run spriteset.Subset, builtIn bool) {
	where := tile.TrackSite{At: north, Built: e.Map.Date()}
	if part == tile.TrackDepot {
		where.Setting = tile.InDepot
	}
	if spec.Kind == tile.KindRail {
		return e.Map.RailSprites(spec.ID, part, where)
	}
	return e.Map.RoadSprites(spec.ID, part, where)
}

// depotWalls gives, for each way that a depot faces, its sprites from the back: their places
// in the run, and whether each stands on the near side of the track.
var depotWalls = [4][]struct {
	sprite uint16
	near   bool
}{{{4, true}}, {{0, false}, {1, true}}, {{2, false}, {3, true}}, {{5, true}}}

// addDepot uses the game's boxes, which for a railway are set in from the tile's edges.
func (e *Exhibit) addDepot(spec *tile.Track, owner resolve.Livery) {
	run, _ := e.Run(spec, tile.TrackDepot)
	far, near, length := int16(0), int16(15), uint8(16)
	if spec.Kind == tile.KindRail {
		far, near, length = 2, 13, 13
	}
	var walls spriteset.Layout
	for _, wall := range depotWalls[e.Pose.View%4] {
		piece := spriteset.Piece{
			Kind: spriteset.Box, Sprite: run.First + spriteset.SpriteID(wall.sprite), X: far, Y: far, Width: length, Length: 1, Height: 20,
			Recolour: spriteset.SpriteID(game.FirstCompanyRecolour) + spriteset.SpriteID(owner.First),
		}
		if wall.near {
			piece.Y = near
		}
		if e.Pose.View%2 == tile.AlongY {
			piece.X, piece.Y, piece.Width, piece.Length = piece.Y, piece.X, piece.Length, piece.Width
		}
		walls = append(walls, piece)
	}
	e.added = map[tile.Point]spriteset.Layout{north: walls}
}
