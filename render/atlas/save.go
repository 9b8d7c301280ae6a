package atlas

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The new files gather in a hidden folder beside the old ones. Renaming that
// folder is the one step that makes them the atlas: after it, [Open] prefers
// what is still inside, and the next Save finishes moving it out.
const (
	partialFolder  = ".atlas-partial"
	completeFolder = ".atlas-complete"
)

// Save puts the files in a folder, which it creates if need be, in place of any
// atlas that is there. It never replaces or removes another file. If it fails,
// or the process is killed, [Open] finds the old atlas or the new, and the next
// Save tidies up.
func (f *Files) Save(dir string) error {
	if err := f.save(dir); err != nil {
		return fmt.Errorf("cannot write the atlas in %s: %w", dir, err)
	}
	return nil
}

func (f *Files) save(dir string) error {
	partial := filepath.Join(dir, partialFolder)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(partial), moveOut(dir)); err != nil {
		return err
	}
	old, err := ownFiles(dir)
	if err != nil {
		return err
	}
	for _, file := range f.list {
		_, err := os.Lstat(filepath.Join(dir, file.name))
		if err == nil && !slices.Contains(old, file.name) {
			return fmt.Errorf("%s is there already, and is no part of an atlas that %s wrote: move it, or choose another folder", file.name, app)
		}
	}
	if err := f.stage(dir); err != nil {
		return errors.Join(err, os.RemoveAll(partial))
	}
	if err := moveOut(dir); err != nil {
		return err
	}
	// A host that loads every index in the folder would find stale frames in these.
	for _, name := range old {
		if slices.ContainsFunc(f.list, func(kept file) bool { return kept.name == name }) {
			continue
		}
		err := os.Remove(filepath.Join(dir, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// stage fills the complete folder.
func (f *Files) stage(dir string) error {
	partial := filepath.Join(dir, partialFolder)
	if err := os.Mkdir(partial, 0o777); err != nil {
		return err
	}
	for _, file := range f.list {
		if err := file.write(partial, dir); err != nil {
			return err
		}
	}
	return os.Rename(partial, filepath.Join(dir, completeFolder))
}

// write stores the file on disk, with the permissions of the one that it will replace.
func (f file) write(dir, replacing string) (err error) {
	out, err := os.Create(filepath.Join(dir, f.name))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.Close()) }()
	old, err := os.Stat(filepath.Join(replacing, f.name))
	if err == nil {
		if err := out.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := out.Write(f.data); err != nil {
		return err
	}
	return out.Sync()
}

// moveOut empties the complete folder, if there is one, and removes it.
func moveOut(dir string) error {
	complete := filepath.Join(dir, completeFolder)
	entries, err := os.ReadDir(complete)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	for _, e := range entries {
		if err := os.Rename(filepath.Join(complete, e.Name()), filepath.Join(dir, e.Name())); err != nil {
			return err
		}
	}
	return os.Remove(complete)
}

// ownFiles names the files that go with the indexes that Save has put in a
// folder. Each index comes after its pictures, so that it is removed last.
func ownFiles(dir string) (names []string, err error) {
	indexes, err := fs.Glob(os.DirFS(dir), "atlas-*"+indexSuffix)
	for _, name := range indexes {
		page := strings.TrimSuffix(name, indexSuffix)
		if isOwnIndex(filepath.Join(dir, name), page+textureSuffix) {
			names = append(names, tableName, page+textureSuffix, page+maskSuffix, name)
		}
	}
	if isOwnIndex(filepath.Join(dir, vehiclesName), "") {
		names = append(names, vehiclesName)
	}
	return names, err
}

// isOwnIndex reports whether Save wrote a file, and under its present name: a
// user's copy names another texture.
func isOwnIndex(name, texture string) bool {
	var index struct{ Meta meta }
	data, err := os.ReadFile(name)
	return err == nil && json.Unmarshal(data, &index) == nil && index.Meta.App == app && index.Meta.Image == texture
}

// latest returns where the present atlas has a file.
func latest(folder fs.FS, name string) string {
	staged := path.Join(completeFolder, name)
	if _, err := fs.Stat(folder, staged); err == nil {
		return staged
	}
	return name
}
