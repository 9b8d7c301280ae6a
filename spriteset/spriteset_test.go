package spriteset_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/internal/arbitrary"
	"github.com/newgrf-go/newgrf/spriteset"
)

// OpenTTD's issue 2435.
func TestStageRoundsDownAndStopsAtTheLast(t *testing.T) {
	var got []int
	for _, fill := range [][2]uint16{{0, 100}, {1, 100}, {24, 100}, {25, 100}, {99, 100}, {100, 100}, {0, 0}, {1, 0}} {
		got = append(got, int(spriteset.Fill{Load: fill[0], Capacity: fill[1]}.Share().Stage(4)))
	}
	if diff := cmp.Diff([]int{0, 0, 0, 1, 3, 3, 0, 3}, got); diff != "" {
		t.Error(diff)
	}
}

func TestStageIsExact(t *testing.T) {
	arbitrary.Check(t, "20000", func(t *rapid.T) {
		n, capacity := rapid.IntRange(1, math.MaxUint16).Draw(t, "stages"), rapid.Uint16().Draw(t, "capacity")
		// Loads on either side of a stage's edge.
		edge := int64(capacity) * int64(rapid.IntRange(0, n).Draw(t, "stage")) / int64(n)
		load := uint16(edge + rapid.Int64Range(-1, 1).Draw(t, "beside"))
		want := int(min(int64(load)*int64(n)/int64(max(capacity, 1)), int64(n-1)))
		if got := int(spriteset.Fill{Load: load, Capacity: capacity}.Share().Stage(uint32(n))); got != want {
			t.Fatalf("%d of %d in %d stages: got stage %d, want %d", load, capacity, n, got, want)
		}
	})
}

// OpenTTD's issues 3964 and 9562.
func TestAnEmptyListGivesNothing(t *testing.T) {
	set := spriteset.SpriteSet{Loaded: []spriteset.Subset{{First: 10, Count: 8}, {First: 20, Count: 8}}}
	if subset, ok := set.Pick(spriteset.Fill{Loading: true}); ok {
		t.Errorf("while loading: got %v, want nothing", subset)
	}
	if subset, _ := set.Pick(set.PurchaseFill()); subset.First != 10 {
		t.Errorf("in the purchase list: got %v, want the first loaded stage", subset)
	}
	if subset, ok := new(spriteset.SpriteSet).Pick(spriteset.Fill{}); ok {
		t.Errorf("with no stages: got %v, want nothing", subset)
	}
}

func TestShortSubsetsRepeat(t *testing.T) {
	var got []spriteset.SpriteID
	for d := range spriteset.Direction(spriteset.Directions) {
		got = append(got, spriteset.Subset{First: 10, Count: 3}.Sprite(d))
	}
	if diff := cmp.Diff([]spriteset.SpriteID{10, 11, 12, 10, 11, 12, 10, 11}, got); diff != "" {
		t.Error(diff)
	}
}

func TestValidateNamesTheEmptySubset(t *testing.T) {
	set := spriteset.SpriteSet{Loaded: []spriteset.Subset{{Count: 1}, {First: 5}}}
	if err := set.Validate(); err == nil || err.Error() != "loaded stage 1: empty Subset" {
		t.Errorf("got %v", err)
	}
}

func TestTurnWrapsBothWays(t *testing.T) {
	got := []spriteset.Direction{spriteset.North.Turn(-1), spriteset.West.Turn(3), spriteset.SouthWest.Reverse()}
	if diff := cmp.Diff([]spriteset.Direction{spriteset.NorthWest, spriteset.NorthEast, spriteset.NorthEast}, got); diff != "" {
		t.Error(diff)
	}
}
