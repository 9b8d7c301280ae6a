package order

import (
	"math"
	"slices"
)

// corner holds three coordinates, each with a clear bit above it, so that one
// subtraction compares them all.
type corner uint64

const (
	axes     = 3
	axisBits = 20
	// farthest is how far from the scene's lowest coordinate others are told apart: 65,535 tiles.
	farthest = 1<<axisBits - 2

	ones   corner = 1 | 1<<(axisBits+1) | 1<<(2*(axisBits+1))
	guards        = ones << axisBits
)

func (c corner) along(axis int) uint32 { return uint32(c>>(axis*(axisBits+1))) % (1 << axisBits) }

// atMost has the guard bit of each axis along which c is no greater than d.
func (c corner) atMost(d corner) corner { return ((d | guards) - c) & guards }

func (c corner) least(d corner) corner {
	keep := c.atMost(d)
	return d ^ (c^d)&(keep-keep>>axisBits)
}

// bounds are those of a box, or the least of each number over several boxes.
type bounds struct {
	min, max corner
	// depth is twice the sum of the centre's coordinates.
	depth int32
	box   int32
}

// mayBeBehind is 1 or 0. It is exact for one box. Lower numbers only ever make it
// 1, so if it is 0 for the least of several, it is 0 for each.
func (b *bounds) mayBeBehind(front *bounds) uint {
	apart := bit(front.min.atMost(b.max) != guards)
	return bit(b.min.atMost(front.max) == guards) & (apart | bit(b.depth < front.depth))
}

func bit(set bool) uint {
	if set {
		return 1
	}
	return 0
}

// pack gives each box its bounds, measured from the scene's lowest coordinates.
func pack(dst []bounds, boxes []Box) []bounds {
	x, y, z := int32(math.MaxInt32), int32(math.MaxInt32), int32(math.MaxInt32)
	for i := range boxes {
		b := &boxes[i]
		x, y, z = min(x, b.Min[0], b.Max[0]), min(y, b.Min[1], b.Max[1]), min(z, b.Min[2], b.Max[2])
	}
	measure := func(p *[axes]int32) (_ corner, sum int32) {
		dx, dy, dz := min(uint32(p[0]-x), farthest), min(uint32(p[1]-y), farthest), min(uint32(p[2]-z), farthest)
		return corner(dx) | corner(dy)<<(axisBits+1) | corner(dz)<<(2*(axisBits+1)), int32(dx + dy + dz)
	}
	dst = resize(dst, len(boxes))
	for i := range boxes {
		low, lowSum := measure(&boxes[i].Min)
		high, highSum := measure(&boxes[i].Max)
		dst[i] = bounds{low, high, lowSum + highSum, int32(i)}
	}
	return dst
}

// resize reuses a slice's memory, and does not clear it.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
