package exhibit_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var stages = &cargoset.Layout{Parts: []cargoset.Part{{Piece: spriteset.Piece{Sprite: 9000}, Sprites: 4}}}

// everyKind has, in this order, a rail type, a road type, an object, a house, an industry, a station and a stop.
func everyKind() (*tile.Catalog, []tile.TypeID) {
	var b tile.Builder
	env := &resolve.Environment{GRFID: "TEST"}
	add := func(spec tile.Spec, graphics cargoset.CargoSet) tile.TypeID {
		return b.Add(tile.Type{Spec: spec, Environment: env, LocalID: uint16(len(b.Types)), Graphics: graphics})
	}
	wing, shed := add(&tile.House{Size: tile.PartOfHouse}, stages), add(&tile.IndustryTile{}, stages)
	depot := map[tile.TrackPart]tile.TrackGraphics{tile.TrackDepot: {Graphics: cargoset.Stages(spriteset.Subset{First: 8000, Count: 6})}}
	ids := []tile.TypeID{
		add(&tile.Track{Label: "NARO", Parts: depot}, nil),
		add(&tile.Track{Kind: tile.KindRoad, Label: "DIRT"}, nil),
		add(&tile.Object{Width: 3, Views: 2}, stages),
		add(&tile.House{Size: tile.TwoAlongY, Others: []tile.TypeID{wing}}, stages),
		add(&tile.Industry{Layouts: [][]tile.PlanTile{{{Type: shed}}, {{Type: shed}, {X: 1, Y: 2, Type: shed}}}}, nil),
		add(&tile.RailStation{BarredLengths: 0b111}, nil),
		add(&tile.RoadStop{Flags: tile.StopThroughOnly}, stages),
	}
	return must(b.Build()), ids
}

func TestEachViewIsBuiltWhole(t *testing.T) {
	c, ids := everyKind()
	type view struct {
		Caption     string
		X, Y, Built int
	}
	var got []view
	for _, id := range ids[1:] {
		for _, pose := range exhibit.Views(c, id) {
			e := must(exhibit.Build(c, id, pose, exhibit.Setting{}))
			v := view{Caption: exhibit.Caption(c, id, pose)}
			v.X, v.Y = exhibit.Size(c, id, pose)
			for at := range e.Tiles() {
				if _, ok := e.Map.TypeAt(at); ok {
					v.Built++
				}
			}
			got = append(got, v)
		}
	}
	want := []view{
		{"NE–SW", 3, 1, 3}, {"NW–SE", 1, 3, 3}, {"slope", 3, 1, 3}, {"slope", 1, 3, 3}, {"curves", 3, 3, 8}, {"junction", 3, 3, 6},
		{"view 1", 3, 1, 3}, {"view 2", 1, 3, 3},
		{"", 1, 2, 2},
		{"layout 1", 1, 1, 1}, {"layout 2", 2, 3, 2},
		{"NE–SW, 1 × 4", 4, 1, 4}, {"NW–SE, 1 × 4", 1, 4, 4},
		{"NE–SW", 1, 1, 1}, {"NW–SE", 1, 1, 1},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOwnLeavesOutPartsAndTheGamesOwn(t *testing.T) {
	c, ids := everyKind()
	if diff := cmp.Diff([]tile.TypeID{ids[0], ids[1], ids[5], ids[6], ids[4], ids[3], ids[2]}, exhibit.Own(c)); diff != "" {
		t.Error(diff)
	}
}

func topSprite(e *exhibit.Exhibit) spriteset.SpriteID {
	for _, look := range e.Tiles() {
		return look.Layout[len(look.Layout)-1].Sprite
	}
	return 0
}

func TestPosesChangeTheSprites(t *testing.T) {
	c, ids := everyKind()
	for _, test := range []struct {
		id   tile.TypeID
		pose exhibit.Pose
		want spriteset.SpriteID
	}{
		{ids[0], exhibit.Pose{Shape: exhibit.Depot, View: 3}, 8005},
		{ids[3], exhibit.Pose{}, 9003},
		{ids[3], exhibit.Pose{Unfinished: 3}, 9000},
		{ids[4], exhibit.Pose{Unfinished: 1}, 9002},
	} {
		if got := topSprite(must(exhibit.Build(c, test.id, test.pose, exhibit.Setting{}))); got != test.want {
			t.Errorf("type %d in %+v shows %d, want %d", test.id, test.pose, got, test.want)
		}
	}
}

func TestLandSuitsTheThing(t *testing.T) {
	var b tile.Builder
	buoy := b.Add(tile.Type{Spec: &tile.Object{Flags: tile.ObjectNotOnLand}, Graphics: stages})
	const callback, slope, slopeCheck, allowed, refused = 0x0C, 0x10, 0x157, 0x400, 0x401
	only := func(variable cargoset.Variable, value uint32, then, otherwise cargoset.CargoSet) cargoset.CargoSet {
		return cargoset.On(cargoset.Term{Variable: variable, Mask: 0xFFFF}, otherwise, cargoset.Case{Low: value, High: value, Set: then})
	}
	check := only(slope, uint32(exhibit.RisesNorthWest), cargoset.Answer(allowed), cargoset.Answer(refused))
	quay := b.Add(tile.Type{Spec: &tile.Object{}, Callbacks: 1, Graphics: only(callback, slopeCheck, check, stages)})
	c := must(b.Build())
	for id, want := range map[tile.TypeID]exhibit.Land{buoy: {Ground: exhibit.Sea}, quay: {Ground: exhibit.Sea, Slope: exhibit.RisesNorthWest}} {
		if diff := cmp.Diff(want, must(exhibit.Build(c, id, exhibit.Pose{}, exhibit.Setting{})).Pose.Land); diff != "" {
			t.Error(id, diff)
		}
	}
}

func TestATrainStandsOnItsOwnTrack(t *testing.T) {
	trains := resolve.Builder{RailTypes: []resolve.TrackType{{Label: "RAIL"}, {Label: "NARO"}}}
	id := trains.AddVehicleType(resolve.VehicleType{Power: 1, Tracks: 0b10}, cargoset.Stages(spriteset.Subset{First: 8000, Count: 8}))
	game := must(trains.Build())
	tiles, world := must((&tile.Builder{Game: game}).Build()), game.NewWorld()
	train := must(world.Buy(id))
	for range 20 {
		if err := train.Append(must(world.Buy(id))); err != nil {
			t.Fatal(err)
		}
	}
	for d := range spriteset.Direction(spriteset.Directions) {
		way := must(exhibit.Way(tiles, train, d, world.Date()))
		for i, v := range train.Vehicles() {
			track, pieces := way.Map.RailAt(tile.Point{X: int(v.Position().X / 16), Y: int(v.Position().Y / 16)})
			if isStraight := pieces == tile.RailX || pieces == tile.RailY; track != 1 || pieces == 0 || isStraight != (d%2 == 1) {
				t.Errorf("facing %v, vehicle %d is on pieces %06b of track %d", d, i, pieces, track)
			}
		}
	}
}
