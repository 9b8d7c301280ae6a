package tile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// House is the [Spec] of one tile of a town's building. The zero value is a whole house that suits any town.
type House struct {
	Size HouseSize
	// Others are the Types of the other tiles of a larger house: east, west and south, as far as it has them.
	Others []TypeID
	Flags  HouseFlags
	// Colours vary with where it stands, unless a callback chooses.
	Colours [4]resolve.Colour
	// Rest is how many visits of the tile loop pass between those that re-roll its random bits and control its animation.
	Rest uint8
	// Class groups a set's houses for counting. It is one more than the format's number, or 0 for none.
	Class uint16
	// Watched are the cargoes whose delivery may start its animation.
	Watched []resolve.Label

	// Shuns has the parts of a town where it does not grow, and From and Until the years when it does. An Until of 0 is no end.
	Shuns       TownParts
	From, Until int
	// Population and Probability are for the host.
	Population, Probability uint8
}

// HouseSize is the shape of a whole house.
type HouseSize uint8

// The HouseSizes. Bit 0 adds a tile along X, and bit 1 along Y.
const (
	OneTile HouseSize = iota
	TwoAlongX
	TwoAlongY
	FourTiles
	// PartOfHouse is built only as one of another's Others.
	PartOfHouse
)

// Steps returns where each of its tiles lies from the north one, in the order of [House.Others], after that one itself.
func (s HouseSize) Steps() []Point { return slices.Clone(houseSteps[min(s, PartOfHouse)]) }

var houseSteps = [...][]Point{
	OneTile:     {{0, 0}},
	TwoAlongX:   {{0, 0}, {1, 0}},
	TwoAlongY:   {{0, 0}, {0, 1}},
	FourTiles:   {{0, 0}, {0, 1}, {1, 0}, {1, 1}},
	PartOfHouse: nil,
}

// HouseFlags are the format's, with its extra flags in the upper byte. Those that are not named here are the host's to heed.
type HouseFlags uint16

// The HouseFlags that the Map heeds.
const (
	HouseNeedsFlatLand HouseFlags = 1 << 1
	// HouseAnimatesAsOne has the north tile's visit control the animation of all, with shared random bits.
	HouseAnimatesAsOne HouseFlags = 1 << 10
)

// TownParts has a bit for each zone of a town, from the edge to the centre, and these two.
type TownParts uint8

// In the arctic climate, a house may keep to one side of the snow line.
const (
	AboveSnow TownParts = 1 << (5 + iota)
	BelowSnow
)

// The events that re-roll a house's random bits.
const (
	houseTileLoop cargoset.Trigger = 1 << iota
	houseNorthTileLoop
)

// The questions that drawing a house or an industry asks.
const foundationSlot, colourSlot = firstOwnSlot, secondOwnSlot

var houses = behaviour{
	kind: KindHouse, class: feature.HouseClass, table: feature.HouseTable, animation: feature.HouseAnimation,
	draw: drawHouse, foundation: askedFoundation(feature.HouseFoundation), tileLoop: loopHouse, tally: tallyHouse,
	stores: [...]storage{cargoset.Parent: inTown},
}

func (*House) behaviour() *behaviour { return &houses }

func (h *House) prepare(p *preparation, e *entry) error {
	if h.Size > PartOfHouse {
		return fmt.Errorf("there is no size of house %d", h.Size)
	}
	if want := max(len(houseSteps[h.Size])-1, 0); len(h.Others) != want {
		return fmt.Errorf("it names %d other tiles, and its size needs %d", len(h.Others), want)
	}
	for _, id := range h.Others {
		other, err := p.entry(id, KindHouse)
		if err != nil {
			return err
		}
		if other.house().Size != PartOfHouse {
			return fmt.Errorf("its other tile, %v, is a whole house", other)
		}
	}
	if slices.Max(h.Colours[:]) >= game.Colours {
		return errors.New("one of its colours is past the last")
	}
	e.Disabled = e.Disabled || h.Size == PartOfHouse
	e.periodic, e.asksFoundation = true, e.answers(feature.HouseFoundation)
	return nil
}

func (e *entry) house() *House { return e.Spec.(*House) }

// houseTiles yields where each tile of a house goes, with its Type.
func (b *Building) houseTiles(yield func(Point, *entry) bool) {
	e, h := b.entry, b.entry.house()
	for i, step := range houseSteps[h.Size] {
		if i > 0 {
			e = &b.town.m.catalog.entries[h.Others[i-1]]
		}
		if !yield(b.north.point().Add(step.X, step.Y), e) {
			return
		}
	}
}

// houseSites is [Building.sites] in the order that the game takes a house's tiles.
func (b *Building) houseSites(yield func(*site) bool) {
	for at := range b.houseTiles {
		if t := b.town.m.site(at); t != nil && t.building == b && !yield(t) {
			return
		}
	}
}

