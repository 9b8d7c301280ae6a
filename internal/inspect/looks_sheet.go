package inspect

import (
	"fmt"
	"image"

	"github.com/newgrf-go/newgrf/internal/game"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Label returns the Condition, with the parts that it is about if the vehicle has several.
func (v *Vehicle) Label(look *Look) string {
	if kind, _ := v.Kind.OfVehicle(); v.Parts == 1 || kind == resolve.Aircraft {
		return wording.Label(look.Condition, look.Rotor, look.Contrived)
	}
	return wording.Label(look.Condition, look.Rotor, look.Contrived, look.Parts...)
}

// Summary counts the looks, and says if there may be more.
func (v *Vehicle) Summary() string {
	summary := fmt.Sprintf("%d looks", len(v.Looks))
	if len(v.Looks) == 1 {
		summary = "1 look"
	}
	switch {
	case !v.Complete:
		return summary + ", incomplete"
	case !v.Combined:
		return summary + ", not in every combination"
	}
	return summary
}

// LooksSheet lays out a card for each vehicle, with a numbered row for each look that has any pixels.
func LooksSheet(r *render.Renderer, vehicles []*Vehicle) (*sheet.Grid, error) {
	budget := &canvas.Budget{Limit: limits.PicturePixels}
	grid := &sheet.Grid{Large: r.Zoom() > pixel.Zoom1x}
	for _, v := range vehicles {
		card := sheet.Card{Title: v.Name, Note: fmt.Sprintf("%v %d · %s", v.Kind, v.Number, v.Summary()), Headings: sheet.Compass, Level: true}
		for i := range v.Looks {
			cells, err := lookCells(r, budget, &v.Looks[i])
			if err != nil {
				return nil, err
			}
			if cells != nil {
				card.Rows = append(card.Rows, sheet.Row{Label: fmt.Sprint(i+1, ". ", v.Label(&v.Looks[i])), Cells: cells})
			}
		}
		grid.Cards = append(grid.Cards, card)
	}
	return grid, nil
}

// lookCells draws a look in each direction, or returns nil if it is blank in all.
func lookCells(r *render.Renderer, budget *canvas.Budget, look *Look) ([]image.Image, error) {
	cells, blank := make([]image.Image, spriteset.Directions), true
	for d := range spriteset.Direction(spriteset.Directions) {
		if look.Rotor && d >= game.RotorFrames || look.State["view"] == "purchase" && d != spriteset.West && !look.Rotor {
			continue
		}
		cell, err := budget.Stack(r, look.Facing(d))
		if err != nil {
			return nil, err
		}
		if !cell.Rect.Empty() {
			cells[d], blank = cell, false
		}
	}
	if blank {
		return nil, nil
	}
	return cells, nil
}
