// Game is a small transport game on any NewGRFs. Buy vehicles, couple and refit
// them, and start them: they load at one stop, and are paid at the next.
//
//	go run ./examples/game [-year N] [-lang CODE] [SET... | openttd.cfg]
//
// It always has the demo set, for its scenery. Drag or use the arrow keys
// to scroll, turn the wheel to zoom, and click a vehicle to choose it.
//
// All that it takes to draw, pick, list and save is in library.go.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/newgrf-go/newgrf/ebitengine"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/demo"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/grf/source"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

const (
	firstYear    = 1975
	firstBalance = 1_000_000
	// The layout needs a screen of at least this size.
	minWidth, minHeight = 1100, 640
)

func main() {
	log.SetFlags(0)
	year := flag.Int("year", 0, "the `year` to start in, if not that of the openttd.cfg or 1975")
	language := flag.String("lang", "", "the `language` of the sets' texts, such as de")
	flag.Parse()
	if err := play(flag.Args(), *year, *language); err != nil {
		log.Fatal(err)
	}
}

func play(paths []string, year int, language string) error {
	sets := &source.Game{Files: []grf.File{demo.File()}}
	if len(paths) > 0 {
		var err error
		if sets, err = source.Open(paths...); err != nil {
			return err
		}
		sets.Files = slices.Insert(sets.Files, 0, demo.File()) // first, so that the others' track and ground win
		sets.Options.Base, _ = source.InstalledBase()          // for the game's own vehicles
	}
	if year != 0 || sets.Options.Date == 0 {
		sets.Options.Date = resolve.DateOf(cmp.Or(year, firstYear), 1, 1)
	}
	sets.Options.Language = cmp.Or(language, sets.Options.Language)
	set, err := sets.Load()
	if err != nil {
		return err
	}
	defer set.Close()

	g, err := newGame(set, sets.Options)
	if err != nil {
		return err
	}
	warnings := sets.Warnings
	for _, record := range set.GRFs {
		if !record.Active {
			warnings = append(warnings, fmt.Errorf("%s is inactive: %v", record.File, record.Problem))
		}
	}
	for _, warning := range warnings {
		log.Printf("%q", warning) // quoted, as it may hold a set's own text
	}
	g.report(errors.Join(warnings...))
	ebiten.SetWindowTitle("newgrf")
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return ebiten.RunGame(g)
}

type game struct {
	progress
	catalog *resolve.Catalog
	fleet   *resolve.Fleet
	land    *tile.Map
	// hasBase is set if there are pictures for the game's own vehicles.
	hasBase bool

	view    *ebitengine.Viewport
	icon    *render.Scene
	runway  runway
	smoke   smoke
	windows windows

	// chosen is the vehicle that the player works on, or nil.
	chosen *resolve.Vehicle
}

// progress is what the game saves beside its Fleet and Map.
type progress struct {
	Money resolve.Pounds
	Ticks int
	// Journeys go by the numbers of the consists.
	Journeys map[int]*journey
	// Waiting is what shows on the platforms of each station.
	Waiting [2]uint32
}

func newGame(set *grf.Set, options grf.Options) (*game, error) {
	land, err := buildLand(set.Tiles, options.Date)
	if err != nil {
		return nil, err
	}
	art := &render.Memory{Under: set}
	g := &game{
		progress: progress{Money: firstBalance, Journeys: map[int]*journey{}},
		catalog:  set.Catalog,
		fleet:    set.Catalog.NewFleet(),
		hasBase:  options.Base.Name != "",
		view:     ebitengine.NewViewport(set.Catalog, art, render.Options{Zoom: pixel.Zoom2x}),
		icon:     render.NewScene(set.Catalog),
		land:     land,
		runway:   paintRunway(art),
		smoke:    smoke{sprites: paintPuffs(art)},
	}
	g.fleet.SetDate(options.Date)
	g.fleet.SetLivery(resolve.Livery{First: resolve.Red, Second: resolve.Yellow})
	g.view.LookAt(resolve.Position{X: centre + 60, Y: centre - 16})
	g.say("Choose an engine from the list, and buy it.")
	g.openList()
	return g, nil
}

func (g *game) Update() error {
	overWindow := g.windows.update()
	g.view.Steer(overWindow)
	if !overWindow && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		g.pick(ebitengine.Cursor())
	}
	g.tick()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(sky)
	g.drawWorld(screen)
	g.drawWindows(screen)
}

// Layout keeps the window's own pixels, unless there are too few.
func (g *game) Layout(width, height int) (int, int) {
	return max(width, minWidth), max(height, minHeight)
}

func (g *game) say(format string, args ...any) {
	g.windows.message, g.windows.failed, g.windows.fresh = numbers.Sprintf(format, args...), false, false
}

func (g *game) report(err error) {
	if refusal, ok := errors.AsType[*resolve.Refusal](err); ok && refusal.Reason != "" {
		err = errors.New(refusal.Reason) // the set's own words
	}
	if err != nil {
		g.windows.message, g.windows.failed, g.windows.fresh = err.Error(), true, false
	}
}
