package inspect_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/inspect/check"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/diff"
	"github.com/newgrf-go/newgrf/resolve"
)

// edited loads testdata/verdicts.nml with one of its edits, or with 0 none.
func edited(t *testing.T, edit int, version resolve.Version) *grf.Set {
	t.Helper()
	set, err := grf.Load(grf.Options{Version: version}, grf.Path("testdata/verdicts.grf").With("Edit", fmt.Sprint(edit)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { set.Close() })
	return set
}

func unfinished(vehicles []choose.Unfinished) (lines []string) {
	for _, v := range vehicles {
		lines = append(lines, v.Name+" unfinished: "+v.Why)
	}
	return lines
}

const (
	partsVary = "Unit unfinished: it is bought with different parts at different times, and only those of its first day were followed"
	noTrack   = "Metro unfinished: no loaded set defines the track 3RDR"
)

func TestDiffOfEachEdit(t *testing.T) {
	for edit, want := range map[int][]string{
		0:  nil,
		1:  {"Engine: in a depot a full length takes 32 pixels, not 29"},
		2:  {"Engine: in a depot it is drawn 2 pixels down, not 0"},
		3:  {"Engine differs in Engine, Coach:100%, Engine"},
		4:  {"Coach differs in Engine, Coach"},
		6:  {"Hopper differs in Engine, Hopper"},
		7:  nil,
		8:  {"Hopper differs in Engine, Hopper"},
		9:  {partsVary},
		12: {noTrack},
	} {
		t.Run(fmt.Sprint(edit), func(t *testing.T) {
			report, err := diff.Compare(edited(t, 0, resolve.Version15), edited(t, edit, resolve.Version15), diff.Options{})
			if err != nil {
				t.Fatal(err)
			}
			got := unfinished(report.Unfinished)
			for _, v := range report.Vehicles[:min(len(report.Vehicles), 1)] {
				for _, change := range v.MakeUp {
					got = append(got, v.Name+": "+change)
				}
				for _, change := range v.Changes[:min(len(v.Changes), 1)] {
					got = append(got, v.Name+" differs in "+change.State["consist"])
				}
			}
			if d := cmp.Diff(want, got); d != "" {
				t.Error(d)
			}
		})
	}
}

func TestCheckOfEachEdit(t *testing.T) {
	for _, c := range []struct {
		edit    int
		version resolve.Version
		want    []string
	}{
		{0, resolve.Version15, nil},
		{5, resolve.Version15, []string{"Coach, no sprite in Engine, Coach:PASS:subtype=Red"}},
		{9, resolve.Version15, []string{partsVary}},
		{10, resolve.Version15, []string{"Coach unfinished: some of its branches could be neither reached nor ruled out"}},
		{11, resolve.Version13, []string{"Coach, no sprite in Picky, Coach"}},
		{11, resolve.Version15, nil},
		{12, resolve.Version15, []string{noTrack}},
	} {
		t.Run(fmt.Sprint(c.edit, " in ", c.version), func(t *testing.T) {
			report, err := check.Run(edited(t, c.edit, c.version), check.Options{})
			if err != nil {
				t.Fatal(err)
			}
			got := unfinished(report.Unfinished)
			for _, f := range report.Faults {
				got = append(got, fmt.Sprintf("%s, %s in %s", f.Vehicle.Name, f.Kind, f.State["consist"]))
			}
			if d := cmp.Diff(c.want, got); d != "" {
				t.Error(d)
			}
		})
	}
}

func TestLooksSayWhatTheyLeaveOut(t *testing.T) {
	for edit, complete := range map[int]bool{0: true, 9: false} {
		catalog := edited(t, edit, resolve.Version15).Catalog
		unit, err := choose.Vehicle(catalog, "Unit")
		if err != nil {
			t.Fatal(err)
		}
		if v := inspect.NewSurvey(catalog).Looks(unit); v.Complete != complete {
			t.Errorf("edit %d: got %+v", edit, v)
		}
	}
	if left := inspect.Trackless(edited(t, 12, resolve.Version15)); len(left) != 1 || left[0].Name != "Metro" {
		t.Errorf("got %+v", left)
	}
}

func TestWhatCannotBeFollowedIsTheSameAsItself(t *testing.T) {
	load := func() *grf.Set {
		set, err := grf.Load(grf.Options{}, grf.Path("../../testdata/grf/consists.grf"))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { set.Close() })
		return set
	}
	report, err := diff.Compare(load(), load(), diff.Options{})
	if err != nil || len(report.Vehicles)+len(report.Unfinished) > 0 {
		t.Errorf("got %+v, %v", report, err)
	}
}
