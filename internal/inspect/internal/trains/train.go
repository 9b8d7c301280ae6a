package trains

import (
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// Piece is what stays together in any train: a whole vehicle, or one head of two.
type Piece struct {
	Unit *Unit
	// First and Size mark its parts among the Unit's.
	First, Size int
}

// PieceWith returns the Piece that has one of the vehicle's parts.
func (u *Unit) PieceWith(part int) Piece {
	if u.IsDual() {
		return Piece{u, part, 1}
	}
	return Piece{u, 0, len(u.Parts)}
}

func (p Piece) role() resolve.Role { return p.Unit.Parts[p.First].Role }

// Train is a consist that was made up round one Piece.
type Train struct {
	// Units are what is bought, in order.
	Units []*Unit
	// Members has one for each vehicle of the consist.
	Members []Member
	// Ahead is how many of them are ahead of the Piece.
	Ahead int
}

// Member is a Part of the Unit with some index in a Train.
type Member struct{ Unit, Part int }

// Alone returns the consist of just the Piece's own vehicle.
func (p Piece) Alone() *Train {
	if p.Unit.IsDual() {
		return newTrain([]Piece{p.Unit.PieceWith(0), p.Unit.PieceWith(1)}, p.First)
	}
	return newTrain([]Piece{p}, 0)
}

func newTrain(pieces []Piece, own int) *Train {
	t, engine := new(Train), 0
	for i, p := range pieces {
		if i == own {
			t.Ahead = len(t.Members)
		}
		unit := engine // A second head is the last engine's.
		if p.role() != resolve.RearHead {
			unit, t.Units = len(t.Units), append(t.Units, p.Unit)
		}
		if p.role() == resolve.Engine {
			engine = unit
		}
		for part := range p.Size {
			t.Members = append(t.Members, Member{unit, p.First + part})
		}
	}
	return t
}

// Index returns where a Place is in the train, and whether there is a vehicle there. [feature.Self]
// counts from the Piece's first part, and a run is that of the vehicle at the index self.
func (t *Train) Index(p feature.Place, self int) (int, bool) {
	start := 0
	switch p.From {
	case feature.Self:
		start = t.Ahead
	case feature.RunStart:
		for start = self; start > 0 && t.typeAt(start-1) == t.typeAt(self); {
			start--
		}
	}
	i := start + int(p.Offset)
	return i, i >= 0 && i < len(t.Members)
}

func (t *Train) typeAt(i int) resolve.VehicleTypeID {
	return t.Units[t.Members[i].Unit].Parts[t.Members[i].Part].Type
}

// Year returns the first in which all its vehicles are on sale.
func (t *Train) Year() uint32 { return firstYear(t.Units) }

func firstYear(units []*Unit) (year uint32) {
	for _, u := range units {
		year = max(year, u.Year())
	}
	return year
}
