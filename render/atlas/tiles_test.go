package atlas_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/render/atlas"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

func TestEveryPieceHasAFrame(t *testing.T) {
	for _, name := range []string{"objects", "stations", "road-stops", "airports", "track-tiles"} {
		t.Run(name, func(t *testing.T) { checkPieces(t, filepath.Join("../../testdata/grf", name+".grf")) })
	}
}

func checkPieces(t *testing.T, path string) {
	set, err := grf.Load(grf.Options{}, grf.Path(path))
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	packed, err := atlas.Build(set.Catalog, set, atlas.Options{Tiles: set.Tiles, TileTypes: exhibit.Own(set.Tiles)})
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := packed.Write(dir); err != nil {
		t.Fatal(err)
	}
	index, err := atlas.Open(os.DirFS(dir))
	if err != nil {
		t.Fatal(err)
	}
	table, _ := packed.Recolours()
	checked := 0
	for piece := range piecesOf(t, set.Tiles) {
		if _, err := set.Extent(piece.Sprite, pixel.Best); err != nil {
			continue
		}
		checked++
		_, row, ok := index.FindPiece(piece)
		if !ok {
			t.Errorf("%+v has no frame", piece)
		}
		m, err := set.MapIn(piece.Recolour)
		for i := 0; i < len(m) && err == nil && piece.Recolour > math.MaxUint16; i++ {
			if table.NRGBAAt(i, row) != pixel.Colour(m[i]) {
				t.Fatalf("row %d is not the map of %+v", row, piece)
			}
		}
	}
	if checked == 0 {
		t.Error("no piece has an image")
	}
}

func piecesOf(t *testing.T, c *tile.Catalog) map[spriteset.Piece]bool {
	pieces := map[spriteset.Piece]bool{}
	for _, id := range exhibit.Own(c) {
		for _, pose := range append(exhibit.Views(c, id), exhibit.States(c, id)...) {
			e, err := exhibit.Build(c, id, pose, exhibit.Setting{})
			if err != nil {
				t.Fatal(err)
			}
			for _, look := range e.Tiles() {
				for _, piece := range look.Layout {
					pieces[piece] = true
				}
			}
		}
	}
	return pieces
}
