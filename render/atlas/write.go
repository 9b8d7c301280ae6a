package atlas

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/internal/fastpng"
	"github.com/newgrf-go/newgrf/resolve"
)

const (
	app          = "newgrf"
	tableName    = "recolours.png"
	vehiclesName = "vehicle-index.json"

	indexSuffix, textureSuffix, maskSuffix = ".json", ".png", "-mask.png"
)

func pageName(page int, suffix string) string { return fmt.Sprintf("atlas-%d%s", page, suffix) }

// Files are the files of an atlas, in memory. Page N is atlas-N.png, with its
// index atlas-N.json and its mask atlas-N-mask.png. The table of colours is
// recolours.png, and the index of vehicles is vehicle-index.json.
type Files struct{ list []file }

type file struct {
	name string
	data []byte
}

// Write is [Atlas.Encode] and then [Files.Save].
func (a *Atlas) Write(dir string) error {
	files, err := a.Encode()
	if err != nil {
		return err
	}
	return files.Save(dir)
}

// Encode paints every page. This is the slow part of writing, and it touches no folder.
func (a *Atlas) Encode() (*Files, error) {
	table, rows := a.Recolours()
	tableFile, err := pngFile(tableName, table)
	if err != nil {
		return nil, err
	}
	pages := make([][]file, len(a.Pages))
	err = a.inParallel("pages", len(pages), func(i int) (err error) {
		pages[i], err = a.encodePage(i, rows)
		return err
	})
	if err != nil {
		return nil, err
	}
	vehicles, err := json.Marshal(a.vehicles)
	if err != nil {
		return nil, err
	}
	return &Files{append(slices.Concat(pages...), tableFile, file{vehiclesName, vehicles})}, nil
}

func (a *Atlas) encodePage(page int, rows []resolve.Recolour) ([]file, error) {
	texture, mask, err := a.Paint(a.Pages[page])
	if err != nil {
		return nil, err
	}
	index := a.indexOf(page, rows)
	textureFile, textureErr := pngFile(index.Meta.Image, texture)
	maskFile, maskErr := pngFile(index.Meta.Mask, mask)
	indexData, indexErr := json.Marshal(index)
	return []file{{pageName(page, indexSuffix), indexData}, textureFile, maskFile}, errors.Join(indexErr, textureErr, maskErr)
}

func pngFile(name string, img *image.NRGBA) (file, error) {
	var data bytes.Buffer
	err := fastpng.Encode(&data, img.Rect.Size(), slices.Values([]*image.NRGBA{img}))
	return file{name, data.Bytes()}, err
}

func (a *Atlas) indexOf(number int, rows []resolve.Recolour) *pageIndex {
	page := a.Pages[number]
	index := &pageIndex{Frames: make(map[string]entry, len(page.layers)), Meta: meta{
		App: app, Image: pageName(number, textureSuffix), Format: "RGBA8888", Size: size{page.Size.X, page.Size.Y},
		Scale: "1", Zoom: a.options.Zoom, Mask: pageName(number, maskSuffix), Recolours: tableName, RecolourRows: rows,
		RecolourSprites: slices.Sorted(maps.Keys(a.maps)),
	}}
	for other := 1; number == 0 && other < len(a.Pages); other++ {
		index.Meta.Related = append(index.Meta.Related, pageName(other, indexSuffix))
	}
	for _, layer := range page.layers {
		f := a.frames[layer]
		whole := size{f.Rect.Dx(), f.Rect.Dy()}
		index.Frames[Key(layer)] = entry{
			Frame:            box{xy[int](f.Rect.Min), whole},
			SpriteSourceSize: box{size: whole},
			SourceSize:       whole,
			Anchor:           xy[float64]{float64(-f.Offset.X) / float64(whole.W), float64(-f.Offset.Y) / float64(whole.H)},
			Offset:           xy[int](f.Offset),
		}
	}
	return index
}
