package atlas_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/render/atlas"
	"github.com/newgrf-go/newgrf/render/internal/paint"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// released holds a set, and two atlases of it that commit 0297511 wrote. Never write them again.
const released = "testdata/0297511/"

func must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// shownLayers returns what the set's vehicles show on the map, whole and crashed.
func shownLayers(t *testing.T, set *grf.Set) map[resolve.Layer]bool {
	t.Helper()
	world, scene := set.Catalog.NewWorld(), render.NewScene(set.Catalog)
	for id := range set.Catalog.VehicleTypes() {
		for i := 0; i < 16 && len(set.Catalog.Overrides(id)) > 0; i++ {
			world.SetLivery([]resolve.Livery{{}, {First: resolve.Red, Second: resolve.White}, {First: resolve.White, Second: resolve.White}}[i%3])
			c := must(world.Buy(id))(t)
			c.SetDirection(spriteset.Direction(i % 8))
			c.Front().SetCrashed(i == 15)
			scene.AddConsist(&world.Resolver, c)
		}
	}
	layers := map[resolve.Layer]bool{}
	for p := range scene.Placements() {
		if _, _, own := set.Locate(p.Layer.Sprite); own {
			layers[p.Layer] = true
		}
	}
	return layers
}

// cut returns a layer from an atlas's files as docs/embedding.md tells a host to.
func cut(t *testing.T, folder fs.FS, index *atlas.Index, layer resolve.Layer) func(image.Point) color.NRGBA {
	t.Helper()
	frame, recolour, ok := index.Find(layer)
	if !ok {
		t.Fatalf("no frame for %s", atlas.Key(layer))
	}
	picture := func(name string) image.Image {
		return must(png.Decode(bytes.NewReader(must(fs.ReadFile(folder, name))(t))))(t)
	}
	texture, mask, table := picture(index.Textures[frame.Page]), picture(index.Masks[frame.Page]), picture(index.Recolours)
	row := index.Row(recolour)
	return func(p image.Point) color.NRGBA {
		p = p.Sub(frame.Offset).Add(frame.Rect.Min)
		if !p.In(frame.Rect) {
			return color.NRGBA{}
		}
		if column := int(colourAt(mask, p).R); row != 0 && column != 0 {
			return colourAt(table, image.Pt(column, row))
		}
		return colourAt(texture, p)
	}
}

func TestIndexFindsWhateverIsShown(t *testing.T) {
	for _, version := range []resolve.Version{resolve.Version13, resolve.Version15} {
		options := grf.Options{}
		options.Version = version
		set := must(grf.Load(options, grf.Path(released+"recolours.grf")))(t)
		defer set.Close()
		folders := []string{released + "default", released + "red-white"}
		for _, options := range []atlas.Options{{}, {PageSize: 24, Liveries: []resolve.Livery{{First: resolve.Red, Second: resolve.White}}}} {
			dir := t.TempDir()
			if err := must(atlas.Build(set.Catalog, set, options))(t).Write(dir); err != nil {
				t.Fatal(err)
			}
			folders = append(folders, dir)
		}
		layers, kinds := shownLayers(t, set), map[string]bool{}
		for _, dir := range folders {
			index := must(atlas.Open(os.DirFS(dir)))(t)
			for layer := range layers {
				kinds[kindOf(index, layer.Recolour)] = true
				m, _ := paint.Map(set, layer.Recolour)
				want := paint.Bitmap(must(set.Bitmap(layer.Sprite, pixel.Zoom1x, pixel.Best))(t), layer.Recolour, m)
				if !shows(cut(t, os.DirFS(dir), index, layer), want) {
					t.Errorf("version %v, %s: %s differs from the decoded sprite", version, dir, atlas.Key(layer))
				}
			}
		}
		want := map[string]bool{"company": true, "two colours": true, "custom": true, "wreck": true, "no map": true}
		if diff := cmp.Diff(want, kinds); diff != "" {
			t.Errorf("kinds of recolour that were tried (-want +got):\n%s", diff)
		}
	}
}

func shows(at func(image.Point) color.NRGBA, want *image.NRGBA) bool {
	around := want.Rect.Inset(-1)
	for i := range around.Dx() * around.Dy() {
		p := around.Min.Add(image.Pt(i%around.Dx(), i/around.Dx()))
		if at(p) != want.NRGBAAt(p.X, p.Y) {
			return false
		}
	}
	return true
}

func kindOf(index *atlas.Index, r resolve.Recolour) string {
	_, company := r.Company()
	_, _, two := r.TwoColours()
	switch {
	case index.Row(r) == 0:
		return "no map"
	case company:
		return "company"
	case two:
		return "two colours"
	case r == resolve.WreckRecolour:
		return "wreck"
	}
	return "custom"
}

func TestOpenNamesTheDamagedFile(t *testing.T) {
	for data, want := range map[string]string{
		`{"frames":`:                 "atlas-0.json: unexpected end",
		`{"meta":{"app":"another"}}`: "atlas-0.json: this index was not written by newgrf",
		`{"frames":{"7@x":{}},"meta":{"app":"newgrf"}}`:                    `atlas-0.json: "7@x" is not the name of a frame`,
		`{"meta":{"app":"newgrf","related_multi_packs":["atlas-1.json"]}}`: "atlas-1.json",
	} {
		_, err := atlas.Open(fstest.MapFS{"atlas-0.json": {Data: []byte(data)}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", data, err, want)
		}
	}
}
