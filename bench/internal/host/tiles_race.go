package host

import (
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// race is the library's side of a race on tiles. bench/tiles.md has its rules.
func (l *landscape) race(q line) (result timingAnswer, err error) {
	r, err := decode[struct {
		Places      []point
		Ticks, Runs int
	}](q)
	if err != nil {
		return result, err
	}
	l.keepLooks()
	// A game keeps its Looks by place.
	width := l.m.Area().South.X + 1
	kept := make([]*tile.Look, width*width)
	places := make([]tile.Point, len(r.Places))
	for i, p := range r.Places {
		places[i] = p.tile()
		if l.siteAt[places[i]] == nil {
			return result, fmt.Errorf("tile %v was not built", places[i])
		}
	}
	for _, s := range l.sites {
		kept[s.at.Y*width+s.at.X] = &s.kept
	}
	run := func(changed func(tile.Point)) {
		for range r.Ticks {
			l.dice = dice(l.m.Ticks()) * 2654435761
			l.m.Tick()
			for at, look := range l.m.Changed() {
				if to := kept[at.Y*width+at.X]; to != nil {
					look.Layout = append(to.Layout[:0], look.Layout...)
					*to = look
				}
				if changed != nil {
					changed(at)
				}
			}
		}
	}

	run(func(at tile.Point) {
		if _, raced := slices.BinarySearchFunc(places, at, byRows); raced {
			result.Changes++
		}
	})
	runtime.GC()
	layout := make(spriteset.Layout, 0, 256)
	result.Resolve = l.median(func() time.Duration {
		start := time.Now()
		for _, at := range places {
			l.m.Look(layout, at)
		}
		return time.Since(start)
	}) / float64(len(places))
	runtime.GC()
	runs := make([]time.Duration, max(r.Runs, 1))
	for i := range runs {
		start := time.Now()
		run(nil)
		runs[i] = time.Since(start)
	}
	slices.Sort(runs)
	result.Tick = float64(runs[len(runs)/2]) / float64(len(places)*r.Ticks)
	return result, nil
}
