package render

import (
	"image"

	"github.com/newgrf-go/newgrf/internal/raster"

	"github.com/newgrf-go/newgrf/spriteset"
)

// extent is where a sprite may have pixels, around its anchor.
type extent struct {
	image.Rectangle
	missing bool
}

// mayShow reports whether a Placement could touch a part of the world's picture.
func (r *Renderer) mayShow(p *Placement, view image.Rectangle) bool {
	zoom := r.options.Zoom
	if p.At(zoom).In(view) {
		return true
	}
	e := r.extentOf(p.Layer.Sprite)
	if !e.missing {
		return e.Add(p.At(zoom)).Overlaps(view)
	}
	return p.centre.at(zoom).In(view.Inset(-zoom.Scale(placeholderRadius)))
}

// extentOf asks the Source once for each sprite. Extents outlive the cache's
// pixels, as they are small and serve every recolour.
func (r *Renderer) extentOf(id spriteset.SpriteID) extent {
	r.mu.Lock()
	e, known := r.extents[id]
	r.mu.Unlock()
	if known {
		return e
	}
	var err error
	if measurer, ok := r.source.(raster.Measurer); ok {
		e.Rectangle, err = measurer.Extent(id, r.options.Zoom)
	} else {
		e.Rectangle, err = r.decodedExtent(id)
	}
	e.missing = err != nil
	r.mu.Lock()
	defer r.mu.Unlock()
	r.extents[id] = e
	return e
}

func (r *Renderer) decodedExtent(id spriteset.SpriteID) (image.Rectangle, error) {
	b, err := r.source.Bitmap(id, r.options.Zoom, r.options.Depth)
	if err != nil {
		return image.Rectangle{}, err
	}
	return b.Bounds(), nil
}
