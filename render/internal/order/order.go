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

import "slices"

// Box holds its first and last coordinates along each axis. One that has no
// thickness ends before it starts.
type Box struct{ Min, Max [3]int32 }

// Sorter keeps its memory from one sort to the next. The zero value is ready.
type Sorter struct {
	waiting tree // the boxes that have not been at the head
	// queue is a ring by box number. Its last entry stands for both ends.
	queue  []link
	rank   uint32 // that of the head
	behind []uint64
}

type link struct {
	previous, next int32
	// rank falls along the queue.
	rank uint32
}

// Sort appends the boxes' numbers to dst, from back to front.
func (s *Sorter) Sort(dst []int32, boxes []Box) []int32 {
	s.waiting.build(boxes)
	end := s.enqueue(len(boxes))
	for head := s.queue[end].next; head != end; head = s.queue[end].next {
		front, first := s.waiting.take(head)
		var behind []int32
		if first {
			behind = s.waiting.behind(front)
		}
		switch {
		case len(behind) == 1 && s.waiting.endsWithin(behind[0], front):
			s.waiting.take(behind[0])
			s.unlink(behind[0])
			dst = append(dst, behind[0])
		case len(behind) > 0:
			s.promote(behind, end)
			continue
		}
		s.unlink(head)
		dst = append(dst, head)
	}
	return dst
}

// enqueue fills the queue, and returns the entry for its ends.
func (s *Sorter) enqueue(boxes int) int32 {
	end := int32(boxes)
	s.queue, s.rank = s.queue[:0], uint32(boxes)
	for i := range end + 1 {
		s.queue = append(s.queue, link{i - 1, i + 1, uint32(end - i)})
	}
	s.queue[0].previous, s.queue[end].next = end, 0
	return end
}

func (s *Sorter) unlink(box int32) {
	l := s.queue[box]
	s.queue[l.previous].next, s.queue[l.next].previous = l.next, l.previous
}

// promote moves boxes to the head of the queue, in reverse order.
func (s *Sorter) promote(boxes []int32, end int32) {
	s.behind = s.behind[:0]
	for _, box := range boxes {
		s.behind = append(s.behind, uint64(s.queue[box].rank)<<32|uint64(box))
	}
	slices.Sort(s.behind)
	for _, ranked := range slices.Backward(s.behind) {
		box := int32(ranked)
		s.unlink(box)
		s.rank++
		head := s.queue[end].next
		s.queue[box] = link{end, head, s.rank}
		s.queue[head].previous, s.queue[end].next = box, box
	}
}
