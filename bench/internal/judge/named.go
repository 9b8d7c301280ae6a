package judge

import (
	"maps"
	"slices"
)

// named holds a line's answers in each category, by what was asked.
type named map[Category]map[string]any

func compareNamed(want, got named, check check) {
	for _, c := range slices.Sorted(maps.Keys(want)) {
		for _, what := range slices.Sorted(maps.Keys(want[c])) {
			check(c, what, want[c][what], got[c][what])
		}
	}
}
