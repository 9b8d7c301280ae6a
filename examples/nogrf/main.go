// Nogrf builds a Catalog in Go from pictures of its own, and draws a train with it.
// No GRF is involved: this is how a game would use its own art and data.
//
//	go run ./examples/nogrf -o train.png
package main

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"log"
	"os"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func main() {
	output := flag.String("o", "train.png", "PNG `file` to write")
	flag.Parse()
	picture, err := drawTrain()
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(*output, file.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}

func drawTrain() (*image.RGBA, error) {
	var (
		art render.Memory
		b   resolve.Builder
	)
	// look stores one side view, which then serves for every direction.
	look := func(blocks ...block) spriteset.Subset { return art.Add(sideView(blocks...)) }
	filling := func(colour uint8) cargoset.CargoSet {
		return cargoset.Stages(look(tub), look(heap(colour, 1), tub), look(heap(colour, 3), tub))
	}

	coal := b.AddCargo(resolve.Cargo{Label: "COAL"})
	grain := b.AddCargo(resolve.Cargo{Label: "GRAI"})
	engine := b.AddVehicleType(resolve.VehicleType{Name: "Shunter"}, cargoset.Stages(look(bonnet, cab, window)))
	// A hopper looks like grain unless an override says otherwise.
	hopper := b.AddVehicleType(resolve.VehicleType{
		Name: "Hopper", Wagon: true, Cargo: grain, Refits: 1<<coal | 1<<grain, Capacity: 30,
	}, filling(gold))
	b.AddOverride(override.For(hopper, filling(black)).Carrying(coal))
	// A van shows its lamp when nothing follows it.
	van := b.AddVehicleType(resolve.VehicleType{Name: "Van", Wagon: true},
		cargoset.On(resolve.PlaceFromEnd, cargoset.Stages(look(body)), cargoset.Case{Low: 0, High: 0, Set: cargoset.Stages(look(body, lamp))}))
	catalog, err := b.Build()
	if err != nil {
		return nil, err
	}

	world := catalog.NewWorld()
	world.SetLivery(resolve.Livery{First: resolve.Green})
	train, err := world.Assemble(
		resolve.Part{Type: engine, Role: resolve.Engine},
		resolve.Part{Type: van, Role: resolve.Wagon},
		resolve.Part{Type: hopper, Role: resolve.Wagon, Cargo: coal, Capacity: 30},
		resolve.Part{Type: hopper, Role: resolve.Wagon, Cargo: grain, Capacity: 30},
		resolve.Part{Type: van, Role: resolve.Wagon},
	)
	if err != nil {
		return nil, err
	}
	train.Vehicle(2).SetLoad(30)
	train.Vehicle(3).SetLoad(15)
	render.LineUp(catalog, train, resolve.Position{}, spriteset.West)

	scene := render.NewScene(catalog)
	scene.AddConsist(&world.Resolver, train)
	return render.New(&art, render.Options{Zoom: pixel.Zoom4x}).Image(scene)
}

// Palette indices. Those from 198 to 205 are painted in the company's colour.
const black, grey, gold, red, sky, company, lightCompany = 1, 5, 65, 184, 160, 200, 202

// block is a rectangle of one colour, placed from the sprite's anchor.
type block struct {
	image.Rectangle
	colour uint8
}

var (
	bonnet = block{image.Rect(-14, -7, 6, 0), company}
	cab    = block{image.Rect(5, -11, 14, 0), lightCompany}
	window = block{image.Rect(7, -9, 12, -6), sky}
	tub    = block{image.Rect(-14, -6, 14, 0), company}
	body   = block{image.Rect(-14, -10, 14, 0), lightCompany}
	lamp   = block{image.Rect(14, -5, 16, -3), red}
	under  = []block{{image.Rect(-16, 0, 16, 1), grey}, {image.Rect(-11, 1, -7, 4), grey}, {image.Rect(7, 1, 11, 4), grey}}
)

func heap(colour uint8, height int) block { return block{image.Rect(-12, -6-height, 12, -6), colour} }

func sideView(blocks ...block) image.Image {
	view := image.NewPaletted(image.Rect(-16, -12, 16, 4), pixel.Colours())
	for _, b := range append(blocks, under...) {
		draw.Draw(view, b.Rectangle, image.NewUniform(pixel.Colour(b.colour)), image.Point{}, draw.Src)
	}
	return view
}
