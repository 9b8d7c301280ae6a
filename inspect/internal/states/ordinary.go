package states

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file says which states come up in ordinary play, and how knobs are tied to one another.

// longestTrain is as many full-length vehicles as the game's settings allow.
const longestTrain = 128

// lastYear is as far as ordinary play goes.
func (u *Unit) lastYear() uint32 { return min(max(u.year()+100, 2200), resolve.MaxYear) }

// Ordinary returns the values that a knob takes in ordinary play.
func (s *Subject) Ordinary(knob *solve.Term) solve.Set {
	if values := s.ordinary(knob.Label.(Knob), knob).Intersect(knob.Possible); len(values) > 0 {
		return values
	}
	return knob.Possible
}

func (s *Subject) ordinary(k Knob, knob *solve.Term) solve.Set {
	const steepest = 8
	switch k.Kind {
	case Ahead:
		return solve.Span(bit(!s.Unit.isEngine()), longestTrain-1)
	case Behind, RunAhead, RunBehind, CountAhead, CountBehind:
		return solve.Span(0, longestTrain-1)
	case Year, Built:
		return solve.Span(s.Unit.year(), s.Unit.lastYear())
	case Speed:
		top := s.Unit.Type.TopSpeed
		if s.isTrain() && !s.Unit.isEngine() {
			top = min(cmp.Or(top, math.MaxUint16), s.Stock.topSpeed)
		}
		return solve.Span(0, uint32(cmp.Or(top, math.MaxUint16)))
	case Track:
		_, compatible := s.Stock.tracksOf(s.Unit.Type)
		return s.tracks(compatible)
	case Subtype:
		if s.Owns(k.Place) {
			return solve.Span(0, s.Unit.mostSubtypes()-1)
		}
	case Turn:
		return solve.Of(0, 1, 7)
	case Rise:
		return solve.Span(0, steepest).Union(solve.Span(0x100-steepest, 0xFF))
	case Movement:
		return movements[s.Unit.Type.Kind]
	case Observed:
		if k.Input.Variable == 0x43 { // The player is a person.
			return solve.Of(knob.Usual)
		}
	case Supplied:
		if varying := running[k.Input.Variable] & k.Input.Bits; varying != 0 {
			return solve.Span(0, varying>>bits.TrailingZeros32(k.Input.Bits))
		}
		return solve.Of(knob.Usual)
	}
	return knob.Possible
}

func (u *Unit) mostSubtypes() (most uint32) {
	for _, n := range u.subtypes() {
		most = max(most, n)
	}
	return max(most, 1)
}

var (
	onTrackPieces = solve.Of(0x01, 0x02, 0x04, 0x08, 0x10, 0x20, uint32(resolve.InTunnel), uint32(resolve.InDepot))
	movements     = [...]solve.Set{
		resolve.Train:    onTrackPieces,
		resolve.Road:     solve.Span(0, 0x0F).Union(solve.Of(uint32(resolve.RoadInDepot), uint32(resolve.RoadInTunnel))),
		resolve.Ship:     onTrackPieces,
		resolve.Aircraft: solve.Span(0, 0x1A),
	}
)

// running holds the bits that take every value in time, of the variables that only a running game knows.
var running = map[cargoset.Variable]uint32{
	0x44: 0x7F03, // height and type of airport
	0x48: 0x07,   // how the type is on offer
	0x8C: 0x1F,   // number of orders
	0x97: 0xFF,   // tick counter
	0xB6: 0xFF,   // fraction of the speed
	0xBF: 0xFF,   // time in transit
	0xC5: 0xFF,   // unit number
	0xC9: 0xFF,   // day counter
	0xCA: 0x0F,   // breakdowns
	0xCB: 0x03,   // breakdown counter
	0xCE: 0xFFFF, // reliability
	0xCF: 0xFF,
}

// laws returns the Facts that tie the knobs on the path to others.
func (x *Explorer) laws() (laws []solve.Fact) {
	for _, knob := range x.touched() {
		laws = append(laws, x.always(knob.Label.(Knob), knob)...)
		if x.ordinary {
			laws = append(laws, x.inPlay(knob.Label.(Knob), knob)...)
		}
	}
	return laws
}

func (s *Subject) atMost(a, b *solve.Term) solve.Fact {
	return solve.Fact{Term: s.Op(cargoset.CompareUnsigned, a, b), Values: solve.Span(0, 1)}
}

func (s *Subject) notBoth(a, b *solve.Term) solve.Fact {
	return solve.Fact{Term: s.Op(cargoset.MinUnsigned, a, b), Values: solve.Of(0)}
}

const leapDay = 31 + 28

func (x *Explorer) always(k Knob, knob *solve.Term) []solve.Fact {
	switch k.Kind {
	case Built:
		return []solve.Fact{x.atMost(knob, x.term(Year))}
	case Serviced:
		return []solve.Fact{x.atMost(knob, x.date())}
	case Leap:
		return []solve.Fact{{Term: x.Op(cargoset.Xor, knob, x.isLeap()), Values: solve.Of(0)}}
	case Day:
		if others := x.Values(knob).Minus(solve.Of(leapDay)); len(others) > 0 {
			return []solve.Fact{{Term: knob, Values: others}}
		}
		return []solve.Fact{{Term: x.isLeap(), Values: solve.Of(1)}}
	}
	return nil
}

func (x *Explorer) inPlay(k Knob, knob *solve.Term) []solve.Fact {
	offMap := []solve.Fact{{Term: x.term(View), Values: x.Values(x.term(View)).Minus(solve.Of(uint32(resolve.OnMap)))}}
	built := func() *solve.Term { return x.Term(Knob{Kind: Built, Place: k.Place}) }
	switch k.Kind {
	case Subtype:
		if x.Owns(k.Place) {
			last := x.table(x.term(Cargo), func(cargo uint32) uint32 { return max(x.Unit.subtypes()[cargo%resolve.MaxCargoes], 1) - 1 })
			return []solve.Fact{x.atMost(knob, last)}
		}
	case Age:
		const longestYear = 366
		wholeYears := x.Op(cargoset.DivideUnsigned, knob, x.Constant(longestYear))
		return []solve.Fact{x.atMost(x.Op(cargoset.Add, built(), wholeYears), x.term(Year))}
	case Serviced:
		return []solve.Fact{x.atMost(x.dateOf(built(), x.Constant(0)), knob)}
	case Speed:
		return []solve.Fact{x.notBoth(knob, x.term(Loading))}
	case Unloading:
		return []solve.Fact{x.atMost(knob, x.term(Loading))}
	case Hidden:
		if k.Place == x.Self() && !x.Values(knob).Has(0) {
			return offMap
		}
	case Movement:
		indoors := resolve.InDepot
		if x.Unit.Type.Kind == resolve.Road {
			indoors = resolve.RoadInDepot
		}
		if k.Place == x.Self() && len(x.Values(knob).Minus(solve.Of(uint32(indoors)))) == 0 {
			return offMap
		}
	}
	return nil
}
