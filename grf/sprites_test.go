package grf_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// solid is a recolour map that turns everything into one index.
func solid(index int) nfo { return act(0, slices.Repeat([]byte{byte(index)}, 256)) }

func TestReplacements(t *testing.T) {
	set := load(t, v15,
		file("a.grf", header(8, "AAAA"), act(0x0A, 2, 2, word(2921), 1, word(3000)), dots(2, 101), dots(1, 102)),
		file("b.grf", header(8, "BBBB"), act(0x0A, 1, 1, word(2922)), dots(1, 103)))
	equal(t, "pixels", []int{101, 103, 102}, []int{indexOf(t, set, 2921), indexOf(t, set, 2922), indexOf(t, set, 3000)})
	world := set.Catalog.NewWorld()
	engine := buy(t, world, tankEngine).Front()
	engine.SetDirection(spriteset.NorthEast)
	equal(t, "built-in look", game.SpriteID(1, 3), world.Look(nil, engine, resolve.OnMap)[0].Sprite)

	for id, want := range map[spriteset.SpriteID]error{2923: grf.ErrNoBaseSet, game.SpriteID(0, 99): container.ErrNoSprite, game.SpriteID(2, 1): container.ErrNoSprite} {
		if _, err := set.Bitmap(id, 0, 0); !errors.Is(err, want) {
			t.Errorf("sprite %#x: got error %v, want %v", id, err, want)
		}
	}
}

func TestRecolourMaps(t *testing.T) {
	reserveOne := act(0x0D, 0, 0, 0, 0xFE, 0xFF, 0x08, word(1))
	f := plain(reserveOne, act(0x06, 0, 2, 3, 0xFF), act(0x0A, 1, 1, word(0)), solid(101),
		act(0x05, 0x8A, 2, 0xFF, word(255)), solid(102), solid(103),
		act(0x0A, 1, 1, word(7000)), solid(104), custom(tankEngine))
	earlier := file("earlier.grf", header(8, "ERLY"), reserveOne)
	const reserved, last = 6141, game.FirstTwoColourRecolour + 255
	for _, c := range []struct {
		opts     grf.Options
		recolour resolve.Recolour
		want     byte
	}{
		{v15, resolve.NoRecolour, 198},
		{v15, game.FirstCompanyRecolour + resolve.Recolour(resolve.Pink), 42},
		{v15, reserved, 101},
		{v15, last - 1, 4},
		{v15, last, 102},
		{v15, last + 1, 198},
		{v14, 7000, 104},
		{v15, 7000, 198}, // which was not reserved
	} {
		set := load(t, c.opts, earlier, f)
		m, _ := set.RecolourMap(c.recolour)
		equal(t, fmt.Sprintf("%+v", c), c.want, m[198])
	}
}

func TestSpriteNumbers(t *testing.T) {
	setting := func(param, variable int) nfo { return act(0x0D, param, 0, variable, 0xFE, dword(0xFFFF)) }
	f := plain(act(0x0D, 0, 0, 0, 0xFE, 0xFF, 0x08, word(1)), setting(1, 0x11), setting(2, 0x15), setting(3, 0x16), custom(tankEngine))
	equal(t, "in 13", []uint32{6140, 5679, 5412, 5935}, paramsOf(load(t, v13, f)))
	equal(t, "in 14", []uint32{6140, 5679, 5412, 5935}, paramsOf(load(t, v14, f)))
	equal(t, "in 15", []uint32{6264, 5680, 5413, 5936}, paramsOf(load(t, v15, f)))
}

// Iron Horse 4 computes such recolours.
func TestRecolourPastTheReservedNumbers(t *testing.T) {
	const reserve, find = 0, 1
	request := func(param, op int) nfo { return act(0x0D, param, 0, op, 0xFE, 0xFF, 0x08, word(10)) }
	glyph := slices.Concat(act(0x12, 1, 0, 1, word(200)), dots(1, 1))
	f := plain(request(0, reserve), glyph, request(1, find), looks(2), request(2, find), custom(tankEngine))
	for version, first := range map[resolve.Version]uint32{13: 9157 + 11, 15: 9284 + 11} {
		set := load(t, grf.Options{Version: version}, f)
		equal(t, "first free numbers", []uint32{first, first + 2}, paramsOf(set)[1:])
		r := version.Numbering().Recolour(uint16(first + 1))
		_, number, _ := set.Locate(spriteset.SpriteID(r))
		equal(t, "the second sprite of the Action 1", 8, number)
		if _, err := set.RecolourMap(r); !errors.Is(err, raster.ErrNotMap) {
			t.Errorf("version %d: got %v", version, err)
		}
	}
}

