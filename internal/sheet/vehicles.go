package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"iter"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Options choose what a contact sheet shows.
type Options struct {
	// Types are the vehicles to show. Nil means all that can be bought and have
	// graphics of their own.
	Types []resolve.VehicleTypeID
	// Cargo, if set, is what every vehicle that can carry it is refitted for.
	Cargo *resolve.CargoType
	// Date is when the vehicles are built and shown. If it is 0, each is shown
	// on the day of its introduction.
	Date   resolve.Date
	Livery resolve.Livery
	// Seed decides the vehicles' random bits.
	Seed uint64
	// Progress, if set, is called after each vehicle.
	Progress func(done, total int)
}

// ErrNoVehicles is returned for a sheet that would be empty.
var ErrNoVehicles = errors.New("there are no vehicles to draw")

// Compass holds the headings for a row with a cell for each direction.
var Compass = []string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}

var sections = map[resolve.Kind]string{
	resolve.Train: "Trains", resolve.Road: "Road vehicles", resolve.Ship: "Ships", resolve.Aircraft: "Aircraft",
}

// Vehicles returns a contact sheet: a card for each vehicle, with all its parts
// in eight directions, empty and, if that looks different, full. It fails if they
// are too many for one picture; [Pages] does not.
func Vehicles(catalog *resolve.Catalog, r *render.Renderer, options Options) (*Grid, error) {
	grid, pixels := &Grid{Large: isLarge(r)}, int64(0)
	for card, err := range vehicleCards(catalog, r, options) {
		pixels += card.cellPixels()
		if err := cmp.Or(err, limits.CellPixels.Check(pixels)); err != nil {
			return nil, err
		}
		grid.Cards = append(grid.Cards, card)
	}
	return grid.oddCardsLast(), nil
}

// pagePixels is about how much the cards of one of the [Pages] cover. With the
// space between them, that is some 7,500 by 4,700 pixels, which any viewer opens.
const pagePixels = 30_000_000

// Pages is [Vehicles] on as many sheets as it takes. It draws the vehicles of a
// sheet only when that sheet is asked for, and stops at an error.
func Pages(catalog *resolve.Catalog, r *render.Renderer, options Options) iter.Seq2[*Grid, error] {
	return func(yield func(*Grid, error) bool) {
		s := newStyle(isLarge(r))
		grid, covered := &Grid{Large: isLarge(r)}, int64(0)
		for card, err := range vehicleCards(catalog, r, options) {
			if err != nil {
				yield(nil, err)
				return
			}
			area := canvas.Area(image.Rectangle{Max: s.measure(&card).size.Add(image.Pt(s.gap, s.gap))})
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
			pixels += canvas.Area(cell.Bounds())
		}
	}
	return pixels
}

