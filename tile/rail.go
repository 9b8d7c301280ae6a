package tile

import (
	"fmt"
	"math/bits"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// RailPieces is a set of the six ways across a tile.
type RailPieces uint8

// Two run straight along an axis, and four cut across a corner.
const (
	RailX RailPieces = 1 << iota
	RailY
	RailNorth
	RailSouth
	RailWest
	RailEast

	allRails = RailEast<<1 - 1
)

var railways = behaviour{
	kind: KindRail, class: feature.RailClass, table: feature.TrackTable, draw: keepingStill(drawRail),
	foundation: func(s *subject, slope Slope) foundation { return s.self.railPieces().foundation(slope) },
	snowy: func(m *Map, t *site) bool {
		lower, _ := m.snowOnRail(t)
		return lower
	},
}

// LayRail gives a tile these pieces, in place of any rail that it has. With none, it takes that away.
// The rail is under snow or sand where the game's would settle so, unless its Ground is bare earth.
func (m *Map) LayRail(at Point, track resolve.TrackID, pieces RailPieces) error {
	t, err := m.catalog.checkTrack(resolve.Train, track)
	if err != nil {
		return err
	}
	if pieces > allRails {
		return fmt.Errorf("cannot build %v: %#x are not RailPieces", t.entry, pieces)
	}
	if err := m.checkTrackSite(t.entry, at); err != nil {
		return err
	}
	slope, _ := m.Slope(at)
	switch _, fits := pieces.fit(slope); {
	case pieces == 0:
		m.Remove(at)
	case !fits:
		return misfit(t.entry, at, wrongSlope)
	case m.Ground(at).Cover == Sea && slope&Steep == 0 && !pieces.ends().reachTop(slope):
		return misfit(t.entry, at, "it would run into the sea")
	default:
		m.place(t.entry, nil, at, siteState{rail: uint8(track) + 1, shape: uint16(pieces)})
	}
	return nil
}

// RailAt returns the plain rail on a tile. There are no pieces if it has none.
func (m *Map) RailAt(at Point) (resolve.TrackID, RailPieces) {
	if t := m.site(at); t != nil && t.kind == KindRail {
		return resolve.TrackID(t.rail - 1), t.railPieces()
	}
	return 0, 0
}

// railPieces returns none for what is not plain rail.
func (t *site) railPieces() RailPieces {
	if t.kind != KindRail {
		return 0
	}
	return RailPieces(t.shape) & allRails
}

var cornerRails = [...]RailPieces{west: RailWest, south: RailSouth, east: RailEast, north: RailNorth}

// ends returns the edges of the tile that the pieces reach.
func (p RailPieces) ends() (edges RoadPieces) {
	for i, ends := range [...]RoadPieces{
		RoadX, RoadY, RoadNorthWest | RoadNorthEast, RoadSouthWest | RoadSouthEast, RoadNorthWest | RoadSouthWest, RoadNorthEast | RoadSouthEast,
	} {
		edges |= ends * RoadPieces(p>>i&1)
	}
	return edges
}

// foundation levels land that has been reshaped so that the pieces no longer fit.
func (p RailPieces) foundation(slope Slope) foundation {
	f, _ := p.fit(slope)
	return f
}

// fit returns the foundation that the pieces need on a slope, and whether the game would build it.
func (p RailPieces) fit(slope Slope) (foundation, bool) {
	top, ends := slope.highest(), p.ends()
	upper, lower := cornerRails[top], cornerRails[top.opposite()]
	steep, raised := slope&Steep != 0, bits.OnesCount8(uint8(slope))
	switch {
	case slope == Flat || !steep && ends.areLevel(slope):
		return noFoundation, true
	case (steep || raised == 1) && p == RailX:
		return inclinedX, true
	case (steep || raised == 1) && p == RailY:
		return inclinedY, true
	case (steep || raised == 1) && p == upper, raised == 1 && p == upper|lower:
		return halfLevelled + foundation(top), true
	case steep && p == lower:
		return steepLower, true
	case steep && p == upper|lower:
		return steepBoth, true
	case steep || !ends.reachTop(slope):
		return levelled, false
	}
	for c, rail := range cornerRails {
		switch {
		case p != rail || raised == 3:
		case slope&^corner(c).opposite().raised() == corner(c).raised():
			return halfLevelled + foundation(c), true
		default:
			return cornerTrack + foundation(c), true
		}
	}
	return levelled, true
}

// isShore reports whether the sea washes the low part of a tile of rail, as it does after the game's FloodHalftile.
func isShore(g Ground, top surface) bool {
	raised := bits.OnesCount8(uint8(top.slope))
	return g.Cover == Sea && top.lift == 0 && (raised >= 3 || raised == 1 && top.half != Flat)
}

// snowOnRail reports whether snow lies on a tile of rail, and on any half that a foundation raises.
func (m *Map) snowOnRail(t *site) (lower, upper bool) {
	if m.game.Climate != game.Arctic {
		return false, false
	}
	slope, height := m.Slope(t.point())
	g, f := m.Ground(t.point()), t.railPieces().foundation(slope)
	top := f.on(slope)
	if g.isFreshlyLaid() || isShore(g, top) {
		return false, false
	}
	// The game's TileLoop_Track goes by the lowest point of the highest piece.
	level := int(height) + slope.rise()
	if f == inclinedX || f == inclinedY || f == steepLower || f == noFoundation && bits.OnesCount8(uint8(slope)) == 2 || f == noFoundation && slope == slope.highest().raised() {
		level--
	}
	return level-int(feature.Bit(top.half != Flat)) > int(m.snowLine), level > int(m.snowLine)
}
