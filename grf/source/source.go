// Package source finds GRFs as people have them: loose, in the content
// service's tars, in zips, in folders, or listed in an openttd.cfg.
//
// Archives may come from strangers: past a limit they are refused. Of a
// compressed one only the GRFs are kept: in memory, or if they are large in a
// temporary file that goes when they are no longer used.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
)

// Game is some sets and the settings to load them with. Change either before [Game.Load].
type Game struct {
	// Options hold the settings of an openttd.cfg, or of the last of several.
	Options grf.Options
	Files   []grf.File
	// Warnings say what was left out or ignored, for the player to read. Each
	// set of an openttd.cfg that was not found has a [*MissingError].
	Warnings []error

	store store
}

// Open finds the sets that the paths stand for, in order.
//
// A .tar, .tar.gz, .zip or folder stands for every .grf in it, by order of
// name, and of several versions of one set for the newest. A .cfg is an
// openttd.cfg: it stands for its lists of sets, with their parameters, and for
// its settings. Any other path is taken to be a GRF.
func Open(paths ...string) (*Game, error) { return OpenAs(0, paths...) }

// OpenAs is [Open] for a version of the game other than the default.
func OpenAs(version resolve.Version, paths ...string) (*Game, error) {
	g := &Game{Options: grf.Options{Version: version}}
	for _, name := range paths {
		if err := g.add(native(name)); err != nil {
			return nil, err
		}
		if err := limits.Files.Check(int64(len(g.Files))); err != nil {
			return nil, withName(name, err)
		}
	}
	return g, nil
}

// Load loads the Files with the Options.
func (g *Game) Load() (*grf.Set, error) { return grf.Load(g.Options, g.Files...) }

// Files returns only the Files of [Open], for a game with settings of its own.
// If an openttd.cfg lists sets that are missing, it returns the rest along with
// an error that names each.
func Files(paths ...string) ([]grf.File, error) {
	g, err := Open(paths...)
	if err != nil {
		return nil, err
	}
	var missing []error
	for _, warning := range g.Warnings {
		if errors.Is(warning, fs.ErrNotExist) {
			missing = append(missing, warning)
		}
	}
	return g.Files, errors.Join(missing...)
}

func (g *Game) add(name string) error {
	switch {
	case isCollection(name):
		return g.addCollection(name)
	case hasExtension(name, ".cfg"):
		return g.addConfig(name)
	}
	g.Files = append(g.Files, grf.Path(name))
	return nil
}

func (g *Game) warn(format string, args ...any) {
	g.Warnings = append(g.Warnings, fmt.Errorf(format, args...))
}

func (g *Game) addCollection(name string) error {
	l := lister{wanted: []string{".grf"}, store: &g.store}
	members, err := l.list(name)
	if err != nil {
		return err
	}
	if err := limits.Files.Check(int64(len(members))); err != nil {
		return withName(name, err)
	}
	const foreign = "%s is a kind of archive that cannot be read: unpack it first"
	switch {
	case len(members) == 0 && len(l.foreign) > 0:
		return fmt.Errorf("%s: there is no .grf file in it, and "+foreign, name, l.foreign[0])
	case len(members) == 0:
		return fmt.Errorf("%s: there is no .grf file in it", name)
	}
	for _, archive := range l.foreign {
		g.warn(foreign, archive)
	}
	g.addNewest(members)
	return nil
}

// addNewest adds one release of each set: the newest, and of equals the first.
func (g *Game) addNewest(members []member) {
	if len(members) == 1 {
		g.Files = append(g.Files, members[0].file())
		return
	}
	sets, newest := make([]*installed, len(members)), map[string]*installed{}
	for i, m := range members {
		set := &installed{member: m}
		if rival := newest[set.identity()]; rival == nil || set.version > rival.version {
			newest[set.identity()] = set
		}
		sets[i] = set
	}
	for _, set := range sets {
		// Loading will say what is wrong with one that is unreadable.
		if best := newest[set.identity()]; best == set || set.identity() == unreadable {
			g.Files = append(g.Files, set.file())
		} else {
			g.warn("%s (version %d) is left out, since %s (version %d) is the same set", set.file().Name, set.version, best.file().Name, best.version)
		}
	}
}

// native accepts a path that was written with Windows separators, on any system.
func native(name string) string {
	if slashed := strings.ReplaceAll(name, `\`, "/"); !exists(name) && exists(slashed) {
		return slashed
	}
	return name
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func isCollection(name string) bool { return isFolder(name) || hasExtension(name, archives...) }

func hasExtension(name string, extensions ...string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(extensions, func(ext string) bool { return strings.HasSuffix(name, ext) })
}

// withName puts a file's name before an error, and takes away any that the system put there.
func withName(name string, err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
