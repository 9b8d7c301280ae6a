package main

import (
	"fmt"
	"strings"

	"github.com/newgrf-go/newgrf/internal/inspect/diff"
)

func (r *report) spriteDiff(result *diff.Report) {
	for _, b := range result.BaseSprites {
		r.line("%s: %s", b.Title(), b.Status)
	}
	for _, icon := range result.Icons {
		r.line("%s: %s", icon.Title(), icon.Status)
	}
}

// countThings counts vehicles, tile types and base sprites. It leaves out the sorts of which there are none.
func countThings(vehicles, tiles, baseSprites int) string {
	var counts []string
	for i, n := range [...]int{vehicles, tiles, baseSprites} {
		if n > 0 || i == 0 && tiles+baseSprites == 0 {
			counts = append(counts, count(n, [...]string{"vehicle", "tile type", "base sprite"}[i]))
		}
	}
	if last := len(counts) - 1; last > 0 {
		return fmt.Sprint(strings.Join(counts[:last], ", "), " and ", counts[last])
	}
	return counts[0]
}
