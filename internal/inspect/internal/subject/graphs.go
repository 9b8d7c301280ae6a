package subject

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// The questions that are put to a Subject. Those below Fallback are the layers of its stack.
const (
	// Fallback is what the game draws of its own, where no layer has sprites.
	Fallback = resolve.MaxLayers + iota
	// Paint is the recolour for layers that name none.
	Paint
	// Length is asked only where two Versions are compared.
	Length
	Questions
)

// Graphs has one for each question. Their ends are Ends.
type Graphs [Questions]solve.Expr

// Layers returns those of the stack.
func (g *Graphs) Layers() []solve.Expr { return g[:Fallback] }

// End is what one of the [Graphs] comes to.
type End struct {
	Is EndKind
	// Subset has a sprite for each direction, which Mirrored turns round.
	Subset   spriteset.Subset
	Mirrored bool
	// Recolour is a layer's own, if it names one. For [Paint] it is the first of so many
	// Maps, among which the owner's colours choose, and Named is set if the set chose them.
	Recolour resolve.Recolour
	Maps     uint16
	Named    bool
	// Cause is where a layer with Nothing ended, if the file has a place for that.
	Cause cargoset.CargoSet
	// Value is what a callback gives, or else the property that it stands for.
	Value uint16
	// Term takes the place of Value, for a tile's callback that computes its answer.
	Term solve.Expr
	// Plan is that of a tile's Layout, which is then the Cause.
	Plan *Plan
}

// EndKind is a kind of [End].
type EndKind uint8

// The EndKinds.
const (
	Unasked  EndKind = iota // the question does not come up
	Sprites                 // a layer
	Nothing                 // a layer without sprites
	BuiltIn                 // the game's own sprites
	Painted                 // a recolour
	Answered                // a Value
	Laid                    // a Plan
	Unknown                 // the graph is too large, or computes too freely, to be followed
)

// Sight is what a Witness shows.
type Sight struct {
	// Ends are those that the Subject's Graphs come to.
	Ends [Questions]End
	// Origins say where each walk ended: at the last CargoSet that has a place in a file.
	Origins [Questions]cargoset.Origin
	Layers  []Layer
	// Length is in eighths, or 0 for a thing that has none.
	Length int
	// Layout is what a tile draws. Its one question is the first.
	Layout spriteset.Layout
}

// Layer is a [resolve.Layer] in all its directions.
type Layer struct {
	spriteset.Subset
	Recolour resolve.Recolour
	// BuiltIn is set if the sprites are the game's own.
	BuiltIn bool
}

// MayEnd reports whether any of some graphs has an End for which such reports true, whether or not a state leads to it.
func MayEnd(s Subject, graphs []solve.Expr, such func(End) bool) bool {
	for _, graph := range graphs {
		for _, end := range s.Solver().Ends(graph) {
			if such(end.(End)) {
				return true
			}
		}
	}
	return false
}
