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
		labels := t.rails
		if label, named := t.roadLabel(); named {
			labels = []resolve.Label{label}
		}
		if len(labels) > 0 {
			t.owner.Trackless = append(t.owner.Trackless, contents.Trackless{Vehicle: t.id, Needs: labels})
		}
	}
}
