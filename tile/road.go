package tile

import (
	"fmt"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// RoadPieces is a set of the four edges of a tile, to which a road or tramway runs from its middle.
type RoadPieces uint8

// The RoadPieces, and the two straight roads.
const (
	RoadNorthWest RoadPieces = 1 << iota
	RoadSouthWest
	RoadSouthEast
	RoadNorthEast

	RoadX = RoadSouthWest | RoadNorthEast
	RoadY = RoadNorthWest | RoadSouthEast

	allRoads = RoadX | RoadY
)

// straightRoad runs along X in even views, and along Y in odd ones.
func straightRoad(view uint8) RoadPieces { return RoadX >> (view & 1) }

// A tile's shape has the road's pieces, and then the tramway's and this.
const pavedShape = 1 << 8

var roads, tramways = roadBehaviour(KindRoad), roadBehaviour(KindTram)

func roadBehaviour(kind Kind) behaviour {
	return behaviour{
		kind: kind, class: feature.RoadClass, table: feature.TrackTable, draw: keepingStill(drawRoad), snowy: (*Map).snowOnRoad,
		foundation: func(s *subject, slope Slope) foundation { return s.self.roadFoundation(slope) },
	}
}

// LayRoad gives a tile these pieces of a road or a tramway, in place of any that it has. With
// none, it takes that away. One tile can have both. Snow and sand are as for [Map.LayRail].
func (m *Map) LayRoad(at Point, track resolve.TrackID, pieces RoadPieces) error {
	t, err := m.catalog.checkTrack(resolve.Road, track)
	if err != nil {
		return err
	}
	if pieces > allRoads {
		return fmt.Errorf("cannot build %v: %#x are not RoadPieces", t.entry, pieces)
	}
	if err := m.checkTrackSite(t.entry, at); err != nil {
		return err
	}
	var state siteState
	if old := m.site(at); old != nil {
		state = old.siteState
	}
	laid := (uint8(track) + 1) * uint8(min(pieces, 1))
	if t.Kind == KindTram {
		state.tram, state.shape = laid, state.shape&^0xF0|uint16(pieces)<<4
	} else {
		state.road, state.shape = laid, state.shape&^0x0F|uint16(pieces)
	}
	slope, _ := m.Slope(at)
	switch _, fits := fitRoads(state.shape, slope); {
	case pieces != 0 && !fits:
		return misfit(t.entry, at, wrongSlope)
	case state.road != 0:
		m.place(m.catalog.roadType(state.road).entry, nil, at, state)
	case state.tram != 0:
		m.place(m.catalog.roadType(state.tram).entry, nil, at, state)
	default:
		m.Remove(at)
	}
	return nil
}

// RoadAt returns the plain road on a tile. There are no pieces if it has none.
func (m *Map) RoadAt(at Point) (resolve.TrackID, RoadPieces) {
	if t := m.site(at); t != nil && t.kind == KindRoad {
		pieces, _ := t.roadPieces()
		return resolve.TrackID(t.road - 1), pieces
	}
	return 0, 0
}

// TramAt is [Map.RoadAt] for a tramway.
func (m *Map) TramAt(at Point) (resolve.TrackID, RoadPieces) {
	if t := m.site(at); t != nil && t.isPlainRoad() && t.tram != 0 {
		_, pieces := t.roadPieces()
		return resolve.TrackID(t.tram - 1), pieces
	}
	return 0, 0
}

// SetPaved gives a tile's road or tramway a pavement, as the game's towns do, or takes it away.
func (m *Map) SetPaved(at Point, paved bool) {
	if t := m.site(at); t != nil && t.isPlainRoad() {
		state := t.siteState
		state.shape = state.shape&^pavedShape | pavedShape*uint16(feature.Bit(paved))
		m.update(t, state)
	}
}

func (t *site) isPlainRoad() bool { return t.kind == KindRoad || t.kind == KindTram }

func (t *site) isPaved() bool { return t.isPlainRoad() && t.shape&pavedShape != 0 }

// roadPieces returns none for what is not plain road.
func (t *site) roadPieces() (road, tram RoadPieces) {
	if !t.isPlainRoad() {
		return 0, 0
	}
	return RoadPieces(t.shape) & allRoads, RoadPieces(t.shape) >> 4
}

// edges returns, for each edge of a tile, whether the corner at its one end is raised, and at its other.
func (s Slope) edges() (one, other RoadPieces) {
	one = RoadPieces(s) & allRoads
	return one, (one<<1 | one>>3) & allRoads
}

// reachTop reports whether each edge has a raised corner, so that a levelled foundation meets the next tile.
func (p RoadPieces) reachTop(slope Slope) bool {
	one, other := slope.edges()
	return p&^(one|other) == 0
}

// areLevel reports whether no edge slopes.
func (p RoadPieces) areLevel(slope Slope) bool {
	one, other := slope.edges()
	return p&(one^other) == 0
}

// fitRoads returns the foundation that a shape needs on a slope, and whether the game would build it.
func fitRoads(shape uint16, slope Slope) (foundation, bool) {
	road, tram := RoadPieces(shape)&allRoads, RoadPieces(shape)>>4
	both, corner := road|tram, slope.highest().raised()
	if slope&Steep != 0 {
		slope = corner
	}
	switch {
	case slope == Flat:
		return noFoundation, true
	case both.reachTop(slope):
		return levelled, true
	case both != RoadX && both != RoadY || road != 0 && tram != 0 && road != tram:
		return levelled, false
	case slope == corner && both == RoadX:
		return inclinedX, true
	case slope == corner:
		return inclinedY, true
	case both.areLevel(slope):
		return noFoundation, true
	}
	return levelled, false
}

func (t *site) roadFoundation(slope Slope) foundation {
	f, _ := fitRoads(t.shape, slope)
	return f
}

// snowOnRoad goes by the top of a levelled tile, and by the lowest corner of any other.
func (m *Map) snowOnRoad(t *site) bool {
	if m.game.Climate != game.Arctic || m.Ground(t.point()).isFreshlyLaid() {
		return false
	}
	slope, height := m.Slope(t.point())
	return int(height)+slope.rise()*int(feature.Bit(t.roadFoundation(slope) == levelled)) > int(m.snowLine)
}
