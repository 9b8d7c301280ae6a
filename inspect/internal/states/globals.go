package states

import (
	"math"
	"math/bits"
	"time"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// input returns the Bits of an input, in terms of knobs.
func (r *reader) input(in cargoset.Input) *solve.Term {
	const firstOfVehicle, varParameter = 0x40, 0x7F
	switch {
	case in.Bits == 0:
		return r.Constant(0)
	case in.Variable < firstOfVehicle && in.Variable != varGRFID, in.Variable == varParameter:
		return r.global(in)
	case r.now.Key.Cargo == override.Purchase:
		return r.unbuilt(in)
	}
	place, asked := r.Self(), cargoset.Input{Variable: in.Variable, Param: in.Param, Bits: in.Bits}
	if in.Scope == cargoset.Front {
		place = r.front()
	}
	switch in.Variable {
	case cargoset.VarNeighbour:
		place.Offset += int(int32(in.Offset))
		asked.Variable, asked.Param = cargoset.Variable(uint8(in.Param)), in.NeighbourParam
	case cargoset.VarRandomOf:
		place, asked = r.counted(cargoset.Anchor(in.Param), int(int32(in.Offset))), cargoset.Input{Variable: cargoset.VarRandom, Bits: in.Bits}
	}
	if !asked.Variable.TakesParam() {
		asked.Param = 0
	}
	present := r.presence(place)
	if present.Bounds.High == 0 {
		return present
	}
	return r.Op(cargoset.Multiply, present, r.variable(place, asked))
}

func (r *reader) front() Place {
	if r.now.leads {
		return Place{}
	}
	return Place{From: Front}
}

// counted returns the Place whose random bits a [cargoset.Random] reads.
func (r *reader) counted(from cargoset.Anchor, distance int) Place {
	start := r.Self()
	switch from {
	case cargoset.AheadOfSelf:
		distance = -distance
	case cargoset.BehindFront:
		start = r.front()
	case cargoset.BehindRun:
		if start.Offset -= r.run(start, -1); start.Offset == 0 && !r.now.leads {
			start.From = RunStart
		}
	}
	start.Offset += distance
	return start
}

// ahead returns how many vehicles there are ahead of the Subject's.
func (r *reader) ahead(kind Kind) *solve.Term {
	if r.now.leads {
		return r.Constant(0)
	}
	return r.term(kind)
}

// presence returns 1 if there is a vehicle at a Place. One that is counted from
// another Anchor than the first part is taken to be there: if it is not, no Witness will say otherwise.
func (r *reader) presence(p Place) *solve.Term {
	atLeast := func(t *solve.Term, n int) *solve.Term {
		return r.Op(cargoset.MinUnsigned, r.Op(cargoset.DivideUnsigned, t, r.Constant(uint32(n))), r.Constant(1))
	}
	switch {
	case p.From != FirstPart:
		return r.Constant(bit(p.Offset >= 0 || p.From == RunStart))
	case p.Offset < 0:
		return atLeast(r.ahead(Ahead), -p.Offset)
	case p.Offset >= r.size:
		return atLeast(r.term(Behind), p.Offset-r.size+1)
	}
	return r.Constant(1)
}

// field is a run of bits in a variable.
type field struct {
	shift, width uint8
	value        func() *solve.Term
}

// pack joins those fields that have any of the wanted bits.
func (s *Subject) pack(wanted uint32, fields ...field) *solve.Term {
	packed := s.Constant(0)
	for _, f := range fields {
		if wanted>>f.shift&(math.MaxUint32>>(32-f.width)) != 0 {
			packed = s.Op(cargoset.Or, packed, s.Op(cargoset.ShiftLeft, f.value(), s.Constant(uint32(f.shift))))
		}
	}
	return packed
}

// dial returns a field that is one knob.
func (s *Subject) dial(shift, width uint8, k Knob) field {
	return field{shift, width, func() *solve.Term { return s.Term(k) }}
}

// bytes returns a field for each byte of a counter, so that a test of a few of its bits is one of a small knob.
func (s *Subject) bytes(shift, count uint8, k Knob) (fields []field) {
	for i := range count {
		k.Number = uint32(i)
		fields = append(fields, s.dial(shift+8*i, 8, k))
	}
	return fields
}

// bitsOf returns the Bits of a Supplied or Observed knob's Input, in their places.
func (s *Subject) bitsOf(k Knob) *solve.Term {
	if k.Input.Bits == 0 {
		return s.Constant(0)
	}
	return s.Op(cargoset.ShiftLeft, s.Term(k), s.Constant(uint32(bits.TrailingZeros32(k.Input.Bits))))
}

// observed returns a field of an input that is not modelled.
func (s *Subject) observed(shift, width uint8, p Place, in cargoset.Input) field {
	in.Bits = in.Bits >> shift & (math.MaxUint32 >> (32 - width)) << shift
	return field{0, 32, func() *solve.Term { return s.bitsOf(Knob{Kind: Observed, Place: p, Input: in}) }}
}

func (r *reader) global(in cargoset.Input) *solve.Term {
	switch in.Variable {
	case 0x00:
		return r.daysSince1920(r.date())
	case 0x01:
		return r.yearsSince1920(r.term(Year))
	case 0x02:
		return r.dayOfYear(in.Bits)
	case 0x0A:
		return r.pack(in.Bits, r.bytes(0, 2, Knob{Kind: Tick})...)
	case 0x09:
		return r.bitsOf(Knob{Kind: Observed, Input: in})
	case 0x23:
		return r.date()
	case 0x24:
		return r.term(Year)
	}
	return r.fixed(r.Self(), in)
}

// unbuilt answers for the purchase list, where a vehicle is as if bought today.
func (r *reader) unbuilt(in cargoset.Input) *solve.Term {
	switch in.Variable {
	case 0x43:
		return r.livery(in)
	case 0x49:
		return r.term(Year)
	case 0x4B:
		return r.date()
	case 0x92, 0x93:
		return r.Field(r.shortDate(r.date()), 8*uint8(in.Variable-0x92), math.MaxUint16)
	case 0xC4:
		return r.yearsSince1920(r.term(Year))
	}
	return r.fixed(Place{}, in)
}

func (s *Subject) livery(in cargoset.Input) *solve.Term {
	in.Scope = cargoset.Self
	return s.pack(in.Bits, s.observed(0, 8, Place{}, in), s.observed(16, 2, Place{}, in), // the company, and whether it is a person's
		s.dial(24, 4, Knob{Kind: FirstColour}), s.dial(28, 4, Knob{Kind: SecondColour}))
}

// aLeapYear is the calendar by which [Day] counts.
var aLeapYear = resolve.DateOf(2000, time.January, 1)

// MonthAndDay returns what a value of [Day] stands for.
func MonthAndDay(day uint32) (time.Month, int) {
	_, month, dayOfMonth := (aLeapYear + resolve.Date(day)).Time().Date()
	return month, dayOfMonth
}

// dateOf is called for every halving of a range of dates, so it does without the time package.
// In a year that has no leap day, that is the day after.
func dateOf(year, day uint32) uint32 {
	leapDays := (year+3)/4 - (year+99)/100 + (year+399)/400
	return 365*year + leapDays + day - bit(day > leapDay && !isLeap(year))
}

func isLeap(year uint32) bool { return year%4 == 0 && (year%100 != 0 || year%400 == 0) }

func (s *Subject) dateOf(year, day *solve.Term) *solve.Term {
	return s.Apply(solve.Function{Name: "date", Rising: true, Apply: dateOf}, year, day)
}

func (s *Subject) date() *solve.Term {
	t := s.dateOf(s.term(Year), s.term(Day))
	t.Label = Knob{Kind: Date}
	return t
}

func (s *Subject) isLeap() *solve.Term {
	return s.Apply(solve.Function{Name: "leap", Most: 1, Apply: func(year, _ uint32) uint32 {
		return bit(isLeap(year))
	}}, s.term(Year), nil)
}

// The oldest variables count from 1920, and their years stop at 2090.
const baseYear, lastOldYear = 1920, 2090

func (s *Subject) daysSince1920(date *solve.Term) *solve.Term {
	return s.plus(date, -int(dateOf(baseYear, 0)))
}

func (s *Subject) yearsSince1920(year *solve.Term) *solve.Term {
	return s.plus(s.Op(cargoset.MinUnsigned, year, s.Constant(lastOldYear)), -baseYear)
}

func (s *Subject) shortDate(date *solve.Term) *solve.Term {
	return s.Op(cargoset.MinUnsigned, s.daysSince1920(date), s.Constant(math.MaxUint16))
}

// dayOfYear is variable 02.
func (s *Subject) dayOfYear(wanted uint32) *solve.Term {
	monthAndDay := field{0, 13, func() *solve.Term {
		return s.table(s.term(Day), func(day uint32) uint32 {
			month, dayOfMonth := MonthAndDay(day)
			return uint32(month-1) | uint32(dayOfMonth-1)<<8
		})
	}}
	count := field{16, 9, func() *solve.Term {
		return s.Apply(solve.Function{Name: "day of the year", Rising: true, Apply: func(day, leap uint32) uint32 {
			return day - bit(day > leapDay && leap == 0)
		}}, s.term(Day), s.term(Leap))
	}}
	return s.pack(wanted, monthAndDay, s.dial(15, 1, Knob{Kind: Leap}), count)
}
