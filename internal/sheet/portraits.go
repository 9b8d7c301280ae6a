package sheet

import (
	"fmt"
	"image"
	"image/draw"
	"slices"

	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// Portrait is what a contact sheet shows of one thing, as pictures of their own on a clear ground.
type Portrait struct {
	Section     string
	Description string
	// Thumbnail is as in the purchase list, or the first of a tile's Views.
	Thumbnail       *image.RGBA
	Views, Liveries []Picture
}

// Picture has a caption, which may be empty.
type Picture struct {
	Caption string
	Image   *image.RGBA
}

// Studio makes Portraits. It reads all of its Options but the lists of types.
type Studio struct {
	vehicles *painter
	tiles    *tilePainter
	options  Options
}

// NewStudio returns a Studio for the things of a Catalog and its tiles.
func NewStudio(catalog *resolve.Catalog, r *render.Renderer, options Options) *Studio {
	world := catalog.NewWorld()
	world.SetLivery(options.Livery)
	return &Studio{newPainter(world, r), newTilePainter(r, options), options}
}

// Vehicle returns a row of eight directions for each load, and a side view of each livery.
func (s *Studio) Vehicle(id resolve.VehicleTypeID) (portrait Portrait, err error) {
	p, t := s.vehicles, s.vehicles.world.Catalog().VehicleType(id)
	p.budget = canvas.Budget{Limit: limits.CellPixels}
	portrait, err = s.vehicle(id)
	if err != nil {
		return portrait, fmt.Errorf("%s: %w", nameOf(t), err)
	}
	portrait.Section, portrait.Description = sections[t.Kind], p.world.Description(id)
	return portrait, nil
}

func (s *Studio) vehicle(id resolve.VehicleTypeID) (portrait Portrait, err error) {
	p := s.vehicles
	parts, err := p.buy(id, s.options)
	if err != nil {
		return portrait, err
	}
	p.scene.Reset()
	p.scene.AddPurchaseView(p.world, id)
	portrait.Thumbnail, err = p.budget.Scene(p.renderer, p.scene)
	if err != nil {
		return portrait, err
	}
	rows, err := p.loadRows(parts)
	if err != nil {
		return portrait, err
	}
	for _, row := range rows {
		strip, err := p.strip(row.Cells)
		if err != nil {
			return portrait, err
		}
		portrait.Views = append(portrait.Views, Picture{row.Label, strip})
	}
	parts, _ = p.buy(id, s.options) // Once more, since those have been loaded.
	portrait.Liveries, err = p.liveries(parts)
	return portrait, err
}

// strip puts cells side by side, with their origins level.
func (p *painter) strip(cells []image.Image) (*image.RGBA, error) {
	gap := p.renderer.Zoom().Scale(4)
	var bounds image.Rectangle
	places := make([]image.Rectangle, len(cells))
	for i, cell := range cells {
		places[i] = cell.Bounds().Add(image.Pt(bounds.Max.X+gap-cell.Bounds().Min.X, 0))
		bounds = bounds.Union(places[i])
	}
	strip, err := p.budget.New(bounds)
	if err != nil {
		return nil, err
	}
	for i, cell := range cells {
		draw.Draw(strip, places[i], cell, cell.Bounds().Min, draw.Src)
	}
	return strip, nil
}

// liveries draws each name in the refit window once, with the first cargo that has it.
func (p *painter) liveries(parts []*resolve.Vehicle) (liveries []Picture, err error) {
	for _, refit := range parts[0].Refits() {
		name := naming.SubtypeName(refit.SubtypeName)
		if name == "" || slices.ContainsFunc(liveries, func(l Picture) bool { return l.Caption == name }) {
			continue
		}
		if err := parts[0].Refit(refit.Cargo, refit.Subtype); err != nil {
			continue // An earlier refit has changed what is offered.
		}
		side, err := p.facing(spriteset.West, parts...)
		if err != nil {
			return nil, err
		}
		liveries = append(liveries, Picture{name, side.(*image.RGBA)})
	}
	return liveries, nil
}

// Tile returns a picture of each view and state.
func (s *Studio) Tile(id tile.TypeID) (Portrait, error) {
	t := s.tiles.catalog.Type(id)
	portrait := Portrait{Section: tileSection(t), Thumbnail: new(image.RGBA)}
	g, _, err := s.tiles.gallery(id)
	if err != nil {
		return portrait, err
	}
	budget := canvas.Budget{Limit: limits.FilmPixels}
	for _, v := range g.views {
		picture, err := budget.Scene(g.renderer, v.scene)
		if err != nil {
			return portrait, fmt.Errorf("%s: %w", naming.TileName(t), err)
		}
		portrait.Views = append(portrait.Views, Picture{v.caption, picture})
		portrait.Thumbnail = portrait.Views[0].Image
	}
	return portrait, nil
}
