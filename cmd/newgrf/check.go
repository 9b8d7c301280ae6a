package main

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect/check"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

func init() { register(checkCommand) }

type checkFlags struct {
	searchFlags
	verdictFlags
	baselineFlags
	notes, all, strict bool
}

func checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check [SET...]",
		Short: "Find a set's faults without playing it",
		Long: `Go through every state that a player can reach, and report what would go wrong:
no sprite where a vehicle or tile otherwise has one, an undefined switch, an
invisible purchase sprite, a bad recolour, damaged pixels. Each fault comes with
its place in the file, and the flags with which "newgrf explain" shows it.

What looks like a slip is a warning: a view out of line, a length that does not
fit, stray pixels, a load on an empty vehicle, a tile's sprite out of its box or
a hole in its ground. Unreachable branches and unused sprites are notes.

The exit status is 1 if there is a fault, or with --strict a warning, and 0 if
there is none. It is 2 if that could not be told: the sets
also draw things that are not examined, or a search was cut short.`,
		Example: `  newgrf check trains.grf
  newgrf check cargoes.grf trains.grf --climate arctic --notes
  newgrf check trains.grf -o warnings.png
  newgrf check trains.grf --strict --baseline accepted.txt`,
		RunE: f.run,
	}
	cmd.Flags().BoolVar(&f.notes, "notes", false, "list the notes, which are otherwise only counted")
	cmd.Flags().BoolVar(&f.all, "all", false, "list and draw every finding of a cause, not just the first few")
	cmd.Flags().BoolVar(&f.strict, "strict", false, "exit with 1 for a warning too")
	f.addBaselineTo(cmd)
	f.addVerdictTo(cmd)
	f.addTo(cmd)
	f.addPictureTo(cmd, "draw the warnings in this PNG `file`, or - for standard output")
	return cmd
}

func (f *checkFlags) run(cmd *cobra.Command, paths []string) error {
	baseline, err := f.readBaseline()
	if err != nil {
		return err
	}
	set, err := f.loadQuietly(cmd, paths)
	if err != nil {
		return err
	}
	defer set.Close()
	sources, err := f.sources(cmd, set)
	if err != nil {
		return err
	}
	bar := newProgress(cmd)
	options := check.Options{Focus: f.focus(), Effort: int(f.effort), Progress: bar.report, VehiclesOnly: f.vehiclesOnly}
	if len(f.patterns) > 0 {
		options.Vehicles, options.Tiles, err = f.things(set)
		if err != nil {
			return err
		}
		options.Vehicles = append([]resolve.VehicleTypeID{}, options.Vehicles...) // nil would mean all
	}
	result, err := check.Run(set, options)
	bar.clear()
	if err != nil {
		return err
	}
	result.Name(sources)
	result.Unexamined = append(result.Unexamined, f.notFound()...)
	if err := f.applyBaseline(cmd, baseline, result); err != nil {
		return err
	}
	if result.Vehicles+result.Tiles+result.BaseSprites == 0 && len(result.Faults) == 0 {
		warn(cmd, "%v", nothingToShow(set))
	}
	picture, err := f.picture(cmd, set, result)
	if err != nil {
		return err
	}
	if err := f.finish(cmd, picture, result, func(r *report) { r.check(result, f.notes, f.perGroup()) }); err != nil {
		return err
	}
	if len(result.Faults) > 0 || f.strict && len(result.Warnings) > 0 {
		return errFound
	}
	if err := notLoaded(result.Unexamined); err != nil {
		return err
	}
	return f.doubt("fault", result.Unexamined, result.Unfinished)
}

// perGroup is how many findings of one cause are listed.
func (f *checkFlags) perGroup() int {
	if f.all {
		return math.MaxInt
	}
	return 4
}

// picture draws the warnings, if there are any and that was asked for.
func (f *checkFlags) picture(cmd *cobra.Command, set *grf.Set, result *check.Report) (grid *sheet.Grid, err error) {
	if f.output == "" || len(result.Warnings) == 0 {
		return nil, nil
	}
	f.showsTiles = true
	err = f.atFittingZoom(cmd, set, len(result.Warnings), func(r *render.Renderer, _ bool) (err error) {
		grid, err = result.Sheet(r, f.perGroup())
		return err
	})
	if err != nil {
		return nil, err
	}
	grid.Title, grid.Subtitle = sheetTitle(set), count(len(result.Warnings), "warning")
	return grid, nil
}
