package render

import (
	"fmt"
	"image"
	"image/draw"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Source supplies the pixels behind a Catalog's numbers. A loaded GRF set is
// one, and [Memory] is another. It must be safe for concurrent use, and what it
// returns is never changed.
//
// If it also has the method Extent, as those two do, a sprite that is off screen
// need not be decoded to learn its size. With their method MapIn, a tile can be
// recoloured by one of its set's own sprites.
type Source interface {
	// Bitmap returns a sprite, or an error that tells a user why there is none.
	Bitmap(id spriteset.SpriteID, zoom pixel.Zoom, depth pixel.Depth) (*pixel.Bitmap, error)
	// RecolourMap returns a map. It may fail for company colours and wrecks,
	// which have stand-ins.
	RecolourMap(r resolve.Recolour) (*pixel.Map, error)
}

// Memory is a [Source] for a game that brings its own pictures. The zero value
// is empty. Fill it before drawing from it.
type Memory struct {
	// Under, if set, supplies all that is not added here. Give it a loaded set
	// to draw your own pictures in one Scene with the set's.
	Under Source
	// Zoom is the level at which the images that are added next are drawn.
	Zoom pixel.Zoom
	// Maps holds any recolours beyond company colours and wrecks.
	Maps map[resolve.Recolour]*pixel.Map

	bitmaps []*pixel.Bitmap
}

// Add stores a vehicle's images, one for each direction clockwise from north,
// and returns their Subset. Each image's origin, the point (0, 0) of its
// bounds, is its anchor.
//
// An [*image.Paletted] whose palette is [pixel.Colours] can be recoloured:
// indices 198 to 205 take the first company colour, and 80 to 87 the second.
// Any other image keeps its colours.
func (m *Memory) Add(images ...image.Image) spriteset.Subset {
	bitmaps := make([]*pixel.Bitmap, len(images))
	for i, img := range images {
		bitmaps[i] = bitmapOf(img, m.Zoom)
	}
	return m.AddBitmaps(bitmaps...)
}

// AddBitmaps is [Memory.Add] for bitmaps, which can have masks.
func (m *Memory) AddBitmaps(bitmaps ...*pixel.Bitmap) spriteset.Subset {
	first := firstInMemory + spriteset.SpriteID(len(m.bitmaps))
	m.bitmaps = append(m.bitmaps, bitmaps...)
	return spriteset.Subset{First: first, Count: uint16(len(bitmaps))}
}

// firstInMemory keeps a Memory's numbers clear of the game's own.
const firstInMemory spriteset.SpriteID = 1 << 16

// find returns nil if the sprite is not one of m's own.
func (m *Memory) find(id spriteset.SpriteID) *pixel.Bitmap {
	if id < firstInMemory || int64(id-firstInMemory) >= int64(len(m.bitmaps)) {
		return nil
	}
	return m.bitmaps[id-firstInMemory]
}

func (m *Memory) under() Source {
	if m.Under == nil {
		return nothing{}
	}
	return m.Under
}

// nothing is an empty Source.
type nothing struct{}

func (nothing) Bitmap(id spriteset.SpriteID, _ pixel.Zoom, _ pixel.Depth) (*pixel.Bitmap, error) {
	return nil, fmt.Errorf("no image was added for sprite %d", id)
}

func (nothing) RecolourMap(r resolve.Recolour) (*pixel.Map, error) {
	return nil, fmt.Errorf("no map was added for recolour %d", uint16(r))
}

// Extent returns the rectangle around a sprite at 4x, without scaling it.
func (m *Memory) Extent(id spriteset.SpriteID, depth pixel.Depth) (image.Rectangle, error) {
	b := m.find(id)
	if b == nil {
		return measure(m.under(), id, depth)
	}
	return raster.Rescale(b.Bounds(), b.Zoom, pixel.Zoom4x), nil
}

// Bitmap implements [Source].
func (m *Memory) Bitmap(id spriteset.SpriteID, zoom pixel.Zoom, depth pixel.Depth) (*pixel.Bitmap, error) {
	b := m.find(id)
	if b == nil {
		return m.under().Bitmap(id, zoom, depth)
	}
	b, err := raster.Scale(b, zoom)
	if err == nil && depth == pixel.Indexed {
		b = raster.ToIndexed(b)
	}
	return b, err
}

// RecolourMap implements [Source].
func (m *Memory) RecolourMap(r resolve.Recolour) (*pixel.Map, error) {
	if found, ok := m.Maps[r]; ok {
		return found, nil
	}
	return m.under().RecolourMap(r)
}

// MapIn returns the map in one of Under's sprites. A tile that is built with no file takes its own from Maps.
func (m *Memory) MapIn(id spriteset.SpriteID) (*pixel.Map, error) { return mapIn(m.under(), id) }

func bitmapOf(img image.Image, zoom pixel.Zoom) *pixel.Bitmap {
	bounds := img.Bounds()
	b := &pixel.Bitmap{Zoom: zoom, X: bounds.Min.X, Y: bounds.Min.Y, Width: bounds.Dx(), Height: bounds.Dy()}
	if p, ok := img.(*image.Paletted); ok && hasGamePalette(p) {
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			b.Index = append(b.Index, p.Pix[p.PixOffset(b.X, y):][:b.Width]...)
		}
		return b
	}
	plain := image.NewNRGBA(bounds)
	draw.Draw(plain, bounds, img, bounds.Min, draw.Src)
	b.RGBA = plain.Pix
	return b
}
