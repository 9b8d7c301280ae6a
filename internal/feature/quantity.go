// Package feature describes the format: the variables, callbacks and properties
// of each thing that sets can draw. Nothing else in the module does.
//
// A [Variable] is a row of a [Table]. Its [Field]s have NML's names, and their
// values are formulas over named quantities, such as [Speed] or [Built]. A
// [Reader] works the formulas out, on numbers for the plain walk and on
// unknowns for the compiler and the solver. Each [Quantity] says how it
// changes, which tells the compiler what is fixed and a Fleet what to watch.
package feature

import (
	"fmt"

	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Quantity is one thing about a game's state that variables are made from.
type Quantity struct {
	// Name is for listings, and for a state's flags.
	Name    string
	Owner   Owner
	Changes Changes
	// Most is its greatest value. Ordinary are those that it takes in ordinary
	// play, if they are fewer and do not depend on the subject.
	Most     uint32
	Ordinary []symbolic.Range
	// Default is its value until the host says otherwise.
	Default uint32
	// Twin gives it in terms of other quantities, for a solver, which must not vary it freely.
	Twin Formula

	// Index numbers all Quantities from 0, so that a Subject can keep them in a slice.
	Index int
}

// Quantities lists them all, by Index.
var Quantities []*Quantity

func define(q Quantity) *Quantity {
	q.Index = len(Quantities)
	Quantities = append(Quantities, &q)
	return &q
}

// Owner is whose a Quantity is.
type Owner uint8

// The Owners.
const (
	// Each thing has its own.
	Each Owner = iota
	// Relative compares a thing with the subject of the walk, so it is 0 for that one.
	Relative
	// Collective is one thing's, but depends on all the others in its consist.
	Collective
	// Shared is the same at every Place: it is the game's, the set's or the consist's.
	Shared
)

// Changes is a set of the events that can change a Quantity. With none, it is
// fixed for the subject's match: by the game's settings, the set and its parameters.
type Changes uint32

// The events.
const (
	// These happen to one thing, so it matters at which Place the Quantity is read.
	WithDirection Changes = 1 << iota
	WithSpacing           // it moves relative to the others in its consist
	WithPosition
	WithLoad
	WithRandom
	WithStatus
	WithHistory
	WithRunning // track, movement and what the host supplies

	WithSpeed
	WithMotion
	WithTick
	WithDay
	WithMonth
	WithYear
	WithHost // the host supplies a global variable
	WithLivery

	// These are for what stands on the map.
	WithTile     // a tile's frame or random bits change
	WithBuilding // so does the state that a building's tiles share
	WithTown
	WithCensus    // a building comes or goes anywhere
	WithNeighbour // any of these happens to another tile

	// WithType is for what follows from a thing's type and cargo, which are fixed for the subject itself.
	WithType
	// WithMakeUp is for what buying, coupling, refitting and flipping settle.
	WithMakeUp
)

// IsSteady reports whether only a change of make-up can change the Quantity.
func (q *Quantity) IsSteady() bool { return q.Changes&^(WithType|WithMakeUp) == 0 }

func (q *Quantity) String() string { return q.Name }

// Place names a thing by counting backwards from an Anchor. The zero value is the subject of the walk.
type Place struct {
	From   Anchor
	Offset int32
}

// Anchor is where a [Place] starts counting.
type Anchor uint8

// The Anchors.
const (
	Self     Anchor = iota
	Parent          // for a vehicle, the front of its consist
	RunStart        // the first of the run of vehicles of the subject's type
)

func (p Place) String() string {
	name := [...]string{Self: "self", Parent: "parent", RunStart: "run"}[p.From]
	if p.Offset == 0 {
		return name
	}
	return fmt.Sprintf("%s%+d", name, p.Offset)
}

// Input is one Quantity of one thing, which is [Present].
type Input struct {
	Quantity *Quantity
	Place    Place
	// Param counts for those Quantities that say so, and Field for [IsSupplied] and [Supplied].
	Param uint32
	// Set is a GRFID or [OwnSet], for those that say so.
	Set   uint32
	Field *Field
}

func (in Input) String() string {
	s := in.Quantity.Name
	if in.Place != (Place{}) {
		s = fmt.Sprintf("%v.%s", in.Place, s)
	}
	if in.Field != nil {
		s += fmt.Sprintf("[%02X]", uint16(in.Field.Variable.Number))
	}
	if in.Param != 0 {
		s += fmt.Sprintf("(%d)", in.Param)
	}
	return s
}

// Subject is a thing that is drawn, in its present state.
type Subject interface {
	// Read must not keep the Input.
	Read(in *Input) uint32
}

// Unknowns stands for a Subject in many states at once.
type Unknowns interface {
	Read(in Input) symbolic.Expr
}

// The Quantities that every feature has.
var (
	// Present is 1 if there is a thing at the Place. It alone is asked where there is none.
	Present = define(Quantity{Name: "present", Changes: WithMakeUp, Most: 1})
	// IsParent is 1 if the thing is its own Parent.
	IsParent = define(Quantity{Name: "is parent", Changes: WithMakeUp, Most: 1})
	// IsSupplied is 1 if the host has supplied the variable that the Input's Field
	// is in, for that Param. Supplied is then the whole of its value.
	IsSupplied = define(Quantity{Name: "is supplied", Changes: WithMakeUp, Most: 1})
	Supplied   = define(Quantity{Name: "supplied", Changes: WithRunning, Most: dword})
)

// The greatest values of some sizes.
const (
	octet = 0xFF
	word  = 0xFFFF
	dword = 0xFFFFFFFF
)

func span(low, high uint32) []symbolic.Range { return []symbolic.Range{{Low: low, High: high}} }
