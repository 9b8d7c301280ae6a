package grf_test

import (
	"fmt"
	"log"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/resolve"
)

func ExampleLoad() {
	set, err := grf.Load(grf.Options{}, grf.Path("../testdata/grf/demo.grf").With("Coach livery", "teak"))
	if err != nil {
		log.Fatal(err)
	}
	defer set.Close()
	demo := set.GRFs[0]
	if !demo.Active {
		fmt.Println(demo.Problem)
		return
	}

	id, _ := set.Catalog.FindVehicleType(resolve.Train, demo.GRFID, 118)
	world := set.Catalog.NewWorld()
	for _, layer := range world.PurchaseLook(nil, id, resolve.OnMap, 0) {
		bitmap, err := set.Bitmap(layer.Sprite, pixel.Zoom2x, pixel.Best)
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(set.Catalog.VehicleType(id).Name, "at", bitmap.Zoom)
	}
	// Output: Coach at 2x
}
