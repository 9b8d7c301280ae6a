package tile

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
)

func init() {
	testedFeatures = append(testedFeatures, func(d drawer, b *Builder) func() edit {
		house := func(size HouseSize, others ...TypeID) TypeID {
			return b.Add(d.tileType(&House{
				Size: size, Others: others, Flags: HouseFlags(d.below(1 << 11)), Colours: [4]resolve.Colour{1, 2, 3, 4},
				Rest: uint8(d.below(2)), Class: uint16(d.below(3)), Watched: []resolve.Label{"PASS"}, Shuns: TownParts(d.below(2)),
			}))
		}
		size, part := HouseSize(1+d.below(3)), house(PartOfHouse)
		ids := []TypeID{house(OneTile), house(size, []TypeID{part, part, part}[:len(size.Steps())-1]...)}
		return func() edit {
			id, p, n := ids[d.below(2)], d.placement(1), d.below(32)
			p.UnderConstruction = n%2 == 0
			build := func(how func(*Map, TypeID, Placement) (*Building, error)) edit {
				return func(m *Map) error {
					_, err := how(m, id, p)
					return err
				}
			}
			return []edit{
				build((*Map).BuildHouse), build((*Map).BuildHouse), build((*Map).GrowHouse), d.construction(),
				d.onBuilding(func(b *Building) { BuiltHouse{b}.SetDeliveries("PASS", Deliveries(n)) }),
				d.onBuilding(func(b *Building) { BuiltHouse{b}.Deliver(b.Area().South, "COAL", "PASS") }),
			}[d.below(6)]
		}
	})
}

// construction sets a stage, or visits a tile often enough to reach the next.
func (d drawer) construction() edit {
	n := d.below(12)
	return d.onBuilding(func(b *Building) {
		if n <= Finished {
			b.SetStage(uint8(n))
			return
		}
		for range n {
			b.town.m.TileLoop(b.Area().North)
		}
	})
}

func withSpec(t Type, spec Spec) Type {
	t.Spec = spec
	return t
}

// shownAt undoes showing.
func shownAt(m *Map, at Point) int {
	layout := m.Look(nil, at).Layout
	return int(layout[len(layout)-1].Sprite) - 1000
}

// mustRefuse checks that building fails for some reason, and changes nothing that is saved but the random source.
func mustRefuse(t *testing.T, m *Map, reason string, build func() (*Building, error)) {
	t.Helper()
	m.Seed(0)
	before := saved(t, m)
	_, err := build()
	if !errors.Is(err, ErrDoesNotFit) || !strings.Contains(err.Error(), reason) {
		t.Errorf("the error is %v, want one that says %q", err, reason)
	}
	m.Seed(0)
	if !bytes.Equal(before, saved(t, m)) {
		t.Errorf("being refused for %q changed the map", reason)
	}
}

func TestHouseIsBuiltAndAges(t *testing.T) {
	m, at := mapOf(t, 8, withSpec(showing(cargoset.Self, 0x41, 0), &House{})), Point{2, 2}
	must[*Building](t)(m.BuildHouse(0, Placement{At: at, UnderConstruction: true}))
	for stage := range uint8(Finished) {
		if got := m.Stage(at); got != stage {
			t.Fatalf("it is at stage %d, want %d", got, stage)
		}
		m.SetDate(m.Date() + 400)
		for range 8 * tileLoopTicks {
			m.Tick()
		}
	}
	finished := m.Date().Year()
	for years, want := range map[int]int{0: 0, 1: 1, 300: 255, -5: 0} {
		m.SetDate(resolve.DateOf(finished+years, time.January, 1))
		if got := shownAt(m, at); got != want || m.Stage(at) != Finished {
			t.Errorf("%d years after it was finished it is %d, at stage %d; want %d", years, got, m.Stage(at), want)
		}
	}
}

func TestHouseRefusals(t *testing.T) {
	m := mapOf(t, 32,
		Type{Spec: &House{Size: TwoAlongX, Others: []TypeID{1}}},
		Type{Spec: &House{Size: PartOfHouse}},
		Type{Spec: &House{Flags: HouseNeedsFlatLand}},
		Type{Spec: &House{Until: 1800}},
		Type{Spec: &House{Shuns: 1 << 4}},
		Type{Spec: &House{}, Graphics: cargoset.Answer(0), Callbacks: 1},
	)
	centre := must[*Town](t)(m.AddTown(Point{20, 20})).Centre()
	must[*Building](t)(m.GrowHouse(4, Placement{At: Point{4, 4}}))
	if err := errors.Join(m.SetHeight(Point{10, 10}, 1), m.SetGround(Point{2, 1}, Ground{Cover: Sea})); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		id     TypeID
		at     Point
		reason string
	}{
		{0, Point{3, 4}, "in the way"}, {0, Point{31, 0}, "off the map"}, {0, Point{1, 1}, "water"}, {0, Point{10, 10}, "level land"},
		{2, Point{10, 10}, "flat land"}, {3, centre, "not built in"}, {4, centre, "part of the town"}, {5, centre, "its set"},
	} {
		mustRefuse(t, m, c.reason, func() (*Building, error) { return m.GrowHouse(c.id, Placement{At: c.at}) })
	}
	if _, err := m.BuildHouse(1, Placement{}); err == nil {
		t.Error("one tile of a house was built alone")
	}
	must[*Building](t)(m.BuildHouse(5, Placement{At: centre}))
}

func TestHouseSeesDeliveries(t *testing.T) {
	b := Builder{Game: gameWithCargoes(t)}
	m := must[*Map](t)(must[*Catalog](t)(addTo(&b, withSpec(showing(cargoset.Self, 0x64, 1), &House{})).Build()).NewMap(Options{Width: 2, Height: 2}))
	house := BuiltHouse{must[*Building](t)(m.BuildHouse(0, Placement{}))}
	house.SetDeliveries("PASS", DeliveredLately)
	house.SetDeliveries("COAL", DeliveredEver|DeliveredThisMonth)
	if got := shownAt(m, Point{}); got != 5 {
		t.Errorf("variable 64 is %d for coal, want 5", got)
	}
}

func gameWithCargoes(t *testing.T) *resolve.Catalog {
	return must[*resolve.Catalog](t)((&resolve.Builder{Cargoes: []resolve.Cargo{{Label: "PASS"}, {Label: "COAL"}}}).Build())
}

func addTo(b *Builder, types ...Type) *Builder {
	for _, one := range types {
		b.Add(one)
	}
	return b
}

func TestBadHousesAndIndustries(t *testing.T) {
	for reason, spec := range map[string]Spec{
		"no size":        &House{Size: 9},
		"needs 3":        &House{Size: FourTiles},
		"is no house":    &House{Size: TwoAlongY, Others: []TypeID{0}},
		"a whole house":  &House{Size: TwoAlongY, Others: []TypeID{1}},
		"colours":        &House{Colours: [4]resolve.Colour{16}},
		"builds nothing": &Industry{Layouts: [][]PlanTile{{{Water: true}}}},
		"two tiles":      &Industry{Layouts: [][]PlanTile{{{}, {}}}},
		"north corner":   &Industry{Layouts: [][]PlanTile{{{X: -1}}}},
		"unknown tile":   &Industry{Layouts: [][]PlanTile{{{Type: 7}}}},
		"is no industry": &Industry{Conflicts: []TypeID{0}},
		"16 cargoes":     &Industry{Inputs: make([]resolve.Label, 17)},
	} {
		if _, err := addTo(new(Builder), Type{Spec: &IndustryTile{}}, Type{Spec: spec}).Build(); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("the error is %v, want one that says %q", err, reason)
		}
	}
}
