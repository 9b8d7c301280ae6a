package load

import (
	"cmp"
	"math/bits"

	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file tells sets about the game's Rules.

// patchFlags returns one word of TTDPatch's switches, as the game's InitializePatchFlags sets them.
func (l *loader) patchFlags(word uint32) uint32 {
	always := [...]uint32{0x680C6000, 0x07DC0300, 0x5EDCC40A, 0xC0D7F8EA, 1}
	if word >= uint32(len(always)) {
		return 0
	}
	r, flags := &l.Rules, always[word]
	for _, flag := range [...]struct {
		number uint32
		set    bool
	}{
		{0x0C, !r.AirportsExpire},
		{0x0F, !r.ShortBridges},
		{0x16, r.VehiclesNeverExpire},
		{0x27, r.AirportNoise},
		{0x2C, !r.NoGradualLoading},
		{0x3B, !r.FixedSignalSide},
		{0x3C, !r.NoElectricRail},
		{0x4D, !r.NoBuildingOnSlopes},
		{0x55, !r.NoBuildingOnSlopes}, // and on coasts
		{0x58, r.FreightWeight > 1},
		{0x5D, !r.NoWagonSpeedLimits},
		{0x62, r.NoTownRoads},
		{0x68, !r.NoImprovedLoading},
		{0x78, !r.SharedVehicleIDs},
		{0x81, r.Inflation},
		{0x82, l.Version > resolve.Version13}, // wide string IDs
	} {
		if flag.set && flag.number/32 == word {
			flags |= 1 << (flag.number % 32)
		}
	}
	return flags
}

// planeSpeed returns TTDPatch's multiplier, which has no step for a third.
func (l *loader) planeSpeed() uint32 {
	switch l.Rules.PlaneSlowdown {
	case 1:
		return 4
	case 2, 3:
		return 2
	}
	return 1
}

// mapSize returns the map's shape, and then in turn its shorter, longer, X and Y edges, and their sum.
func (l *loader) mapSize() uint32 {
	const square, longerInY = 1, 2
	doublings := func(tiles int) uint32 { return uint32(bits.Len(uint(cmp.Or(tiles, 128)) / 128)) }
	x, y := doublings(l.Rules.MapWidth), doublings(l.Rules.MapHeight)
	var shape uint32
	if x == y {
		shape = square
	} else if y > x {
		shape = longerInY
	}
	return shape<<24 | min(x, y)<<20 | max(x, y)<<16 | x<<12 | y<<8 | (x + y)
}

func (l *loader) heightLimit() uint32 {
	return uint32(cmp.Or(l.Rules.HeightLimit, game.DefaultHeightLimit))
}

// trackCosts returns the cost factors of three rail types, with no room for monorail unless electric rail is off.
func (l *loader) trackCosts() uint32 {
	t := l.rail.types
	second := t[electricRail].cost
	if l.Rules.NoElectricRail {
		second = t[monorail].cost
	}
	return uint32(t[plainRail].cost) | uint32(second)<<8 | uint32(t[maglev].cost)<<16
}

func (l *loader) setTrackCosts(value uint32) {
	t := l.rail.types
	first, second, third := uint8(value), uint8(value>>8), uint8(value>>16)
	t[plainRail].cost, t[electricRail].cost, t[monorail].cost, t[maglev].cost = first, second, third, third
	if l.Rules.NoElectricRail {
		t[electricRail].cost, t[monorail].cost = first, second
	}
}
