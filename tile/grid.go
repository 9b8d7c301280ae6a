package tile

import (
	"fmt"
	"iter"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset/compile"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// Point names a tile, or its north corner. X runs to the lower left, and Y to the lower right.
type Point struct{ X, Y int }

// Add returns the Point so many tiles further.
func (p Point) Add(x, y int) Point { return Point{p.X + x, p.Y + y} }

func (p Point) String() string { return fmt.Sprintf("(%d, %d)", p.X, p.Y) }

func (p Point) distance(q Point) int { return abs(p.X-q.X) + abs(p.Y-q.Y) }

func abs(n int) int { return max(n, -n) }

// area returns the Area of that one tile.
func (p Point) area() Area { return Area{p, p} }

// ring yields the Points that are at a distance, which is at least 1.
func (p Point) ring(distance int) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for i := range distance {
			j := distance - i
			if !yield(p.Add(i, j)) || !yield(p.Add(j, -i)) || !yield(p.Add(-i, -j)) || !yield(p.Add(-j, i)) {
				return
			}
		}
	}
}

// Area is the tiles from North to South, both included.
type Area struct{ North, South Point }

func areaOf(north Point, width, length int) Area { return Area{north, north.Add(width-1, length-1)} }

func (a Area) grown(n int) Area { return Area{a.North.Add(-n, -n), a.South.Add(n, n)} }

// Points yields the tiles row by row, as the game goes through them.
func (a Area) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := a.North.Y; y <= a.South.Y; y++ {
			for x := a.North.X; x <= a.South.X; x++ {
				if !yield(Point{x, y}) {
					return
				}
			}
		}
	}
}

// distance returns how many tiles outside the Area a Point is, along X or Y, whichever is more.
func (a Area) distance(p Point) int {
	return max(a.North.X-p.X, p.X-a.South.X, a.North.Y-p.Y, p.Y-a.South.Y, 0)
}

// spot is a Point in a quarter of the space.
type spot struct{ x, y uint16 }

func spotOf(p Point) spot { return spot{uint16(p.X), uint16(p.Y)} }

func (s spot) point() Point { return Point{int(s.x), int(s.y)} }

// site is a tile with something built on it.
type site struct {
	*entry
	// building is nil for what belongs to none, such as track.
	building *Building
	// programs are kept for as long as its make-up stays the same.
	programs [programSlots]*compile.Program
	at       spot
	siteState

	// The rest is the core's own. These follow from the make-up, and count if isSurveyed is set.
	slope  Slope
	height uint8
	walls  walls
	flags  siteFlags

	// reach is how far it has looked, and seenFrom from how far others have read its running state.
	reach, seenFrom uint8
	// listed has a bit for each of the Map's lists of watchers that it is in.
	listed uint8
	// still is the place of its Look among the Map's stills, from 1, or 0.
	still uint16
	// nearest is one more than the index of its nearest town, once that has been asked for.
	nearest uint16
	// needs are the events that can change its Look, which has the hash lookHash.
	needs feature.Changes
	// animated is its place in the Map's list, counted from 1.
	animated uint32
	lookHash uint64
}

// siteState is what is saved of a site. Change it through [Map.update].
type siteState struct {
	frame, random, triggers uint8
	// stage is that of construction. It is part of the make-up, as are all below but counter.
	stage uint8
	// rail, road and tram are one more than the [resolve.TrackID] of what is laid there, or 0.
	rail, road, tram uint8
	// counter and shape mean what its Kind likes.
	counter uint8
	shape   uint16
}

type siteFlags uint8

const (
	isPlaced   siteFlags = 1 << iota // it is on the Map
	isUnbuilt                        // it stands for a Type in the menu, or on a site being checked
	isInMenu                         // it is nowhere
	isSurveyed                       // its slope and height are known
	isInWater                        // it is surveyed, and stands in open water
	isDirty                          // it waits to be looked at by Changed
	isMoving                         // its animation runs
)

func (t *site) is(flag siteFlags) bool { return t.flags&flag != 0 }

func (t *site) point() Point { return t.at.point() }

func (t *site) questions() *questions {
	if t.is(isUnbuilt) {
		return &t.unbuilt
	}
	return &t.built
}