func TestBlocks(t *testing.T) {
	const signals, shores, black, bridgeDecks = 0x04, 0x0D, 0x18, 0x1B
	f := plain(act(0x05, 0x80|signals, 2, 239), dots(2, 101), act(0x05, 0x80|shores, 16, 1), dots(16, 102),
		act(0x05, shores, 15), dots(15, 103), act(0x05, black, 1), dots(1, 104), act(0x05, bridgeDecks, 1), dots(1, 105))
	for _, opts := range []grf.Options{v13, v15} {
		set := load(t, opts, f)
		equal(t, "pixels", []int{101, 102, 104}, []int{indexOf(t, set, 5326), indexOf(t, set, 5935), indexOf(t, set, 6139)})
		equal(t, "after the signals", 5327, set.Catalog.Replaced(5327))
	}
	equal(t, "new in 15", 105, indexOf(t, load(t, v15, f), game.Numbering15.Sprite(6240)))
}

func TestPlaceholderLeavesTheEarlierSprite(t *testing.T) {
	replace, twoColours, placeholder := act(0x0A, 1, 2, word(2921)), act(0x05, 0x0A, 2), act(0)
	set := load(t, v15,
		file("a.grf", header(8, "AAAA"), replace, dots(2, 101), twoColours, solid(101), placeholder),
		file("b.grf", header(8, "BBBB"), replace, placeholder, dots(1, 102), twoColours, placeholder, placeholder))
	equal(t, "pixels", []int{101, 102}, []int{indexOf(t, set, 2921), indexOf(t, set, 2922)})
	for r, want := range map[resolve.Recolour]byte{game.FirstTwoColourRecolour: 101, game.FirstTwoColourRecolour + 1: 96} {
		m, err := set.RecolourMap(r)
		if err != nil || m[198] != want {
			t.Errorf("recolour %v gives %d, %v; want %d", r, m[198], err, want)
		}
	}
}

func TestBaseSet(t *testing.T) {
	stored := func(sprites ...nfo) *fstest.MapFile {
		return &fstest.MapFile{Data: rawgrf.File(2, slices.Concat(sprites...)...)}
	}
	files := fstest.MapFS{
		"art/Art.OBG":   {Data: []byte("[metadata]\r\npalette = DOS\r\n[files]\r\nbase = MAIN.GRF\r\ntoyland=toy.grf\r\nextra = extra.grf\r\n")},
		"art/main.grf":  stored(dots(int(resolve.WreckRecolour)-1, 32), solid(7), dots(4000, 32)),
		"art/toy.grf":   stored(dots(388, 102), dots(1, 104), dots(811, 102)),
		"art/extra.grf": stored(header(8, "\xFFART"), act(0x0A, 1, 1, word(2922)), dots(1, 103)),
		"bare/lost.obg": {Data: []byte("[files]\nbase = ../art/main.grf")},
	}
	for _, c := range []struct {
		base    string
		climate resolve.Climate
		want    []int
	}{
		{"art", resolve.Temperate, []int{32, 103, 32}},
		{"art/Art.OBG", resolve.Toyland, []int{102, 103, 104}},
		{"art/main.grf", resolve.Toyland, []int{32, 32, 32}},
	} {
		set := load(t, grf.Options{Climate: c.climate, Base: grf.FS(files, c.base)})
		equal(t, c.base, c.want, []int{indexOf(t, set, 2921), indexOf(t, set, 2922), indexOf(t, set, game.FirstRotorSprite)})
		wreck, err := set.RecolourMap(resolve.WreckRecolour)
		if err != nil || wreck[100] != 7 {
			t.Errorf("%s: the wreck's map gives %d, %v; want the base set's 7", c.base, wreck[100], err)
		}
		if _, err := set.RecolourMap(900); !errors.Is(err, raster.ErrNotMap) {
			t.Errorf("%s: an ordinary sprite as a recolour gives %v", c.base, err)
		}
	}
	// Each skip leaves its parameter 0 if the file that it names is active.
	const isActive = 6
	var tests nfo
	for i, grfid := range []string{"\xFF\xFF\xFF\xFE", "\xFFOT\x01", "\xFFART"} {
		tests = slices.Concat(tests, setParam(i, 0), act(0x07, 0x88, 4, isActive, grfid, 1), setParam(i, 1))
	}
	asks := plain(tests, custom(tankEngine))
	equal(t, "seen with no base set", []uint32{0, 0, 1}, paramsOf(load(t, v15, asks)))
	equal(t, "seen with one", []uint32{0, 1, 0}, paramsOf(load(t, grf.Options{Base: grf.FS(files, "art")}, asks)))

	for base, want := range map[string]string{
		".":           "base set: .: the folder has no .obg file",
		"bare":        `base set: bare/lost.obg: its base file "../art/main.grf": ` + fs.ErrNotExist.Error(),
		"art/toy.grf": "base set: art/toy.grf: it has only 1201 sprites, so it is not the main file of a base set",
	} {
		_, err := grf.Load(grf.Options{Base: grf.FS(files, base)})
		equal(t, base, want, fmt.Sprint(err))
	}
}
