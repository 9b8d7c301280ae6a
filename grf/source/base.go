package source

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/ini"
)

// Base returns the base graphics set at a path, for [grf.Options]. The path is
// an .obg file, the set's main GRF, or a folder or archive with an .obg
// anywhere in it. Of several, the first whose files are there is taken.
func Base(name string) (grf.File, error) {
	name = native(name)
	if !isCollection(name) {
		return grf.Path(name), nil
	}
	base, err := findBase(name, false)
	return withFallback(base, name, filepath.Join(name, "..")), err
}

// withFallback gives a base set the game's own file of sprites, from the first folder that has it.
func withFallback(base grf.File, folders ...string) grf.File {
	for _, folder := range folders {
		name := filepath.Join(folder, "openttd.grf")
		if _, err := os.Stat(name); err == nil {
			return base.WithFallback(grf.Path(name))
		}
	}
	return base
}

// InstalledBase returns a base graphics set from the game's own folders, if it is installed.
func InstalledBase() (grf.File, bool) {
	folders := gameFolders(runtime.GOOS)
	var baseFolders []string
	for _, folder := range folders {
		baseFolders = append(baseFolders, filepath.Join(folder, "baseset"))
	}
	for _, folder := range folders {
		for _, sub := range []string{"baseset", "content_download/baseset"} {
			base, err := findBase(filepath.Join(folder, sub), true)
			if err == nil {
				return withFallback(base, baseFolders...), true
			}
		}
	}
	return grf.File{}, false
}

func findBase(name string, lenient bool) (grf.File, error) {
	l := lister{wanted: []string{".grf", ".obg"}, lenient: lenient, store: new(store)}
	members, err := l.list(name)
	if err != nil {
		return grf.File{}, err
	}
	byFolder := map[string][]member{}
	for _, m := range members {
		byFolder[path.Dir(m.name)] = append(byFolder[path.Dir(m.name)], m)
	}
	var first error
	for _, m := range members {
		if !hasExtension(m.name, ".obg") {
			continue
		}
		beside := byFolder[path.Dir(m.name)]
		err := checkMainFile(m, beside)
		if err == nil {
			return m.fileAmong(beside), nil
		}
		first = cmp.Or(first, withName(filepath.FromSlash(m.name), err))
	}
	return grf.File{}, errors.Join(fmt.Errorf("%s: there is no base graphics set in it: that is an .obg file beside its GRFs", name), first)
}

// checkMainFile fails unless the file that an .obg calls "base" is there.
// The game comes with .obg files for originals that most players lack.
func checkMainFile(manifest member, beside []member) error {
	values, err := manifest.readINI()
	main := values.Get("files", "base").Value
	switch {
	case err != nil:
		return err
	case main == "":
		return errors.New("it names no base file under [files]")
	case !slices.ContainsFunc(beside, func(m member) bool { return strings.EqualFold(path.Base(m.name), main) }):
		return fmt.Errorf("its base file %q is not there", main)
	}
	return nil
}

func (m member) readINI() (ini.File, error) {
	content, err := m.open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return ini.Read(content)
}
