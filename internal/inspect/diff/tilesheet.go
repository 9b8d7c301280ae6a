package diff

import (
	"fmt"
	"image"

	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/tiles"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/render"
)

// tileCards are those for the tile types and the base sprites.
func (r *Report) tileCards(before, after *render.Renderer, budget *canvas.Budget) (cards []sheet.Card, err error) {
	add := func(title, note string, old, latest tiles.Picture) {
		if err != nil {
			return
		}
		card := sheet.Card{Title: title, Note: note}
		card.Rows, err = tileRows(old, latest, before, after, budget)
		if err != nil {
			err = fmt.Errorf("%s: %w", title, err)
		}
		cards = append(cards, card)
	}
	var none tiles.Picture
	for _, t := range r.Tiles {
		if t.Status != Changed {
			add(t.Name, string(t.Status), none, none)
		}
		for _, change := range t.MakeUp {
			add(t.Name, change, none, none)
		}
		for i := range t.Changes {
			add(t.Name, t.Changes[i].Caption(), t.Changes[i].pictures[0], t.Changes[i].pictures[1])
		}
	}
	for _, b := range r.BaseSprites {
		run := tiles.Picture{Run: b.ids[:min(len(b.ids), mostCells)]}
		add(b.Title(), string(b.Status), run, run)
	}
	for _, icon := range r.Icons {
		add(icon.Title(), string(icon.Status), tiles.Picture{Run: icon.before}, tiles.Picture{Run: icon.after})
	}
	return cards, err
}

// mostCells is how many sprites of a run are shown.
const mostCells = 8

// tileRows leaves out the sprites of a run that have not changed.
func tileRows(old, latest tiles.Picture, before, after *render.Renderer, budget *canvas.Budget) ([]sheet.Row, error) {
	olds, err := old.Draw(budget, before)
	if err != nil {
		return nil, err
	}
	news, err := latest.Draw(budget, after)
	if err != nil || len(olds)+len(news) == 0 {
		return nil, err
	}
	rows, cells := []sheet.Row{{Label: "before"}, {Label: "after"}, {Label: "changed"}}, max(len(olds), len(news))
	for n := 0; n < cells && len(rows[0].Cells) < mostCells; n++ {
		a, b := new(image.RGBA), new(image.RGBA)
		if n < len(olds) {
			a = olds[n]
		}
		if n < len(news) {
			b = news[n]
		}
		marked, err := highlight(a, b, budget)
		if err != nil {
			return nil, err
		}
		for i, cell := range []image.Image{a, b, marked} {
			if marked != nil || cells == 1 {
				rows[i].Cells = append(rows[i].Cells, cell)
			}
		}
	}
	return rows, nil
}
