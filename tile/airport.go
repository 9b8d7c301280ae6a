package tile

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Airport is the [Spec] of an airport as a whole. Its Type's Graphics give its picture and texts in the menu, where
// each layout is a view. How aircraft move on it is the host's: the Type's BuiltIn says which of the game's own it moves like.
type Airport struct {
	Layouts []AirportLayout
	// Preview is its picture if its Graphics give none, or 0.
	Preview spriteset.SpriteID
	// Size is what sets are told of it: 0 for small, 1 for large, 2 for a heliport and 3 for an oil rig.
	Size uint8

	// The rest is the host's to heed. FirstYear and LastYear are when the game offers it; 0 means no limit.
	FirstYear, LastYear uint16
	Catchment, Noise    uint8
	Maintenance         uint16
}

// AirportLayout is one way to build an [Airport].
type AirportLayout struct {
	// Rotation is how far the aircraft's paths are turned from those of the game's own airport.
	Rotation spriteset.Direction
	// Tiles are of [KindAirportTile], and none is Water.
	Tiles []PlanTile
}

// AirportTile is the [Spec] of a tile in an [Airport]'s layouts.
type AirportTile struct{}

// The events of airports' animation.
const (
	airportBuilt event = iota
	airportTileLoop
	airportCargoArrives
	airportCargoTaken
	airportAcceptance
	airportTouchdown
)

var (
	airports     = behaviour{kind: KindAirport, table: feature.AirportTable, draw: drawAirport, description: feature.AirportText}
	airportTiles = behaviour{
		kind: KindAirportTile, class: feature.StationClass, table: feature.AirportTileTable, animation: feature.AirportAnimation,
		draw: drawAirportTile, tileLoop: loopAirport, stores: [...]storage{cargoset.Parent: inBuilding},
	}
)

func (*Airport) behaviour() *behaviour { return &airports }

func (*AirportTile) behaviour() *behaviour { return &airportTiles }

func (a *Airport) prepare(p *preparation, _ *entry) error {
	if len(a.Layouts) > math.MaxUint8 {
		return fmt.Errorf("an airport has up to %d layouts", math.MaxUint8)
	}
	for n, layout := range a.Layouts {
		if slices.ContainsFunc(layout.Tiles, func(t PlanTile) bool { return t.Water }) {
			return fmt.Errorf("layout %d: an airport cannot ask for water", n)
		}
		// A set may leave one empty, and the others must keep their numbers.
		if err := p.checkPlan(layout.Tiles, KindAirportTile); err != nil && len(layout.Tiles) > 0 {
			return fmt.Errorf("layout %d: %w", n, err)
		}
	}
	return nil
}

func (*AirportTile) prepare(_ *preparation, e *entry) error {
	e.periodic = e.awaits(airportTileLoop)
	return nil
}

// BuildAirport builds an airport in the layout that p.View picks. It is a Station of its own, which nothing can join.
func (m *Map) BuildAirport(id TypeID, p Placement) (Station, error) {
	e, err := m.catalog.entry(id, KindAirport)
	if err != nil {
		return Station{}, err
	}
	spec := e.Spec.(*Airport)
	if err := checkView(e, "layout", p.View, len(spec.Layouts)); err != nil {
		return Station{}, err
	}
	plan := spec.Layouts[p.View].Tiles
	area, err := m.checkAirportSite(e, plan, p)
	if err != nil {
		return Station{}, err
	}
	b, err := m.newBuilding(e, area, p)
	if err != nil {
		return Station{}, err
	}
	b.random = uint16(m.randomBits())
	b.set(feature.StationFacilities, 0, 0, hasAirport)
	b.set(feature.StationStatus, 0, uint16(feature.VarAirportType), uint32(spec.Size))
	m.addBuilding(b)
	for _, t := range plan {
		m.place(&m.catalog.entries[t.Type], b, t.from(p.At), siteState{random: uint8(m.randomBits() & 0xF)})
	}
	for _, t := range plan {
		m.signal(m.site(t.from(p.At)), airportBuilt, m.randomBits(), 0)
	}
	return Station{b}, nil
}

// checkAirportSite returns the least Area that holds a layout. Its tiles may be on any slopes whose tops are level.
func (m *Map) checkAirportSite(e *entry, plan []PlanTile, p Placement) (Area, error) {
	if len(plan) == 0 {
		return Area{}, fmt.Errorf("cannot build %v in layout %d: that has no tiles", e, p.View)
	}
	first := plan[0].from(p.At)
	area := first.area()
	for _, t := range plan {
		at := t.from(p.At)
		switch err := m.checkFree(e, at); {
		case err != nil:
			return area, err
		case p.Unchecked:
		case m.isOpenWater(at):
			return area, misfit(e, at, needsLand)
		case m.top(at) != m.top(first):
			return area, misfit(e, at, needsLevelLand)
		}
		area = area.joined(at.area())
	}
	return area, nil
}

// triggerAirport ignores the events that airports lack.
func (m *Map) triggerAirport(t *site, e StationEvent, cargo resolve.CargoType) {
	switch e {
	case CargoArrives:
		m.signalAirport(t.building, airportCargoArrives, m.cargoInTrigger(e, cargo))
	case CargoTaken:
		m.signalAirport(t.building, airportCargoTaken, m.cargoInTrigger(e, cargo))
	case AcceptanceTick:
		m.signalAirport(t.building, airportAcceptance, noCargo)
	case VehicleArrives:
		m.signal(t, airportTouchdown, m.randomBits(), 0)
	default:
	}
}

// signalAirport numbers a cargo as the set of the first tile that awaits the event does.
func (m *Map) signalAirport(b *Building, e event, cargo resolve.CargoType) {
	for t := range b.sites {
		if t.awaits(e) {
			m.signalAll(b, e, t.cargoParam(cargo))
			return
		}
	}
}

func loopAirport(m *Map, t *site) { m.signal(t, airportTileLoop, m.randomBits(), 0) }

// drawAirport gives its picture in the menu, which is one sprite.
func drawAirport(s *subject) {
	t := s.self
	own := firstOf(s.sprites(&t.questions().other, feature.Question{}, noSlot))
	if sprite := cmp.Or(own, uint32(t.Spec.(*Airport).Preview)); sprite != 0 {
		s.addRecoloured(sprite, t.building.ownersRecolour())
	}
}

// drawAirportTile may leave out the foundation, but to its neighbours it always has one, as in GetFoundation_Station.
func drawAirportTile(s *subject) {
	t := s.self
	if t.is(isInMenu) {
		return
	}
	if s.slope != Flat && s.ask(feature.AirportFoundation, 0, 0, foundationSlot) != 0 {
		s.addFoundation(levelled)
	}
	if !s.addLayout(t.building.ownersRecolour()) {
		s.addFoundation(levelled)
		s.look.BuiltIn = t.BuiltIn
	}
}
