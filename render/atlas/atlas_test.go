package atlas_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/render/atlas"
	"github.com/newgrf-go/newgrf/render/internal/paint"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

const (
	vehicles  = 40
	customMap = 9000
)

var livery = resolve.Livery{First: resolve.Red, Second: resolve.Cream}

// randomBitmap is 8bpp or masked 32bpp, and now and then blank.
func randomBitmap(random *rand.Rand) *pixel.Bitmap {
	b := &pixel.Bitmap{X: random.IntN(40) - 30, Y: random.IntN(40) - 30, Width: 4 + random.IntN(24), Height: 4 + random.IntN(16)}
	b.Index = make([]byte, b.Width*b.Height)
	if random.IntN(20) == 0 {
		return b
	}
	deep := random.IntN(3) == 0
	for i := range b.Index {
		if b.Index[i] = []byte{0, 0, 15, 82, 200}[random.IntN(5)]; deep {
			b.RGBA = append(b.RGBA, byte(random.IntN(129)), 9, 9, byte(random.IntN(256)))
		}
	}
	return b
}

// newSet returns vehicles with four sprites in each of two branches, and a last
// one whose sprites repeat those of the first. Some sprites belong to no vehicle.
func newSet(t *testing.T) (*resolve.Catalog, *render.Memory) {
	t.Helper()
	random, source := rand.New(rand.NewPCG(3, 4)), &render.Memory{Maps: map[resolve.Recolour]*pixel.Map{customMap: {15: 184, 200: 66}}}
	var b resolve.Builder
	var made []*pixel.Bitmap
	subset := func() spriteset.Subset {
		made = append(made, randomBitmap(random), randomBitmap(random), randomBitmap(random), randomBitmap(random))
		return source.AddBitmaps(made[len(made)-4:]...)
	}
	for i := range vehicles {
		set := cargoset.On(cargoset.Constant(0, 1), cargoset.Stages(subset()), cargoset.Case{Low: 1, High: 1, Set: cargoset.Stages(subset())})
		b.AddVehicleType(resolve.VehicleType{Flags: resolve.Flags(i%2) * resolve.FlagTwoColours}, set)
	}
	subset()
	moved := *made[0]
	moved.X++
	b.AddVehicleType(resolve.VehicleType{}, cargoset.Stages(source.AddBitmaps(&moved)))
	catalog, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return catalog, source
}

