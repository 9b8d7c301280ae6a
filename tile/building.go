package tile

import (
	"fmt"
	"iter"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// NoCompany is the Company of what nobody owns.
const NoCompany = feature.NoCompany

// waterOwner is the owner of the sea, as sets see it.
const waterOwner = 0x11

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

// Type returns the number of the Building's Type.
func (b *Building) Type() TypeID { return b.entry.id }

// Area returns the smallest Area that holds all the Building's tiles.
func (b *Building) Area() Area { return Area{b.north.point(), b.south.point()} }

// View returns the [Placement.View] that the Building was built with.
func (b *Building) View() uint8 { return b.view }

// Owner returns the company that owns the Building, with its colours.
func (b *Building) Owner() resolve.Livery { return b.owner }

// SetOwner hands the Building to a company, or gives it its owner's new colours.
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

// Built returns the day on which the Building was built or, for a house, finished.
func (b *Building) Built() resolve.Date { return b.built }

// SetBuilt changes the day on which the Building was built.
func (b *Building) SetBuilt(date resolve.Date) {
	state := b.buildingState
	state.built = game.NearestDate(date)
	b.update(state)
}

// Colour returns the Building's own colour: a company colour, plus 16 times a second one if its Type has two.
func (b *Building) Colour() uint8 { return b.colour }

// SetColour changes the Building's own colour, as [Building.Colour] gives it.
func (b *Building) SetColour(colour uint8) {
	state := b.buildingState
	state.colour = colour
	b.update(state)
}

// Random returns the random bits that the Building's tiles share.
func (b *Building) Random() uint16 { return b.random }

// SetRandom changes the random bits that the Building's tiles share.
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

// Building returns the Building on a tile, or nil.
func (m *Map) Building(at Point) *Building {
	if t := m.site(at); t != nil {
		return t.building
	}
	return nil
}

// Buildings yields every Building, in order of Type. None may be added or removed meanwhile.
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

// addBuilding puts a Building among those that sets can count.
func (m *Map) addBuilding(b *Building) {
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

// demolish removes a Building that is on the Map, with all its tiles.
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
