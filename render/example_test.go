package render_test

import (
	"fmt"
	"image"
	"log"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// A game with its own art draws a frame. With a GRF, the loaded set takes the
// place of the Memory, and brings the Catalog.
func Example() {
	dot := image.NewPaletted(image.Rect(0, 0, 1, 1), pixel.Colours())
	dot.Pix[0] = 202 // a shade of the company's colour

	var art render.Memory
	var builder resolve.Builder
	railcar := builder.AddVehicleType(resolve.VehicleType{Name: "Railcar"}, cargoset.Stages(art.Add(dot)))
	catalog, err := builder.Build()
	if err != nil {
		log.Fatal(err)
	}

	fleet := catalog.NewFleet()
	fleet.SetLivery(resolve.Livery{First: resolve.Red})
	train, err := fleet.Buy(railcar)
	if err != nil {
		log.Fatal(err)
	}
	if err := fleet.Add(train); err != nil {
		log.Fatal(err)
	}
	render.LineUp(catalog, train, resolve.Position{X: 16, Y: 24}, spriteset.East)

	renderer, scene := render.New(&art, render.Options{}), render.NewScene(catalog)
	screen := image.NewRGBA(image.Rect(0, 0, 320, 200))

	// Each frame:
	fleet.Update()
	scene.Reset()
	scene.AddFleet(fleet)
	renderer.Draw(screen, scene, image.Pt(160, 0))

	fmt.Println(screen.At(176, 38))
	// Output: {224 0 0 255}
}
