package order

import (
	"math"
	"math/bits"
	"slices"
)

// corner holds three coordinates, each with a clear bit above it, so that one
// subtraction compares them all.
type corner uint64

const (
	axisBits = 20
	// farthest is how far from the scene's lowest coordinate others are told apart: 65,535 tiles.
	farthest = 1<<axisBits - 2

	ones   corner = 1 | 1<<(axisBits+1) | 1<<(2*(axisBits+1))
	guards        = ones << axisBits
)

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

// taken is behind nothing.
var taken = bounds{min: guards - ones, max: guards - ones, depth: math.MaxInt32}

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

const fanOut = 8

type node [fanOut]bounds

func (n *node) least() bounds {
	all := bounds{min: n[0].min, max: n[0].max, depth: n[0].depth}
	for i := 1; i < fanOut; i++ {
		all.min, all.max, all.depth = all.min.least(n[i].min), all.max.least(n[i].max), min(all.depth, n[i].depth)
	}
	return all
}

// tree finds the boxes behind another, in a time that follows their number and
// not the scene's. Boxes that are near on the map share a leaf.
type tree struct {
	// nodes are a heap: entry i of node n sums up node fanOut*n + i + 1.
	nodes     []node
	firstLeaf int
	// places has each box's entry, counted over all nodes.
	places []int32

	keys  []uint64
	found []int32
}

func (t *tree) build(boxes []Box) {
	leaves := max((len(boxes)+fanOut-1)/fanOut, 1)
	t.firstLeaf = 0
	for level := 1; level < leaves; level *= fanOut {
		t.firstLeaf += level
	}
	t.nodes = slices.Grow(t.nodes[:0], t.firstLeaf+leaves)[:t.firstLeaf+leaves]
	t.places = slices.Grow(t.places[:0], len(boxes))[:len(boxes)]
	for n := range t.nodes {
		for i := range fanOut {
			t.nodes[n][i] = taken
		}
	}
	origin := lowest(boxes)
	for i, key := range t.byPlace(boxes, origin) {
		box := int32(key)
		t.places[box] = int32(t.firstLeaf*fanOut + i)
		b := t.entry(box)
		*b = bounds{box: box}
		for axis, from := range origin {
			low, high := offset(boxes[box].Min[axis], from), offset(boxes[box].Max[axis], from)
			b.min, b.max = b.min<<(axisBits+1)|corner(low), b.max<<(axisBits+1)|corner(high)
			b.depth += int32(low + high)
		}
	}
	for n := len(t.nodes) - 1; n > 0; n-- {
		t.nodes[(n-1)/fanOut][(n-1)%fanOut] = t.nodes[n].least()
	}
}

func lowest(boxes []Box) [3]int32 {
	x, y, z := int32(math.MaxInt32), int32(math.MaxInt32), int32(math.MaxInt32)
	for i := range boxes {
		b := &boxes[i]
		x, y, z = min(x, b.Min[0], b.Max[0]), min(y, b.Min[1], b.Max[1]), min(z, b.Min[2], b.Max[2])
	}
	return [3]int32{x, y, z}
}

func offset(coordinate, origin int32) uint32 { return min(uint32(coordinate-origin), farthest) }

// byPlace returns the boxes' numbers, in the low halves, along a Z-order curve.
func (t *tree) byPlace(boxes []Box, origin [3]int32) []uint64 {
	t.keys = t.keys[:0]
	for i := range boxes {
		x, y := offset(boxes[i].Min[0], origin[0]), offset(boxes[i].Min[1], origin[1])
		t.keys = append(t.keys, uint64(spread(x>>2)<<1|spread(y>>2))<<32|uint64(i))
	}
	slices.Sort(t.keys)
	return t.keys
}

// spread moves the low 16 bits to the even places.
func spread(v uint32) uint32 {
	v &= 0xFFFF
	v = (v | v<<8) & 0x00FF00FF
	v = (v | v<<4) & 0x0F0F0F0F
	v = (v | v<<2) & 0x33333333
	return (v | v<<1) & 0x55555555
}

func (t *tree) entry(box int32) *bounds {
	place := uint(t.places[box])
	return &t.nodes[place/fanOut][place%fanOut]
}

// take removes a box, and reports whether it was still there.
func (t *tree) take(box int32) (bounds, bool) {
	b := *t.entry(box)
	if b.depth == taken.depth {
		return b, false
	}
	*t.entry(box) = taken
	for n := uint(t.places[box]) / fanOut; n > 0; n = (n - 1) / fanOut {
		least, above := t.nodes[n].least(), &t.nodes[(n-1)/fanOut][(n-1)%fanOut]
		if least == *above {
			break
		}
		*above = least
	}
	return b, true
}

// endsWithin reports whether a box ends no further forward than another, along every axis.
func (t *tree) endsWithin(box int32, front bounds) bool {
	return t.entry(box).max.atMost(front.max) == guards
}

// behind returns the boxes behind one, until the next call.
func (t *tree) behind(front bounds) []int32 {
	t.found = t.found[:0]
	t.search(0, &front)
	return t.found
}

func (t *tree) search(n int, front *bounds) {
	entries := &t.nodes[n]
	var hits uint
	for i := fanOut - 1; i >= 0; i-- {
		hits = hits<<1 | entries[i].mayBeBehind(front)
	}
	for ; hits != 0; hits &= hits - 1 {
		i := bits.TrailingZeros(hits)
		if n >= t.firstLeaf {
			t.found = append(t.found, entries[i].box)
		} else {
			t.search(fanOut*n+i+1, front)
		}
	}
}
