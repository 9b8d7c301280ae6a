// Package nml gives the sprites of a built set the names and places that they
// have in its source, from the NFO that nmlc writes and the NML that it read.
package nml

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Place is where a sprite or an action comes from. Any part of it may be unknown.
type Place struct {
	// Kind is NML's keyword, such as "switch" or "spriteset".
	Kind string `json:"kind,omitzero"`
	Name string `json:"name,omitzero"`
	File string `json:"file,omitzero"`
	Line int    `json:"line,omitzero"`
	// Image is the file that a real sprite is cut from, at X and Y.
	Image  string `json:"image,omitzero"`
	X      int    `json:"x,omitzero"`
	Y      int    `json:"y,omitzero"`
	Width  int    `json:"width,omitzero"`
	Height int    `json:"height,omitzero"`
}

// String says all that is known, as in "spriteset coach (set.nml:4), coach.png at 20,0 16x8".
func (p Place) String() string {
	s := strings.TrimSpace(p.Kind + " " + p.Name)
	if p.File != "" {
		s += fmt.Sprintf(" (%s:%d)", p.File, p.Line)
	}
	if p.Image != "" {
		s += fmt.Sprintf(", %s at %d,%d %dx%d", p.Image, p.X, p.Y, p.Width, p.Height)
	}
	return strings.TrimLeft(s, ", ")
}

// Sources holds the Places of some sets' sprites. A nil one knows none.
type Sources struct {
	// Warnings are about files that lie beside a set but could not be used.
	Warnings []error
	// sprites is by the name of the GRF file, and then by number.
	sprites map[string][]sprite
	// nfos are the paths that those were read from.
	nfos map[string]string
}

// At returns the Place of a sprite, numbered as grfcodec counts.
func (s *Sources) At(file string, number int) Place { return s.In(file, number, Format{}) }

func (s *Sources) sprite(file string, number int) sprite {
	if s == nil || number <= 0 || number >= len(s.sprites[file]) {
		return sprite{}
	}
	return s.sprites[file][number]
}

// Of returns the Place of one of a set's real sprites.
func (s *Sources) Of(set *grf.Set, id spriteset.SpriteID) Place {
	file, number, ok := set.Locate(id)
	if !ok {
		return Place{}
	}
	return s.At(set.GRFs[file].File, number)
}

// Open reads the NFO files given, each for the set that it fits, and for any
// other set the one that lies beside it. NML files are given, or found beside either.
func Open(set *grf.Set, nfos, nmls []string) (*Sources, error) {
	s := &Sources{sprites: map[string][]sprite{}, nfos: map[string]string{}}
	for _, path := range nfos {
		if err := s.addNFO(set, path, -1); err != nil {
			return nil, err
		}
	}
	for i, record := range set.GRFs {
		if s.sprites[record.File] == nil {
			s.warn(s.addNFO(set, beside(record.File, ".nfo"), i))
		}
	}
	if len(nmls) > 0 && len(s.sprites) == 0 {
		return nil, fmt.Errorf("%s: an NML file needs the NFO that was built from it: write that with nmlc --nfo", nmls[0])
	}
	for _, record := range set.GRFs {
		sprites := s.sprites[record.File]
		if sprites == nil {
			continue
		}
		declared := newDeclarations()
		if len(nmls) == 0 {
			err := read(beside(record.File, ".nml"), declared.read)
			if _, unopened := errors.AsType[*fs.PathError](err); unopened {
				err = read(beside(s.nfos[record.File], ".nml"), declared.read)
			}
			s.warn(err)
		}
		for _, path := range nmls {
			if err := read(path, declared.read); err != nil {
				return nil, err
			}
		}
		name(sprites, declared)
	}
	return s, nil
}

func beside(file, extension string) string {
	return strings.TrimSuffix(file, filepath.Ext(file)) + extension
}

// warn is for a file that was only looked for. A set in an archive has no folder to look in.
func (s *Sources) warn(err error) {
	if _, unopened := errors.AsType[*fs.PathError](err); err != nil && !unopened && !errors.Is(err, errNoNFO) {
		s.Warnings = append(s.Warnings, err)
	}
}

// addNFO reads a file for the set at one index, or with -1 for whichever it fits.
func (s *Sources) addNFO(set *grf.Set, path string, only int) error {
	return read(path, func(_ string, r io.Reader) error {
		sprites, err := readNFO(r)
		if err != nil {
			return err
		}
		err = errors.New("no set is loaded")
		for i, record := range set.GRFs {
			if only >= 0 && i != only {
				continue
			}
			err = fit(sprites, set.Container(i))
			if err == nil {
				s.sprites[record.File], s.nfos[record.File] = sprites, path
				return nil
			}
			err = fmt.Errorf("it is from another build than %s: %w", record.File, err)
		}
		return err
	})
}

func read(path string, parse func(path string, r io.Reader) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err == nil {
		err = limits.SourceBytes.Check(info.Size())
	}
	if err == nil {
		err = parse(path, transform.NewReader(f, unicode.BOMOverride(transform.Nop)))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