// oddCardsLast moves the cards of long or invisible vehicles to the end of their
// section, where they fit best.
func (g *Grid) oddCardsLast() *Grid {
	var sorted, odd []Card
	for i, card := range g.Cards {
		if card.Headings == nil {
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

// vehicleCards yields a card for each vehicle, until there is an error.
func vehicleCards(catalog *resolve.Catalog, r *render.Renderer, options Options) iter.Seq2[Card, error] {
	return func(yield func(Card, error) bool) {
		types, err := chosenTypes(catalog, options.Types)
		if err != nil {
			yield(Card{}, err)
			return
		}
		mixed := catalog.VehicleType(types[0]).Kind != catalog.VehicleType(types[len(types)-1]).Kind
		world := catalog.NewWorld()
		world.SetLivery(options.Livery)
		p := newPainter(world, r)
		for i, id := range types {
			t := catalog.VehicleType(id)
			world.SetDate(cmp.Or(options.Date, t.Introduced, resolve.DefaultDate))
			// A vehicle looks the same whichever others are on the sheet.
			world.Seed(options.Seed + uint64(id))
			p.budget = canvas.Budget{Limit: limits.CellPixels}
			card, err := p.vehicleCard(id, options.Cargo)
			if err != nil {
				yield(Card{}, fmt.Errorf("%s: %w", nameOf(t), err))
				return
			}
			if mixed {
				card.Section = sections[t.Kind]
			}
			if options.Progress != nil {
				options.Progress(i+1, len(types))
			}
			if !yield(card, nil) {
				return
			}
		}
	}
}

// chosenTypes returns the types to show, with those of a kind together.
func chosenTypes(catalog *resolve.Catalog, types []resolve.VehicleTypeID) ([]resolve.VehicleTypeID, error) {
	if types == nil {
		for id, t := range catalog.VehicleTypes() {
			if !t.Disabled && len(catalog.Overrides(id)) > 0 {
				types = append(types, id)
			}
		}
	}
	if len(types) == 0 {
		return nil, ErrNoVehicles
	}
	for _, id := range types {
		if catalog.VehicleType(id) == nil {
			return nil, fmt.Errorf("unknown vehicle type %d", id)
		}
	}
	return slices.SortedStableFunc(slices.Values(types), func(a, b resolve.VehicleTypeID) int {
		return cmp.Compare(catalog.VehicleType(a).Kind, catalog.VehicleType(b).Kind)
	}), nil
}

func (p *painter) vehicleCard(id resolve.VehicleTypeID, cargo *resolve.CargoType) (Card, error) {
	consist, err := p.world.Buy(id)
	if err != nil {
		return Card{}, err
	}
	t, parts := consist.Front().Type(), consist.Front().Parts()
	if cargo != nil {
		_ = consist.Refit(*cargo, 0) // one that cannot carry it keeps its own cargo
	}
	engine := p.engineFor(parts[0])
	if engine != nil {
		if err := engine.Append(consist); err != nil {
			return Card{}, err
		}
	}
	rows, err := p.loadRows(parts)
	if err != nil {
		return Card{}, err
	}
	card := p.card(rows...)
	card.Title, card.Note = nameOf(t), p.describe(parts)
	return card, nil
}

func nameOf(t *resolve.VehicleType) string {
	return cmp.Or(strings.TrimSpace(t.Name), fmt.Sprintf("%v %d", t.Kind, t.LocalID))
}

// engineFor buys an engine for a wagon that has no look without one, as is
// common with the coaches of multiple units. Otherwise it returns nil.
func (p *painter) engineFor(wagon *resolve.Vehicle) *resolve.Consist {
	if wagon.Role() != resolve.Wagon || p.showsAlone(wagon) {
		return nil
	}
	for _, o := range p.world.Catalog().Overrides(wagon.TypeID()) {
		if o.HasEngine {
			engine, _ := p.world.Buy(o.Engine) // the Catalog has checked the type
			return engine
		}
	}
	return nil
}

// showsAlone reports whether a set gives a wagon more than the side view that a
// depot needs.
func (p *painter) showsAlone(wagon *resolve.Vehicle) bool {
	wagon.Consist().SetDirection(spriteset.NorthEast)
	return slices.ContainsFunc(wagon.Parts(), func(v *resolve.Vehicle) bool {
		return slices.ContainsFunc(p.world.GetCustomVehicleSprite(nil, v, resolve.OnMap), func(layer resolve.Layer) bool {
			return !p.renderer.Sprite(layer).Image().Rect.Empty()
		})
	})
}

// describe gives a vehicle's number, year, cargo and the engine that it needs.
func (p *painter) describe(parts []*resolve.Vehicle) string {
	t := parts[0].Type()
	facts := []string{fmt.Sprintf("no. %d", t.LocalID)}
	if year := t.Introduced.Year(); year > 0 {
		facts = append(facts, fmt.Sprint(year))
	}
	if i := slices.IndexFunc(parts, carries); i >= 0 {
		if cargo := p.world.Catalog().Cargo(parts[i].Cargo()); !cargo.Unused {
			facts = append(facts, cmp.Or(cargo.Name, cargo.Label.String()))
		}
	}
	if front := parts[0].Consist().Front(); front != parts[0] {
		facts = append(facts, "behind "+nameOf(front.Type()))
	}
	return strings.Join(facts, " · ")
}

// loadRows draws the parts empty, and then in the first loaded state that looks
// different. Vans and ships often show their cargo only at a station.
func (p *painter) loadRows(parts []*resolve.Vehicle) ([]Row, error) {
	empty, err := p.allDirections(parts...)
	if err != nil {
		return nil, err
	}
	states := []string{"full", "loading"}
	switch {
	case !slices.ContainsFunc(parts, carries):
		states = nil
	case isLong(empty, p.renderer.Zoom()):
		states = states[:1] // open doors are not worth doubling so large a card
	}
	for _, v := range parts {
		v.SetLoad(v.Capacity())
	}
	for _, label := range states {
		parts[0].Consist().SetLoading(label == "loading")
		loaded, err := p.allDirections(parts...)
		if err != nil {
			return nil, err
		}
		if !slices.EqualFunc(empty, loaded, samePicture) {
			return []Row{{"empty", empty}, {label, loaded}}, nil
		}
		for _, cell := range loaded {
			p.budget.Refund(cell)
		}
	}
	return []Row{{Cells: empty}}, nil
}

func carries(v *resolve.Vehicle) bool { return v.Capacity() > 0 }

func samePicture(a, b image.Image) bool {
	return a.Bounds() == b.Bounds() && bytes.Equal(a.(*image.RGBA).Pix, b.(*image.RGBA).Pix)
}

// Consist returns a sheet of one consist of a World as it is now: in the depot
// view and in eight directions. It moves and turns the consist.
func Consist(world *resolve.World, r *render.Renderer, c *resolve.Consist) (*Grid, error) {
	if c.Len() == 0 {
		return nil, ErrNoVehicles
	}
	p := newPainter(world, r)
	var all []*resolve.Vehicle
	for _, v := range c.Vehicles() {
		all = append(all, v)
	}
	views, err := p.allDirections(all...)
	if err != nil {
		return nil, err
	}
	depot, err := p.depotView(c)
	if err != nil {
		return nil, err
	}
	onMap := p.card(Row{Cells: views})
	onMap.Title = "On the map"
	inDepot := Card{Title: "In the depot", Rows: []Row{{Cells: []image.Image{depot}}}}
	return &Grid{Cards: []Card{inDepot, onMap}, Large: isLarge(r), OneColumn: true}, nil
}
