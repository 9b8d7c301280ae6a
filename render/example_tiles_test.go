package render_test

import (
	"fmt"
	"image"
	"log"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

func orExit[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// An engine in its shed, from the host's own pictures.
func ExampleScene_AddMap() {
	var art render.Memory
	floor, roof := art.Add(block(image.Rect(-31, 0, 33, 31), 3)), art.Add(block(image.Rect(-31, -8, 33, 31), 70))
	var vehicles resolve.Builder
	engine := vehicles.AddVehicleType(resolve.VehicleType{Name: "Engine"}, cargoset.Stages(art.Add(block(image.Rect(-8, -12, 8, 4), 200))))
	game := orExit(vehicles.Build())
	tiles := tile.Builder{Game: game}
	shed := tiles.Add(tile.Type{Name: "Shed", Spec: &tile.Object{}, Graphics: cargoset.Pieces(
		spriteset.Piece{Sprite: floor.First},
		spriteset.Piece{Sprite: roof.First, Kind: spriteset.Box, Z: 16, Width: 16, Length: 16, Height: 8},
	)})

	m, fleet := orExit(orExit(tiles.Build()).NewMap(tile.Options{Width: 64, Height: 64})), game.NewFleet()
	orExit(m.BuildObject(shed, tile.Placement{At: tile.Point{X: 2, Y: 2}}))
	train := orExit(fleet.Buy(engine))
	train.Vehicle(0).SetPosition(resolve.Position{X: 40, Y: 40, Z: m.Z(40, 40)})
	if err := fleet.Add(train); err != nil {
		log.Fatal(err)
	}

	// This is one frame.
	renderer, scene := render.New(&art, render.Options{}), render.NewScene(game)
	screen, origin := image.NewRGBA(image.Rect(0, 0, 320, 200)), image.Pt(160, 0)
	scene.Reset()
	scene.SetView(renderer, screen.Bounds().Sub(origin))
	scene.AddMap(renderer, m)
	scene.AddFleet(fleet)
	renderer.Draw(screen, scene, origin)

	for _, pointer := range []image.Point{{160, 72}, {160, 80}} {
		p := renderer.Pick(scene, pointer.Sub(origin))
		if at, ok := p.Tile(); ok {
			fmt.Println(pointer, "is on tile", at)
		} else {
			fmt.Println(pointer, "is on", p.Owner.(*resolve.Vehicle).Type().Name)
		}
	}
	// Output:
	// (160,72) is on tile (2, 2)
	// (160,80) is on Engine
}
