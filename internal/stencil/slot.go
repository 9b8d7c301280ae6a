package stencil

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file takes a Layout apart for a solver. Its Pieces can be combined in
// too many ways to list, but each Aspect of each one has few Outcomes.

// Slot is a Part that may be shown, with its operands. It is comparable.
type Slot struct {
	// Shown must both be other than 0 for it to be drawn. The second is its box's.
	Shown    [2]symbolic.Expr
	part     openPart
	operands [operandCount]symbolic.Expr
}

// Slots is [Cutter.Cut] for a solver.
func (c *Cutter) Slots(layout *cargoset.Layout, tile Tile, source Source) []Slot {
	var parts []openPart
	c.shown = &parts
	c.Cut(layout, tile, source)
	c.shown = nil
	valueAt := func(at place, known uint32) symbolic.Expr {
		if at == 0 {
			return symbolic.Constant(known)
		}
		return c.Unknowns[at-1]
	}
	slots := make([]Slot, len(parts))
	var box symbolic.Expr
	for i, p := range parts {
		s := &slots[i]
		s.Shown = [2]symbolic.Expr{valueAt(p.show, 1), symbolic.Constant(1)}
		switch p.Kind {
		case spriteset.Child:
			s.Shown[1] = box
		case spriteset.Box:
			box = s.Shown[0]
		default:
		}
		for n := range s.operands {
			s.operands[n] = valueAt(p.unknown[n], p.known[n])
		}
		s.part = openPart{Part: p.Part, order: p.order, numbering: p.numbering, relocated: p.relocated, signedPair: p.signedPair}
	}
	return slots
}

// Kind returns that of its Piece.
func (s *Slot) Kind() spriteset.PieceKind { return s.part.Kind }

// Aspect is some fields of a Piece, which follow from operands of their own.
type Aspect uint8

// The Aspects. That of the sprite also has all that no operand changes.
const (
	OfSprite Aspect = iota
	OfRecolour
	OfX
	OfY
	OfZ
	Aspects
)

// Outcome is one Aspect of a Piece. The other fields are 0.
type Outcome struct {
	spriteset.Piece
	// TakesColour is set if the building's colour is its Recolour.
	TakesColour bool
	// Beyond is set if a register leads out of the run of sprites, and Unplaced if a station's graph gave none to count from.
	Beyond, Unplaced bool
	// Added is an operand with too many values to list, which is left out of the Piece.
	Added symbolic.Expr
}

// Tabulator makes graphs whose leaves are constants, as a solver does.
type Tabulator interface {
	Tabulate(term symbolic.Expr) (symbolic.Expr, bool)
}

// Graph returns one that Yields the Outcomes of an Aspect. It reports false if the Slot's own sprites cannot be listed.
func (s *Slot) Graph(a Aspect, pool *symbolic.Pool, t Tabulator) (graph symbolic.Expr, ok bool) {
	operand := [...]int{addSprite, addRecolour, addX, addY, addZ}[a]
	add, count := pool.Field(s.operands[operand], 0, 0xFF), uint16(0)
	var base symbolic.Expr
	if a <= OfRecolour {
		add, base = pool.Field(s.operands[operand], 0, 0xFFFF), s.operands[spriteBase+int(a)]
		count = [...]uint16{s.part.Sprites, s.part.Recolours}[a]
	}
	if count > 0 {
		add = pool.Op(arith.MinUnsigned, add, symbolic.Constant(uint32(count)))
	}
	adds, listed := t.Tabulate(add)
	bases, ok := t.Tabulate(base)
	if !ok || !listed && count > 0 {
		return graph, false
	}
	var added symbolic.Expr
	if !listed {
		adds, added = symbolic.Expr{}, add
	}
	return pool.Then(bases, func(base symbolic.Expr) symbolic.Expr {
		return pool.Then(adds, func(add symbolic.Expr) symbolic.Expr {
			o := s.outcome(a, operand, add.Value, base.Value)
			o.Added, o.Unplaced = added, s.part.relocated && count > 0 && base.Value == 0
			return pool.Yield(o, symbolic.Expr{}, symbolic.Expr{})
		})
	}), true
}

func (s *Slot) outcome(a Aspect, operand int, add, base uint32) Outcome {
	p := s.part
	p.known[operand] = add
	// The other Aspects get values that neither hide nor spoil the Piece.
	if a == OfSprite {
		p.known[spriteBase] = base
	} else {
		p.Sprite, p.Sprites = 1, 0
	}
	if a == OfRecolour {
		p.known[recolourBase] = base
	} else {
		p.Recolour, p.Recolours = 0, 0
	}
	var piece spriteset.Piece
	_, takesColour := p.apply(&piece, nil)
	switch a {
	case OfSprite:
		piece.X, piece.Y, piece.Z = 0, 0, 0
		return Outcome{Piece: piece, Beyond: p.Sprites > 0 && piece.Sprite == QueryMark}
	case OfRecolour:
		return Outcome{Piece: spriteset.Piece{Recolour: piece.Recolour}, TakesColour: takesColour, Beyond: piece.Sprite == QueryMark}
	case OfX:
		return Outcome{Piece: spriteset.Piece{X: piece.X}}
	case OfY:
		return Outcome{Piece: spriteset.Piece{Y: piece.Y}}
	default:
		return Outcome{Piece: spriteset.Piece{Z: piece.Z}}
	}
}
