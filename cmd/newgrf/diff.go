package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/source"
	"github.com/newgrf-go/newgrf/internal/inspect/diff"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/internal/standin"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

func init() { register(diffCommand) }

type diffFlags struct {
	searchFlags
	verdictFlags
	with   []string
	strict bool
}

func diffCommand() *cobra.Command {
	var f diffFlags
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show which vehicles and tiles look different in a new version, and when",
		Long: `Compare what two versions of a set draw, in every state. Reordering and
renumbering are no difference; one changed pixel in a rare look is, and so is a
livery that is added or withdrawn. Changes to IDs, names, dates and statistics
are listed as details, and count only with --strict.

The exit status is 0 if they look the same, 1 if they differ, and 2 if that
could not be told: a set is inactive, or no difference was found but the sets
also draw things that are not compared, or a search was cut short.`,
		Example: `  newgrf diff released.grf trains.grf
  newgrf diff released.grf trains.grf --with cargoes.grf -o changes.png`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("give two sets, the old and the new; --with adds others to both")
			}
			return nil
		},
		RunE: f.run,
	}
	cmd.Flags().StringArrayVar(&f.with, "with", nil, "load this `set`, such as a cargo set, before each of the two; may be repeated")
	cmd.Flags().BoolVar(&f.strict, "strict", false, "count a changed ID, name, date or statistic as a difference too")
	f.addVerdictTo(cmd)
	f.addTo(cmd)
	f.addPictureTo(cmd, "if they differ, draw before and after in this PNG `file`, or - for standard output")
	return cmd
}

func (f *diffFlags) run(cmd *cobra.Command, paths []string) error {
	// With two of everything in the usual room, a large set would spend a third of its time collecting.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(2 * debug.SetMemoryLimit(-1))
	}
	var sets [2]*grf.Set
	for i, path := range paths {
		set, err := f.load(cmd, append(slices.Clone(f.with), path))
		if err != nil {
			return err
		}
		defer set.Close()
		sets[i] = set
	}
	sources, err := f.sources(cmd, sets[1])
	if err != nil {
		return err
	}
	result, err := f.compare(cmd, sets)
	if err != nil {
		return err
	}
	result.Name(sets[1], sources)
	result.Unexamined = append(result.Unexamined, f.notFound()...)
	var picture *sheet.Grid
	if f.output != "" && (len(result.Vehicles) > 0 || result.TilesDiffer()) {
		picture, err = f.picture(cmd, sets, paths, result)
		if err != nil {
			return err
		}
	}
	if err := f.finish(cmd, picture, result, func(r *report) { r.diff(result) }); err != nil {
		return err
	}
	// The vehicles that a missing or inactive set lacks say nothing of its pictures.
	if err := notLoaded(result.Unexamined); err != nil {
		return err
	}
	if len(result.Vehicles) > 0 || result.TilesDiffer() || f.strict && len(result.Details) > 0 {
		return errFound
	}
	return f.doubt("difference", result.Unexamined, result.Unfinished)
}

func (f *diffFlags) compare(cmd *cobra.Command, sets [2]*grf.Set) (*diff.Report, error) {
	bar := newProgress(cmd)
	defer bar.clear()
	options := diff.Options{Focus: f.focus(), Effort: int(f.effort), Progress: bar.stage("comparing"), VehiclesOnly: f.vehiclesOnly}
	shared, err := source.Open(f.with...)
	if err != nil {
		return nil, err
	}
	for _, file := range shared.Files {
		options.Shared = append(options.Shared, file.Name)
	}
	if len(f.patterns) > 0 {
		// A name need fit only one version.
		before, tilesBefore, errBefore := f.things(sets[0])
		after, tilesAfter, errAfter := f.things(sets[1])
		if errBefore != nil && errAfter != nil {
			return nil, errAfter
		}
		chosen := map[*grf.Set][]resolve.VehicleTypeID{sets[0]: before, sets[1]: after}
		options.Only = func(set *grf.Set, id resolve.VehicleTypeID) bool { return slices.Contains(chosen[set], id) }
		tiles := map[*grf.Set][]tile.TypeID{sets[0]: tilesBefore, sets[1]: tilesAfter}
		options.OnlyTiles = func(set *grf.Set, id tile.TypeID) bool { return slices.Contains(tiles[set], id) }
	}
	result, err := diff.Compare(sets[0], sets[1], options)
	if err == nil && result.Compared+result.TilesCompared+result.BaseSpritesCompared+len(result.Vehicles)+len(result.Tiles) == 0 {
		warn(cmd, "%v", nothingToShow(sets[1]))
	}
	return result, err
}

func (f *diffFlags) picture(cmd *cobra.Command, sets [2]*grf.Set, paths []string, result *diff.Report) (*sheet.Grid, error) {
	before, after := f.draw.renderer(sets[0]), f.draw.renderer(sets[1])
	if len(result.Tiles) > 0 {
		before, after = render.New(standin.Source(sets[0]), f.draw.options), render.New(standin.Source(sets[1]), f.draw.options)
	}
	grid, err := result.Sheet(before, after)
	if err != nil {
		return nil, err
	}
	warnAll(cmd, append(before.Problems(), after.Problems()...))
	grid.Title, grid.Subtitle = fromTo(paths[0], paths[1]), diffSummary(result)
	return grid, nil
}

// fromTo names two files, without the folders that their paths both start with.
func fromTo(old, latest string) string {
	a, b := strings.Split(filepath.ToSlash(old), "/"), strings.Split(filepath.ToSlash(latest), "/")
	for len(a) > 1 && len(b) > 1 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return path.Join(a...) + " to " + path.Join(b...)
}

func diffSummary(result *diff.Report) string {
	counts := map[diff.Status]int{}
	for _, v := range slices.Concat(result.Vehicles, result.Tiles) {
		counts[v.Status]++
	}
	for _, icon := range result.Icons {
		counts[icon.Status]++
	}
	for _, b := range result.BaseSprites {
		counts[b.Status] += b.Count
	}
	return fmt.Sprintf("%s compared: %d changed, %d added, %d removed",
		countThings(result.Compared, result.TilesCompared, result.BaseSpritesCompared), counts[diff.Changed], counts[diff.Added], counts[diff.Removed])
}

func (r *report) diff(result *diff.Report) {
	for _, v := range slices.Concat(result.Vehicles, result.Tiles) {
		r.line("%s: %s", v.Title(), v.Status)
		for _, change := range v.MakeUp {
			r.line("  %s", change)
		}
		for i := range v.Changes {
			r.line("  %s", v.Changes[i].Caption())
			for _, source := range v.Changes[i].Sources {
				r.source("      ", source)
			}
			r.state("      ", v.Changes[i].State, v.Changes[i].Index)
		}
		if v.More {
			r.line("  and perhaps in other states; --effort lists more")
		}
	}
	r.spriteDiff(result)
	for _, v := range result.Details {
		r.line("%s: details", v.Title())
		for _, change := range v.Changes {
			r.line("  %s", change)
		}
	}
	r.gaps(result.Unexamined, result.Unfinished)
	r.line("%s", diffSummary(result))
}
