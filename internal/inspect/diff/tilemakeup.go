package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/tiles"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// This file compares what bears on a tile type's looks and is in no graph.

// trait is one such property, with its value in any form that prints.
type trait struct {
	name  string
	value any
}

func traitsOf(t *tile.Type) []trait {
	traits := []trait{{"animation", t.Animation}}
	if t.Graphics == nil || t.Kind() != tile.KindHouse {
		traits = append(traits, trait{"substitute", t.BuiltIn})
	} else {
		traits = append(traits, trait{"substitute", nil})
	}
	switch spec := t.Spec.(type) {
	case *tile.Object:
		return append(traits, trait{"flags", spec.Flags & (tile.ObjectNoFoundation | tile.ObjectTwoColours | tile.ObjectDrawsWater)})
	case *tile.House:
		return append(traits, trait{"random colours", spec.Colours})
	case *tile.RailStation:
		return append(traits, trait{"flags", []any{spec.Flags, spec.Waypoint}}, trait{"plans", spec.Plans}, trait{"pylons and wires", spec.Tiles})
	case *tile.RoadStop:
		return append(traits, trait{"flags", []any{spec.Hides, spec.Flags, spec.Waypoint}})
	case *tile.Track:
		traits = append(traits, trait{"label", spec.Label})
		return append(traits, trait{"base sprites", []any{spec.Family, spec.Fallback}}, trait{"flags", []any{spec.WholeJunctions, spec.PavedInDesert}})
	}
	return traits
}

// footprint has the type of each tile of each view.
func footprint(t *tiles.Thing) map[uint8]map[tile.Point]*tile.Type {
	views := map[uint8]map[tile.Point]*tile.Type{}
	for _, site := range t.Sites {
		if views[site.View] == nil {
			views[site.View] = map[tile.Point]*tile.Type{}
		}
		if site.Place.Question == probe.Layout {
			views[site.View][site.At] = site.Type
		}
	}
	return views
}

func tileMakeUp(before, after *tiles.Thing) (changes []string) {
	add := func(format string, args ...any) {
		if change := fmt.Sprintf(format, args...); !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	compared := map[[2]*tile.Type]bool{}
	compare := func(old, latest *tile.Type) {
		if compared[[2]*tile.Type{old, latest}] {
			return
		}
		compared[[2]*tile.Type{old, latest}] = true
		was := traitsOf(old)
		for i, is := range traitsOf(latest) {
			if fmt.Sprint(was[i].value) != fmt.Sprint(is.value) {
				add("other %s", is.name)
			}
		}
	}
	compare(before.Type(), after.Type())
	olds, news := footprint(before), footprint(after)
	if len(olds) != len(news) {
		add("the number of its views is %d, not %d", len(news), len(olds))
	}
	for _, view := range slices.Sorted(maps.Keys(olds)) {
		if news[view] != nil && !maps.EqualFunc(olds[view], news[view], func(_, _ *tile.Type) bool { return true }) {
			add("%s covers other tiles", cmp.Or(after.ViewWords(view), "it"))
		}
	}
	for _, site := range before.Sites {
		if latest := news[site.View][site.At]; latest != nil && site.Place.Question == probe.Layout {
			compare(site.Type, latest)
		}
	}
	return changes
}

// readsStaleNumbers reports whether a Subject has a knob whose values do not mean the same in both versions.
func (c *tileComparison) readsStaleNumbers(s *tiles.Subject, kind tile.Kind) bool {
	tables := func(v subject.Version) string {
		env := cmp.Or(s.Site(v).Type.Environment, new(resolve.Environment))
		return fmt.Sprint(env.RailTable, env.RoadTable, env.TramTable)
	}
	before, after := s.Site(subject.Before).Type, s.Site(subject.After).Type
	renumbered := c.renumbered[kind] || before.LocalID != after.LocalID
	cargoes := func(v *version) (labels []resolve.Label) {
		for _, cargo := range v.set.Catalog.Cargoes() {
			labels = append(labels, cargo.Label)
		}
		return labels
	}
	return s.Reads(feature.CargoSlot, feature.WaitingInSlot) && !slices.Equal(cargoes(c.before), cargoes(c.after)) ||
		renumbered && s.Reads(feature.LocalID, feature.HouseNumber, feature.HouseCount, feature.BuildingCount, feature.BuildingDistance) ||
		s.Reads(feature.RailNumber, feature.RoadNumber, feature.TramNumber, feature.TrackOnTile) && tables(subject.Before) != tables(subject.After)
}
