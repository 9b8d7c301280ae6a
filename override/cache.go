package override

import (
	"cmp"
	"fmt"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"
)

// defaultSize holds the matches of a large game several times over.
const defaultSize = 8192

// Cache keeps what was made from the most recently used matches.
//
// It is safe to share, but takes a lock: hold on to the value for as long as
// the Key stays the same. An evicted value stays valid for those who hold it.
type Cache[V any] struct {
	recent                  *lru.Cache[Key, V]
	prepare                 func(Key) V
	hits, misses, evictions atomic.Uint64
}

// Stats counts what a Cache has done.
type Stats struct {
	Hits, Misses, Evictions uint64
	// Len is the number of matches held now.
	Len int
}

// NewCache returns a Cache of at most size matches (0 means 8,192), which calls prepare on a miss.
func NewCache[V any](size int, prepare func(Key) V) (*Cache[V], error) {
	recent, err := lru.New[Key, V](cmp.Or(size, defaultSize))
	if err != nil {
		return nil, fmt.Errorf("match cache of size %d: %w", size, err)
	}
	return &Cache[V]{recent: recent, prepare: prepare}, nil
}

// Get returns the value for a Key.
func (c *Cache[V]) Get(key Key) V {
	if value, ok := c.recent.Get(key); ok {
		c.hits.Add(1)
		return value
	}
	c.misses.Add(1)
	value := c.prepare(key)
	if c.recent.Add(key, value) {
		c.evictions.Add(1)
	}
	return value
}

// Stats returns the counts so far.
func (c *Cache[V]) Stats() Stats {
	return Stats{c.hits.Load(), c.misses.Load(), c.evictions.Load(), c.recent.Len()}
}
