package sheet

import (
	"image"
	"slices"

	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// painter draws the cells of one sheet. It moves and turns the consists that it
// is given, and fails as soon as the cells alone are too much for one picture.
type painter struct {
	world    *resolve.World
	renderer *render.Renderer
	scene    *render.Scene
	budget   canvas.Budget
}

// inFlight parts an aircraft from its shadow, and matters to nothing else.
var inFlight = resolve.Position{Z: 12}

// newPainter returns a painter for the vehicles of a World.
func newPainter(world *resolve.World, r *render.Renderer) *painter {
	return &painter{world: world, renderer: r, scene: render.NewScene(world.Catalog()), budget: canvas.Budget{Limit: limits.CellPixels}}
}

// facing draws some vehicles of one consist on straight track. The image's
// origin is the position of the consist's front.
func (p *painter) facing(d spriteset.Direction, vehicles ...*resolve.Vehicle) (image.Image, error) {
	p.scene.Reset()
	if len(vehicles) > 0 {
		render.LineUp(p.world.Catalog(), vehicles[0].Consist(), inFlight, d)
	}
	for _, v := range vehicles {
		p.scene.AddVehicle(&p.world.Resolver, v)
	}
	return p.image()
}

// allDirections calls [painter.facing] for each direction of the [Compass].
func (p *painter) allDirections(vehicles ...*resolve.Vehicle) (cells []image.Image, err error) {
	cells = make([]image.Image, spriteset.Directions)
	for d := range cells {
		cells[d], err = p.facing(spriteset.Direction(d), vehicles...)
		if err != nil {
			return nil, err
		}
	}
	return cells, nil
}

// card returns an untitled card for rows from [painter.allDirections]. It names
// the directions, and draws the views of a long vehicle closer together.
func (p *painter) card(rows ...Row) Card {
	shows := func(cell image.Image) bool { return !cell.Bounds().Empty() }
	if !slices.ContainsFunc(rows, func(row Row) bool { return slices.ContainsFunc(row.Cells, shows) }) {
		return Card{Rows: []Row{{Label: "draws nothing"}}}
	}
	zoom := p.renderer.Zoom()
	if !slices.ContainsFunc(rows, func(row Row) bool { return isLong(row.Cells, zoom) }) {
		return Card{Headings: Compass, Rows: rows}
	}
	var card Card
	for _, row := range rows {
		card.Rows = append(card.Rows, Row{row.Label, []image.Image{newCompactCell(row.Cells, zoom)}})
	}
	return card
}

// depotView draws a consist as the game's depot window does.
func (p *painter) depotView(c *resolve.Consist) (image.Image, error) {
	p.scene.Reset()
	render.LineUp(p.world.Catalog(), c, resolve.Position{}, spriteset.West)
	p.scene.AddDepotView(&p.world.Resolver, c)
	return p.image()
}

func (p *painter) image() (image.Image, error) { return p.budget.Scene(p.renderer, p.scene) }
