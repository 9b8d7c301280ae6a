package states

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Subject is one drawn part of a vehicle. It belongs to one goroutine, with
// the others of its vehicle.
type Subject struct {
	*solve.Pool
	Stock *Stock
	Unit  *Unit
	// Part is its index in the Unit's Parts.
	Part int
	// Graphs returns what it shows in every state.
	Graphs func() *Graphs

	// first and size mark the parts that stay next to it in any train: all, or else one head of two.
	first, size int
	yard        *yard
	capacities  func() []*solve.Node
}

// Subjects returns the parts of a vehicle that are looked up: all but an aircraft's shadow.
func (s *Stock) Subjects(u *Unit) (subjects []*Subject) {
	shared := newYard(s, u)
	for i, part := range u.Parts {
		if part.Role == resolve.Shadow {
			continue
		}
		subject := &Subject{Pool: solve.NewPool(), Stock: s, Unit: u, Part: i, size: len(u.Parts), yard: shared}
		if u.isDual() {
			subject.first, subject.size = i, 1
		}
		subject.Graphs = sync.OnceValue(func() *Graphs { return subject.GraphsIn(Twin{Stock: s}) })
		subject.capacities = sync.OnceValue(subject.capacityGraphs)
		subjects = append(subjects, subject)
	}
	return subjects
}

// Role returns the Subject's role in its vehicle.
func (s *Subject) Role() resolve.Role { return s.Unit.Parts[s.Part].Role }

// Self returns the Place whose variables the Subject reads as its own. A rotor's are its helicopter's.
func (s *Subject) Self() Place {
	if s.Role() == resolve.Rotor {
		return Place{}
	}
	return Place{Offset: s.Part - s.first}
}

// Owns reports whether a Place is one of the Subject's own vehicle.
func (s *Subject) Owns(p Place) bool {
	return p.From == FirstPart && p.Offset >= 0 && p.Offset < s.size
}

func (s *Subject) isTrain() bool { return s.Unit.Type.Kind == resolve.Train }

// Term returns the unknown for a knob, or a constant if it has only one value.
func (s *Subject) Term(k Knob) *solve.Term {
	switch k.Kind {
	case Cargo, Subtype, Built, Age, Serviced: // All the parts of a vehicle share these.
		if s.Owns(k.Place) {
			k.Place = Place{}
		}
	}
	return s.Knob(k, func() (solve.Set, uint32) {
		possible := s.possible(k)
		if len(possible) == 0 {
			possible = solve.Of(0)
		}
		return possible, s.usual(k)
	})
}

func (s *Subject) term(kind Kind) *solve.Term { return s.Term(Knob{Kind: kind}) }

// MostVehicles is the longest train that is considered. Past it, a vehicle's position wraps round.
const MostVehicles = 256

var (
	builtViews   = []resolve.View{resolve.OnMap, resolve.InDepotView, resolve.InDetails, resolve.InList}
	unbuiltViews = []resolve.View{resolve.InPurchase, resolve.InPreview}
	// BuiltViews are those that show a vehicle.
	BuiltViews = setOf(builtViews)
	// UnbuiltViews are those that show only its type.
	UnbuiltViews = setOf(unbuiltViews)
)

func setOf[T ~uint8](values []T) (s solve.Set) {
	for _, v := range values {
		s = s.Union(solve.Of(uint32(v)))
	}
	return s
}

// greatest holds the top of each knob that runs from 0.
var greatest = map[Kind]uint32{
	Day: 365, Speed: math.MaxUint16, Motion: 0xFF, Tick: 0xFF, X: 0xFF, Y: 0xFF,
	Direction: spriteset.Directions - 1, Turn: spriteset.Directions - 1,
	FirstColour: resolve.Colours - 1, SecondColour: resolve.Colours - 1,
	Subtype: 0xFF, Fill: Full, Capacity: math.MaxUint16, Age: math.MaxUint16, Random: 0xFF, Rise: 0xFF, Movement: 0xFF,
	Built: resolve.MaxYear, Serviced: uint32(resolve.DateOf(resolve.MaxYear, 12, 31)),
	Leap: 1, Loading: 1, Reversed: 1, Flipped: 1, Unloading: 1, Hidden: 1, Stopped: 1, Crashed: 1, Prototype: 1,
}

