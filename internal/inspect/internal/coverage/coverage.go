// Package coverage finds what sets draw that the tools do not see.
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

// Gaps lists, by file, what the active sets draw that neither a search of their
// vehicles nor one of their tile types, icons and replaced sprites sees.
func Gaps(set *grf.Set) []choose.Unexamined {
	return gaps(set, nil, func(g contents.Graphics) bool { return !g.Kept })
}

// BesidesVehicles is Gaps for a search of only those. seen holds the game's own sprites whose replacements were examined.
func BesidesVehicles(set *grf.Set, seen map[spriteset.SpriteID]bool) []choose.Unexamined {
	first := map[int]int{}
	for _, id := range Replaced(set) {
		file, number, _ := set.Locate(id)
		if known, ok := first[file]; !seen[id] && (!ok || number < known) {
			first[file] = number
		}
	}
	return gaps(set, first, func(contents.Graphics) bool { return true })
}

// gaps takes, by file, the first replacement that was not seen.
func gaps(set *grf.Set, replacements map[int]int, isGap func(contents.Graphics) bool) []choose.Unexamined {
	all := []choose.Unexamined{}
	for i, record := range set.GRFs {
		if !record.Active {
			continue
		}
		left := slices.DeleteFunc(slices.Clone(record.Graphics), func(g contents.Graphics) bool { return !isGap(g) })
		if sprite, ok := replacements[i]; ok {
			left = append(left, contents.Graphics{Sprite: sprite, Of: replaced})
		}
		slices.SortStableFunc(left, func(a, b contents.Graphics) int { return cmp.Compare(a.Sprite, b.Sprite) })
		for _, g := range left {
			all = append(all, choose.Unexamined{File: record.File, Sprite: g.Sprite, What: g.Of})
		}
	}
	return all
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

// Replaced returns the game's sprites for which sets have others, in order.
func Replaced(set *grf.Set) (ids []spriteset.SpriteID) {
	hasVehicles := len(choose.Own(set.Catalog)) > 0
	for id := range spriteset.SpriteID(replaceable) {
		if _, _, ok := set.Locate(id); !ok || set.Catalog.Replaced(id) == id {
			continue
		}
		// A map past the game's own sprites shows only on what asks for it, and is examined with that.
		if _, err := set.RecolourMap(resolve.Recolour(id)); err != nil || id < originalSprites || !hasVehicles {
			ids = append(ids, id)
		}
	}
	return ids
}

// Icons returns the sprites that active sets give to the game's cargoes.
func Icons(set *grf.Set) map[resolve.Label]spriteset.SpriteID {
	icons := map[resolve.Label]spriteset.SpriteID{}
	for _, record := range set.GRFs {
		for _, icon := range record.Icons {
			if cargo := set.Catalog.Cargo(icon.Cargo); record.Active && cargo != nil && !cargo.Unused {
				icons[cargo.Label] = icon.Sprite
			}
		}
	}
	return icons
}
