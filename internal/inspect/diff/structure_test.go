package diff_test

import (
	"bytes"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect/diff"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
	"github.com/newgrf-go/newgrf/resolve"
)

// unanalysable returns a set whose coach stores in a register that its position chooses. It replaces the blue company's map with one colour.
func unanalysable(t *testing.T, colour byte) *grf.Set {
	const id, blueMap = 0x1B, 775 + 8
	var actions []rawgrf.Sprite
	for _, action := range [][]byte{
		{0x08, 8, 'T', 'E', 'S', 'T', 0, 0},
		rawgrf.Bytes(0x0A, 1, 1, rawgrf.Words(blueMap)),
		rawgrf.Bytes(0, bytes.Repeat([]byte{colour}, 256)),
		{0x00, 0, 1, 1, id, 0x12, 0xFD},
		{0x02, 0, 1, 0x81, 0x1A, 0x20, 1, 0x0E, 0x40, 0x20, 0xFF, 0x0F, 0x7D, 5, 0, 0xFF, 1, 0, 0x80, 1, 1, 1, 0x80},
		{0x03, 0, 1, id, 0, 1, 0},
	} {
		actions = append(actions, rawgrf.Sprite{Pseudo: action})
	}
	return load(t, grf.Bytes("coach.grf", rawgrf.File(2, actions...)))
}

func TestSwitchesWrittenAlikeDoNotHideAChangedRecolour(t *testing.T) {
	options := diff.Options{Only: func(set *grf.Set, id resolve.VehicleTypeID) bool { return len(set.Catalog.Overrides(id)) > 0 }}
	for colour, same := range map[byte]bool{10: true, 20: false} {
		report, err := diff.Compare(unanalysable(t, 10), unanalysable(t, colour), options)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(report.Vehicles)+len(report.Unfinished) == 0; got != same || report.Compared != 1 {
			t.Errorf("colour %d: got %+v", colour, report)
		}
	}
}
