package tile

import (
	"fmt"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// BuildHouse builds a house wherever the land allows, as a player does. It belongs to no company.
func (m *Map) BuildHouse(id TypeID, p Placement) (*Building, error) {
	b, err := m.planHouse(id, p)
	if err != nil {
		return nil, err
	}
	m.placeHouse(b, uint8(m.randomBits()), p.UnderConstruction)
	return b, nil
}

// GrowHouse is BuildHouse as a town does it: only if the climate, the year, the part of the town and its set allow.
func (m *Map) GrowHouse(id TypeID, p Placement) (*Building, error) {
	b, err := m.planHouse(id, p)
	if err != nil {
		return nil, err
	}
	random := uint8(m.randomBits())
	if why := m.whyNotGrown(b, random); why != "" && !p.Unchecked {
		return nil, misfit(b.entry, p.At, why)
	}
	m.placeHouse(b, random, p.UnderConstruction)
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
		err = m.checkFree(e, at)
		switch {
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

// whyNotGrown says why a town would not build a house, or returns "".
func (m *Map) whyNotGrown(b *Building, random uint8) string {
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

func (m *Map) placeHouse(b *Building, random uint8, underConstruction bool) {
	state := siteState{random: random, stage: Finished}
	if underConstruction {
		state.stage = 0
	}
	for at, e := range b.houseTiles {
		state.counter = e.house().Rest
		m.place(e, b, at, state)
	}
	m.addBuilding(b)
	const isNew = 1
	for t := range b.houseSites {
		m.controlIfAsked(t, feature.HouseNewStage, isNew)
	}
}
