package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/newgrf-go/newgrf/ebitengine/storage"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file is all that the game needs to draw, pick, list and save.

func (g *game) drawWorld(screen *ebiten.Image) {
	scene := g.view.Begin(screen.Bounds())
	scene.AddMap(g.view.Renderer(), g.land)
	g.runway.addTo(scene)
	scene.AddFleet(g.fleet)
	g.smoke.addTo(scene, g.Ticks)
	g.view.Draw(screen)
}

func (g *game) pick(at image.Point) {
	if v, ok := g.view.Pick(at).(*resolve.Vehicle); ok {
		g.choose(v)
	}
}

// offer is a row of the purchase list.
type offer struct {
	resolve.Offer
	name string
}

func (g *game) list(kind resolve.Kind) (offers []offer) {
	for _, o := range g.fleet.PurchaseList(kind, resolve.AnyTrack) {
		if g.hasBase || len(g.catalog.Overrides(o.Type)) > 0 { // else it has no picture
			offers = append(offers, offer{o, g.fleet.TypeName(o.Type, resolve.InPurchase, o.Depth)})
		}
	}
	return offers
}

func (g *game) drawOffer(dst *ebiten.Image, o offer) {
	g.icon.Reset()
	g.icon.AddPurchaseView(g.fleet.World, o.Type)
	g.view.DrawIcon(dst, g.icon, pixel.Zoom2x)
}

func (g *game) drawConsist(dst *ebiten.Image, c *resolve.Consist) {
	g.icon.Reset()
	g.icon.AddDepotView(&g.fleet.Resolver, c)
	g.view.DrawIcon(dst, g.icon, pixel.Zoom2x)
}

const saveName = "newgrf-game/saved"

// save writes the Fleet, the Map and the game's own state.
func (g *game) save() error {
	var file bytes.Buffer
	if err := errors.Join(g.fleet.Save(&file), g.land.Save(&file), json.NewEncoder(&file).Encode(g.progress)); err != nil {
		return err
	}
	return storage.Write(saveName, file.Bytes())
}

func (g *game) load() error {
	data, err := storage.Read(saveName)
	if err != nil {
		return err
	}
	file := bytes.NewReader(data)
	fleet, err := g.catalog.RestoreFleet(file)
	if err != nil {
		return err
	}
	land, err := g.land.Catalog().RestoreMap(file)
	if err != nil {
		return err
	}
	var saved progress
	if err := json.NewDecoder(file).Decode(&saved); err != nil {
		return fmt.Errorf("%w: %w", resolve.ErrDamagedSave, err)
	}
	return g.resume(fleet, land, saved)
}
