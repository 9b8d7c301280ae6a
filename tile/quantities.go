package tile

import (
	"math"

	"github.com/newgrf-go/newgrf/internal/feature"
)

// reader gives a [feature.Quantity] of a tile.
type reader func(s *subject, at place, in *feature.Input) uint32

// place is a tile, with what stands there or nil.
type place struct {
	Point
	site *site
}

// readers is indexed by [feature.Quantity.Index].
var readers = make([]reader, len(feature.Quantities))

// provide is for the init function of each file that has quantities.
func provide(table map[*feature.Quantity]reader) {
	for q, read := range table {
		readers[q.Index] = read
	}
}

type number interface {
	~uint8 | ~uint16 | ~uint32 | ~int32 | ~int
}

// ofLand is for what any tile has. It sees only what is on the Map, even at the subject's own place.
func ofLand[T number](read func(m *Map, at Point, t *site) T) reader {
	return func(s *subject, at place, _ *feature.Input) uint32 {
		return uint32(read(s.m, at.Point, s.m.site(at.Point)))
	}
}

// ofSite gives 0 where nothing is built.
func ofSite[T number](read func(t *site) T) reader {
	return func(_ *subject, at place, _ *feature.Input) uint32 {
		if at.site == nil {
			return 0
		}
		return uint32(read(at.site))
	}
}

// ofBuilding gives 0 where there is none.
func ofBuilding[T number](read func(b *Building, t *site) T) reader {
	return func(_ *subject, at place, _ *feature.Input) uint32 {
		if at.site == nil || at.site.building == nil {
			return 0
		}
		return uint32(read(at.site.building, at.site))
	}
}

func ofTown[T number](read func(t *Town, at Point) T) reader {
	return func(s *subject, at place, _ *feature.Input) uint32 { return uint32(read(s.town(), at.Point)) }
}

// keptByBuilding reads what [Building.set] was given, with no label.
func keptByBuilding(_ *subject, at place, in *feature.Input) uint32 {
	if at.site == nil || at.site.building == nil || in.Param > math.MaxUint16 {
		return in.Quantity.Default
	}
	return at.site.building.values.get(in.Quantity, 0, uint16(in.Param))
}

// keptByTown reads what [Town.set] was given.
func keptByTown(s *subject, _ place, in *feature.Input) uint32 {
	if in.Param > math.MaxUint16 {
		return in.Quantity.Default
	}
	return s.town().values.get(in.Quantity, s.grfid(in), uint16(in.Param))
}

// grfid returns the one that an Input is about.
func (s *subject) grfid(in *feature.Input) uint32 {
	if in.Set == feature.OwnSet {
		return s.self.name.grfid
	}
	return in.Set
}

// counted returns the Buildings that an Input of the census is about.
func (s *subject) counted(in *feature.Input) []*Building {
	return s.m.buildingsNamed(typeName{s.self.building.entry.kind, s.grfid(in), uint16(in.Param)})
}

// buildingsNamed returns those that are built of the Type with some name.
func (m *Map) buildingsNamed(name typeName) []*Building {
	if id, ok := m.catalog.byName[name]; ok {
		return m.buildings[id]
	}
	return nil
}

// distanceToOther is to the north corner of the nearest of some Buildings but the subject's own, or else all ones.
func (s *subject) distanceToOther(buildings []*Building, from Point) uint32 {
	least := uint32(math.MaxUint32)
	for _, b := range buildings {
		if b != s.self.building {
			least = min(least, uint32(from.distance(b.north.point())))
		}
	}
	return least
}

func init() {
	for q, read := range feature.GameQuantities {
		readers[q.Index] = func(s *subject, _ place, _ *feature.Input) uint32 { return read(&s.m.game) }
	}
	for q, read := range feature.SetQuantities {
		readers[q.Index] = func(s *subject, _ place, in *feature.Input) uint32 { return read(&s.self.set, in.Param) }
	}
	provide(landQuantities())
	provide(siteQuantities())
	provide(townQuantities())
}

