package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/template"
	"time"
)

// config is a small flat map with nothing on it, and no limit that would stop the probe building.
// For running and for tiles, the land is level and bare, and nothing breaks down or crashes.
var config = template.Must(template.New("openttd.cfg").Parse(`{{with .language}}[misc]
language = {{.}}.lng
{{end -}}
[game_creation]
landscape = {{.climate}}
starting_year = {{.year}}
map_x = {{.side}}
map_y = {{.side}}
{{if .level -}}
custom_terrain_type = 1
custom_town_number = 1
water_borders = 15
water_border_presets = 1
amount_of_rivers = 0
tree_placer = 0
[difficulty]
terrain_type = 5
number_towns = 4
vehicle_breakdowns = 0
town_council_tolerance = 3
{{else -}}
[difficulty]
terrain_type = 0
number_towns = 0
town_council_tolerance = 0
{{end -}}
industry_density = 0
[vehicle]
road_side = right
max_trains = 5000
max_roadveh = 5000
max_ships = 5000
max_aircraft = 5000
max_train_length = 64
{{if .level}}plane_crashes = 0{{end}}
[station]
never_expire_airports = true
{{if .tiles -}}
station_spread = 64
[economy]
multiple_industry_per_town = true
[construction]
raw_industry_construction = 1
[gui]
show_track_reservation = false
{{end -}}
[newgrf]
`))

// game is one run of OpenTTD.
type game struct {
	grfs                         []string // FILE.grf or FILE.grf=P0,P1,...
	release                      int      // 13 or 15
	climate                      string
	year, seed, vehicles, frames int
	run                          int    // consists for the game's own loop to run, in place of a fleet
	textsIn                      string // the game's name for a language, for a trace of texts
	statistics                   int    // consists to put together for their statistics, in place of a fleet
	scenes                       int    // random scenes to sort, in place of frames
	randomParams                 bool
	timeFor                      time.Duration // zero for a trace without timing
	tiles                        tileOptions
}

// record runs the game without a window and returns the probe's trace.
func (g game) record(ctx context.Context) ([]byte, error) {
	home, err := os.MkdirTemp("", "newgrf-peer")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(home)
	return g.recordIn(ctx, home)
}

// recordIn gives the game an empty folder as its home, where it leaves any pictures.
func (g game) recordIn(ctx context.Context, home string) ([]byte, error) {
	openttd, err := findOpenTTD(ctx, g.release)
	if err != nil {
		return nil, err
	}
	unit := vehicleProbe
	if g.tiles.wanted {
		unit = tileProbe
	}
	probe, err := buildProbe(ctx, unit, g.release)
	if err != nil {
		return nil, err
	}
	if err := g.install(home); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	cmd, err := openttd.command(ctx, home)
	if err != nil {
		return nil, err
	}
	bit := map[bool]string{false: "0", true: "1"}
	cmd.Env = []string{
		"HOME=" + home,
		"LD_PRELOAD=" + probe,
		"PEER_OUT=" + filepath.Join(home, "trace"),
		"PEER_CLIMATE=" + g.climate,
		fmt.Sprint("PEER_SEED=", g.seed),
		fmt.Sprint("PEER_VEHICLES=", g.vehicles),
		fmt.Sprint("PEER_RUN=", g.run),
		fmt.Sprint("PEER_TICKS=", g.tiles.ticks),
		fmt.Sprint("PEER_STATISTICS=", g.statistics),
		fmt.Sprint("PEER_SCENES=", g.scenes),
		fmt.Sprint("PEER_FRAMES=", g.frames),
		fmt.Sprint("PEER_TIME_MS=", g.timeFor.Milliseconds()),
		"PEER_RANDOM_PARAMS=" + bit[g.randomParams],
		"PEER_PICTURE=" + bit[g.tiles.picture],
		"PEER_LANGUAGE=" + g.textsIn,
		fmt.Sprint("PEER_TEXTS=", len(g.textsIn)),
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("running OpenTTD: %w\n%.2000s", err, output)
	}
	return os.ReadFile(filepath.Join(home, "trace"))
}

// install gives the game a home folder that holds its settings and the sets.
func (g game) install(home string) error {
	if err := os.Mkdir(filepath.Join(home, "newgrf"), 0o777); err != nil {
		return err
	}
	var settings bytes.Buffer
	values := map[string]any{"climate": g.climate, "year": g.year, "level": g.run > 0 || g.tiles.wanted, "tiles": g.tiles.wanted, "side": g.tiles.sideBits()}
	values["language"] = g.textsIn
	if err := config.Execute(&settings, values); err != nil {
		return err
	}
	for _, grf := range g.grfs {
		name, params, _ := strings.Cut(grf, "=")
		path, err := filepath.Abs(name)
		if err != nil {
			return err
		}
		if _, err := os.Stat(path); err != nil {
			return err
		}
		name = filepath.Base(name)
		if err := os.Symlink(path, filepath.Join(home, "newgrf", name)); err != nil {
			return err
		}
		fmt.Fprintf(&settings, "%q = %s\n", name, strings.ReplaceAll(params, ",", " "))
	}
	return os.WriteFile(filepath.Join(home, "openttd.cfg"), settings.Bytes(), 0o666)
}
