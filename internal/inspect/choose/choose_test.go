package choose

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/demo"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/resolve"
)

// awkward has names that clash with each other and with the syntax.
func awkward(t *testing.T) *resolve.Catalog {
	t.Helper()
	var b resolve.Builder
	for i, name := range []string{
		"Hopper", "Large Hopper", "Twin", "Twin", "Große Lok", "1", "Van, closed: 2x", "2x Unit",
		`The "Star"`, "Flat (steel, wood)", "Open (bracket", "", "train 0",
	} {
		b.VehicleTypes = append(b.VehicleTypes, resolve.VehicleType{Name: name, Scope: "TEST", LocalID: uint16(i)})
	}
	b.VehicleTypes = append(b.VehicleTypes,
		resolve.VehicleType{Name: "Twin", Scope: "MORE", LocalID: 2},
		resolve.VehicleType{Name: "Ferry", Scope: "TEST", Kind: resolve.Ship},
		resolve.VehicleType{Name: "Old Large Engine", LocalID: 4},
	)
	catalog, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func outcome(value any, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(value)
}

func TestVehicle(t *testing.T) {
	catalog := awkward(t)
	for typed, want := range map[string]string{
		" HOPPER ":            "0",
		"large":               "1",
		"grosse  lok":         "4",
		"1":                   "5",
		"Train 1":             "1",
		"4":                   "4",
		"ship 0":              "14",
		"train 2 of 4d4f5245": "13",
		"old large":           "15",
		"twin":                `vehicle "twin" could be any of "train 2 of 54455354 (Twin)", "train 3 (Twin)", "train 2 of 4D4F5245 (Twin)"`,
		"hoper":               `no vehicle is called "hoper"; the nearest are "Hopper", "Large Hopper", "Open (bracket"`,
	} {
		if diff := cmp.Diff(want, outcome(Vehicle(catalog, typed))); diff != "" {
			t.Errorf("%q:\n%s", typed, diff)
		}
	}
}

func TestVehicles(t *testing.T) {
	catalog := awkward(t)
	for typed, want := range map[string]string{"hopper": "[0 1]", "Ships|twin|3": "[2 3 13 14]"} {
		if diff := cmp.Diff(want, outcome(naming.Vehicles(catalog, strings.Split(typed, "|")...))); diff != "" {
			t.Errorf("%q:\n%s", typed, diff)
		}
	}
}

func TestEveryVehicleCanBeNamed(t *testing.T) {
	catalog := awkward(t)
	for id := range catalog.VehicleTypes() {
		s := State(statetext.Describe(catalog, state.State{Vehicles: []state.Vehicle{{Type: id}}}))
		if _, consist, err := s.Build(catalog); err != nil || consist.Front().TypeID() != id {
			t.Errorf("%s does not lead back to type %d: %v", s["consist"], id, err)
		}
	}
}

func demoCatalog(t *testing.T) *resolve.Catalog {
	t.Helper()
	set, err := grf.Load(grf.Options{}, grf.Bytes("demo.grf", demo.GRF))
	if err != nil {
		t.Fatal(err)
	}
	return set.Catalog
}

func TestBuild(t *testing.T) {
	catalog := demoCatalog(t)
	s := State{"consist": "swift, 2x hopper:iron ore:50%, hopper:built=1950:flipped, timber:load=7", "cargo": "grai", "load": "100", "colours": "Red", "direction": "ne"}
	world, consist, err := s.Build(catalog)
	if err != nil {
		t.Fatal(err)
	}
	got := []string{fmt.Sprint(world.Date(), consist.Livery(), consist.Front().Direction())}
	for _, v := range consist.Vehicles() {
		got = append(got, fmt.Sprint(v.Type().Name, " ", catalog.Cargo(v.Cargo()).Label, " ", v.Load(), int(v.Part().History.Built), v.Flipped()))
	}
	want := []string{
		"1965-01-01 {0 red red} NE",
		"Swift Express PASS 0 1965 false",
		"Hopper IORE 15 1965 false", "Hopper IORE 15 1965 false", "Hopper GRAI 30 1950 true",
		"Timber Wagon WOOD 7 1965 false",
		"Swift Express PASS 0 1965 false",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheEngineSettlesWhichWagon(t *testing.T) {
	catalog := demoCatalog(t)
	// The game has a Coal Truck for each of rail, monorail and maglev.
	for engine, want := range map[string]uint16{"Pioneer": 29, "T.I.M.": 29, "X2001": 59, "Lev1": 91} {
		_, consist, err := State{"consist": engine + ", coal truck"}.Build(catalog)
		if err != nil {
			t.Fatal(err)
		}
		var numbers []uint16
		for _, v := range consist.Vehicles() {
			if v.Role() == resolve.Wagon {
				numbers = append(numbers, v.Type().LocalID)
			}
		}
		if diff := cmp.Diff([]uint16{want}, numbers); diff != "" {
			t.Errorf("behind %s:\n%s", engine, diff)
		}
	}
}

func TestDetailsForOnePart(t *testing.T) {
	_, consist, err := State{"consist": "loco:random=5:random=9@2:turn=-1@2:z=4@1:maxage=70@2"}.Build(demoCatalog(t))
	if err != nil {
		t.Fatal(err)
	}
	engine, tender := consist.Vehicle(0), consist.Vehicle(1)
	got := fmt.Sprint(engine.Part().History.Random, tender.Part().History.Random, engine.Direction(), tender.Direction(), engine.Position().Z, tender.Position().Z, tender.Part().History.MaxAge)
	if diff := cmp.Diff("5 9 W SW 4 0 70", got); diff != "" {
		t.Error(diff)
	}
}

func TestBuildErrors(t *testing.T) {
	catalog := demoCatalog(t)
	for consist, want := range map[string]string{
		" , ":                         "names no vehicle",
		":coal":                       `no vehicle is called ""`,
		`"Hopper`:                     "not closed",
		"0x Hopper":                   "no number of vehicles",
		"9223372036854775807x Hopper": "past the limit",
		"Hopper:cole":                 `the nearest are "Coal"`,
		"Hopper:oil":                  "Hopper cannot be refitted for OIL_: it carries COAL, GRAI, IORE",
		"Hopper:150%":                 "from 0 to 100",
		"Hopper:size=3":               `unknown detail "size"`,
		"Hopper:random=-1":            "from 0 to 65535",
		"Hopper:var40=1":              "follows from other state",
		"Loco:hidden@3":               "has no part 3",
		"Hopper:coal@1":               "whole vehicle",
		"Loco, Coaster":               "only trains are coupled",
	} {
		if _, _, err := (State{"consist": consist}).Build(catalog); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", consist, err, want)
		}
	}
}

func TestStateSurvivesEveryForm(t *testing.T) {
	catalog := demoCatalog(t)
	want := State{
		"consist": "Pioneer Steam Loco:random=9@2:turn=-1@2:z=-4:track=ELRL:var4C=7:var63/A=2, " +
			"2x Hopper:IORE:subtype=1:50%:flipped:hidden:serviced=3, Hopper:load=7:built=1950:stopped=false",
		"cargo": "COAL", "load": "40%", "year": "1960", "day": "3", "colours": "red,white", "direction": "N", "view": "depot",
		"speed": "5", "motion": "6", "tick": "7", "loading": "true", "reversed": "true",
		"company": "2", "snow-line": "5", "date-fraction": "885", "game-mode": "0", "seed": "18446744073709551615",
	}
	typed, errTyped := statetext.Parse(catalog, want)
	_, _, errBuild := typed.Build(catalog)
	query, _ := url.ParseQuery(statetext.Query(want).Encode() + "&other=1")
	fromURL, errURL := statetext.ParseQuery(query)
	var fromJSON State
	data, _ := json.Marshal(want)
	if err := errors.Join(errTyped, errBuild, errURL, json.Unmarshal(data, &fromJSON)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]State{want, want, want}, []State{statetext.Describe(catalog, typed), fromURL, fromJSON}); diff != "" {
		t.Error(diff)
	}
	if args := State(statetext.Describe(catalog, state.State{})).Args(); args != nil {
		t.Errorf("the default state takes arguments: %v", args)
	}
	if _, err := statetext.ParseQuery(url.Values{"year": {"soon"}}); err == nil {
		t.Error("year=soon was accepted")
	}
}

func TestJSONHasNumbersAndSwitches(t *testing.T) {
	data, err := json.Marshal(State{"consist": "12", "load": "5%", "loading": "true", "year": "1960"})
	if diff := cmp.Diff(`{"consist":"12","load":"5%","loading":true,"year":1960}`, outcome(string(data), err)); diff != "" {
		t.Error(diff)
	}
}

func TestFlagsSetWhatAStateCanHold(t *testing.T) {
	catalog := demoCatalog(t)
	typed, err := statetext.Parse(catalog, State{"cargo": "coal", "load": "0", "year": "0", "speed": "0", "loading": "false", "colours": "red"})
	var got []string
	for _, s := range typed.Settings {
		got = append(got, fmt.Sprint(s.Quantity, " ", state.OfWhole(s.Quantity)))
	}
	want := "[cargo slot true first colour true second colour true percent true loading true speed true]"
	if diff := cmp.Diff(want, outcome(got, err)); diff != "" {
		t.Error(diff)
	}
}

func TestTheWorldTakesWhatAHostSupplies(t *testing.T) {
	world, consist, err := State{"consist": "Hopper", "company": "3", "date-fraction": "885", "game-mode": "2"}.Build(demoCatalog(t))
	if err != nil {
		t.Fatal(err)
	}
	var got []uint32
	for _, variable := range []cargoset.Variable{0x43, 0x09, 0x12} {
		value, _ := world.Read(consist.Front(), cargoset.Input{Variable: variable, Bits: 0xFFFF})
		got = append(got, value&0xFFFF)
	}
	if diff := cmp.Diff([]uint32{3, 885, 2}, got); diff != "" {
		t.Error(diff)
	}
}
