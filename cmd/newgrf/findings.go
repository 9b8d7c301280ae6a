package main

import (
	"cmp"
	"fmt"

	"github.com/newgrf-go/newgrf/internal/inspect/check"
)

// check lists up to so many findings of each group.
func (r *report) check(result *check.Report, withNotes bool, perGroup int) {
	r.groups("fault", result.Faults, perGroup)
	r.groups("warning", result.Warnings, perGroup)
	hint := ""
	if withNotes {
		r.groups("note", result.Notes, perGroup)
	} else if len(result.Notes) > 0 {
		hint = " (--notes lists them)"
	}
	for _, fault := range result.Faults {
		r.annotate("error", fault, findingText(fault))
	}
	for _, warning := range result.Warnings {
		r.annotate("warning", warning, findingText(warning))
	}
	r.gaps(result.Unexamined, result.Unfinished)
	warnings := ""
	if len(result.Warnings) > 0 {
		warnings = ", " + count(len(result.Warnings), "warning")
	}
	if result.Accepted > 0 {
		hint += fmt.Sprintf(", and %d that the baseline accepts", result.Accepted)
	}
	r.line("%s: %s%s, %s%s", countThings(result.Vehicles, result.Tiles, result.BaseSprites), count(len(result.Faults), "fault"), warnings, count(len(result.Notes), "note"), hint)
}

// groups gives the first finding of each cause in full, and a line to those that follow.
func (r *report) groups(weight string, findings []check.Finding, perGroup int) {
	for _, group := range check.Group(findings) {
		r.finding(weight, group[0])
		for _, f := range group[1:min(len(group), perGroup)] {
			if thing := cmp.Or(f.Vehicle, f.Tile); thing != nil && f.Sprite == group[0].Sprite {
				r.line("    also %s", thing.Title())
				continue
			}
			r.line("    also sprite %d: %s", f.Sprite, findingText(f))
			r.source("        ", f.Source)
		}
		if len(group) > perGroup {
			r.line("    and %d more with the same cause (--all lists them)", len(group)-perGroup)
		}
	}
}

func (r *report) finding(weight string, f check.Finding) {
	r.line("%s: %s (%s): %s", place(f.File, f.Sprite), weight, f.Kind, findingText(f))
	r.source("    ", f.Source)
	if f.Condition != "" {
		r.line("    when: %s", f.Condition)
	}
	if f.State != nil {
		r.state("    state: ", f.State, f.Index)
	}
}

func findingText(f check.Finding) string {
	if thing := cmp.Or(f.Vehicle, f.Tile); thing != nil {
		return thing.Title() + ": " + f.Text
	}
	return f.Text
}
