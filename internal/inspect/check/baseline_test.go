package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect/check"
	"github.com/newgrf-go/newgrf/spriteset"
)

func baselineOf(t *testing.T, file grf.File) string {
	t.Helper()
	_, report := run(t, file, check.Options{})
	b := check.NewBaseline()
	b.Add(report, func(f check.Finding) string { return f.Text })
	return b.Text()
}

// left returns the faults and warnings of a set that a baseline does not accept.
func left(t *testing.T, baseline string, file grf.File) []string {
	t.Helper()
	b, err := check.ReadBaseline(strings.NewReader(baseline))
	if err != nil {
		t.Fatal(err)
	}
	_, report := run(t, file, check.Options{})
	b.Filter(report)
	return brief(slices.Concat(report.Faults, report.Warnings))
}

func TestBaselineSurvivesRenumbering(t *testing.T) {
	wagons := fleet(func(w *wagon) {
		w.shortening, w.forGrain = 2, stages{laden(grain)}
		w.stages[1][spriteset.East].Y += 3
	})
	wagons[1].stages[0][spriteset.South].Data[0] = 0xFF
	// A fault with no pixels to go by.
	wagons = append(wagons, wagon{name: "Lost"})
	slices.Reverse(wagons)
	if got := left(t, "", trains(wagons...)); len(got) != 5 {
		t.Fatalf("with no baseline, got %q", got)
	}
	baseline := baselineOf(t, trains(wagons...))
	wagons = slices.Insert(wagons, 0, wagon{name: "New", stages: stages{body(6)}})
	wagons[2], wagons[4] = wagons[4], wagons[2]
	wagons[0], wagons[1] = wagons[1], wagons[0]
	if got := left(t, baseline, trains(wagons...)); got != nil {
		t.Errorf("after renumbering, got %q", got)
	}
	wagons[3].stages[0][spriteset.East].Data[0] = 0xFF
	if got := left(t, baseline, trains(wagons...)); len(got) != 1 || !strings.HasSuffix(got[0], "pure white, Van") {
		t.Errorf("with a new mistake, got %q", got)
	}
}

func TestBaselineAsItIsSaved(t *testing.T) {
	text := baselineOf(t, fixture("planted"))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{text, wide, "\uFEFF" + text + "\uFEFF" + text, strings.ToUpper(text), strings.ReplaceAll(text, "\n", " caf\xE9\r\n\r\n\t")} {
		if got := left(t, saved, fixture("planted")); got != nil {
			t.Errorf("%q leaves %q", saved, got)
		}
	}
	if _, err := check.ReadBaseline(strings.NewReader("# fine\n12ab is too short\n")); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got error %v", err)
	}
}

func TestAnInactiveSetCannotBeAccepted(t *testing.T) {
	want := left(t, "", fixture("stray"))
	if diff := cmp.Diff(want, left(t, baselineOf(t, fixture("stray")), fixture("stray"))); diff != "" || len(want) != 1 {
		t.Error(want, diff)
	}
}
