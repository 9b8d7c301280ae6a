package tile

import (
	"errors"
	"fmt"
	"iter"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// NoCompany is the Company of what nobody owns.
const NoCompany = feature.NoCompany

// waterOwner is the owner of the sea, as sets see it.
const waterOwner = 0x11

// Placement says where and how a thing is to be built.
type Placement struct {
	// At is its north corner.
	At Point
	// View picks one of its views or layouts.
	View  uint8
	Owner resolve.Livery
	// Town is the one that it belongs to. If nil, that is the nearest.
	Town *Town
	// Unchecked builds it on any free tiles, whatever its set and the game would say of the land.
	Unchecked bool
	// UnderConstruction starts a house or an industry at its first stage. Otherwise it is [Finished].
	UnderConstruction bool
}

// ErrDoesNotFit is wrapped by the error for a thing that cannot be built where it was asked for.
var ErrDoesNotFit = errors.New("it does not fit")

// Building is one thing on the map, with all its tiles: an object, a house, an industry or a station.
// Once it is removed, its setters have no effect on the Map.
type Building struct {
	// entry is its Type, which its tiles need not share.
	entry  *entry
	town   *Town
	values values
	// stock is for Stations, and may be nil.
	stock *stock
	// north and south bound its tiles.
	north, south spot
	buildingState

	// needs has all that its tiles need. inType and inTown are its places in two lists, from 1.
	needs          feature.Changes
	inType, inTown uint32
}

// buildingState is what is saved of a Building. Change it through [Building.update].
type buildingState struct {
	built                  resolve.Date
	random                 uint16
	owner                  resolve.Livery
	view, colour, triggers uint8
}

// Type returns the number of its Type.
func (b *Building) Type() TypeID { return b.entry.id }

// Area returns the least that holds all its tiles.
func (b *Building) Area() Area { return Area{b.north.point(), b.south.point()} }

// View returns the one that it was built in.
func (b *Building) View() uint8 { return b.view }

// Owner returns its company, with that one's colours.
func (b *Building) Owner() resolve.Livery { return b.owner }

// SetOwner hands it to a company, or tells it of that one's new colours.
func (b *Building) SetOwner(owner resolve.Livery) {
	state := b.buildingState
	state.owner = validOwner(owner)
	b.update(state)
	if b.entry.ownerChanged != nil {
		b.entry.ownerChanged(b)
	}
}

func validOwner(owner resolve.Livery) resolve.Livery {
	return resolve.Livery{Company: min(owner.Company, NoCompany), First: owner.First % game.Colours, Second: owner.Second % game.Colours}
}

// SetBuilt changes the day on which it was built.
func (b *Building) SetBuilt(date resolve.Date) {
	state := b.buildingState
	state.built = game.NearestDate(date)
	b.update(state)
}

// Colour returns its own: a company colour, plus 16 times a second one if its Type has two.
func (b *Building) Colour() uint8 { return b.colour }

// SetColour repaints it.
func (b *Building) SetColour(colour uint8) {
	state := b.buildingState
	state.colour = colour
	b.update(state)
}

// SetRandom changes the random bits that its tiles share.
func (b *Building) SetRandom(bits uint16) {
	state := b.buildingState
	state.random = bits
	b.update(state)
}

func (b *Building) update(state buildingState) {
	if state == b.buildingState {
		return
	}
	m := b.town.m
	if state.view != b.view {
		m.reshape(b.Area())
	}
	b.buildingState = state
	// Its colours reach its tiles with no quantity being read.
	for t := range b.sites {
		m.touch(t)
	}
}

// set gives it a value for a Quantity that changes [feature.WithBuilding], or is part of the make-up.
func (b *Building) set(q *feature.Quantity, label uint32, param uint16, value uint32) {
	switch m := b.town.m; {
	case !b.values.set(q, label, param, value):
	case q.IsSteady():
		m.reshape(b.Area())
	default:
		m.buildingChanged(b, q.Changes)
	}
}

// sites yields its tiles, row by row.
func (b *Building) sites(yield func(*site) bool) {
	for at := range b.Area().Points() {
		if t := b.town.m.site(at); t != nil && t.building == b && !yield(t) {
			return
		}
	}
}

// Building returns the one on a tile, or nil.
func (m *Map) Building(at Point) *Building {
	if t := m.site(at); t != nil {
		return t.building
	}
	return nil
}

// Buildings yields them all, by Type. None may be added or removed meanwhile.
func (m *Map) Buildings() iter.Seq[*Building] {
	return func(yield func(*Building) bool) {
		for _, list := range m.buildings {
			for _, b := range list {
				if !yield(b) {
					return
				}
			}
		}
	}
}

// TypeAt returns the Type of a tile, and whether anything is built there.
func (m *Map) TypeAt(at Point) (TypeID, bool) {
	if t := m.site(at); t != nil {
		return t.id, true
	}
	return 0, false
}

// Remove demolishes what stands on a tile, with the rest of its Building. It reports whether there was anything.
func (m *Map) Remove(at Point) bool {
	switch t := m.site(at); {
	case t == nil:
		return false
	case t.remove != nil:
		t.remove(m, t)
	case t.building != nil:
		m.demolish(t.building)
	default:
		m.clear(t)
	}
	return true
}

// newBuilding returns one that is not yet on the Map, and so can be dropped.
func (m *Map) newBuilding(e *entry, area Area, p Placement) (*Building, error) {
	if p.Town == nil {
		p.Town = m.nearestTown(p.At)
	}
	if p.Town.m != m {
		return nil, fmt.Errorf("cannot build %v: its town is on another map", e)
	}
	return &Building{
		entry: e, town: p.Town, north: spotOf(area.North), south: spotOf(area.South),
		buildingState: buildingState{built: m.Date(), owner: validOwner(p.Owner), view: p.View},
	}, nil
}

// enrol puts a Building among those that sets can count.
func (m *Map) enrol(b *Building) {
	m.buildings[b.entry.id] = append(m.buildings[b.entry.id], b)
	b.town.buildings = append(b.town.buildings, b)
	b.inType, b.inTown = uint32(len(m.buildings[b.entry.id])), uint32(len(b.town.buildings))
	m.count(b, 1)
}

func (m *Map) count(b *Building, change int) {
	if b.entry.tally != nil {
		b.entry.tally(b, change)
	}
	m.announce(feature.WithCensus)
}

// demolish removes an enrolled Building with all its tiles.
func (m *Map) demolish(b *Building) {
	for t := range b.sites {
		m.clear(t)
	}
	takeOut(&m.buildings[b.entry.id], b.inType).inType = b.inType
	takeOut(&b.town.buildings, b.inTown).inTown = b.inTown
	m.count(b, -1)
}

// takeOut fills a place, counted from 1, with the last of a list, and returns that one.
func takeOut[T any](list *[]T, place uint32) T {
	var none T
	end := len(*list) - 1
	last := (*list)[end]
	(*list)[place-1] = last
	(*list)[end] = none
	*list = (*list)[:end]
	return last
}

// place puts a tile on the Map, in place of any that is there. b may be nil, and otherwise its Area must hold the tile.
func (m *Map) place(e *entry, b *Building, at Point, state siteState) *site {
	if old := m.site(at); old != nil {
		m.clear(old)
	}
	t := &site{entry: e, building: b, at: spotOf(at), siteState: state, flags: isPlaced}
	m.reshape(at.area())
	m.addSite(t)
	m.tracking.takeOver(t)
	m.touch(t)
	m.joinTileLoop(t)
	if e.Animation.Starts {
		m.startAnimation(t)
	}
	return t
}

// clear takes one tile off the Map.
func (m *Map) clear(t *site) {
	m.reshape(t.point().area())
	m.dropAnimation(t)
	m.leaveTileLoop(t)
	m.removeSite(t)
	m.tracking.handBack(t)
	t.flags &^= isPlaced
}

// update changes a tile's state, and tells all that read it.
func (m *Map) update(t *site, state siteState) {
	makeUp := func(s siteState) siteState {
		s.frame, s.random, s.triggers, s.counter = 0, 0, 0, 0
		return s
	}
	if state == t.siteState {
		return
	}
	if makeUp(state) != makeUp(t.siteState) {
		m.reshape(t.point().area())
	}
	t.siteState = state
	m.touch(t)
}

// The reasons that several Kinds give for [ErrDoesNotFit].
const (
	offTheMap      = "that is off the map"
	needsLand      = "it cannot stand in water"
	needsWater     = "it must stand in water"
	needsLevelLand = "it needs level land"
	wrongSlope     = "the land slopes in the wrong direction"
	unsuitable     = "its set finds the site unsuitable"
)

// misfit returns the error for a tile that a thing cannot be built on.
func misfit(e *entry, at Point, why string) error {
	return fmt.Errorf("cannot build %v: %w at %v: %s", e, ErrDoesNotFit, at, why)
}

// checkView refuses a [Placement.View] that is past the last. noun is what the Kind calls one.
func checkView(e *entry, noun string, view uint8, count int) error {
	if int(view) >= count {
		return fmt.Errorf("cannot build %v in %s %d: it has %d, from 0", e, noun, view, count)
	}
	return nil
}

// checkFree refuses a tile that is off the map or taken.
func (m *Map) checkFree(e *entry, at Point) error {
	switch t, g := m.site(at), m.Ground(at); {
	case g.Cover == Void:
		return misfit(e, at, offTheMap)
	case t != nil:
		return misfit(e, at, fmt.Sprintf("%v is in the way", t.entry))
	case g.Host == Crossing:
		return misfit(e, at, "a bridge or tunnel is in the way")
	}
	return nil
}

// top returns the height of a tile's highest corner.
func (m *Map) top(at Point) int {
	slope, height := m.Slope(at)
	return int(height) + slope.rise()
}

// checkLevel refuses a tile that a levelled foundation cannot bring to some height.
func (m *Map) checkLevel(e *entry, at Point, level int) error {
	if slope, _ := m.Slope(at); slope&Steep != 0 || m.top(at) != level {
		return misfit(e, at, needsLevelLand)
	}
	return nil
}

// siteAllowed is the answer that allows a site. Those below it name a text, and those above one of the game's reasons.
const siteAllowed = 0x400

// refusal returns the error for the answer to a callback that checks a site, or nil if that allows it.
func refusal(e *entry, at Point, answer cargoset.Answer) error {
	reasons := [...]string{
		2: "it must be in the rainforest", 3: "it must be in the desert", 4: "it must be above the snow line", 5: "it must be below the snow line",
		6: "it cannot be on the sea", 7: "it cannot be on a canal", 8: "it cannot be on a river",
	}
	if answer < siteAllowed {
		if text := e.text(feature.FirstText+uint16(answer), nil); text != "" && text != game.UndefinedText {
			return misfit(e, at, fmt.Sprintf("its set says %q", text))
		}
	}
	switch code := int(answer) - siteAllowed; {
	case code == 0:
		return nil
	case code >= 2 && code < len(reasons):
		return misfit(e, at, reasons[code])
	}
	return misfit(e, at, unsuitable)
}

// slopeRefusal is refusal for objects and stations, whose sets allowed a slope with 0 before format 8.
func slopeRefusal(e *entry, at Point, answer cargoset.Answer) error {
	if e.set.OldFormat {
		answer ^= siteAllowed
	}
	return refusal(e, at, answer)
}

// allows puts a callback that forbids building with 0. Before format 8, only the low byte counts.
func (s *subject) allows(callback feature.TileCallback) bool {
	answer := s.ask(callback, 0, 0, noSlot)
	if s.self.set.OldFormat {
		return uint8(answer) != 0
	}
	return answer != 0
}

// companyRecolour returns the map for a company colour or, if two is set, for a pair.
func companyRecolour(colour uint8, two bool) spriteset.SpriteID {
	if two {
		return spriteset.SpriteID(game.FirstTwoColourRecolour) + spriteset.SpriteID(colour)
	}
	return spriteset.SpriteID(game.FirstCompanyRecolour) + spriteset.SpriteID(colour)
}
