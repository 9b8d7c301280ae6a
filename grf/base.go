package grf

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/newgrf-go/newgrf/internal/game"

	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/grf/internal/load"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/ini"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// baseSet holds the game's own sprites. They keep their numbers in a Catalog,
// whichever of the base set's files has them.
type baseSet struct {
	main    spriteFile
	changes map[spriteset.SpriteID]place
	// grfid is that of the extra file, if there is one.
	grfid resolve.Label
}

type place struct {
	spriteFile
	number int
}

func (b *baseSet) find(id spriteset.SpriteID) place {
	if at, ok := b.changes[id]; ok {
		return at
	}
	return place{b.main, int(id)}
}

// baseFiles are the parts of a base set that hold vehicles. Only main is certain to be there.
type baseFiles struct {
	main, climate, extra File
	palette              pixel.Palette
}

func (s *Set) loadBase(f File, settings load.Game) (*baseSet, error) {
	files, err := s.findBase(f, settings.Climate)
	if err != nil {
		return nil, err
	}
	main, err := s.read(files.main, container.OpenBase)
	if err != nil {
		return nil, err
	}
	if main.Len() <= int(builtin.LastVehicleSprite) {
		return nil, fmt.Errorf("%s: it has only %d sprites, so it is not the main file of a base set", main.Name, main.Len())
	}
	b := &baseSet{main: spriteFile{main, files.palette}, changes: map[spriteset.SpriteID]place{}}
	if !files.climate.isZero() {
		data, err := s.read(files.climate, container.OpenBase)
		if err != nil {
			return nil, err
		}
		for _, run := range builtin.ClimateSprites(settings.Climate) {
			for i := range run.Count {
				b.changes[spriteset.SpriteID(run.First+i)] = place{spriteFile{data, files.palette}, run.From + i}
			}
		}
	}
	if files.extra.isZero() {
		return b, nil
	}
	return b, s.loadExtra(b, files, settings)
}

// loadExtra runs the base set's one NewGRF, for the sprites that it replaces.
func (s *Set) loadExtra(b *baseSet, files baseFiles, settings load.Game) error {
	data, err := s.read(files.extra, container.Open)
	if err != nil {
		return err
	}
	settings.BaseGRFID = ""
	loaded, err := load.Run(settings, []load.Input{{File: data, Base: true}})
	if err != nil {
		return err
	}
	b.grfid = loaded.GRFs[0].GRFID
	for id, replacement := range loaded.Builder.Replacements {
		_, number := game.Locate(replacement)
		b.changes[id] = place{spriteFile{data, files.palette}, number}
	}
	return nil
}

func (s *Set) findBase(f File, climate resolve.Climate) (baseFiles, error) {
	if entries, err := f.entries(); err == nil {
		i := indexOf(entries, isManifest)
		if i < 0 {
			return baseFiles{}, fmt.Errorf("%s: the folder has no .obg file", f.Name)
		}
		f = f.join(entries[i].Name())
	}
	if f.reader != nil || !isManifest(f.path) {
		// Of the main files in use, only the Windows edition's is not in the DOS palette.
		if strings.EqualFold(filepath.Base(f.Name), "trg1r.grf") {
			return baseFiles{main: f, palette: pixel.Windows}, nil
		}
		return baseFiles{main: f, palette: pixel.DOS}, nil
	}
	files, err := s.readManifest(f, climate)
	if err != nil {
		return files, fmt.Errorf("%s: %w", f.Name, err)
	}
	return files, nil
}

func isManifest(name string) bool { return strings.EqualFold(path.Ext(name), ".obg") }

// readManifest reads an .obg file, which lists a base set's files.
func (s *Set) readManifest(f File, climate resolve.Climate) (baseFiles, error) {
	r, size, err := s.open(f)
	if err != nil {
		return baseFiles{}, err
	}
	manifest, err := ini.Read(io.NewSectionReader(r, 0, size))
	if err != nil {
		return baseFiles{}, err
	}
	named := func(key string) string { return manifest.Get("files", key).Value }
	if named("base") == "" {
		return baseFiles{}, errors.New("it names no base file under [files]")
	}
	folder := f.join("..")
	entries, _ := folder.entries()
	// Only files beside the manifest count. Their case often differs from its spelling.
	beside := func(key string) File {
		if i := indexOf(entries, func(name string) bool { return strings.EqualFold(name, named(key)) }); i >= 0 {
			return folder.join(entries[i].Name())
		}
		return File{}
	}
	files := baseFiles{beside("base"), beside([...]string{"temperate", "arctic", "tropical", "toyland"}[climate]), beside("extra"), pixel.DOS}
	if strings.HasPrefix(strings.ToUpper(manifest.Get("metadata", "palette").Value), "W") {
		files.palette = pixel.Windows
	}
	if files.main.isZero() {
		return files, fmt.Errorf("its base file %q: %w", named("base"), fs.ErrNotExist)
	}
	return files, nil
}

func indexOf(entries []fs.DirEntry, fits func(name string) bool) int {
	for i, e := range entries {
		if fits(e.Name()) {
			return i
		}
	}
	return -1
}

// entries lists the File if it is a folder.
func (f File) entries() ([]fs.DirEntry, error) {
	switch {
	case f.reader != nil:
		return nil, fs.ErrInvalid
	case f.fsys != nil:
		return fs.ReadDir(f.fsys, f.path)
	}
	return os.ReadDir(f.path)
}

func (f File) join(name string) File {
	if f.fsys != nil {
		return FS(f.fsys, path.Join(f.path, name))
	}
	return Path(filepath.Join(f.path, name))
}
