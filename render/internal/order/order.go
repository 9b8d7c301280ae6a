// Package order puts bounding boxes in the order in which the game draws them.
//
// One box is behind another if it starts no further forward than the other ends,
// along all three axes, and either the two do not overlap or its centre is
// further back. That is no total order: it has gaps and cycles. So the result
// depends on how they are broken, and these are the game's rules for it:
//
//   - Boxes wait in a queue, in the order given.
//   - When a box first gets to the head, all behind it that have not been there
//     yet move ahead of it, in reverse order. The next time, it is drawn.
//   - If only one is behind it, and that one ends no further forward along any
//     axis, it is drawn at once without a turn of its own.
package order

import (
	"cmp"
	"slices"
)

// Box holds its first and last coordinates along each axis. One that has no
// thickness ends before it starts.
type Box struct{ Min, Max [axes]int32 }

// index holds the boxes that have not been at the head of the queue.
type index interface {
	build(boxes []bounds)
	remove(box int32)
	appendBehind(dst []int32, front *bounds) []int32
}

// Sorter keeps its memory from one sort to the next. The zero value is ready.
type Sorter struct {
	boxes []bounds
	table table
	tree  tree
	// queue is a ring by box number. Its last entry stands for both ends.
	queue  []link
	rank   uint32 // that of the head
	behind []int32
	ranked []uint64
}

type link struct {
	previous, next int32
	// rank falls along the queue. It is 0 once the box has been at the head.
	rank uint32
}

// The rules move each box a few times. But where hundreds are piled on each tile
// they move nearly all for each one, and take the game minutes. Past this many
// moves, those that are left are drawn in the order of their centres.
const freeMoves, movesForEach = 1 << 22, 32

// Sort appends the boxes' numbers to dst, from back to front.
func (s *Sorter) Sort(dst []int32, boxes []Box) []int32 {
	if len(boxes) > mostInTable {
		return s.sort(dst, boxes, &s.tree)
	}
	return s.sort(dst, boxes, &s.table)
}

func (s *Sorter) sort(dst []int32, boxes []Box, waiting index) []int32 {
	s.boxes = pack(s.boxes, boxes)
	waiting.build(s.boxes)
	end := s.enqueue(len(boxes))
	for head := s.queue[end].next; head != end; head = s.queue[end].next {
		if s.queue[head].rank != 0 {
			s.queue[head].rank = 0
			waiting.remove(head)
			s.behind = waiting.appendBehind(s.behind[:0], &s.boxes[head])
			switch behind := s.behind; {
			case len(behind) == 0:
			case len(behind) == 1 && s.boxes[behind[0]].max.atMost(s.boxes[head].max) == guards:
				waiting.remove(behind[0])
				s.unlink(behind[0])
				dst = append(dst, behind[0])
			case int(s.rank) > freeMoves+movesForEach*len(boxes):
				return s.appendByDepth(dst, end)
			default:
				s.promote(behind, end)
				continue
			}
		}
		s.unlink(head)
		dst = append(dst, head)
	}
	return dst
}

// enqueue fills the queue, and returns the entry for its ends.
func (s *Sorter) enqueue(boxes int) int32 {
	end := int32(boxes)
	s.queue, s.rank = resize(s.queue, boxes+1), uint32(boxes)
	for i := range end + 1 {
		s.queue[i] = link{i - 1, i + 1, uint32(end - i)}
	}
	s.queue[0].previous, s.queue[end].next = end, 0
	return end
}

func (s *Sorter) unlink(box int32) {
	previous, next := s.queue[box].previous, s.queue[box].next
	s.queue[previous].next, s.queue[next].previous = next, previous
}

// promote moves boxes to the head of the queue, in reverse order.
func (s *Sorter) promote(boxes []int32, end int32) {
	s.ranked = s.ranked[:0]
	for _, box := range boxes {
		s.ranked = append(s.ranked, uint64(^s.queue[box].rank)<<32|uint64(box))
	}
	slices.Sort(s.ranked)
	for _, ranked := range s.ranked {
		box := int32(ranked)
		s.unlink(box)
		s.rank++
		head := s.queue[end].next
		s.queue[box] = link{end, head, s.rank}
		s.queue[head].previous, s.queue[end].next = box, box
	}
}

func (s *Sorter) appendByDepth(dst []int32, end int32) []int32 {
	drawn := len(dst)
	for box := s.queue[end].next; box != end; box = s.queue[box].next {
		dst = append(dst, box)
	}
	slices.SortFunc(dst[drawn:], func(a, b int32) int {
		return cmp.Or(cmp.Compare(s.boxes[a].depth, s.boxes[b].depth), cmp.Compare(a, b))
	})
	return dst
}
