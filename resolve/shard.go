package resolve

import "slices"

// shardSize is small enough that a shard of trains stays in the processor's
// cache between a Step's visits and its update, and that workers share evenly.
const shardSize = 1024

// shard is a block of a Fleet's consists. Nothing that happens to its consists
// writes outside it, so workers can each take one.
type shard struct {
	world *World
	// consists has nil in free slots, none of which is before firstFree, and count others.
	consists         []*Consist
	count, firstFree int
	// departed counts the consists that have left since the lists below were last rid of their vehicles.
	departed int
	// firstNumber is that of the consist in slot 0.
	firstNumber int
	// watched has a bit for each clock that some consist may be watching.
	watched consistFlags

	// queue holds the vehicles to compare at the next update, and perhaps some that have left.
	queue []*Vehicle
	// moved holds the consists whose moves are to be checked first, and again perhaps some that have left.
	moved []*Consist
	// changed and changes are the result of the last update.
	changed []*Vehicle
	changes []Change

	_ [64]byte // keeps workers on neighbouring shards off each other's cache lines
}

func (s *shard) freeSlot() int {
	for s.firstFree < len(s.consists) && s.consists[s.firstFree] != nil {
		s.firstFree++
	}
	return s.firstFree
}

func (s *shard) admit(c *Consist, slot int) {
	for len(s.consists) <= slot {
		s.consists = append(s.consists, nil)
	}
	s.consists[slot] = c
	s.count++
	c.home, c.slot = s, uint16(slot)
	c.flags |= inFleet
}

func (s *shard) vacate(slot int) {
	s.consists[slot] = nil
	s.firstFree = min(s.firstFree, slot)
	s.count--
	s.departed++
	if s.count == 0 {
		s.consists, s.firstFree = nil, 0
	}
	// Waiting until as many have left as remain keeps the cost of each removal constant.
	if s.departed >= s.count {
		s.shrink()
	}
}

// shrink replaces the lists with ones that hold only the shard's own vehicles.
func (s *shard) shrink() {
	s.moved = slices.DeleteFunc(s.moved, func(c *Consist) bool { return c.home != s })
	queue, changed, changes := s.queue, s.changed, s.changes
	s.queue, s.changed, s.changes, s.departed = nil, nil, nil, 0
	for _, v := range queue {
		if v.consist.home == s {
			s.queue = append(s.queue, v)
		}
	}
	for i, v := range changed {
		if v.consist.home == s {
			s.changed, s.changes = append(s.changed, v), append(s.changes, changes[i])
		}
	}
}

func (s *shard) elapse(clock gauge, by uint32) {
	if s.watched&(1<<clock) == 0 {
		return
	}
	s.watched &^= 1 << clock
	for _, c := range s.consists {
		if c != nil && c.is(1<<clock) {
			if left := &c.slack[clock-tickClock]; by > uint32(*left) {
				c.expire(clock)
			} else {
				*left -= uint16(by)
				s.watched |= 1 << clock
			}
		}
	}
}

func (s *shard) step(r *Resolver, visit func(from, to int)) {
	if visit != nil && s.count > 0 {
		visit(s.firstNumber, s.firstNumber+len(s.consists))
	}
	s.checkMoves()
	// The list of changes takes the queue's memory, and gives it its own.
	// All three grow together, so that a steady tick never allocates.
	queue := s.queue
	if cap(s.changed) < cap(queue) {
		s.changed, s.changes = make([]*Vehicle, 0, cap(queue)), make([]Change, 0, cap(queue))
	}
	changes := s.changes[:0]
	s.queue, s.changed = s.changed[:0], queue[:0]
	for _, v := range queue {
		if v.consist.home != s || v.state&isQueued == 0 {
			continue
		}
		v.state &^= isQueued
		if !v.InView() || v.role == Shadow {
			continue
		}
		if change := r.refresh(v); change != 0 {
			s.changed, changes = append(s.changed, v), append(changes, change)
		}
	}
	s.changes = changes
	if s.departed > 0 {
		// What earlier updates left past the lists' ends would keep removed consists alive.
		clear(s.queue[:cap(s.queue)])
		clear(s.changed[len(s.changed):cap(s.changed)])
		s.departed = 0
	}
}

func (s *shard) checkMoves() {
	for _, c := range s.moved {
		if c.home == s && c.is(hasMoved) {
			c.checkMoves()
		}
	}
	clear(s.moved)
	s.moved = s.moved[:0]
}

// refresh brings a vehicle's remembered look up to date, and says how it differs.
func (r *Resolver) refresh(v *Vehicle) Change {
	was, now := pose{v.shownShare, v.shownBits}, v.pose(OnMap)
	v.shownShare, v.shownBits = now.share, now.bits
	before := &v.picked
	if v.state&isStale != 0 {
		r.before, before = v.picked, &r.before
		r.repick(v, now.loading())
	}
	switch {
	case v.state&isReported == 0:
		v.state |= isReported
		return Appeared
	case before.sets[0] == 0 || v.sets[0] == 0:
		return v.compareWithBuiltIn(before, was, now)
	}
	var change Change
	stages := &r.stages
	for i := 0; i < MaxLayers && before.sets[i]|v.sets[i] != 0; i++ {
		if before.sets[i] == 0 || v.sets[i] == 0 {
			return NewCustomSprites | NewRecolours
		}
		change |= NewCustomSprites * Change(bit(stages.spriteOf(before.sets[i], was) != stages.spriteOf(v.sets[i], now)))
		change |= NewRecolours * Change(bit(before.recolours[i] != v.recolours[i]))
	}
	return change
}

// compareWithBuiltIn is for a vehicle that had no custom sprites, or has none now.
func (v *Vehicle) compareWithBuiltIn(before *picked, was, now pose) (change Change) {
	if before.sets[0] != v.sets[0] {
		return NewCustomSprites | NewBuiltInSprite | NewRecolours
	}
	var room [2]Layer
	if both := v.appendBuiltIn(v.appendBuiltIn(room[:0], was, before.recolours[0]), now, v.recolours[0]); len(both) == 2 {
		change |= NewBuiltInSprite * Change(bit(both[0].Sprite != both[1].Sprite))
		change |= NewRecolours * Change(bit(both[0].Recolour != both[1].Recolour))
	}
	return change
}

// appendRemembered is Look with no lookup: it applies a pose to what was last picked.
func (v *Vehicle) appendRemembered(dst []Layer, p pose) []Layer {
	if v.sets[0] == 0 {
		return v.appendBuiltIn(dst, p, v.recolours[0])
	}
	stages := &v.match.catalog.stages
	for i := 0; i < MaxLayers && v.sets[i] != 0; i++ {
		dst = append(dst, Layer{stages.spriteOf(v.sets[i], p), v.recolours[i]})
	}
	return dst
}
