package tile_test

import (
	"fmt"
	"log"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// A train loads at a coal stage, whose heap shows while coal waits. The sprites are the host's own.
func Example() {
	var trains resolve.Builder
	trains.RailTypes = []resolve.TrackType{{Label: "RAIL"}}
	coal := trains.AddCargo(resolve.Cargo{Label: "COAL"})
	hopper := trains.AddVehicleType(resolve.VehicleType{Capacity: 30, Cargo: coal}, cargoset.Stages(sprites(8000, 8), sprites(8008, 8)))
	game := must(trains.Build())

	// A station's Layout counts from whichever sprites its Graphics give.
	layout := cargoset.Pieces(spriteset.Piece{Sprite: 1012}, spriteset.Piece{Kind: spriteset.Box, Width: 16, Length: 5, Height: 8})
	layout.Parts[1].Sprites = 1
	heaped := map[resolve.CargoType]cargoset.CargoSet{coal: cargoset.Stages(sprites(9001, 1))}
	spec := &tile.RailStation{Layouts: []*cargoset.Layout{layout, layout}, WaitingCargo: tile.WaitingCargo{ByCargo: heaped}}
	tiles := tile.Builder{Game: game}
	stage := tiles.Add(tile.Type{Name: "Coal stage", Spec: spec, Graphics: cargoset.Stages(sprites(9000, 1))})

	m := must(must(tiles.Build()).NewMap(tile.Options{Width: 8, Height: 8}))
	station := must(m.BuildStation(stage, tile.Platforms{Placement: tile.Placement{At: tile.Point{X: 2, Y: 3}}, Length: 2}))
	fleet := game.NewFleet()
	train := must(fleet.Buy(hopper))
	check(fleet.Add(train))
	train.Front().SetPosition(resolve.Position{X: 2*16 + 8, Y: 3*16 + 8})
	train.SetDirection(spriteset.NorthEast)

	for _, waiting := range []uint16{30, 10, 0} {
		check(station.SetGoods(coal, tile.Goods{Waiting: uint32(waiting)}))
		train.Front().SetLoad(30 - waiting)
		m.Tick()
		for at, look := range m.Changed() {
			fmt.Println(waiting, "waiting: tile", at, "shows", look.Layout[1].Sprite)
		}
		for v := range fleet.Update().All() {
			fmt.Println(waiting, "waiting: the train shows", fleet.Layers(nil, v)[0].Sprite)
		}
	}
	// Unordered output:
	// 30 waiting: tile (2, 3) shows 9001
	// 30 waiting: tile (3, 3) shows 9001
	// 30 waiting: the train shows 8001
	// 10 waiting: the train shows 8009
	// 0 waiting: tile (2, 3) shows 9000
	// 0 waiting: tile (3, 3) shows 9000
}

func sprites(first spriteset.SpriteID, count uint16) spriteset.Subset {
	return spriteset.Subset{First: first, Count: count}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
