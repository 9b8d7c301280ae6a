package cargoset

import "github.com/newgrf-go/newgrf/spriteset"

// Layout ends a walk with the sprites of a tile. The walk's registers may hide, change and move them.
type Layout struct {
	// Parts start with the ground. Overlays follow, and then each Box with its Children.
	Parts []Part
	// SignedOffsets lets Overlays and Children lie up to 128 pixels left and up, and not 255 right and down.
	SignedOffsets bool
	Origin        Origin
}

// Part is a Piece, with what may change it.
type Part struct {
	// A Sprite of 0 hides the Piece, unless Sprites is set. A hidden Box hides its Children.
	spriteset.Piece
	// Sprites is how many there are from Sprite on, for AddSprite or else the stage of construction
	// to choose from. 0 marks one of the game's own. Recolours is the same for Recolour.
	Sprites, Recolours uint16
	// Recoloured puts the Recolour to use. If that is 0, the building's own colour serves.
	Recoloured bool
	// Show hides the Piece if it holds 0. The others are added to the Piece's fields.
	Show, AddSprite, AddRecolour, AddX, AddY, AddZ Operand
	// A station's Layout is no part of its graph. There, Sprite and Recolour count from the first
	// sprite that the graph gives, and these say what variable 10 is for that walk.
	SpriteWalk, RecolourWalk Operand
}

// Operand is a small number that may be left out, such as that of a register. The zero value is none.
type Operand uint16

// Use returns the Operand for a number.
func Use(number uint8) Operand { return Operand(number) + 1 }

// Number undoes [Use].
func (o Operand) Number() uint8 { return uint8(o - 1) }

// Pieces returns a Layout that always shows the same. Recolours are used as they are.
func Pieces(pieces ...spriteset.Piece) *Layout {
	l := &Layout{SignedOffsets: true}
	for _, piece := range pieces {
		l.Parts = append(l.Parts, Part{Piece: piece, Recoloured: piece.Recolour != 0})
	}
	return l
}

func (*Layout) cargoSet() {}
