package game

import (
	"math"

	"github.com/newgrf-go/newgrf/spriteset"
)

// Numbering is how sets number the game's own sprites and those that they reserve.
//
// OpenTTD 15 added sprites, which moved all that follow, the two-colour maps
// among them. Hosts store these numbers, as the names of an atlas's frames, so a
// Catalog gives the same in every version: those of [Numbering13]. The added
// sprites take the last 16-bit numbers.
type Numbering uint8

// The numberings.
const (
	Numbering13 Numbering = iota // also that of version 14
	Numbering15
)

// Where version 15 added sprites, in its own numbers.
const (
	addedIcon       = 5087 // one more for the interface
	firstAddedBlock = 6141 // road waypoints, rocks and bridge decks
	endOfAddedBlock = 6264

	added      = 1 + endOfAddedBlock - firstAddedBlock
	firstAdded = math.MaxUint16 + 1 - added // in a Catalog's numbers
)

// Numbering returns the numbers that GRFs use in this version.
func (v Version) Numbering() Numbering {
	if v.OrDefault() >= Version15 {
		return Numbering15
	}
	return Numbering13
}

// Sprite returns a Catalog's ID for the sprite that sets know by this number.
func (n Numbering) Sprite(number uint16) spriteset.SpriteID {
	switch id := spriteset.SpriteID(number); {
	case id < addedIcon || n == Numbering13:
		return id
	case id >= endOfAddedBlock:
		return id - added
	case id >= firstAddedBlock:
		return firstAdded + 1 + id - firstAddedBlock
	case id > addedIcon:
		return id - 1
	}
	return firstAdded
}

// Recolour is [Numbering.Sprite] for a map.
func (n Numbering) Recolour(number uint16) Recolour { return Recolour(n.Sprite(number)) }

// Number undoes [Numbering.Recolour].
func (n Numbering) Number(r Recolour) uint16 {
	switch id := uint16(r); {
	case id < addedIcon || n == Numbering13:
		return id
	case id < firstAddedBlock-1:
		return id + 1
	case id < firstAdded:
		return id + added
	case id > firstAdded:
		return id - (firstAdded + 1) + firstAddedBlock
	}
	return addedIcon
}
