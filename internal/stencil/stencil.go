// Package stencil applies a walk's registers to a [cargoset.Layout].
//
// A [Cutter] applies all that is known and leaves a [Stencil], which takes the
// rest. The plain walk knows everything, and the compiler only what is constant.
package stencil

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Stencil is a Layout with only its unknown operands left to apply.
type Stencil struct {
	steps []step
	open  []openPart
}

// Values are a Stencil's unknowns, in the order of [Cutter.Unknowns].
type Values [256]uint32

// place is a place in Values, counted from 1. 0 is for what is known.
type place = uint8

// step gives one Piece.
type step struct {
	piece spriteset.Piece
	// takesColour is set if its Recolour is the building's.
	takesColour bool
	// show hides it if it holds 0.
	show place
	// open counts from 1, and is 0 if the piece is finished.
	open uint16
	// children is how many steps go with it if it is hidden.
	children uint16
}

// The operands of a Part.
const (
	addSprite = iota
	addRecolour
	addX
	addY
	addZ
	spriteBase // the first sprite that a station's graph gave, plus 1, or else 0
	recolourBase
	operandCount
)

type operands [operandCount]uint32

// openPart is a Part with its operands, of which some may be unknown.
type openPart struct {
	cargoset.Part
	known                 operands
	unknown               [operandCount]place
	numbering             game.Numbering
	relocated, signedPair bool
}

// Append adds the Pieces to a Layout.
func (s *Stencil) Append(to spriteset.Layout, values *Values, colour spriteset.SpriteID) spriteset.Layout {
	for i := 0; i < len(s.steps); i++ {
		st := &s.steps[i]
		if st.show != 0 && values[st.show-1] == 0 {
			i += int(st.children)
			continue
		}
		to = append(to, st.piece)
		piece, takesColour := &to[len(to)-1], st.takesColour
		if st.open != 0 {
			var shown bool
			shown, takesColour = s.open[st.open-1].finish(piece, values)
			if !shown {
				to = to[:len(to)-1]
				i += int(st.children)
				continue
			}
		}
		if takesColour {
			piece.Recolour = colour
		}
	}
	return to
}

const (
	// QueryMark is what the game shows for a sprite that a set has got wrong.
	QueryMark = 723
	// RelocatedFrom is the game's own sprite that a station's count from, if its graph gives none.
	RelocatedFrom = 0x42D
)

// finish applies the operands to a copy of the Part's Piece, as the game's SpriteLayoutProcessor does.
func (p *openPart) finish(piece *spriteset.Piece, values *Values) (shown, takesColour bool) {
	v := p.known
	for i, at := range p.unknown {
		if at != 0 {
			v[i] = values[at-1]
		}
	}
	piece.X, piece.Y = p.offset(piece.X, v[addX]), p.offset(piece.Y, v[addY])
	piece.Z = int16(int8(piece.Z + int16(v[addZ])))
	sprite, spriteFits := p.choose(p.Sprite, p.Sprites, v[addSprite], v[spriteBase])
	recolour, recolourFits := p.choose(p.Recolour, p.Recolours, v[addRecolour], v[recolourBase])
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
		return id + spriteset.SpriteID(base-1), true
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
	return slices.Equal(s.steps, t.steps) && slices.Equal(s.open, t.open)
}

// Clone returns a copy that shares nothing with a Cutter.
func (s *Stencil) Clone() *Stencil {
	return &Stencil{append([]step(nil), s.steps...), append([]openPart(nil), s.open...)}
}

// Bytes returns about how much memory it holds.
func (s *Stencil) Bytes() int { return 48 + 28*len(s.steps) + 84*len(s.open) }
