package tile

import (
	"math"

	"github.com/newgrf-go/newgrf/internal/feature"
)

func init() {
	for _, q := range []*feature.Quantity{
		feature.ProductionLevel, feature.ProductionCounter, feature.ProductionLocks, feature.LastProduced, feature.WasSupplied,
		feature.IndustryOrigin, feature.SiteRandom, feature.InputLabel, feature.InputWaiting, feature.InputAccepted,
		feature.OutputLabel, feature.OutputWaiting, feature.OutputRate,
		feature.OutputMade[0], feature.OutputMade[1], feature.OutputMoved[0], feature.OutputMoved[1],
	} {
		readers[q.Index] = keptByBuilding
	}
	provide(map[*feature.Quantity]reader{
		feature.InputSlot:    slotOfCargo(feature.InputLabel),
		feature.OutputSlot:   slotOfCargo(feature.OutputLabel),
		feature.InputCargo:   cargoOfSlot(feature.InputLabel),
		feature.OutputCargo:  cargoOfSlot(feature.OutputLabel),
		feature.InputStock:   inputStock,
		feature.LastAccepted: ofBuilding(lastAccepted),

		feature.IndustryID: ofBuilding(func(b *Building, _ *site) uint16 {
			if b.entry.isGamesOwn() && b.entry.BuiltIn != (BuiltIn{}) {
				return 0
			}
			return b.entry.LocalID
		}),
		feature.BuildingHasBadge: func(s *subject, _ place, in *feature.Input) uint32 {
			// The tile's set numbers the badges.
			asker := entry{Type: Type{Environment: s.self.Environment, Badges: s.self.building.entry.Badges}}
			return asker.hasBadge(in.Param)
		},
		feature.IndustryWidth:  ofBuilding(func(b *Building, _ *site) uint16 { return b.south.x - b.north.x + 1 }),
		feature.IndustryLength: ofBuilding(func(b *Building, _ *site) uint16 { return b.south.y - b.north.y + 1 }),
		feature.IndustryTile:   ofBuilding(func(b *Building, _ *site) int { return int(b.north.y)*b.town.m.width + int(b.north.x) }),
		feature.HasTile:        ofSite(func(t *site) uint32 { return feature.Bit(t.shape != wholeIndustry && !t.is(isInMenu)) }),
		feature.WaterDistance: func(s *subject, at place, _ *feature.Input) uint32 {
			return s.m.distanceToShore(at.Point, s.self.building.entry.industry().Flags&IndustryOnWater == 0)
		},
		feature.IndustryDistance: industryDistance,
		feature.IndustryCensus:   industryCensus,

		feature.NearestTownZone: func(s *subject, at place, _ *feature.Input) uint32 { return s.nearestTown().zone(at.Point) },
		feature.StandIn: ofSite(func(t *site) uint32 {
			if t.Graphics != nil {
				return 0
			}
			return uint32(uint8(t.BuiltIn.Number)) + 1
		}),
	})
}

func (s *subject) builtIndustry() BuiltIndustry { return BuiltIndustry{s.self.building} }

func slotOfCargo(labels *feature.Quantity) reader {
	return func(s *subject, _ place, in *feature.Input) uint32 {
		label := s.cargoLabel(in.Param)
		for slot := 0; label != 0 && slot < feature.IndustrySlots; slot++ {
			if s.builtIndustry().get(labels, slot) == label {
				return uint32(slot)
			}
		}
		return feature.IndustrySlots
	}
}

func cargoOfSlot(labels *feature.Quantity) reader {
	return func(s *subject, _ place, in *feature.Input) uint32 {
		cargo, _ := s.builtIndustry().cargoIn(labels, int(in.Param))
		return uint32(cargo)
	}
}

func inputStock(s *subject, _ place, in *feature.Input) uint32 {
	i := s.builtIndustry()
	switch waiting, level := i.get(feature.InputWaiting, int(in.Param)), i.get(feature.ProductionLevel, 0); {
	case i.entry.Callbacks&feature.IndustryProduces == 0:
		return 0
	case i.entry.industry().Flags&industryCountsInLevels == 0:
		return waiting
	case level == 0:
		return 0
	default:
		return waiting / level
	}
}

func lastAccepted(b *Building, _ *site) (latest uint32) {
	for slot := range feature.IndustrySlots {
		latest = max(latest, BuiltIndustry{b}.get(feature.InputAccepted, slot))
	}
	return latest
}

// distanceToShore is along X and Y to the nearest open water or, unless toWater is set, to the nearest land.
func (m *Map) distanceToShore(from Point, toWater bool) uint32 {
	const waterSought, landSought = 0x7F, 0x200
	limit := landSought
	if toWater {
		limit = waterSought
	}
	isSought := func(at Point) bool { return m.Ground(at).Cover != Void && m.isOpenWater(at) == toWater }
	if isSought(from) {
		return 0
	}
	for distance := 1; distance < min(limit, m.width+m.height); distance++ {
		for at := range from.ring(distance) {
			if isSought(at) {
				return uint32(distance)
			}
		}
	}
	if toWater {
		return waterSought
	}
	// The game gives one less if there is land further off, which on a small map there cannot be.
	return landSought - feature.Bit(m.width+m.height > landSought)
}

// ownSetsIndustry marks the number of an industry as a LocalID, and not a place in the game's list.
const ownSetsIndustry = 0x80

func industryDistance(s *subject, at place, in *feature.Input) uint32 {
	self, name := s.self.building, numberedIndustry(uint16(in.Param))
	if in.Param&ownSetsIndustry != 0 {
		name = typeName{KindIndustry, self.entry.name.grfid, uint16(in.Param &^ ownSetsIndustry)}
	}
	return s.distanceToOther(s.m.buildingsNamed(name), at.Point)
}

// industryCensus counts the subject's own industry only if there is no filter, as the game does.
func industryCensus(s *subject, _ place, in *feature.Input) uint32 {
	self, id, layout, inTown := s.self.building, uint8(in.Param), uint8(in.Param>>8), in.Param>>16 != 0
	name := typeName{KindIndustry, in.Set, uint16(id &^ ownSetsIndustry)}
	switch in.Set {
	case 0:
		name = numberedIndustry(uint16(id))
	case feature.OwnSet:
		name.grfid = self.entry.name.grfid
	}
	built := s.m.buildingsNamed(name)
	count, least := 0, math.MaxUint16
	for _, b := range built {
		if b != self && (layout == 0 || b.view+1 == layout) && (!inTown || b.town == self.town) {
			count, least = count+1, min(least, self.north.point().distance(b.north.point()))
		}
	}
	if layout == 0 && !inTown {
		count = min(len(built), math.MaxUint8)
	}
	return uint32(uint8(count))<<16 | uint32(least)
}
