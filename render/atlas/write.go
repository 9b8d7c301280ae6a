package atlas

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/atomicfile"
	"github.com/newgrf-go/newgrf/resolve"
)

// index is a page's frames in TexturePacker's JSON hash form.
type index struct {
	Frames map[string]entry `json:"frames"`
	Meta   meta             `json:"meta"`
}

type entry struct {
	Frame            box  `json:"frame"`
	Rotated          bool `json:"rotated"`
	Trimmed          bool `json:"trimmed"`
	SpriteSourceSize box  `json:"spriteSourceSize"`
	SourceSize       size `json:"sourceSize"`
	// Anchor is in fractions of the frame, as PixiJS and Phaser read it.
	Anchor xy[float64] `json:"anchor"`
	// Offset is [Frame.Offset], in whole pixels.
	Offset xy[int] `json:"offset"`
}

type meta struct {
	App    string     `json:"app"`
	Image  string     `json:"image"`
	Format string     `json:"format"`
	Size   size       `json:"size"`
	Scale  string     `json:"scale"`
	Zoom   pixel.Zoom `json:"zoom"`
	// Related lets PixiJS load every page from the first.
	Related   []string `json:"related_multi_packs,omitempty"`
	Mask      string   `json:"mask"`
	Recolours string   `json:"recolours"`
	// RecolourRows lists the recolour of each row of that table.
	RecolourRows []resolve.Recolour `json:"recolourRows"`
}

type xy[T any] struct {
	X T `json:"x"`
	Y T `json:"y"`
}

type size struct {
	W int `json:"w"`
	H int `json:"h"`
}

type box struct {
	xy[int]
	size
}

const (
	app       = "newgrf"
	tableName = "recolours.png"
)

func pageName(page int, suffix string) string { return fmt.Sprintf("atlas-%d%s", page, suffix) }

func (a *Atlas) indexes(rows []resolve.Recolour) []index {
	indexes := make([]index, len(a.Pages))
	for i, page := range a.Pages {
		indexes[i] = index{Frames: map[string]entry{}, Meta: meta{
			App: app, Image: pageName(i, ".png"), Format: "RGBA8888", Size: size{page.Size.X, page.Size.Y},
			Scale: "1", Zoom: a.options.Zoom, Mask: pageName(i, "-mask.png"), Recolours: tableName, RecolourRows: rows,
		}}
		if i > 0 {
			indexes[0].Meta.Related = append(indexes[0].Meta.Related, pageName(i, ".json"))
		}
	}
	for layer, f := range a.frames {
		whole := size{f.size.X, f.size.Y}
		indexes[f.page].Frames[Key(layer)] = entry{
			Frame:            box{xy[int](f.at), whole},
			SpriteSourceSize: box{size: whole},
			SourceSize:       whole,
			Anchor:           xy[float64]{float64(-f.offset.X) / float64(whole.W), float64(-f.offset.Y) / float64(whole.H)},
			Offset:           xy[int](f.offset),
		}
	}
	return indexes
}

type file struct {
	name string
	data []byte
}

func pngFile(name string, img image.Image) (file, error) {
	var data bytes.Buffer
	err := png.Encode(&data, img)
	return file{name, data.Bytes()}, err
}

// Write saves the atlas in a folder, which it creates if need be. Page N is
// atlas-N.png, with its index atlas-N.json and its mask atlas-N-mask.png. The
// table of colours is recolours.png. Nothing is written until every page has
// been painted, and each file is replaced whole or not at all.
func (a *Atlas) Write(dir string) error {
	files, err := a.encode()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// The first index leads to everything else, so it goes last.
	for _, f := range slices.Backward(files) {
		if err := atomicfile.WriteBytes(filepath.Join(dir, f.name), f.data); err != nil {
			return err
		}
	}
	return a.removeStalePages(dir)
}

// removeStalePages removes what an earlier, larger atlas left in dir: a host
// that loads every index there would find frames with the wrong keys. It goes
// by the indexes, and so touches only files that Write made.
func (a *Atlas) removeStalePages(dir string) error {
	for page := len(a.Pages); ; page++ {
		var old index
		data, err := os.ReadFile(filepath.Join(dir, pageName(page, ".json")))
		if err != nil || json.Unmarshal(data, &old) != nil || old.Meta.App != app {
			return nil
		}
		for _, suffix := range []string{".png", "-mask.png", ".json"} {
			if err := os.Remove(filepath.Join(dir, pageName(page, suffix))); err != nil && !errors.Is(err, os.ErrNotExist) {
				return err
			}
		}
	}
}

func (a *Atlas) encode() ([]file, error) {
	table, rows := a.Recolours()
	indexes := a.indexes(rows)
	pages := make([][]file, len(a.Pages))
	var (
		group errgroup.Group
		mu    sync.Mutex
		done  int
	)
	a.options.Progress("pages", 0, len(pages))
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range pages {
		group.Go(func() (err error) {
			pages[i], err = a.encodePage(i, &indexes[i])
			mu.Lock()
			defer mu.Unlock()
			done++
			a.options.Progress("pages", done, len(pages))
			return err
		})
	}
	tableFile, err := pngFile(tableName, table)
	err = cmp.Or(group.Wait(), err)
	return append(slices.Concat(pages...), tableFile), err
}

func (a *Atlas) encodePage(page int, index *index) ([]file, error) {
	texture, mask, err := a.Paint(a.Pages[page])
	if err != nil {
		return nil, err
	}
	indexData, indexErr := json.Marshal(index)
	textureFile, textureErr := pngFile(index.Meta.Image, texture)
	maskFile, maskErr := pngFile(index.Meta.Mask, mask)
	return []file{{pageName(page, ".json"), indexData}, textureFile, maskFile}, errors.Join(indexErr, textureErr, maskErr)
}