// BuildHouse builds one wherever the land allows, as a player does. It belongs to no company.
func (m *Map) BuildHouse(id TypeID, p Placement) (*Building, error) {
	b, err := m.planHouse(id, p)
	if err != nil {
		return nil, err
	}
	m.raiseHouse(b, uint8(m.randomBits()), p.UnderConstruction)
	return b, nil
}

// GrowHouse is BuildHouse as a town does it: only if the climate, the year, the part of the town and its set allow.
func (m *Map) GrowHouse(id TypeID, p Placement) (*Building, error) {
	b, err := m.planHouse(id, p)
	if err != nil {
		return nil, err
	}
	random := uint8(m.randomBits())
	if why := m.objectionTo(b, random); why != "" && !p.Unchecked {
		return nil, misfit(b.entry, p.At, why)
	}
	m.raiseHouse(b, random, p.UnderConstruction)
	return b, nil
}

func (m *Map) planHouse(id TypeID, p Placement) (*Building, error) {
	e, err := m.catalog.entry(id, KindHouse)
	if err != nil {
		return nil, err
	}
	h := e.house()
	if h.Size == PartOfHouse {
		return nil, fmt.Errorf("cannot build %v: it is one tile of a larger house", e)
	}
	area := Area{p.At, p.At.Add(int(h.Size&1), int(h.Size>>1))}
	for at := range area.Points() {
		slope, _ := m.Slope(at)
		switch err = m.checkFree(e, at); {
		case err != nil || p.Unchecked:
		case m.isOpenWater(at):
			err = misfit(e, at, needsLand)
		case slope != Flat && h.Flags&HouseNeedsFlatLand != 0:
			err = misfit(e, at, "it needs flat land")
		default:
			err = m.checkLevel(e, at, m.top(p.At))
		}
		if err != nil {
			return nil, err
		}
	}
	return m.newBuilding(e, area, Placement{At: p.At, Town: p.Town, Owner: resolve.Livery{Company: NoCompany}})
}

// objectionTo says why a town would not build a house, or returns "".
func (m *Map) objectionTo(b *Building, random uint8) string {
	e, h, at, year := b.entry, b.entry.house(), b.north.point(), int(m.game.Today.Year)
	part := TownParts(1) << b.town.zone(at)
	switch {
	case m.game.Climate != game.Arctic:
	case m.top(at) > int(m.highestSnowLine()):
		part |= AboveSnow
	default:
		part |= BelowSnow
	}
	switch {
	case e.Disabled:
		return "this game does not offer it"
	case year < h.From || h.Until != 0 && year > h.Until:
		return fmt.Sprintf("it is not built in %d", year)
	case h.Shuns&part != 0:
		return "it does not suit that part of the town"
	}
	s := m.subject.plan(e, b, at)
	s.self.random = random
	if !s.allows(feature.HouseSiteCheck) {
		return unsuitable
	}
	return ""
}

func (m *Map) raiseHouse(b *Building, random uint8, underConstruction bool) {
	state := siteState{random: random, stage: Finished}
	if underConstruction {
		state.stage = 0
	}
	for at, e := range b.houseTiles {
		state.counter = e.house().Rest
		m.place(e, b, at, state)
	}
	m.enrol(b)
	const isNew = 1
	for t := range b.houseSites {
		m.controlIfAsked(t, feature.HouseNewStage, isNew)
	}
}

func (m *Map) controlIfAsked(t *site, callback feature.TileCallback, param2 uint32) {
	if t.answers(callback) {
		m.control(t, callback, m.randomBits(), param2)
	}
}

// drawHouse shows the game's own building only for want of any graphics, as DrawTile_Town does.
func drawHouse(s *subject) {
	t := s.self
	if t.is(isInMenu) {
		// DrawNewHouseTileInGUI passes the view as random bits.
		t.stage, t.random = Finished, t.building.view
	}
	if t.Graphics == nil {
		s.addFoundation(levelled)
		s.look.BuiltIn = t.BuiltIn
		return
	}
	if s.slope != Flat {
		s.addAskedFoundation()
	}
	recolour := companyRecolour(uint8(t.house().Colours[placeHash(t.point())]), false)
	if t.answers(feature.HouseColour) {
		recolour = s.askHouseRecolour(recolour)
	}
	s.addLayout(recolour)
}

func (s *subject) askHouseRecolour(ifFailed spriteset.SpriteID) spriteset.SpriteID {
	const twoColours = 1 << 14
	switch answer := s.ask(feature.HouseColour, 0, 0, colourSlot); {
	case answer == cargoset.Failed:
		return ifFailed
	case answer&twoColours != 0:
		return companyRecolour(uint8(answer), true)
	default:
		return s.self.layouts.Numbering.Sprite(uint16(answer))
	}
}

