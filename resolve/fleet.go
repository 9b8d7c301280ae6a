package resolve

import (
	"errors"
	"iter"
	"sync"
	"sync/atomic"
)

// Fleet is a World that keeps the look on the map of each vehicle added to it.
//
// Change vehicles through their own methods, and call [Fleet.Update] once a
// tick. It looks a vehicle up again only when something that its look depended
// on has left the range in which that look holds.
type Fleet struct {
	*World

	shards []*shard
	// firstWithRoom is where the search for a free slot starts.
	firstWithRoom int

	// helpers are the goroutines that work beside the caller's, each bound to its own Resolver.
	helpers   []func()
	visit     func(from, to int)
	nextShard atomic.Int64
	working   sync.WaitGroup
}

// NewFleet returns an empty Fleet in a new World.
func (c *Catalog) NewFleet() *Fleet {
	f := &Fleet{World: c.NewWorld()}
	f.fleet = f
	return f
}

// Add starts keeping the looks of a consist, which must be from this Fleet's World
// and not empty. The next update lists its vehicles. Adding it again does nothing.
func (f *Fleet) Add(c *Consist) error {
	if err := c.check(); err != nil {
		return err
	}
	if c.home.world != f.World {
		return errors.New("the consist belongs to another World")
	}
	if !c.is(inFleet) {
		f.admit(c)
		c.invalidate()
	}
	return nil
}

// admit gives a consist the lowest free number.
func (f *Fleet) admit(c *Consist) {
	for f.firstWithRoom < len(f.shards) && f.shards[f.firstWithRoom].count == shardSize {
		f.firstWithRoom++
	}
	s := f.shard(f.firstWithRoom)
	s.admit(c, s.freeSlot())
}

// addAs is Add with a Number that is free, for a consist that is in no Fleet.
func (f *Fleet) addAs(number int, c *Consist) {
	f.shard(number/shardSize).admit(c, number%shardSize)
	c.invalidate()
}

// shard makes the shard, and all before it, if need be.
func (f *Fleet) shard(n int) *shard {
	for len(f.shards) <= n {
		f.shards = append(f.shards, &shard{world: f.World, firstNumber: len(f.shards) * shardSize})
	}
	return f.shards[n]
}

// Remove stops keeping the looks of a consist, and lets go of its memory. It
// does nothing if the consist is not in the Fleet.
func (f *Fleet) Remove(c *Consist) {
	if c == nil || !c.is(inFleet) || c.home.world != f.World {
		return
	}
	s := c.home
	f.firstWithRoom = min(f.firstWithRoom, s.firstNumber/shardSize)
	c.home, c.speedHolds = &f.outside, anySpan
	c.flags &= isLoading | isReversed
	for _, v := range c.vehicles {
		v.leaveShard()
	}
	s.vacate(int(c.slot))
}

// Number returns a consist's number in its Fleet, or -1 if it is in none.
// Numbers are small and do not change, so a host can index its own data by
// them. A consist that is added gets the lowest that is free.
func (c *Consist) Number() int {
	if !c.is(inFleet) {
		return -1
	}
	return c.home.firstNumber + int(c.slot)
}

// Consist returns the consist with a Number, or nil if there is none.
func (f *Fleet) Consist(number int) *Consist {
	shard, slot := number/shardSize, number%shardSize
	if number < 0 || shard >= len(f.shards) || slot >= len(f.shards[shard].consists) {
		return nil
	}
	return f.shards[shard].consists[slot]
}

// Consists yields the Fleet's consists in order of Number.
func (f *Fleet) Consists() iter.Seq[*Consist] {
	return func(yield func(*Consist) bool) {
		for _, s := range f.shards {
			for _, c := range s.consists {
				if c != nil && !yield(c) {
					return
				}
			}
		}
	}
}

