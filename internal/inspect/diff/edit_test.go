package diff_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect/diff"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
)

// painted returns a set that gives the game's first coach one sprite of two by two pixels, and some named liveries.
func painted(t *testing.T, x, y int, pixels string, liveries ...string) *grf.Set {
	const id, answersSubtypeText = 0x1B, 0x20
	act := func(fields ...any) rawgrf.Sprite { return rawgrf.Sprite{Pseudo: rawgrf.Bytes(fields...)} }
	sprites := []rawgrf.Sprite{act(0x08, 8, "TEST", 0, 0)}
	var cases []byte
	for i, name := range liveries {
		sprites = append(sprites, act(0x04, 0, 0xFF, 1, i, 0xD0, name, 0))
		cases = append(cases, rawgrf.Bytes(i, 0x80, i, i)...)
	}
	return load(t, grf.Bytes("coach.grf", rawgrf.File(2, append(sprites,
		act(0x00, 0, 3, 1, id, 0x12, 0xFD, 0x1E, answersSubtypeText, 0x28, 1, 0),
		act(0x01, 0, 1, 1),
		rawgrf.Real(rawgrf.Image{Info: rawgrf.Index, X: x, Y: y, Width: 2, Height: 2, Data: []byte(pixels)}),
		act(0x02, 0, 0, 1, 1, 0, 0, 0, 0),
		act(0x02, 0, 1, 0x81, 0xF2, 0, 0xFF, len(liveries)+1, cases, 0, 0x84, 0xFF, 0xFF, 0, 0x84),
		act(0x02, 0, 2, 0x81, 0x0C, 0, 0xFF, 1, 1, 0, 0x19, 0x19, 0, 0),
		act(0x03, 0, 1, id, 0, 2, 0),
	)...)))
}

func TestSaysWhatChanged(t *testing.T) {
	const pixels, blank = "\x10\x20\x30\x40", "\x00\x00\x00\x00"
	before := painted(t, 0, 0, pixels, " (Blue)", " (Green)")
	for want, after := range map[string]*grf.Set{
		"moved by (1, 0)":                painted(t, 1, 0, pixels, " (Blue)", " (Green)"),
		"moved by (-300, 2)":             painted(t, -300, 2, pixels, " (Blue)", " (Green)"),
		"1 pixel repainted":              painted(t, 0, 0, "\x10\x20\x30\x41", " (Blue)", " (Green)"),
		"2 pixels repainted":             painted(t, 0, 0, "\x00\x00\x30\x40", " (Blue)", " (Green)"),
		"now blank":                      painted(t, 0, 0, blank, " (Blue)", " (Green)"),
		"new livery: Red":                painted(t, 0, 0, pixels, " (Blue)", " (Red)", " (Green)"),
		"livery withdrawn: Blue":         painted(t, 0, 0, pixels, " (Green)"),
		"livery Green is now called Ivy": painted(t, 0, 0, pixels, " (Blue)", " (Ivy)"),
	} {
		report, err := diff.Compare(before, after, diff.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, v := range report.Vehicles {
			got = append(got, v.MakeUp...)
			for _, change := range v.Changes {
				got = append(got, change.Caption())
			}
		}
		for _, v := range report.Details {
			got = append(got, v.Changes...)
		}
		if d := cmp.Diff([]string{want}, got); d != "" {
			t.Error(d)
		}
	}
}
