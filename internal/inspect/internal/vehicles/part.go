package vehicles

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/trains"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// part is one drawn part of a vehicle. It implements [subject.Subject].
//
// Its Places count from the first part of its Piece, so that all the parts of a vehicle name the others alike.
type part struct {
	*Session
	trains.Piece
	// index is among the Unit's Parts.
	index  int
	finder *trains.Finder

	graphs  [2]*subject.Graphs
	domains [2]map[solve.Expr]solve.Set
	// split are the causes for which the later Version has knobs of its own.
	split causes
	// capacities are the graphs of the callbacks that settle what it holds.
	capacities []solve.Expr
}

// Subjects returns the parts of a vehicle that are looked up: all but an aircraft's shadow.
func (s *Session) Subjects(u *Unit) (subjects []subject.Subject) {
	for _, p := range s.parts(u) {
		subjects = append(subjects, p)
	}
	return subjects
}

func (s *Session) parts(u *Unit) (parts []*part) {
	var finder *trains.Finder
	for i := range u.Parts {
		piece := u.PieceWith(i)
		if i == piece.First {
			finder = s.depot.NewFinder(piece, func(engine *Unit) bool { return s.stock.refusalIsFinal(engine, u) })
		}
		if u.Parts[i].Role != resolve.Shadow {
			parts = append(parts, &part{Session: s, Piece: piece, index: i, finder: finder})
		}
	}
	return parts
}

func (p *part) Solver() *solve.Solver { return p.solver }

func (p *part) About() subject.About {
	about := subject.About{Part: p.index + 1, Rotor: p.isRotor(), Name: "the vehicle", Type: p.Unit.Parts[p.index].Type}
	switch {
	case about.Rotor:
		about.Name = "the rotor"
	case len(p.Unit.Parts) > 1 && p.kind() != resolve.Aircraft:
		about.Numbered, about.Name = true, fmt.Sprint("part ", about.Part)
	}
	return about
}

func (p *part) kind() resolve.Kind { return p.Unit.Type.Kind }

func (p *part) isTrain() bool { return p.kind() == resolve.Train }

func (p *part) isRotor() bool { return p.Unit.Parts[p.index].Role == resolve.Rotor }

// self returns the Place whose variables the part reads as its own. A rotor's are its helicopter's.
func (p *part) self() feature.Place {
	if p.isRotor() {
		return feature.Place{}
	}
	return feature.Place{Offset: int32(p.index - p.First)}
}

// owns reports whether a Place is in the part's own Piece.
func (p *part) owns(at feature.Place) bool {
	return at.From == feature.Self && at.Offset >= 0 && int(at.Offset) < p.Size
}

// bought returns the new vehicle's part at a Place that it owns.
func (p *part) bought(v subject.Version, at feature.Place) *resolve.Vehicle {
	return p.stock.unitIn(v, p.Unit).Bought.Vehicle(p.First + int(at.Offset))
}

// decisions returns the part's default match, or that for the purchase list.
func (p *part) decisions(v subject.Version, cargo resolve.CargoType, rotor bool) resolve.Decisions {
	key := override.Key{Vehicle: p.bought(v, p.self()).TypeID(), Engine: override.NoEngine, Cargo: cargo}
	d, _ := p.stock.catalog(v).Decisions(key, rotor) // The type is the Catalog's own, and only aircraft have rotors.
	return d
}

// read returns a quantity of a real vehicle, as the part's set sees it.
func (p *part) read(v subject.Version, of *resolve.Vehicle, in feature.Input) uint32 {
	return p.decisions(v, override.NoCargo, false).Of(of).Read(&in)
}

// Facings allows for windows that show it facing east, as in languages that are written from the right.
func (p *part) Facings(view resolve.View) []spriteset.Direction {
	all := []spriteset.Direction{
		spriteset.West, spriteset.East, spriteset.North, spriteset.NorthEast,
		spriteset.SouthEast, spriteset.South, spriteset.SouthWest, spriteset.NorthWest,
	}
	switch {
	case view == resolve.OnMap:
		return all
	case subject.BuiltViews.Has(uint32(view)) || p.Unit.Type.DualHeaded:
		return all[:2]
	}
	return all[:1]
}

func (p *part) Poses(x *subject.Explorer) (poses [][]solve.Fact) {
	first := x.Values(p.Knob(subject.View))[0].Low // Each view shows it in all the directions that later ones do.
	inView := x.InViews(solve.Of(first))
	turns := func(f solve.Fact) bool {
		return slices.ContainsFunc(p.solver.KnobsOf(f.Term), func(k solve.Expr) bool { return labelOf(k).turns() })
	}
	if !slices.ContainsFunc(x.Facts(), turns) {
		return [][]solve.Fact{{inView}}
	}
	image := p.Knob(feature.Image)
	for value := range x.Values(image).All() {
		for _, d := range p.Facings(resolve.View(first)) {
			poses = append(poses, []solve.Fact{inView, is(p.Knob(feature.Direction), uint32(d)), is(image, value)})
		}
	}
	return poses
}

func is(term solve.Expr, value uint32) solve.Fact {
	return solve.Fact{Term: term, Values: solve.Of(value)}
}
