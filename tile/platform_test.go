package tile_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// The Types of stationMap.
const (
	ownStation tile.TypeID = iota
	shortStation
	ownWaypoint
	busStop
	coalHeap
)

// stationMap has a hill at (6, 6), a pond at (1, 6), and cargoes with these labels. coalHeap shows sprite 9001 while COAL waits.
func stationMap(cargoes ...resolve.Label) *tile.Map {
	trains := resolve.Builder{RailTypes: []resolve.TrackType{{Label: "RAIL"}}, RoadTypes: []resolve.TrackType{{Label: "ROAD"}, {Label: "ELRL", Tram: true}}}
	heap := &tile.RailStation{Layouts: make([]*cargoset.Layout, 2)}
	for _, label := range cargoes {
		if slot := trains.AddCargo(resolve.Cargo{Label: label}); label == "COAL" {
			heap.ByCargo = map[resolve.CargoType]cargoset.CargoSet{slot: cargoset.Stages(sprites(9001, 1))}
		}
	}
	heap.Layouts[0] = &cargoset.Layout{Parts: []cargoset.Part{{Sprites: 1}}}
	b := tile.Builder{Game: must(trains.Build())}
	for _, spec := range []tile.Spec{&tile.RailStation{}, &tile.RailStation{BarredLengths: 0xFC}, &tile.RailStation{Waypoint: true}, &tile.RoadStop{NoLorries: true}} {
		b.Add(tile.Type{Spec: spec})
	}
	b.Add(tile.Type{Spec: heap, Graphics: cargoset.Stages(sprites(9000, 1))})
	m := must(must(b.Build()).NewMap(tile.Options{Width: 80, Height: 9}))
	check(m.SetHeight(tile.Point{X: 6, Y: 6}, 1))
	check(m.SetGround(tile.Point{X: 1, Y: 6}, tile.Ground{Cover: tile.Canal}))
	return m
}

func placedAt(x, y int, view uint8) tile.Placement {
	return tile.Placement{At: tile.Point{X: x, Y: y}, View: view}
}

func savedForm(m *tile.Map) []byte {
	var saved bytes.Buffer
	check(m.Save(&saved))
	return saved.Bytes()
}

func TestStationsThatCannotBeBuiltChangeNothing(t *testing.T) {
	m := stationMap()
	first := must(m.BuildStation(ownStation, tile.Platforms{Placement: placedAt(1, 1, tile.AlongX)}))
	must(m.BuildStation(ownStation, tile.Platforms{Placement: placedAt(2, 1, tile.AlongX)}))
	gone := must(m.BuildStation(ownStation, tile.Platforms{Placement: placedAt(9, 1, tile.AlongX)}))
	m.Remove(tile.Point{X: 9, Y: 1})
	check(m.LayRail(tile.Point{X: 3, Y: 3}, 0, tile.RailY))
	platforms := func(id tile.TypeID, p tile.Platforms) error {
		_, err := m.BuildStation(id, p)
		return err
	}
	stop := func(p tile.Stop) error {
		_, err := m.BuildRoadStop(busStop, p)
		return err
	}
	before, free := savedForm(m), placedAt(10, 3, tile.AlongX)
	for _, c := range []struct {
		err    error
		want   string
		misfit bool
	}{
		{platforms(ownStation, tile.Platforms{Placement: placedAt(1, 1, tile.AlongX), Length: 2}), "at (2, 1): station type 0", true},
		{platforms(ownStation, tile.Platforms{Placement: placedAt(2, 3, tile.AlongX), Length: 2}), "is in the way", true},
		{platforms(ownStation, tile.Platforms{Placement: placedAt(1, 5, tile.AlongY), Length: 2}), "at (1, 6): it cannot stand in water", true},
		{platforms(ownStation, tile.Platforms{Placement: placedAt(5, 5, tile.AlongX)}), "falls away from its entrance", true},
		{platforms(ownStation, tile.Platforms{Placement: placedAt(4, 5, tile.AlongX), Length: 2}), "level land", true},
		{platforms(ownStation, tile.Platforms{Placement: free, Count: 1 << 30}), "off the map", true},
		{platforms(ownStation, tile.Platforms{Placement: placedAt(65, 1, tile.AlongX), Join: first}), "spread over 64 tiles", true},
		{platforms(ownStation, tile.Platforms{Placement: free, Join: gone}), "not on this map", false},
		{platforms(ownStation, tile.Platforms{Placement: free, Track: 1}), "no type of track 1", false},
		{platforms(ownStation, tile.Platforms{Placement: placedAt(10, 3, 2)}), "in view 2", false},
		{platforms(shortStation, tile.Platforms{Placement: free, Length: 3}), "does not come in that size", false},
		{platforms(ownWaypoint, tile.Platforms{Placement: free, Join: first}), "cannot join", false},
		{stop(tile.Stop{Placement: free, Lorries: true}), "for lorries", false},
		{stop(tile.Stop{Placement: free, Track: 1}), "must be driven through", false},
		{stop(tile.Stop{Placement: placedAt(5, 5, tile.BayNorthEast)}), "falls away from its entrance", true},
		{stop(tile.Stop{Placement: placedAt(1, 1, tile.ThroughX)}), "is in the way", true},
		{first.SetGoods(0, tile.Goods{Waiting: 1}), "no cargo in slot 0", false},
		{first.SetVariable(0x40, 1), "not one of the host's", false},
		{m.TriggerStation(free.At, tile.VehicleArrives, 0), "no platform, road stop or airport at (10, 3)", false},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) || errors.Is(c.err, tile.ErrDoesNotFit) != c.misfit {
			t.Errorf("got the error %v, want one with %q that is a misfit: %t", c.err, c.want, c.misfit)
		}
	}
	if !bytes.Equal(before, savedForm(m)) {
		t.Error("the Map has changed")
	}
}

