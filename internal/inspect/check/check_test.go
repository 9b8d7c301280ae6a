package check_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect/check"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
	"github.com/newgrf-go/newgrf/resolve"
)

func fixture(name string) grf.File { return grf.Path("../../../testdata/grf/" + name + ".grf") }

func run(t testing.TB, file grf.File, options check.Options) (*grf.Set, *check.Report) {
	t.Helper()
	set, err := grf.Load(grf.Options{}, file)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { set.Close() })
	report, err := check.Run(set, options)
	if err != nil {
		t.Fatal(err)
	}
	return set, report
}

func brief(findings []check.Finding) (lines []string) {
	for _, f := range findings {
		line := fmt.Sprintf("%d %s", f.Sprite, f.Kind)
		if f.Vehicle != nil {
			line += ", " + f.Vehicle.Name
		}
		if f.Condition != "" {
			line += ": " + f.Condition
		}
		lines = append(lines, line)
	}
	return lines
}

func TestPlantedFaultsAreFound(t *testing.T) {
	_, report := run(t, fixture("planted"), check.Options{})
	want := []string{
		"5 invisible purchase, Ghost: in the purchase list, from 2030 on",
		"10 bad recolour, Bad layer: first in the train, reversed",
		"12 no sprite, Rare gap: built 1987, at random (1 in 256)",
		"17 undefined, Long tail: coal or grain or iron ore, with 40 or more ahead, last in the train",
		"23 no sprite, Station gap: at a station",
		"31 bad recolour, Old paint: first in the train, speed 100 or more, aged 10000 days or more",
		"45 undefined, Lost entry",
		"74 damaged pixels, Torn lorry: on the map, facing SE",
		"94 unreachable", "97 unreachable", "102 unused",
	}
	if diff := cmp.Diff(want, brief(slices.Concat(report.Faults, report.Notes))); diff != "" || len(report.Faults) != 8 || len(report.Unfinished) > 0 {
		t.Error(diff, len(report.Faults), report.Unfinished)
	}
}

func TestStatesShowTheirFaults(t *testing.T) {
	set, report := run(t, fixture("planted"), check.Options{})
	for _, f := range report.Faults {
		if f.State == nil || f.Kind == check.InvisiblePurchase {
			continue
		}
		world, consist, err := f.State.Build(set.Catalog)
		if err != nil {
			t.Fatal(err)
		}
		v := consist.Vehicle(f.Index)
		shown := len(world.GetCustomVehicleSprite(nil, v, resolve.OnMap)) == 0
		for _, layer := range world.Look(nil, v, resolve.OnMap) {
			_, badPixels := set.Bitmap(layer.Sprite, 0, 0)
			_, badMap := set.RecolourMap(layer.Recolour)
			shown = shown || f.Kind == check.DamagedPixels && badPixels != nil || f.Kind == check.BadRecolour && badMap != nil
		}
		if !shown || naming.Name(v.Type()) != f.Vehicle.Name {
			t.Errorf("%v does not show that %s", f.State.Args(), f.Text)
		}
	}
}

func TestCleanSetsAreSilent(t *testing.T) {
	for _, name := range []string{"planted-clean", "planted-shuffled"} {
		if _, r := run(t, fixture(name), check.Options{}); len(r.Faults)+len(r.Notes)+len(r.Unfinished) > 0 || r.Vehicles != 13 {
			t.Errorf("%s: got %+v", name, r)
		}
	}
	if _, r := run(t, fixture("demo"), check.Options{}); len(r.Faults)+len(r.Unfinished) > 0 {
		t.Errorf("demo: got %+v", r)
	}
}

func TestFocusLeavesOtherStatesOut(t *testing.T) {
	_, report := run(t, fixture("planted"), check.Options{Focus: choose.State{"view": "purchase", "year": "2040"}})
	if diff := cmp.Diff([]string{"5 invisible purchase, Ghost: always", "45 undefined, Lost entry"}, brief(report.Faults)); diff != "" {
		t.Error(diff)
	}
}

func TestPixelsThatCannotBeUnpacked(t *testing.T) {
	const rare, heightAt = 4, 4 // the sprite that few states show, and where a container 1 sprite has its height
	set, _ := run(t, fixture("planted-clean"), check.Options{})
	data, err := os.ReadFile("../../../testdata/grf/planted-clean.grf")
	if err != nil {
		t.Fatal(err)
	}
	data[set.Container(0).Offset(rare)+heightAt]++
	_, report := run(t, grf.Bytes("damaged.grf", data), check.Options{})
	if got := brief(report.Faults); !slices.Contains(got, "4 damaged pixels, Rare gap: built 1987, facing W, at random (1 in 256)") {
		t.Errorf("got %q", got)
	}
}

func TestSpriteSetsPastTheLastNumber(t *testing.T) {
	const last = 0x7FFF
	sprites := []rawgrf.Sprite{action(0x01, 0, 0, 0xFF, rawgrf.Words(last), 2, 8)}
	for _, view := range slices.Concat(body(8), body(8)) {
		sprites = append(sprites, rawgrf.Real(view))
	}
	for _, id := range []int{120, 121} {
		sprites = append(sprites,
			action(0x00, 0, 3, 1, id, 0x06, 0x0F, 0x0B, rawgrf.Words(100), 0x12, 0xFD),
			action(0x02, 0, 1, 1, 1, rawgrf.Words(last, last)),
			action(0x02, 0, 2, 1, 1, rawgrf.Words(last+1, last+1)),
			action(0x02, 0, 3, 0x81, 0x5F, 8, 1, 1, rawgrf.Words(2), 1, 1, rawgrf.Words(1)),
			action(0x03, 0, 1, id, 0, 3, 0))
	}
	_, report := run(t, file(sprites...), check.Options{})
	var got [][]check.Kind
	for _, group := range check.Group(report.Faults) {
		got = append(got, nil)
		for _, f := range group {
			got[len(got)-1] = append(got[len(got)-1], f.Kind)
		}
	}
	if diff := cmp.Diff([][]check.Kind{{check.Ignored}, {check.NoSprite, check.NoSprite}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnInactiveSetIsAFault(t *testing.T) {
	if _, report := run(t, fixture("stray"), check.Options{}); len(report.Faults) != 1 || report.Faults[0].Kind != check.Inactive {
		t.Errorf("got %+v", report.Faults)
	}
}

func BenchmarkRun(b *testing.B) {
	set, _ := run(b, fixture("demo"), check.Options{})
	for b.Loop() {
		if _, err := check.Run(set, check.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
