package subject

import (
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/stencil"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Plan is a tile's Layout as one path leaves it. Which Pieces it shows, and where, may still depend on the knobs.
type Plan struct{ Pieces []Piece }

// Piece is one that a Plan may show.
type Piece struct {
	Kind spriteset.PieceKind
	// Shown is a graph whose ends are bools.
	Shown solve.Expr
	// Aspects are graphs whose ends are [stencil.Outcome]s.
	Aspects [stencil.Aspects]solve.Expr
}
