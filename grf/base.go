package grf

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/grf/internal/load"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/game"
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
	older load.Older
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

// baseFiles are the parts of a base set. Only main is certain to be there.
type baseFiles struct {
	main, logos, climate, fallback, extra File
	palette                               pixel.Palette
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
	if f.fallback != nil {
		files.fallback = *f.fallback
	}
	err = cmp.Or(s.loadRuns(b, files.logos, builtin.LogoSprites), s.loadRuns(b, files.climate, builtin.ClimateSprites[settings.Climate]))
	if err != nil {
		return nil, err
	}
	return b, s.loadExtras(b, files, settings)
}

// loadRuns lets a file's sprites, if there is the file, fill some of the game's in turn.
func (s *Set) loadRuns(b *baseSet, f File, runs []builtin.Run) error {
	if f.isZero() {
		return nil
	}
	data, err := s.read(f, container.OpenBase)
	if err != nil {
		return err
	}
	next := place{spriteFile{data, b.main.palette}, 0}
	for _, run := range runs {
		for i := range run.Count {
			b.changes[spriteset.SpriteID(run.First+i)] = next
			next.number++
		}
	}
	return nil
}

// loadExtras runs the game's NewGRF and then the base set's, for the sprites that they replace.
func (s *Set) loadExtras(b *baseSet, files baseFiles, settings load.Game) error {
	var inputs []load.Input
	var palettes []pixel.Palette
	for _, extra := range []struct {
		File
		palette pixel.Palette
	}{{files.fallback, pixel.DOS}, {files.extra, files.palette}} {
		if extra.isZero() {
			continue
		}
		data, err := s.read(extra.File, container.Open)
		if err != nil {
			return err
		}
		inputs, palettes = append(inputs, load.Input{File: data, Base: true}), append(palettes, extra.palette)
	}
	if len(inputs) == 0 {
		return nil
	}
	settings.BaseGRFID = ""
	loaded, err := load.Run(settings, inputs)
	if err != nil {
		return err
	}
	b.older = loaded.Older
	if !files.extra.isZero() {
		b.grfid = loaded.GRFs[len(inputs)-1].GRFID
	}
	for id, replacement := range loaded.Builder.Replacements {
		file, number := game.Locate(replacement)
		b.changes[id] = place{spriteFile{inputs[file].File, palettes[file]}, number}
	}
	return nil
}

// copyOlder fills in the sprites that the game makes from older ones, once all sets have run.
func (b *baseSet) copyOlder(loaded *load.Outcome) {
	replacements := loaded.Builder.Replacements
	for to, from := range loaded.Older.Copies() {
		b.changes[to] = b.find(from)
		delete(replacements, to)
		if replacement, ok := replacements[from]; ok {
			replacements[to] = replacement
		}
	}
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
	// Only files beside the manifest count.
	beside := func(key string) File { return folder.find(named(key)) }
	files := baseFiles{
		main: beside("base"), logos: beside("logos"), extra: beside("extra"), fallback: folder.find(fallbackName), palette: pixel.DOS,
		climate: beside([...]string{"temperate", "arctic", "tropical", "toyland"}[climate]),
	}
	if files.fallback.isZero() {
		files.fallback = folder.join("..").find(fallbackName)
	}
	if strings.HasPrefix(strings.ToUpper(manifest.Get("metadata", "palette").Value), "W") {
		files.palette = pixel.Windows
	}
	if files.main.isZero() {
		return files, fmt.Errorf("its base file %q: %w", named("base"), fs.ErrNotExist)
	}
	return files, nil
}

// fallbackName is the game's own file of sprites.
const fallbackName = "openttd.grf"

// find returns a folder's file, or the zero File. Its case often differs from a manifest's spelling.
func (f File) find(name string) File {
	entries, _ := f.entries()
	if i := indexOf(entries, func(entry string) bool { return strings.EqualFold(entry, name) }); i >= 0 {
		return f.join(entries[i].Name())
	}
	return File{}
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
