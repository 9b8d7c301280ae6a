package exhibit

import (
	"errors"

	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// Land is what a thing stands on.
type Land struct {
	Ground Ground
	// Slope is Flat, or the two corners of one edge. The land then rises a level that way,
	// across the thing's Row of tiles. That counts from the north, and may lie just outside it.
	Slope tile.Slope
	Row   int
}

// Ground is what covers Land.
type Ground uint8

// The Grounds. Sets see Snow only in the arctic climate, and Desert only in the tropic.
const (
	// Suitable leaves all of the Land to [Build].
	Suitable Ground = iota
	Grass
	Snow
	Desert
	// Sea covers the low side of a Slope, or else everything.
	Sea
)

func (g Ground) String() string {
	return game.NameOf([]string{"suitable", "grass", "snow", "desert", "sea"}, g)
}

// The Slopes that Land may have. The first two face the viewer.
const (
	RisesNorthEast = tile.RaisedNorth | tile.RaisedEast
	RisesNorthWest = tile.RaisedNorth | tile.RaisedWest
	RisesSouthWest = tile.RaisedSouth | tile.RaisedWest
	RisesSouthEast = tile.RaisedSouth | tile.RaisedEast
)

func (l Land) risesAlongX() bool { return l.Slope == RisesNorthEast || l.Slope == RisesSouthWest }

// candidates returns the Lands to try for a thing of some size, the likeliest first.
func candidates(c *tile.Catalog, t *tile.Type, x, y int) []Land {
	const longestShore = 16
	plain, sea := Land{Ground: Grass}, Land{Ground: Sea}
	var lands []Land
	switch spec := t.Spec.(type) {
	case *tile.House:
		if c.Game().Settings().Climate == resolve.Arctic && spec.Shuns&tile.BelowSnow != 0 {
			plain.Ground = Snow
		}
		return []Land{plain}
	case *tile.Object:
		lands = []Land{plain, sea}
		if spec.Flags&tile.ObjectNotOnLand != 0 || spec.Flags&tile.ObjectOnWater != 0 && spec.Flags&tile.ObjectDrawsWater != 0 {
			lands = []Land{sea, plain}
		}
	case *tile.Industry:
		lands = []Land{plain, sea}
		if spec.Flags&tile.IndustryOnWater != 0 {
			lands = []Land{sea, plain}
		}
	default:
		return []Land{plain}
	}
	for _, ground := range []Ground{Sea, Grass} {
		for _, slope := range []tile.Slope{RisesNorthEast, RisesNorthWest, RisesSouthWest, RisesSouthEast} {
			land, rows := Land{Ground: ground, Slope: slope}, y
			if land.risesAlongX() {
				rows = x
			}
			for land.Row = range min(rows, longestShore) {
				lands = append(lands, land)
			}
		}
	}
	return lands
}

// height returns that of the north corner of the tile at some steps from the thing's.
func (l Land) height(x, y int) (level uint8) {
	if l.Ground == Snow {
		level = snowLine + 2
	}
	row := y
	if l.risesAlongX() {
		row = x
	}
	if l.Slope != tile.Flat && (l.Slope&tile.RaisedNorth != 0) == (row <= l.Row) {
		level++
	}
	return level
}

// snowLine is the lowest that the game allows.
const snowLine = 2

// shape lays the Land out over a whole Map, for a thing whose north tile is given.
func (l Land) shape(m *tile.Map, north tile.Point) (err error) {
	if l == (Land{Ground: Grass}) {
		return nil
	}
	corners := m.Area()
	corners.South = corners.South.Add(1, 1)
	for at := range corners.Points() {
		err = errors.Join(err, m.SetHeight(at, l.height(at.X-north.X, at.Y-north.Y)))
	}
	if l.Ground == Snow {
		m.SetSnowLine(snowLine)
	}
	covers := [...]tile.Ground{Snow: {Snow: 4}, Desert: {Cover: tile.Desert, Zone: tile.DesertZone}, Sea: {Cover: tile.Sea}}
	for at := range m.Area().Points() {
		if _, height := m.Slope(at); l.Ground != Sea || height == 0 {
			err = errors.Join(err, m.SetGround(at, covers[l.Ground]))
		}
	}
	return err
}
