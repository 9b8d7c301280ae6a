package tile

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

func init() {
	testedFeatures = append(testedFeatures, func(d drawer, b *Builder) func() edit {
		one, other := b.Add(d.tileType(&IndustryTile{})), b.Add(d.tileType(&IndustryTile{Refuses: Slope(d.below(32)), Amphibious: true}))
		b.Types[other].Animation.Held = d.below(4) == 0
		id := b.Add(d.tileType(&Industry{
			Layouts: [][]PlanTile{{{Type: one}, {X: 1, Type: other}}, {{Y: 1, Type: other}, {X: 1, Y: 1, Type: one}, {X: 1, Type: one}}},
			Flags:   IndustryFlags(d.below(1 << 19)), Inputs: []resolve.Label{"PASS"}, Outputs: []resolve.Label{"", "COAL"}, Rates: []uint8{0, 9}, Number: 1,
		}))
		return func() edit {
			p, n, cargo := d.placement(2), d.below(256), []resolve.Label{"", "PASS", "COAL"}[d.below(3)]
			p.UnderConstruction = n%2 == 0
			build := func(m *Map) error {
				_, err := m.BuildIndustry(id, p)
				return err
			}
			economy := func(change func(BuiltIndustry)) edit {
				return d.onBuilding(func(b *Building) { change(BuiltIndustry{b}) })
			}
			return []edit{
				build, build, build, d.construction(), economy(BuiltIndustry.Receive), economy(BuiltIndustry.Send),
				economy(func(i BuiltIndustry) { i.SetStored(uint8(n%3), int32(n)) }),
				economy(func(i BuiltIndustry) {
					i.SetProduction(Production{Level: uint8(n), Counter: uint16(n), Locks: uint8(n)})
				}),
				economy(func(i BuiltIndustry) {
					err := errors.Join(
						i.SetInput(n%3, Input{cargo, uint16(n), resolve.DefaultDate}),
						i.SetOutput(n%2, Output{cargo, uint16(n), uint8(n), [2]uint16{1, uint16(n)}, [2]uint16{2, 3}}),
					)
					if err != nil {
						d.Fatal(err)
					}
				}),
			}[d.below(9)]
		}
	})
}

