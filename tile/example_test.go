package tile_test

import (
	"fmt"
	"log"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// A windmill on a hillside, from the host's own sprites and with no file.
func ExampleBuilder() {
	const grass, firstSail, frame = 3981, 9000, 0x43
	mill := func(n uint32) cargoset.Case {
		sails := spriteset.Piece{Kind: spriteset.Box, Sprite: spriteset.SpriteID(firstSail + n), Width: 16, Length: 16, Height: 40}
		return cargoset.Case{Low: n, High: n, Set: cargoset.Pieces(spriteset.Piece{Sprite: grass}, sails)}
	}
	var b tile.Builder
	windmill := b.Add(tile.Type{
		Name: "Windmill", Spec: &tile.Object{},
		Graphics:  cargoset.On(cargoset.Term{Variable: frame, Mask: 0xFF}, nil, mill(0), mill(1), mill(2)),
		Animation: tile.Animation{LastFrame: 2, Loops: true, Starts: true, Speed: 1},
	})
	catalog, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	m, err := catalog.NewMap(tile.Options{Width: 8, Height: 8})
	if err != nil {
		log.Fatal(err)
	}
	at := tile.Point{X: 3, Y: 3}
	if err := m.SetHeight(at, 1); err != nil {
		log.Fatal(err)
	}
	for range 2 {
		if _, err := m.BuildObject(windmill, tile.Placement{At: at}); err != nil {
			fmt.Println(err)
		}
	}
	for range 5 {
		m.Tick()
		for at, look := range m.Changed() {
			fmt.Println("tick", m.Ticks(), at, "at height", look.Z, "shows", look.Layout[len(look.Layout)-1].Sprite)
		}
	}
	// Output:
	// cannot build object type 0 ("Windmill"): it does not fit at (3, 3): object type 0 ("Windmill") is in the way
	// tick 1 (3, 3) at height 8 shows 9001
	// tick 3 (3, 3) at height 8 shows 9002
	// tick 5 (3, 3) at height 8 shows 9000
}
