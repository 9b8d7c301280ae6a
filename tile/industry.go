package tile

import (
	"fmt"
	"math"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// Industry is the [Spec] of a mine, a farm or a factory as a whole. Its tiles draw it, and its own Graphics only answer callbacks.
type Industry struct {
	// Layouts are its views.
	Layouts [][]PlanTile
	Flags   IndustryFlags
	// Inputs and Outputs are its cargoes, up to 16 of each, unless callbacks choose among them. One may be "".
	Inputs, Outputs []resolve.Label
	// Rates say how much of each Output it makes in 256 ticks.
	Rates []uint8
	// Conflicts are the industries that it is not built within 14 tiles of.
	Conflicts []TypeID
	// Number is its place in the game's list, counted from 1, by which sets can ask after it. It may be 0.
	Number uint8
}

// IndustryFlags are the format's. The Map heeds those that are named here, and bits 14 and 18, which are for callbacks.
// The rest are the host's to heed.
type IndustryFlags uint32

// The IndustryFlags that say where it may be built.
const (
	IndustryOnWater IndustryFlags = 1 << 2
	// IndustryInLargeTown is IndustryOnHouses, in a town of at least 1,200.
	IndustryInLargeTown IndustryFlags = 1 << 3
	// IndustryOnHouses is built only in place of houses.
	IndustryOnHouses IndustryFlags = 1 << 4
	// IndustryNearTown is built within 9 tiles of a town's centre, and may take the place of houses.
	IndustryNearTown IndustryFlags = 1 << 5
)

// Those that only matter to a set's callbacks.
const (
	// industryCountsInLevels divides what waits by the level of production, for its set.
	industryCountsInLevels IndustryFlags = 1 << 14
	// industryManyCargoes lets callbacks choose 16 cargoes each way, and not 3 and 2.
	industryManyCargoes IndustryFlags = 1 << 18
)

// IndustryTile is the [Spec] of a tile in an [Industry]'s layouts. The zero value stands on any slope that is not steep.
type IndustryTile struct {
	// Refuses has [Steep] to refuse all slopes. Its corners, in order, refuse one whose
	// north-west, north-east, south-west or south-east edge is low at either end.
	Refuses Slope
	// Amphibious lets it stand on land or in water, whichever its industry does.
	Amphibious bool
}

// The events of industries' animation.
const (
	industryNewStage event = iota
	industryTileLoop
	industryProduces
	industryReceives
	industrySends
)

// The events that re-roll their random bits.
const (
	rerollOnTileLoop cargoset.Trigger = 1 << iota
	rerollOnProducing
	rerollOnReceiving
)

// The shapes of industries' sites.
const (
	// leadsIndustry is the tile whose visit by the tile loop is also its industry's turn to produce.
	leadsIndustry = 1 + iota
	// wholeIndustry stands for no tile.
	wholeIndustry
)

var (
	industries = behaviour{
		kind: KindIndustry, table: feature.IndustryTable, description: feature.IndustryMenuText,
		stores: [...]storage{cargoset.Self: inBuilding, cargoset.Parent: inTown},
	}
	industryTiles = behaviour{
		kind: KindIndustryTile, class: feature.IndustryClass, table: feature.IndustryTileTable, animation: feature.IndustryAnimation,
		draw: drawIndustry, foundation: askedFoundation(feature.IndustryFoundation), tileLoop: loopIndustry,
		stores: [...]storage{cargoset.Parent: inBuilding},
	}
)

func (*Industry) behaviour() *behaviour { return &industries }

func (*IndustryTile) behaviour() *behaviour { return &industryTiles }

func (*IndustryTile) prepare(_ *preparation, e *entry) error {
	e.periodic, e.asksFoundation = true, e.answers(feature.IndustryFoundation)
	return nil
}

func (i *Industry) prepare(p *preparation, e *entry) error {
	if max(len(i.Inputs), len(i.Outputs)) > feature.IndustrySlots || len(i.Layouts) > math.MaxUint8 {
		return fmt.Errorf("an industry has up to %d cargoes each way, and %d layouts", feature.IndustrySlots, math.MaxUint8)
	}
	for n, layout := range i.Layouts {
		if err := p.checkPlan(layout, KindIndustryTile); err != nil {
			return fmt.Errorf("layout %d: %w", n, err)
		}
	}
	for _, id := range i.Conflicts {
		if _, err := p.entry(id, KindIndustry); err != nil {
			return err
		}
	}
	if i.Number != 0 {
		p.byName[numberedIndustry(uint16(i.Number-1))] = e.id
	}
	return nil
}

// numberedIndustry is a second name, under a GRFID that no set has.
func numberedIndustry(number uint16) typeName { return typeName{KindIndustry, feature.OwnSet, number} }

func (e *entry) industry() *Industry { return e.Spec.(*Industry) }

func (m *Map) advanceIndustry(t *site) {
	m.setStage(t, t.stage+1)
	m.signal(t, industryNewStage, m.randomBits(), 0)
}

// drawIndustry draws nothing in the menu, where a tile has no industry.
func drawIndustry(s *subject) {
	t := s.self
	if t.is(isInMenu) {
		return
	}
	if s.slope != Flat {
		s.addAskedFoundation()
	}
	first := len(s.look.Layout)
	if s.addLayout(companyRecolour(t.building.colour&0xF, false)) {
		s.floodGround(first, false)
		return
	}
	s.addFoundation(levelled)
	s.look.BuiltIn = t.BuiltIn
}

func loopIndustry(m *Map, t *site) {
	const visitsToStage = 4
	m.rerollIndustry(t.building, m.triggerIndustry(t, rerollOnTileLoop))
	switch {
	case t.stage == Finished:
		if t.awaits(industryTileLoop) {
			m.signal(t, industryTileLoop, m.randomBits(), 0)
		}
	case t.counter+1 < visitsToStage:
		t.counter++
	default:
		t.counter = 0
		m.advanceIndustry(t)
	}
	if t.shape == leadsIndustry {
		m.triggerWholeIndustry(t.building, rerollOnProducing, industryProduces)
	}
}

// triggerIndustry returns those of the industry's bits that are to be re-rolled.
func (m *Map) triggerIndustry(t *site, event cargoset.Trigger) uint32 {
	if waiting := cargoset.Trigger(t.triggers); t.Graphics == nil || waiting&event != 0 && waiting&t.heeds == 0 {
		return 0
	}
	return m.trigger(t, event)
}

// rerollIndustry clears the bits that it should keep, and can only set the others, as the game's DoReseedIndustry does.
func (m *Map) rerollIndustry(b *Building, bits uint32) {
	if bits != 0 {
		b.SetRandom((b.random | uint16(m.randomBits())) & uint16(bits))
	}
}

func (m *Map) triggerWholeIndustry(b *Building, reroll cargoset.Trigger, e event) {
	var bits uint32
	for t := range b.sites {
		bits |= m.triggerIndustry(t, reroll)
	}
	m.rerollIndustry(b, bits)
	m.signalAll(b, e, 0)
}