func landQuantities() map[*feature.Quantity]reader {
	return map[*feature.Quantity]reader{
		feature.TileSlope: ofLand(func(m *Map, at Point, _ *site) Slope {
			slope, _ := m.Slope(at)
			return slope
		}),
		feature.TileHeight: ofLand(func(m *Map, at Point, _ *site) uint8 {
			_, height := m.Slope(at)
			return height
		}),
		feature.Terrain:    ofLand((*Map).terrain),
		feature.TileClass:  ofLand((*Map).tileClass),
		feature.WaterClass: ofLand((*Map).waterClass),
		feature.OnMap:      func(s *subject, _ place, _ *feature.Input) uint32 { return feature.Bit(!s.self.is(isInMenu)) },
		feature.SameBuilding: func(s *subject, at place, _ *feature.Input) uint32 {
			return feature.Bit(at.site != nil && at.site.is(isPlaced) && at.site.building == s.self.building)
		},
		feature.SameSet: func(s *subject, at place, _ *feature.Input) uint32 {
			return feature.Bit(at.site != nil && at.site.name.grfid == s.self.name.grfid)
		},
	}
}

func siteQuantities() map[*feature.Quantity]reader {
	return map[*feature.Quantity]reader{
		feature.GRFID:    ofSite(func(t *site) uint32 { return t.name.grfid }),
		feature.LocalID:  ofSite(func(t *site) uint16 { return t.LocalID }),
		feature.HasBadge: func(s *subject, _ place, in *feature.Input) uint32 { return s.self.hasBadge(in.Param) },

		feature.FirstParam:  func(s *subject, _ place, _ *feature.Input) uint32 { return s.params[0] },
		feature.SecondParam: func(s *subject, _ place, _ *feature.Input) uint32 { return s.params[1] },

		feature.Frame:             ofSite(func(t *site) uint8 { return t.frame }),
		feature.TileRandom:        ofSite(func(t *site) uint8 { return t.random }),
		feature.TileTriggers:      ofSite(func(t *site) uint8 { return t.triggers }),
		feature.ConstructionStage: ofSite(func(t *site) uint8 { return t.stage }),

		feature.FromNorthX:       ofBuilding(func(b *Building, t *site) uint16 { return t.at.x - b.north.x }),
		feature.FromNorthY:       ofBuilding(func(b *Building, t *site) uint16 { return t.at.y - b.north.y }),
		feature.View:             ofBuilding(func(b *Building, _ *site) uint8 { return b.view }),
		feature.BuildDate:        ofBuilding(func(b *Building, _ *site) int32 { return int32(b.built) }),
		feature.BuildingColour:   ofBuilding(func(b *Building, _ *site) uint8 { return b.colour }),
		feature.BuildingRandom:   ofBuilding(func(b *Building, _ *site) uint16 { return b.random }),
		feature.BuildingTriggers: ofBuilding(func(b *Building, _ *site) uint8 { return b.triggers }),
		feature.Company:          ofBuilding(func(b *Building, _ *site) uint8 { return b.owner.Company }),
		feature.FirstColour:      ofBuilding(func(b *Building, _ *site) uint8 { return uint8(b.owner.First) }),
		feature.SecondColour:     ofBuilding(func(b *Building, _ *site) uint8 { return uint8(b.owner.Second) }),
		feature.BuildingStored:   keptByBuilding,

		feature.BuildingCount: func(s *subject, _ place, in *feature.Input) uint32 { return uint32(uint16(len(s.counted(in)))) },
		feature.BuildingDistance: func(s *subject, at place, in *feature.Input) uint32 {
			return min(s.distanceToOther(s.counted(in), at.Point), math.MaxUint16)
		},
	}
}

func townQuantities() map[*feature.Quantity]reader {
	return map[*feature.Quantity]reader{
		feature.TownIndex:           ofTown(func(t *Town, _ Point) int { return t.index }),
		feature.TownTile:            ofTown(func(t *Town, _ Point) int { return t.centre.Y*t.m.width + t.centre.X }),
		feature.TownZone:            ofTown((*Town).zone),
		feature.TownDistance:        ofTown(func(t *Town, at Point) int { return at.distance(t.centre) }),
		feature.TownDistanceSquared: ofTown((*Town).squaredDistance),
		feature.TownPopulation:      keptByTown,
		feature.TownHouses:          keptByTown,
		feature.TownIsCity:          keptByTown,
		feature.TownRadius:          keptByTown,
		feature.TownStored:          keptByTown,
		feature.TownEconomy:         keptByTown,
	}
}
