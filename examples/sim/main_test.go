package main

import (
	"image"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/demo"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

func TestALapLoadsAndUnloads(t *testing.T) {
	set, err := grf.Load(grf.Options{}, demo.File())
	if err != nil {
		t.Fatal(err)
	}
	fleet, track := set.Catalog.NewFleet(), layTrack()
	consist, err := buyTrain(fleet, 0)
	if err != nil {
		t.Fatal(err)
	}
	goods, hopper := &train{consist, platform, stopTicks}, consist.Vehicle(2)
	runFor := func(ticks int) (uint16, []resolve.Layer) {
		for range ticks {
			goods.tick(track)
			fleet.Update()
		}
		return hopper.Load(), fleet.Layers(nil, hopper)
	}
	_, empty := runFor(1)
	if load, look := runFor(stopTicks - 1); load != hopper.Capacity() || cmp.Equal(look, empty) {
		t.Errorf("after the first stop the hopper holds %d and shows %v, having shown %v", load, look, empty)
	}
	load, look := runFor(len(track)/pace + stopTicks)
	if diff := cmp.Diff([]any{uint16(0), empty, platform}, []any{load, look, goods.at}); diff != "" {
		t.Errorf("after a lap:\n%s", diff)
	}
}

func TestTheVillageNeedsNoBaseSet(t *testing.T) {
	set, err := grf.Load(grf.Options{}, demo.File())
	if err != nil {
		t.Fatal(err)
	}
	track := layTrack()
	land, err := buildLand(set.Tiles, track)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range track {
		dx, dy := s.direction.Step()
		at := tile.Point{X: int(2*s.X+dx) / 32, Y: int(2*s.Y+dy) / 32}
		_, rail := land.RailAt(at)
		if _, isStation := land.StationAt(at); rail == 0 && !isStation {
			t.Errorf("there is no rail under %v", s)
		}
	}
	renderer, scene := render.New(set, render.Options{}), render.NewScene(set.Catalog)
	scene.AddMap(renderer, land)
	renderer.Draw(image.NewRGBA(renderer.Bounds(scene)), scene, image.Point{})
	if problems := renderer.Problems(); len(problems) > 0 {
		t.Error(problems)
	}
}
