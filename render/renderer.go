// Package render turns resolved layers into pictures.
//
// A [Scene] works out where the game would put each sprite, a vehicle's or the
// host's own, and in what order. It needs no pixels, so it serves a host that
// draws with a GPU too. A [Renderer] gets pixels from a [Source], colours and
// caches them, and draws Scenes or single sprites onto the standard library's
// images.
//
// Drawing does not fail. A vehicle whose sprite cannot be had is shown as a
// plain box, and [Renderer.Problems] says why.
//
// Package atlas makes texture atlases.
package render

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/render/internal/paint"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// defaultCacheBytes holds some 30,000 sprites at normal size, or 2,500 at 4x.
const defaultCacheBytes = 64 << 20

// These bound what a long-running Renderer remembers, and keep one cause, such
// as a missing base set, from crowding out the others.
const (
	maxProblems = 100
	maxPerCause = 10
)

// Options configure a Renderer. The zero value draws the best images at normal size.
type Options struct {
	Zoom  pixel.Zoom
	Depth pixel.Depth
	// CacheBytes bounds the memory of cached sprites; 0 means 64 MiB.
	// A frame that shows more slows down with the part that does not fit.
	CacheBytes int
}

// Renderer draws at one zoom level. It is safe for concurrent use.
type Renderer struct {
	source  Source
	options Options
	cache   *cache

	mu       sync.Mutex
	extents  map[spriteset.SpriteID]extent
	maps     map[resolve.Recolour]*pixel.Map
	lent     map[spriteset.SpriteID]resolve.Recolour
	problems []error
}

// New returns a Renderer that draws from source.
func New(source Source, options Options) *Renderer {
	if options.CacheBytes <= 0 {
		options.CacheBytes = defaultCacheBytes
	}
	return &Renderer{
		source: source, options: options, cache: newCache(options.CacheBytes),
		extents: map[spriteset.SpriteID]extent{}, maps: map[resolve.Recolour]*pixel.Map{},
		lent: map[spriteset.SpriteID]resolve.Recolour{},
	}
}

// Zoom returns the level at which r draws.
func (r *Renderer) Zoom() pixel.Zoom { return r.options.Zoom }

// CacheStats returns the counts so far.
func (r *Renderer) CacheStats() CacheStats {
	r.cache.mu.Lock()
	defer r.cache.mu.Unlock()
	return r.cache.stats
}

// Problems returns the reasons for which something was drawn as a placeholder
// or without its recolour: each once, and only the first few with one cause.
func (r *Renderer) Problems() []error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.problems)
}

func (r *Renderer) note(problem error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	alike := 0
	for _, known := range r.problems {
		if known.Error() == problem.Error() {
			return
		}
		if errors.Is(known, rootCause(problem)) {
			alike++
		}
	}
	if len(r.problems) < maxProblems && alike < maxPerCause {
		r.problems = append(r.problems, problem)
	}
}

func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// Sprite returns a layer in its colours. It allocates nothing if that is cached.
func (r *Renderer) Sprite(layer resolve.Layer) *Sprite {
	return r.sprite(key{sprite: layer.Sprite, recolour: layer.Recolour})
}

// Shadow returns the shadow that a layer casts: the same shape, darkening what
// lies under it by a quarter.
func (r *Renderer) Shadow(layer resolve.Layer) *Sprite {
	return r.sprite(key{sprite: layer.Sprite, form: shadowForm})
}

func (r *Renderer) sprite(k key) *Sprite {
	return r.cache.get(k, func() *Sprite {
		b, err := r.bitmap(k)
		switch {
		case err != nil:
			r.note(err)
			return &Sprite{image: new(image.RGBA), err: err}
		case k.form&indexedForm != 0:
			return &Sprite{image: new(image.RGBA), indices: b.Index, indexed: b.Bounds()}
		case k.form&shadowForm != 0:
			return newShadow(b)
		}
		m := r.mapOf(k.recolour)
		return newSprite(paint.Bitmap(b, k.recolour, m), b, m)
	})
}

func (r *Renderer) bitmap(k key) (*pixel.Bitmap, error) {
	zoom, depth := r.options.Zoom, r.options.Depth
	if k.form&placeholderForm != 0 {
		return numberedPlaceholder(k.sprite).bitmap(zoom), nil
	}
	if k.form&indexedForm != 0 {
		depth = pixel.Indexed
	}
	b, err := r.source.Bitmap(k.sprite, zoom, depth)
	if err == nil && depth == pixel.Indexed {
		b = raster.ToIndexed(b) // a host's Source may ignore the depth
	}
	if err != nil || k.crop == [4]int16{} {
		return b, err
	}
	whole, err := measure(r.source, k.sprite, depth)
	if err != nil {
		return nil, err
	}
	// The game's GfxBlitter crops at 4x, and then rounds up the corner and the size, not the far edges.
	crop := image.Rect(int(k.crop[0]), int(k.crop[1]), int(k.crop[2]), int(k.crop[3]))
	kept := whole.Intersect(raster.Rescale(crop, pixel.Zoom1x, pixel.Zoom4x))
	corner := raster.Rescale(kept, pixel.Zoom4x, zoom).Min
	return raster.Crop(b, raster.Rescale(kept.Sub(kept.Min), pixel.Zoom4x, zoom).Add(corner))
}

// mapOf returns a recolour's map. One that is no map changes nothing, as in the game.
func (r *Renderer) mapOf(recolour resolve.Recolour) *pixel.Map {
	r.mu.Lock()
	m := r.maps[recolour]
	r.mu.Unlock()
	if m != nil {
		return m
	}
	m, err := paint.Map(r.source, recolour)
	switch {
	case m != nil:
	case recolour == game.DarkenRecolour:
		m = raster.Darken()
	case err != nil:
		r.note(fmt.Errorf("drawn without its recolour: %w", err))
		fallthrough
	default:
		m = raster.Identity()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.maps[recolour] = m
	return m
}
