package tile

import (
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
)

var (
	waterSlopeSprites = uint32(game.Canals.Sprite(0))
	shoreSprites      = uint32(game.Shores.Sprite(0))
	snowyRockSprites  = uint32(game.Rocks.Sprite(0))
)

// The game's own sprites for deep snow, and its map from grass to bare earth.
const (
	fullSnowSprites = game.SnowSprites + 3*game.SlopeSprites

	toBareEarth spriteset.SpriteID = 791
)

// drawLand adds the ground of a tile with nothing on it.
func (s *subject) drawLand(at Point) {
	g, offset := s.m.Ground(at), s.slope.spriteOffset()
	switch {
	case g.Cover == Void:
	case g.Cover == Sea && s.slope != Flat:
		s.addGround(shoreSprite(s.slope))
	case g.Cover.isWater():
		s.addGround(waterSpriteFor(s.slope))
	case g.Snow > 0:
		s.addGround(game.SnowSprites + game.SlopeSprites*uint32(g.Snow-1) + offset)
		if g.Cover == Rocks && s.m.catalog.game.Numbering() == game.Numbering15 {
			s.addGround(snowyRockSprites + game.SlopeSprites*uint32(g.Snow) + offset)
		}
	case g.Cover == Desert:
		s.addGround(game.SnowSprites + game.SlopeSprites*uint32(3-g.Thin) + offset)
	case g.Cover == Rocks:
		s.addGround(game.RockSprites + offset)
	case g.Cover == Rough:
		s.addGround(roughSprite(at, s.slope))
	default:
		s.addGround(game.BareSprites + game.SlopeSprites*uint32(3-g.Thin) + offset)
	}
}

// tileHash is the game's TileHash, by which it varies what would otherwise repeat.
func tileHash(at Point) uint32 { return uint32(at.X^at.X>>2^at.Y) - uint32(at.Y>>2) }

func roughSprite(at Point, slope Slope) uint32 {
	if variant := tileHash(at) % 8 % 5; slope == Flat && variant != 0 {
		return game.RoughSprites + game.SlopeSprites + variant - 1
	}
	return game.RoughSprites + slope.spriteOffset()
}

// shoreSprite fills the gaps among the plain slopes with the steep ones.
func shoreSprite(slope Slope) uint32 {
	switch {
	case slope&Steep != 0:
		return shoreSprites + [...]uint32{south: 0, west: 5, north: 10, east: 15}[slope.highest()]
	case slope == RaisedWest|RaisedEast:
		return shoreSprites + 16
	case slope == RaisedNorth|RaisedSouth:
		return shoreSprites + 17
	}
	return shoreSprites + uint32(slope)
}

// waterSpriteFor leaves out the banks of canals and rivers, which are the host's.
func waterSpriteFor(slope Slope) uint32 {
	switch slope {
	case RaisedSouth | RaisedEast:
		return waterSlopeSprites
	case RaisedNorth | RaisedEast:
		return waterSlopeSprites + 1
	case RaisedSouth | RaisedWest:
		return waterSlopeSprites + 2
	case RaisedNorth | RaisedWest:
		return waterSlopeSprites + 3
	}
	return game.WaterSprite
}

// floodGround turns the ground of a Layout that starts at first into the water that the tile
// stands in. Unless always is set, it does so only if the Layout itself has plain water there.
func (s *subject) floodGround(first int, always bool) {
	if s.self.is(isInWater) {
		s.flood(first, always)
	}
}

func (s *subject) flood(first int, always bool) {
	if first == len(s.look.Layout) {
		return
	}
	ground := &s.look.Layout[first]
	if ground.Kind == spriteset.Ground && (always || *ground == spriteset.Piece{Sprite: game.WaterSprite}) {
		*ground = spriteset.Piece{Sprite: spriteset.SpriteID(waterSpriteFor(s.slope))}
	}
}
