// Package load runs a list of GRFs as the game runs them, and fills a
// [resolve.Builder] and a [tile.Builder] with the outcome.
//
// A GRF is a program. Each file is first read for its description and its
// labels. Then all are run three times over, in order: to learn which are
// present, to reserve cargoes and tracks, and to define all else. Parameters
// and patched actions carry over from one pass to the next.
package load

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/grf/internal/text"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// Input is one file to load.
type Input struct {
	File *container.File
	// Params replace the file's defaults unless there are none. Settings are made on top.
	Params   []uint32
	Settings []about.Setting
	// NoDefaults makes Params count even if there are none.
	NoDefaults bool
	// Static is set for a file that may change only how the game looks.
	Static bool
	// Base is set for a base set's extra file, whose GRFID no other file may have.
	Base bool
}

// Game is the game that the files are loaded into.
type Game struct {
	resolve.Settings
	Date resolve.Date
	Seed uint32
	// Palette is that of the files that declare none.
	Palette  pixel.Palette
	Language *text.Language
	// BaseGRFID is that of the base set's extra file, which sets can test for.
	BaseGRFID resolve.Label
	Older     Older
}

// loader is the state of the game while it loads.
type loader struct {
	Game
	files []*file
	// ahead stands for the base files that the game runs first. Only their presence matters.
	ahead []*file

	// The file being run, and where in it.
	file   *file
	pass   pass
	sprite int
	next   int
	// tested says what the latest skip's condition was made from.
	tested sources
	graph  graph
	// err ends loading altogether. Only our own limits set it.
	err error

	cargoes  cargoes
	rail     tracks
	road     tracks
	vehicles vehicles
	tiles    tileTypes
	// addOnTargets maps the GRFID of an add-on to that of the set whose vehicles it changes.
	addOnTargets map[resolve.Label]resolve.Label
	copiedBadges map[string]bool
	features     uint32 // variable 1E, less each set's own bit
	resources    resources
	numbers      Numbers
	replacements map[spriteset.SpriteID]spriteset.SpriteID
}

// Describe reads only what a file says of itself. The record's Problem is set if no game could load it.
func Describe(in Input, language *text.Language) (*about.GRF, error) {
	l := &loader{Game: Game{Settings: resolve.Settings{Version: game.DefaultVersion}, Language: language}}
	if err := l.add(in); err != nil {
		return nil, fmt.Errorf("%s: %w", in.File.Name, err)
	}
	return l.files[0].GRF, nil
}

// Outcome is what loading leaves.
type Outcome struct {
	Builder *resolve.Builder
	Tiles   *tile.Builder
	GRFs    []*about.GRF
	Numbers Numbers
	Older   Older
}

// Run loads the files. A set that the game would disable is no error: its record says so.
func Run(game Game, inputs []Input) (*Outcome, error) {
	l := newLoader(game)
	records := make([]*about.GRF, len(inputs))
	for i, in := range inputs {
		if err := l.add(in); err != nil {
			return nil, fmt.Errorf("%s: %w", in.File.Name, err)
		}
		records[i] = l.files[i].GRF
	}
	for _, p := range []pass{findLabels, initialise, reserve, activate} {
		if err := l.runAll(p); err != nil {
			return nil, err
		}
	}
	for _, f := range l.files {
		f.conclude()
	}
	b, err := l.build()
	return &Outcome{b, l.buildTiles(), records, l.numbers, l.Older}, err
}

func newLoader(game Game) *loader {
	game.Version = game.Version.OrDefault()
	l := &loader{
		Game: game,
		// These add-ons are older than the property that would let them say so.
		addOnTargets: map[resolve.Label]resolve.Label{
			"DD\x22\x02": "DD\x01\x11",
			"mb\x04\x02": "mb\x04\x01",
			"Meo\x20":    "Meo\x17",
		},
		copiedBadges: map[string]bool{},
		replacements: map[spriteset.SpriteID]spriteset.SpriteID{},
		resources:    resources{nextSprite: builtin.FirstFreeSprite(game.Version)},
		rail:         builtInRail(),
		road:         builtInRoad(),
	}
	for _, grfid := range []resolve.Label{builtin.Fallback, game.BaseGRFID} {
		l.ahead = append(l.ahead, &file{GRF: &about.GRF{File: "the base set"}, number: grfid.Uint32(), listed: grfid != ""})
	}
	l.cargoes.reset(game.Settings, text.NewTable(game.Language, game.Version))
	l.vehicles.reset()
	return l
}

// add reads a file's description and works out its parameters.
func (l *loader) add(in Input) error {
	f := newFile(in.File, len(l.files), text.NewTable(l.Language, l.Version))
	f.Palette, f.static = l.Palette, in.Static
	l.run(f, describe)
	if f.static {
		l.checkStatic(f)
	}
	l.checkListable(f, in.Base)
	l.files = append(l.files, f)
	params := f.description.publish(f.GRF, f.texts, l.Version)
	if len(in.Params) > game.MaxParams {
		return fmt.Errorf("%w: %d numbers were given, and a set takes at most %d", about.ErrParameter, len(in.Params), game.MaxParams)
	}
	if len(in.Params) > 0 || in.NoDefaults {
		params = in.Params
	}
	var err error
	f.Params, err = l.applySettings(f, params, in.Settings)
	if err != nil {
		return err
	}
	f.params.start(f.Params)
	return nil
}

// checkListable disables a file that the game's FillGRFDetails would not even put in its list.
func (l *loader) checkListable(f *file, base bool) {
	switch twin := l.find(f.GRFID); {
	case f.status == disabled:
	case f.GRFID == "" || f.GRFID == noLabel:
		f.disable(0, "it has no GRFID (Action 8), so it is not a NewGRF", "if it belongs to a base set, give it as the base set")
	case f.Format < 2 || f.Format > 8:
		f.disable(0, fmt.Sprintf("it is in GRF version %d, and the game reads 2 to 8", f.Format), adviceRebuild)
	case f.GRFID[0] == 0xFF && !base:
		f.disable(0, "its GRFID starts with FF, which marks part of a base set", "give it as the base set")
	case twin != nil && !base:
		f.disable(0, fmt.Sprintf("it has the same GRFID, %v, as %s", f.GRFID, twin.File), "leave one of the two out")
	}
	f.listed = f.status != disabled
}

// find returns the file with a GRFID, active or not, or nil.
func (l *loader) find(grfid resolve.Label) *file { return l.findNumber(grfid.Uint32()) }

func (l *loader) findNumber(grfid uint32) *file { return l.findMasked(grfid, 0xFFFFFFFF) }

func (l *loader) findMasked(grfid, mask uint32) *file {
	for _, files := range [...][]*file{l.ahead, l.files} {
		if i := slices.IndexFunc(files, func(f *file) bool { return f.listed && (f.number^grfid)&mask == 0 }); i >= 0 {
			return files[i]
		}
	}
	return nil
}

func (l *loader) runAll(p pass) error {
	// Sets tell those before them from those after them by who is active yet.
	for _, f := range l.files {
		if f.status == active {
			f.status = pending
		}
	}
	for _, f := range l.ahead {
		f.announce(p)
	}
	if p == activate {
		l.resources.nextSprite += builtin.BaseSprites(l.Version)
	}
	for _, f := range l.files {
		if f.status == disabled || p == reserve && f.status != pending {
			continue
		}
		l.run(f, p)
		if l.err != nil {
			return l.err
		}
		if p == activate {
			f.env.CargoNumbers, f.env.CargoTable = l.cargoNumbers(f), l.cargoLabels()
		}
	}
	return nil
}
