package diff

import (
	"cmp"
	"slices"

	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/tiles"
	"github.com/newgrf-go/newgrf/tile"
)

// tileType is one of a version's own.
type tileType struct {
	*tile.Type
	id tile.TypeID
}

func (v *version) tileTypes() (types []*tileType) {
	for _, id := range exhibit.Own(v.set.Tiles) {
		types = append(types, &tileType{v.set.Tiles.Type(id), id})
	}
	return types
}

func (v *version) wantsTile(t *tileType, options Options) bool {
	return t != nil && (options.Only == nil || options.OnlyTiles != nil && options.OnlyTiles(v.set, t.id))
}

// tileComparison holds what all the tile types' comparisons share.
type tileComparison struct {
	*comparison
	focus tiles.Focus
	// renumbered has the Kinds of which a type has another number now.
	renumbered map[tile.Kind]bool
}

// comparedTile is a tile type, whether or not it differs.
type comparedTile struct {
	Vehicle
	unfinished string
	steps      int
}

func (c *comparison) besidesVehicles(r *Report, options Options) error {
	if options.VehiclesOnly {
		return nil
	}
	if options.Only == nil {
		c.baseSprites(r)
		c.icons(r)
	}
	return c.tiles(r, options)
}

// TilesDiffer reports whether a tile type, a replaced base sprite or an icon does.
func (r *Report) TilesDiffer() bool { return len(r.Tiles)+len(r.BaseSprites)+len(r.Icons) > 0 }

func (c *comparison) tiles(r *Report, options Options) error {
	focus, err := tiles.NewFocus(c.after.set.Catalog, options.Focus)
	if err != nil {
		return err
	}
	t := &tileComparison{c, focus, map[tile.Kind]bool{}}
	pairs := pairUp(c.before.tileTypes(), c.after.tileTypes(), func(t *tileType) choose.Identity { return choose.IdentifyTile(t.Type) })
	for _, p := range pairs {
		if p[0] != nil && p[1] != nil && p[0].LocalID != p[1].LocalID {
			t.renumbered[p[0].Kind()] = true
		}
	}
	pairs = slices.DeleteFunc(pairs, func(p [2]*tileType) bool {
		return !c.before.wantsTile(p[0], options) && !c.after.wantsTile(p[1], options)
	})
	c.budget = newBudget(len(pairs), cmp.Or(options.Effort, 1))
	for i, found := range parallel.Map(pairs, t.compare, options.Progress) {
		if found.Status == Changed {
			r.TilesCompared++
			r.addTileDetails(pairs[i][0].Type, pairs[i][1].Type)
		}
		if found.Status != Changed || len(found.MakeUp)+len(found.Changes) > 0 {
			r.Tiles = append(r.Tiles, found.Vehicle)
		} else if found.unfinished != "" {
			r.Unfinished = append(r.Unfinished, choose.Unfinished{Identity: found.Identity, Why: found.unfinished})
		}
	}
	slices.SortStableFunc(r.Tiles, func(a, b Vehicle) int { return a.Compare(b.Identity) })
	return nil
}

func (r *Report) addTileDetails(old, latest *tile.Type) {
	was, is := choose.IdentifyTile(old), choose.IdentifyTile(latest)
	if _, isTrack := latest.Spec.(*tile.Track); isTrack {
		was.Number, was.GRFID = is.Number, is.GRFID // Saved games know it by its label.
	}
	if changes := identityChanges(was, is); changes != nil {
		r.Details = append(r.Details, Details{is, changes})
	}
}

func (c *tileComparison) compare(p [2]*tileType) *comparedTile {
	switch {
	case p[1] == nil:
		return &comparedTile{Vehicle: Vehicle{Identity: choose.IdentifyTile(p[0].Type), Status: Removed}}
	case p[0] == nil:
		return &comparedTile{Vehicle: Vehicle{Identity: choose.IdentifyTile(p[1].Type), Status: Added}}
	}
	found := &comparedTile{Vehicle: Vehicle{Identity: choose.IdentifyTile(p[1].Type), Status: Changed}, steps: c.mostSteps}
	var things [2]*tiles.Thing
	for i, v := range [...]*version{c.before, c.after} {
		var err error
		things[i], err = tiles.NewThing(v.set.Tiles, p[i].id)
		if err != nil {
			found.unfinished = err.Error()
			return found
		}
	}
	found.MakeUp = tileMakeUp(things[0], things[1])
	contents := newContents(c.comparison)
	toldTheLayout := false
	for _, s := range tiles.Subjects(c.focus, things[:]...) {
		// The number of a station's layout shows only if its foundations, which come first, go by that.
		asked := s.Site(subject.Before).Asked()
		if asked.Callback == feature.StationLayout.Number && !toldTheLayout {
			continue
		}
		(&question{comparedTile: found, contents: contents, subject: s}).compare()
		toldTheLayout = asked.Question == feature.ForFoundations && s.Reads(feature.SecondParam)
		if c.readsStaleNumbers(s, p[0].Kind()) {
			found.unfinished = "it reads the numbers of cargoes, track or other types, and those have changed"
		}
	}
	found.More = found.More || len(found.Changes) > 0 && found.unfinished != ""
	return found
}
