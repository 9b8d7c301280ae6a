package inspect

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/tiles"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/nml"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/tile"
)

// Tile is the looks of one tile type. A layout's sprites combine in too many ways to list, so each look is there for one of them.
type Tile struct {
	choose.Identity
	Looks []TileLook `json:"looks"`
	// Complete is set if each layout, recolour and sprite of the sets' that any state shows is in one of the Looks.
	Complete bool `json:"complete"`
	// Limits say why it is not Complete.
	Limits []string `json:"limits,omitzero"`
}

// TileLook is one way that a tile is drawn, or one run of a track's sprites.
type TileLook struct {
	// Of is "layout", "menu", or the name of a run of sprites.
	Of string `json:"of"`
	// Condition says when it shows what no earlier look has, and State is one such.
	Condition string       `json:"condition"`
	State     choose.State `json:"state"`
	// Pieces are in the order that they are drawn.
	Pieces []TilePiece `json:"pieces"`
	// Contrived is set if it was found only outside ordinary play.
	Contrived bool `json:"contrived,omitzero"`

	tiles.Picture `json:"-"`
}

// TilePiece is one sprite of a tile.
type TilePiece struct {
	// File is empty for one of the game's own.
	File   string    `json:"file,omitzero"`
	Sprite int       `json:"sprite"`
	Source nml.Place `json:"source,omitzero"`
	// Placed says where and how it is drawn. It is empty in a run.
	Placed string `json:"placed,omitzero"`
}

// TileLooks works out those of some tile types, and confirms each by looking its State up.
// Of the focus, only the year, cargo and view count. progress may be nil.
func TileLooks(set *grf.Set, ids []tile.TypeID, focus choose.State, effort int, progress func(done, total int)) ([]*Tile, error) {
	kept, err := tiles.NewFocus(set.Catalog, focus)
	if err != nil {
		return nil, err
	}
	return parallel.Map(ids, func(id tile.TypeID) *Tile {
		t := &Tile{Identity: choose.IdentifyTile(set.Tiles.Type(id)), Looks: []TileLook{}}
		thing, err := tiles.NewThing(set.Tiles, id)
		if err != nil {
			t.Limits = []string{err.Error()}
			return t
		}
		c := &tileCollector{set: set, effort: cmp.Or(effort, 1), seen: map[any]bool{}}
		for _, s := range tiles.Subjects(kept, thing) {
			if s.Site(subject.Before).Asked().Gives == probe.Number {
				continue
			}
			looks, why := c.collect(s)
			t.Looks = append(t.Looks, looks...)
			if why != "" && !slices.Contains(t.Limits, why) {
				t.Limits = append(t.Limits, why)
			}
		}
		t.Complete = t.Limits == nil
		return t
	}, progress), nil
}

// Name gives each piece its Source.
func (t *Tile) Name(sources *nml.Sources) {
	for _, look := range t.Looks {
		namePieces(look.Pieces, sources)
	}
}

func namePieces(pieces []TilePiece, sources *nml.Sources) {
	for i, piece := range pieces {
		pieces[i].Source = sources.At(piece.File, piece.Sprite)
	}
}

// Label returns the Condition, with what it is about.
func (l *TileLook) Label() string {
	condition := l.Condition
	if l.Of != probe.Layout {
		condition = l.Of + ": " + condition
	}
	return wording.Label(condition, false, l.Contrived)
}

// Summary counts the looks, and says if there may be more.
func (t *Tile) Summary() string {
	return (&Vehicle{Looks: make([]Look, len(t.Looks)), Complete: t.Complete, Combined: true}).Summary()
}

// TileCards lays out a section for each tile type, with a numbered card for each look.
func TileCards(r *render.Renderer, types []*Tile) (cards []sheet.Card, err error) {
	budget := &canvas.Budget{Limit: limits.PicturePixels}
	for _, t := range types {
		for i := range t.Looks {
			images, err := t.Looks[i].Draw(budget, r)
			if err != nil {
				return nil, err
			}
			card := sheet.Card{Section: t.Title() + " · " + t.Summary(), Title: fmt.Sprint(i + 1), Note: t.Looks[i].Label()}
			const perRow = 4
			for row := range slices.Chunk(images, perRow) {
				cells := make([]image.Image, len(row))
				for n, cell := range row {
					cells[n] = cell
				}
				card.Rows = append(card.Rows, sheet.Row{Cells: cells})
			}
			cards = append(cards, card)
		}
	}
	return cards, nil
}
