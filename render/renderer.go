// Package render turns resolved layers into pictures.
//
// A [Scene] works out where the game would put each sprite, and in what order.
// It needs no pixels, so it serves a host that draws with a GPU too. A
// [Renderer] gets pixels from a [Source], colours and caches them, and draws
// Scenes or single sprites onto the standard library's images.
//
// Drawing does not fail. A vehicle whose sprite cannot be had is shown as a
// plain box, and [Renderer.Problems] says why.
//
// Package sheet makes contact sheets, and package atlas texture atlases.
package render

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"slices"
	"sync"

	"github.com/newgrf-go/newgrf/internal/raster"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/limits"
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
	problems []error
}

// New returns a Renderer that draws from source.
func New(source Source, options Options) *Renderer {
	if options.CacheBytes <= 0 {
		options.CacheBytes = defaultCacheBytes
	}
	return &Renderer{source: source, options: options, cache: newCache(options.CacheBytes), extents: map[spriteset.SpriteID]extent{}}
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
	return r.cache.get(keyOf(uint32(layer.Sprite), layer.Recolour), func() *Sprite {
		return r.load(layer, func(b *pixel.Bitmap) *image.NRGBA { return r.paint(b, layer.Recolour) })
	})
}

// Shadow returns the shadow that a layer casts: the same shape, darkening what
// lies under it by a quarter.
func (r *Renderer) Shadow(layer resolve.Layer) *Sprite {
	return r.cache.get(keyOf(uint32(layer.Sprite), 0)|shadowKey, func() *Sprite {
		return r.load(layer, func(b *pixel.Bitmap) *image.NRGBA {
			img := raster.Paint(b, nil)
			for p := range slices.Chunk(img.Pix, 4) {
				copy(p, []byte{0, 0, 0, uint8((int(p[3]) + 1) / 4)})
			}
			return img
		})
	})
}

func (r *Renderer) load(layer resolve.Layer, colour func(*pixel.Bitmap) *image.NRGBA) *Sprite {
	b, err := r.source.Bitmap(layer.Sprite, r.options.Zoom, r.options.Depth)
	if err != nil {
		r.note(err)
		return &Sprite{image: new(image.RGBA), err: err}
	}
	return newSprite(colour(b))
}

func (r *Renderer) paint(b *pixel.Bitmap, recolour resolve.Recolour) *image.NRGBA {
	img, err := paint.Bitmap(r.source, b, recolour)
	if err != nil {
		r.note(err)
	}
	return img
}

// placed returns what to draw for a Placement, and where its anchor goes.
func (r *Renderer) placed(p *Placement) (*Sprite, image.Point) {
	if p.Shadow {
		return r.Shadow(p.Layer), p.At(r.options.Zoom)
	}
	s := r.Sprite(p.Layer)
	if s.err == nil || p.placeholder.shape == noShape {
		return s, p.At(r.options.Zoom)
	}
	return r.placeholderSprite(p.placeholder, p.Layer.Recolour), p.centre.at(r.options.Zoom)
}

// Draw draws a scene over dst, with the world's origin at a point of dst. What
// falls outside dst is neither decoded nor cached. Once its sprites are cached,
// drawing on an [*image.RGBA] allocates nothing.
func (r *Renderer) Draw(dst draw.Image, scene *Scene, origin image.Point) {
	view := dst.Bounds().Sub(origin)
	for p := range scene.Placements() {
		if r.mayShow(p, view) {
			s, anchor := r.placed(p)
			s.Draw(dst, anchor.Add(origin))
		}
	}
}

// Bounds returns the pixels that a scene covers, relative to the world's origin.
func (r *Renderer) Bounds(scene *Scene) (bounds image.Rectangle) {
	for p := range scene.Placements() {
		s, anchor := r.placed(p)
		bounds = bounds.Union(s.image.Rect.Add(anchor))
	}
	return bounds
}

// Image returns a scene on a transparent image that has its [Renderer.Bounds].
// It fails only if that would be too large.
func (r *Renderer) Image(scene *Scene) (*image.RGBA, error) {
	bounds := r.Bounds(scene)
	if err := limits.PicturePixels.Check(int64(bounds.Dx()) * int64(bounds.Dy())); err != nil {
		return nil, fmt.Errorf("a picture of %dx%d is %w", bounds.Dx(), bounds.Dy(), err)
	}
	img := image.NewRGBA(bounds)
	r.Draw(img, scene, image.Point{})
	return img, nil
}
