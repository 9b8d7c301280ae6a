package tile

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// runFrom returns a graph that gives sprites from one on.
func runFrom(first spriteset.SpriteID) cargoset.CargoSet {
	return cargoset.Stages(spriteset.Subset{First: first, Count: 16})
}

// trackGraphics often chooses by a variable, so that its changes show.
func (d drawer) trackGraphics() TrackGraphics {
	if d.below(3) == 0 {
		return TrackGraphics{Graphics: d.graph(feature.TrackTable)}
	}
	read := cargoset.Term{Variable: []cargoset.Variable{0x0A, 0x20, 0x40, 0x43, 0x44, 0x45}[d.below(6)], Mask: 7}
	return TrackGraphics{Graphics: cargoset.On(read, runFrom(100), cargoset.Case{Set: runFrom(200)}, cargoset.Case{Low: 1, High: 3, Set: runFrom(300)})}
}

func init() {
	testedFeatures = append(testedFeatures, func(d drawer, b *Builder) func() edit {
		for _, track := range []*Track{{Label: "ELRL", WholeJunctions: d.below(2) > 0}, {Kind: KindRoad, Label: "ROAD"}, {Kind: KindTram, Label: "ELRL"}} {
			track.Parts = map[TrackPart]TrackGraphics{}
			for _, part := range []TrackPart{TrackUnderlay, TrackOverlay, TrackComplete} {
				if d.below(4) > 0 {
					track.Parts[part] = d.trackGraphics()
				}
			}
			b.Add(Type{Spec: track})
		}
		return func() edit {
			at, track, n := d.point(), resolve.TrackID(d.below(2)), d.below(64)
			edits := []edit{
				func(m *Map) error { return m.LayRail(at, track, RailPieces(n)) },
				func(m *Map) error { return m.LayRail(at, track, 1<<(n%6)) },
				func(m *Map) error { return m.LayRoad(at, track, RoadPieces(n%16)) },
				func(m *Map) error { return m.LayRoad(at, track, RoadX>>(n%2)) },
				always(func(m *Map) { m.SetPaved(at, n%2 == 0) }),
				always(func(m *Map) { m.RoadSprites(track, TrackOverlay, TrackSite{At: at, Setting: TrackSetting(n % 7)}) }),
			}
			return edits[d.below(len(edits))]
		}
	})
}

