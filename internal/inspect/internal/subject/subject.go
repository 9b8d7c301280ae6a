// Package subject is the seam between the tools and the things that sets draw.
//
// A [Subject] answers some questions, each with a graph over knobs: the things
// that a player or the running game can change. An [Explorer] follows the paths
// of those graphs, and has the Subject turn the values along one into a
// [Witness]: a real thing, built from typed values and looked up like any other.
//
// The knobs allow at least what the game does. So a path that they rule out is
// never taken, and a Witness is proof that one is. A path with neither is [Unsure].
package subject

import (
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Subject is one thing that is drawn, such as a part of a vehicle. It belongs to the goroutine of its Solver.
type Subject interface {
	Solver() *solve.Solver
	About() About
	// Graphs says what it shows in every state. Those of both Versions have the same knobs.
	Graphs(Version) *Graphs

	// Knob returns the unknown for one of its own quantities, such as [View].
	Knob(*feature.Quantity) solve.Expr
	// Domain returns the values that a knob takes in ordinary play, or else all that it can.
	Domain(knob solve.Expr, ordinary bool) solve.Set
	// Usual returns the value that a knob has in the plainest state.
	Usual(knob solve.Expr) uint32
	// Focus returns what the user has asked to be true of every state.
	Focus() []solve.Fact

	// Build makes states that should take an Explorer's path so far, until accept takes one.
	Build(x *Explorer, accept func(Witness) bool) Outcome
	// Feasible reports false if the path is sure to be impossible. It builds nothing.
	Feasible(x *Explorer) bool
	// Poses divides the path's states so that a Witness of each part, once
	// turned every way that it allows, shows all the sprites that they do.
	Poses(x *Explorer) [][]solve.Fact
	// Facings returns the directions in which a view shows it.
	Facings(resolve.View) []spriteset.Direction

	// Clauses puts Facts into words.
	Clauses([]solve.Fact) []Clause
	// HasWords reports whether a Clause can say which values a tie has, and not only which knobs it is about.
	HasWords(tie solve.Expr) bool
	// Ceiling returns a knob that another can never exceed, if there is one.
	Ceiling(knob solve.Expr) (solve.Expr, bool)
}

// Clause is one thing that holds. It reads as its three parts in a row. Those that differ
// only in their Items are said as one, as in "part 1 and part 3 level".
type Clause struct{ Lead, Item, Tail string }

// About is how reports name a Subject.
type About struct {
	// Part counts from 1, among those that were bought together. Numbered is set if users know it by that.
	Part     int
	Numbered bool
	Rotor    bool
	// Name is the subject of a clause, as in "the rotor".
	Name string
	// Type is that whose CargoSets are walked.
	Type resolve.VehicleTypeID
}

// Version is one of two builds of a set that are compared.
type Version uint8

// The Versions. Where nothing is compared there is only the first.
const (
	Before Version = iota
	After
)

// View is the Quantity for a [resolve.View].
var View = &feature.Quantity{Name: "view", Owner: feature.Shared, Most: uint32(resolve.InPreview)}

// The views that show a thing, and those that show only its type.
var (
	BuiltViews   = solve.Of(uint32(resolve.OnMap), uint32(resolve.InDepotView), uint32(resolve.InDetails), uint32(resolve.InList))
	UnbuiltViews = solve.Of(uint32(resolve.InPurchase), uint32(resolve.InPreview))
)

// Witness is a state that has been built, with the Subject in it.
type Witness interface {
	// State returns it in a person's words, and the Subject's index in its consist.
	State() (choose.State, int)
	View() resolve.View
	// Stranded reports whether its set would keep it from the view that it is in.
	Stranded() bool
	// See looks the Subject up with the plain walk.
	See() *Sight

	// Facings returns the ways that it can be turned without leaving its path.
	Facings() []spriteset.Direction
	// Draw turns it one way, and returns what is then drawn in one frame, of as many as it has.
	Draw(d spriteset.Direction, frame int) []resolve.Layer
	Frames() int
	Repaint(first, second resolve.Colour)

	// After builds the same state, on the same day, in the other Version.
	After() (Witness, error)
}

// Liveries yields every pair of colours, those with both alike first.
func Liveries(yield func(first, second resolve.Colour) bool) {
	const colours = int(resolve.White) + 1
	for n := range colours * colours {
		if !yield(resolve.Colour(n%colours), resolve.Colour((n+n/colours)%colours)) {
			return
		}
	}
}
