package diff

import (
	"fmt"
	"image"
	"image/color"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Sheet lays out a card for each Change: before, after, and the pixels that
// differ. The Renderers are those of the two versions, at one zoom level.
func (r *Report) Sheet(before, after *render.Renderer) (*sheet.Grid, error) {
	budget := &canvas.Budget{Limit: limits.PicturePixels}
	grid := &sheet.Grid{Large: after.Zoom() > pixel.Zoom1x}
	for _, v := range r.Vehicles {
		if v.Status != Changed {
			grid.Cards = append(grid.Cards, sheet.Card{Title: v.Name, Note: string(v.Status)})
		}
		for _, change := range v.MakeUp {
			grid.Cards = append(grid.Cards, sheet.Card{Title: v.Name, Note: change})
		}
		for i := range v.Changes {
			rows, err := v.Changes[i].rows(before, after, budget)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", v.Name, err)
			}
			grid.Cards = append(grid.Cards, sheet.Card{Title: v.Name, Note: v.Changes[i].Caption(), Headings: sheet.Compass, Level: true, Rows: rows})
		}
	}
	cards, err := r.tileCards(before, after, budget)
	grid.Cards = append(grid.Cards, cards...)
	return grid, err
}

func (c *Change) rows(before, after *render.Renderer, budget *canvas.Budget) ([]sheet.Row, error) {
	rows := []sheet.Row{{Label: "before"}, {Label: "after"}, {Label: "changed"}}
	for d := range spriteset.Directions {
		a, err := budget.Stack(before, c.Before[d])
		if err != nil {
			return nil, err
		}
		b, err := budget.Stack(after, c.After[d])
		if err != nil {
			return nil, err
		}
		marked, err := highlight(a, b, budget)
		if err != nil {
			return nil, err
		}
		for i, cell := range []image.Image{a, b, marked} {
			rows[i].Cells = append(rows[i].Cells, cell)
		}
	}
	return rows, nil
}

// highlight marks the pixels that differ on a faint shape of the vehicle. It returns nil if there are none.
func highlight(a, b *image.RGBA, budget *canvas.Budget) (image.Image, error) {
	faint, mark := color.RGBA{A: 0x28}, color.RGBA{R: 0xFF, B: 0x60, A: 0xFF}
	marked, err := budget.New(a.Rect.Union(b.Rect))
	if err != nil {
		return nil, err
	}
	differs := false
	for y := marked.Rect.Min.Y; y < marked.Rect.Max.Y; y++ {
		for x := marked.Rect.Min.X; x < marked.Rect.Max.X; x++ {
			if was := a.RGBAAt(x, y); was != b.RGBAAt(x, y) {
				marked.SetRGBA(x, y, mark)
				differs = true
			} else if was.A != 0 {
				marked.SetRGBA(x, y, faint)
			}
		}
	}
	if !differs {
		budget.Refund(marked)
		return nil, nil
	}
	return marked, nil
}
