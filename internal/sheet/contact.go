package sheet

import (
	"cmp"
	"iter"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// Options choose what a contact sheet shows.
type Options struct {
	// Types are the vehicles to show. With neither these nor TileTypes, they are
	// all that can be bought and have graphics of their own.
	Types []resolve.VehicleTypeID
	// TileTypes are those of Tiles to show after the vehicles.
	Tiles     *tile.Catalog
	TileTypes []tile.TypeID
	// Cargo, if set, is what every vehicle that can carry it is refitted for, and all that waits at stations.
	Cargo *resolve.CargoType
	// Date is when the vehicles are built and shown. If it is 0, each is shown
	// on the day of its introduction.
	Date   resolve.Date
	Livery resolve.Livery
	// Seed decides the vehicles' random bits.
	Seed uint64
	// Progress, if set, is called after each card.
	Progress func(done, total int)
}

// Contact returns a contact sheet. Each vehicle has a card with all its parts in
// eight directions, empty and, if that looks different, full. Each tile Type has one
// with its views and states. It fails if they are too many for one picture; [Pages] does not.
func Contact(catalog *resolve.Catalog, r *render.Renderer, options Options) (*Grid, error) {
	grid, pixels := &Grid{Large: isLarge(r)}, int64(0)
	for card, err := range cards(catalog, r, options) {
		pixels += card.cellPixels()
		if err := cmp.Or(err, limits.CellPixels.Check(pixels)); err != nil {
			return nil, err
		}
		grid.Cards = append(grid.Cards, card)
	}
	return grid.oddCardsLast(), nil
}

// Pages is [Contact] on as many sheets as it takes. It draws the vehicles of a
// sheet only when that sheet is asked for, and stops at an error.
func Pages(catalog *resolve.Catalog, r *render.Renderer, options Options) iter.Seq2[*Grid, error] {
	return func(yield func(*Grid, error) bool) {
		s := newStyle(isLarge(r))
		grid, covered := &Grid{Large: isLarge(r)}, int64(0)
		for card, err := range cards(catalog, r, options) {
			if err != nil {
				yield(nil, err)
				return
			}
			area := s.area(&card)
			if covered > 0 && covered+area > pagePixels {
				if !yield(grid.oddCardsLast(), nil) {
					return
				}
				grid, covered = &Grid{Large: isLarge(r)}, 0
			}
			grid.Cards = append(grid.Cards, card)
			covered += area
		}
		yield(grid.oddCardsLast(), nil)
	}
}

func isLarge(r *render.Renderer) bool { return r.Zoom() > pixel.Zoom1x }

func (c *Card) cellPixels() (pixels int64) {
	for _, row := range c.Rows {
		for _, cell := range row.Cells {
			if _, keepsNone := cell.(*gallery); !keepsNone {
				pixels += canvas.Area(cell.Bounds())
			}
		}
	}
	return pixels
}

// oddCardsLast moves the cards of long or invisible vehicles to the end of their
// section, where they fit best.
func (g *Grid) oddCardsLast() *Grid {
	var sorted, odd []Card
	for i, card := range g.Cards {
		if card.Headings == nil && !card.Free {
			odd = append(odd, card)
		} else {
			sorted = append(sorted, card)
		}
		if i+1 == len(g.Cards) || g.Cards[i+1].Section != card.Section {
			sorted, odd = append(sorted, odd...), nil
		}
	}
	g.Cards = sorted
	return g
}

// cards yields one for each vehicle and then for each tile Type, until there is an error.
func cards(catalog *resolve.Catalog, r *render.Renderer, options Options) iter.Seq2[Card, error] {
	return func(yield func(Card, error) bool) {
		types, err := chosenTypes(catalog, options)
		if err != nil {
			yield(Card{}, err)
			return
		}
		done := 0
		next := func(card Card, err error) bool {
			done++
			if options.Progress != nil && err == nil {
				options.Progress(done, len(types)+len(options.TileTypes))
			}
			return yield(card, err) && err == nil
		}
		for card, err := range vehicleCards(catalog, r, types, options) {
			if !next(card, err) {
				return
			}
		}
		p := newTilePainter(r, options)
		for _, id := range options.TileTypes {
			if !next(p.card(id)) {
				return
			}
		}
	}
}
