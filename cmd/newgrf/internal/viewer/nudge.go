package viewer

import (
	"fmt"
	"image"
	"path/filepath"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/nml"
	"github.com/newgrf-go/newgrf/internal/standin"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/spriteset"
)

// movable is one of the sets' sprites, which can be nudged.
type movable struct {
	ID     spriteset.SpriteID `json:"id"`
	File   string             `json:"file"`
	Number int                `json:"number"`
	Source nml.Place          `json:"source,omitzero"`
	// Offsets are those in the file, for each of its images.
	Offsets []offset `json:"offsets"`
}

type offset struct {
	// Pixel is the size of one of the image's, at 4x.
	Pixel int `json:"pixel"`
	X     int `json:"x"`
	Y     int `json:"y"`
}

// movables describes, once each, those of some sprites that are the sets' own.
func (r *request) movables(ids []spriteset.SpriteID) []movable {
	all, seen := []movable{}, map[spriteset.SpriteID]bool{}
	for _, id := range ids {
		file, number, ok := r.set.Locate(id)
		if !ok || seen[id] {
			continue
		}
		seen[id] = true
		m := movable{ID: id, File: filepath.Base(r.set.GRFs[file].File), Number: number, Source: r.sources().Of(r.set, id)}
		bitmaps, _ := r.set.Bitmaps(id) // drawing reports one that cannot be read
		for _, b := range bitmaps {
			m.Offsets = append(m.Offsets, offset{(pixel.Zoom4x - b.Zoom).Scale(1), b.X, b.Y})
		}
		if m.Offsets != nil {
			all = append(all, m)
		}
	}
	return all
}

// nudgedRenderer moves each sprite that the query has a "nudge" for: its ID, and then X and Y at 4x.
func (r *request) nudgedRenderer(zoom pixel.Zoom) *render.Renderer {
	source := nudged{r.set, standin.Source(r.set).(measured), map[spriteset.SpriteID]image.Point{}}
	for _, text := range r.query["nudge"] {
		var id spriteset.SpriteID
		var x, y int16
		if _, err := fmt.Sscanf(text, "%d,%d,%d", &id, &x, &y); err == nil {
			source.by[id] = image.Pt(int(x), int(y))
		}
	}
	if len(source.by) == 0 {
		return r.renderers[zoom]
	}
	return render.New(source, r.config.options(zoom))
}

type measured interface {
	render.Source
	Extent(spriteset.SpriteID, pixel.Depth) (image.Rectangle, error)
}

// nudged is a render.Source with some sprites moved.
type nudged struct {
	*grf.Set
	under measured
	by    map[spriteset.SpriteID]image.Point
}

func (n nudged) Extent(id spriteset.SpriteID, depth pixel.Depth) (image.Rectangle, error) {
	extent, err := n.under.Extent(id, depth)
	return extent.Add(n.by[id]), err
}

func (n nudged) Bitmap(id spriteset.SpriteID, zoom pixel.Zoom, depth pixel.Depth) (*pixel.Bitmap, error) {
	b, err := n.under.Bitmap(id, zoom, depth)
	if err != nil {
		return nil, err
	}
	moved, by := *b, n.by[id].Div((pixel.Zoom4x - b.Zoom).Scale(1))
	moved.X, moved.Y = b.X+by.X, b.Y+by.Y
	return &moved, nil
}
