package resolve

import (
	"slices"

	"github.com/newgrf-go/newgrf/spriteset"
)

// shardSize is small enough that a shard of trains stays in the processor's
// cache between a Step's visits and its update, and that workers share evenly.
const shardSize = 256

// shard is a block of a Fleet's consists. Nothing that happens to its consists
// writes outside it, so workers can each take one.
type shard struct {
	world *World
	// consists has nil in the slots listed in free.
	consists []*Consist
	free     []uint16
	// firstNumber is that of the consist in slot 0.
	firstNumber int
	// watched has a bit for each clock that some consist may be watching.
	watched consistFlags

	// queue holds the vehicles to compare at the next update, and perhaps some that have left.
	queue []*Vehicle
	// changed and changes are the result of the last update.
	changed []*Vehicle
	changes []Change

	_ [64]byte // keeps workers on neighbouring shards off each other's cache lines
}

func (s *shard) elapse(clock gauge, by uint32) {
	if s.watched&(1<<clock) == 0 {
		return
	}
	s.watched &^= 1 << clock
	for _, c := range s.consists {
		if c != nil && c.is(1<<clock) {
			c.elapse(clock, by)
			s.watched |= c.flags & (1 << clock)
		}
	}
}

func (s *shard) step(r *Resolver, visit func(*Consist)) {
	if visit != nil {
		for _, c := range s.consists {
			if c != nil {
				visit(c)
			}
		}
	}
	// The list of changes takes the queue's memory, and gives it its own.
	queue, changes := s.queue, s.changes[:0]
	s.queue, s.changed = s.changed[:0], queue[:0]
	for _, v := range queue {
		if v.consist.home != s || v.state&isQueued == 0 {
			continue
		}
		if v.state &^= isQueued; !v.InView() || v.role == Shadow {
			continue
		}
		if change := r.refresh(v); change != 0 {
			s.changed, changes = append(s.changed, v), append(changes, change)
		}
	}
	s.changes = changes
}

// refresh brings a vehicle's remembered look up to date, and says how it differs.
func (r *Resolver) refresh(v *Vehicle) Change {
	was, now := v.shown(), v.pose(OnMap)
	var before, after [MaxLayers]Layer
	old, wasCustom := v.appendRemembered(before[:0], was), v.sets[0] != 0
	if v.state&isStale != 0 {
		r.repick(v, now.fill.Loading)
	}
	v.show(now)
	fresh, isCustom := v.appendRemembered(after[:0], now), v.sets[0] != 0

	var change Change
	if v.state&isReported == 0 {
		v.state |= isReported
		change = Appeared
	}
	if !slices.EqualFunc(old, fresh, func(a, b Layer) bool { return a.Recolour == b.Recolour }) {
		change |= NewRecolours
	}
	if wasCustom != isCustom || !slices.EqualFunc(old, fresh, func(a, b Layer) bool { return a.Sprite == b.Sprite }) {
		if wasCustom || isCustom {
			change |= NewCustomSprites
		}
		if !wasCustom || !isCustom {
			change |= NewBuiltInSprite
		}
	}
	if change&Appeared != 0 {
		return Appeared
	}
	return change
}

const poseLoading = 1 << 7

func (v *Vehicle) shown() pose {
	fill := spriteset.Fill{Load: v.shownLoad, Capacity: v.shownCapacity, Loading: v.shownPose&poseLoading != 0}
	return pose{fill, spriteset.Direction(v.shownPose &^ poseLoading)}
}

func (v *Vehicle) show(p pose) {
	v.shownLoad, v.shownCapacity = p.fill.Load, p.fill.Capacity
	v.shownPose = uint8(p.facing) | poseLoading*uint8(bit(p.fill.Loading))
}

// appendRemembered is Look with no lookup: it applies a pose to what was last picked.
func (v *Vehicle) appendRemembered(dst []Layer, p pose) []Layer {
	if v.sets[0] == 0 {
		return v.appendBuiltIn(dst, p, v.recolours[0])
	}
	sets, index := v.match.catalog.sets, v.spriteIndex(p.facing)
	for i := 0; i < MaxLayers && v.sets[i] != 0; i++ {
		subset, _ := sets[v.sets[i]-1].Pick(p.fill) // repick kept only those that have one
		dst = append(dst, Layer{subset.Sprite(index), v.recolours[i]})
	}
	return dst
}
