package nml

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf/pixel"
)

// sourcesOf reads the sprites of a file with no name, from number 1.
func sourcesOf(t *testing.T, nfo, nml string) *Sources {
	t.Helper()
	sprites, err := readNFO(strings.NewReader("// (Info version 32)\n0 * 4 \\d1\n" + nfo))
	if err != nil {
		t.Fatal(err)
	}
	declared := newDeclarations()
	if err := declared.read("set.nml", strings.NewReader(nml)); err != nil {
		t.Fatal(err)
	}
	name(sprites, declared)
	return &Sources{sprites: map[string][]sprite{"": sprites}}
}

func TestPlaces(t *testing.T) {
	const (
		layout = `1 * 6 01 0F \b2 FF \wx0001
			2 a.png 8bpp 0 0 64 31 -31 0 normal
			3 b.png 8bpp 0 0 8 8 0 0 normal
// Name: shed - feature 0F
			4 * 28 02 0F FF \b2 \dx80000000
			\dx000003F4 \b0 \b0 \b0 \b16 \b16 \b16
			\dx80000001 \b0 \b0 80`
		replacements = `1 * 5 0A \b1 \b2 \w3081
			2 * 1 00
			3 a.png 8bpp 0 0 8 8 0 0 normal
			4 * 5 0A \b1 \b1 \w3090
			5 b.png 8bpp 0 0 8 8 0 0 normal`
	)
	for name, c := range map[string]struct {
		nfo, nml string
		want     []string
	}{
		"a layout's spritesets": {
			layout, `spriteset(yard) {}
			spriteset(roof) {}
			spritelayout shed(n) { building { sprite: SPR_SHED; } childsprite { xoffset: n; sprite: roof(n); } ground { sprite: yard; } }`,
			[]string{"spriteset yard (set.nml:1), a.png at 0,0 64x31", "spriteset roof (set.nml:2), b.png at 0,0 8x8"},
		},
		"a layout with no NML": {layout, "", []string{"spritelayout shed, a.png at 0,0 64x31", "spritelayout shed, b.png at 0,0 8x8"}},
		"replacements, through Windows's preprocessor": {
			replacements, `# 7 "src\\land.pnml"
			replace(3081) {}
			replace grass(3090) {}`,
			[]string{`replace (src\land.pnml:7), a.png at 0,0 8x8`, `replace (src\land.pnml:8), b.png at 0,0 8x8`},
		},
		"replacements that do not pair":  {replacements, "replace(3090) {}", []string{"a.png at 0,0 8x8", "b.png at 0,0 8x8"}},
		"a name that looks like comment": {"1 coach #2 8bpp.png 8bpp 1 2 3 4 0 0 normal", "", []string{"coach #2 8bpp.png at 1,2 3x4"}},
		"an old NFO":                     {"-1 sprites/A.PCX 1 2 0B 4 3 -1 -1 // N", "", []string{"sprites/A.PCX at 1,2 3x4"}},
		"text that looks like a sprite": {
			"1 * 0 08 08 \"TEST\"\n 00 \"It has 8bpp and 32bpp art for all of its many trains\"\n 00 // a.png 1 2 01 4 3 0 0", "", nil,
		},
	} {
		sources := sourcesOf(t, c.nfo, c.nml)
		var got []string
		for n := range sources.sprites[""] {
			if place := sources.At("", n); place.Image != "" {
				got = append(got, place.String())
			}
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestEachImageHasItsOwnPlace(t *testing.T) {
	sources := sourcesOf(t, `1 plain.png 8bpp 10 0 8 8 -4 -4 normal
		|	deep.png 32bpp 40 0 32 32 -16 -16 zi4 nocrop
		|	mask.png mask 0 100
		|	twice.png 8bpp 20 0 16 16 -8 -8 zi2`, "")
	var got []string
	for _, f := range []Format{{}, {pixel.Zoom4x, true}, {Zoom: pixel.Zoom2x}, {Deep: true}} {
		file, at, ok := sources.Pixel("", 1, f, image.Pt(1, -1))
		got = append(got, fmt.Sprintf("%v: %s%v %v", sources.In("", 1, f), file, at, ok))
	}
	want := []string{
		"plain.png at 10,0 8x8: plain.png(15,3) true",
		"deep.png at 40,0 32x32: mask.png(17,115) true",
		"twice.png at 20,0 16x16: twice.png(29,7) true",
		"plain.png at 10,0 8x8: (0,0) false",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