func placeHash(at Point) uint32 { return tileHash(at) & 3 }

// loopHouse leaves a house's pulling down, and its cargo, to the host.
// Most houses heed no visit, and once both events wait there is nothing more to do for them.
func loopHouse(m *Map, t *site) {
	switch {
	case t.counter > 0:
		t.counter--
	case t.heedsVisits(m) || t.triggers != uint8(houseTileLoop|houseNorthTileLoop):
		m.refreshHouse(t)
		t.counter = t.house().Rest
	}
	if t.stage != Finished && t.at == t.building.north {
		m.workOnHouse(t.building)
	}
}

func (e *entry) heedsVisits(m *Map) bool {
	if e.heeds != 0 || e.answers(feature.HouseAnimation.Control) {
		return true
	}
	for _, id := range e.house().Others {
		if m.catalog.entries[id].heedsVisits(m) {
			return true
		}
	}
	return false
}

func (m *Map) refreshHouse(t *site) {
	b, control := t.building, t.animation.Control
	m.triggerHouse(t, houseTileLoop, uint8(m.randomBits()))
	if t.at == b.north {
		fresh := uint8(m.randomBits())
		for part := range b.houseSites {
			m.triggerHouse(part, houseNorthTileLoop, fresh)
			fresh = t.random
		}
	}
	if t.house().Flags&HouseAnimatesAsOne == 0 {
		m.controlIfAsked(t, control, 0)
	}
	if t.at != b.north {
		return
	}
	shared := m.randomBits() << 16
	for part := range b.houseSites {
		if part.house().Flags&HouseAnimatesAsOne != 0 && part.answers(control) {
			m.control(part, control, shared|m.randomBits()&0xFFFF, 0)
		}
	}
}

// triggerHouse re-rolls the tile's own bits for its town's too, which has none.
func (m *Map) triggerHouse(t *site, event cargoset.Trigger, fresh uint8) {
	if t.Graphics != nil {
		bits := m.await(t, event)
		m.reroll(t, uint8(bits[cargoset.Self]|bits[cargoset.Parent]), fresh)
	}
}

func (m *Map) workOnHouse(b *Building) {
	const visitsToStage = 8
	work := (b.values.get(feature.HouseWork, 0, 0) + 1) % visitsToStage
	b.set(feature.HouseWork, 0, 0, work)
	if work != 0 {
		return
	}
	// The game keeps the age where it counted the work, and AdvanceSingleHouseConstruction asks before it clears that.
	b.SetBuilt(game.DateOf(int(m.game.Today.Year)-Finished*visitsToStage, 1, 1))
	for t := range b.houseSites {
		m.setStage(t, t.stage+1)
		m.controlIfAsked(t, feature.HouseNewStage, 0)
	}
	b.SetBuilt(m.Date())
}

// BuiltHouse has what the host can tell a house. Its age counts from [Building.Built]. For any other Building, its methods do nothing.
type BuiltHouse struct{ *Building }

// Deliveries says when stations near a house have taken a cargo.
type Deliveries uint8

// The Deliveries.
const (
	DeliveredEver Deliveries = 1 << iota
	DeliveredLastMonth
	DeliveredThisMonth
	DeliveredLately // in the last 250 ticks or so
)

// SetDeliveries says when stations nearby have taken a cargo. At first they have taken none.
func (h BuiltHouse) SetDeliveries(cargo resolve.Label, when Deliveries) {
	if h.entry.kind == KindHouse {
		h.set(feature.HouseDeliveries, cargo.Uint32(), 0, uint32(when)&feature.HouseDeliveries.Most)
	}
}

// Deliver tells of cargoes that a station has taken for one of its tiles. If that tile watches any, its set may start the animation.
func (h BuiltHouse) Deliver(at Point, cargoes ...resolve.Label) {
	m := h.town.m
	origin := m.site(at)
	if origin == nil || origin.building != h.Building || origin.kind != KindHouse {
		return
	}
	watches := func(cargo resolve.Label) bool { return slices.Contains(origin.house().Watched, cargo) }
	if !slices.ContainsFunc(cargoes, watches) {
		return
	}
	shared := m.randomBits() << 16
	for t := range h.houseSites {
		for _, cargo := range cargoes {
			if watches(cargo) {
				m.subject.storeForNow(&h.values, feature.HouseSeesDelivery, cargo.Uint32(), 0, 1)
			}
		}
		x, y := uint8(origin.at.x-t.at.x), uint8(origin.at.y-t.at.y)
		m.control(t, feature.HouseDelivery, 0, shared|uint32(y)<<8|uint32(x))
	}
}
