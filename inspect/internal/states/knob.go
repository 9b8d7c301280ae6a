// Package states finds the states in which a vehicle shows each of its sprites.
//
// A [Subject] is one part of a vehicle that can be bought. Its [Graphs] are the
// Catalog's Decisions with every variable rewritten in terms of knobs, the
// things that a player or the running game can change: the cargo, the number of
// vehicles ahead, a byte of random bits. An [Explorer] follows their paths, and
// turns the ranges along one into a [Witness]: a real consist, built from a
// [choose.State] and looked up like any other.
//
// The knobs allow at least what the game does, in trains of up to 256 vehicles.
// So a path that they rule out is never taken, and a Witness is proof that one
// is. A path with neither outcome is [Unsure].
package states

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
)

// Knob labels an unknown of a Subject's Graphs.
type Knob struct {
	Kind Kind
	// Place is whose it is, for the Kinds from [Type] on.
	Place Place
	// Number is which byte it is, for [Random], [Tick], [Motion], [X] and [Y],
	// and a vehicle type's LocalID for the counts.
	Number uint32
	// Input is what a [Supplied] or [Observed] knob stands for. The knob holds its Bits, moved down to bit 0.
	Input cargoset.Input
	// via holds the Terms that give an Observed knob's Input the parts that are known only at run time.
	via [3]*solve.Term
}

// Kind is a kind of [Knob].
type Kind uint8

// The Kinds, in the order that conditions name them. "The vehicle" is the
// Subject with all its articulated parts.
const (
	View        Kind = iota // a resolve.View
	Engine                  // the type of the nearest engine ahead
	Ahead                   // how many are ahead of the vehicle
	Behind                  // and behind it
	RunAhead                // how many of its first part's type are directly ahead
	RunBehind               // and of its last part's directly behind
	CountAhead              // how many ahead have one LocalID
	CountBehind             // and how many behind
	Length                  // no knob: it labels the number of vehicles in the train, less one
	RunLength               // no knob: it labels the number in the run of the Subject's type
	Year
	Day  // of a leap year, from 0
	Leap // whether the Year is one
	Date // no knob: it labels the date
	Loading
	Reversed
	Speed
	Motion
	Tick
	Direction
	Track
	FirstColour
	SecondColour
	X // of the Subject, on the map
	Y

	Type
	Cargo
	Subtype
	Flipped
	Fill // as a share of Full
	Capacity
	Built
	Age
	Serviced
	Random
	Turn // in eighths, from the Subject's Direction
	Rise // above the Subject, as a signed byte
	Movement
	Unloading
	Hidden
	Stopped
	Crashed
	Prototype
	Supplied // what only a running game knows, and a State can set
	Observed // what follows from the rest in ways that are not modelled
)

// Full is the [Fill] of a full vehicle. It is so fine that rounding never changes a load stage.
const Full = 1 << 30

// Place names a vehicle of the consist, by counting backwards from an Anchor.
type Place struct {
	From   Anchor
	Offset int
}

// Anchor is where a [Place] starts counting.
type Anchor uint8

// The Anchors.
const (
	FirstPart Anchor = iota // of the Subject's vehicle
	Front                   // of the consist, where that is another vehicle
	RunStart                // the first of the run of the Subject's type
)

// shapesTrain reports whether the knob bears on which vehicles make up the train.
func (s *Subject) shapesTrain(k Knob) bool {
	return k.Kind >= Engine && k.Kind <= CountBehind || k.Kind >= Type && k.Kind <= Fill && !s.Owns(k.Place)
}
