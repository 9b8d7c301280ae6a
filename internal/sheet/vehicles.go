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

	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// ErrNoVehicles is returned for a sheet that would be empty.
var ErrNoVehicles = errors.New("there are no vehicles to draw")

// Compass holds the headings for a row with a cell for each direction.
var Compass = []string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}

var sections = map[resolve.Kind]string{
	resolve.Train: "Trains", resolve.Road: "Road vehicles", resolve.Ship: "Ships", resolve.Aircraft: "Aircraft",
}

// vehicleCards yields a card for each of some types.
func vehicleCards(catalog *resolve.Catalog, r *render.Renderer, types []resolve.VehicleTypeID, options Options) iter.Seq2[Card, error] {
	return func(yield func(Card, error) bool) {
		world := catalog.NewWorld()
		world.SetLivery(options.Livery)
		p := newPainter(world, r)
		for _, id := range types {
			t := catalog.VehicleType(id)
			p.budget = canvas.Budget{Limit: limits.CellPixels}
			card, err := p.vehicleCard(id, options)
			if err != nil {
				yield(Card{}, fmt.Errorf("%s: %w", nameOf(t), err))
				return
			}
			if len(options.TileTypes) > 0 || catalog.VehicleType(types[0]).Kind != catalog.VehicleType(types[len(types)-1]).Kind {
				card.Section = sections[t.Kind]
			}
			if !yield(card, nil) {
				return
			}
		}
	}
}

// chosenTypes returns the types to show, with those of a kind together.
func chosenTypes(catalog *resolve.Catalog, options Options) ([]resolve.VehicleTypeID, error) {
	types := options.Types
	if types == nil && len(options.TileTypes) == 0 {
		for id, t := range catalog.VehicleTypes() {
			if !t.Disabled && len(catalog.Overrides(id)) > 0 {
				types = append(types, id)
			}
		}
	}
	if len(types)+len(options.TileTypes) == 0 {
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

// buy returns the parts of a new vehicle, which is behind an engine if it needs one.
func (p *painter) buy(id resolve.VehicleTypeID, options Options) ([]*resolve.Vehicle, error) {
	p.world.SetDate(cmp.Or(options.Date, p.world.Catalog().VehicleType(id).Introduced, resolve.DefaultDate))
	// A vehicle looks the same whichever others are on the sheet.
	p.world.Seed(options.Seed + uint64(id))
	consist, err := p.world.Buy(id)
	if err != nil {
		return nil, err
	}
	parts := consist.Front().Parts()
	if options.Cargo != nil {
		_ = consist.Refit(*options.Cargo, 0) // one that cannot carry it keeps its own cargo
	}
	if engine := p.engineFor(parts[0]); engine != nil {
		return parts, engine.Append(consist)
	}
	return parts, nil
}

func (p *painter) vehicleCard(id resolve.VehicleTypeID, options Options) (Card, error) {
	parts, err := p.buy(id, options)
	if err != nil {
		return Card{}, err
	}
	rows, err := p.loadRows(parts)
	if err != nil {
		return Card{}, err
	}
	card := p.card(rows...)
	card.Title, card.Note = nameOf(parts[0].Type()), p.describe(parts)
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

func vehiclesOf(c *resolve.Consist) (all []*resolve.Vehicle) {
	for _, v := range c.Vehicles() {
		all = append(all, v)
	}
	return all
}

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
	views, err := p.allDirections(vehiclesOf(c)...)
	if err != nil {
		return nil, err
	}
	return p.withDepotView(c, p.card(Row{Cells: views}))
}

// withDepotView returns a consist's sheet, given its card of views on the map.
func (p *painter) withDepotView(c *resolve.Consist, onMap Card) (*Grid, error) {
	depot, err := p.depotView(c)
	if err != nil {
		return nil, err
	}
	onMap.Title = "On the map"
	inDepot := Card{Title: "In the depot", Rows: []Row{{Cells: []image.Image{depot}}}}
	return &Grid{Cards: []Card{inDepot, onMap}, Large: isLarge(p.renderer), OneColumn: true}, nil
}