// Layers appends to dst what [Resolver.Look] would for the map. It is right at
// any time, and needs no lookup if the vehicle was in view at the last update
// and nothing that its look depends on has changed since.
func (f *Fleet) Layers(dst []Layer, v *Vehicle) []Layer {
	f.mustOwn(v)
	if v.state&(isStale|isReported) != isReported || v.consist.is(hasMoved) && v.dependsOn(aspectSpacing|aspectPosition) {
		return f.Look(dst, v, OnMap)
	}
	if n := len(dst); v.sets[0] != 0 && v.sets[1] == 0 && v.role != Rotor && n < cap(dst) {
		// Most vehicles come this way, which makes no call.
		dst = dst[:n+1]
		dst[n] = Layer{f.stages.spriteOf(v.sets[0], v.ownPose()), v.recolours[0]}
		return dst
	}
	return v.appendRemembered(dst, v.pose(OnMap))
}

// mostWorkers is more than can help.
const mostWorkers = 256

// SetWorkers sets how many goroutines an update uses, the caller's included,
// from 1, the default, to 256. More pay off from some tens of thousands of vehicles.
func (f *Fleet) SetWorkers(n int) {
	f.helpers = nil
	for range min(max(n, 1), mostWorkers) - 1 {
		r := f.NewResolver()
		f.helpers = append(f.helpers, func() {
			defer f.working.Done()
			f.work(r)
		})
	}
}

// Update brings the looks up to date, and returns the vehicles in view that
// look different from when they were last listed. Shadows are never listed.
func (f *Fleet) Update() Changes { return f.Step(nil) }

// Step is Update, with the host's own work for the tick shared out too. It
// calls visit for one range of [Consist.Number] after another, from up to but
// not including to, and updates those consists while they are still in the
// processor's cache. With several workers, visit runs on all of them at once.
//
// So visit may read and set the running state of the consists in its range, and
// no more: no lookups, no triggers, and no change to any make-up.
func (f *Fleet) Step(visit func(from, to int)) Changes {
	helpers := f.helpers[:min(len(f.helpers), max(len(f.shards)-1, 0))]
	f.visit = visit
	f.nextShard.Store(0)
	f.working.Add(len(helpers))
	for _, help := range helpers {
		go help()
	}
	f.work(&f.Resolver)
	f.working.Wait()
	f.visit = nil
	return Changes{f}
}

func (f *Fleet) work(r *Resolver) {
	// Runs of neighbouring shards lie together in memory, and keep the counter quiet.
	run := int64(max(len(f.shards)/(16*(len(f.helpers)+1)), 1))
	for {
		end := f.nextShard.Add(run)
		if end-run >= int64(len(f.shards)) {
			return
		}
		for _, s := range f.shards[end-run : min(end, int64(len(f.shards)))] {
			s.step(r, f.visit)
		}
	}
}

func (f *Fleet) elapse(clock gauge, by uint32) {
	for _, s := range f.shards {
		s.elapse(clock, by)
	}
}

func (f *Fleet) globalSupplied() {
	for c := range f.Consists() {
		if c.is(watchesSupplied) {
			c.notifyAll(aspectRunning)
		}
	}
}

// Change says how a vehicle's look differs.
type Change uint8

// The ways. Appeared comes alone. A change in the number of layers, or between
// custom and built-in sprites, counts as new recolours too.
const (
	Appeared Change = 1 << iota // it has not been listed before
	NewCustomSprites
	NewBuiltInSprite
	NewRecolours
)

// Changes is the result of an update. It is valid until the next one, but may
// leave out vehicles that have been removed or uncoupled since.
type Changes struct{ fleet *Fleet }

// Len returns how many vehicles look different.
func (c Changes) Len() (n int) {
	for _, s := range c.fleet.shards {
		n += len(s.changed)
	}
	return n
}

// All yields the vehicles that look different. The order depends only on the calls made to the Fleet.
func (c Changes) All() iter.Seq2[*Vehicle, Change] {
	return func(yield func(*Vehicle, Change) bool) {
		for _, s := range c.fleet.shards {
			changed, changes := s.changed, s.changes // yield may remove consists, and so replace these
			for i, v := range changed {
				if !yield(v, changes[i]) {
					return
				}
			}
		}
	}
}
