package statetext

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestParseConsist(t *testing.T) {
	got, err := ParseConsist(`Loco, 3x Hopper : coal:50%,2×"Van, closed":flipped, Flat (a, b), 2Xcoach, 6x4 Lorry,`)
	if err != nil {
		t.Fatal(err)
	}
	want := []Item{
		{1, "Loco", nil}, {3, "Hopper", []string{"coal", "50%"}}, {2, "Van, closed", []string{"flipped"}},
		{1, "Flat (a, b)", nil}, {2, "coach", nil}, {1, "6x4 Lorry", nil},
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}
