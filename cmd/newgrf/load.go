package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/grf/source"
	"github.com/newgrf-go/newgrf/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/demo"
	"github.com/newgrf-go/newgrf/resolve"
)

// loadFlags say how sets are loaded. Every command has them.
type loadFlags struct {
	options grf.Options
	year    int
	params  []string
	base    string // only commands that draw have this flag
}

func (l *loadFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVarP(&l.params, "param", "p", nil, "set a parameter by name or number: `[FILE:]NAME=VALUE`; may be repeated")
	flags.TextVar(&l.options.Climate, "climate", resolve.Temperate, "`climate`: temperate, arctic, tropic or toyland")
	flags.IntVar(&l.year, "year", 0, "the `year` in the game (default: loaded in 1950, and shown when each vehicle appears)")
	flags.Uint8Var((*uint8)(&l.options.Version), "game", uint8(resolve.DefaultVersion), "`version` of OpenTTD to imitate: 13, 14 or 15")
	flags.BoolVar(&l.options.DriveOnLeft, "drive-on-left", false, "road traffic keeps left")
}

// load loads the sets at the paths, or the demo if there are none, and warns
// of any that the game would disable. Close the result.
func (l *loadFlags) load(cmd *cobra.Command, paths []string) (*grf.Set, error) {
	set, err := l.loadQuietly(paths)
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

func (l *loadFlags) loadQuietly(paths []string) (*grf.Set, error) {
	files, err := l.files(paths)
	if err != nil {
		return nil, err
	}
	options, err := l.gameOptions()
	if err != nil {
		return nil, err
	}
	return grf.Load(options, files...)
}

// files returns the GRFs at the paths, with their parameters set.
func (l *loadFlags) files(paths []string) ([]grf.File, error) {
	files, err := source.Files(paths...)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		files = []grf.File{grf.Bytes("demo.grf", demo.GRF)}
	}
	return source.WithSettings(files, l.params...)
}

func (l *loadFlags) gameOptions() (options grf.Options, err error) {
	options = l.options
	if options.Date, err = (choose.State{Year: l.year}).Date(0); err != nil {
		return options, err
	}
	switch l.base {
	case "", "none":
	case "auto":
		options.Base, _ = source.InstalledBase()
	default:
		options.Base, err = source.Base(l.base)
	}
	return options, err
}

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

// noVehicles is the error for sets that offer nothing to show.
func noVehicles(set *grf.Set) error {
	if !slices.ContainsFunc(set.GRFs, isActive) {
		return fmt.Errorf("%s: no vehicles, since the game would not load it", fileNames(set))
	}
	return fmt.Errorf("%s: no vehicles in the %v climate; if it has any, they need another --climate, a --param or another set",
		fileNames(set), set.Catalog.Settings().Climate)
}

func isActive(record *about.GRF) bool { return record.Active }
