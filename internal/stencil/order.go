package stencil

import (
	"slices"

	"github.com/newgrf-go/newgrf/spriteset"
)

// Order has the sprites that a station's Layouts count through, ascending. The game numbers all of
// a set's without a gap, and sets rely on that to reach from one Action 1 into the next.
// A nil Order has every SpriteID.
type Order struct{ Sprites []spriteset.SpriteID }

// Place returns where a sprite comes.
func (o *Order) Place(sprite spriteset.SpriteID) uint32 {
	if o == nil {
		return uint32(sprite)
	}
	place, _ := slices.BinarySearch(o.Sprites, sprite)
	return uint32(place)
}

// Sprite undoes [Order.Place]. Outside the Order it gives the [QueryMark].
func (o *Order) Sprite(place uint32) spriteset.SpriteID {
	switch {
	case o == nil:
		return spriteset.SpriteID(place)
	case uint64(place) >= uint64(len(o.Sprites)):
		return QueryMark
	}
	return o.Sprites[place]
}