func TestAStationGrowsAndShrinksTileByTile(t *testing.T) {
	m := stationMap()
	station := must(m.BuildStation(ownStation, tile.Platforms{Placement: placedAt(1, 1, tile.AlongX), Length: 2}))
	// Building over one of its tiles joins it too.
	must(m.BuildStation(shortStation, tile.Platforms{Placement: placedAt(2, 1, tile.AlongY), Length: 2}))
	must(m.BuildRoadStop(busStop, tile.Stop{Placement: placedAt(4, 3, tile.ThroughY), Join: station}))
	var got []tile.Area
	for _, at := range []tile.Point{{X: 4, Y: 3}, {X: 1, Y: 1}, {X: 2, Y: 2}, {X: 2, Y: 1}} {
		got = append(got, station.Area())
		m.Remove(at)
	}
	area := func(x, y, toX, toY int) tile.Area {
		return tile.Area{North: tile.Point{X: x, Y: y}, South: tile.Point{X: toX, Y: toY}}
	}
	if diff := cmp.Diff([]tile.Area{area(1, 1, 4, 3), area(1, 1, 2, 2), area(2, 1, 2, 2), area(2, 1, 2, 1)}, got); diff != "" {
		t.Errorf("areas (-want +got):\n%s", diff)
	}
	for b := range m.Buildings() {
		t.Errorf("a Building is left at %v", b.Area())
	}
}

func TestWaitingCargoIsRestoredByItsLabel(t *testing.T) {
	m, where := stationMap("MAIL", "COAL"), placedAt(1, 1, tile.AlongX)
	check(must(m.BuildStation(coalHeap, tile.Platforms{Placement: where})).SetGoods(1, tile.Goods{Waiting: 5}))
	m = must(stationMap("COAL", "MAIL").Catalog().RestoreMap(bytes.NewReader(savedForm(m))))
	if got := m.Look(nil, where.At).Layout[0].Sprite; got != 9001 {
		t.Errorf("it shows sprite %d, want 9001", got)
	}
}

func TestABusyStationAllocatesNothing(t *testing.T) {
	m, where := stationMap("COAL"), placedAt(1, 1, tile.AlongX)
	station := must(m.BuildStation(coalHeap, tile.Platforms{Placement: where, Length: 3}))
	must(m.BuildRoadStop(busStop, tile.Stop{Placement: placedAt(1, 2, tile.BaySouthEast), Join: station}))
	layout, waiting, changes := make(spriteset.Layout, 0, 8), uint32(0), 0
	allocations := testing.AllocsPerRun(50, func() {
		waiting ^= 1
		check(station.SetGoods(0, tile.Goods{Waiting: waiting}))
		check(m.TriggerStation(where.At, tile.CargoArrives, 0))
		check(m.TriggerStation(where.At, tile.VehicleArrives, 0))
		m.Tick()
		changes = 0
		for at := range m.Changed() {
			m.Look(layout, at)
			changes++
		}
	})
	if allocations != 0 || changes != 3 {
		t.Errorf("a tick makes %v allocations and %d changes, want 0 and 3", allocations, changes)
	}
}
