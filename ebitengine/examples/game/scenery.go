package main

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"

	"github.com/newgrf-go/newgrf/grf/demo"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// These are in tiles. The lake's reach is from the centre, and takes in its shore.
const lakeReach, platformLength = 3, 6

// stations are the north corners of those on the two sides that have stops, in the order of a route's.
var stations = [2]tile.Point{{X: 15, Y: 7}, {X: 3, Y: 7}}

// builder makes the land from the demo set's things, and notes what goes wrong.
type builder struct {
	*tile.Map
	err error
}

func (b *builder) note(_ any, err error) { b.err = errors.Join(b.err, err) }

func (b *builder) find(kind tile.Kind, number uint16) tile.TypeID {
	id, ok := b.Catalog().Find(kind, demo.GRFID, number)
	if !ok {
		b.err = errors.New("the sets have disabled the demo set, which has the scenery")
	}
	return id
}

func buildLand(catalog *tile.Catalog, date resolve.Date) (*tile.Map, error) {
	m, err := catalog.NewMap(tile.Options{Width: mapTiles, Height: mapTiles})
	if err != nil {
		return nil, err
	}
	m.SetDate(date)
	b := &builder{Map: m}
	b.shape()
	for _, r := range routes {
		b.lay(r)
	}
	for _, at := range stations {
		where := tile.Placement{At: at, View: tile.AlongY, Owner: resolve.Livery{First: resolve.DarkBlue}}
		b.note(b.BuildStation(b.find(tile.KindStation, 0), tile.Platforms{Placement: where, Count: 2, Length: platformLength}))
	}
	for _, at := range []tile.Point{{X: 7, Y: 1}, {X: 11, Y: 17}} {
		b.note(b.BuildIndustry(b.find(tile.KindIndustry, 0), tile.Placement{At: at}))
	}
	b.note(b.BuildObject(b.find(tile.KindObject, 0), tile.Placement{At: tile.Point{X: 7, Y: 7}}))
	b.settle()
	return m, b.err
}

// fromCentre returns how many tiles a tile's middle is from the map's, along each axis.
func fromCentre(at tile.Point) (x, y float64) {
	return math.Abs(float64(at.X) + 0.5 - mapTiles/2), math.Abs(float64(at.Y) + 0.5 - mapTiles/2)
}

// shape raises all but the lake, whose northern corner stays dry for the lighthouse.
func (b *builder) shape() {
	for at := range b.Area().Points() {
		if max(fromCentre(at)) < lakeReach && at != (tile.Point{X: 7, Y: 7}) {
			b.note(nil, b.SetGround(at, tile.Ground{Cover: tile.Sea}))
			continue
		}
		for corner := range (tile.Area{North: at, South: at.Add(1, 1)}).Points() {
			b.note(nil, b.SetHeight(corner, 1))
		}
	}
}

// A piece of rail or road, by the two edges that it joins.
var rails = map[tile.RoadPieces]tile.RailPieces{
	tile.RoadX: tile.RailX, tile.RoadY: tile.RailY,
	tile.RoadNorthEast | tile.RoadNorthWest: tile.RailNorth, tile.RoadSouthEast | tile.RoadSouthWest: tile.RailSouth,
	tile.RoadNorthEast | tile.RoadSouthEast: tile.RailEast, tile.RoadNorthWest | tile.RoadSouthWest: tile.RailWest,
}

// lay puts rail or road under a route, from each edge that it crosses to the next.
func (b *builder) lay(r *route) {
	edges := map[tile.Point]tile.RoadPieces{}
	for _, s := range r.steps {
		at := tile.Point{X: int(s.at.X / tileSide), Y: int(s.at.Y / tileSide)}
		if s.at.X%tileSide == 0 {
			edges[at] |= tile.RoadNorthEast
			edges[at.Add(-1, 0)] |= tile.RoadSouthWest
		}
		if s.at.Y%tileSide == 0 {
			edges[at] |= tile.RoadNorthWest
			edges[at.Add(0, -1)] |= tile.RoadSouthEast
		}
	}
	for at, joined := range edges {
		switch r.kind {
		case resolve.Train:
			_, laid := b.RailAt(at) // the loops share tiles at their corners
			b.note(nil, b.LayRail(at, 0, laid|rails[joined]))
		case resolve.Road:
			b.note(nil, b.LayRoad(at, 0, joined))
		}
	}
}

// settle puts houses along the road, and trees wherever else there is room.
func (b *builder) settle() {
	random := rand.New(rand.NewPCG(1, 2))
	for at := range b.Area().Points() {
		x, y := fromCentre(at)
		switch _, taken := b.TypeAt(at); {
		case taken, b.Ground(at).Cover == tile.Sea, x > 7 && y < runwayLength/2+1:
		case max(x, y) == 4.5 && random.IntN(5) < 3:
			b.note(b.BuildHouse(b.find(tile.KindHouse, 0), tile.Placement{At: at}))
		case random.IntN(5) < 2:
			b.note(b.BuildObject(b.find(tile.KindObject, 1), tile.Placement{At: at, View: uint8(random.IntN(4))}))
		}
	}
}

// gather brings passengers to one station and freight to the other, and has the trains that stand there take them.
func (g *game) gather() {
	const crowded = 50
	for side, at := range stations {
		waiting := min(g.Waiting[side]+1, crowded)
		for _, j := range g.Journeys {
			if r := routes[j.Route]; r.kind == resolve.Train && j.Wait > 0 && j.At == r.stops[side] {
				waiting = waiting * 3 / 4
			}
		}
		g.Waiting[side] = waiting
		station, built := g.land.StationAt(at)
		if cargo, ok := g.catalog.FindCargo([]resolve.Label{"PASS", "MAIL"}[side]); ok && built {
			g.report(station.SetGoods(cargo, tile.Goods{Waiting: waiting}))
		}
	}
}

// runwayLength is in tiles.
const runwayLength = 8

// runway is scenery of the game's own, painted here and drawn over the Map's ground.
type runway render.Placement

func paintRunway(art *render.Memory) runway {
	const length = runwayLength * tileSide
	img := image.NewPaletted(image.Rect(-2*tileSide, 0, 2*length, tileSide+length), pixel.Colours())
	for row := range img.Rect.Max.Y {
		for column := img.Rect.Min.X; column < img.Rect.Max.X; column++ {
			sum, difference := float64(row)+0.5, (float64(column)+0.5)/2
			switch aside, along := math.Abs((sum-difference)/2-tileSide/2), (sum+difference)/2; {
			case aside > tileSide/2 || along < 0 || along > length:
			case aside < 0.4 && math.Mod(along+6, 8) < 4:
				img.SetColorIndex(column, row, 14)
			case aside > 7 && aside < 7.6 && math.Mod(along, 8) < 0.6:
				img.SetColorIndex(column, row, 241+uint8(along/8)%4) // lamps, which flash in turn
			default:
				img.SetColorIndex(column, row, 18)
			}
		}
	}
	return runway{Layer: resolve.Layer{Sprite: art.Add(img).First}}
}

func (r runway) addTo(scene *render.Scene) {
	for _, x := range []int32{tileSide, (mapTiles - 2) * tileSide} {
		scene.AddGround(render.Placement(r), resolve.Position{X: x, Y: centre - runwayLength*tileSide/2, Z: tile.Level}, image.Point{})
	}
}