// possible returns every value that a knob can have, or none if it is always 0.
func (s *Subject) possible(k Knob) solve.Set {
	own := s.Owns(k.Place)
	switch k.Kind {
	case View:
		if s.Part > 0 && s.Role() != resolve.Rotor {
			return BuiltViews
		}
		return BuiltViews.Union(UnbuiltViews)
	case Ahead, Behind, RunAhead, RunBehind, CountAhead, CountBehind:
		return s.companions(k.Kind)
	case Engine:
		return s.Stock.engines
	case Type:
		if k.Place == (Place{From: Front}) {
			return s.Stock.engines
		}
		return s.Stock.railParts
	case Year:
		return solve.Span(1, resolve.MaxYear)
	case Track:
		return s.tracks(math.MaxUint64)
	case Cargo:
		return s.cargoes(own)
	case Supplied, Observed:
		return solve.Span(0, k.Input.Bits>>bits.TrailingZeros32(k.Input.Bits))
	}
	fixed := k.Kind == Flipped && own && !s.Unit.flips() ||
		k.Kind == Reversed && !s.isTrain() ||
		k.Kind == Random && k.Number > 0 && s.Stock.Catalog.Settings().Version == resolve.Version13 ||
		(k.Kind == Turn || k.Kind == Rise) && k.Place == s.Self()
	if fixed {
		return nil
	}
	return solve.Span(0, greatest[k.Kind])
}

// companions returns how many other vehicles there can be on one side.
func (s *Subject) companions(kind Kind) solve.Set {
	if !s.isTrain() {
		return nil
	}
	otherHead := s.Unit.isDual() && (kind == Ahead && s.Part == 1 || kind == Behind && s.Part == 0)
	return solve.Span(bit(otherHead), uint32(MostVehicles-s.size))
}

func (s *Subject) cargoes(own bool) solve.Set {
	if own {
		if s.Unit.cargoes == 0 {
			return solve.Of(uint32(s.Unit.usualCargo()))
		}
		return cargoSet(s.Unit.cargoes)
	}
	var all []uint32
	for _, u := range s.Stock.trains {
		all = slices.AppendSeq(all, cargoSet(u.cargoes).All())
		for _, part := range u.Parts {
			all = append(all, uint32(part.Cargo))
		}
	}
	return solve.Of(all...)
}

// tracks returns those among some tracks that are of the vehicle's sort: railway, road or tramway.
func (s *Subject) tracks(among resolve.TrackMask) solve.Set {
	var ids []uint32
	tracks, usual := s.Stock.Catalog.Tracks(s.Unit.Type.Kind), s.usual(Knob{Kind: Track})
	for id, track := range tracks {
		if track.Label != "" && among.Has(resolve.TrackID(id)) && (int(usual) >= len(tracks) || track.Tram == tracks[usual].Tram) {
			ids = append(ids, uint32(id))
		}
	}
	return solve.Of(append(ids, usual)...)
}

// usual returns the value that a knob has in a State that does not mention it, or else a natural one.
func (s *Subject) usual(k Knob) uint32 {
	front := s.Unit.bought.Front()
	switch k.Kind {
	case Ahead:
		return bit(!s.Unit.isEngine())
	case Year, Built:
		return s.Unit.year()
	case Serviced:
		return uint32(front.Serviced())
	case Direction:
		return uint32(spriteset.West)
	case Track:
		return uint32(front.Track())
	case FirstColour:
		return uint32(resolve.Blue)
	case SecondColour:
		return uint32(resolve.Yellow)
	case Cargo:
		return uint32(s.Unit.usualCargo())
	case Movement:
		return uint32(front.Movement())
	case Capacity:
		return uint32(s.nearestPart(k.Place).Capacity())
	case Supplied, Observed:
		value, _ := s.yard.coupling.resolver.Read(s.nearestPart(k.Place), k.Input)
		return value & k.Input.Bits >> bits.TrailingZeros32(k.Input.Bits)
	}
	return 0
}

// nearestPart returns the new vehicle's part at a Place, or failing that its first.
func (s *Subject) nearestPart(p Place) *resolve.Vehicle {
	if !s.Owns(p) {
		return s.Unit.bought.Front()
	}
	return s.Unit.bought.Vehicle(s.first + p.Offset)
}
