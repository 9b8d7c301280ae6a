package source

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/limits"
)

// lister gathers the files in one folder or archive, within one set of limits.
type lister struct {
	wanted []string // extensions
	// lenient steps over what cannot be read, and onlyTars over the archives that the game does not open.
	lenient, onlyTars bool
	store             *store

	members []member
	// foreign names the archives of kinds that cannot be read.
	foreign           []string
	entries, unpacked int64
}

// list returns the wanted files in a folder or archive, by order of name.
func (l *lister) list(name string) ([]member, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, withName(name, err)
	case info.IsDir():
		err = l.folder(name, []fs.FileInfo{info})
	default:
		err = l.file(name)
	}
	slices.SortStableFunc(l.members, func(a, b member) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) })
	return l.members, err
}

func (l *lister) count() error {
	l.entries++
	return limits.ArchiveEntries.Check(l.entries)
}

// isHidden recognises hidden files, and what macOS adds to archives under its users' file names.
func isHidden(name string) bool {
	return name == "__MACOSX" || strings.HasPrefix(name, ".") && name != "." && name != ".."
}

// folder follows links, as the game does, but not to the folders that it is already in.
func (l *lister) folder(name string, above []fs.FileInfo) error {
	entries, err := os.ReadDir(name)
	if err != nil {
		return withName(name, err)
	}
	for _, entry := range entries {
		if err := l.count(); err != nil {
			return withName(name, err)
		}
		if isHidden(entry.Name()) {
			continue
		}
		err := l.entry(filepath.Join(name, entry.Name()), above)
		if err != nil && !l.lenient {
			return err
		}
	}
	return nil
}

func (l *lister) entry(name string, above []fs.FileInfo) error {
	info, err := os.Stat(name)
	if err != nil || !info.IsDir() {
		return l.file(name)
	}
	if slices.ContainsFunc(above, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
		return nil
	}
	return l.folder(name, append(above, info))
}

func (l *lister) file(name string) error {
	m := onDisk(name)
	if !l.takes(m.name, 0) {
		return nil
	}
	if err := l.add(m, 0); err != nil {
		return withName(name, err)
	}
	return nil
}

// takes reports whether a file, inside so many archives, is wanted or is an archive to look into.
func (l *lister) takes(name string, depth int) bool {
	if hasExtension(name, foreignArchives...) {
		l.foreign = append(l.foreign, filepath.FromSlash(name))
	}
	return hasExtension(name, l.wanted...) ||
		depth < maxNesting && hasExtension(name, archives...) && (!l.onlyTars || hasExtension(name, ".tar"))
}
