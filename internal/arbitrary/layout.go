package arbitrary

import (
	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/spriteset"
)

// TileGraph is [Graph] with Layouts among its leaves. It starts by putting
// variables into the registers that they read, so that most changes show.
func TileGraph(t *rapid.T, variables []cargoset.Variable) cargoset.CargoSet {
	g := graph{t: t, variables: variables, nodes: []cargoset.CargoSet{nil}}
	for range 2 { // a speed, a frame or an order to the animation
		g.nodes = append(g.nodes, rapid.SampledFrom([]cargoset.Answer{0, 1, 2, 0xFD, 0xFE, 0xFF, 0x400}).Draw(t, "answer"))
	}
	g.nodes = append(g.nodes, g.sprites(1000), Layout(t), Layout(t))
	root := g.grow()
	if g.oneIn(2) {
		root = &cargoset.Switch{
			Terms: []cargoset.Term{{Variable: 0x0C, Mask: 0xFFFF}},
			Cases: []cargoset.Case{{Set: Layout(t)}}, Default: root,
		}
	}
	for register := range uint32(3) {
		read := cargoset.Term{
			Variable: rapid.SampledFrom(variables).Draw(t, "variable"), Shift: 8 * uint8(g.below(4)), Mask: 0xFF,
			Param: rapid.SampledFrom([]uint32{0, 1, 0x10, 0x0F, 0xF0, 0x12, 0xEF}).Draw(t, "param"),
		}
		root = &cargoset.Switch{
			Scope: cargoset.Scope(g.below(4) / 3), Terms: []cargoset.Term{read, cargoset.Constant(arith.Store, register)},
			Cases: []cargoset.Case{{Set: root}}, Default: root,
		}
	}
	return root
}

// Layout draws one whose Parts read the first three registers.
func Layout(t *rapid.T) *cargoset.Layout {
	g := graph{t: t}
	register := func(oneIn int) cargoset.Operand {
		if !g.oneIn(oneIn) {
			return 0
		}
		return cargoset.Use(uint8(g.below(3)))
	}
	layout, hasBox := &cargoset.Layout{SignedOffsets: g.oneIn(2)}, false
	for i := range 1 + g.below(4) {
		part := cargoset.Part{
			Piece:   spriteset.Piece{Sprite: spriteset.SpriteID(100 * g.below(8)), Recolour: spriteset.SpriteID(50 * g.below(2))},
			Sprites: uint16(g.below(4) * g.below(40)), Recolours: uint16(g.below(3)), Recoloured: g.oneIn(2),
			Show: register(4), AddSprite: register(2), AddRecolour: register(6), SpriteWalk: register(4), RecolourWalk: register(6),
		}
		switch {
		case i == 0:
		case g.oneIn(2):
			part.Kind, hasBox = spriteset.Box, true
			part.AddX, part.AddY, part.AddZ = register(3), register(3), register(3)
		case hasBox:
			part.Kind, part.AddX = spriteset.Child, register(2)
		default:
			part.Kind, part.AddY = spriteset.Overlay, register(2)
		}
		layout.Parts = append(layout.Parts, part)
	}
	// This one shows every register as it is.
	last := cargoset.Part{Piece: spriteset.Piece{Sprite: 1, Kind: spriteset.Box}, AddX: cargoset.Use(0), AddY: cargoset.Use(1), AddZ: cargoset.Use(2)}
	if !g.oneIn(3) {
		layout.Parts = append(layout.Parts, last)
	}
	return layout
}
