// Package source finds GRFs as people have them: loose, in the content
// service's tars, in zips, in folders, or listed in an openttd.cfg.
//
// It only names files. Nothing stays open, and nothing is unpacked to disk.
// Archives may come from strangers: past a limit they are refused.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// Files returns the GRFs that the paths stand for, in order, ready for [grf.Load].
//
// A .tar, .tar.gz, .zip or folder stands for every .grf in it, by order of
// name. A .cfg stands for its [newgrf] list with the parameters given there.
// Any other path is taken to be a GRF.
func Files(paths ...string) ([]grf.File, error) {
	var files []grf.File
	for _, name := range paths {
		found, err := filesAt(native(name))
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
		if err := limits.Files.Check(int64(len(files))); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return files, nil
}

func filesAt(name string) ([]grf.File, error) {
	switch {
	case isCollection(name):
	case hasExtension(name, ".cfg"):
		return FromConfig(name, GameFolders()...)
	default:
		return []grf.File{grf.Path(name)}, nil
	}
	members, err := list(name, ".grf")
	if err != nil {
		return nil, err
	}
	if len(members) == 0 {
		return nil, fmt.Errorf("%s: there is no .grf file in it", name)
	}
	files := make([]grf.File, len(members))
	for i, m := range members {
		files[i] = m.file()
	}
	return files, nil
}

// Base returns the base graphics set at a path, for [grf.Options]. The path is
// an .obg file, the set's main GRF, or a folder or archive with an .obg
// anywhere in it. Of several, the first whose files are there is taken.
func Base(name string) (grf.File, error) {
	if name = native(name); !isCollection(name) {
		return grf.Path(name), nil
	}
	members, err := list(name, ".grf", ".obg")
	if err != nil {
		return grf.File{}, err
	}
	for _, m := range members {
		if !hasExtension(m.name, ".obg") {
			continue
		}
		beside := slices.DeleteFunc(slices.Clone(members), func(other member) bool { return path.Dir(other.name) != path.Dir(m.name) })
		if hasMainFile(m, beside) {
			return m.fileAmong(beside), nil
		}
	}
	return grf.File{}, fmt.Errorf("%s: there is no base graphics set in it: that is an .obg file beside its GRFs", name)
}

// hasMainFile reports whether the file that an .obg calls "base" is there.
// The game comes with .obg files for originals that most players lack.
func hasMainFile(manifest member, beside []member) bool {
	content, err := manifest.open()
	if err != nil {
		return false
	}
	defer content.Close()
	entries, _ := readSection(content, "files")
	return slices.ContainsFunc(entries, func(e entry) bool {
		return e.key == "base" && slices.ContainsFunc(beside, func(m member) bool { return strings.EqualFold(path.Base(m.name), e.value) })
	})
}

// InstalledBase returns a base graphics set from the game's own folders, if it is installed.
func InstalledBase() (grf.File, bool) {
	for _, folder := range GameFolders() {
		for _, sub := range []string{"baseset", "content_download/baseset"} {
			if dir := filepath.Join(folder, sub); isFolder(dir) {
				if base, err := Base(dir); err == nil {
					return base, true
				}
			}
		}
	}
	return grf.File{}, false
}

// native accepts a path that was written with Windows separators, on any system.
func native(name string) string {
	if _, err := os.Stat(name); err != nil {
		if slashed := strings.ReplaceAll(name, `\`, "/"); exists(slashed) {
			return slashed
		}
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

// blame puts a file's name before an error, and takes away any that the system put there.
func blame(name string, err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
