package grf

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// ErrNoBaseSet is wrapped by the error for one of the game's own sprites, when [Options.Base] was not given.
var ErrNoBaseSet = errors.New("it is one of the game's own, which needs a base set such as OpenGFX")

// spriteFile is a file and the palette of its pixels.
type spriteFile struct {
	*container.File
	palette pixel.Palette
}

// Locate returns the index in [Set.GRFs] of the file that holds a sprite, and
// its number there as grfcodec counts. It reports false for one of the game's
// own that no set has replaced, and for an ID that names nothing.
func (s *Set) Locate(id spriteset.SpriteID) (file, number int, ok bool) {
	file, number = game.Locate(s.Catalog.Replaced(id))
	if file < 0 && id <= math.MaxUint16 {
		file, number = s.numbered(s.Catalog.Numbering().Number(resolve.Recolour(id)))
	}
	if file < 0 || file >= len(s.files) || number >= s.files[file].Len() {
		return 0, 0, false
	}
	return file, number, true
}

// numbered locates the sprite that the game loaded at a number. If there is none, file is -1.
func (s *Set) numbered(at uint16) (file, number int) {
	id, ok := s.numbers.Sprite(at)
	file, number = game.Locate(id)
	if !ok || s.files[file].IsPlaceholder(number) {
		return -1, 0
	}
	return file, number
}

// Container returns the sprites of the file with this index in [Set.GRFs].
func (s *Set) Container(file int) *container.File { return s.files[file].File }

func (s *Set) find(id spriteset.SpriteID) (spriteFile, int, error) {
	if file, number, ok := s.Locate(id); ok {
		return s.files[file], number, nil
	}
	switch file, number := game.Locate(id); {
	case file >= 0:
		return spriteFile{}, 0, fmt.Errorf("sprite %d of file %d: %w", number, file, container.ErrNoSprite)
	case s.base == nil:
		return spriteFile{}, 0, fmt.Errorf("sprite %d: %w", number, ErrNoBaseSet)
	}
	at := s.base.find(id)
	return at.spriteFile, at.number, nil
}

// Bitmap decodes a sprite. It keeps nothing, so cache what is drawn often.
func (s *Set) Bitmap(id spriteset.SpriteID, zoom pixel.Zoom, depth pixel.Depth) (*pixel.Bitmap, error) {
	in, number, err := s.find(id)
	if err != nil {
		return nil, err
	}
	return raster.Decode(in.File, number, in.palette, zoom, depth)
}

// Bitmaps decodes every image that a sprite has, unscaled. See [raster.DecodeAll].
func (s *Set) Bitmaps(id spriteset.SpriteID) ([]*pixel.Bitmap, error) {
	in, number, err := s.find(id)
	if err != nil {
		return nil, err
	}
	return raster.DecodeAll(in.File, number, in.palette)
}

// RecolourMap returns the map that a Recolour names, which the caller must not change.
//
// The map is never nil. If r names an ordinary sprite ([raster.ErrNotMap]) or
// one that only a base set has ([ErrNoBaseSet]), the error comes with the map
// that the game falls back on, that of the dark blue company.
func (s *Set) RecolourMap(r resolve.Recolour) (*pixel.Map, error) {
	if r == resolve.NoRecolour {
		return raster.Identity(), nil
	}
	id := spriteset.SpriteID(r)
	// A base set has the game's own map for wrecks, where the standard one is only alike.
	if m, ok := raster.Standard(r); ok && s.Catalog.Replaced(id) == id && (r != resolve.WreckRecolour || s.base == nil) {
		return m, nil
	}
	return s.MapIn(id)
}

// MapIn is [Set.RecolourMap] for any sprite, such as the Recolour of a tile's Piece.
func (s *Set) MapIn(id spriteset.SpriteID) (*pixel.Map, error) {
	m, err := s.readMap(id)
	if err != nil {
		return raster.Company(uint8(resolve.DarkBlue)), fmt.Errorf("recolour %d: %w", id, err)
	}
	return m, nil
}

func (s *Set) readMap(id spriteset.SpriteID) (*pixel.Map, error) {
	in, number, err := s.find(id)
	if err != nil {
		return nil, err
	}
	return raster.ReadMap(in.File, number, in.palette)
}

// Extent returns the rectangle around a sprite at 4x, without decoding it.
func (s *Set) Extent(id spriteset.SpriteID, depth pixel.Depth) (image.Rectangle, error) {
	in, number, err := s.find(id)
	if err != nil {
		return image.Rectangle{}, err
	}
	return raster.Extent(in.File, number, depth)
}
