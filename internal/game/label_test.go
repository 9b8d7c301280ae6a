package game_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/internal/game"
)

func TestLabelsReadAndPrintAsTextAndHex(t *testing.T) {
	for text, want := range map[string][2]string{
		"COAL":     {"COAL", "434F414C"},
		"4f472b31": {"OG+1", "4F472B31"},
		`AP\12\02`: {"41501202", "41501202"},
		"CAFE":     {"CAFE", "43414645"},
	} {
		label, err := game.ParseLabel(text)
		if diff := cmp.Diff(want, [2]string{label.String(), label.Hex()}); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", text, err, diff)
		}
	}
	if label, err := game.ParseLabel("COALS"); err == nil {
		t.Errorf("five letters gave %v", label)
	}
}
