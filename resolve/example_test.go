package resolve_test

import (
	"fmt"
	"log"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// A hopper with its own look for coal, and another behind one engine.
func Example() {
	// Eight directions empty, then eight full. The numbers are the host's own.
	look := func(first spriteset.SpriteID) cargoset.CargoSet {
		return cargoset.Stages(spriteset.Subset{First: first, Count: 8}, spriteset.Subset{First: first + 8, Count: 8})
	}
	var b resolve.Builder
	grain := b.AddCargo(resolve.Cargo{Label: "GRAI"})
	coal := b.AddCargo(resolve.Cargo{Label: "COAL"})
	express := b.AddVehicleType(resolve.VehicleType{Name: "Express"}, look(100))
	hopper := b.AddVehicleType(resolve.VehicleType{Name: "Hopper", Wagon: true, Capacity: 30, Cargo: grain, Refits: 1 << coal}, look(200))
	b.AddOverride(override.For(hopper, look(300)).Carrying(coal))
	b.AddOverride(override.For(hopper, look(400)).Behind(express))
	world := must(b.Build()).NewWorld()

	wagon := must(world.Buy(hopper)).Front()
	show := func(state string) {
		fmt.Println(state, world.GetCustomVehicleSprite(nil, wagon, resolve.OnMap)[0].Sprite)
	}
	wagon.SetDirection(spriteset.East)
	show("empty:")
	check(wagon.Refit(coal, 0))
	wagon.SetLoad(30)
	show("full of coal:")
	check(must(world.Buy(express)).Append(wagon.Consist()))
	show("behind the express:")
	// Output:
	// empty: 202
	// full of coal: 310
	// behind the express: 410
}

// A lorry that kicks up dust above 40, in a game that redraws only what has changed.
func ExampleFleet() {
	clean := cargoset.Stages(spriteset.Subset{First: 100, Count: 8})
	dusty := cargoset.Stages(spriteset.Subset{First: 200, Count: 8})
	var b resolve.Builder
	lorry := b.AddVehicleType(resolve.VehicleType{Kind: resolve.Road}, cargoset.On(resolve.Speed, dusty, cargoset.Case{High: 40, Set: clean}))
	fleet := must(b.Build()).NewFleet()
	consist := must(fleet.Buy(lorry))
	check(fleet.Add(consist))

	for speed := uint16(0); speed < 100; speed += 15 {
		consist.SetSpeed(speed)
		for v := range fleet.Update().All() {
			fmt.Println("at", speed, "draw", fleet.Layers(nil, v))
		}
	}
	// Output:
	// at 0 draw [{100 dark-blue}]
	// at 45 draw [{200 dark-blue}]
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
