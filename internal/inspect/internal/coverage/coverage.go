// Package coverage finds what sets draw that a search of their vehicles does not see.
package coverage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/contents"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

const (
	replaced = "replaced base sprites"
	// originalSprites counts the sprites of a base set's main file.
	originalSprites = 4896
	// replaceable counts the numbers that an Action A can name.
	replaceable = 1<<16 + 255
)

// Gaps lists what the active sets draw besides vehicles, by file. seen holds
// those of the game's own sprites whose replacements were examined.
func Gaps(set *grf.Set, seen map[spriteset.SpriteID]bool) []choose.Unexamined {
	first := firstReplacements(set, seen)
	gaps := []choose.Unexamined{}
	for i, record := range set.GRFs {
		if !record.Active {
			continue
		}
		all := slices.Clone(record.Graphics)
		if sprite, ok := first[i]; ok && !slices.ContainsFunc(all, func(g contents.Graphics) bool { return g.Of == replaced }) {
			all = append(all, contents.Graphics{Sprite: sprite, Of: replaced})
		}
		slices.SortStableFunc(all, func(a, b contents.Graphics) int { return cmp.Compare(a.Sprite, b.Sprite) })
		for _, g := range all {
			gaps = append(gaps, choose.Unexamined{File: record.File, Sprite: g.Sprite, What: g.Of})
		}
	}
	return gaps
}

// Trackless returns the vehicles of active sets that cannot be searched because the game has no track for them.
func Trackless(set *grf.Set) map[resolve.VehicleTypeID]choose.Unfinished {
	all := map[resolve.VehicleTypeID]choose.Unfinished{}
	for _, record := range set.GRFs {
		for i := 0; record.Active && i < len(record.Trackless); i++ {
			var labels []string
			for _, label := range record.Trackless[i].Needs {
				labels = append(labels, label.String())
			}
			id := record.Trackless[i].Vehicle
			why := "no loaded set defines the track " + strings.Join(labels, " or ")
			all[id] = choose.Unfinished{Identity: choose.Identify(set.Catalog.VehicleType(id)), Why: why}
		}
	}
	return all
}

// firstReplacements returns, by file, the first sprite that stands in for one of the game's and was not seen.
func firstReplacements(set *grf.Set, seen map[spriteset.SpriteID]bool) map[int]int {
	hasVehicles := len(choose.Own(set.Catalog)) > 0
	first := map[int]int{}
	for id := range spriteset.SpriteID(replaceable) {
		file, number, ok := set.Locate(id)
		if !ok || seen[id] || set.Catalog.Replaced(id) == id {
			continue
		}
		// A map past the game's own sprites shows only on what asks for it, and is examined with that.
		if _, err := set.RecolourMap(resolve.Recolour(id)); err == nil && id >= originalSprites && hasVehicles {
			continue
		}
		if known, ok := first[file]; !ok || number < known {
			first[file] = number
		}
	}
	return first
}
