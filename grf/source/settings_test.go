package source

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
	"github.com/newgrf-go/newgrf/resolve"
)

// setOf returns a GRF of these actions, after its Action 8.
func setOf(grfid string, actions ...string) string {
	sprites := []rawgrf.Sprite{{Pseudo: []byte("\x08\x08" + grfid + grfid + "\x00\x00")}}
	for _, action := range actions {
		sprites = append(sprites, rawgrf.Sprite{Pseudo: []byte(action)})
	}
	return string(rawgrf.File(2, sprites...))
}

// takeTrain makes the game's first train the set's own, with a life of 9 years.
const takeTrain = "\x00\x00\x01\x01\x00\x03\x09"

// curious returns a set that copies all that it can see into its parameters, from the third on:
// patch variables 0B, 0E, 10, 13 and 14, variables 83, 86, 8D, 8F, A0 and A4, and the five words of flags.
func curious() string {
	var actions []string
	target := byte(2)
	add := func(action ...byte) { actions = append(actions, string(action)) }
	for _, variable := range []byte{0x0B, 0x0E, 0x10, 0x13, 0x14} {
		add(0x0D, target, 0, variable, 0xFE, 0xFF, 0xFF, 0, 0)
		target++
	}
	for _, variable := range []byte{0x83, 0x86, 0x8D, 0x8F, 0xA0, 0xA4} {
		add(0x0D, target, 0, variable, 0)
		target++
	}
	for flag := range byte(5 * 32) {
		add(0x09, 0x85, 1, 1, flag, 1)
		add(binary.LittleEndian.AppendUint32([]byte{0x0D, target + flag/32, 8, target + flag/32, 0xFF}, 1<<(flag%32))...)
	}
	return setOf("SEES", append(actions, takeTrain)...)
}

const everySetting = `[gui]
newgrf_default_palette = 0
[game_creation]
landscape = arctic
starting_year = 2024
map_x = 6
map_y = 7
snow_line_height = 14
[station]
never_expire_airports = true
[construction]
max_bridge_length = 16
train_signal_side = 0
build_on_slopes = false
map_height_limit = 40
[vehicle]
road_side = left
never_expire_vehicles = true
disable_elrails = true
freight_trains = 5
wagon_speed_limits = false
dynamic_engines = false
plane_speed = 1
[economy]
station_noise_level = true
allow_town_roads = false
inflation = true
[order]
gradual_loading = false
improved_load = false
`

func loadConfig(t *testing.T, version resolve.Version, text string) (*Game, *grf.Set) {
	t.Helper()
	write(t, "openttd.cfg", text)
	game, err := OpenAs(version, "openttd.cfg")
	check(t, err)
	set, err := game.Load()
	check(t, err)
	t.Cleanup(func() { set.Close() })
	return game, set
}

// The values are those that OpenTTD 13.0 and 15.1 gave a set, started on these files.
func TestSetsSeeThePlayersSettings(t *testing.T) {
	inFolder(t, "newgrf/a.grf", curious())
	for _, test := range []struct {
		version      resolve.Version
		config, want string
	}{
		{13, everySetting + "[newgrf]\na.grf = 0x1 2", "1 2 68 5 4 2010101 28 1 0 0 181008 E 7E8 684C7000 7DC0380 5FDCC40A C0D7F8EE 3"},
		{15, everySetting + "[newgrf]\na.grf = 0x1 2", "0 0 68 5 4 2010101 28 1 0 0 181008 E 7E8 684C7000 7DC0380 5FDCC40A C0D7F8EE 7"},
		{13, "[newgrf]\na.grf = -1 2", "FFFFFFFF 2 1E 1 1 1222204 1E 0 10 1 180C08 FF 79E 680CE000 1FDC1300 7EFCE40A C1D7F9EA 1"},
		{15, "[newgrf]\na.grf = -1 2", "0 0 1E 1 1 1222204 1E 0 10 1 180C08 FF 79E 680CE000 1FDC1300 7EFCE40A C1D7F9EA 5"},
		{15, "[game_creation]\nlandscape=arctic\n[newgrf]\na.grf = 1 2 ; x", "0 0 1E 1 1 1222204 1E 1 10 1 180C08 A 79E 680CE000 1FDC1300 7EFCE40A C1D7F9EA 5"},
	} {
		_, set := loadConfig(t, test.version, test.config)
		got := fmt.Sprintf("%X", set.Catalog.VehicleType(0).Environment.Params)
		if diff := cmp.Diff("["+test.want+"]", got); diff != "" {
			t.Errorf("version %d, %.30q:\n%s", test.version, test.config, diff)
		}
	}
}

func TestSettingsThatChangeVehicles(t *testing.T) {
	const sets, electricEngine = "[newgrf]\na.grf\nb.grf\n", 23
	inFolder(t, "newgrf/a.grf", setOf("AAAA", takeTrain), "newgrf/b.grf", setOf("BBBB", takeTrain))
	for config, want := range map[string]string{sets: "257 types, on 0b10", everySetting + sets: "256 types, on 0b1"} {
		_, set := loadConfig(t, 0, config)
		types := 0
		for range set.Catalog.VehicleTypes() {
			types++
		}
		if got := fmt.Sprintf("%d types, on %#b", types, set.Catalog.VehicleType(electricEngine).Tracks); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOddSettings(t *testing.T) {
	inFolder(t)
	game, _ := loadConfig(t, 0, "[game_creation]\nlandscape = alpine\nstarting_year = 1,975\nmap_x = 99\n[vehicle]\nroad_side = 0\ndisable_elrails = on\n[economy]\ninflation = yes")
	o := game.Options
	got := []any{o.Climate, o.Date.Year(), o.Rules.MapWidth, o.DriveOnLeft, o.Rules.NoElectricRail, o.Rules.Inflation, warnings(game)}
	want := []any{resolve.Temperate, 1, 4096, true, true, false, []string{
		`openttd.cfg: line 2: landscape is "alpine", which is none of temperate, arctic, tropic, toyland, so the game takes temperate`,
		`openttd.cfg: line 3: starting_year is "1,975", which is not a whole number, so the game takes 1`,
		`openttd.cfg: line 9: inflation is "yes", which is none of false, true, off, on, so the game takes false`,
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func warnings(game *Game) (texts []string) {
	for _, warning := range game.Warnings {
		texts = append(texts, strings.ReplaceAll(warning.Error(), `\`, "/"))
	}
	return texts
}
