package render_test

import (
	"image"
	"image/draw"
	"math/rand/v2"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// crowdedFleet scatters trains of ten of the demo set's wagons over a screen.
func crowdedFleet(b *testing.B, catalog *resolve.Catalog, trains int, screen image.Rectangle, zoom pixel.Zoom) *resolve.Fleet {
	var wagons []resolve.VehicleTypeID
	for id, t := range catalog.VehicleTypes() {
		if t.Wagon && len(catalog.Overrides(id)) > 0 {
			wagons = append(wagons, id)
		}
	}
	fleet, random := catalog.NewFleet(), rand.New(rand.NewPCG(1, 1))
	for range trains {
		fleet.SetLivery(resolve.Livery{First: resolve.Colour(random.IntN(4))})
		train := must(fleet.Buy(wagons[0]))(b)
		for range 9 {
			if err := train.Append(must(fleet.Buy(wagons[random.IntN(len(wagons))]))(b)); err != nil {
				b.Fatal(err)
			}
		}
		x, y := int32(random.IntN(screen.Dx()/zoom.Scale(1))), int32(random.IntN(screen.Dy()/zoom.Scale(1)))
		render.LineUp(catalog, train, resolve.Position{X: y/2 - x/4, Y: y/2 + x/4}, spriteset.Direction(random.IntN(8)))
		if err := fleet.Add(train); err != nil {
			b.Fatal(err)
		}
	}
	fleet.Update()
	return fleet
}

// BenchmarkFrame draws 2,000 vehicles. "render" starts from the Fleet, so it
// also lays out, sorts and finds each sprite. "image-draw" is handed ready-made
// images in order.
func BenchmarkFrame(b *testing.B) {
	set := must(grf.Load(grf.Options{}, grf.Path("../testdata/grf/demo.grf")))(b)
	defer set.Close()
	for _, zoom := range []pixel.Zoom{pixel.Zoom1x, pixel.Zoom4x} {
		screen := image.NewRGBA(image.Rect(0, 0, 1920, 1080))
		fleet := crowdedFleet(b, set.Catalog, 200, screen.Rect, zoom)
		r, scene := render.New(set, render.Options{Zoom: zoom}), render.NewScene(set.Catalog)
		var images []*image.RGBA
		var places []image.Rectangle
		scene.AddFleet(fleet)
		for p := range scene.Placements() {
			img := r.Sprite(p.Layer).Image()
			images, places = append(images, img), append(places, img.Rect.Add(p.At(zoom)))
		}
		b.Run(zoom.String()+"/render", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				scene.Reset()
				scene.AddFleet(fleet)
				r.Draw(screen, scene, image.Point{})
			}
		})
		b.Run(zoom.String()+"/image-draw", func(b *testing.B) {
			for b.Loop() {
				for i, img := range images {
					draw.Draw(screen, places[i], img, img.Rect.Min, draw.Over)
				}
			}
		})
	}
}

// BenchmarkWindow draws the few hundred vehicles of 100,000 that are on one screen.
func BenchmarkWindow(b *testing.B) {
	set := must(grf.Load(grf.Options{}, grf.Path("../testdata/grf/demo.grf")))(b)
	defer set.Close()
	fleet := crowdedFleet(b, set.Catalog, 10_000, image.Rect(0, 0, 30_000, 15_000), pixel.Zoom1x)
	screen := image.NewRGBA(image.Rect(0, 0, 1280, 720))
	r, scene := render.New(set, render.Options{}), render.NewScene(set.Catalog)
	scene.SetView(r, screen.Rect)
	b.ReportAllocs()
	for b.Loop() {
		scene.Reset()
		scene.AddFleet(fleet)
		r.Draw(screen, scene, image.Point{})
	}
}
