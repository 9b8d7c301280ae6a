package tile

import (
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// fundedByPlayer tells the checks of a site why an industry is being built.
const fundedByPlayer = 2

// checkIndustrySite takes a Building that is not yet on the Map.
func (m *Map) checkIndustrySite(b *Building, onlyFree bool) error {
	for _, t := range b.plan() {
		if err := m.checkIndustryLand(b, t, onlyFree); err != nil {
			return err
		}
	}
	if onlyFree {
		return nil
	}
	if err := m.checkIndustryNeighbours(b); err != nil {
		return err
	}
	e, north := b.entry, b.north.point()
	m.subject.storeForNow(&b.values, feature.SiteRandom, 0, 0, m.randomBits())
	answer := m.subject.plan(e, b, north).ask(feature.IndustrySiteCheck, 0, fundedByPlayer, noSlot)
	m.subject.undoStores()
	b.values = nil
	if answer != cargoset.Failed {
		if err := refusal(e, north, answer); err != nil {
			return err
		}
	}
	for _, t := range b.plan() {
		if err := m.checkIndustrySlope(b, t); err != nil {
			return err
		}
	}
	return nil
}

func (m *Map) checkIndustryLand(b *Building, t PlanTile, onlyFree bool) error {
	e, flags, at := b.entry, b.entry.industry().Flags, t.from(b.north.point())
	there := m.site(at)
	if t.Water {
		if slope, _ := m.Slope(at); !onlyFree && (there != nil || slope != Flat || !m.isOpenWater(at)) {
			return misfit(e, at, "it needs open water there")
		}
		return nil
	}
	needsHouse := flags&(IndustryInLargeTown|IndustryOnHouses) != 0
	if there != nil && there.kind == KindHouse && (needsHouse || flags&IndustryNearTown != 0) {
		return nil
	}
	switch err, isWet := m.checkFree(e, at), m.Ground(at).Cover.isWater(); {
	case err != nil || onlyFree:
		return err
	case needsHouse:
		return misfit(e, at, "it is built only in place of houses")
	case m.catalog.entries[t.Type].Spec.(*IndustryTile).Amphibious || isWet == (flags&IndustryOnWater != 0):
		return nil
	case isWet:
		return misfit(e, at, needsLand)
	}
	return misfit(e, at, needsWater)
}

func (m *Map) checkIndustryNeighbours(b *Building) error {
	const largeTown, nearTown, tooClose = 1200, 9, 14
	e, i, here := b.entry, b.entry.industry(), b.Area()
	if i.Flags&IndustryInLargeTown != 0 && b.town.values.get(feature.TownPopulation, 0, 0) < largeTown {
		return misfit(e, here.North, fmt.Sprintf("it needs a town of %d people", largeTown))
	}
	if i.Flags&IndustryNearTown != 0 && here.distance(b.town.centre) > nearTown {
		return misfit(e, here.North, "it must be near the centre of a town")
	}
	for _, id := range i.Conflicts {
		for _, other := range m.buildings[id] {
			if here.distance(other.north.point()) <= tooClose {
				return misfit(e, here.North, fmt.Sprintf("it is too close to %v", other.entry))
			}
		}
	}
	return nil
}

func (m *Map) checkIndustrySlope(b *Building, t PlanTile) error {
	if t.Water {
		return nil
	}
	e, at := &m.catalog.entries[t.Type], t.from(b.north.point())
	answer := m.subject.plan(e, b, at).ask(feature.IndustrySlopeCheck, 0, fundedByPlayer<<8|uint32(b.view), noSlot)
	slope, _ := m.Slope(at)
	switch env := e.Environment; {
	case answer == cargoset.Failed && e.Spec.(*IndustryTile).refuses(slope):
		return misfit(b.entry, at, "the land slopes the wrong way")
	case answer == cargoset.Failed:
		return nil
	case env == nil || env.Format == 0 || env.Format >= 7:
		// The reason is a text of the tile's set.
		return refusal(&entry{behaviour: b.entry.behaviour, id: b.entry.id, Type: Type{Name: b.entry.Name, Environment: env}}, at, answer)
	case answer == 0:
		return misfit(b.entry, at, unsuitable)
	}
	return nil
}

func (t *IndustryTile) refuses(slope Slope) bool {
	if slope == Flat {
		return false
	}
	edges := [...]Slope{west: RaisedNorth | RaisedWest, south: RaisedNorth | RaisedEast, east: RaisedSouth | RaisedWest, north: RaisedSouth | RaisedEast}
	for c, edge := range edges {
		if t.Refuses&corner(c).raised() != 0 && slope&edge != edge {
			return true
		}
	}
	return (slope|t.Refuses)&Steep != 0
}
