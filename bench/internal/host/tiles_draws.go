package host

import (
	"fmt"

	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// draw is a Piece as a trace has it.
type draw struct {
	Op          string  `json:"op"`
	Sprite      string  `json:"sprite,omitzero"`
	Recolour    string  `json:"recolour,omitzero"`
	Transparent bool    `json:"transparent,omitzero"`
	At          [3]int  `json:"at,omitzero"`
	Size        [3]int  `json:"size,omitzero"`
	Shift       [2]int  `json:"shift,omitzero"`
	Crop        *[4]int `json:"crop,omitzero"`
	Carries     bool    `json:"carries,omitzero"`
}

// draws names the Pieces of a Look whose surface is so high above the tile's lowest corner.
func (l *landscape) draws(look tile.Look, lift int) []draw {
	var list []draw
	for _, p := range look.Layout {
		d := draw{Sprite: l.pieceName(p.Sprite), Recolour: l.pieceRecolour(p.Recolour), Transparent: p.Translucent}
		x, y, z := int(p.X), int(p.Y), int(p.Z)+lift
		switch p.Kind {
		case spriteset.Ground, spriteset.Overlay:
			d.Op, d.At, d.Shift = "ground", [3]int{2: z}, [2]int{x, y}
		case spriteset.Foundation, spriteset.Box:
			d.Op, d.At, d.Size = "box", [3]int{x, y, z}, [3]int{int(p.Width), int(p.Length), int(p.Height)}
			d.Carries = p.Kind == spriteset.Foundation
		case spriteset.WestHalf, spriteset.SouthHalf, spriteset.EastHalf, spriteset.NorthHalf:
			crop := render.Crop(p.Kind)
			d.Op, d.At, d.Crop = "ground", [3]int{2: z}, &[4]int{crop.Min.X, crop.Min.Y, crop.Max.X - 1, crop.Max.Y - 1}
		case spriteset.Child:
			d.Op, d.Shift = "child", [2]int{x, y}
		}
		list = append(list, d)
	}
	return list
}

// menu names the Pieces of a thing's picture in each of so many views.
func (l *landscape) menu(id tile.TypeID, views int) [][]draw {
	list := make([][]draw, views)
	for view := range list {
		list[view] = l.draws(l.m.MenuLook(nil, id, uint8(view), l.livery), 0)
	}
	return list
}

// pieceName gives one of the game's own sprites its number in the trace's version.
func (l *landscape) pieceName(id spriteset.SpriteID) string {
	if _, _, ok := l.Set.Locate(id); ok {
		return l.spriteName(id)
	}
	return fmt.Sprintf("base:%d", l.Set.Catalog.Numbering().Number(resolve.Recolour(id)))
}

func (l *landscape) pieceRecolour(id spriteset.SpriteID) string {
	if id == 0 {
		return ""
	}
	if _, _, ok := l.Set.Locate(id); ok {
		return l.spriteName(id)
	}
	return l.recolourName(resolve.Recolour(id))
}
