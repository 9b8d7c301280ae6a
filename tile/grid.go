package tile

import (
	"fmt"
	"slices"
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
