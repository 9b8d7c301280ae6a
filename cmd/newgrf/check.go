package main

import (
	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/internal/inspect/check"
	"github.com/newgrf-go/newgrf/resolve"
)

func init() { register(checkCommand) }

type checkFlags struct {
	searchFlags
	verdictFlags
	notes bool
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

Unreachable branches and unused sprites are notes. The exit status is 1 if there
is a fault, and 0 if there is none. It is 2 if that could not be told: the sets
also draw things that are not examined, or a search was cut short.`,
		Example: `  newgrf check trains.grf
  newgrf check cargoes.grf trains.grf --climate arctic --notes`,
		RunE: f.run,
	}
	cmd.Flags().BoolVar(&f.notes, "notes", false, "list the notes, which are otherwise only counted")
	f.addVerdictTo(cmd)
	f.addTo(cmd)
	return cmd
}

func (f *checkFlags) run(cmd *cobra.Command, paths []string) error {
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
	if result.Vehicles+result.Tiles+result.BaseSprites == 0 && len(result.Faults) == 0 {
		warn(cmd, "%v", nothingToShow(set))
	}
	if err := f.finish(cmd, nil, result, func(r *report) { r.check(result, f.notes) }); err != nil {
		return err
	}
	if len(result.Faults) > 0 {
		return errFound
	}
	if err := notLoaded(result.Unexamined); err != nil {
		return err
	}
	return f.doubt("fault", result.Unexamined, result.Unfinished)
}
