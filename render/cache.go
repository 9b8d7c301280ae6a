package render

import (
	"image"
	"math"
	"math/rand/v2"
	"sync"
	"weak"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// CacheStats counts what a Renderer's cache has done, and the bytes it holds.
type CacheStats struct {
	Hits, Misses, Evictions uint64
	Bytes                   int
}

// key names a cached sprite. It has no padding, so that it is hashed in one go.
type key struct {
	sprite   spriteset.SpriteID
	recolour resolve.Recolour
	form     form
	// crop is the left, top, right and bottom of [Placement.Crop].
	crop [4]int16
}

// form says what is made of a sprite.
type form uint16

const (
	shadowForm      form = 1 << iota
	placeholderForm      // the key's sprite is then a placeholder's number
	indexedForm          // in palette indices, with no recolour
)

func cropOf(r image.Rectangle) (crop [4]int16) {
	if r.Empty() {
		return crop
	}
	for i, edge := range [...]int{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y} {
		crop[i] = int16(min(max(edge, math.MinInt16), math.MaxInt16))
	}
	return crop
}

// cache holds sprites up to a number of bytes, and then evicts at random. Each
// frame asks for the same sprites in the same order, so evicting the least
// recently used would miss every time once a frame was one sprite too large.
type cache struct {
	mu       sync.Mutex
	capacity int
	sprites  map[key]*Sprite
	keys     []key // those of sprites, to choose from
	random   *rand.Rand
	stats    CacheStats
	// large are those that would not fit by themselves. They serve until they are collected.
	large map[key]weak.Pointer[Sprite]
}

func newCache(capacity int) *cache {
	return &cache{capacity: capacity, sprites: map[key]*Sprite{}, large: map[key]weak.Pointer[Sprite]{}, random: rand.New(rand.NewPCG(0, 0))}
}

// get does not hold the lock while it builds, so that goroutines decode in
// parallel. Two may then build the same sprite, which is harmless.
func (c *cache) get(k key, build func() *Sprite) *Sprite {
	c.mu.Lock()
	s, hit := c.sprites[k]
	if !hit {
		s = c.large[k].Value()
		hit = s != nil
	}
	if hit {
		c.stats.Hits++
	}
	c.mu.Unlock()
	if !hit {
		s = build()
		c.add(k, s)
	}
	return s
}

func (c *cache) add(k key, s *Sprite) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stats.Misses++
	if c.sprites[k] != nil {
		return
	}
	if s.size() > c.capacity {
		const mostLarge = 16
		if len(c.large) >= mostLarge {
			clear(c.large)
		}
		c.large[k] = weak.Make(s)
		return
	}
	c.stats.Bytes += s.size()
	for c.stats.Bytes > c.capacity {
		c.evict(c.random.IntN(len(c.keys)))
	}
	c.sprites[k] = s
	c.keys = append(c.keys, k)
}

func (c *cache) evict(i int) {
	c.stats.Evictions++
	c.stats.Bytes -= c.sprites[c.keys[i]].size()
	delete(c.sprites, c.keys[i])
	last := len(c.keys) - 1
	c.keys[i] = c.keys[last]
	c.keys = c.keys[:last]
}
