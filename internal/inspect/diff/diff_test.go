package diff_test

import (
	"fmt"
	"image"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect/diff"
	"github.com/newgrf-go/newgrf/render"
)

func path(name string) string { return "../../../testdata/grf/" + name + ".grf" }

func load(t testing.TB, file grf.File) *grf.Set {
	t.Helper()
	set, err := grf.Load(grf.Options{}, file)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { set.Close() })
	return set
}

// compare returns the report, and a line for each thing in it.
func compare(t testing.TB, before, after *grf.Set) (report *diff.Report, lines []string) {
	t.Helper()
	report, err := diff.Compare(before, after, diff.Options{})
	if err != nil || len(report.Unfinished) > 0 || report.Compared == 0 {
		t.Fatalf("got %+v, %v", report, err)
	}
	for _, v := range report.Vehicles {
		if v.Status != diff.Changed {
			lines = append(lines, fmt.Sprint(v.Name, " ", v.Status))
		}
		for _, change := range v.MakeUp {
			lines = append(lines, v.Name+": "+change)
		}
		for _, change := range v.Changes {
			lines = append(lines, v.Name+": "+change.Label())
		}
	}
	return report, lines
}

func TestWhatIsDrawnAlikeIsNoDifference(t *testing.T) {
	for _, names := range [][2]string{{"planted-clean", "planted-shuffled"}, {"planted-shuffled", "planted-clean"}, {"demo", "demo"}, {"overrides", "overrides"}, {"recolours", "recolours"}} {
		if _, got := compare(t, load(t, grf.Path(path(names[0]))), load(t, grf.Path(path(names[1])))); got != nil {
			t.Errorf("%v: got %q", names, got)
		}
	}
}

func TestRareChangesAreFoundThroughRenumbering(t *testing.T) {
	want := []string{
		"Rare gap: built 1987, at random (1 in 256)",
		"Long tail: coal or grain or iron ore, with 40 or more ahead, last in the train",
		"Station gap: at a station",
		"Ghost: in the purchase list, from 2030 on",
		"Old paint: first in the train, speed 100 or more, aged 10000 days or more",
		"Bad layer: first in the train, reversed",
		"Torn lorry: facing SE: once bought",
		"Untidy lorry added",
	}
	for _, old := range []string{"planted-clean", "planted-shuffled"} {
		_, got := compare(t, load(t, grf.Path(path(old))), load(t, grf.Path(path("planted"))))
		if d := cmp.Diff(want, got); d != "" {
			t.Error(old, d)
		}
	}
}

func TestOneChangedPixel(t *testing.T) {
	const rare, firstPixelAt = 4, 11 // past a container 1 sprite's header and the count of its bytes
	before := load(t, grf.Path(path("planted-clean")))
	data, err := os.ReadFile(path("planted-clean"))
	if err != nil {
		t.Fatal(err)
	}
	data[before.Container(0).Offset(rare)+firstPixelAt] ^= 1
	after := load(t, grf.Bytes("touched.grf", data))
	report, got := compare(t, before, after)
	want := []string{
		"Rare gap: built 1987, at random (1 in 256)",
		"Long tail: coal or grain or iron ore, with 40 or more ahead, last in the train",
		"Station gap: at least 50% full, under way",
		"Ghost: in the purchase list, from 2030 on",
	}
	if d := cmp.Diff(want, got); d != "" {
		t.Fatal(d)
	}
	grid, err := report.Sheet(render.New(before, render.Options{}), render.New(after, render.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	marked := grid.Cards[0].Rows[2].Cells[0].(*image.RGBA)
	opaque := slices.DeleteFunc(slices.Collect(slices.Chunk(marked.Pix, 4)), func(pixel []byte) bool { return pixel[3] != 0xFF })
	if len(opaque) != 1 {
		t.Errorf("the picture marks %d pixels", len(opaque))
	}
}

func TestAParameterChangesOnlyItsVehicles(t *testing.T) {
	demo := grf.Path(path("demo"))
	_, got := compare(t, load(t, demo), load(t, demo.With("Coach livery", "teak")))
	want := []string{"Coach: under way, behind any engine but Swift Express", "Coach: at a station, behind any engine but Swift Express; or in the purchase list"}
	if d := cmp.Diff(want, got); d != "" {
		t.Error(d)
	}
}

func BenchmarkCompare(b *testing.B) {
	set := load(b, grf.Path(path("demo")))
	for b.Loop() {
		compare(b, set, set)
	}
}
