package sheet_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func block(width, height int, c color.RGBA) image.Image {
	img := image.NewRGBA(image.Rect(-width/2, -height, width-width/2, 0))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func drawGrid(t *testing.T, g *sheet.Grid) *image.RGBA {
	t.Helper()
	img, err := g.Image()
	if err != nil {
		t.Fatal(err)
	}
	return img
}

var magenta = color.RGBA{0xFF, 0, 0xFF, 0xFF}

func count(img *image.RGBA, c color.RGBA) int {
	return bytes.Count(img.Pix, []byte{c.R, c.G, c.B, c.A})
}

func TestEveryCellShowsOnALandscapePage(t *testing.T) {
	for _, cards := range []int{12, 300} {
		grid, want := &sheet.Grid{Title: "Title", Subtitle: "Subtitle"}, 0
		for i := range cards {
			width, height := 10+i%7*3+i%11/10*60, 5+i%5
			cell := block(width, height, magenta)
			grid.Cards = append(grid.Cards, sheet.Card{
				Section: fmt.Sprint("Part ", 2*i/cards), Title: strings.Repeat("W", i%60), Headings: sheet.Compass,
				Rows: []sheet.Row{{Label: "one", Cells: []image.Image{cell, nil, cell}}, {Cells: []image.Image{cell}}},
			})
			want += 3 * width * height
		}
		img := drawGrid(t, grid)
		if aspect := float64(img.Rect.Dx()) / float64(img.Rect.Dy()); count(img, magenta) != want || aspect < 0.7 || aspect > 2.2 {
			t.Errorf("%d cards: %d of %d pixels show on a page of %v", cards, count(img, magenta), want, img.Rect.Size())
		}
	}
}

func TestNamesAreLegible(t *testing.T) {
	titled := func(title string) []byte { return drawGrid(t, &sheet.Grid{Title: title}).Pix }
	for _, pair := range [][2]string{{"Ж", "Ш"}, {"č", "ć"}, {"Ω", "Σ"}} {
		if bytes.Equal(titled(pair[0]), titled(pair[1])) {
			t.Errorf("%s and %s look the same", pair[0], pair[1])
		}
	}
	if !bytes.Equal(titled("é b"), titled("e\u0301\n\x00b\u202e")) {
		t.Error("a loose accent or a control character shows")
	}
	// The Go fonts lack these, and no machine has all of the fonts that are tried next.
	if bytes.Equal(titled("a 新幹線 ★"), titled("a")) {
		t.Error("letters beyond the Go fonts leave no mark")
	}
}

func TestVastSheetIsRefused(t *testing.T) {
	_, err := (&sheet.Grid{Cards: []sheet.Card{{Rows: []sheet.Row{{Cells: []image.Image{image.Rect(0, 0, 20000, 20000)}}}}}}).Image()
	if _, ok := errors.AsType[*limits.Error](err); !ok {
		t.Errorf("got %v", err)
	}
}

// newSet has a ship, an engine, a hopper, a coach that needs the engine, and two
// types that no sheet shows unasked.
func newSet(t *testing.T) (*resolve.Catalog, *render.Renderer) {
	t.Helper()
	var source render.Memory
	var b resolve.Builder
	low, high := source.Add(block(8, 4, magenta)), source.Add(block(8, 6, magenta))
	coal, ore := b.AddCargo(resolve.Cargo{Label: "COAL", Name: "Coal"}), b.AddCargo(resolve.Cargo{Label: "IORE"})
	hatches := &cargoset.Sprites{SpriteSet: spriteset.SpriteSet{Loaded: []spriteset.Subset{low}, Loading: []spriteset.Subset{high}}}
	b.AddVehicleType(resolve.VehicleType{Kind: resolve.Ship, Cargo: coal, Capacity: 9}, hatches)
	engine := b.AddVehicleType(resolve.VehicleType{Name: "Engine", Introduced: resolve.DateOf(1930, 1, 1)}, cargoset.Stages(low))
	b.AddVehicleType(resolve.VehicleType{Name: "Hopper", Wagon: true, Cargo: coal, Refits: 1 << ore, Capacity: 9}, cargoset.Stages(low, high))
	coach := b.AddVehicleType(resolve.VehicleType{Name: "Coach", Wagon: true}, nil)
	b.AddOverride(override.For(coach, cargoset.Stages(high)).Behind(engine))
	b.AddVehicleType(resolve.VehicleType{Name: "Part", Disabled: true}, cargoset.Stages(low))
	b.AddVehicleType(resolve.VehicleType{Name: "Plain"}, nil)
	catalog, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return catalog, render.New(&source, render.Options{})
}

func TestVehicles(t *testing.T) {
	catalog, r := newSet(t)
	ore, _ := catalog.FindCargo("IORE")
	var progress []int
	grid, err := sheet.Contact(catalog, r, sheet.Options{Cargo: &ore, Progress: func(done, _ int) { progress = append(progress, done) }})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, card := range grid.Cards {
		line := fmt.Sprintf("%s/%s (%s)", card.Section, card.Title, card.Note)
		for _, row := range card.Rows {
			line += fmt.Sprintf(" %s:%dx%v", row.Label, len(row.Cells), row.Cells[0].Bounds().Size())
		}
		got = append(got, line)
	}
	want := []string{
		"Trains/Engine (no. 1 · 1930) :8x(8,4)",
		"Trains/Hopper (no. 2 · IORE) empty:8x(8,4) full:8x(8,6)",
		"Trains/Coach (no. 3 · behind Engine) :8x(8,6)",
		"Ships/ship 0 (no. 0 · Coal) empty:8x(8,4) loading:8x(8,6)",
	}
	if diff := cmp.Diff(want, got); diff != "" || !slices.Equal(progress, []int{1, 2, 3, 4}) {
		t.Errorf("progress %v, cards (-want +got):\n%s", progress, diff)
	}
	for want, types := range map[string][]resolve.VehicleTypeID{sheet.ErrNoVehicles.Error(): {}, "unknown vehicle type 99": {99}} {
		if _, err := sheet.Contact(catalog, r, sheet.Options{Types: types}); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestConsist(t *testing.T) {
	catalog, r := newSet(t)
	world := catalog.NewWorld()
	train, _ := world.Buy(1)
	// The longer trains have their views compacted, and none may hide another.
	for coaches := 1; coaches <= 9; coaches++ {
		coach, _ := world.Buy(3)
		if err := train.Append(coach); err != nil {
			t.Fatal(err)
		}
		grid, err := sheet.Consist(world, r, train)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := count(drawGrid(t, grid), magenta), 9*(8*4+coaches*8*6); got != want {
			t.Errorf("%d coaches: %d pixels of train, want %d for eight directions and the depot", coaches, got, want)
		}
	}
}

func TestInvisibleVehicleSaysSo(t *testing.T) {
	catalog, r := newSet(t)
	grid, err := sheet.Contact(catalog, r, sheet.Options{Types: []resolve.VehicleTypeID{5}})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]sheet.Row{{Label: "draws nothing"}}, grid.Cards[0].Rows); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestWritePNGIsTheImage(t *testing.T) {
	grid := &sheet.Grid{Title: "Several strips"}
	for i := range 900 {
		grid.Cards = append(grid.Cards, sheet.Card{Title: fmt.Sprint("Ågj ", i), Rows: []sheet.Row{{Cells: []image.Image{block(90, 40, magenta)}}}})
	}
	var file bytes.Buffer
	size, err := grid.WritePNG(&file)
	if err != nil {
		t.Fatal(err)
	}
	got, err := png.Decode(&file)
	if want := drawGrid(t, grid); err != nil || size != want.Rect.Size() || !bytes.Equal(want.Pix, got.(*image.NRGBA).Pix) {
		t.Errorf("error %v, or the picture of %v differs", err, size)
	}
}

// squares returns a set of vehicles that all show one square.
func squares(t *testing.T, vehicles, side int) (*resolve.Catalog, *render.Renderer) {
	t.Helper()
	var source render.Memory
	var b resolve.Builder
	square := cargoset.Stages(source.Add(block(side, side, magenta)))
	for i := range vehicles {
		b.AddVehicleType(resolve.VehicleType{Name: fmt.Sprint(i)}, square)
	}
	catalog, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return catalog, render.New(&source, render.Options{})
}

func TestPagesShowEachVehicleOnce(t *testing.T) {
	const vehicles = 4000
	catalog, r := squares(t, vehicles, 20)
	shown, pages := 0, 0
	for grid, err := range sheet.Pages(catalog, r, sheet.Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		for _, card := range grid.Cards {
			if card.Title != fmt.Sprint(shown) {
				t.Fatalf("card %d is of vehicle %s", shown, card.Title)
			}
			shown++
		}
		if pages == 0 {
			size, err := grid.WritePNG(io.Discard)
			if err != nil || max(size.X, size.Y) > 8192 {
				t.Errorf("a sheet of %v, error %v", size, err)
			}
		}
		pages++
	}
	if shown != vehicles || pages != 4 {
		t.Errorf("%d vehicles on %d sheets", shown, pages)
	}
}

func TestVastVehicleIsRefusedByName(t *testing.T) {
	catalog, r := squares(t, 1, 2100)
	_, err := sheet.Contact(catalog, r, sheet.Options{})
	if tooLarge, ok := errors.AsType[*limits.Error](err); !ok || tooLarge.Limit != limits.CellPixels || !strings.HasPrefix(err.Error(), "0: ") {
		t.Errorf("got %v", err)
	}
}
