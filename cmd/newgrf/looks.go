package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/render"
)

func init() { register(looksCommand) }

// searchFlags are those of the commands that go through every state: looks, check and diff.
type searchFlags struct {
	renderFlags
	sourceFlags
	effort uint8
	asJSON bool
}

func (f *searchFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.asJSON, "json", false, "print the whole result as JSON")
	flags.Uint8Var(&f.effort, "effort", 1, "search this many `times` as long before giving up on a vehicle")
	f.addSourcesTo(cmd)
	f.chooseFlags.addTo(cmd, stateFlagsBut("consist", "seed")...)
	for name, states := range map[string]string{
		"cargo":         "with this `cargo`, in the vehicles that can carry it",
		"load":          "at least so many `percent` full, or with 0 empty",
		"view":          "in this `place`: map, depot, details, list, purchase or preview",
		"colours":       "in these company `colours`",
		"year":          "in this `year` (default: loaded in 1950, and searched in every year)",
		"day":           "so many `days` after 1 January",
		"direction":     "facing this `compass` point",
		"speed":         "at this `speed`, in the game's unit",
		"motion":        "with this motion `counter`",
		"tick":          "with this tick `counter`",
		"loading":       "at a station, or with =false under way",
		"reversed":      "in which the train has reversed, or with =false has not",
		"company":       "of the company with this `number`",
		"game-mode":     "in this game `mode`",
		"snow-line":     "with the snow line at this `height`",
		"date-fraction": "at this `fraction` of the day",
	} {
		flags.Lookup(name).Usage = "only states " + states
	}
	flags.Lookup("load").DefValue = ""
	f.offerTiles(cmd)
}

// addPictureTo adds the flags for a picture, which is drawn only on request.
func (f *searchFlags) addPictureTo(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVarP(&f.output, "output", "o", "", usage)
	f.draw.addTo(cmd, &f.loadFlags, pixel.Zoom2x)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if f.output == "-" && f.asJSON {
			return errors.New("the picture and the JSON cannot both go to standard output")
		}
		return f.checkOutput(".png")
	}
}

// finish writes the sheet, if there is one, and then the result: as JSON, or as the text that words gives.
func (f *searchFlags) finish(cmd *cobra.Command, grid *sheet.Grid, result any, words func(*report)) error {
	sheets, err := f.encode(grid)
	if err != nil {
		return fmt.Errorf("%s: %w; choose fewer things or a smaller --zoom", f.output, err)
	}
	if f.output == "-" && sheets != nil {
		_, err := sheets[0].png.WriteTo(cmd.OutOrStdout())
		return err
	}
	if err := uninterrupted(func() error { return f.writeSheets(sheets) }); err != nil {
		return err
	}
	if f.asJSON {
		return printJSON(cmd.OutOrStdout(), result)
	}
	var r report
	words(&r)
	for i, s := range sheets {
		r.line("%s: %d x %d pixels", sheetName(f.output, i, len(sheets)), s.size.X, s.size.Y)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), r.String())
	return err
}

// encode makes the pages of a sheet, which may be nil. Standard output takes only one.
func (f *searchFlags) encode(grid *sheet.Grid) ([]*contactSheet, error) {
	if grid == nil {
		return nil, nil
	}
	pages := []*sheet.Grid{grid}
	if f.output != "-" {
		pages = grid.Pages()
	}
	if err := limits.Sheets.Check(int64(len(pages))); err != nil {
		return nil, err
	}
	var encoders errgroup.Group
	encoders.SetLimit(runtime.GOMAXPROCS(0))
	sheets := make([]*contactSheet, len(pages))
	for i, page := range pages {
		s := new(contactSheet)
		sheets[i] = s
		encoders.Go(func() (err error) {
			s.size, err = page.WritePNG(&s.png)
			return err
		})
	}
	return sheets, encoders.Wait()
}

// report is text for a terminal.
type report struct{ strings.Builder }

// line adds a line. Its arguments need not be safe.
func (r *report) line(format string, args ...any) {
	r.WriteString(safe(fmt.Sprintf(format, args...)) + "\n")
}

// state adds the flags with which explain shows a state.
func (r *report) state(indent string, state choose.State, index int) {
	args := state.Args()
	if index > 0 {
		args = append(args, fmt.Sprint("--position=", index))
	}
	for i, arg := range args {
		name, value, _ := strings.Cut(arg, "=")
		args[i] = name + " " + shellescape.Quote(value)
		if value == "true" {
			args[i] = name
		}
	}
	r.line("%s%s", indent, strings.Join(args, " "))
}

