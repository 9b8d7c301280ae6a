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
	"math"
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
)

// DefaultCacheBytes holds some 30,000 sprites at normal size, or 2,500 at 4x.
const DefaultCacheBytes = 64 << 20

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
	// CacheBytes bounds the memory of cached sprites; 0 means [DefaultCacheBytes].
	CacheBytes int
}

// Renderer draws at one zoom level. It is safe for concurrent use.
type Renderer struct {
	source  Source
	options Options

	mu       sync.Mutex
	cache    *simplelru.LRU[key, *Sprite]
	stats    CacheStats
	problems []error
}

// CacheStats counts what a Renderer's cache has done, and the bytes it holds.
type CacheStats struct {
	Hits, Misses, Evictions uint64
	Bytes                   int
}

// key names a cached sprite. It is one word because maps are fastest with those.
type key uint64

const (
	shadowKey      key = 1 << 48
	placeholderKey key = 1 << 49
)

func keyOf(number uint32, recolour resolve.Recolour) key { return key(number) | key(recolour)<<32 }

// New returns a Renderer that draws from source.
func New(source Source, options Options) *Renderer {
	if options.CacheBytes <= 0 {
		options.CacheBytes = DefaultCacheBytes
	}
	// The bound is on bytes, not on entries. Only a size below 1 is refused.
	cache, _ := simplelru.NewLRU[key, *Sprite](math.MaxInt, nil)
	return &Renderer{source: source, options: options, cache: cache}
}

// Zoom returns the level at which r draws.
func (r *Renderer) Zoom() pixel.Zoom { return r.options.Zoom }

// CacheStats returns the counts so far.
func (r *Renderer) CacheStats() CacheStats {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.stats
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
	return r.cached(keyOf(uint32(layer.Sprite), layer.Recolour), func() *Sprite {
		return r.load(layer, func(b *pixel.Bitmap) *image.NRGBA { return r.paint(b, layer.Recolour) })
	})
}

// Shadow returns the shadow that a layer casts: the same shape, darkening what
// lies under it by a quarter.
func (r *Renderer) Shadow(layer resolve.Layer) *Sprite {
	return r.cached(keyOf(uint32(layer.Sprite), 0)|shadowKey, func() *Sprite {
		return r.load(layer, func(b *pixel.Bitmap) *image.NRGBA {
			img := b.Paint(nil)
			for p := range slices.Chunk(img.Pix, 4) {
				copy(p, []byte{0, 0, 0, uint8((int(p[3]) + 1) / 4)})
			}
			return img
		})
	})
}

func (r *Renderer) load(layer resolve.Layer, paint func(*pixel.Bitmap) *image.NRGBA) *Sprite {
	b, err := r.source.Bitmap(layer.Sprite, r.options.Zoom, r.options.Depth)
	if err != nil {
		r.note(err)
		return &Sprite{image: new(image.RGBA), err: err}
	}
	return newSprite(paint(b))
}

func (r *Renderer) paint(b *pixel.Bitmap, recolour resolve.Recolour) *image.NRGBA {
	img, err := Paint(r.source, b, recolour)
	if err != nil {
		r.note(err)
	}
	return img
}

// Paint returns a bitmap in screen colours. If the recolour is no map, it
// returns the bitmap in its own colours, as the game shows it, and also an error.
func Paint(source Source, b *pixel.Bitmap, recolour resolve.Recolour) (*image.NRGBA, error) {
	if recolour == resolve.WreckRecolour {
		b = b.Greyed()
	}
	m, err := RecolourMap(source, recolour)
	if err != nil {
		err = fmt.Errorf("drawn without its recolour: %w", err)
	}
	return b.Paint(m), err
}

// cached does not hold the lock while it builds, so that goroutines decode in
// parallel. Two may then build the same sprite, which is harmless.
func (r *Renderer) cached(k key, build func() *Sprite) *Sprite {
	r.mu.Lock()
	s, hit := r.cache.Get(k)
	if hit {
		r.stats.Hits++
	}
	r.mu.Unlock()
	if !hit {
		s = build()
		r.store(k, s)
	}
	return s
}

func (r *Renderer) store(k key, s *Sprite) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stats.Misses++
	if r.cache.Contains(k) || s.size() > r.options.CacheBytes {
		return
	}
	r.cache.Add(k, s)
	for r.stats.Bytes += s.size(); r.stats.Bytes > r.options.CacheBytes; r.stats.Evictions++ {
		_, oldest, _ := r.cache.RemoveOldest()
		r.stats.Bytes -= oldest.size()
	}
}

// placed returns what to draw for a Placement, and where its anchor goes.
func (r *Renderer) placed(p *Placement) (*Sprite, image.Point) {
	if p.Shadow {
		return r.Shadow(p.Layer), p.At(r.options.Zoom)
	}
	s := r.Sprite(p.Layer)
	if s.err == nil || p.standIn.shape == noShape {
		return s, p.At(r.options.Zoom)
	}
	return r.placeholder(p.standIn, p.Layer.Recolour), p.centre.at(r.options.Zoom)
}

// Draw draws a scene over dst, with the world's origin at a point of dst. Once
// its sprites are cached, drawing on an [*image.RGBA] allocates nothing.
func (r *Renderer) Draw(dst draw.Image, scene *Scene, origin image.Point) {
	for p := range scene.Placements() {
		s, anchor := r.placed(p)
		s.Draw(dst, anchor.Add(origin))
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
