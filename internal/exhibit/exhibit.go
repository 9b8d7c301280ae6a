// Package exhibit builds any tile Type whole, on a small Map of its own, so that it can be drawn or examined.
//
// [Own] says which Types there are to show, [Views] and [States] in which Poses, and [Build] builds one.
package exhibit

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"time"

	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// Setting is the game in which things are built.
type Setting struct {
	// Date is the day. With 0 it is in 1950, or the nearest year in which the Type is offered.
	Date   resolve.Date
	Livery resolve.Livery
	// Seed decides the random bits.
	Seed uint64
}

// Exhibit is a thing on its land.
type Exhibit struct {
	// Map has no tile loop, so ticks animate the thing and leave its stage alone.
	Map *tile.Map
	// Area has the thing, and what is worth showing of the land round it.
	Area tile.Area
	// Building is nil for track.
	Building *tile.Building
	// Pose has the Land that was chosen.
	Pose Pose

	// added are the Pieces that a host would place.
	added map[tile.Point]spriteset.Layout
	// only, if set, has the tiles of the Area that are shown.
	only map[tile.Point]bool
}

// margin is the land round a thing, as far as sets commonly look.
const margin = 8

var north = tile.Point{X: margin, Y: margin}

// Build builds a Type. Unless the Pose names the Land, that is the first of plain,
// sea, shores and hillsides which the game and the set allow, or else the likeliest.
func Build(c *tile.Catalog, id tile.TypeID, p Pose, s Setting) (*Exhibit, error) {
	t := c.Type(id)
	if t == nil {
		return nil, fmt.Errorf("unknown tile type %d", id)
	}
	if p.Shape == Ramp && p.Land.Ground == Suitable {
		p.Land = rampLand(p.View)
	}
	if p.Land.Ground == Suitable {
		x, y := Size(c, id, p)
		lands := candidates(c, t, x, y)
		for i := 0; i < len(lands) && len(lands) > 1; i++ {
			p.Land = lands[i]
			if e, err := build(c, id, p, s, false); !errors.Is(err, tile.ErrDoesNotFit) {
				return e, err
			}
		}
		p.Land = lands[0]
	}
	return build(c, id, p, s, true)
}

func build(c *tile.Catalog, id tile.TypeID, p Pose, s Setting, unchecked bool) (*Exhibit, error) {
	x, y := Size(c, id, p)
	e, err := newExhibit(c, x, y, p, cmp.Or(s.Date, dateFor(c.Type(id))))
	if err != nil {
		return nil, err
	}
	// A thing looks the same whichever others are shown, and each Variant has bits of its own.
	e.Map.Seed(s.Seed + uint64(c.Type(id).LocalID)<<8 + uint64(p.Variant))
	err = e.raise(id, tile.Placement{At: north, View: p.View, Owner: s.Livery, Unchecked: unchecked})
	if err != nil {
		return nil, err
	}
	return e, nil
}

// newExhibit returns the land for a thing of some size.
func newExhibit(c *tile.Catalog, x, y int, p Pose, date resolve.Date) (*Exhibit, error) {
	m, err := c.NewMap(tile.Options{Width: x + 2*margin, Height: y + 2*margin, OwnTileLoop: true})
	if err != nil {
		return nil, err
	}
	m.SetDate(date)
	e := &Exhibit{Map: m, Area: tile.Area{North: north, South: north.Add(x-1, y-1)}, Pose: p}
	if p.Land.Ground == Sea && p.Land.Slope != tile.Flat {
		e.Area = tile.Area{North: north.Add(-1, -1), South: north.Add(x, y)}
	}
	return e, p.Land.shape(m, north)
}

func dateFor(t *tile.Type) resolve.Date {
	from, until := Years(t)
	year := min(max(resolve.DefaultDate.Year(), from), cmp.Or(until, math.MaxInt))
	return resolve.DateOf(year, time.January, 1)
}

func (e *Exhibit) raise(id tile.TypeID, at tile.Placement) (err error) {
	m, p := e.Map, e.Pose
	var station tile.Station
	switch spec := m.Catalog().Type(id).Spec.(type) {
	case *tile.Track:
		return e.lay(spec, at.Owner)
	case *tile.Object:
		e.Building, err = m.BuildObject(id, at)
	case *tile.House:
		e.Building, err = e.buildHouse(id, spec, at)
	case *tile.Industry:
		e.Building, err = m.BuildIndustry(id, at)
	case *tile.Airport:
		station, err = m.BuildAirport(id, at)
		e.Building = station.Building
	case *tile.RailStation:
		station, err = m.BuildStation(id, tile.Platforms{Placement: at, Count: p.Platforms, Length: p.Length})
		e.Building = station.Building
	case *tile.RoadStop:
		station, err = m.BuildRoadStop(id, tile.Stop{Placement: at, Lorries: spec.NoBuses})
		e.Building = station.Building
	default:
		err = fmt.Errorf("tile type %d is only part of a thing", id)
	}
	if err != nil {
		return err
	}
	if p.Unfinished > 0 {
		e.Building.SetStage(tile.Finished - min(p.Unfinished, tile.Finished))
	}
	if p.Waiting > 0 && station.Building != nil {
		err = station.SetGoods(p.Cargo, tile.Goods{Waiting: p.Waiting})
		err = cmp.Or(err, m.TriggerStation(at.At, tile.CargoArrives, p.Cargo))
	}
	return err
}

// buildHouse puts it in the innermost zone of a town that it grows in.
func (e *Exhibit) buildHouse(id tile.TypeID, spec *tile.House, at tile.Placement) (*tile.Building, error) {
	town, err := e.Map.AddTown(at.At.Add(-1, -1))
	if err != nil {
		return nil, err
	}
	var radii [5]uint32
	for zone := range radii {
		if spec.Shuns>>zone&1 == 0 || zone == 0 {
			radii[zone] = margin * margin
		}
	}
	town.SetZones(radii)
	if err := e.layStreets(); err != nil {
		return nil, err
	}
	return e.Map.BuildHouse(id, at)
}

func (e *Exhibit) layStreets() (err error) {
	n, s := e.Area.North.Add(-1, -1), e.Area.South.Add(1, 1)
	for at := range (tile.Area{North: n, South: s}).Points() {
		var pieces tile.RoadPieces
		if at.X == n.X && e.Pose.Streets&roadNE != 0 || at.X == s.X && e.Pose.Streets&roadSW != 0 {
			pieces |= tile.RoadY
		}
		if at.Y == n.Y && e.Pose.Streets&roadNW != 0 || at.Y == s.Y && e.Pose.Streets&roadSE != 0 {
			pieces |= tile.RoadX
		}
		if pieces != 0 {
			err = errors.Join(err, e.Map.LayRoad(at, 0, pieces))
		}
	}
	return err
}

// Tiles yields the Look of each tile of the Area, in the order that the game draws them.
// Each Layout is valid until the next.
func (e *Exhibit) Tiles() iter.Seq2[tile.Point, tile.Look] {
	return func(yield func(tile.Point, tile.Look) bool) {
		var look tile.Look
		first, last := e.Area.North, e.Area.South
		for row := first.X + first.Y; row <= last.X+last.Y; row++ {
			for x := min(row-first.Y, last.X); x >= max(first.X, row-last.Y); x-- {
				at := tile.Point{X: x, Y: row - x}
				if e.only != nil && !e.only[at] {
					continue
				}
				look = e.Map.Look(look.Layout[:0], at)
				look.Layout = append(look.Layout, e.added[at]...)
				if !yield(at, look) {
					return
				}
			}
		}
	}
}
