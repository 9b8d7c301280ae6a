package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/limits"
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
	cmd.Flags().Lookup("zoom").DefValue = "4, 2 or 1, by the number of vehicles"
	return cmd
}

func (f *renderFlags) checkOutput() error {
	// This also stops "-o *.grf" from writing over a set.
	if ext := filepath.Ext(f.output); ext != "" && !strings.EqualFold(ext, ".png") {
		return fmt.Errorf("%s: the picture is a PNG, so its name should end in .png", f.output)
	}
	return nil
}

func (f *renderFlags) checkChoice(cmd *cobra.Command) error {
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
	if err := cmp.Or(f.checkOutput(), f.checkChoice(cmd)); err != nil {
		return err
	}
	set, err := f.load(cmd, paths)
	if err != nil {
		return err
	}
	defer set.Close()
	plan := f.contactSheet
	if cmd.Flags().Changed("consist") {
		plan = f.consistSheet
	}
	page, err := plan(set)
	if err != nil {
		return err
	}
	picture, err := f.drawPage(cmd, set, page)
	if err != nil {
		return err
	}
	if err := writePNG(cmd, f.output, picture); err != nil || f.output == "-" {
		return err
	}
	size := picture.Bounds().Size()
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %s, %d x %d pixels\n", safe(f.output), safe(page.subtitle), size.X, size.Y)
	return err
}

// page is a sheet that can be laid out at any zoom.
type page struct {
	subtitle string
	vehicles int
	layOut   func(r *render.Renderer, progress func(done, total int)) (*sheet.Grid, error)
}

// fittingZoom keeps a sheet near the size of a screen.
func fittingZoom(vehicles int) pixel.Zoom {
	switch {
	case vehicles <= 12:
		return pixel.Zoom4x
	case vehicles <= 250:
		return pixel.Zoom2x
	}
	return pixel.Zoom1x
}

// drawPage draws at the zoom that was asked for, or else at the largest that suits and fits.
func (f *renderFlags) drawPage(cmd *cobra.Command, set *grf.Set, p page) (image.Image, error) {
	draw, free := f.draw, !cmd.Flags().Changed("zoom")
	if free {
		draw.options.Zoom = fittingZoom(p.vehicles)
	}
	for ; ; draw.options.Zoom-- {
		r := draw.renderer(set)
		picture, err := p.picture(cmd, set, r)
		if err == nil {
			warnAll(cmd, r.Problems())
			return picture, nil
		}
		if tooLarge, ok := errors.AsType[*limits.Error](err); !ok || tooLarge.Limit != limits.PicturePixels {
			return nil, fmt.Errorf("%s: %w", fileNames(set), err)
		}
		if !free || draw.options.Zoom <= pixel.Zoom1x {
			return nil, fmt.Errorf("%s: %w; choose fewer vehicles or a smaller --zoom", fileNames(set), err)
		}
	}
}

func (p page) picture(cmd *cobra.Command, set *grf.Set, r *render.Renderer) (image.Image, error) {
	bar := newProgress(cmd)
	defer bar.clear()
	grid, err := p.layOut(r, bar.stage("drawing"))
	if err != nil {
		return nil, err
	}
	var titles []string
	for _, record := range set.GRFs {
		titles = append(titles, title(record))
	}
	grid.Title, grid.Subtitle = strings.Join(titles, " + "), p.subtitle
	return grid.Image()
}

func (f *renderFlags) consistSheet(set *grf.Set) (page, error) {
	world, consist, err := f.state().Build(set.Catalog)
	if err != nil {
		return page{}, err
	}
	subtitle := fmt.Sprintf("%s, in %d", f.state().Consist, world.Date().Year())
	return page{subtitle, consist.Len(), func(r *render.Renderer, _ func(int, int)) (*sheet.Grid, error) {
		return sheet.Consist(world, r, consist)
	}}, nil
}

func (f *renderFlags) contactSheet(set *grf.Set) (page, error) {
	options, err := f.sheetOptions(set)
	if err != nil {
		return page{}, err
	}
	if len(options.Types) == 0 {
		return page{}, noVehicles(set)
	}
	subtitle := count(len(options.Types), "vehicle")
	if f.year != 0 {
		subtitle += fmt.Sprint(" in ", f.year)
	}
	return page{subtitle, len(options.Types), func(r *render.Renderer, progress func(int, int)) (*sheet.Grid, error) {
		options.Progress = progress
		return sheet.Vehicles(set.Catalog, r, options)
	}}, nil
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
