package tile

import (
	"fmt"
	"math/bits"

	"github.com/newgrf-go/newgrf/internal/feature"
)

// Slope says which corners of a tile are above its lowest.
type Slope uint8

// A Slope is some of these.
const (
	RaisedWest Slope = 1 << iota
	RaisedSouth
	RaisedEast
	RaisedNorth
	// Steep has three corners raised, and the middle one by two levels.
	Steep
	Flat Slope = 0

	allRaised = Steep - 1
)

// Level is a height level in the units of Z.
const Level = 8

// corner numbers the bits of a Slope.
type corner uint8

const (
	west corner = iota
	south
	east
	north
)

func (c corner) raised() Slope { return 1 << c }

func (c corner) opposite() corner { return c ^ 2 }

// highest takes a Slope that is steep, or has one corner raised.
func (s Slope) highest() corner {
	if s&Steep != 0 {
		return corner(bits.TrailingZeros8(uint8(^s))).opposite()
	}
	return corner(bits.TrailingZeros8(uint8(s)) % 4)
}

// rise returns how many levels its top is above its lowest corner.
func (s Slope) rise() int { return int(min(s, 1) + s>>4) }

// riseAt is the same for one corner.
func (s Slope) riseAt(c corner) int {
	if s&Steep != 0 && s.highest() == c {
		return 2
	}
	return int(s >> c & 1)
}

// spriteOffset returns its place among the 19 sprites of a kind of ground.
func (s Slope) spriteOffset() uint32 {
	if s&Steep == 0 {
		return uint32(s)
	}
	return [...]uint32{north: 15, south: 16, west: 17, east: 18}[s.highest()]
}

// Height returns the height of a tile's north corner, in levels. The corners run to one past the last tile.
func (m *Map) Height(at Point) uint8 {
	if !m.hasCorner(at) {
		return 0
	}
	c, i := m.locate(at)
	if c.land == nil {
		return 0
	}
	return c.land.heights[i]
}

// Slope returns a tile's slope, with the height of its lowest corner. Off the map, the land is flat at height 0.
func (m *Map) Slope(at Point) (Slope, uint8) {
	if !m.contains(at) {
		return Flat, 0
	}
	w, s, e, n := m.Height(at.Add(1, 0)), m.Height(at.Add(1, 1)), m.Height(at.Add(0, 1)), m.Height(at)
	lowest := min(w, s, e, n)
	slope := Slope(min(w-lowest, 1) | min(s-lowest, 1)<<south | min(e-lowest, 1)<<east | min(n-lowest, 1)<<north)
	if max(w, s, e, n)-lowest > 1 {
		slope |= Steep
	}
	return slope, lowest
}

// SetHeight moves a tile's north corner. As in the game, other corners follow as far as they must to stay
// within a level of their neighbours. So a whole landscape that keeps that rule can be set in any order.
// What stands on the land stays, and gets the foundations that it needs.
func (m *Map) SetHeight(at Point, level uint8) error {
	if !m.hasCorner(at) {
		return fmt.Errorf("corner %v is off the map, which is %d by %d", at, m.width, m.height)
	}
	if !m.moveCorner(at, int(level), 0) {
		return nil
	}
	// Each ring of corners is one step further off. None beyond a ring that stays can move.
	for distance, moved := 1, true; moved; distance++ {
		moved = false
		for p := range at.ring(distance) {
			moved = m.moveCorner(p, int(level), distance) || moved
		}
	}
	return nil
}

// moveCorner brings a corner within some levels of another's, and reports whether it had to.
func (m *Map) moveCorner(at Point, level, within int) bool {
	old := m.Height(at)
	height := uint8(min(max(int(old), level-within), level+within))
	if height == old || !m.hasCorner(at) {
		return false
	}
	around := Area{at.Add(-1, -1), at}
	m.reshape(around)
	land, i := m.landToWrite(at)
	land.heights[i] = height
	m.announce(feature.WithCensus) // a shore may have become open water
	return true
}