// slot is a place among a site's programs. Each serves one question.
type slot uint8

const (
	layoutSlot slot = iota
	speedSlot       // this and the next are a Kind's own if it has no animation
	nextFrameSlot
	firstOwnSlot
	secondOwnSlot
	programSlots
	// noSlot is for a question that is seldom asked, or for sprites whose parameters vary.
	noSlot = programSlots
)

const (
	chunkShift = 4
	chunkEdge  = 1 << chunkShift
	chunkTiles = chunkEdge * chunkEdge
)

// chunk is a square of tiles. Its parts are made when first written, so flat grass takes no room.
type chunk struct {
	land  *land
	built *built
}

// built lists the sites of a chunk. The first is nil, and is where places leads for a tile with none.
type built struct {
	sites  []*site
	places [chunkTiles]uint16
}

var nothingBuilt = &built{sites: []*site{nil}}

type land struct {
	heights [chunkTiles]uint8
	grounds [chunkTiles]packedGround
}

// grid holds the tiles, and one more row and column for their corners.
type grid struct {
	width, height int
	// wraps is set for a size that the game has. Its sets see round the edges, as GetNearbyTile does.
	wraps   bool
	columns int
	chunks  []chunk
}

func newGrid(width, height int) grid {
	isGames := func(n int) bool { return n >= 64 && n&(n-1) == 0 }
	columns := width>>chunkShift + 1
	chunks := slices.Repeat([]chunk{{built: nothingBuilt}}, columns*(height>>chunkShift+1))
	return grid{width, height, isGames(width) && isGames(height), columns, chunks}
}

func (g *grid) contains(p Point) bool {
	return uint(p.X) < uint(g.width) && uint(p.Y) < uint(g.height)
}

func (g *grid) hasCorner(p Point) bool {
	return uint(p.X) <= uint(g.width) && uint(p.Y) <= uint(g.height)
}

func (g *grid) check(p Point) error {
	if !g.contains(p) {
		return fmt.Errorf("tile %v is off the map, which is %d by %d", p, g.width, g.height)
	}
	return nil
}

// wrap returns the tile that a set sees at a Point, which may still be off the map.
func (g *grid) wrap(p Point) Point {
	if !g.wraps || g.contains(p) {
		return p
	}
	index := (p.Y*g.width + p.X) & (g.width*g.height - 1)
	return Point{index % g.width, index / g.width}
}

// locate takes a Point that hasCorner.
func (g *grid) locate(p Point) (*chunk, uint8) {
	return &g.chunks[p.Y>>chunkShift*g.columns+p.X>>chunkShift], uint8(p.Y<<chunkShift | p.X&(chunkEdge-1))
}

// site returns nil where nothing is built.
func (g *grid) site(p Point) *site {
	if !g.contains(p) {
		return nil
	}
	c, i := g.locate(p)
	return c.built.sites[c.built.places[i]]
}

// addSite takes one whose tile is free.
func (g *grid) addSite(t *site) {
	c, i := g.locate(t.point())
	if c.built == nothingBuilt {
		c.built = &built{sites: []*site{nil}}
	}
	c.built.places[i] = uint16(len(c.built.sites))
	c.built.sites = append(c.built.sites, t)
}

func (g *grid) removeSite(t *site) {
	c, i := g.locate(t.point())
	places := &c.built.places
	_, moved := g.locate(takeOut(&c.built.sites, uint32(places[i])+1).point())
	places[moved] = places[i]
	places[i] = 0
	if len(c.built.sites) == 1 {
		c.built = nothingBuilt
	}
}

// landToWrite takes a Point that hasCorner.
func (g *grid) landToWrite(p Point) (*land, uint8) {
	c, i := g.locate(p)
	if c.land == nil {
		c.land = new(land)
	}
	return c.land, i
}

// allSites yields them in an order that depends only on where they are.
func (g *grid) allSites(yield func(*site) bool) {
	for _, c := range g.chunks {
		if c.built == nothingBuilt {
			continue
		}
		for _, place := range &c.built.places {
			if place != 0 && !yield(c.built.sites[place]) {
				return
			}
		}
	}
}
