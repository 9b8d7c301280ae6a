package main

import (
	"cmp"

	"github.com/newgrf-go/newgrf/internal/inspect/check"
)

func (r *report) check(result *check.Report, withNotes bool) {
	for _, fault := range result.Faults {
		r.finding("fault", fault)
		r.annotate("error", fault, findingText(fault))
	}
	for _, warning := range result.Warnings {
		r.finding("warning", warning)
		r.annotate("warning", warning, findingText(warning))
	}
	hint := ""
	if withNotes {
		for _, note := range result.Notes {
			r.finding("note", note)
		}
	} else if len(result.Notes) > 0 {
		hint = " (--notes lists them)"
	}
	r.gaps(result.Unexamined, result.Unfinished)
	r.line("%s: %s, %s%s", countThings(result.Vehicles, result.Tiles, result.BaseSprites), count(len(result.Faults), "fault"), count(len(result.Notes), "note"), hint)
}

func (r *report) finding(weight string, f check.Finding) {
	r.line("%s: %s (%s): %s", place(f.File, f.Sprite), weight, f.Kind, findingText(f))
	r.source("    ", f.Source)
	if f.State != nil {
		r.line("    when: %s", f.Condition)
		r.state("    state: ", f.State, f.Index)
	}
}

func findingText(f check.Finding) string {
	if thing := cmp.Or(f.Vehicle, f.Tile); thing != nil {
		return thing.Title() + ": " + f.Text
	}
	return f.Text
}
