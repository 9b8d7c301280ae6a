// Package cargoset holds the graph that chooses a vehicle's SpriteSet or a tile's Layout, and the
// plain walk that defines what a graph means.
//
// The same graph answers callbacks, the questions that shape a vehicle: a walk
// then ends in an [Answer] instead of in [Sprites]. Lookups compile a
// graph that they use often into a faster form with the same meaning.
//
// A graph must not change once it is in a catalog. Nodes may be shared.
package cargoset

import (
	"fmt"

	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/spriteset"
)

// CargoSet is one of [*Sprites], [*Layout], [*Switch], [*Random], [Answer], [Computed] and
// [*Undefined]. A nil CargoSet is valid, and gives nothing.
type CargoSet interface{ cargoSet() }

// Origin says where a CargoSet was defined. It is only for messages.
type Origin struct {
	File string
	// Sprite is the number of the defining sprite in the file.
	Sprite int
}

func (o Origin) String() string {
	if o == (Origin{}) {
		return "CargoSet"
	}
	return fmt.Sprintf("%s: sprite %d", o.File, o.Sprite)
}

// Sprites ends a walk with a SpriteSet. None of its Subsets may be empty.
type Sprites struct {
	spriteset.SpriteSet
	Origin Origin
}

// Answer ends a walk with the result of a callback or a procedure.
type Answer uint16

// Failed is what a callback or procedure yields when its walk ends in no Answer.
const Failed Answer = 0xFFFF

// Computed is a target that ends the walk with its [Switch]'s value as the Answer.
type Computed struct{}

// Undefined gives nothing, like nil, but records a reference that led nowhere.
type Undefined struct {
	// Origin is the place of the reference.
	Origin Origin
	// What names the missing thing, as in "switch or spritegroup 0x12".
	What string
}

// Switch computes a value from its Terms, and goes on to the first of its Cases
// that holds the value, or else to Default. With no Cases at all, the value is
// the Answer.
//
// A variable that is not available abandons the Switch for its [Switch.Fallback].
type Switch struct {
	Scope   Scope
	Size    arith.Size
	Terms   []Term
	Cases   []Case
	Default CargoSet
	Origin  Origin
}

// Case sends the values from Low to High, both included, to Set.
type Case struct {
	Low, High uint32
	Set       CargoSet
}

// Term reads a value, shifts, masks and perhaps divides it, and combines it
// with the value so far, which starts at 0.
type Term struct {
	// Op is numbered as in the format: 0 adds, 1 subtracts, 0x0B is and, 0x0E stores, and so on.
	Op       arith.Op
	Variable Variable
	// Param is the parameter of variables 60 to 7F. For [VarIndirect] it is the
	// variable to read.
	Param uint32
	// Procedure is walked in place of reading a variable, for [VarProcedure].
	Procedure CargoSet
	// Shift is to the right, and below 32.
	Shift    uint8
	Mask     uint32
	Division arith.Division
}

// Target returns where the Switch goes for a value.
func (s *Switch) Target(value uint32) CargoSet {
	if len(s.Cases) == 0 {
		return Computed{}
	}
	for _, c := range s.Cases {
		if c.Low <= value && value <= c.High {
			return c.Set
		}
	}
	return s.Default
}

// Fallback returns where the Switch goes when a variable is not available: to
// its first Case, or to Default if it has none.
func (s *Switch) Fallback() CargoSet {
	target := s.Default
	if len(s.Cases) > 0 {
		target = s.Cases[0].Set
	}
	if target == (Computed{}) {
		return nil
	}
	return target
}

// Random picks one of its Choices by some of a vehicle's random bits.
type Random struct {
	// Scope is whose bits are read, unless From is set.
	Scope Scope
	// From and Distance name another vehicle of the consist. A Distance of 0
	// means the value of [RegisterResult].
	From     Anchor
	Distance uint8
	// FirstBit is the lowest bit that is read.
	FirstBit uint8
	// Choices should be a power of two in number.
	Choices []CargoSet
	// Triggers re-roll the bits: any one of them, or with NeedsAll only all together.
	Triggers Trigger
	NeedsAll bool
	Origin   Origin
}

// Anchor is where a [Random] starts counting vehicles, and which way.
type Anchor uint8

// The Anchors. Those after InScope are in the order of the format's count byte.
const (
	InScope     Anchor = iota // no counting: the Random's Scope
	BehindSelf                // backwards from this vehicle
	AheadOfSelf               // forwards from this vehicle
	BehindFront               // backwards from the front of the consist
	BehindRun                 // backwards from the first of the run of vehicles of this type
)

// Trigger is a set of events that may re-roll random bits.
type Trigger uint8

// The events that a game reports.
const (
	TriggerNewCargo    Trigger = 1 << iota // an empty vehicle takes on cargo
	TriggerDepot                           // the consist enters a depot
	TriggerEmptied                         // the consist has unloaded everything
	TriggerAnyNewCargo                     // follows by itself from TriggerNewCargo, for the whole consist
	TriggerPeriodic                        // callback 32 asks for it
)

// Bits returns the random bits that pick the choice.
func (r *Random) Bits() uint32 { return uint32(max(len(r.Choices), 1)-1) << (r.FirstBit % 32) }

// Choice returns the CargoSet for a value of the bits, or nil if there are no Choices.
func (r *Random) Choice(index uint32) CargoSet {
	if len(r.Choices) == 0 {
		return nil
	}
	return r.Choices[index]
}

func (*Sprites) cargoSet()   {}
func (Answer) cargoSet()     {}
func (Computed) cargoSet()   {}
func (*Undefined) cargoSet() {}
func (*Switch) cargoSet()    {}
func (*Random) cargoSet()    {}
