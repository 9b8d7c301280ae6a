package inspect_test

import (
	"slices"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
	"github.com/newgrf-go/newgrf/resolve"
)

// The game's coal truck has an empty look and a full one. Each case gives it
// callback flags and a CargoSet 2, which may lead to a CargoSet 1.
func TestLooksThatHangOnACallbacksQuirk(t *testing.T) {
	const id = 0x1D
	for name, c := range map[string]struct {
		flags    byte
		one, two []byte
		want     int
	}{
		"at random, recolour 0 is none and not the company's": {
			flags: 0x40,
			one:   []byte{0x80, 0, 0, 2, 0, 0x80, 0xFF, 0},
			two:   []byte{0x81, 0x0C, 0, 0xFF, 1, 1, 0, 0x2D, 0x2D, 0xFF, 0},
			want:  4,
		},
		"only a subtype gives the default cargo a capacity": {
			flags: 0x08,
			one:   []byte{0x81, 0x10, 0, 0xFF, 1, 0, 0x80, 0x14, 0x14, 0xFF, 0},
			two:   []byte{0x81, 0x0C, 0, 0xFF, 2, 1, 0, 0x36, 0x36, 10, 0x80, 0x15, 0x15, 0xFF, 0},
			want:  2,
		},
	} {
		set, err := grf.Load(grf.Options{}, grf.Bytes("truck.grf", rawgrf.File(2,
			rawgrf.Sprite{Pseudo: []byte{0x08, 8, 'T', 'E', 'S', 'T', 0, 0}},
			rawgrf.Sprite{Pseudo: []byte{0x00, 0, 2, 1, id, 0x12, 0xFD, 0x1E, c.flags}},
			rawgrf.Sprite{Pseudo: append([]byte{0x02, 0, 1}, c.one...)},
			rawgrf.Sprite{Pseudo: append([]byte{0x02, 0, 2}, c.two...)},
			rawgrf.Sprite{Pseudo: []byte{0x03, 0, 1, id, 0, 2, 0}},
		)))
		if err != nil {
			t.Fatal(err)
		}
		truck, _ := set.Catalog.FindVehicleType(resolve.Train, "TEST", id)
		if v := inspect.NewSurvey(set.Catalog).Looks(truck); len(v.Looks) != c.want || !v.Complete {
			t.Errorf("%s: got %+v", name, v)
		}
	}
}

func TestTheGamesTruckIsAlwaysFullIfItHoldsUnderTwo(t *testing.T) {
	const id = 0x1D
	for capacity, want := range map[byte]int{0: 1, 1: 1, 2: 2} {
		set, err := grf.Load(grf.Options{}, grf.Bytes("truck.grf", rawgrf.File(2,
			rawgrf.Sprite{Pseudo: []byte{0x08, 8, 'T', 'E', 'S', 'T', 0, 0}},
			rawgrf.Sprite{Pseudo: []byte{0x00, 0, 1, 1, id, 0x12, 0xFD}},
			// It answers the callback for its capacity, and has no sprites.
			rawgrf.Sprite{Pseudo: []byte{0x02, 0, 1, 0x81, 0x10, 0, 0xFF, 1, capacity, 0x80, 0x14, 0x14, 0xFF, 0}},
			rawgrf.Sprite{Pseudo: []byte{0x03, 0, 1, id, 0, 1, 0}},
		)))
		if err != nil {
			t.Fatal(err)
		}
		truck, _ := set.Catalog.FindVehicleType(resolve.Train, "TEST", id)
		v := inspect.NewSurvey(set.Catalog).Looks(truck)
		onMap := slices.DeleteFunc(slices.Clone(v.Looks), func(l inspect.Look) bool { return l.State["view"] == "purchase" })
		if len(v.Looks) != 2 || len(onMap) != want || !v.Complete {
			t.Errorf("with room for %d: got %+v", capacity, v)
		}
	}
}
