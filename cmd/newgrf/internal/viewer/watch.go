package viewer

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// onDisk returns the archive that holds a file, if one does, and otherwise the file.
func onDisk(name string) string {
	for path := name; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return path
		}
	}
	return name
}

// snapshot is the state of some paths. It is nil for one that is not there.
type snapshot map[string]fs.FileInfo

func (s snapshot) add(path string) {
	if _, ok := s[path]; !ok {
		s[path], _ = os.Stat(path)
	}
}

// addAll adds a path and, if it is a folder, the folders and sets within it.
func (s snapshot) addAll(top string) {
	s.add(top)
	_ = fs.WalkDir(os.DirFS(top), ".", func(name string, entry fs.DirEntry, err error) error { // loading reports what cannot be read
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || slices.Contains([]string{".grf", ".tar", ".zip"}, strings.ToLower(filepath.Ext(name))):
			s.add(filepath.Join(top, name))
		}
		return nil
	})
}

// addSet adds a set's file, and those beside it that give the author's names.
func (s snapshot) addSet(name string) {
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	for _, path := range []string{onDisk(name), stem + ".nfo", stem + ".nml"} {
		s.add(path)
	}
}

// again returns the state of the same paths now.
func (s snapshot) again() snapshot {
	now := make(snapshot, len(s))
	for path := range s {
		now.add(path)
	}
	return now
}

func (s snapshot) equal(other snapshot) bool {
	return maps.EqualFunc(s, other, func(a, b fs.FileInfo) bool {
		if a == nil || b == nil {
			return a == b
		}
		return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
	})
}
