package render

import (
	"image"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// view is the part of the world's picture that a Scene keeps. With no Renderer it is all.
type view struct {
	renderer *Renderer
	// window is at 4x, and near is around it.
	window, near image.Rectangle
}

// vehicleReach is how far from its position a vehicle is taken to have pixels, at
// normal size. The game's ViewportAddVehicles allows for sprites of 192 by 96.
const vehicleReach = 256

// SetView leaves out of the scene, from now on, what r would draw outside a window.
// That is then neither looked up nor sorted. The window is in pixels from the
// world's origin: dst.Bounds().Sub(origin), for [Renderer.Draw]. A nil r ends it.
func (s *Scene) SetView(r *Renderer, window image.Rectangle) {
	s.view = view{renderer: r}
	if r != nil {
		s.view.window = atFinest(window, r.options.Zoom)
		s.view.near = s.view.window.Inset(-finest * vehicleReach)
	}
}

// atFinest returns what may show in a window, at 4x.
func atFinest(window image.Rectangle, zoom pixel.Zoom) image.Rectangle {
	if zoom < pixel.Zoom1x {
		window = window.Inset(-2) // anchors and sprites are each rounded
	}
	return raster.Rescale(window, zoom, pixel.Zoom4x)
}

func (v *view) isNear(at resolve.Position) bool {
	return v.renderer == nil || project(at).at(pixel.Zoom4x).In(v.near)
}

func (v *view) shows(p *Placement) bool { return v.renderer == nil || v.renderer.touches(p, v.window) }

// extent is where a sprite may have pixels, around its anchor, at 4x.
type extent struct {
	image.Rectangle
	missing bool
}

// touches reports whether a Placement's sprite reaches into a window, at 4x.
func (r *Renderer) touches(p *Placement, window image.Rectangle) bool {
	e, anchor := r.extentOf(p.Layer.Sprite), p.At(pixel.Zoom4x)
	if !e.missing {
		return e.Add(anchor).Overlaps(window)
	}
	if p.placeholder.shape != noShape {
		anchor = p.centre.at(pixel.Zoom4x)
	}
	return anchor.In(window.Inset(-finest * placeholderRadius))
}

// mayShow reports whether a Placement could have pixels in a window, at r's zoom.
func (r *Renderer) mayShow(p *Placement, window image.Rectangle) bool {
	zoom := r.options.Zoom
	return p.At(zoom).In(window) || r.touches(p, atFinest(window.Inset(-1), zoom))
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
	e.Rectangle, err = measure(r.source, id, r.options.Depth)
	e.missing = err != nil
	r.mu.Lock()
	defer r.mu.Unlock()
	r.extents[id] = e
	return e
}

func measure(source Source, id spriteset.SpriteID, depth pixel.Depth) (image.Rectangle, error) {
	if measurer, ok := source.(raster.Measurer); ok {
		return measurer.Extent(id, depth)
	}
	b, err := source.Bitmap(id, pixel.Zoom4x, depth)
	if err != nil {
		return image.Rectangle{}, err
	}
	return b.Bounds(), nil
}
