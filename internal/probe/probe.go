// Package probe lets the authors' tools put a tile's questions one at a time,
// in any state. Package tile fills it in, and so exports nothing for them.
package probe

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/stencil"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Probe is one Question that bears on how a real tile looks. It belongs to the goroutine of its Map.
type Probe interface {
	Question() *Question
	// Read gives the tile's own value of an Input.
	Read(in feature.Input) uint32
	// Ask takes the plain walk. Its Observer may be nil.
	Ask(given Given, o cargoset.Observer) Outcome
}

// Given returns the value that a walk is to see, in place of the tile's own.
type Given func(in feature.Input, own uint32) uint32

// Question is what a Probe asks.
type Question struct {
	// Name is [Layout], [Menu], NML's name for a callback, or that of a run of sprites.
	Name  string
	Gives Gives
	// Graph is nil if the Type is never asked.
	Graph *eval.Graph
	feature.Question
	// Unbuilt is set if it is put to a type, and not to a tile.
	Unbuilt bool
	// SetsFrame marks a callback that controls an animation, and StepsFrame the one for its next frame.
	SetsFrame, StepsFrame bool
	// Count, if set, is how many sprites are drawn. They start as far into the run as register 100 says.
	Count uint16
	// Least is how many the game counts through, however few a set gives.
	Least uint16
	// Order is what a run counts through.
	Order *stencil.Order
}

// The Names of the Questions for a tile's picture.
const (
	Layout = "layout"
	Menu   = "menu"
)

// Gives is what sort of answer a Question has.
type Gives uint8

// The sorts.
const (
	Pieces Gives = iota
	Sprites
	Number
)

// Outcome is what one Question came to.
type Outcome struct {
	// Layout is all that is drawn, but for one of the game's own buildings, which BuiltIn marks.
	Layout  spriteset.Layout
	BuiltIn bool
	Run     spriteset.Subset
	Answer  cargoset.Answer
}

// Run returns the sprites that the Question takes from the end of a walk, with register 100.
func (q *Question) Run(end cargoset.CargoSet, offset uint32) spriteset.Subset {
	run := eval.FirstSubset(end)
	switch {
	case run.Count == 0:
		return run
	case q.Count == 0:
		return spriteset.Subset{First: run.First, Count: max(run.Count, q.Least)}
	case offset >= uint32(run.Count):
		return spriteset.Subset{}
	}
	return spriteset.Subset{First: run.First + spriteset.SpriteID(offset), Count: q.Count}
}

// SpritesOf lists those of a run.
func (q *Question) SpritesOf(run spriteset.Subset) []spriteset.SpriteID {
	ids := make([]spriteset.SpriteID, run.Count)
	for i := range ids {
		ids[i] = q.Order.Sprite(q.Order.Place(run.First) + uint32(i))
	}
	return ids
}

// Package tile sets these. Each m is a *tile.Map.
var (
	// OnTile returns the Probes of what stands on a tile.
	OnTile func(m any, x, y int) []Probe
	// OfBuilding returns those of its building as a whole.
	OfBuilding func(m any, x, y int) []Probe
	// InMenu returns those of one view of a Type in the build menu.
	InMenu func(m any, id uint32, view uint8) []Probe
	// Knows reports whether tiles have a Quantity.
	Knows func(*feature.Quantity) bool
)
