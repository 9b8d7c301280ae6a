package graphs

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
)

// TriggerFinder remembers the sets that it has looked at. It must be made before use.
type TriggerFinder map[cargoset.CargoSet]cargoset.Trigger

// Triggers returns the events for which a walk of a valid graph could have any effect:
// those of its Random sets, or all if it stores permanently.
func (f TriggerFinder) Triggers(set cargoset.CargoSet) (events cargoset.Trigger) {
	const all = ^cargoset.Trigger(0)
	switch set := set.(type) {
	case *cargoset.Random:
		events = set.Triggers
		if set.NeedsAll && events == 0 {
			return all
		}
	case *cargoset.Switch:
		if slices.ContainsFunc(set.Terms, func(t cargoset.Term) bool { return t.Op == arith.StorePermanent }) {
			return all
		}
	default:
		return 0
	}
	if known, ok := f[set]; ok {
		return known
	}
	for child := range Children(set) {
		events |= f.Triggers(child)
	}
	f[set] = events
	return events
}
