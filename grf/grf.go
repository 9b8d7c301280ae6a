// Package grf loads NewGRF files into a [resolve.Catalog], and gives the pixels
// of the sprites that the Catalog names.
//
// [Load] runs the files as OpenTTD does when it starts a game, on top of the
// game's own vehicles and cargoes. A file that cannot be read is an error. A
// set that the game would disable is not: it is marked inactive, with the
// reason, and the others load.
//
// Vehicle and sprite numbers depend only on the files, their order, their
// parameters and the Options. Any input is safe to load: time and memory grow
// with its size, and past a limit it is refused. docs/format.md lists what is
// supported.
package grf

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/grf/internal/load"
	"github.com/newgrf-go/newgrf/grf/internal/text"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/grf/rules"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// Options describe the game that sets are loaded into. The zero value is a new
// game of OpenTTD 15 with its default settings.
type Options struct {
	Climate resolve.Climate
	// Date is the day on which the game starts; 0 means [resolve.DefaultDate].
	Date resolve.Date
	// Version is the OpenTTD to imitate; 0 means the newest.
	Version resolve.Version
	// Release is the version as sets read it, from variable 21; 0 means that of the Version.
	Release uint32
	// Seed is the one that the map was made from, which sets can read.
	Seed        uint32
	DriveOnLeft bool
	// Language is the player's, as a code or a name: "de", "pt-BR", "French" or "Polski". By default it is British English.
	Language string
	// DefaultPalette is that of the sets that do not declare one.
	DefaultPalette pixel.Palette
	Rules          rules.Rules
	// CacheSize is how many matches stay compiled; 0 means a size that suits a large game.
	CacheSize int
	// Base is a base graphics set such as OpenGFX, which has the game's own
	// pictures: its vehicles, its land and each [Block]. It may name the set's folder, its .obg file, or just
	// its main GRF, which lacks the changes for each climate. It is optional:
	// without it, sets that ask are told that OpenGFX is in use.
	Base File
}

// Set is the outcome of loading some GRFs together. It is safe to share.
type Set struct {
	Catalog *resolve.Catalog
	// Tiles holds what stands on the map.
	Tiles *tile.Catalog
	// GRFs describes each file, in the order given.
	GRFs []*about.GRF

	files   []spriteFile
	numbers load.Numbers
	base    *baseSet
	closers []io.Closer
}

// Load reads the files, in order. Close the Set when no more pixels are wanted.
func Load(opts Options, files ...File) (*Set, error) {
	s := &Set{}
	if err := s.load(opts, files); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Describe reads what a file says of itself, without running it: its GRFID,
// names, versions and Parameters, and the Params that it would be loaded with.
// The record is never Active, and has a Problem only if no game could load the file.
func Describe(f File) (*about.GRF, error) { return DescribeIn("", f) }

// DescribeIn is [Describe] in a language, which is named as in [Options].
func DescribeIn(language string, f File) (*about.GRF, error) {
	chosen, err := text.FindLanguage(language)
	if err != nil {
		return nil, err
	}
	var s Set
	defer s.Close()
	data, err := s.read(f, container.Open)
	if err != nil {
		return nil, err
	}
	return load.Describe(f.input(data), chosen)
}

func (s *Set) load(opts Options, files []File) error {
	settings, err := opts.game()
	if err != nil {
		return err
	}
	if err := limits.Files.Check(int64(len(files))); err != nil {
		return err
	}
	inputs := make([]load.Input, len(files))
	var held int64
	for i, f := range files {
		data, err := s.read(f, container.Open)
		if err != nil {
			return err
		}
		held += data.Memory()
		if err := limits.LoadedBytes.Check(held); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
		inputs[i] = f.input(data)
	}
	if !opts.Base.isZero() {
		s.base, err = s.loadBase(opts.Base, settings)
		if err != nil {
			return fmt.Errorf("base set: %w", err)
		}
		settings.BaseGRFID, settings.Older = cmp.Or(s.base.grfid, settings.BaseGRFID), s.base.older
	}
	loaded, err := load.Run(settings, inputs)
	if err != nil {
		return err
	}
	s.GRFs, s.numbers = loaded.GRFs, loaded.Numbers
	for i, in := range inputs {
		s.files = append(s.files, spriteFile{in.File, s.GRFs[i].Palette})
	}
	if s.base != nil {
		s.base.copyOlder(loaded)
	}
	s.Catalog, err = loaded.Builder.Build()
	if err != nil {
		return err
	}
	loaded.Tiles.Game = s.Catalog
	s.Tiles, err = loaded.Tiles.Build()
	return err
}

func (o Options) game() (load.Game, error) {
	language, err := text.FindLanguage(o.Language)
	settings := load.Game{
		Settings: resolve.Settings{
			Version: o.Version.OrDefault(), Release: o.Release, Climate: o.Climate, DriveOnLeft: o.DriveOnLeft, Rules: o.Rules, CacheSize: o.CacheSize,
		},
		Date:      cmp.Or(o.Date, resolve.DefaultDate),
		Seed:      o.Seed,
		Palette:   o.DefaultPalette,
		Language:  language,
		BaseGRFID: builtin.OpenGFX,
	}
	switch {
	case err != nil:
		return settings, err
	case o.Climate > resolve.Toyland:
		return settings, fmt.Errorf("there is no climate %d", o.Climate)
	case o.DefaultPalette > pixel.DOS:
		return settings, fmt.Errorf("there is no palette %d", o.DefaultPalette)
	case !isMapEdge(o.Rules.MapWidth) || !isMapEdge(o.Rules.MapHeight):
		return settings, errors.New("the edges of the map must be powers of two, from 64 to 4096 tiles")
	case o.Date < 0 || o.Date > resolve.DateOf(game.MaxYear, 12, 31):
		return settings, fmt.Errorf("the date must be in the years 0 to %d", game.MaxYear)
	}
	return settings, settings.Version.Validate()
}

func isMapEdge(tiles int) bool {
	return tiles == 0 || tiles >= 64 && tiles <= 4096 && tiles&(tiles-1) == 0
}

// read opens a file and splits it into sprites. Its error names the file.
func (s *Set) read(f File, split func(string, io.ReaderAt, int64) (*container.File, error)) (*container.File, error) {
	r, size, err := s.open(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	data, err := split(f.Name, r, size)
	if err != nil {
		return nil, nameLookalike(err, f.Name, r, size)
	}
	return data, nil
}

// Close closes the files that Load opened. The Catalog and GRFs stay valid, but
// pixels can no longer be read.
func (s *Set) Close() error {
	var errs []error
	for _, c := range s.closers {
		errs = append(errs, c.Close())
	}
	s.closers = nil
	return errors.Join(errs...)
}
