package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/grf/source"
	"github.com/newgrf-go/newgrf/internal/demo"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// loadFlags say how sets are loaded. Every command has them.
type loadFlags struct {
	flags       *pflag.FlagSet
	climate     resolve.Climate
	year        int
	version     resolve.Version
	driveOnLeft bool
	language    string
	params      []string
	base        string // only commands that draw have this flag

	// What loading has found so far.
	startYear int // of an openttd.cfg; 0 if it is the default
	missing   []*source.MissingError
}

func (l *loadFlags) addTo(cmd *cobra.Command) {
	l.flags = cmd.Flags()
	l.flags.StringArrayVarP(&l.params, "param", "p", nil, "set a parameter by name or number: `[FILE:]NAME=VALUE`; may be repeated")
	l.flags.TextVar(&l.climate, "climate", resolve.Temperate, "`climate`: temperate, arctic, tropic or toyland")
	l.flags.IntVar(&l.year, "year", 0, "the `year` in the game (default: loaded in 1950, and shown when each vehicle appears)")
	l.flags.Uint8Var((*uint8)(&l.version), "game", uint8(resolve.Version(0).OrDefault()), "`version` of OpenTTD to imitate: 13, 14 or 15")
	l.flags.StringVar(&l.language, "lang", "", "`language` of the sets' texts, by code or name: de, pt-BR, French (default: an openttd.cfg's, or English)")
	l.flags.BoolVar(&l.driveOnLeft, "drive-on-left", false, "road traffic keeps left")
}

// load loads the sets at the paths, or the demo if there are none, and warns
// of any that the game would disable. Close the result.
func (l *loadFlags) load(cmd *cobra.Command, paths []string) (*grf.Set, error) {
	set, err := l.loadQuietly(cmd, paths)
	if err != nil {
		return nil, err
	}
	for _, record := range set.GRFs {
		if !record.Active {
			warn(cmd, "%s is inactive: %v", record.File, record.Problem)
		}
	}
	return set, nil
}

// loadQuietly warns only of what the Set will not show: files left out, and lines ignored.
func (l *loadFlags) loadQuietly(cmd *cobra.Command, paths []string) (*grf.Set, error) {
	game, err := l.open(paths)
	if err != nil {
		return nil, err
	}
	for _, warning := range game.Warnings {
		warn(cmd, "%v", warning)
		if missing, ok := errors.AsType[*source.MissingError](warning); ok {
			l.missing = append(l.missing, missing)
		}
	}
	if len(game.Files) == 0 && len(l.missing) > 0 {
		return nil, fmt.Errorf("%s: none of its sets was found", l.missing[0].Config)
	}
	if date := game.Options.Date; date != 0 && date != resolve.DefaultDate {
		l.startYear = date.Year()
	}
	return game.Load()
}

// open finds the sets at the paths. The flags that were given override the settings of an openttd.cfg.
func (l *loadFlags) open(paths []string) (*source.Game, error) {
	if output := l.flags.Lookup("output"); output != nil {
		if err := checkNoInput(output.Value.String(), paths); err != nil {
			return nil, err
		}
	}
	game, err := source.OpenAs(l.version, paths...)
	if err != nil {
		return nil, err
	}
	if l.flags.Changed("lang") {
		game.Options.Language = l.language
	}
	if len(paths) == 0 {
		game.Files = []grf.File{grf.Bytes("demo.grf", demo.GRF)}
	}
	game.Files, err = game.WithSettings(l.params...)
	if err != nil {
		// The parameter may be that of a set which is missing.
		return nil, errors.Join(append(game.Warnings, err)...)
	}
	options := &game.Options
	if l.flags.Changed("climate") {
		options.Climate = l.climate
	}
	if l.flags.Changed("drive-on-left") {
		options.DriveOnLeft = l.driveOnLeft
	}
	if l.year < 0 || l.year > int(feature.Year.Most) {
		return nil, fmt.Errorf("the year must be from 1 to %d", feature.Year.Most)
	}
	if l.year != 0 {
		options.Date = resolve.DateOf(l.year, time.January, 1)
	}
	options.Base, err = l.baseSet()
	return game, err
}

func (l *loadFlags) baseSet() (grf.File, error) {
	switch l.base {
	case "", "none":
		return grf.File{}, nil
	case "auto":
		base, _ := source.InstalledBase()
		return base, nil
	}
	return source.Base(l.base)
}

// shownYear is the year that vehicles are shown in, or 0 for that in which each appears.
func (l *loadFlags) shownYear() int { return cmp.Or(l.year, l.startYear) }

// title returns what to call a set in a heading.
func title(record *about.GRF) string {
	return cmp.Or(strings.Join(strings.Fields(record.Name), " "), filepath.Base(record.File))
}

// fileNames names the loaded files, for an error that is no single one's.
func fileNames(set *grf.Set) string {
	names := make([]string, len(set.GRFs))
	for i, record := range set.GRFs {
		names[i] = record.File
	}
	return strings.Join(names, ", ")
}

// nothingToShow says why sets offer nothing.
func nothingToShow(set *grf.Set) error {
	const things = "vehicles or tiles"
	if len(set.GRFs) == 0 {
		return fmt.Errorf("no %s, since no sets are listed", things)
	}
	if !slices.ContainsFunc(set.GRFs, isActive) {
		return fmt.Errorf("%s: no %s, since the game would not load it", fileNames(set), things)
	}
	return fmt.Errorf("%s: no %s in the %v climate; if it has any, they need another --climate, a --param or another set",
		fileNames(set), things, set.Catalog.Settings().Climate)
}

func isActive(record *about.GRF) bool { return record.Active }
