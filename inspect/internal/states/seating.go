package states

import (
	"slices"

	"github.com/newgrf-go/newgrf/resolve"
)

// seating says which purchase each vehicle of a train comes from.
type seating struct {
	units []*Unit
	seats []seat
	// first is the index of the first part of the Subject's piece, and self that of the vehicle whose variables it reads.
	first, self int
}

// seat is a part of one of the units.
type seat struct{ unit, part int }

// ahead returns how many vehicles are ahead of the Subject's piece.
func (t train) ahead() (n int) {
	for _, p := range t.pieces[:t.subject] {
		n += p.size
	}
	return n
}

func (t train) seating(self Place) seating {
	s := seating{units: t.units(), first: t.ahead(), self: t.ahead() + self.Offset}
	bought, engine := -1, 0
	for _, p := range t.pieces {
		unit := engine // A second head is the last engine's.
		if p.role() != resolve.RearHead {
			bought++
			unit = bought
		}
		if p.role() == resolve.Engine {
			engine = bought
		}
		for part := range p.size {
			s.seats = append(s.seats, seat{unit, p.first + part})
		}
	}
	return s
}

func (s *seating) part(i int) resolve.Part { return s.units[s.seats[i].unit].Parts[s.seats[i].part] }

// index returns where a Place is in the train, and whether there is a vehicle there.
func (s *seating) index(p Place) (int, bool) {
	start := 0
	switch p.From {
	case FirstPart:
		start = s.first
	case RunStart:
		for start = s.self; start > 0 && s.part(start-1).Type == s.part(s.self).Type; {
			start--
		}
	}
	i := start + p.Offset
	return i, i >= 0 && i < len(s.seats)
}

func (s *seating) newestYear() uint32 {
	return slices.MaxFunc(s.units, func(a, b *Unit) int { return int(a.year()) - int(b.year()) }).year()
}
