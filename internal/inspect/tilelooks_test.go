package inspect_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/inspect"
)

func TestTileConditions(t *testing.T) {
	vague := regexp.MustCompile(`depending on|on slope \d|with 1 (tiles|platforms)|or others`)
	for name, wanted := range map[string][]string{
		"stations": {
			"for example along NE–SW: with 67 to 133 units of passengers waiting; or with up to 2147 units of mail waiting",
			"for example along NE–SW, random choice 4",
		},
		"industries": {"layout 1 tile (0, 0) or 7 others, finished", "layout 1 tile (0, 0) or layout 2 tile (1, 2), finished"},
	} {
		set, err := grf.Load(grf.Options{}, grf.Path("../../testdata/grf/"+name+".grf"))
		if err != nil {
			t.Fatal(err)
		}
		defer set.Close()
		types, err := inspect.TileLooks(set, exhibit.Own(set.Tiles), nil, 1, nil)
		if err != nil {
			t.Fatal(err)
		}
		var all []string
		for _, thing := range types {
			for _, look := range thing.Looks {
				all = append(all, look.Condition)
				if vague.MatchString(look.Condition) {
					t.Errorf("%s: %s", thing.Title(), look.Condition)
				}
			}
		}
		for _, want := range wanted {
			if !slices.Contains(all, want) {
				t.Errorf("%s has no look %q", name, want)
			}
		}
	}
}
