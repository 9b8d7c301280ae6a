package load

import (
	"github.com/newgrf-go/newgrf/internal/contents"
	"github.com/newgrf-go/newgrf/resolve"
)

// noteTrackless records the vehicles that would be on sale if some set defined a track for them.
func (l *loader) noteTrackless() {
	for _, t := range l.vehicles.all {
		if t.owner == nil || !t.Kind.OnGround() || t.Tracks != 0 || !t.climates.Has(l.Climate) {
			continue
		}
		labels, table := t.rails, t.owner.env.RoadTable
		if t.Flags&resolve.FlagTram != 0 {
			table = t.owner.env.TramTable
		}
		if t.Kind == resolve.Road && t.road > 0 && int(t.road) <= len(table) {
			labels = table[t.road-1 : t.road]
		}
		if len(labels) > 0 {
			t.owner.Trackless = append(t.owner.Trackless, contents.Trackless{Vehicle: t.id, Needs: labels})
		}
	}
}
