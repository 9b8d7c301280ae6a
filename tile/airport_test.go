package tile

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/resolve"
)

func init() {
	testedFeatures = append(testedFeatures, func(d drawer, b *Builder) func() edit {
		first, second := b.Add(d.tileType(&AirportTile{})), b.Add(d.tileType(&AirportTile{}))
		id := b.Add(Type{Spec: &Airport{Layouts: []AirportLayout{
			{Tiles: []PlanTile{{Type: first}, {X: 1, Type: second}}},
			{Tiles: []PlanTile{{X: 2, Y: 1, Type: second}, {X: 1, Y: 1, Type: first}, {X: 1, Y: 2, Type: first}}},
		}}})
		return func() edit {
			p, n := d.placement(2), d.below(256)
			edits := []edit{
				func(m *Map) error {
					_, err := m.BuildAirport(id, p)
					return err
				},
				func(m *Map) error { return m.TriggerStation(p.At, StationEvent(n%7), resolve.CargoType(n%2)) },
				func(m *Map) error {
					if station, ok := m.StationAt(p.At); ok {
						return station.SetGoods(resolve.CargoType(n%2), Goods{Waiting: uint32(n), Accepted: n%3 == 0})
					}
					return nil
				},
			}
			return edits[d.below(len(edits))]
		}
	})
}

func TestAirportThatDoesNotFitChangesNothing(t *testing.T) {
	const apron, airport = 0, 1
	m := mapWith(t, &AirportTile{}, &Airport{Layouts: []AirportLayout{{Tiles: []PlanTile{{Type: apron}, {X: 1, Type: apron}}}, {}}})
	if err := errors.Join(m.SetHeight(Point{1, 1}, 1), m.SetGround(Point{5, 5}, Ground{Cover: Sea}), m.LayRail(Point{5, 7}, 0, RailX)); err != nil {
		t.Fatal(err)
	}
	before := allLooks(m)
	for name, at := range map[string]Point{"on uneven land": {1, 1}, "in the sea": {4, 5}, "on rail": {4, 7}, "over the edge": {7, 3}} {
		if _, err := m.BuildAirport(airport, Placement{At: at}); !errors.Is(err, ErrDoesNotFit) {
			t.Errorf("building %s gives the error %v", name, err)
		}
	}
	for view := uint8(1); view <= 2; view++ {
		if _, err := m.BuildAirport(airport, Placement{At: Point{4, 3}, View: view}); err == nil {
			t.Errorf("layout %d has no tiles, but is built", view)
		}
	}
	if diff := cmp.Diff(before, allLooks(m)); diff != "" {
		t.Errorf("the Map has changed:\n%s", diff)
	}
	if _, err := m.BuildAirport(airport, Placement{At: Point{0, 1}}); err != nil {
		t.Errorf("foundations can level two slopes of one hill, but: %v", err)
	}
}
