package atlas

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"sync"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// view is a picture as one layer shows it.
type view struct {
	layer   resolve.Layer
	sum     [sha256.Size]byte
	bounds  image.Rectangle // around the anchor
	picture *picture
}

// measure finds each sprite's view in each of its recolours, and keeps no pixels.
func (a *Atlas) measure(wanted spriteUses) ([]view, error) {
	ids := slices.Sorted(maps.Keys(wanted))
	if err := a.checkSize(ids); err != nil {
		return nil, err
	}
	views, problems := make([][]view, len(ids)), make([]error, len(ids))
	var painted sync.Map
	err := a.inParallel("sprites", len(ids), func(i int) error {
		b, err := a.source.Bitmap(ids[i], a.options.Zoom, a.options.Depth)
		if err != nil {
			// Sets leave out the directions that a view never shows.
			if wanted[ids[i]]&custom != 0 && !errors.Is(err, raster.ErrNoImage) {
				problems[i] = err
			}
			return nil
		}
		views[i] = a.viewsOf(ids[i], b, wanted[ids[i]], &painted)
		return nil
	})
	for _, problem := range problems {
		if problem != nil {
			a.Problems = append(a.Problems, problem)
		}
	}
	return slices.Concat(views...), err
}

// checkSize refuses too many pixels before any are decoded.
func (a *Atlas) checkSize(ids []spriteset.SpriteID) error {
	measurer, ok := a.source.(raster.Measurer)
	if !ok {
		return nil
	}
	var pixels int64
	for _, id := range ids {
		// A sprite that is missing or too large on its own is one of the Problems.
		extent, _ := measurer.Extent(id, a.options.Depth)
		pixels += min(canvas.Area(raster.Rescale(extent, pixel.Zoom4x, a.options.Zoom)), limits.SpritePixels.Max)
		if err := limits.AtlasPixels.Check(pixels); err != nil {
			return err
		}
	}
	return nil
}

// viewsOf paints a bitmap only if painted has no views of an equal one. A set
// can repeat a vast sprite for a few bytes, and hashing is the cheaper.
func (a *Atlas) viewsOf(id spriteset.SpriteID, b *pixel.Bitmap, u use, painted *sync.Map) []view {
	h := sha256.New()
	fmt.Fprintln(h, u, b.Bounds(), len(b.RGBA))
	h.Write(b.RGBA)
	h.Write(b.Index)
	key := [sha256.Size]byte(h.Sum(nil))
	if equal, ok := painted.Load(key); ok {
		views := slices.Clone(equal.([]view))
		for i := range views {
			views[i].layer.Sprite = id
		}
		return views
	}
	var views []view
	for _, recolour := range u.recolours(a.options.Liveries) {
		t := newTrimmedSprite(a.source, b, recolour)
		views = append(views, view{layer: resolve.Layer{Sprite: id, Recolour: recolour}, sum: t.sum(), bounds: t.colours.Rect})
	}
	painted.Store(key, views)
	return views
}

// share gives equal views one picture, and returns the pictures.
func share(views []view) (pictures []*picture) {
	known := map[[sha256.Size]byte]*picture{}
	for i := range views {
		v := &views[i]
		if known[v.sum] == nil {
			known[v.sum] = &picture{layer: v.layer, size: v.bounds.Size()}
			pictures = append(pictures, known[v.sum])
		}
		v.picture = known[v.sum]
	}
	return pictures
}
