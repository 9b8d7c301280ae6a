package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/internal/inspect/choose"
)

// verdictFlags say what check and diff may leave out and still exit with 0.
type verdictFlags struct{ vehiclesOnly, acceptUnexamined, acceptUnfinished bool }

func (v *verdictFlags) addVerdictTo(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&v.vehiclesOnly, "vehicles-only", false, "examine only the vehicles, and let them decide the exit status")
	cmd.Flags().BoolVar(&v.acceptUnexamined, "accept-unexamined", false, "exit with 0 if nothing is found, though the sets also draw bridges, canals or the like")
	cmd.Flags().BoolVar(&v.acceptUnfinished, "accept-unfinished", false, "exit with 0 if nothing is found, though a search was cut short")
}

// doubt returns why having found no fault or difference does not show that there is none, or nil if it does.
func (v *verdictFlags) doubt(sought string, unexamined []choose.Unexamined, unfinished []choose.Unfinished) error {
	var causes []string
	if len(unexamined) > 0 && !v.vehiclesOnly && !v.acceptUnexamined {
		var things []string
		for _, gap := range unexamined {
			if !slices.Contains(things, gap.What) {
				things = append(things, gap.What)
			}
		}
		causes = append(causes, "these were not examined: "+strings.Join(things, ", ")+" (--accept-unexamined accepts that)")
	}
	if len(unfinished) > 0 && !v.acceptUnfinished {
		causes = append(causes, "the search of "+countUnfinished(unfinished)+" was cut short (raise --effort, or --accept-unfinished accepts that)")
	}
	if causes == nil {
		return nil
	}
	return fmt.Errorf("no %s was found, but %s", sought, strings.Join(causes, ", and "))
}

func countUnfinished(unfinished []choose.Unfinished) string {
	vehicles := 0
	for _, thing := range unfinished {
		if _, ok := thing.Kind.OfVehicle(); ok {
			vehicles++
		}
	}
	return countThings(vehicles, len(unfinished)-vehicles, 0)
}

// notFound lists the sets of an openttd.cfg that are missing.
func (l *loadFlags) notFound() (gaps []choose.Unexamined) {
	for _, missing := range l.missing {
		gaps = append(gaps, choose.Unexamined{File: missing.Name, What: "the whole set, since it is missing", Inactive: true})
	}
	return slices.Compact(gaps)
}

// notLoaded returns an error that names the sets that are missing or inactive, if there are any.
func notLoaded(unexamined []choose.Unexamined) error {
	var errs []error
	for _, gap := range unexamined {
		if gap.Inactive {
			errs = append(errs, fmt.Errorf("%s was not examined, since the game would not load it", gap.File))
		}
	}
	return errors.Join(errs...)
}

// gaps adds what a search left out.
func (r *report) gaps(unexamined []choose.Unexamined, unfinished []choose.Unfinished) {
	for _, gap := range unexamined {
		r.line("%s: not examined: %s", place(gap.File, gap.Sprite), gap.What)
	}
	for _, v := range unfinished {
		r.line("%s was not searched to the end: %s", v.Title(), v.Why)
	}
}

// place names a sprite of a file, or with 0 the whole file.
func place(file string, sprite int) string {
	if sprite == 0 {
		return file
	}
	return fmt.Sprint(file, ": sprite ", sprite)
}