func mapWith(t *testing.T, specs ...Spec) *Map {
	t.Helper()
	var b Builder
	for _, spec := range specs {
		b.Add(Type{Spec: spec})
	}
	catalog, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	m, err := catalog.NewMap(Options{Width: 8, Height: 8})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTrackThatDoesNotFitChangesNothing(t *testing.T) {
	const road, tram = 0, 1
	m := mapWith(t)
	slope, sea, rail := Point{1, 1}, Point{5, 5}, Point{6, 6}
	if err := errors.Join(m.SetHeight(slope, 1), m.SetGround(sea, Ground{Cover: Sea}), m.LayRail(rail, 0, RailX), m.LayRoad(slope, road, RoadX)); err != nil {
		t.Fatal(err)
	}
	before := allLooks(m)
	for name, err := range map[string]error{
		"rail on a road":           m.LayRail(slope, 0, RailX),
		"a road on rail":           m.LayRoad(rail, road, RoadX),
		"rail in the sea":          m.LayRail(sea, 0, RailX),
		"rail off the map":         m.LayRail(Point{8, 0}, 0, RailX),
		"a crossing on a slope":    m.LayRail(Point{0, 0}, 0, RailX|RailY),
		"a tramway across a ramp":  m.LayRoad(slope, tram, RoadY),
		"half a road up the slope": m.LayRoad(slope, road, RoadSouthWest),
	} {
		if !errors.Is(err, ErrDoesNotFit) {
			t.Errorf("%s gives the error %v", name, err)
		}
	}
	if m.LayRail(Point{4, 4}, 9, RailX) == nil || m.LayRoad(Point{4, 4}, road, 16) == nil {
		t.Error("an unknown type or piece is accepted")
	}
	if diff := cmp.Diff(before, allLooks(m)); diff != "" {
		t.Errorf("the Map has changed:\n%s", diff)
	}
}

func TestTramwayOutlastsItsRoad(t *testing.T) {
	m, at := mapWith(t), Point{1, 1}
	if err := errors.Join(m.LayRoad(at, 0, RoadX), m.LayRoad(at, 1, RoadY), m.LayRoad(at, 0, 0)); err != nil {
		t.Fatal(err)
	}
	_, road := m.RoadAt(at)
	if track, tram := m.TramAt(at); road != 0 || track != 1 || tram != RoadY {
		t.Errorf("there is the road %v, and the tramway %v of type %d", road, tram, track)
	}
}

func TestSetsSeeWhereTheHostPutsSprites(t *testing.T) {
	by := func(variable cargoset.Variable, value uint32) TrackGraphics {
		return TrackGraphics{Graphics: cargoset.On(cargoset.Term{Variable: variable, Mask: ^uint32(0)}, nil, cargoset.Case{Low: value, High: value, Set: runFrom(9000)})}
	}
	m := mapWith(t, &Track{Label: "RAIL", Fallback: Monorail, Parts: map[TrackPart]TrackGraphics{
		TrackCrossing: by(0x42, 1), TrackDepot: by(0x43, 700000), TrackWires: by(0x44, 4),
	}})
	if _, err := m.AddTown(Point{}); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		part  TrackPart
		where TrackSite
		want  spriteset.SpriteID
	}{
		{TrackCrossing, TrackSite{Setting: OnBarredCrossing}, 9000},
		{TrackCrossing, TrackSite{Setting: OnCrossing}, 1370},
		{TrackDepot, TrackSite{Setting: InDepot, Built: 700000}, 9000},
		{TrackDepot, TrackSite{Setting: InMenu, Built: 700000}, 1145},
		{TrackWires, TrackSite{Setting: OnCrossing}, 9000},
		{TrackWires, TrackSite{}, game.Catenary.Sprite(0)},
	} {
		if run, builtIn := m.RailSprites(0, test.part, test.where); run.First != test.want || builtIn != (test.want != 9000) {
			t.Errorf("%v at %+v is %v (built in: %v), want %d", test.part, test.where, run, builtIn, test.want)
		}
	}
	for signal, want := range map[Signal]spriteset.SpriteID{
		{Green: true, Facing: 1}:                  1278,
		{Type: EntrySignal, Facing: 6}:            game.Signals.Sprite(12),
		{Semaphore: true, Facing: 6}:              game.Signals.Sprite(60),
		{Type: PathSignal, Facing: 6}:             game.Signals.Sprite(124),
		{Type: OneWayPathSignal, Semaphore: true}: game.Signals.Sprite(192),
	} {
		if got, _ := m.SignalSprite(0, signal, TrackSite{}); got != want {
			t.Errorf("%+v has the sprite %d, want %d", signal, got, want)
		}
	}
}

// The game's recordings stay clear of floods, which take the low corner of such a tile.
func TestSeaWashesTheLowCornerUnderRail(t *testing.T) {
	m, at := mapWith(t), Point{1, 1}
	err := errors.Join(m.SetHeight(at, 1), m.SetHeight(Point{2, 1}, 1), m.SetHeight(Point{1, 2}, 1), m.SetGround(at, Ground{Cover: Sea}), m.LayRail(at, 0, RailNorth))
	if err != nil {
		t.Fatal(err)
	}
	want := spriteset.Layout{{Sprite: game.Shores.Sprite(13)}, {Sprite: 1030, Kind: spriteset.NorthHalf}}
	if diff := cmp.Diff(want, m.Look(nil, at).Layout); diff != "" {
		t.Error(diff)
	}
}

func TestTrackIsLookedUpWithoutAllocating(t *testing.T) {
	byDate := TrackGraphics{Graphics: cargoset.On(cargoset.Term{Variable: 0x43, Mask: 1}, runFrom(100), cargoset.Case{Set: runFrom(200)})}
	m := mapWith(t, &Track{Label: "RAIL", Parts: map[TrackPart]TrackGraphics{TrackUnderlay: byDate, TrackFences: byDate}})
	rail, road := Point{1, 1}, Point{2, 2}
	if err := errors.Join(m.LayRail(rail, 0, RailX), m.LayRoad(road, 0, RoadY)); err != nil {
		t.Fatal(err)
	}
	layout := make(spriteset.Layout, 0, 8)
	lookUp := func() {
		m.SetDate(m.Date() + 1)
		m.Look(layout, rail)
		m.Look(layout, road)
		m.RailSprites(0, TrackFences, TrackSite{At: rail})
	}
	for range 1000 { // until its programs are compiled
		lookUp()
	}
	if n := testing.AllocsPerRun(100, lookUp); n != 0 {
		t.Errorf("lookups allocate %v times", n)
	}
}
