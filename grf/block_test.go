package grf_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func TestEverySpriteOfABaseSet(t *testing.T) {
	const main, logos, arctic, fallback, extra, set = 32, 33, 34, 35, 36, 37
	stored := func(sprites ...nfo) *fstest.MapFile {
		return &fstest.MapFile{Data: rawgrf.File(2, slices.Concat(sprites...)...)}
	}
	fill := func(block grf.Block, count, index int) nfo {
		return slices.Concat(act(0x05, int(block), count), dots(count, index))
	}
	files := fstest.MapFS{
		"openttd.grf":    stored(header(8, "\xFF\xFF\xFF\xFE"), fill(grf.Foundations, 90, fallback), fill(grf.Shores, 10, fallback)),
		"art/art.obg":    {Data: []byte("[metadata]\npalette = DOS\n[files]\nbase = main.grf\nlogos = logos.grf\narctic = arctic.grf\nextra = extra.grf")},
		"art/main.grf":   stored(dots(4793, main)),
		"art/logos.grf":  stored(dots(103, logos)),
		"art/arctic.grf": stored(dots(400, arctic)),
		"art/extra.grf":  stored(header(8, "\xFFART"), fill(grf.Foundations, 2, extra), fill(grf.OneWayArrows, 6, extra), fill(grf.Tramways, 113, extra)),
	}
	const grass, originalShore, lastLogo, flatShore, steepShore = 3981, 4063, 4895, 1, 0
	ids := []spriteset.SpriteID{
		grass, lastLogo, grf.Foundations.Sprite(0), grf.Foundations.Sprite(1), grf.Foundations.Sprite(89), grf.OneWayArrows.Sprite(17),
		grf.Shores.Sprite(flatShore), grf.Shores.Sprite(steepShore), grf.Tramways.Sprite(113), grf.Tramways.Sprite(114),
	}
	replacing := plain(fill(grf.Foundations, 1, set), act(0x0A, 1, 1, word(originalShore)), dots(1, set))
	for _, version := range []resolve.Version{resolve.Version13, resolve.Version15} {
		indices := func(sets ...grf.File) (list []int) {
			loaded := load(t, grf.Options{Version: version, Climate: resolve.Arctic, DefaultPalette: pixel.DOS, Base: grf.FS(files, "art")}, sets...)
			for _, id := range ids {
				list = append(list, indexOf(t, loaded, id))
			}
			if _, err := loaded.Bitmap(grf.Shores.Sprite(grf.Shores.Len()), pixel.Zoom1x, pixel.Best); err == nil {
				t.Error("a sprite past the end of its block has a picture")
			}
			return list
		}
		equal(t, "alone", []int{arctic, logos, extra, extra, fallback, extra, arctic, fallback, main, extra}, indices())
		equal(t, "with a set", []int{arctic, logos, set, extra, fallback, extra, set, arctic, main, extra}, indices(replacing))
	}
}
