package order

import (
	"math"
	"math/bits"
	"slices"
)

// absent is behind nothing.
var absent = bounds{min: guards - ones, max: guards - ones, depth: math.MaxInt32}

const fanOut = 8

type node [fanOut]bounds

func (n *node) least() bounds {
	low, high, depth := n[0].min, n[0].max, n[0].depth
	for i := 1; i < fanOut; i++ {
		low, high, depth = low.least(n[i].min), high.least(n[i].max), min(depth, n[i].depth)
	}
	return bounds{min: low, max: high, depth: depth}
}

// tree is the index for a large scene. Its time follows the number of boxes
// that it finds, and not the scene's. Boxes that are near on the map share a leaf.
type tree struct {
	// nodes are a heap: entry i of node n sums up node fanOut*n + i + 1.
	nodes     []node
	firstLeaf uint
	// places has each box's entry, counted over all nodes.
	places []uint32
	keys   []uint64
}

func (t *tree) build(boxes []bounds) {
	leaves := max((len(boxes)+fanOut-1)/fanOut, 1)
	t.firstLeaf = 0
	for level := 1; level < leaves; level *= fanOut {
		t.firstLeaf += uint(level)
	}
	t.nodes, t.places, t.keys = resize(t.nodes, int(t.firstLeaf)+leaves), resize(t.places, len(boxes)), resize(t.keys, len(boxes))
	for n := range t.nodes {
		for i := range fanOut {
			t.nodes[n][i] = absent
		}
	}
	for i, b := range boxes { // along a Z-order curve
		t.keys[i] = uint64(spread(b.min.along(0)>>2)<<1|spread(b.min.along(1)>>2))<<32 | uint64(i)
	}
	slices.Sort(t.keys)
	for i, key := range t.keys {
		box, place := uint32(key), uint32(t.firstLeaf)*fanOut+uint32(i)
		t.places[box], t.nodes[place/fanOut][place%fanOut] = place, boxes[box]
	}
	for n := len(t.nodes) - 1; n > 0; n-- {
		t.nodes[(n-1)/fanOut][(n-1)%fanOut] = t.nodes[n].least()
	}
}

// spread moves the low 16 bits to the even places.
func spread(v uint32) uint32 {
	v &= 0xFFFF
	v = (v | v<<8) & 0x00FF00FF
	v = (v | v<<4) & 0x0F0F0F0F
	v = (v | v<<2) & 0x33333333
	return (v | v<<1) & 0x55555555
}

func (t *tree) remove(box int32) {
	place := t.places[box]
	t.nodes[place/fanOut][place%fanOut] = absent
	for n := place / fanOut; n > 0; n = (n - 1) / fanOut {
		least, above := t.nodes[n].least(), &t.nodes[(n-1)/fanOut][(n-1)%fanOut]
		if least == *above {
			return
		}
		*above = least
	}
}

func (t *tree) appendBehind(dst []int32, front *bounds) []int32 { return t.search(dst, front, 0) }

func (t *tree) search(dst []int32, front *bounds, n uint) []int32 {
	entries := &t.nodes[n]
	var hits uint
	for i := fanOut - 1; i >= 0; i-- {
		hits = hits<<1 | entries[i].mayBeBehind(front)
	}
	for ; hits != 0; hits &= hits - 1 {
		i := uint(bits.TrailingZeros(hits))
		if n >= t.firstLeaf {
			dst = append(dst, entries[i].box)
		} else {
			dst = t.search(dst, front, fanOut*n+i+1)
		}
	}
	return dst
}
