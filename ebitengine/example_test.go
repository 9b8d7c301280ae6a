package ebitengine_test

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/newgrf-go/newgrf/ebitengine"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/demo"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

type game struct {
	fleet   *resolve.Fleet
	view    *ebitengine.Viewport
	pointed *resolve.Vehicle
}

func newGame() *game {
	set, _ := grf.Load(grf.Options{}, demo.File())
	fleet := set.Catalog.NewFleet()
	for i, offer := range fleet.PurchaseList(resolve.Train, resolve.AnyTrack) {
		train, _ := fleet.Buy(offer.Type)
		render.LineUp(set.Catalog, train, resolve.Position{X: int32(8 * i)}, spriteset.SouthEast)
		_ = fleet.Add(train)
	}
	return &game{fleet: fleet, view: ebitengine.NewViewport(set.Catalog, set, render.Options{Zoom: pixel.Zoom2x})}
}

func (g *game) Update() error {
	g.view.Steer(false) // drag to scroll, and turn the wheel to zoom
	g.pointed, _ = g.view.Pick(ebitengine.Cursor()).(*resolve.Vehicle)
	g.fleet.SetTick(g.fleet.Tick() + 1)
	g.fleet.Update()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	scene := g.view.Begin(screen.Bounds())
	scene.AddFleet(g.fleet) // and your own sprites
	g.view.Draw(screen)
}

func (g *game) Layout(width, height int) (int, int) { return width, height }

func Example() {
	if err := ebiten.RunGame(newGame()); err != nil {
		log.Fatal(err)
	}
}
