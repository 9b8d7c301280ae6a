package atlas

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/graphs"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// ownSprites is past all of the game's, in a loaded set and in a [render.Memory].
const ownSprites = math.MaxUint16 + 1

// longestTrackPart has every junction. The game counts through a part's sprites however few a set gives.
const longestTrackPart = 63

// tileSearch finds what the graphs of tile Types can show.
type tileSearch struct {
	seen map[visit]bool
	// images and maps have the longest run that starts at each sprite.
	images map[use]runs
	maps   runs
	// named are those that may be shown, but lie in no run of a set's.
	named runs
	// A station's Layouts count from any of the bases, up to these many sprites.
	bases                runs
	imageReach, mapReach int
	// countsBack is set if any Layout names a sprite before its base.
	countsBack bool
	// orders has the stations' own numberings, by their first sprites.
	orders map[spriteset.SpriteID][]spriteset.SpriteID
}

// visit is a node, as Types of one sort reach it.
type visit struct {
	set  cargoset.CargoSet
	use  use
	kind tile.Kind
}

type runs map[spriteset.SpriteID]int

func (r runs) add(first spriteset.SpriteID, count int) { r[first] = max(r[first], count) }

// sprites yields each once and in order, however the runs overlap.
func (r runs) sprites(yield func(spriteset.SpriteID) bool) {
	var next spriteset.SpriteID
	for _, first := range slices.Sorted(maps.Keys(r)) {
		for next = max(next, first); next < first+spriteset.SpriteID(r[first]); next++ {
			if !yield(next) {
				return
			}
		}
	}
}

// addTiles adds the sprites of the chosen tile Types, and returns those that may hold maps for them.
func (s spriteUses) addTiles(options Options) (recolours []spriteset.SpriteID, err error) {
	types, err := chosenTiles(options)
	if err != nil {
		return nil, err
	}
	search := tileSearch{seen: map[visit]bool{}, images: map[use]runs{oneColour: {}, twoColours: {}}, maps: runs{}, named: runs{}, bases: runs{}}
	search.orders = map[spriteset.SpriteID][]spriteset.SpriteID{}
	for _, t := range types {
		v := visit{use: oneColour, kind: t.Kind()}
		if object, ok := t.Spec.(*tile.Object); ok && object.Flags&tile.ObjectTwoColours != 0 {
			v.use = twoColours
		}
		if station, ok := t.Spec.(*tile.RailStation); ok && len(station.Sprites) > 0 {
			search.orders[station.Sprites[0]] = station.Sprites
		}
		for _, v.set = range exhibit.Graphs(t) {
			search.visit(v)
		}
	}
	for u, images := range search.images {
		for id := range images.sprites {
			s[id] |= u | custom
		}
	}
	for id := range search.countedTo(search.imageReach) {
		s[id] |= oneColour
	}
	for id := range search.countedTo(search.mapReach) {
		search.maps.add(id, 1)
	}
	// Ground, foundations and track are the game's own, and a register can name any other.
	catalog := options.Tiles.Game()
	numbering := catalog.Numbering()
	end, _ := numbering.Place(0)
	for n := range ownSprites {
		// Past the end are those that sets have reserved and filled.
		if id := numbering.Sprite(uint16(n)); n < end || catalog.Replaced(id) != id {
			s[id] |= ofTheGame
		}
	}
	for id := range search.named.sprites {
		s[id] |= ofTheGame
	}
	return slices.DeleteFunc(slices.Collect(search.maps.sprites), func(id spriteset.SpriteID) bool { return id < ownSprites }), nil
}

// countedTo returns the sprites within some reach of a station's base, as its Layouts may count on past the end of that run.
func (s *tileSearch) countedTo(reach int) map[spriteset.SpriteID]bool {
	if reach == 0 {
		return nil
	}
	found, unordered := map[spriteset.SpriteID]bool{}, maps.Clone(s.bases)
	for _, order := range s.orders {
		end := 0
		if s.countsBack {
			end = len(order)
		}
		for place, id := range order {
			if count, ok := s.bases[id]; ok {
				end = max(end, place+max(reach, count))
				delete(unordered, id)
			}
			if place < end {
				found[id] = true
			}
		}
	}
	for first := range unordered {
		unordered.add(first, reach)
	}
	for id := range unordered.sprites {
		found[id] = true
	}
	return found
}

func chosenTiles(options Options) (types []*tile.Type, err error) {
	c := options.Tiles
	if options.TileTypes == nil {
		for _, t := range c.Types() {
			types = append(types, t)
		}
	}
	for _, id := range options.TileTypes {
		if c.Type(id) == nil {
			return nil, fmt.Errorf("unknown tile type %d", id)
		}
		for _, part := range exhibit.Parts(c, id) {
			types = append(types, c.Type(part))
		}
	}
	return types, nil
}

func (s *tileSearch) visit(v visit) {
	if v.set == nil || s.seen[v] {
		return
	}
	s.seen[v] = true
	switch set := v.set.(type) {
	case *cargoset.Sprites:
		for _, run := range slices.Concat(set.Loaded, set.Loading) {
			s.images[v.use].add(run.First, int(run.Count))
			switch v.kind {
			case tile.KindStation:
				s.bases.add(run.First, int(run.Count))
			case tile.KindRail, tile.KindRoad, tile.KindTram:
				s.named.add(run.First, longestTrackPart)
			default:
			}
		}
	case *cargoset.Layout:
		for i := range set.Parts {
			s.addPart(&set.Parts[i], v)
		}
	}
	for v.set = range graphs.Children(v.set) {
		s.visit(v)
	}
}

func (s *tileSearch) addPart(p *cargoset.Part, v visit) {
	if p.Sprites == 0 {
		s.named.add(p.Sprite, 1)
	}
	if v.kind != tile.KindStation {
		s.images[v.use].add(p.Sprite, int(p.Sprites))
		s.maps.add(p.Recolour, max(int(p.Recolours), 1))
		return
	}
	s.countsBack = s.countsBack || int32(p.Sprite) < 0 || int32(p.Recolour) < 0
	s.imageReach = max(s.imageReach, reachOf(p.Sprite, p.Sprites, p.AddSprite))
	s.mapReach = max(s.mapReach, reachOf(p.Recolour, p.Recolours, p.AddRecolour))
}

// reachOf returns how many sprites from a station's base one of its Parts may count through.
func reachOf(first spriteset.SpriteID, count uint16, add cargoset.Operand) int {
	switch {
	case count == 0:
		return 0
	case add != 0:
		return int(uint16(first)) + int(count)
	}
	// The type of track may move the ground on.
	return int(uint16(first)) + int(tile.Maglev) + 1
}

// FindPiece is [Index.Find] for a sprite of a tile. It returns the row of the table of
// colours that is still to be applied, which is 0 for none. Where the Piece is
// Translucent, that row is for what lies behind the frame's shape.
func (x *Index) FindPiece(p spriteset.Piece) (_ Frame, row int, ok bool) {
	layer := resolve.Layer{Sprite: p.Sprite}
	if p.Recolour < ownSprites && !p.Translucent {
		layer.Recolour = resolve.Recolour(p.Recolour)
	}
	frame, remaining, ok := x.Find(layer)
	switch {
	case p.Recolour >= ownSprites:
		if n, known := slices.BinarySearch(x.spriteRows, p.Recolour); known {
			row = len(x.rows) + n
		}
	case p.Translucent:
		row = x.Row(resolve.Recolour(p.Recolour))
	default:
		row = x.Row(remaining)
	}
	return frame, row, ok
}