func looksCommand() *cobra.Command {
	var f searchFlags
	cmd := &cobra.Command{
		Use:   "looks [SET...]",
		Short: "List every look of a vehicle or tile type, and when it has it",
		Long: `List every distinct look of each vehicle, with its condition in words and the
flags of a state that shows it. Give those flags to "newgrf explain" to see why.

The looks are worked out from the ranges that the set tests, so a rare one is as
sure to be found as a common one. A vehicle whose list may lack some says so.`,
		Example: `  newgrf looks --vehicle hopper
  newgrf looks trains.grf --vehicle "class 66" -o looks.png
  newgrf looks trains.grf --cargo coal --json`,
		RunE: f.looks,
	}
	f.addTo(cmd)
	f.addPictureTo(cmd, "draw the looks in this PNG `file` instead of listing them, or - for standard output")
	return cmd
}

func (f *searchFlags) looks(cmd *cobra.Command, paths []string) error {
	set, err := f.load(cmd, paths)
	if err != nil {
		return err
	}
	defer set.Close()
	sources, err := f.sources(cmd, set)
	if err != nil {
		return err
	}
	vehicles, tiles, err := f.survey(cmd, set)
	if err != nil {
		return err
	}
	all, total, incomplete := []any{}, 0, 0
	tally := func(thing any, looks int, complete bool) {
		all, total = append(all, thing), total+looks
		if !complete {
			incomplete++
		}
	}
	for _, v := range vehicles {
		v.Locate(set, sources)
		tally(v, len(v.Looks), v.Complete)
	}
	for _, t := range tiles {
		t.Name(sources)
		tally(t, len(t.Looks), t.Complete)
	}
	summary := count(total, "look") + " of " + countThings(len(vehicles), len(tiles), 0)
	if incomplete > 0 {
		summary += fmt.Sprintf(", %d of them incomplete", incomplete)
	}
	f.showsTiles = len(tiles) > 0
	var grid *sheet.Grid
	if f.output != "" {
		err := f.atFittingZoom(cmd, set, total, func(r *render.Renderer, _ bool) (err error) {
			grid, err = inspect.LooksSheet(r, vehicles)
			if err != nil {
				return err
			}
			cards, err := inspect.TileCards(r, tiles)
			grid.Cards = append(grid.Cards, cards...)
			return err
		})
		if err != nil {
			return err
		}
		grid.Title, grid.Subtitle = sheetTitle(set), summary
	}
	return f.finish(cmd, grid, all, func(r *report) {
		if grid == nil {
			for _, v := range vehicles {
				r.looks(v)
			}
			for _, t := range tiles {
				r.tileLooks(t)
			}
		}
		r.line("%s", summary)
	})
}

func (f *searchFlags) survey(cmd *cobra.Command, set *grf.Set) ([]*inspect.Vehicle, []*inspect.Tile, error) {
	ids, tileIDs, err := f.things(set)
	if err != nil {
		return nil, nil, err
	}
	if len(f.patterns) == 0 {
		warnOfTrackless(cmd, set)
	}
	if len(ids)+len(tileIDs) == 0 {
		return nil, nil, nothingToShow(set)
	}
	survey := inspect.NewSurvey(set.Catalog)
	survey.Effort = int(f.effort)
	if err := survey.Focus(f.focus()); err != nil {
		return nil, nil, err
	}
	bar := newProgress(cmd)
	defer bar.clear()
	tiles, err := inspect.TileLooks(set, tileIDs, f.focus(), int(f.effort), bar.stage("searching tiles"))
	return survey.All(ids, bar.stage("searching")), tiles, err
}

// warnOfTrackless names the vehicles that are left out, by the tracks that they need.
func warnOfTrackless(cmd *cobra.Command, set *grf.Set) {
	titles := map[string][]string{}
	for _, v := range inspect.Trackless(set) {
		titles[v.Limits[0]] = append(titles[v.Limits[0]], v.Title())
	}
	for _, why := range slices.Sorted(maps.Keys(titles)) {
		warn(cmd, "%s left out, since %s: %s", count(len(titles[why]), "vehicle"), why, firstFew(titles[why], ", "))
	}
}

func (r *report) looks(v *inspect.Vehicle) {
	r.line("%s: %s", v.Title(), v.Summary())
	for _, why := range v.Limits {
		r.line("  (%s)", why)
	}
	for i := range v.Looks {
		r.line("%4d. %s", i+1, v.Label(&v.Looks[i]))
		for _, layer := range v.Looks[i].Layers {
			r.source("        ", layer.Source)
		}
		r.state("        ", v.Looks[i].State, v.Looks[i].Index)
	}
	r.line("")
}

func (r *report) tileLooks(t *inspect.Tile) {
	r.line("%s: %s", t.Title(), t.Summary())
	for _, why := range t.Limits {
		r.line("  (%s)", why)
	}
	for i := range t.Looks {
		r.line("%4d. %s", i+1, t.Looks[i].Label())
		for _, piece := range t.Looks[i].Pieces {
			r.source("        ", piece.Source)
		}
		r.state("        ", t.Looks[i].State, 0)
	}
	r.line("")
}
