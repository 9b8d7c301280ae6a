package check

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// picturer gives the headings and rows of a warning's card.
type picturer func(*easel) (sheet.Card, error)

// easel draws the pictures of one sheet.
type easel struct {
	canvas.Budget
	renderer *render.Renderer
}

// Sheet lays out a card for each warning, up to so many from each Group.
func (r *Report) Sheet(renderer *render.Renderer, perGroup int) (*sheet.Grid, error) {
	e := &easel{canvas.Budget{Limit: limits.PicturePixels}, renderer}
	grid := &sheet.Grid{Large: renderer.Zoom() > pixel.Zoom1x}
	for _, group := range Group(r.Warnings) {
		for _, f := range group[:min(len(group), perGroup)] {
			card, err := f.Picture(e)
			if err != nil {
				return nil, fmt.Errorf("%s: sprite %d: %w", f.File, f.Sprite, err)
			}
			card.Title, card.Note = fmt.Sprintf("Sprite %d: %s", f.Sprite, f.Kind), f.Text
			if thing := cmp.Or(f.Vehicle, f.Tile); thing != nil {
				card.Title += ", " + thing.Name
			}
			grid.Cards = append(grid.Cards, card)
		}
	}
	return grid, nil
}

// marks are the rectangles to frame, at 4x, by the number of a sprite in its Subset.
type marks map[int][]image.Rectangle

// viewsPicture draws a drawing with some marks, above the one that it was judged by, if there is one.
func viewsPicture(d, like *drawing, frames marks) picturer {
	return func(e *easel) (card sheet.Card, err error) {
		card.Level = true
		views := min(int(d.Count), spriteset.Directions)
		if d.turns {
			card.Headings = sheet.Compass[:views]
		}
		rows := []*drawing{d, like}
		if like == nil {
			rows = rows[:1]
		}
		layer := func(row *drawing, view int) resolve.Layer {
			// Yellow shows up a stray pixel of the company colour, which is drawn in blue.
			return resolve.Layer{Sprite: row.Sprite(spriteset.Direction(view)), Recolour: game.FirstCompanyRecolour + resolve.Recolour(resolve.Yellow)}
		}
		for n, row := range rows {
			card.Rows = append(card.Rows, sheet.Row{})
			if like != nil {
				card.Rows[n].Label = []string{"it", "against"}[n]
			}
			for view := range views {
				cell, err := e.Stack(e.renderer, []resolve.Layer{layer(row, view)})
				if err == nil && n == 0 {
					cell, err = e.framed(cell, frames[view]...)
				}
				if err != nil {
					return card, err
				}
				card.Rows[n].Cells = append(card.Rows[n].Cells, cell)
			}
		}
		return card, nil
	}
}

func (e *easel) enlarged(picture image.Image, to image.Rectangle) (*image.RGBA, error) {
	e.Refund(picture)
	larger, err := e.New(picture.Bounds().Union(to))
	if err == nil {
		draw.Draw(larger, picture.Bounds(), picture, picture.Bounds().Min, draw.Src)
	}
	return larger, err
}

// framed returns a picture with a line round each of some rectangles at 4x.
func (e *easel) framed(picture *image.RGBA, frames ...image.Rectangle) (*image.RGBA, error) {
	var all image.Rectangle
	for _, frame := range frames {
		all = all.Union(raster.Rescale(frame, pixel.Zoom4x, e.renderer.Zoom()))
	}
	picture, err := e.enlarged(picture, all)
	if err != nil {
		return nil, err
	}
	line := color.RGBA{R: 0xFF, B: 0x60, A: 0xFF}
	for _, frame := range frames {
		r := raster.Rescale(frame, pixel.Zoom4x, e.renderer.Zoom())
		for x := r.Min.X; x < r.Max.X; x++ {
			picture.SetRGBA(x, r.Min.Y, line)
			picture.SetRGBA(x, r.Max.Y-1, line)
		}
		for y := r.Min.Y; y < r.Max.Y; y++ {
			picture.SetRGBA(r.Min.X, y, line)
			picture.SetRGBA(r.Max.X-1, y, line)
		}
	}
	return picture, nil
}

// tilePicture draws a tile with some frames.
func (c *checker) tilePicture(look tile.Look, frames ...image.Rectangle) picturer {
	return func(e *easel) (sheet.Card, error) {
		scene := render.NewScene(c.set.Catalog)
		scene.AddLook(e.renderer, tile.Point{}, tile.Look{Layout: look.Layout})
		cell, err := e.Scene(e.renderer, scene)
		if err == nil {
			cell, err = e.framed(cell, frames...)
		}
		return sheet.Card{Rows: []sheet.Row{{Cells: []image.Image{cell}}}}, err
	}
}
