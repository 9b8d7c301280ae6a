package inspect_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/game"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/arbitrary"
	"github.com/newgrf-go/newgrf/internal/demo"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func ExampleSurvey_Looks() {
	set, err := grf.Load(grf.Options{}, grf.Bytes("demo.grf", demo.GRF))
	if err != nil {
		panic(err)
	}
	defer set.Close()
	coach, _ := choose.Vehicle(set.Catalog, "coach")
	for _, look := range inspect.NewSurvey(set.Catalog).Looks(coach).Looks {
		fmt.Printf("%s: %s\n", look.Condition, look.State["consist"])
	}
	// Output:
	// under way, behind any engine but Swift Express: Pioneer Steam Loco, Coach
	// at a station, behind any engine but Swift Express; or in the purchase list: Pioneer Steam Loco, Coach
	// under way, behind Swift Express: Swift Express, Coach
	// at a station, behind Swift Express: Swift Express, Coach
}

// The types of a railway.
const (
	loco resolve.VehicleTypeID = iota
	wagon
	twinSet
)

// railway returns a Catalog in which the wagon, and perhaps the engines too, have a graph.
func railway(t interface{ Fatal(...any) }, forWagon, forEngines cargoset.CargoSet, more ...override.CargoOverride) *resolve.Catalog {
	b := resolve.Builder{
		Cargoes:   []resolve.Cargo{{Label: "PASS", Name: "Passengers", Classes: 1}, {Label: "COAL", Name: "Coal", Classes: 16, Weight: 16}},
		RailTypes: []resolve.TrackType{{Label: "RAIL", Powered: 3, Compatible: 3}, {Label: "ELRL", Powered: 2, Compatible: 3, Catenary: true}},
	}
	for _, vt := range []resolve.VehicleType{{Name: "Loco"}, {Name: "Wagon", Wagon: true}, {Name: "Twin", DualHeaded: true}} {
		vt.Capacity, vt.Refits, vt.Tracks, vt.Introduced = 30, 3, 1, resolve.DefaultDate
		b.AddVehicleType(vt, map[bool]cargoset.CargoSet{true: forWagon, false: forEngines}[vt.Wagon])
	}
	for _, o := range more {
		b.AddOverride(o)
	}
	catalog, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func picture(n spriteset.SpriteID) *cargoset.Sprites {
	return cargoset.Stages(spriteset.Subset{First: 10_000 + 8*n, Count: 8})
}

// when leads to then if some Terms come to a value from low to high, and otherwise to picture 0.
func when(low, high uint32, then cargoset.CargoSet, terms ...cargoset.Term) *cargoset.Switch {
	return &cargoset.Switch{Terms: terms, Cases: []cargoset.Case{{Low: low, High: high, Set: then}}, Default: picture(0)}
}

func ofFront(s *cargoset.Switch) *cargoset.Switch {
	s.Scope = cargoset.Parent
	return s
}

func ofNeighbour(offset int32, variable uint32) []cargoset.Term {
	return []cargoset.Term{
		cargoset.Constant(arith.Add, uint32(offset)), cargoset.Constant(arith.Store, feature.RegisterNeighbour),
		{Op: arith.Replace, Variable: feature.VarNeighbour, Param: variable, Mask: 0xFFFF},
	}
}

func TestConditions(t *testing.T) {
	rare := picture(1)
	term := func(variable cargoset.Variable, shift uint8, mask uint32) cargoset.Term {
		return cargoset.Term{Variable: variable, Shift: shift, Mask: mask}
	}
	for want, graph := range map[string]cargoset.CargoSet{
		"coal, built 1960 to 1984, last in the train":     when(1, 1, when(1960, 1984, when(0, 0, rare, resolve.PlaceFromEnd), resolve.TermFor("build_year")), term(0xB9, 0, 0xFF)),
		"in a train of 12 to 13":                          when(11, 12, rare, term(0x40, 16, 0xFF)),
		"with 2, 5, 8 and so on ahead":                    when(2, 2, rare, resolve.TermFor("position_in_consist"), cargoset.Constant(arith.ModuloUnsigned, 3)),
		"with 3 of its type just behind":                  when(3, 3, rare, term(0x41, 8, 0xFF)),
		"with 2 or more of Twin behind":                   when(2, 255, rare, cargoset.Term{Variable: 0x60, Param: uint32(twinSet), Mask: 0xFF}),
		"with 2 or more behind, vehicle 2 behind is Twin": when(uint32(twinSet), uint32(twinSet), rare, ofNeighbour(2, 0xC6)...),
		"with 2 to 3, 6 to 7, 10 to 11 and so on ahead":   when(2, 3, rare, resolve.TermFor("position_in_consist"), cargoset.Constant(arith.ModuloUnsigned, 4)),
		"with none of its type just behind":               when(0, 0, rare, term(0x41, 8, 0xFF)),
		"anywhere but in the depot":                       when(0, 0, rare, term(0x10, 0, 0xFF), cargoset.Constant(arith.CompareUnsigned, 0x10), cargoset.Constant(arith.And, 1)),
		"for example with 1 ahead, with 1 behind":         when(0, 0, rare, term(0x40, 0, 0xFF), cargoset.Term{Op: arith.Xor, Variable: 0x40, Shift: 8, Mask: 0xFF}),
		"front vehicle is Twin":                           ofFront(when(uint32(twinSet), uint32(twinSet), rare, term(0xC6, 0, 0xFFFF))),
		"speed 100 or more":                               ofFront(when(100, 0xFFFF, rare, resolve.Speed)),
		"frame 3 of 4":                                    when(2, 2, rare, cargoset.Term{Variable: 0x46, Shift: 8, Mask: 3}),
		"at random (3 in 4096)":                           when(1001, 1003, rare, term(cargoset.VarRandom, 8, 0xFFF)),
		"on 24 December to 26 December":                   when(11, 11, when(23, 25, rare, term(0x02, 8, 0x1F)), term(0x02, 0, 0xFF)),
		"from 2030 on":                                    when(2030, 1<<31, rare, resolve.TermFor("current_year")),
		"on ELRL":                                         when(1, 1, rare, term(0x4A, 9, 1)),
		"flipped":                                         when(0xFE, 0xFE, rare, term(0xC8, 0, 0xFF)),
		"in the depot":                                    when(0x10, 0x10, rare, term(0x10, 0, 0xFF)),
		"at least 90% full":                               when(90, 100, rare, term(0xBC, 0, 0xFFFF), cargoset.Constant(arith.Multiply, 100), cargoset.Term{Op: arith.DivideSigned, Variable: 0xBA, Mask: 0xFFFF}),
		"passengers, subtype 3 (not in ordinary play)":    when(0, 0, when(3, 3, rare, resolve.TermFor("cargo_subtype")), term(0xB9, 0, 0xFF)),
	} {
		t.Run(want, func(t *testing.T) {
			// The purchase list has its own picture, since it lacks most variables.
			catalog := railway(t, graph, picture(2), override.For(wagon, picture(2)).Carrying(override.Purchase))
			v := inspect.NewSurvey(catalog).Looks(wagon)
			i := slices.IndexFunc(v.Looks, func(l inspect.Look) bool { return l.Layers[0].First == rare.Loaded[0].First })
			if i < 0 || !v.Complete || len(v.Looks) != 3 {
				t.Fatalf("got %+v", v)
			}
			if got := strings.TrimPrefix(v.Label(&v.Looks[i]), "once bought, "); got != want {
				t.Errorf("got %q", got)
			}
			holdToStates(t, catalog, v)
		})
	}
}

func TestRandomChoicesAreNumbered(t *testing.T) {
	graph := &cargoset.Random{Choices: []cargoset.CargoSet{picture(1), picture(1), picture(2), picture(3)}}
	survey := inspect.NewSurvey(railway(t, graph, picture(0)))
	if err := survey.Focus(choose.State{"view": "map"}); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, look := range survey.Looks(wagon).Looks {
		got = append(got, look.Condition)
	}
	if diff := cmp.Diff([]string{"at random (1 in 2)", "random choice 1 (1 in 4)", "random choice 2 (1 in 4)"}, got); diff != "" {
		t.Error(diff)
	}
}

// holdToStates requires that each look's State gives that look.
func holdToStates(t interface{ Fatalf(string, ...any) }, catalog *resolve.Catalog, v *inspect.Vehicle) {
	for _, look := range v.Looks {
		world, consist, err := look.State.Build(catalog)
		if err != nil {
			t.Fatalf("%s: %v", v.Name, err)
		}
		view, _ := look.State.ShownIn()
		part := consist.Vehicle(look.Index)
		got := world.Look(nil, part, view)
		if view >= resolve.InPurchase && look.Rotor {
			got = world.PurchaseRotor(nil, part.TypeID(), view)
		} else if view >= resolve.InPurchase {
			got = world.PurchaseLook(nil, part.TypeID(), view, spriteset.West)
		}
		if !slices.EqualFunc(got, look.Layers, func(a resolve.Layer, b inspect.Layer) bool { return covers(b, a.Sprite) && a.Recolour == b.Recolour }) {
			t.Fatalf("%s: %v gives %v, not %v", v.Name, look.State.Args(), got, look.Layers)
		}
	}
}

func covers(l inspect.Layer, sprite spriteset.SpriteID) bool {
	return sprite-l.First < spriteset.SpriteID(l.Count)
}

func TestLooksOfFixtures(t *testing.T) {
	for _, name := range []string{"demo", "stages", "overrides", "planted"} {
		set, err := grf.Load(grf.Options{}, grf.Path("../../testdata/grf/"+name+".grf"))
		if err != nil {
			t.Fatal(err)
		}
		defer set.Close()
		for _, v := range inspect.NewSurvey(set.Catalog).All(choose.Own(set.Catalog), nil) {
			if !v.Complete || len(v.Looks) == 0 {
				t.Errorf("%s: %s has %d looks: %v", name, v.Name, len(v.Looks), v.Limits)
			}
			holdToStates(t, set.Catalog, v)
		}
	}
}

func TestBranchesThatNoTrainTakesAreLeftOut(t *testing.T) {
	never := picture(1)
	for name, graph := range map[string]cargoset.CargoSet{
		"a run longer than the train": when(0, 2, when(3, 255, never, cargoset.Term{Variable: 0x41, Mask: 0xFF}), resolve.TermFor("position_in_consist")),
		"built in the future":         when(0, 1999, when(2000, 3000, never, resolve.TermFor("build_year")), resolve.TermFor("current_year")),
		"a wagon after a second head": when(uint32(twinSet), uint32(twinSet), when(uint32(twinSet), uint32(twinSet), when(2, 2, never, resolve.TermFor("position_in_consist")), ofNeighbour(-2, 0xC6)...), ofNeighbour(-1, 0xC6)...),
		"a stage between two loads":   when(1, 1, never, cargoset.Term{Variable: cargoset.VarStage, Param: 100, Mask: 0xFF}),
	} {
		catalog := railway(t, graph, picture(2), override.For(wagon, picture(0)).Carrying(override.Purchase))
		if v := inspect.NewSurvey(catalog).Looks(wagon); len(v.Looks) != 1 || !v.Complete {
			t.Errorf("%s: got %+v", name, v)
		}
	}
}

func TestWhatCannotBeFollowedIsSaid(t *testing.T) {
	// Which register is written depends on the vehicle's position.
	dynamic := []cargoset.Term{cargoset.Constant(arith.Add, 1), {Op: arith.Store, Variable: 0x40, Mask: 0xFF}, {Op: arith.Replace, Variable: cargoset.VarRegister, Param: 5, Mask: 0xFF}}
	// Written out, this value has 2^60 operations.
	doubling := []cargoset.Term{resolve.TermFor("position_in_consist")}
	for range 60 {
		doubling = append(doubling, cargoset.Constant(arith.Store, 0), cargoset.Constant(arith.Multiply, 3),
			cargoset.Term{Op: arith.Xor, Variable: cargoset.VarRegister, Mask: 0xFFFFFFFF})
	}
	for _, terms := range [][]cargoset.Term{dynamic, doubling} {
		catalog := railway(t, when(1, 1, picture(1), terms...), picture(2))
		v := inspect.NewSurvey(catalog).Looks(wagon)
		if v.Complete || len(v.Limits) != 1 || !strings.HasSuffix(v.Summary(), "incomplete") || len(v.Looks) == 0 {
			t.Errorf("got %+v", v)
		}
		holdToStates(t, catalog, v)
	}
}

func TestFocus(t *testing.T) {
	survey := inspect.NewSurvey(railway(t, when(0, 1979, picture(1), resolve.TermFor("current_year")), picture(2), override.For(wagon, picture(3)).Carrying(1)))
	if err := survey.Focus(choose.State{"cargo": "pass", "year": "1990", "view": "depot"}); err != nil {
		t.Fatal(err)
	}
	want := []inspect.Look{{
		Parts: []int{1}, Condition: "always", Index: 1,
		State:  choose.State{"consist": "Loco, Wagon:PASS", "year": "1990", "view": "depot"},
		Layers: []inspect.Layer{{First: 10_000, Count: 8, Recolour: game.FirstCompanyRecolour + resolve.Recolour(resolve.Blue)}},
	}}
	if diff := cmp.Diff(want, survey.Looks(wagon).Looks); diff != "" {
		t.Error(diff)
	}
}

// modelled has a variable for each sort of knob, and some that are only observed.
var modelled = []cargoset.Variable{
	0x00, 0x01, 0x02, 0x0A, 0x10, 0x23, 0x24, 0x25, 0x40, 0x41, 0x42, 0x43, 0x45, 0x46, 0x47, 0x49, 0x4A, 0x4B, 0x4D, 0x5F, 0x60, 0x62, 0x63,
	0x92, 0x9A, 0x9D, 0x9F, 0xB2, 0xB4, 0xB5, 0xB9, 0xBA, 0xBC, 0xC0, 0xC2, 0xC4, 0xC6, 0xC8, 0xCE, 0xE2, 0xF2, 0xFA, 0xFE, 0xFF,
}

// banded draws a graph whose picture follows some bits of a variable, of the vehicle or of another.
func banded(t *rapid.T, first spriteset.SpriteID, depth int) cargoset.CargoSet {
	read := cargoset.Term{
		Op: arith.Replace, Variable: rapid.SampledFrom(modelled).Draw(t, "variable"), Param: rapid.SampledFrom([]uint32{1, 0xFF, 2}).Draw(t, "param"),
		Shift: rapid.SampledFrom([]uint8{0, 0, 0, 8, 16, 24}).Draw(t, "shift"), Mask: rapid.SampledFrom([]uint32{0xFF, 3, 0xF0}).Draw(t, "mask"),
	}
	if slices.Contains([]cargoset.Variable{0x00, 0x23, 0x24, 0x49, 0x4B, 0x92}, read.Variable) {
		read.Shift, read.Mask = 0, 1<<32-1 // The low bits of a date would take the whole budget, and prove nothing.
	}
	s := &cargoset.Switch{Scope: cargoset.Scope(rapid.IntRange(0, 1).Draw(t, "scope")), Terms: []cargoset.Term{read}}
	if offset := rapid.SampledFrom([]int32{0, 0, 0, 1, -1, -2}).Draw(t, "neighbour"); offset != 0 && read.Variable >= 0x40 {
		s.Terms = ofNeighbour(offset, uint32(read.Variable))
		s.Terms[2].Shift, s.Terms[2].Mask = read.Shift, read.Mask
	}
	for i, high := range []uint32{0, 1, 2, 20, 255} {
		var next cargoset.CargoSet = picture(5*first + spriteset.SpriteID(i))
		if depth > 0 && i < 3 {
			next = banded(t, 5*first+spriteset.SpriteID(i), depth-1)
		}
		s.Cases = append(s.Cases, cargoset.Case{High: high, Set: next})
	}
	return s
}

// anyTrain makes a train in a random state, without the help of the search.
func anyTrain(catalog *resolve.Catalog, r *rand.Rand) (*resolve.World, *resolve.Consist, error) {
	var items []string
	year := 1950 + r.IntN(200)
	for i := range 1 + r.IntN(6) {
		name := []string{"Loco", "Twin", "Wagon", "Wagon", "Wagon"}[r.IntN(min(2+3*i, 5))]
		details := []string{
			[]string{"PASS", "COAL"}[r.IntN(2)], fmt.Sprint("subtype=", r.IntN(3)), fmt.Sprint("load=", r.IntN(31)), fmt.Sprint("built=", year-r.IntN(50)),
			fmt.Sprint("age=", r.IntN(999)), fmt.Sprint("serviced=", r.IntN(999)), fmt.Sprint("turn=", r.IntN(3)-1), fmt.Sprint("z=", r.IntN(3)), fmt.Sprint("x=", r.IntN(9)),
			fmt.Sprint("movement=", r.IntN(3)), fmt.Sprint("varCE=", r.IntN(999)), "track=" + []string{"RAIL", "ELRL"}[r.IntN(2)],
			[]string{"hidden", "stopped", "unloading", "crashed"}[r.IntN(4)],
		}
		if name != "Twin" && r.IntN(3) == 0 {
			details = append(details, "flipped")
		}
		items = append(items, name+":"+strings.Join(details, ":"))
	}
	state := choose.State{"consist": strings.Join(items, ", ")}
	for name, value := range map[string]any{
		"year": year, "day": r.UintN(365), "direction": spriteset.Direction(r.IntN(8)), "colours": resolve.Colour(r.IntN(16)),
		"speed": r.UintN(300), "motion": r.UintN(1 << 20), "tick": r.UintN(999), "loading": r.IntN(2) == 0, "reversed": r.IntN(2) == 0, "seed": r.Uint32(),
	} {
		state[name] = fmt.Sprint(value)
	}
	return state.Build(catalog)
}

// A vehicle that is called complete must have every sprite that any state shows.
func TestCompleteLooksHoldEveryState(t *testing.T) {
	var vehicles, complete int
	arbitrary.Check(t, "15", func(t *rapid.T) {
		graph := banded(t, 1, 1)
		catalog := railway(t, graph, graph, override.For(wagon, banded(t, 20, 0)).Behind(twinSet))
		looks := inspect.NewSurvey(catalog).All([]resolve.VehicleTypeID{loco, wagon, twinSet}, nil)
		for _, v := range looks {
			if vehicles++; v.Complete {
				complete++
			}
			holdToStates(t, catalog, v)
		}
		r := rand.New(rand.NewPCG(1, 2))
		for range 60 {
			world, train, err := anyTrain(catalog, r)
			if err != nil {
				t.Fatal(err)
			}
			for _, v := range train.Vehicles() {
				for _, layer := range world.GetCustomVehicleSprite(nil, v, resolve.OnMap) {
					has := func(l inspect.Look) bool { return len(l.Layers) > 0 && covers(l.Layers[0], layer.Sprite) }
					if known := looks[v.TypeID()]; known.Complete && !slices.ContainsFunc(known.Looks, has) {
						t.Fatalf("%s, at %d of %d, shows sprite %d, which is not among its looks", known.Name, v.Index(), train.Len(), layer.Sprite)
					}
				}
			}
		}
	})
	if complete < vehicles/4 {
		t.Errorf("only %d of %d vehicles were complete, which leaves little to test", complete, vehicles)
	}
}

func BenchmarkLooks(b *testing.B) {
	set, err := grf.Load(grf.Options{}, grf.Bytes("demo.grf", demo.GRF))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		inspect.NewSurvey(set.Catalog).All(choose.Own(set.Catalog), nil)
	}
}
