package source

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/internal/text"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/grf/rules"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/ini"
	"github.com/newgrf-go/newgrf/resolve"
)

// settingsReader reads the settings of an openttd.cfg that sets can see. One
// that is absent or makes no sense has the game's default.
type settingsReader struct {
	ini.File
	warn func(e ini.Entry, cause string)
	// found counts the settings that are there.
	found int
}

func (s *settingsReader) read(o *grf.Options) {
	o.Climate, o.Language = s.climate(), s.language()
	// Day 0 would mean the default, so year 0 starts a day late.
	o.Date = max(resolve.DateOf(s.number("game_creation.starting_year", 1950, 0, game.MaxYear), time.January, 1), 1)
	o.DriveOnLeft = s.choice("vehicle.road_side", 1, "left", "right") == 0
	o.DefaultPalette = [...]pixel.Palette{pixel.DOS, pixel.Windows}[s.number("gui.newgrf_default_palette", 1, 0, 1)]
	o.Rules = rules.Rules{
		MapWidth:      1 << s.number("game_creation.map_x", 8, 6, 12),
		MapHeight:     1 << s.number("game_creation.map_y", 8, 6, 12),
		HeightLimit:   s.heightLimit(),
		SnowLine:      uint8(s.number("game_creation.snow_line_height", 10, 2, 253)),
		FreightWeight: uint8(s.number("vehicle.freight_trains", 1, 1, math.MaxUint8)),
		PlaneSlowdown: uint8(s.number("vehicle.plane_speed", 4, 1, 4)),

		AirportsExpire:      !s.isOn("station.never_expire_airports", false),
		AirportNoise:        s.isOn("economy.station_noise_level", false),
		FixedSignalSide:     s.number("construction.train_signal_side", 1, 0, 2) != 1,
		Inflation:           s.isOn("economy.inflation", false),
		NoBuildingOnSlopes:  !s.isOn("construction.build_on_slopes", true),
		NoElectricRail:      s.isOn("vehicle.disable_elrails", false),
		NoGradualLoading:    !s.isOn("order.gradual_loading", true),
		NoImprovedLoading:   !s.isOn("order.improved_load", true),
		NoTownRoads:         !s.isOn("economy.allow_town_roads", true),
		NoWagonSpeedLimits:  !s.isOn("vehicle.wagon_speed_limits", true),
		SharedVehicleIDs:    !s.isOn("vehicle.dynamic_engines", true),
		ShortBridges:        s.number("construction.max_bridge_length", 64, 1, 4096) <= 16,
		VehiclesNeverExpire: s.isOn("vehicle.never_expire_vehicles", false),
	}
}

func (s *settingsReader) climate() resolve.Climate {
	const name = "game_creation.landscape"
	if i := slices.Index([]string{"normal", "hilly", "desert", "candy"}, s.entry(name).Value); i >= 0 {
		return resolve.Climate(i) // as the oldest games named them
	}
	return resolve.Climate(s.choice(name, 0, "temperate", "arctic", "tropic", "toyland"))
}

// language is empty for English, and for a file that the game does not have.
func (s *settingsReader) language() string {
	e := s.entry("misc.language")
	language, err := text.FindLanguage(e.Value)
	if err != nil {
		s.warn(e, fmt.Sprintf("%s is %q, which is none of the game's, so texts are in English", e.Key, e.Value))
	}
	if err != nil || language == text.English {
		return ""
	}
	return e.Value
}

// heightLimit is 0 if the game is to choose, which it does from the map that it is about to make.
func (s *settingsReader) heightLimit() uint8 {
	const least = 15
	limit := s.number("construction.map_height_limit", 0, 0, math.MaxUint8)
	if limit == 0 {
		return 0
	}
	return uint8(max(limit, least))
}

// entry finds a setting by the name that the game's console uses.
func (s *settingsReader) entry(name string) ini.Entry {
	section, key, _ := strings.Cut(name, ".")
	e := s.Get(section, key)
	if e.Line != 0 {
		s.found++
	}
	return e
}

var leadingNumber = regexp.MustCompile(`^-?\d+`)

// number holds a setting to its range, as the game does without a word.
func (s *settingsReader) number(name string, fallback, least, most int) int {
	e := s.entry(name)
	n, err := strconv.Atoi(leadingNumber.FindString(e.Value))
	if err != nil {
		n = fallback
	}
	n = min(max(n, least), most)
	if e.Value != "" && (err != nil || leadingNumber.FindString(e.Value) != e.Value) {
		s.warn(e, fmt.Sprintf("%s is %q, which is not a whole number, so the game takes %d", e.Key, e.Value, n))
	}
	return n
}

// choice returns the place of a setting among its words. The file may give the place itself.
func (s *settingsReader) choice(name string, fallback int, words ...string) int {
	e := s.entry(name)
	for i, word := range words {
		if strings.EqualFold(e.Value, word) || e.Value == strconv.Itoa(i) {
			return i
		}
	}
	if e.Value != "" {
		s.warn(e, fmt.Sprintf("%s is %q, which is none of %s, so the game takes %s", e.Key, e.Value, strings.Join(words, ", "), words[fallback]))
	}
	return fallback
}

func (s *settingsReader) isOn(name string, fallback bool) bool {
	place := 0
	if fallback {
		place = 1
	}
	return s.choice(name, place, "false", "true", "off", "on")%2 == 1
}
