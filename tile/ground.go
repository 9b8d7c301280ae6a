package tile

import (
	"fmt"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
)

// Ground is the land of a tile, whether or not anything stands on it. The zero value is grass.
type Ground struct {
	Cover Cover
	// Thin takes up to 3 steps from full Grass to bare earth, or from full Desert to a quarter.
	Thin uint8
	// Snow is how many quarters of the land it covers, up to 4.
	Snow uint8
	// Zone counts in the tropic climate.
	Zone Zone
	// Host is what the host itself has there. Sets can see it.
	Host HostThing
}

// Cover is what the land is made of.
type Cover uint8

// The Covers.
const (
	Grass Cover = iota
	Rough
	Rocks
	Desert
	Sea // on a slope, it is the shore
	Canal
	River
	Void // the edge of the game's map, where nothing is drawn or built
)

// Zone is a part of a tropic map.
type Zone uint8

// The Zones.
const (
	PlainZone Zone = iota
	DesertZone
	RainforestZone
)

// HostThing is something that the host draws.
type HostThing uint8

// The HostThings.
const (
	Trees    HostThing = iota + 1
	Crossing           // the end of a bridge or a tunnel
)

type packedGround uint16

func (g Ground) pack() packedGround {
	return packedGround(g.Cover) | packedGround(g.Thin)<<4 | packedGround(g.Snow)<<6 | packedGround(g.Zone)<<9 | packedGround(g.Host)<<11
}

func (p packedGround) unpack() Ground {
	return Ground{Cover(p & 15), uint8(p >> 4 & 3), uint8(p >> 6 & 7), Zone(p >> 9 & 3), HostThing(p >> 11)}
}

func (g Ground) check() error {
	if g.Cover > Void || g.Thin > 3 || g.Snow > 4 || g.Zone > RainforestZone || g.Host > Crossing {
		return fmt.Errorf("the ground %+v has a field that is out of range", g)
	}
	return nil
}

// Ground returns a tile's land. Off the map it is Void.
func (m *Map) Ground(at Point) Ground {
	if !m.contains(at) {
		return Ground{Cover: Void}
	}
	c, i := m.locate(at)
	if c.land == nil {
		return Ground{}
	}
	return c.land.grounds[i].unpack()
}

// SetGround changes a tile's land. What stands on it stays.
func (m *Map) SetGround(at Point, ground Ground) error {
	if err := m.check(at); err != nil {
		return err
	}
	if err := ground.check(); err != nil {
		return fmt.Errorf("tile %v: %w", at, err)
	}
	if ground != m.Ground(at) {
		m.reshape(at.area())
		land, i := m.landToWrite(at)
		land.grounds[i] = ground.pack()
		m.announce(feature.WithCensus) // water may have come nearer
	}
	return nil
}

func (c Cover) isWater() bool { return c >= Sea && c <= River }

// isOpenWater reports whether a tile is water, and no shore.
func (m *Map) isOpenWater(at Point) bool {
	cover := m.Ground(at).Cover
	if cover != Sea {
		return cover.isWater()
	}
	slope, _ := m.Slope(at)
	return slope == Flat
}

// tileClass returns a [feature.TileClass]. t is what stands there, or nil.
func (m *Map) tileClass(at Point, t *site) uint8 {
	switch g := m.Ground(at); {
	case t != nil && t.classOf != nil:
		return t.classOf(t)
	case t != nil:
		return t.class
	case g.Cover == Void:
		return feature.VoidClass
	case g.Host == Crossing:
		return feature.CrossingClass
	case g.Cover.isWater():
		return feature.WaterTileClass
	case g.Host == Trees:
		return feature.TreesClass
	}
	return feature.ClearClass
}

// waterClass returns a [feature.WaterClass]. What is built on a shore stands on land.
func (m *Map) waterClass(at Point, t *site) uint8 {
	g := m.Ground(at)
	if !g.Cover.isWater() || g.Host == Crossing || t != nil && !m.isOpenWater(at) {
		return 0
	}
	return uint8(g.Cover-Sea) + 1
}

// snowyTerrain is the [feature.Terrain] of snow. The others are Zones.
const snowyTerrain = 4

// terrain returns a [feature.Terrain].
func (m *Map) terrain(at Point, t *site) uint8 {
	switch {
	case m.game.Climate == game.Tropic:
		return uint8(m.Ground(at).Zone)
	case m.game.Climate == game.Arctic && m.isSnowy(at, t):
		return snowyTerrain
	}
	return 0
}

func (m *Map) isSnowy(at Point, t *site) bool {
	g := m.Ground(at)
	slope, height := m.Slope(at)
	switch {
	case t != nil && t.snowy != nil:
		return t.snowy(m, t)
	case t != nil:
		return int(height)+slope.rise() > int(m.snowLine)
	case g.Host == Crossing:
		return g.Snow > 0
	case g.Cover == Void || g.Cover.isWater() && g.Host != Trees:
		return height > m.snowLine
	}
	return g.Snow > 2
}
