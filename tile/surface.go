package tile

// side is a tile's length in the units of X and Y.
const side = 16

// Z returns the height of the land at a place, or of the foundation there, as the game's GetSlopePixelZ
// does. A vehicle stands at that height. The units are those of a resolve.Position: 16 to a tile.
func (m *Map) Z(x, y int32) int32 {
	at := Point{int(x >> 4), int(y >> 4)}
	slope, height := m.Slope(at)
	top := surface{slope: slope}
	switch t := m.site(at); {
	case t == nil || slope == Flat:
	case t.building != nil: // even one that draws no foundation
		top = levelled.on(slope)
	default:
		s := &m.subject
		s.self = t
		top = s.foundation(slope).on(slope)
	}
	return int32((int(height)+top.lift)*Level + top.z(int(x&(side-1)), int(y&(side-1))))
}

// z returns the height of a place in the tile, above the surface's lowest corner.
func (s surface) z(x, y int) int {
	// Each is how far the place lies towards a corner from the diagonal across it, rounded as in GetPartialPixelZ.
	towards := [...]int{west: x - y, south: 1 + x + y - side, east: 1 + y - x, north: side - x - y}
	rise := func(corners Slope) (z int) {
		for c, distance := range towards {
			z += int(corners>>c&1) * (max(distance, 0) / 2)
		}
		return z
	}
	if s.half != Flat && towards[s.half.highest()] > 0 {
		return s.slope.rise() * Level
	}
	switch s.slope {
	case RaisedNorth | RaisedEast:
		return (side - x) / 2
	case RaisedSouth | RaisedEast:
		return (y + 1) / 2
	case RaisedSouth | RaisedWest:
		return (x + 1) / 2
	case RaisedNorth | RaisedWest:
		return (side - y) / 2
	case allRaised &^ RaisedWest, allRaised &^ RaisedSouth, allRaised &^ RaisedEast, allRaised &^ RaisedNorth:
		return Level - rise(allRaised&^s.slope)
	}
	if s.slope&Steep != 0 {
		return (side + towards[s.slope.highest()]) / 2
	}
	return rise(s.slope)
}