func TestIndustryStartsEstablished(t *testing.T) {
	// The tile's animation starts only when its set sees it being finished.
	finishing := cargoset.On(cargoset.Term{Variable: 0x40, Mask: 3}, cargoset.Answer(leaveAlone), cargoset.Case{Low: Finished, High: Finished, Set: cargoset.Answer(5)})
	b := addTo(&Builder{Game: gameWithCargoes(t)},
		Type{Spec: &IndustryTile{}, Graphics: finishing, Animation: Animation{Triggers: 1 << industryNewStage}},
		Type{Name: "Mine", Graphics: cargoset.Answer(32), Callbacks: feature.IndustryFirstLevel.Mask, Spec: &Industry{
			Layouts: [][]PlanTile{{{X: 1, Y: 2}}}, Inputs: []resolve.Label{"NONE", "PASS"}, Outputs: []resolve.Label{"COAL"}, Rates: []uint8{10},
		}},
	)
	m, at := must[*Map](t)(must[*Catalog](t)(b.Build()).NewMap(Options{Width: 8, Height: 8})), Point{1, 2}
	mine := BuiltIndustry{must[*Building](t)(m.BuildIndustry(1, Placement{}))}
	got := []any{m.Name(at), m.Stage(at), m.Frame(at), mine.Area(), mine.Production().Level, mine.Inputs(), mine.Outputs()}
	want := []any{
		"Mine", uint8(Finished), uint8(5), Area{South: at}, uint8(32),
		[]Input{{}, {Cargo: "PASS"}}, []Output{{Cargo: "COAL", Rate: 20, Made: [2]uint16{0, 160}}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("a new industry (-want +got):\n%s", diff)
	}
	if mine.SetInput(16, Input{}) == nil || mine.SetOutput(0, Output{Cargo: "NONE"}) == nil {
		t.Error("it took a slot or a cargo that there is not")
	}
}

func TestIndustryRefusals(t *testing.T) {
	const plain, flatOnly, picky, house, first = 0, 1, 2, 3, 4
	industry := func(flags IndustryFlags, tiles ...PlanTile) Type {
		return Type{Spec: &Industry{Flags: flags, Layouts: [][]PlanTile{tiles}, Conflicts: []TypeID{first}}}
	}
	choosy := industry(0, PlanTile{})
	choosy.Graphics, choosy.Callbacks = cargoset.Answer(0x403), feature.IndustrySiteCheck.Mask
	m := mapOf(t, 64,
		Type{Spec: &IndustryTile{}},
		Type{Spec: &IndustryTile{Refuses: RaisedNorth}},
		Type{Spec: &IndustryTile{}, Graphics: cargoset.Answer(0x404), Callbacks: feature.IndustrySlopeCheck.Mask},
		Type{Spec: &House{}},
		industry(0, PlanTile{Type: plain}, PlanTile{X: 1}),
		industry(0, PlanTile{Type: flatOnly}),
		industry(0, PlanTile{Type: picky}),
		industry(IndustryOnWater, PlanTile{}, PlanTile{X: -1, Water: true}),
		industry(IndustryOnHouses, PlanTile{}),
		industry(IndustryInLargeTown, PlanTile{}),
		industry(IndustryNearTown, PlanTile{}),
		choosy,
	)
	hill, pond, home, field := Point{40, 40}, Point{50, 50}, Point{30, 30}, Point{60, 20}
	must[*Town](t)(m.AddTown(home))
	must[*Building](t)(m.BuildHouse(house, Placement{At: home}))
	must[*Building](t)(m.BuildIndustry(first, Placement{}))
	if err := errors.Join(m.SetHeight(hill, 1), m.SetGround(pond, Ground{Cover: Sea})); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		id     TypeID
		at     Point
		reason string
	}{
		{0, home.Add(-1, 0), "in the way"}, {0, Point{63, 40}, "off the map"}, {0, Point{-1, 40}, "off the map"}, {0, pond, "cannot stand in water"},
		{0, Point{14, 14}, "too close"}, {1, hill, "slopes"}, {2, field, "snow line"}, {3, field, "must stand in water"}, {3, pond, "open water"},
		{4, field, "in place of houses"}, {5, home, "1200 people"}, {6, field, "centre of a town"}, {7, field, "desert"},
	} {
		mustRefuse(t, m, c.reason, func() (*Building, error) { return m.BuildIndustry(first+c.id, Placement{At: c.at}) })
	}
	if bank := must[*Building](t)(m.BuildIndustry(first+4, Placement{At: home})); m.Building(home) != bank {
		t.Error("it did not take the place of the house")
	}
}

func TestTownsAllocateNothing(t *testing.T) {
	mill := withSpec(showing(cargoset.Self, 0x44, 0), &IndustryTile{})
	mill.Animation = Animation{LastFrame: 7, Loops: true, Starts: true, Triggers: 0xFF}
	m := mapOf(t, 8, mill, Type{Spec: &Industry{Layouts: [][]PlanTile{{{}, {X: 1}}}}}, withSpec(showing(cargoset.Self, 0x44, 0), &House{}))
	must[*Building](t)(m.BuildIndustry(1, Placement{}))
	must[*Building](t)(m.BuildHouse(2, Placement{At: Point{3, 3}}))
	layout := m.Look(nil, Point{}).Layout
	run := func() {
		for range tileLoopTicks {
			m.Tick()
			drain(m)
			layout = m.Look(layout[:0], Point{3, 3}).Layout
		}
	}
	for range 40 {
		run()
	}
	if n := testing.AllocsPerRun(3, run); n != 0 {
		t.Errorf("a round of the tile loop allocates %v times", n)
	}
}
