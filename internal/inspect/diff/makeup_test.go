package diff_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect/diff"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
)

// coach returns a set that gives the game's first coach some callback flags, and
// answers callback 36 for one property with a variable, masked.
func coach(t *testing.T, flags, property, variable, mask byte) *grf.Set {
	const id = 0x1B
	var actions []rawgrf.Sprite
	for _, action := range [][]byte{
		{0x08, 8, 'T', 'E', 'S', 'T', 0, 0},
		{0x00, 0, 2, 1, id, 0x12, 0xFD, 0x1E, flags},
		{0x02, 0, 1, 0x81, variable, 0, mask, 0, 0, 0x80},
		{0x02, 0, 2, 0x81, 0x10, 0, 0xFF, 1, 1, 0, property, property, 0xFF, 0},
		{0x02, 0, 3, 0x81, 0x0C, 0, 0xFF, 1, 2, 0, 0x36, 0x36, 0xFF, 0},
		{0x03, 0, 1, id, 0, 3, 0},
	} {
		actions = append(actions, rawgrf.Sprite{Pseudo: action})
	}
	return load(t, grf.Bytes("coach.grf", rawgrf.File(2, actions...)))
}

func TestChangesThatNoOneStateShowsInBothVersions(t *testing.T) {
	const articulated, capacity, length, constant, age = 0x10, 0x14, 0x21, 0x1A, 0xC0
	for name, c := range map[string]struct {
		before, after *grf.Set
		makeUp        []string
		unfinished    bool
	}{
		"flipping":         {before: coach(t, 0, 0, constant, 0), after: coach(t, articulated, 0, constant, 0), makeUp: []string{"it can no longer be flipped"}},
		"another capacity": {before: coach(t, 0, capacity, constant, 5), after: coach(t, 0, capacity, constant, 9)},
		"no capacity":      {before: coach(t, 0, capacity, constant, 5), after: coach(t, 0, capacity, constant, 0), makeUp: []string{"part 1 no longer has room for PASS"}},
		"capacity by age":  {before: coach(t, 0, capacity, age, 1), after: coach(t, 0, capacity, age, 2), unfinished: true},
		"length by age":    {before: coach(t, 0, length, constant, 0), after: coach(t, 0, length, age, 1), unfinished: true},
	} {
		report, err := diff.Compare(c.before, c.after, diff.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var makeUp []string
		for _, v := range report.Vehicles {
			makeUp = append(makeUp, v.MakeUp...)
		}
		if d := cmp.Diff(c.makeUp, makeUp); d != "" || c.unfinished != (len(report.Unfinished) > 0) {
			t.Errorf("%s: got %+v\n%s", name, report, d)
		}
	}
}
