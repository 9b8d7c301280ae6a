package tile

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// BuildIndustry builds an industry in the layout that p.View picks, as if its Owner had funded it. Its set
// chooses its colour, cargoes and level of production. [BuiltIndustry] has the rest of its economy.
func (m *Map) BuildIndustry(id TypeID, p Placement) (*Building, error) {
	e, err := m.catalog.entry(id, KindIndustry)
	if err != nil {
		return nil, err
	}
	if err := checkView(e, "layout", p.View, len(e.industry().Layouts)); err != nil {
		return nil, err
	}
	if !m.contains(p.At) {
		return nil, misfit(e, p.At, offTheMap)
	}
	b, err := m.newBuilding(e, p.At.area(), p)
	if err != nil {
		return nil, err
	}
	b.random = uint16(m.randomBits())
	if err := m.checkIndustrySite(b, p.Unchecked); err != nil {
		return nil, err
	}
	m.addBuilding(b)
	BuiltIndustry{b}.open(!p.UnderConstruction)
	m.placeIndustry(b, p.UnderConstruction)
	return b, nil
}

func (b *Building) plan() []PlanTile { return b.entry.industry().Layouts[b.view] }

func (m *Map) placeIndustry(b *Building, underConstruction bool) {
	state := siteState{shape: leadsIndustry}
	if !underConstruction {
		// The game starts a new map's industries here, so that their sets see them being finished.
		state.stage = Finished - 1
	}
	built := slices.DeleteFunc(slices.Clone(b.plan()), func(t PlanTile) bool { return t.Water })
	for _, t := range built {
		at := t.from(b.north.point())
		m.Remove(at)
		b.south = spot{max(b.south.x, uint16(at.X)), max(b.south.y, uint16(at.Y))}
	}
	for _, t := range built {
		state.random = uint8(m.randomBits())
		m.place(&m.catalog.entries[t.Type], b, t.from(b.north.point()), state)
		state.shape = 0
	}
	const isNew = 1 << 8
	for t := range b.sites {
		m.signal(t, industryNewStage, m.randomBits(), isNew)
	}
	if underConstruction {
		return
	}
	for t := range b.sites {
		m.advanceIndustry(t)
	}
}

// open gives an industry that has no tiles yet its first state, in the order of the game's DoCreateNewIndustry.
// One that is established has a month's production behind it.
func (i BuiltIndustry) open(established bool) {
	const lowestLevel, highestLevel, turnsInMonth = 4, 128, 8
	m, spec := i.town.m, i.entry.industry()
	i.setCargoes(feature.InputLabel, spec.Inputs)
	i.setCargoes(feature.OutputLabel, spec.Outputs)
	const ownEconomy = feature.IndustryProduces | feature.IndustryChangesLevel
	varies := i.entry.Callbacks&ownEconomy == 0 && !i.entry.answers(feature.IndustryFirstLevel)
	i.setRates(func(rate uint32) uint32 {
		if varies {
			return (m.randomBits()>>24 + 128) * rate >> 8
		}
		return rate
	})
	random := uint16(m.randomBits())
	i.colour = uint8(random & 0xF)
	i.put(feature.ProductionCounter, 0, uint32(random>>4))
	i.put(feature.LastProduced, 0, m.game.Today.Year)

	if level := uint32(i.run(feature.IndustryFirstLevel, 0, m.randomBits())); level >= lowestLevel && level <= highestLevel {
		usual := feature.ProductionLevel.Default
		i.put(feature.ProductionLevel, 0, level)
		i.setRates(func(rate uint32) uint32 { return (rate*level + usual - 1) / usual })
	}
	if colour := i.run(feature.IndustryColour, 0, 0); colour != cargoset.Failed {
		i.colour = uint8(colour & 0xF)
	}
	i.chooseCargoes(feature.IndustryInputs, feature.InputLabel, spec.Inputs, 3)
	if i.chooseCargoes(feature.IndustryOutputs, feature.OutputLabel, spec.Outputs, 2) {
		for slot := range feature.IndustrySlots {
			i.put(feature.OutputRate, slot, 0)
		}
	}
	for slot := 0; established && slot < feature.IndustrySlots; slot++ {
		i.put(feature.OutputMade[1], slot, turnsInMonth*i.get(feature.OutputRate, slot))
	}
}

func (i BuiltIndustry) setCargoes(q *feature.Quantity, cargoes []resolve.Label) {
	for slot := range feature.IndustrySlots {
		var label uint32
		if slot < len(cargoes) && i.checkSlot(slot, cargoes[slot]) == nil {
			label = cargoes[slot].Uint32()
		}
		i.put(q, slot, label)
	}
}

func (i BuiltIndustry) setRates(scaled func(rate uint32) uint32) {
	rates := i.entry.industry().Rates
	for slot, rate := range rates[:min(len(rates), i.slots(feature.OutputLabel))] {
		i.put(feature.OutputRate, slot, scaled(uint32(rate)))
	}
}

// chooseCargoes lets a callback choose up to so many of those offered, and reports whether it was asked.
func (i BuiltIndustry) chooseCargoes(callback feature.TileCallback, q *feature.Quantity, offered []resolve.Label, most int) bool {
	const endOfList = 0xFF
	e := i.entry
	if !e.answers(callback) {
		return false
	}
	if e.industry().Flags&industryManyCargoes != 0 {
		most = feature.IndustrySlots
	}
	var chosen []resolve.Label
	for len(chosen) < most {
		i.setCargoes(q, chosen)
		answer := i.run(callback, uint32(len(chosen)), 0)
		if uint8(answer) == endOfList || answer > endOfList && !e.set.OldFormat {
			break
		}
		cargo := i.town.m.catalog.cargoOf(e, uint32(uint8(answer)))
		isGap := cargo == "" && most < feature.IndustrySlots
		if !isGap && (cargo != "" && !slices.Contains(offered, cargo) || slices.Contains(chosen, cargo)) {
			break
		}
		chosen = append(chosen, cargo)
	}
	i.setCargoes(q, chosen)
	return true
}
