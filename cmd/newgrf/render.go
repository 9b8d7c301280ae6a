package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/internal/standin"
	"github.com/newgrf-go/newgrf/render"
)

func init() { register(renderCommand) }

type renderFlags struct {
	chooseFlags
	draw    drawFlags
	output  string
	onTrack bool
	clear   bool

	// showsTiles is set once it is known that the picture has ground in it.
	showsTiles bool
}

// consistOnly are the flags that a contact sheet, which shows each vehicle new and at rest, has no use for.
var consistOnly = []string{"load", "loading", "motion", "reversed", "speed", "tick", "snow-line", "date-fraction", "game-mode", "on-track"}

func renderCommand() *cobra.Command {
	var f renderFlags
	cmd := &cobra.Command{
		Use:   "render [SET...]",
		Short: "Draw a contact sheet of vehicles and tiles, or one whole train",
		Long: `Draw each vehicle in its eight directions, empty and full, in company colours.
Draw each type of track, station, airport, industry, house and object whole, on
the ground, in its views and then in any stages or states that show more.
A large set continues on more sheets: sheet.png, sheet-2-of-3.png and so on.

With --consist, draw one train as the game couples it. Each entry is a vehicle's
name or number, perhaps with a count before it and details after colons: a
cargo, a load, "flipped", "built=1960" and so on.

With --direction, --view or --clear, draw each thing once and without captions,
for a web page. Name a .gif file to see it run.`,
		Example: `  newgrf render -o demo.png
  newgrf render trains.grf --vehicle hopper --cargo coal --year 1975 --zoom 4
  newgrf render --consist "Loco, 3x Hopper:coal:50%" --colours red,white --on-track
  newgrf render buildings.grf -v houses --climate arctic
  newgrf render --consist "Loco, 2x Coach" --direction SW --clear -o train.gif`,
		RunE: f.run,
	}
	cmd.Flags().StringVarP(&f.output, "output", "o", "sheet.png", "PNG or GIF `file` to write, or - for a PNG on standard output")
	cmd.Flags().BoolVar(&f.clear, "clear", false, "leave the background clear")
	cmd.Flags().BoolVar(&f.onTrack, "on-track", false, "stand the --consist on its own type of rail or road")
	f.addTo(cmd, stateFlagsBut()...)
	f.offerTiles(cmd)
	f.draw.addTo(cmd, &f.loadFlags, pixel.Zoom2x)
	cmd.Flags().Lookup("zoom").DefValue = "4, 2 or 1, by how much there is"
	return cmd
}

// checkOutput requires one of some endings, if the name has any. That also stops "-o *.grf" from writing over a set.
func (f *renderFlags) checkOutput(endings ...string) error {
	if ext := filepath.Ext(f.output); ext != "" && !slices.Contains(endings, strings.ToLower(ext)) {
		return fmt.Errorf("%s: the picture's name should end in %s", f.output, strings.Join(endings, " or "))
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
	if err := cmp.Or(f.checkOutput(".png", ".gif"), f.checkChoice(cmd)); err != nil {
		return err
	}
	set, err := f.load(cmd, paths)
	if err != nil {
		return err
	}
	defer set.Close()
	if f.wantsFilm(cmd) {
		return f.renderFilm(cmd, set)
	}
	if cmd.Flags().Changed("consist") {
		return f.renderConsist(cmd, set)
	}
	return f.renderContactSheets(cmd, set)
}

func (f *renderFlags) renderConsist(cmd *cobra.Command, set *grf.Set) error {
	page, err := f.consistSheet(set)
	if err != nil {
		return err
	}
	picture, err := f.drawPage(cmd, set, page)
	if err != nil {
		return err
	}
	err = writePNG(cmd, f.output, picture)
	if err != nil || f.output == "-" {
		return err
	}
	return reportSheet(cmd, f.output, page.subtitle, picture.Bounds().Size())
}

func reportSheet(cmd *cobra.Command, name, subtitle string, size image.Point) error {
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s: %s, %d x %d pixels\n", safe(name), safe(subtitle), size.X, size.Y)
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

// errSmallerZoom asks [renderFlags.atFittingZoom] to go on.
var errSmallerZoom = errors.New("too large at this zoom")

// atFittingZoom draws at the zoom that was asked for, or else at the largest that
// suits and fits. It tells draw if no smaller one will be tried.
func (f *renderFlags) atFittingZoom(cmd *cobra.Command, set *grf.Set, vehicles int, draw func(r *render.Renderer, last bool) error) error {
	flags, free := f.draw, !cmd.Flags().Changed("zoom")
	if free {
		flags.options.Zoom = fittingZoom(vehicles)
	}
	source, things := render.Source(set), "vehicles"
	if f.showsTiles {
		source, things = standin.Source(set), "things"
	}
	for ; ; flags.options.Zoom-- {
		r, last := render.New(source, flags.options), !free || flags.options.Zoom <= pixel.Zoom1x
		err := draw(r, last)
		_, tooLarge := errors.AsType[*limits.Error](err)
		switch {
		case err == nil:
			warnAllOf(cmd, things, r.Problems())
			return nil
		case !tooLarge && !errors.Is(err, errSmallerZoom):
			return fmt.Errorf("%s: %w", fileNames(set), err)
		case last:
			return fmt.Errorf("%s: %w; choose fewer %s or a smaller --zoom", fileNames(set), err, things)
		}
	}
}

func (f *renderFlags) drawPage(cmd *cobra.Command, set *grf.Set, p page) (picture image.Image, err error) {
	err = f.atFittingZoom(cmd, set, p.vehicles, func(r *render.Renderer, _ bool) error {
		picture, err = p.picture(cmd, set, r)
		return err
	})
	return picture, err
}

func (p page) picture(cmd *cobra.Command, set *grf.Set, r *render.Renderer) (image.Image, error) {
	bar := newProgress(cmd)
	defer bar.clear()
	grid, err := p.layOut(r, bar.stage("drawing"))
	if err != nil {
		return nil, err
	}
	grid.Title, grid.Subtitle = sheetTitle(set), p.subtitle
	return grid.Image()
}

func sheetTitle(set *grf.Set) string {
	var titles []string
	for _, record := range set.GRFs {
		titles = append(titles, title(record))
	}
	return strings.Join(titles, " + ")
}

func (f *renderFlags) consistSheet(set *grf.Set) (page, error) {
	world, consist, err := f.state().Build(set.Catalog)
	if err != nil {
		return page{}, err
	}
	f.showsTiles = f.onTrack
	subtitle := fmt.Sprintf("%s, in %d", f.typed["consist"], world.Date().Year())
	return page{subtitle, consist.Len(), func(r *render.Renderer, _ func(int, int)) (*sheet.Grid, error) {
		if f.onTrack {
			return sheet.OnTrack(set.Tiles, world, r, consist)
		}
		return sheet.Consist(world, r, consist)
	}}, nil
}
