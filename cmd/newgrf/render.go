package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/inspect/choose"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/render/sheet"
)

func init() { register(renderCommand) }

type renderFlags struct {
	chooseFlags
	draw   drawFlags
	output string
}

// consistOnly are the state flags that a contact sheet, which shows each vehicle new and at rest, has no use for.
var consistOnly = []string{"load", "loading", "motion", "reversed", "speed", "tick"}

func renderCommand() *cobra.Command {
	var f renderFlags
	cmd := &cobra.Command{
		Use:   "render [SET...]",
		Short: "Draw a contact sheet of vehicles, or one whole train",
		Long: `Draw each vehicle in its eight directions, empty and full, in company colours.

With --consist, draw one train as the game couples it. Each entry is a vehicle's
name or number, perhaps with a count before it and details after colons: a
cargo, a load, "flipped", "built=1960" and so on.`,
		Example: `  newgrf render -o demo.png
  newgrf render trains.grf --vehicle hopper --cargo coal --year 1975 --zoom 4
  newgrf render --consist "Loco, 3x Hopper:coal:50%" --colours red,white`,
		RunE: f.run,
	}
	cmd.Flags().StringVarP(&f.output, "output", "o", "sheet.png", "PNG `file` to write, or - for standard output")
	f.addTo(cmd, stateFlagsBut("direction", "view")...)
	f.draw.addTo(cmd, &f.loadFlags, pixel.Zoom2x)
	return cmd
}

func (f *renderFlags) check(cmd *cobra.Command) error {
	// This also stops "-o *.grf" from writing over a set.
	if ext := filepath.Ext(f.output); ext != "" && !strings.EqualFold(ext, ".png") {
		return fmt.Errorf("%s: the picture is a PNG, so its name should end in .png", f.output)
	}
	if cmd.Flags().Changed("consist") {
		if len(f.patterns) > 0 {
			return errors.New("give --vehicle or --consist, not both")
		}
		return nil
	}
	for _, name := range consistOnly {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s needs --consist: a contact sheet shows each vehicle at rest, empty and full", name)
		}
	}
	return nil
}

func (f *renderFlags) run(cmd *cobra.Command, paths []string) error {
	if err := f.check(cmd); err != nil {
		return err
	}
	set, err := f.load(cmd, paths)
	if err != nil {
		return err
	}
	defer set.Close()
	layOut, r := f.contactSheet, f.draw.renderer(set)
	if cmd.Flags().Changed("consist") {
		layOut = f.consistSheet
	}
	grid, err := layOut(cmd, set, r)
	if err != nil {
		return err
	}
	var titles []string
	for _, record := range set.GRFs {
		titles = append(titles, title(record))
	}
	grid.Title = strings.Join(titles, " + ")
	picture, err := grid.Image()
	if err != nil {
		return fmt.Errorf("%s: %w; choose fewer vehicles or a smaller --zoom", set.GRFs[0].File, err)
	}
	warnAll(cmd, r.Problems())
	if err := writePNG(cmd, f.output, picture); err != nil || f.output == "-" {
		return err
	}
	size := picture.Bounds().Size()
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %s, %d x %d pixels\n", safe(f.output), safe(grid.Subtitle), size.X, size.Y)
	return err
}

func (f *renderFlags) consistSheet(_ *cobra.Command, set *grf.Set, r *render.Renderer) (*sheet.Grid, error) {
	world, consist, err := f.state().Build(set.Catalog)
	if err != nil {
		return nil, err
	}
	grid, err := sheet.Consist(world, r, consist)
	if err != nil {
		return nil, err
	}
	grid.Subtitle = fmt.Sprintf("%s in %d", f.state().Consist, world.Date().Year())
	return grid, nil
}

func (f *renderFlags) contactSheet(cmd *cobra.Command, set *grf.Set, r *render.Renderer) (*sheet.Grid, error) {
	options, err := f.sheetOptions(set)
	if err != nil {
		return nil, err
	}
	bar := newProgress(cmd)
	defer bar.clear()
	options.Progress = bar.stage("drawing")
	grid, err := sheet.Vehicles(set.Catalog, r, options)
	if errors.Is(err, sheet.ErrNoVehicles) {
		return nil, noVehicles(set)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", set.GRFs[0].File, err)
	}
	if grid.Subtitle = count(len(grid.Cards), "vehicle"); f.year != 0 {
		grid.Subtitle += fmt.Sprint(" in ", f.year)
	}
	return grid, nil
}

func (f *renderFlags) sheetOptions(set *grf.Set) (options sheet.Options, err error) {
	state := f.state()
	options.Seed = state.Seed
	if options.Types, err = f.vehicles(set); err != nil {
		return options, err
	}
	if state.Cargo != "" {
		cargo, err := choose.Cargo(set.Catalog, state.Cargo)
		if err != nil {
			return options, err
		}
		options.Cargo = &cargo
	}
	if state.Year == 0 && state.Day != 0 {
		return options, errors.New("--day needs --year on a contact sheet")
	}
	if options.Date, err = state.Date(0); err != nil {
		return options, err
	}
	options.Livery, err = state.Livery()
	return options, err
}
