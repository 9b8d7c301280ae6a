// Package atlas packs every sprite that a Catalog's vehicles can show into a
// few large pages, for hosts that draw with a GPU.
//
// # Finding a frame
//
// A frame's key is [Key] of a resolved layer: "70012" for sprite 70012 in its
// own colours, and "70012@779" for it with recolour 779. Every sprite has the
// first kind of key. It has the second for each of [Options.Liveries], which is
// all that a host without shaders needs for company colours.
//
// # Any other recolour
//
// Each page has a mask of the same size, and the atlas has a table with a row
// of 256 colours for each recolour. To recolour a texel of a plain frame, read
// the mask. If its red is 0, keep the texel. Otherwise take the table's colour
// in that column, multiply it by the mask's green over 128, and multiply its
// alpha by the texel's. On a wreck, the texels that were kept turn grey too.
//
// The same input gives the same atlas, byte for byte.
package atlas

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// DefaultPageSize is a texture size that every GPU accepts.
const DefaultPageSize = 2048

// Options configure an atlas. The zero value is a good default.
type Options struct {
	Zoom  pixel.Zoom
	Depth pixel.Depth
	// Types are the vehicles to include, or nil for all. Name articulated parts too.
	Types []resolve.VehicleTypeID
	// Liveries are company colours in which every vehicle is also stored.
	Liveries []resolve.Livery
	// PageSize is the greatest width and height of a page; 0 means
	// [DefaultPageSize]. A sprite that is larger has a page of its own.
	PageSize int
	// Padding is the gap between frames. Pixel art that is sampled by nearest
	// neighbour needs none; give 1 or 2 for linear filtering.
	Padding int
	// Progress, if set, is told how far each stage has come: "sprites" in
	// [Build] and "pages" in [Atlas.Write]. Calls do not overlap.
	Progress func(stage string, done, total int)
}

// Atlas is a plan of pages and frames. It paints a page only when asked, so it
// needs its Source for as long as it is used. It is safe for concurrent use.
type Atlas struct {
	Pages []*Page
	// Problems says why any sprite of a set was left out.
	Problems []error

	source  render.Source
	options Options
	frames  map[resolve.Layer]frame
}

// Page is one texture.
type Page struct {
	Size     image.Point
	pictures []*picture
}

// Frame says where a layer's pixels are.
type Frame struct {
	Page int
	Rect image.Rectangle
	// Offset leads from the sprite's anchor to the top left corner of Rect.
	Offset image.Point
}

// picture is a distinct image. Frames that differ only in their anchors share one.
type picture struct {
	layer    resolve.Layer // one that shows it
	size, at image.Point
	page     int
}

type frame struct {
	*picture
	offset image.Point
}

func (f frame) export() Frame {
	return Frame{Page: f.page, Rect: image.Rectangle{Min: f.at, Max: f.at.Add(f.size)}, Offset: f.offset}
}

// ErrEmpty is returned for an atlas that would hold nothing.
var ErrEmpty = errors.New("no vehicle has a sprite to pack")

// Key returns the name of a layer's frame in the pages' indexes.
func Key(layer resolve.Layer) string {
	key := strconv.FormatUint(uint64(layer.Sprite), 10)
	if layer.Recolour != resolve.NoRecolour {
		key += "@" + strconv.FormatUint(uint64(layer.Recolour), 10)
	}
	return key
}

// Build plans the atlas of a Catalog. The game's own sprites are included if
// the Source has them.
func Build(catalog *resolve.Catalog, source render.Source, options Options) (*Atlas, error) {
	options.PageSize = cmp.Or(options.PageSize, DefaultPageSize)
	if options.PageSize < 0 || options.Padding < 0 || options.Padding > options.PageSize {
		return nil, fmt.Errorf("cannot pack pages of size %d with padding %d", options.PageSize, options.Padding)
	}
	side := int64(min(options.PageSize, math.MaxInt32))
	if err := limits.PicturePixels.Check(side * side); err != nil {
		return nil, fmt.Errorf("a page of size %d is %w", options.PageSize, err)
	}
	if options.Progress == nil {
		options.Progress = func(string, int, int) {}
	}
	wanted, err := reachable(catalog, options)
	if err != nil {
		return nil, err
	}
	a := &Atlas{source: source, options: options, frames: map[resolve.Layer]frame{}}
	pictures := a.measure(wanted)
	if len(pictures) == 0 {
		return nil, cmp.Or(append(a.Problems, ErrEmpty)...)
	}
	a.Pages = pack(pictures, options.PageSize, options.Padding)
	return a, nil
}

// measure makes the frames, and returns their distinct pictures.
func (a *Atlas) measure(wanted wants) (pictures []*picture) {
	known := map[[sha256.Size]byte]*picture{}
	for i, id := range slices.Sorted(maps.Keys(wanted)) {
		a.options.Progress("sprites", i, len(wanted))
		b, err := a.source.Bitmap(id, a.options.Zoom, a.options.Depth)
		if err != nil {
			// Sets leave out the directions that a view never shows.
			if wanted[id]&custom != 0 && !errors.Is(err, pixel.ErrNoImage) {
				a.Problems = append(a.Problems, err)
			}
			continue
		}
		for _, recolour := range wanted[id].recolours(a.options.Liveries) {
			layer := resolve.Layer{Sprite: id, Recolour: recolour}
			t := newTile(a.source, b, recolour)
			sum := t.sum()
			if known[sum] == nil {
				known[sum] = &picture{layer: layer, size: t.colours.Rect.Size()}
				pictures = append(pictures, known[sum])
			}
			a.frames[layer] = frame{known[sum], t.colours.Rect.Min}
		}
	}
	a.options.Progress("sprites", len(wanted), len(wanted))
	return pictures
}

// Len returns the number of frames.
func (a *Atlas) Len() int { return len(a.frames) }

// Layers returns every layer that has a frame, in order.
func (a *Atlas) Layers() []resolve.Layer {
	return slices.SortedFunc(maps.Keys(a.frames), func(p, q resolve.Layer) int {
		return cmp.Or(cmp.Compare(p.Sprite, q.Sprite), cmp.Compare(p.Recolour, q.Recolour))
	})
}

// Find returns the frame for a layer, and the recolour that is still to be
// applied through the mask: none if the frame is already in the layer's colours.
func (a *Atlas) Find(layer resolve.Layer) (_ Frame, remaining resolve.Recolour, ok bool) {
	if f, ok := a.frames[layer]; ok {
		return f.export(), resolve.NoRecolour, true
	}
	if f, ok := a.frames[resolve.Layer{Sprite: layer.Sprite}]; ok {
		return f.export(), layer.Recolour, true
	}
	return Frame{}, resolve.NoRecolour, false
}
