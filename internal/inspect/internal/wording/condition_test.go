package wording

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWaysThatReadAlikeAreJoined(t *testing.T) {
	for given, want := range map[string]string{
		"coal, at random (3 in 4); coal, at random (1 in 4)":    "coal, at random",
		"coal, reversed; coal, not reversed":                    "coal",
		"coal, reversed; mail; coal, not reversed; coal":        "mail; coal",
		"coal, reversed; mail, not reversed":                    "coal, reversed; mail, not reversed",
		"coal, at random (1 in 2); mail, at random (1 in 4)":    "coal, at random (1 in 2); mail, at random (1 in 4)",
		"flipped, reversed; not flipped; flipped, not reversed": "",
	} {
		var ways [][]string
		for way := range strings.SplitSeq(given, "; ") {
			ways = addClauses(ways, strings.Split(way, ", "))
		}
		var got []string
		for _, clauses := range ways {
			got = append(got, strings.Join(clauses, ", "))
		}
		if diff := cmp.Diff(want, strings.Join(got, "; ")); diff != "" {
			t.Errorf("%s: %s", given, diff)
		}
	}
}
