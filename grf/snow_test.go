package grf_test

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/rules"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// seasons is a table with one height for January, but another on its last day, and no snow after.
func seasons(january, last byte) nfo {
	table := slices.Concat(bytes.Repeat([]byte{january}, 31), []byte{last}, bytes.Repeat([]byte{0xFF}, 11*32))
	return act(0x00, 8, 1, 1, 0, 0x10, table)
}

func TestSnowLine(t *testing.T) {
	for _, test := range []struct {
		name  string
		rules rules.Rules
		files []grf.File
		// want is for 30 and 31 January, and 1 February.
		want []uint8
	}{
		{"by default", rules.Rules{}, nil, []uint8{10, 10, 10}},
		{"from the settings", rules.Rules{SnowLine: 14}, nil, []uint8{14, 14, 14}},
		{"above all land", rules.Rules{SnowLine: 31}, nil, []uint8{255, 255, 255}},
		{"in 256ths", rules.Rules{SnowLine: 14}, []grf.File{plain(seasons(64, 128))}, []uint8{7, 15, 255}},
		{"of a higher map", rules.Rules{HeightLimit: 63}, []grf.File{plain(seasons(64, 128))}, []uint8{16, 32, 255}},
		{"in an old set's 128ths", rules.Rules{}, []grf.File{file("old.grf", header(7, "OLD_"), seasons(64, 128))}, []uint8{15, 255, 255}},
		{"from the first table", rules.Rules{}, []grf.File{plain(seasons(64, 64), seasons(0, 0))}, []uint8{7, 7, 255}},
	} {
		t.Run(test.name, func(t *testing.T) {
			set := load(t, grf.Options{Climate: resolve.Arctic, Rules: test.rules}, test.files...)
			world := set.Catalog.NewWorld()
			train, err := world.Buy(world.PurchaseList(resolve.Train, resolve.AnyTrack)[0].Type)
			if err != nil {
				t.Fatal(err)
			}
			land, err := set.Tiles.NewMap(tile.Options{Width: 1, Height: 1})
			if err != nil {
				t.Fatal(err)
			}
			var forVehicles, forTiles []uint8
			for day := 30; day <= 32; day++ {
				date := resolve.DateOf(1960, time.January, day)
				world.SetDate(date)
				land.SetDate(date)
				level, _ := world.Read(train.Front(), cargoset.Input{Variable: 0x20})
				forVehicles, forTiles = append(forVehicles, uint8(level)), append(forTiles, land.SnowLine())
			}
			if diff := cmp.Diff([][]uint8{test.want, test.want}, [][]uint8{forVehicles, forTiles}); diff != "" {
				t.Error(diff)
			}
		})
	}
}
