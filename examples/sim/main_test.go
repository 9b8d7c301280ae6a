package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/demo"
	"github.com/newgrf-go/newgrf/resolve"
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
