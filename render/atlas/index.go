package atlas

import (
	"encoding/json"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Index finds the frames of an atlas that has been written. It is safe for
// concurrent use.
type Index struct {
	// Textures and Masks name the PNG files of each page.
	Textures, Masks []string
	// Recolours names the PNG file with the table of colours.
	Recolours string
	// Zoom is the level at which the frames are drawn.
	Zoom pixel.Zoom

	frames frames
	rows   []resolve.Recolour // in order
	// spriteRows, also in order, follow those in the table.
	spriteRows []spriteset.SpriteID
}

// Frame says where a layer's pixels are.
type Frame struct {
	Page int
	Rect image.Rectangle
	// Offset leads from the sprite's anchor to the top left corner of Rect.
	Offset image.Point
}

type frames map[resolve.Layer]Frame

func (f frames) find(layer resolve.Layer) (_ Frame, remaining resolve.Recolour, ok bool) {
	if frame, ok := f[layer]; ok {
		return frame, resolve.NoRecolour, true
	}
	if frame, ok := f[resolve.Layer{Sprite: layer.Sprite}]; ok {
		return frame, layer.Recolour, true
	}
	return Frame{}, resolve.NoRecolour, false
}

// Key returns the name that a layer's frame has if it is stored in the layer's
// colours. Few layers are: see [Index.Find].
func Key(layer resolve.Layer) string {
	key := strconv.FormatUint(uint64(layer.Sprite), 10)
	if layer.Recolour != resolve.NoRecolour {
		key += "@" + strconv.FormatUint(uint64(layer.Recolour), 10)
	}
	return key
}

func parseKey(key string) (resolve.Layer, error) {
	first, second, painted := strings.Cut(key, "@")
	sprite, err := strconv.ParseUint(first, 10, 32)
	var recolour uint64
	if err == nil && painted {
		recolour, err = strconv.ParseUint(second, 10, 16)
	}
	if err != nil {
		return resolve.Layer{}, fmt.Errorf("%q is not the name of a frame", key)
	}
	return resolve.Layer{Sprite: spriteset.SpriteID(sprite), Recolour: resolve.Recolour(recolour)}, nil
}

// Open reads the indexes of the atlas in a folder, such as os.DirFS("textures").
func Open(folder fs.FS) (*Index, error) {
	x := &Index{frames: frames{}}
	first, err := x.readPage(folder, pageName(0, indexSuffix))
	if err != nil {
		return nil, err
	}
	x.Recolours, x.Zoom, x.rows = latest(folder, first.Recolours), first.Zoom, first.RecolourRows
	x.spriteRows = first.RecolourSprites
	for _, name := range first.Related {
		if _, err := x.readPage(folder, name); err != nil {
			return nil, err
		}
	}
	return x, nil
}

func (x *Index) readPage(folder fs.FS, name string) (meta, error) {
	data, err := fs.ReadFile(folder, latest(folder, name))
	if err != nil {
		return meta{}, err
	}
	var page pageIndex
	if err := json.Unmarshal(data, &page); err != nil {
		return meta{}, fmt.Errorf("%s: %w", name, err)
	}
	if page.Meta.App != app {
		return meta{}, fmt.Errorf("%s: this index was not written by %s", name, app)
	}
	for key, e := range page.Frames {
		layer, err := parseKey(key)
		if err != nil {
			return meta{}, fmt.Errorf("%s: %w", name, err)
		}
		rect := image.Rect(0, 0, e.Frame.W, e.Frame.H).Add(image.Point(e.Frame.xy))
		x.frames[layer] = Frame{Page: len(x.Textures), Rect: rect, Offset: image.Point(e.Offset)}
	}
	x.Textures = append(x.Textures, latest(folder, page.Meta.Image))
	x.Masks = append(x.Masks, latest(folder, page.Meta.Mask))
	return page.Meta, nil
}

// Find returns the frame for a layer, and the recolour that is still to be
// applied through the mask: none if the frame is already in the layer's colours.
// It reports false for a sprite that has no image or that the atlas was written
// without, and it allocates nothing.
func (x *Index) Find(layer resolve.Layer) (_ Frame, remaining resolve.Recolour, ok bool) {
	return x.frames.find(layer)
}

// Row returns a recolour's row in the table of colours. It is 0, which changes
// nothing, for no recolour and for one that names no map.
func (x *Index) Row(r resolve.Recolour) int {
	if row, ok := slices.BinarySearch(x.rows, r); ok {
		return row
	}
	return 0
}

// pageIndex is a page's frames in TexturePacker's JSON hash form.
type pageIndex struct {
	Frames map[string]entry `json:"frames"`
	Meta   meta             `json:"meta"`
}

type entry struct {
	Frame            box  `json:"frame"`
	Rotated          bool `json:"rotated"`
	Trimmed          bool `json:"trimmed"`
	SpriteSourceSize box  `json:"spriteSourceSize"`
	SourceSize       size `json:"sourceSize"`
	// Anchor is in fractions of the frame, as PixiJS and Phaser read it.
	Anchor xy[float64] `json:"anchor"`
	// Offset is [Frame.Offset], in whole pixels.
	Offset xy[int] `json:"offset"`
}

type meta struct {
	App    string     `json:"app"`
	Image  string     `json:"image"`
	Format string     `json:"format"`
	Size   size       `json:"size"`
	Scale  string     `json:"scale"`
	Zoom   pixel.Zoom `json:"zoom"`
	// Related lets PixiJS load every page from the first.
	Related   []string `json:"related_multi_packs,omitempty"`
	Mask      string   `json:"mask"`
	Recolours string   `json:"recolours"`
	// RecolourRows lists the recolour of each row of that table.
	RecolourRows []resolve.Recolour `json:"recolourRows"`
	// RecolourSprites lists, for any rows after those, the sprite of a set that holds the map.
	RecolourSprites []spriteset.SpriteID `json:"recolourSprites,omitempty"`
}

type xy[T any] struct {
	X T `json:"x"`
	Y T `json:"y"`
}

type size struct {
	W int `json:"w"`
	H int `json:"h"`
}

type box struct {
	xy[int]
	size
}
