package sheet

import (
	"fmt"
	"image"
	"slices"

	"github.com/newgrf-go/newgrf/internal/canvas"
)

const (
	// pagePixels is about how much the cards of one page cover. With the space
	// between them, that is some 7,500 by 4,700 pixels, which any viewer opens.
	pagePixels = 30_000_000
	// tallestCard keeps a card to a few screens.
	tallestCard = 3000
)

// area returns the room that a card takes on a page.
func (s *style) area(c *Card) int64 {
	return canvas.Area(image.Rectangle{Max: s.measure(c).size.Add(image.Pt(s.gap, s.gap))})
}

// Pages splits a Grid's tall cards, and shares them all out over as many pages as it takes.
func (g *Grid) Pages() []*Grid {
	s := newStyle(g.Large)
	var pages []*Grid
	var covered int64
	for _, whole := range g.Cards {
		for _, card := range s.split(whole) {
			area := s.area(&card)
			covered += area
			if covered > pagePixels || pages == nil {
				page := *g
				page.Cards, covered = nil, area
				pages = append(pages, &page)
			}
			last := pages[len(pages)-1]
			last.Cards = append(last.Cards, card)
		}
	}
	if len(pages) == 0 {
		return []*Grid{g}
	}
	for i := 0; i < len(pages) && len(pages) > 1; i++ {
		pages[i].Subtitle = fmt.Sprintf("%s · page %d of %d", g.Subtitle, i+1, len(pages))
	}
	return pages
}

// split continues a tall card on others, of about equal heights.
func (s *style) split(whole Card) (cards []Card) {
	pieces := s.measure(&whole).size.Y/tallestCard + 1
	if pieces == 1 {
		return []Card{whole}
	}
	for rows := range slices.Chunk(whole.Rows, (len(whole.Rows)+pieces-1)/pieces) {
		card := whole
		card.Rows = rows
		if len(cards) > 0 {
			card.Title += ", continued"
		}
		cards = append(cards, card)
	}
	return cards
}
