package order

import "math/bits"

// mostInTable is the size of scene from which a tree is the faster.
const mostInTable = 8192

// table is the index for a small scene. It cuts each axis into bands, and has a
// bit for each box and band, which is set if the box starts in or before the band.
type table struct {
	boxes []bounds
	// waiting has a bit for each box. Its words before first are empty.
	waiting []uint64
	first   int
	axes    [axes]bands
}

type bands struct {
	shift, last uint32
	rows        []uint64 // each as long as waiting
}

func (t *table) build(boxes []bounds) {
	words := (len(boxes) + 63) / 64
	t.boxes, t.waiting, t.first = boxes, resize(t.waiting, words), 0
	var all corner
	for i := range boxes {
		all |= boxes[i].min
	}
	for axis := range t.axes {
		b := &t.axes[axis]
		const boxesToBand, mostBands = 8, 511
		b.shift = uint32(max(bits.Len32(all.along(axis))-bits.Len(uint(min(len(boxes)/boxesToBand, mostBands))), 0))
		b.last = all.along(axis) >> b.shift
		rows := resize(b.rows, int(b.last+1)*words)
		clear(rows)
		for i := range boxes {
			rows[int(boxes[i].min.along(axis)>>b.shift)*words+i>>6] |= 1 << (i & 63)
		}
		for i := words; i < len(rows); i++ {
			rows[i] |= rows[i-words]
		}
		b.rows = rows
	}
	copy(t.waiting, t.axes[0].row(farthest, words))
}

// row returns the boxes that may start at or before a coordinate.
func (b *bands) row(coordinate uint32, words int) []uint64 {
	return b.rows[int(min(coordinate>>(b.shift&31), b.last))*words:][:words]
}

func (t *table) remove(box int32) {
	t.waiting[box>>6] &^= 1 << (box & 63)
	for t.first < len(t.waiting) && t.waiting[t.first] == 0 {
		t.first++
	}
}

func (t *table) appendBehind(dst []int32, front *bounds) []int32 {
	waiting, end := t.waiting, front.max
	x, y, z := t.axes[0].row(end.along(0), len(waiting)), t.axes[1].row(end.along(1), len(waiting)), t.axes[2].row(end.along(2), len(waiting))
	for w := t.first; w < len(waiting); w++ {
		for hits := waiting[w] & x[w] & y[w] & z[w]; hits != 0; hits &= hits - 1 {
			if b := &t.boxes[w<<6+bits.TrailingZeros64(hits)]; b.mayBeBehind(front) != 0 {
				dst = append(dst, b.box)
			}
		}
	}
	return dst
}
