package tile

import (
	"math/bits"

	"github.com/newgrf-go/newgrf/internal/compile"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
)

// ofLine is for the quantities that take a [feature.PlatformLine].
func ofLine(read func(north, south int) int) reader {
	return func(s *subject, _ place, in *feature.Input) uint32 {
		t, line := s.self, feature.PlatformLine(in.Param)
		return uint32(read(s.m.line(t, t.axis()^uint8(line&feature.AcrossPlatforms), func(next *site) bool {
			return (line&feature.WithinSection == 0 || next.section() == t.section()) && (line&feature.WithinAxis == 0 || next.axis() == t.axis())
		})))
	}
}

// shownAmount returns how much waits of the cargo that a platform shows.
func (r *RailStation) shownAmount(k *stock) uint32 {
	amount := k.waiting[bits.TrailingZeros64(uint64(r.shown&k.waits))]
	if amount == 0 && r.NoCargo == nil {
		amount = k.total
	}
	if r.Flags&stationSpreadsCargo != 0 {
		amount /= max(k.size, 1)
	}
	return min(amount, feature.ShownAmount.Most)
}

// A platform's programs find what they read most of its Station in these slots of a Machine.
const stationRandomSlot, shownCargoSlot, shownAmountSlot = 3, 4, 5

func loadPlatform(t *site, m *compile.Machine) {
	spec, k := t.railStation(), t.building.stocked()
	m.Slots[stationRandomSlot], m.Slots[shownCargoSlot], m.Slots[shownAmountSlot] = uint32(t.building.random), k.shownCargo(spec.shown), spec.shownAmount(k)
}

// railFor returns the pieces of track that trains can use on a tile.
func railFor(t *site) RailPieces {
	if t.kind == KindStation && t.platformFlags()&PlatformBlocked == 0 {
		return RailX << t.axis()
	}
	return t.railPieces()
}

func init() {
	provide(map[*feature.Quantity]reader{
		feature.IsPlatform:  ofSite(func(t *site) uint32 { return feature.Bit(t.kind == KindStation) }),
		feature.StationTile: ofSite((*site).tileNumber),
		feature.AlongY:      ofSite((*site).axis),
		feature.IsCustom:    ofSite(func(t *site) uint32 { return feature.Bit(t.stop() != nil && t.stop().custom) }),
		feature.HasAxis:     ofSite(func(t *site) uint32 { return feature.Bit(!t.is(isUnbuilt) || t.shape&hasAxis != 0) }),
		feature.Reserved:    ofSite(func(t *site) uint8 { return min(t.counter, 1) }),
		feature.HasRail: func(_ *subject, at place, in *feature.Input) uint32 {
			return feature.Bit(at.site != nil && uint32(railFor(at.site))&in.Param != 0)
		},
		feature.RailNumber: func(s *subject, _ place, _ *feature.Input) uint32 {
			return uint32(uint8(s.self.trackNumber(s.rail())))
		},

		feature.LineFromNorth:  ofLine(func(north, _ int) int { return min(north, 0xF) }),
		feature.LineFromSouth:  ofLine(func(_, south int) int { return min(south, 0xF) }),
		feature.LineLength:     ofLine(func(north, south int) int { return min(north+1+south, 0xF) }),
		feature.LineFromMiddle: ofLine(func(north, south int) int { return min(max(north-(north+1+south)/2, -8), 7) & 0xF }),

		feature.ShownAmount:    ofSite(func(t *site) uint32 { return t.railStation().shownAmount(t.building.stocked()) }),
		feature.CargoThreshold: ofSite(func(t *site) uint16 { return t.railStation().Threshold }),

		feature.RailIsOverlaid:     func(s *subject, _ place, _ *feature.Input) uint32 { return feature.Bit(s.rail().usesOverlays()) },
		feature.GroundSpriteOffset: func(s *subject, _ place, _ *feature.Input) uint32 { return uint32(s.rail().Fallback) },
		feature.OwnSpriteOffset: func(s *subject, _ place, _ *feature.Input) uint32 {
			return game.FamilySprites * uint32(s.rail().Fallback)
		},
	})
}