func write(t *testing.T, dir string, options atlas.Options) (*atlas.Atlas, *render.Memory) {
	t.Helper()
	catalog, source := newSet(t)
	a, err := atlas.Build(catalog, source, options)
	if err == nil {
		err = a.Write(dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	return a, source
}

func readFolder(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if err == nil {
			files[entry.Name()], err = os.ReadFile(filepath.Join(dir, entry.Name()))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// cutOut is a frame as a host finds it in the files.
type cutOut struct {
	texture, mask, table image.Image
	rows                 []resolve.Recolour
	rect                 image.Rectangle
	anchor               image.Point // on the page
}

func readFrames(t *testing.T, files map[string][]byte) map[string]cutOut {
	t.Helper()
	picture := func(name string) image.Image {
		img, err := png.Decode(bytes.NewReader(files[name]))
		if err != nil {
			t.Fatal(name, err)
		}
		return img
	}
	frames := map[string]cutOut{}
	for names := []string{"atlas-0.json"}; len(names) > 0; names = names[1:] {
		var index struct {
			Frames map[string]struct {
				Frame  struct{ X, Y, W, H int }
				Anchor struct{ X, Y float64 }
			}
			Meta struct {
				Image, Mask, Recolours string
				RecolourRows           []resolve.Recolour
				Related                []string `json:"related_multi_packs"`
			}
		}
		if err := json.Unmarshal(files[names[0]], &index); err != nil {
			t.Fatal(err)
		}
		names = append(names, index.Meta.Related...)
		c := cutOut{texture: picture(index.Meta.Image), mask: picture(index.Meta.Mask), table: picture(index.Meta.Recolours), rows: index.Meta.RecolourRows}
		for key, f := range index.Frames {
			c.rect = image.Rect(0, 0, f.Frame.W, f.Frame.H).Add(image.Pt(f.Frame.X, f.Frame.Y))
			c.anchor = c.rect.Min.Add(image.Pt(int(math.Round(f.Anchor.X*float64(f.Frame.W))), int(math.Round(f.Anchor.Y*float64(f.Frame.H)))))
			frames[key] = c
		}
	}
	return frames
}

func colourAt(img image.Image, p image.Point) color.NRGBA {
	return color.NRGBAModel.Convert(img.At(p.X, p.Y)).(color.NRGBA)
}

// at follows the package's recipe for recolouring.
func (c cutOut) at(p image.Point, recolour resolve.Recolour) color.NRGBA {
	if p = p.Add(c.anchor); !p.In(c.rect) {
		return color.NRGBA{}
	}
	texel, mask := colourAt(c.texture, p), colourAt(c.mask, p)
	if recolour == resolve.NoRecolour || mask.R == 0 {
		return texel
	}
	to := colourAt(c.table, image.Pt(int(mask.R), slices.Index(c.rows, recolour)))
	shade := func(v uint8) uint8 { return uint8(int(v) * int(mask.G) / 128) }
	return color.NRGBA{shade(to.R), shade(to.G), shade(to.B), texel.A & to.A}
}

func (c cutOut) matches(want *image.NRGBA, recolour resolve.Recolour) bool {
	all := want.Rect.Union(c.rect.Sub(c.anchor))
	for i := range all.Dx() * all.Dy() {
		if p := all.Min.Add(image.Pt(i%all.Dx(), i/all.Dx())); c.at(p, recolour) != want.NRGBAAt(p.X, p.Y) {
			return false
		}
	}
	return true
}

func TestEveryFrameCutsBackOut(t *testing.T) {
	dir := t.TempDir()
	a, source := write(t, dir, atlas.Options{PageSize: 256, Padding: 1, Liveries: []resolve.Livery{livery}})
	frames := readFrames(t, readFolder(t, dir))
	if want := 2 * (8*vehicles + 1); len(frames) != want || len(a.Layers()) != want || len(a.Pages) < 2 {
		t.Errorf("%d frames on %d pages, want %d on several", len(frames), len(a.Pages), want)
	}
	checkFrames(t, a, frames, source, customMap)
}

func TestEveryFrameOfTheDemoSetCutsBackOut(t *testing.T) {
	set, err := grf.Load(grf.Options{}, grf.Path("../../testdata/grf/demo.grf"))
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	dir := t.TempDir()
	a, err := atlas.Build(set.Catalog, set, atlas.Options{})
	if err == nil {
		err = errors.Join(append(a.Problems, a.Write(dir))...)
	}
	if err != nil {
		t.Fatal(err)
	}
	checkFrames(t, a, readFrames(t, readFolder(t, dir)), set, game.FirstTwoColourRecolour+0x34)
}

// checkFrames compares each frame with its sprite, as stored and through the mask.
func checkFrames(t *testing.T, a *atlas.Atlas, frames map[string]cutOut, source render.Source, other resolve.Recolour) {
	t.Helper()
	for _, stored := range a.Layers() {
		b, _ := source.Bitmap(stored.Sprite, pixel.Zoom1x, pixel.Best)
		for _, layer := range []resolve.Layer{stored, {Sprite: stored.Sprite, Recolour: other}} {
			found, remaining, ok := a.Find(layer)
			c := frames[atlas.Key(resolve.Layer{Sprite: layer.Sprite, Recolour: layer.Recolour - remaining})]
			m, _ := paint.Map(source, layer.Recolour)
			want := paint.Bitmap(b, layer.Recolour, m)
			if !ok || found.Rect != c.rect || found.Offset != c.rect.Min.Sub(c.anchor) || !c.matches(want, remaining) {
				t.Fatalf("%s differs from the decoded sprite", atlas.Key(layer))
			}
		}
	}
}

func TestPagesAreFullAndEqualImagesShared(t *testing.T) {
	catalog, source := newSet(t)
	a, err := atlas.Build(catalog, source, atlas.Options{PageSize: 128})
	if err != nil {
		t.Fatal(err)
	}
	layers, used, seen := a.Layers(), make([]int, len(a.Pages)), map[string]bool{}
	place := func(layer resolve.Layer) string {
		f, _, _ := a.Find(layer)
		return fmt.Sprint(f.Page, f.Rect)
	}
	for _, layer := range layers {
		if f, _, _ := a.Find(layer); !seen[place(layer)] {
			seen[place(layer)] = true
			used[f.Page] += f.Rect.Dx() * f.Rect.Dy()
		}
	}
	for i, page := range a.Pages[:len(a.Pages)-1] {
		if 100*used[i] < 85*page.Size.X*page.Size.Y {
			t.Errorf("page %d of %v holds %d pixels", i, page.Size, used[i])
		}
	}
	if first, twin := place(layers[0]), place(layers[len(layers)-1]); first != twin {
		t.Errorf("equal images are at %s and %s", first, twin)
	}
}

func TestOutputDependsOnlyOnInput(t *testing.T) {
	fresh, used := t.TempDir(), t.TempDir()
	var stages []string
	write(t, fresh, atlas.Options{PageSize: 256, Progress: func(stage string, done, total int) {
		if done == total {
			stages = append(stages, stage)
		}
	}})
	write(t, used, atlas.Options{PageSize: 160})
	write(t, used, atlas.Options{PageSize: 256})
	if !cmp.Equal(readFolder(t, fresh), readFolder(t, used), cmp.Comparer(bytes.Equal)) {
		t.Error("two runs gave different files")
	}
	if diff := cmp.Diff([]string{"sprites", "pages"}, stages); diff != "" {
		t.Errorf("finished stages (-want +got):\n%s", diff)
	}
}

func TestSpriteLargerThanAPage(t *testing.T) {
	catalog, source := newSet(t)
	a, err := atlas.Build(catalog, source, atlas.Options{PageSize: 3, Types: []resolve.VehicleTypeID{vehicles}})
	if err != nil {
		t.Fatal(err)
	}
	if f, _, _ := a.Find(a.Layers()[0]); len(a.Pages) != 1 || f.Rect.Size() != a.Pages[0].Size {
		t.Errorf("got %+v on %d pages", f, len(a.Pages))
	}
}

func TestFailedRunLeavesTheFolderAlone(t *testing.T) {
	dir := t.TempDir()
	a, source := write(t, dir, atlas.Options{})
	before := readFolder(t, dir)
	*source = render.Memory{}
	if err := a.Write(dir); err == nil || !cmp.Equal(before, readFolder(t, dir), cmp.Comparer(bytes.Equal)) {
		t.Errorf("error %v, or the files changed", err)
	}
}

func TestRefusals(t *testing.T) {
	catalog, source := newSet(t)
	for _, options := range []atlas.Options{{PageSize: -1}, {PageSize: 1 << 20}, {Padding: -1}, {Zoom: 9}, {Types: []resolve.VehicleTypeID{999}}} {
		if _, err := atlas.Build(catalog, source, options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
	if _, err := atlas.Build(catalog, source, atlas.Options{Types: []resolve.VehicleTypeID{}}); !errors.Is(err, atlas.ErrEmpty) {
		t.Errorf("no vehicles: %v", err)
	}
}

func TestTooManyPixelsAreRefusedUndecoded(t *testing.T) {
	var source render.Memory
	var b resolve.Builder
	vast := &pixel.Bitmap{Width: 1024, Height: 1024, Index: make([]byte, 1<<20)}
	for range 600 {
		b.AddVehicleType(resolve.VehicleType{}, cargoset.Stages(source.AddBitmaps(vast)))
	}
	progress := func(string, int, int) { t.Fatal("decoding has begun") }
	_, err := atlas.Build(must(b.Build())(t), &source, atlas.Options{Zoom: pixel.Zoom4x, Progress: progress})
	if tooLarge, ok := errors.AsType[*limits.Error](err); !ok || tooLarge.Limit != limits.AtlasPixels {
		t.Errorf("got %v", err)
	}
}
