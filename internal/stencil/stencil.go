// Package stencil applies a walk's registers to a [cargoset.Layout].
//
// A [Cutter] applies all that is known and leaves a [Stencil], which takes the
// rest. The plain walk knows everything, and the compiler only what is constant.
package stencil

import (
	"slices"
	"unsafe"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Stencil is a Layout with only its unknown operands left to apply.
type Stencil struct {
	// few has the pieces again if they fit, and tints a mask for each that takes the building's colour.
	// Most layouts are so short that a loop over them would cost more than copying all four.
	few   [4]spriteset.Piece
	tints [4]spriteset.SpriteID

	pieces []spriteset.Piece
	// coloured are those that take the building's colour.
	coloured []uint16
	open     []openPart
}

// Values are a Stencil's unknowns, in the order of [Cutter.Unknowns].
type Values [256]uint32

// place is a place in Values, counted from 1. 0 is for what is known.
type place = uint8

// The operands of a Part.
const (
	addSprite = iota
	addRecolour
	addX
	addY
	addZ
	spriteBase // the place of the first sprite that a station's graph gave, plus 1, or else 0
	recolourBase
	operandCount
)

type operands [operandCount]uint32

// openPart is a Part with its operands, of which some may be unknown.
type openPart struct {
	// index is its place among the pieces, and children how many go with it if it is hidden.
	index, children uint16
	// show hides it if it holds 0.
	show    place
	unknown [operandCount]place
	left    unfinished

	order                 *Order
	numbering             game.Numbering
	relocated, signedPair bool
	cargoset.Part
	known operands
}

// unfinished says how much of a Piece waits for the Values.
type unfinished uint8

const (
	nothing unfinished = iota
	onlySprite
	anything
)

// Append adds the Pieces to a Layout. It may use a little more of that one's capacity as scratch.
// It returns nil if the Values change which Pieces are children, which takes a Stencil cut for them.
func (s *Stencil) Append(to spriteset.Layout, values *Values, colour spriteset.SpriteID) spriteset.Layout {
	start := len(to)
	if len(s.pieces) <= len(s.few) && cap(to)-start >= len(s.few) {
		few := (*[4]spriteset.Piece)(to[start : start+4])
		*few = s.few
		few[0].Recolour = s.few[0].Recolour | s.tints[0]&colour
		few[1].Recolour = s.few[1].Recolour | s.tints[1]&colour
		few[2].Recolour = s.few[2].Recolour | s.tints[2]&colour
		few[3].Recolour = s.few[3].Recolour | s.tints[3]&colour
		to = to[:start+len(s.pieces)]
		if len(s.open) == 0 {
			return to
		}
	} else {
		to = append(to, s.pieces...)
		for _, i := range s.coloured {
			to[start+int(i)].Recolour = colour
		}
	}
	return s.finish(to, start, values, colour)
}

// finish applies the Values to the Pieces from start on.
func (s *Stencil) finish(to spriteset.Layout, start int, values *Values, colour spriteset.SpriteID) spriteset.Layout {
	var next uint16 // the first that has not been hidden with its box
	for i := range s.open {
		p := &s.open[i]
		if p.index < next {
			continue
		}
		if p.losesBox(values) {
			return nil
		}
		at := start + int(p.index)
		if (p.show == 0 || values[p.show-1] != 0) && (p.left == nothing || p.complete(&to[at], values, colour)) {
			continue
		}
		hidden := 1 + int(p.children)
		to = append(to[:at], to[at+hidden:]...)
		start, next = start-hidden, p.index+uint16(hidden)
	}
	return to
}

// losesBox reports whether a register moves a box to the height that, in the game's IsParentSprite, marks a child.
func (p *openPart) losesBox(values *Values) bool {
	return p.AddZ != 0 && p.Kind == spriteset.Box && uint8(uint32(p.Z)+p.operand(addZ, values)) == 0x80
}

// complete reports whether the Piece is shown.
func (p *openPart) complete(piece *spriteset.Piece, values *Values, colour spriteset.SpriteID) bool {
	if p.left == onlySprite {
		sprite, fits := p.choose(p.Sprite, p.Sprites, p.operand(addSprite, values), p.operand(spriteBase, values))
		if fits && sprite != 0 {
			piece.Sprite = sprite
			return true
		}
	}
	shown, takesColour := p.apply(piece, values)
	if takesColour {
		piece.Recolour = colour
	}
	return shown
}

func (p *openPart) operand(which int, values *Values) uint32 {
	if at := p.unknown[which]; at != 0 {
		return values[at-1]
	}
	return p.known[which]
}

const (
	// QueryMark is what the game shows for a sprite that a set has got wrong.
	QueryMark = 723
	// RelocatedFrom is the game's own sprite that a station's count from, if its graph gives none.
	RelocatedFrom = 0x42D
)

// apply makes a Piece of the Part and its operands, as the game's SpriteLayoutProcessor does.
func (p *openPart) apply(piece *spriteset.Piece, values *Values) (shown, takesColour bool) {
	*piece = p.Piece
	piece.X, piece.Y = p.offset(p.X, p.operand(addX, values)), p.offset(p.Y, p.operand(addY, values))
	piece.Z = int16(int8(p.Z + int16(p.operand(addZ, values))))
	sprite, spriteFits := p.choose(p.Sprite, p.Sprites, p.operand(addSprite, values), p.operand(spriteBase, values))
	recolour, recolourFits := p.choose(p.Recolour, p.Recolours, p.operand(addRecolour, values), p.operand(recolourBase, values))
	switch {
	case spriteFits && sprite == 0 && p.Sprites == 0:
		return false, false
	case !spriteFits || !recolourFits:
		piece.Sprite, piece.Recolour, piece.Translucent, piece.Opaque = QueryMark, 0, false, false
		return true, false
	case !p.Recoloured:
		recolour = 0
	}
	piece.Sprite, piece.Recolour = sprite, recolour
	return true, p.Recoloured && recolour == 0
}

// offset adds in a byte, as the game does.
func (p *openPart) offset(from int16, add uint32) int16 {
	sum := from + int16(add)
	if p.signedPair {
		return int16(int8(sum))
	}
	return int16(uint8(sum))
}

// choose returns one of a run of sprites or, if count is 0, of the game's own.
func (p *openPart) choose(first spriteset.SpriteID, count uint16, add, base uint32) (spriteset.SpriteID, bool) {
	offset := int32(int16(add))
	id := first + spriteset.SpriteID(offset)
	switch {
	case count == 0:
	case offset < 0 || offset >= int32(count):
		return 0, false
	case !p.relocated:
		return id, true
	case base != 0:
		return p.order.Sprite(uint32(id) + base - 1), true
	default:
		id += RelocatedFrom
	}
	if p.numbering != game.Numbering13 {
		id = p.numbering.Sprite(uint16(id))
	}
	return id, true
}

// Equal reports whether two Stencils are alike.
func (s *Stencil) Equal(t *Stencil) bool {
	return slices.Equal(s.pieces, t.pieces) && slices.Equal(s.coloured, t.coloured) && slices.Equal(s.open, t.open)
}

// Clone returns a copy that shares nothing with a Cutter.
func (s *Stencil) Clone() *Stencil {
	return &Stencil{s.few, s.tints, slices.Concat(s.pieces), slices.Concat(s.coloured), slices.Concat(s.open)}
}

// Bytes returns about how much memory it holds.
func (s *Stencil) Bytes() int {
	return int(unsafe.Sizeof(*s)) + len(s.pieces)*int(unsafe.Sizeof(s.few[0])) + len(s.open)*int(unsafe.Sizeof(openPart{}))
}
