package exhibit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// wholeKinds are those that can be built, in the order that they are shown.
var wholeKinds = []tile.Kind{
	tile.KindRail, tile.KindRoad, tile.KindTram, tile.KindStation, tile.KindRoadStop,
	tile.KindAirport, tile.KindIndustry, tile.KindHouse, tile.KindObject,
}

// Own returns the whole things that the game offers and that a set defines or
// redraws. They go by Kind, and then by class as in a build menu.
func Own(c *tile.Catalog) (own []tile.TypeID) {
	isOfSet := func(id tile.TypeID) bool { return c.Type(id).Environment != nil }
	classes := map[resolve.Label]int{}
	for id, t := range c.Types() {
		if t.Disabled || !slices.Contains(wholeKinds, t.Kind()) || !slices.ContainsFunc(Parts(c, id), isOfSet) {
			continue
		}
		own = append(own, id)
		classes[t.Class] = cmp.Or(classes[t.Class], len(own))
	}
	slices.SortStableFunc(own, func(a, b tile.TypeID) int {
		p, q := c.Type(a), c.Type(b)
		byKind := slices.Index(wholeKinds, p.Kind()) - slices.Index(wholeKinds, q.Kind())
		return cmp.Or(byKind, classes[p.Class]-classes[q.Class])
	})
	return own
}

// Parts returns a Type and those of its tiles, each once.
func Parts(c *tile.Catalog, id tile.TypeID) []tile.TypeID {
	parts := []tile.TypeID{id}
	if house, ok := c.Type(id).Spec.(*tile.House); ok {
		parts = append(parts, house.Others...)
	}
	for _, plan := range plans(c.Type(id)) {
		for _, t := range plan {
			if !t.Water {
				parts = append(parts, t.Type)
			}
		}
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}

// plans returns the layouts of a thing whose tiles are Types of their own.
func plans(t *tile.Type) (all [][]tile.PlanTile) {
	switch spec := t.Spec.(type) {
	case *tile.Industry:
		return spec.Layouts
	case *tile.Airport:
		for _, layout := range spec.Layouts {
			all = append(all, layout.Tiles)
		}
	}
	return all
}

// Graphs returns the root of each of one Type's graphs. A station's Layouts are among them.
func Graphs(t *tile.Type) []cargoset.CargoSet {
	roots := []cargoset.CargoSet{t.Graphics, t.Menu}
	if waiting := waitingCargo(t); waiting != nil {
		roots = append(roots, waiting.NoCargo)
		for _, cargo := range slices.Sorted(maps.Keys(waiting.ByCargo)) {
			roots = append(roots, waiting.ByCargo[cargo])
		}
	}
	switch spec := t.Spec.(type) {
	case *tile.Track:
		for _, part := range slices.Sorted(maps.Keys(spec.Parts)) {
			roots = append(roots, spec.Parts[part].Graphics)
		}
	case *tile.RailStation:
		for _, layout := range spec.Layouts {
			if layout != nil {
				roots = append(roots, layout)
			}
		}
	}
	return slices.DeleteFunc(roots, func(root cargoset.CargoSet) bool { return root == nil })
}

// waitingCargo returns nil for a Type at which no cargo waits.
func waitingCargo(t *tile.Type) *tile.WaitingCargo {
	switch spec := t.Spec.(type) {
	case *tile.RailStation:
		return &spec.WaitingCargo
	case *tile.RoadStop:
		return &spec.WaitingCargo
	}
	return nil
}

// IsWaypoint reports whether a Type is one, for trains or on a road.
func IsWaypoint(t *tile.Type) bool {
	switch spec := t.Spec.(type) {
	case *tile.RailStation:
		return spec.Waypoint
	case *tile.RoadStop:
		return spec.Waypoint
	}
	return false
}

// Years returns the first and last in which the game offers a Type. Either is 0 if there is none.
func Years(t *tile.Type) (from, until int) {
	switch spec := t.Spec.(type) {
	case *tile.Object:
		from, until = spec.From.Year(), spec.Until.Year()
	case *tile.House:
		from, until = spec.From, spec.Until
	case *tile.Airport:
		from, until = int(spec.FirstYear), int(spec.LastYear)
	}
	// Sets write "always" in several ways, and the game takes an end before the start for none.
	const never = 5000
	if until <= from || until >= never {
		until = 0
	}
	if from <= 1 {
		from = 0
	}
	return from, until
}

// Cargoes returns those that an industry takes and makes, or that a station has graphics for.
func Cargoes(c *tile.Catalog, t *tile.Type) (labels []resolve.Label) {
	if industry, ok := t.Spec.(*tile.Industry); ok {
		labels = slices.Concat(industry.Inputs, industry.Outputs)
	}
	if waiting := waitingCargo(t); waiting != nil {
		for _, cargo := range slices.Sorted(maps.Keys(waiting.ByCargo)) {
			labels = append(labels, c.Game().Cargo(cargo).Label)
		}
	}
	seen := map[resolve.Label]bool{"": true}
	return slices.DeleteFunc(labels, func(label resolve.Label) bool {
		repeated := seen[label]
		seen[label] = true
		return repeated
	})
}
