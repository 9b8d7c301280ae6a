package stencil

import (
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Source gives what walks have left. walk is their variable 10, which only stations vary.
type Source interface {
	Register(walk, number uint8) symbolic.Expr
	// Base is the place in the Order of the first sprite that the walk ends with, plus 1, or else 0.
	Base(walk uint8) symbolic.Expr
}

// Tile is what a tile itself brings to its Layout.
type Tile struct {
	Numbering game.Numbering
	// Stage is that of construction, from 0 to 3.
	Stage uint32
	// The rest are for stations. Relocated has sprites count from a Base, and GroundApart
	// takes the ground's from walk 1. The type of track moves the game's own sprites by
	// OwnOffset, and a set's ground by GroundOffset.
	Relocated, GroundApart  bool
	OwnOffset, GroundOffset uint32
	Order                   *Order
	// These three are for Layouts that are not advanced. A Waypoint has only its ground moved. Track
	// that is Overlaid leaves ground with rails unmoved. In the Menu, GroundApart always holds.
	Waypoint, Overlaid, Menu bool
}

// RailGround reports whether one of the game's own sprites is flat ground with straight track, and which.
func RailGround(sprite spriteset.SpriteID) (alongX, snowy, ok bool) {
	for i, alongY := range [...]spriteset.SpriteID{1011, 1093, 1175, 1037, 1119, 1184} {
		if sprite-alongY <= 1 {
			return sprite != alongY, i >= 3, true
		}
	}
	return false, false, false
}

// Cutter makes Stencils. It uses its memory again.
type Cutter struct {
	// Unknowns are what the last Stencil's Values must hold. With too many for that, it is of no use.
	Unknowns []symbolic.Expr
	// SkipFirst leaves the first of the Values unused.
	SkipFirst bool
	stencil   Stencil
	// shown, if set, collects the Parts that may be shown.
	shown *[]openPart
}

// Cut returns a Stencil, which is valid until the next call.
func (c *Cutter) Cut(layout *cargoset.Layout, tile Tile, source Source) *Stencil {
	s := &c.stencil
	s.pieces, s.coloured, s.open, s.tints, c.Unknowns = s.pieces[:0], s.coloured[:0], s.open[:0], [4]spriteset.SpriteID{}, c.Unknowns[:0]
	advanced := isAdvanced(layout)
	if c.SkipFirst {
		c.Unknowns = append(c.Unknowns, symbolic.Expr{})
	}
	tile.GroundApart = tile.GroundApart || tile.Menu && !advanced
	// box is the last one's place among the open parts, if it is one of them.
	const none, hidden, closed = -3, -2, -1
	box := none
	for i := range layout.Parts {
		part := &layout.Parts[i]
		if part.Kind == spriteset.Child && box == hidden {
			continue
		}
		open := openPart{
			Part: *part, order: tile.Order, numbering: tile.Numbering, relocated: tile.Relocated,
			signedPair: layout.SignedOffsets || part.Kind == spriteset.Box,
		}
		open.shift(tile, advanced)
		shown := c.take(&open, tile, source)
		if shown && open.show == 0 && open.unknown[addZ] == 0 && open.losesBox(nil) {
			open.Kind, open.signedPair = spriteset.Child, layout.SignedOffsets
			open.Z, open.Width, open.Length, open.Height, open.known[addZ] = 0, 0, 0, 0, 0
		}
		if open.Kind == spriteset.Child && box == none {
			open.Kind = spriteset.Overlay
		}
		shown = shown && (open.Kind != spriteset.Child || box != hidden) && s.add(&open)
		if shown && c.shown != nil {
			*c.shown = append(*c.shown, open)
		}
		switch {
		case open.Kind == spriteset.Child && shown && box != closed:
			s.open[box].children++
		case open.Kind != spriteset.Box:
		case !shown:
			box = hidden
		case open.isOpen():
			box = len(s.open) - 1
		default:
			box = closed
		}
	}
	copy(s.few[:], s.pieces)
	return s
}

// TooOpen reports whether the last Stencil has more unknowns than Values can hold.
func (c *Cutter) TooOpen() bool { return len(c.Unknowns) >= len(Values{}) }

// isAdvanced reports whether the game's NeedsPreprocessing holds: with registers, or runs of unlike lengths.
func isAdvanced(layout *cargoset.Layout) bool {
	var length uint16
	for i := range layout.Parts {
		p := &layout.Parts[i]
		if p.Show|p.AddSprite|p.AddRecolour|p.AddX|p.AddY|p.AddZ|p.SpriteWalk|p.RecolourWalk != 0 {
			return true
		}
		for _, n := range [...]uint16{p.Sprites, p.Recolours} {
			if n != 0 && length != 0 && n != length {
				return true
			}
			length = max(length, n)
		}
	}
	return false
}

// shift moves what no register moves, by the stage of construction and the type of track.
func (p *openPart) shift(tile Tile, advanced bool) {
	by := func(count uint16) spriteset.SpriteID {
		if p.Kind == spriteset.Ground {
			return spriteset.SpriteID(stageOffset(tile.Stage, count) + tile.GroundOffset)
		}
		return spriteset.SpriteID(stageOffset(tile.Stage, count))
	}
	_, _, hasRails := RailGround(p.Sprite)
	switch isGround := p.Kind == spriteset.Ground; {
	case p.AddSprite != 0:
	case p.Sprites != 0:
		p.Sprite += by(p.Sprites)
	case !advanced && (tile.Waypoint && !isGround || tile.Overlaid && isGround && hasRails):
	case p.Sprite != 0 || advanced:
		p.Sprite += spriteset.SpriteID(tile.OwnOffset)
	}
	switch {
	case p.AddRecolour != 0 || p.Recolours == 0:
	case advanced: // The game's SpriteLayoutProcessor moves the sprite in place of its map.
		p.Sprite += by(p.Recolours)
	default:
		p.Recolour += by(p.Recolours)
	}
}

// stageOffset shares a run's first four sprites out among the four stages of construction.
func stageOffset(stage uint32, count uint16) uint32 {
	return uint32([...][4]uint8{1: {0, 0, 0, 0}, 2: {0, 0, 0, 1}, 3: {0, 1, 1, 2}, 4: {0, 1, 2, 3}}[min(count, 4)][stage%4])
}

// take gives a Part its operands, and reports false if a register always hides it.
func (c *Cutter) take(p *openPart, tile Tile, source Source) bool {
	walkOf := func(named cargoset.Operand) uint8 {
		if named != 0 {
			return named.Number()
		}
		if tile.GroundApart && p.Kind == spriteset.Ground {
			return 1
		}
		return 0
	}
	spriteWalk, recolourWalk := walkOf(p.SpriteWalk), walkOf(p.RecolourWalk)
	if p.Show != 0 {
		show := source.Register(spriteWalk, p.Show.Number())
		if show == (symbolic.Expr{}) {
			return false
		}
		if show.Bounds().Low == 0 {
			p.show = c.placeOf(show)
		}
	}
	take := func(operand int, value symbolic.Expr) {
		p.known[operand], p.unknown[operand] = value.Value, c.placeOf(value)
	}
	for operand, register := range [...]cargoset.Operand{addSprite: p.AddSprite, addX: p.AddX, addY: p.AddY, addZ: p.AddZ} {
		if register != 0 {
			take(operand, source.Register(spriteWalk, register.Number()))
		}
	}
	if tile.Relocated && p.Sprites != 0 {
		take(spriteBase, source.Base(spriteWalk))
	}
	if p.AddRecolour != 0 {
		take(addRecolour, source.Register(recolourWalk, p.AddRecolour.Number()))
	}
	if tile.Relocated && p.Recolours != 0 {
		take(recolourBase, source.Base(recolourWalk))
	}
	return true
}

// add finishes as much of a Part as it can, and reports false for one that is never shown.
func (s *Stencil) add(p *openPart) bool {
	var piece spriteset.Piece
	shown, takesColour := true, false
	switch p.unknown {
	case [operandCount]place{}:
		shown, takesColour = p.apply(&piece, nil)
	case [operandCount]place{addSprite: p.unknown[addSprite], spriteBase: p.unknown[spriteBase]}:
		// All else is as it would be with any good sprite.
		good := *p
		good.Sprite, good.Sprites, good.unknown, good.known[addSprite] = 1, 0, [operandCount]place{}, 0
		_, takesColour = good.apply(&piece, nil)
		p.left = onlySprite
		if piece.Sprite == QueryMark {
			p.left = anything
		}
	default:
		p.left = anything
	}
	if !shown {
		return false
	}
	p.index = uint16(len(s.pieces))
	s.pieces = append(s.pieces, piece)
	if takesColour {
		s.coloured = append(s.coloured, p.index)
		if int(p.index) < len(s.tints) {
			s.tints[p.index] = math.MaxUint32
		}
	}
	if p.isOpen() {
		s.open = append(s.open, *p)
	}
	return true
}

func (p *openPart) isOpen() bool { return p.show != 0 || p.left != nothing }

func (c *Cutter) placeOf(value symbolic.Expr) place {
	if value.IsConstant() {
		return 0
	}
	if !slices.Contains(c.Unknowns, value) {
		c.Unknowns = append(c.Unknowns, value)
	}
	return place(slices.Index(c.Unknowns, value) + 1)
}
