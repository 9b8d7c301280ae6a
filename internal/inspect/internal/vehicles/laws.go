package vehicles

import (
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/internal/arith"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// laws returns the Facts that tie the knobs on a path to others.
func (p *part) laws(x *subject.Explorer) (laws []solve.Fact) {
	for _, term := range x.Knobs() {
		laws = append(laws, p.always(x, term)...)
		if x.Ordinary {
			laws = append(laws, p.inPlay(x, term)...)
		}
	}
	return laws
}

func (p *part) atMost(a, b solve.Expr) []solve.Fact {
	return []solve.Fact{{Term: p.solver.Op(arith.CompareUnsigned, a, b), Values: solve.Span(0, 1)}}
}

// twin returns a quantity of the calendar in terms of others.
func (p *part) twin(q *feature.Quantity) solve.Expr {
	p.reader = reader{part: p}
	return p.analyser.Reader.Twin(feature.Input{Quantity: q})
}

func (p *part) always(x *subject.Explorer, term solve.Expr) []solve.Fact {
	s := p.solver
	switch q := labelOf(term).Quantity; {
	case q == feature.Built:
		return p.atMost(term, p.Knob(feature.Year))
	case q == feature.Serviced:
		return p.atMost(term, p.twin(feature.Date))
	case q == feature.Day && x.Values(term).Has(feature.LeapDay):
		exists := s.If(s.Op(arith.Xor, term, constant(feature.LeapDay)), constant(1), p.twin(feature.LeapYear))
		return []solve.Fact{is(exists, 1)}
	case q.Twin != nil:
		return []solve.Fact{is(s.Op(arith.Xor, term, p.twin(q)), 0)}
	}
	return nil
}

func (p *part) inPlay(x *subject.Explorer, term solve.Expr) []solve.Fact {
	const longestYear = 366
	s, k := p.solver, labelOf(term)
	indoors := false
	switch k.Quantity {
	case feature.Subtype:
		if k.own && (x.IsTied(term) || !x.Values(term).Has(0)) {
			return []solve.Fact{is(p.isOffered(term), 1)}
		}
	case feature.Age:
		wholeYears := s.Op(arith.DivideUnsigned, term, constant(longestYear))
		return p.atMost(s.Op(arith.Add, p.knobAt(feature.Built, k.Place), wholeYears), p.Knob(feature.Year))
	case feature.Serviced:
		return p.atMost(s.Call(feature.DateOf, p.knobAt(feature.Built, k.Place), solve.Expr{}), term)
	case feature.Speed:
		return []solve.Fact{is(s.Op(arith.MinUnsigned, term, p.Knob(feature.Loading)), 0)}
	case feature.Unloading:
		return p.atMost(term, p.Knob(feature.Loading))
	case feature.Hidden:
		indoors = !x.Values(term).Has(0)
	case feature.Movement:
		indoors = x.Values(term).Within(p.inDepot())
	}
	if indoors && k.Place == p.self() {
		return []solve.Fact{x.InViews(subject.BuiltViews.Minus(solve.Of(uint32(resolve.OnMap))))}
	}
	return nil
}

// inDepot returns the values of [feature.Movement] that say so.
func (p *part) inDepot() solve.Set {
	if p.kind() == resolve.Road {
		return solve.Of(uint32(resolve.RoadInDepot))
	}
	return solve.Of(uint32(resolve.InDepot))
}

// isOffered returns 1 where the refit window lists the vehicle's subtype.
func (p *part) isOffered(subtype solve.Expr) solve.Expr {
	s, offers := p.solver, p.stock.offersFor(p.Unit).behind
	behind := func(engine resolve.VehicleTypeID) solve.Expr {
		var branches []solve.Branch
		for cargo := range p.Unit.Cargoes.All() {
			offered := offers[engine][cargo].Union(solve.Of(0))
			listed := s.Test(subtype, []solve.Branch{{Values: offered, Next: constant(1)}, {Values: solve.Set{subtype.Bounds()}.Minus(offered)}})
			branches = append(branches, solve.Branch{Values: solve.Of(uint32(cargo)), Next: listed})
		}
		return s.Test(p.Knob(feature.CargoSlot), branches)
	}
	var branches []solve.Branch
	others := solve.Span(0, nearestEngine.Most)
	for _, engine := range slices.Sorted(maps.Keys(offers)) {
		if engine != override.NoEngine {
			branches, others = append(branches, solve.Branch{Values: solve.Of(uint32(engine)), Next: behind(engine)}), others.Minus(solve.Of(uint32(engine)))
		}
	}
	alone := behind(override.NoEngine)
	pulled := s.Test(p.extent(nearestEngine, nil), append(branches, solve.Branch{Values: others, Next: alone}))
	return s.If(p.extent(feature.Ahead, nil), pulled, alone)
}
