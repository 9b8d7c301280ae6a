package naming_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

func TestEachTileTypeIsFoundByItsReference(t *testing.T) {
	one, two := &resolve.Environment{GRFID: "AAAA"}, &resolve.Environment{GRFID: "BBBB"}
	b := tile.Builder{Types: []tile.Type{
		{Name: "Turm", EnglishName: "Tower", Spec: &tile.Object{}, Environment: one},
		{Name: "Turmuhr", Spec: &tile.Object{}, Environment: one, LocalID: 1},
		{Name: "Hut", Spec: &tile.House{}, Environment: one, LocalID: 1},
		{Name: "Hut", Spec: &tile.House{}, Environment: two, LocalID: 1},
		{Spec: &tile.House{}, Environment: two, LocalID: 2},
	}}
	c, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for id := range tile.TypeID(len(b.Types)) {
		words := naming.TileReference(c, id)
		got = append(got, words)
		if found, err := naming.Tile(c, words); found != id || err != nil {
			t.Errorf("%q finds %d, not %d: %v", words, found, id, err)
		}
	}
	want := []string{"Turm", "Turmuhr", "house 1 of 41414141 (Hut)", "house 1 of 42424242 (Hut)", "house 2"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if found, err := naming.Tile(c, "TOWER"); found != 0 || err != nil {
		t.Errorf("the English name finds %d: %v", found, err)
	}
	if _, err := naming.Tile(c, "hut"); err == nil || !strings.Contains(err.Error(), want[3]) {
		t.Errorf("a name that two have gives %v", err)
	}
}
