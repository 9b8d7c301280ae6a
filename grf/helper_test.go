package grf_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// nfo is a run of sprites, spelled out.
type nfo = []rawgrf.Sprite

// The fields of an action. An int is a byte, and a string is its bytes with no ending.
var raw, dword = rawgrf.Bytes, rawgrf.Dword

func word(n int) []byte { return rawgrf.Words(n) }

func act(fields ...any) nfo { return nfo{{Pseudo: raw(fields...)}} }

func header(format int, grfid string) nfo { return act(0x08, format, grfid, "Test", 0, 0) }

// dots are real sprites of one pixel, of this palette index.
func dots(n, index int) nfo {
	dot := rawgrf.Real(rawgrf.Image{Info: rawgrf.Index, Width: 1, Height: 1, Data: []byte{byte(index)}})
	return slices.Repeat(nfo{dot}, n)
}

// ranges is an Action 1 for trains with its sprites, one to a set.
func ranges(sets int) nfo { return slices.Concat(act(0x01, 0, sets, 1), dots(sets, 100)) }

// looks defines CargoSets 0 to n-1, each showing one sprite. Straight after the header, the first is sprite 3.
func looks(n int) nfo {
	all := ranges(n)
	for id := range n {
		all = append(all, act(0x02, 0, id, 1, 1, word(id), word(id))...)
	}
	return all
}

// custom makes a train show the set's sprites.
func custom(id int) nfo { return act(0x00, 0, 1, 1, id, 0x12, 0xFD) }

// use gives a train its default CargoSet.
func use(id, set int) nfo { return slices.Concat(custom(id), act(0x03, 0, 1, id, 0, word(set))) }

func setParam(n, value int) nfo { return act(0x0D, n, 0, 0xFF, 0, dword(value)) }

func file(name string, parts ...nfo) grf.File {
	return grf.Bytes(name, rawgrf.File(2, slices.Concat(parts...)...))
}

// plain is a file of GRF version 8. Its parts start at sprite 2.
func plain(parts ...nfo) grf.File {
	return file("test.grf", header(8, "TEST"), slices.Concat(parts...))
}

func load(t testing.TB, opts grf.Options, files ...grf.File) *grf.Set {
	t.Helper()
	set, err := grf.Load(opts, files...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { set.Close() })
	return set
}

func equal[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func buy(t *testing.T, world *resolve.World, ids ...resolve.VehicleTypeID) *resolve.Consist {
	t.Helper()
	var train *resolve.Consist
	for _, id := range ids {
		next, err := world.Buy(id)
		if err == nil && train != nil {
			err = train.Append(next)
		}
		if err != nil {
			t.Fatal(err)
		}
		if train == nil {
			train = next
		}
	}
	return train
}

// nothing is what shown returns for no custom sprite.
const nothing = 0

// shown returns the number in its file of a vehicle's custom sprite.
func shown(set *grf.Set, world *resolve.World, v *resolve.Vehicle) int {
	for _, layer := range world.GetCustomVehicleSprite(nil, v, resolve.OnMap) {
		_, number, _ := set.Locate(layer.Sprite)
		return number
	}
	return nothing
}

// shownBy returns what a new vehicle of a type shows.
func shownBy(t *testing.T, set *grf.Set, id resolve.VehicleTypeID) int {
	t.Helper()
	world := set.Catalog.NewWorld()
	return shown(set, world, buy(t, world, id).Front())
}

// paramsOf returns the parameters that train 0's set has when loading is over.
func paramsOf(set *grf.Set) []uint32 { return set.Catalog.VehicleType(0).Environment.Params }

func labels(set *grf.Set, mask resolve.CargoMask) (all []resolve.Label) {
	for cargo := range mask.All() {
		all = append(all, set.Catalog.Cargo(cargo).Label)
	}
	return all
}

func indexOf(t *testing.T, set *grf.Set, id spriteset.SpriteID) int {
	t.Helper()
	bitmap, err := set.Bitmap(id, 0, 0)
	if err != nil {
		t.Fatal(err)
	}
	return int(bitmap.Index[0])
}

// Some of the game's own trains, and its cargoes in the temperate climate.
const (
	tankEngine  = 0
	steamEngine = 8
	coach       = 27
	coalTruck   = 29

	coal = 1
	mail = 2
)

var (
	v13 = grf.Options{Version: 13}
	v14 = grf.Options{Version: 14}
	v15 = grf.Options{}
)
