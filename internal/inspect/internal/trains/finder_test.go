package trains_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arbitrary"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/trains"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

const (
	picky resolve.VehicleTypeID = iota // an engine that refuses everything
	loco
	twin
	wagon
	pair // a wagon with a second part
	van
)

func newStock(t interface{ Fatal(...any) }) *trains.Stock {
	on := func(variable cargoset.Variable, value uint32, then, otherwise cargoset.CargoSet) cargoset.CargoSet {
		return &cargoset.Switch{
			Terms: []cargoset.Term{{Variable: variable, Mask: 0xFFFF}},
			Cases: []cargoset.Case{{Low: value, High: value, Set: then}}, Default: otherwise,
		}
	}
	var b resolve.Builder
	b.AddVehicleType(resolve.VehicleType{}, on(0x0C, uint32(feature.CanAttach), cargoset.Answer(0), nil))
	b.AddVehicleType(resolve.VehicleType{}, nil)
	b.AddVehicleType(resolve.VehicleType{DualHeaded: true}, nil)
	b.AddVehicleType(resolve.VehicleType{Wagon: true}, nil)
	b.AddVehicleType(resolve.VehicleType{Wagon: true, Callbacks: resolve.AnswersArticulation},
		on(0x0C, uint32(feature.Articulation), on(0x10, 1, cargoset.Answer(pair), nil), nil))
	b.AddVehicleType(resolve.VehicleType{Wagon: true}, nil)
	catalog, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return trains.NewStock(catalog)
}

func ofType(id resolve.VehicleTypeID) trains.Trait {
	return trains.Trait{Name: fmt.Sprint(id), Has: func(u *trains.Unit, part int) bool { return u.Parts[part].Type == id }}
}

func anyTrain(inPlay bool) *trains.Constraints {
	anyNumber := solve.Span(0, trains.MostVehicles)
	return &trains.Constraints{
		Sides:   [2]trains.Side{{Length: anyNumber}, {Length: anyNumber}},
		Engines: solve.Span(0, uint32(override.NoEngine)), InPlay: inPlay, Latest: 2000,
	}
}

func find(s *trains.Stock, own trains.Piece, c *trains.Constraints, steps int) (ids []resolve.VehicleTypeID, ahead int, err error) {
	train, err := s.NewDepot().NewFinder(own, func(*trains.Unit) bool { return true }).Find(c, &steps)
	if err != nil {
		return nil, 0, err
	}
	for _, u := range train.Units {
		ids = append(ids, u.ID)
	}
	return ids, train.Ahead, nil
}

// surroundings is all that Constraints can say of the vehicles round a Piece.
type surroundings struct {
	Length, Run, Vans [2]uint32
	Front, Engine     resolve.VehicleTypeID
	Neighbours        map[int32]resolve.VehicleTypeID
}

func survey(t *rapid.T, s *trains.Stock, ids []resolve.VehicleTypeID, choose func(*resolve.Consist) int) (trains.Piece, surroundings) {
	var plan state.State
	for _, id := range ids {
		plan.Vehicles = append(plan.Vehicles, state.Vehicle{Type: id})
	}
	_, train, err := plan.Build(s.Catalog)
	if err != nil {
		t.Fatal(err)
	}
	v := train.Vehicle(choose(train))
	own := s.Unit(v.TypeID()).PieceWith(slices.Index(v.Parts(), v))
	first := v.Parts()[own.First].Index()
	seen := surroundings{Front: train.Front().TypeID(), Engine: override.NoEngine, Neighbours: map[int32]resolve.VehicleTypeID{}}
	for side, step := range []int{-1, 1} {
		inRun := true
		for i := first - 1 + side*(own.Size+1); i >= 0 && i < train.Len(); i += step {
			other := train.Vehicle(i)
			seen.Length[side]++
			inRun = inRun && other.TypeID() == v.TypeID()
			if inRun {
				seen.Run[side]++
			}
			if other.TypeID() == van {
				seen.Vans[side]++
			}
			if seen.Length[side] <= 2 {
				seen.Neighbours[int32(i-first)] = other.TypeID()
			}
			if side == 0 && other.Role() == resolve.Engine && seen.Engine == override.NoEngine {
				seen.Engine = other.TypeID()
			}
		}
	}
	return own, seen
}

func TestWhatARealTrainMeetsIsFound(t *testing.T) {
	s := newStock(t)
	arbitrary.Check(t, "300", func(t *rapid.T) {
		bought := rapid.SliceOfN(rapid.SampledFrom([]resolve.VehicleTypeID{loco, twin, wagon, pair, van}), 1, 7).Draw(t, "train")
		own, want := survey(t, s, bought, func(c *resolve.Consist) int { return rapid.IntRange(0, c.Len()-1).Draw(t, "index") })
		c := &trains.Constraints{Engines: solve.Of(uint32(want.Engine))}
		for side := range c.Sides {
			c.Sides[side] = trains.Side{
				Length: solve.Of(want.Length[side]), Run: solve.Of(want.Run[side]),
				Counts: []trains.Count{{Trait: ofType(van), Values: solve.Of(want.Vans[side])}},
			}
		}
		c.Require(feature.Place{From: feature.Parent}, ofType(want.Front))
		for offset, id := range want.Neighbours {
			c.Require(feature.Place{Offset: offset}, ofType(id))
		}
		ids, ahead, err := find(s, own, c, 1<<20)
		if err != nil {
			t.Fatal(err)
		}
		_, got := survey(t, s, ids, func(*resolve.Consist) int { return ahead })
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(ids, diff)
		}
	})
}

func TestFind(t *testing.T) {
	s := newStock(t)
	for name, test := range map[string]struct {
		inPlay bool
		own    resolve.VehicleTypeID
		narrow func(*trains.Constraints)
		want   []resolve.VehicleTypeID
		err    error
	}{
		"an engine that refuses is passed over": {true, wagon, func(*trains.Constraints) {}, []resolve.VehicleTypeID{loco, wagon}, nil},
		"but not outside ordinary play":         {false, wagon, func(*trains.Constraints) {}, []resolve.VehicleTypeID{picky, wagon}, nil},
		"it may still pull behind another": {
			true, wagon, func(c *trains.Constraints) { c.Engines = solve.Of(uint32(picky)) }, []resolve.VehicleTypeID{loco, picky, wagon}, nil,
		},
		"it never leads": {
			true, wagon, func(c *trains.Constraints) { c.Require(feature.Place{From: feature.Parent}, ofType(picky)) }, nil, trains.ErrNoTrain,
		},
		"pairs make no odd run": {false, pair, func(c *trains.Constraints) { c.Sides[1].Run = solve.Of(3) }, nil, trains.ErrNoTrain},
	} {
		c := anyTrain(test.inPlay)
		c.Sides[0].Length = solve.Span(1, trains.MostVehicles)
		test.narrow(c)
		got, _, err := find(s, s.Unit(test.own).PieceWith(0), c, 1<<20)
		if !errors.Is(err, test.err) || !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestASearchThatIsCutShortRulesNothingOut(t *testing.T) {
	s, c := newStock(t), anyTrain(false)
	c.Sides[0].Length = solve.Of(200)
	if _, _, err := find(s, s.Unit(wagon).PieceWith(0), c, 20); !errors.Is(err, trains.ErrGaveUp) {
		t.Error(err)
	}
}
