package vehicles

import (
	"slices"
	"time"

	"github.com/newgrf-go/newgrf/internal/game"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/trains"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file finds out what a set lets a player do with a vehicle.

// probe leaves everything unknown but the types of the vehicle that is asked about and of its parent.
type probe struct {
	pool     *symbolic.Pool
	analyser *eval.Analyser
	match    resolve.Decisions
	// types are by Anchor, and cargo is the vehicle's if it is known.
	types map[feature.Anchor]resolve.VehicleTypeID
	cargo resolve.CargoType
}

// Read implements [feature.Unknowns].
func (p *probe) Read(in feature.Input) solve.Expr {
	q := in.Quantity
	id, known := p.types[in.Place.From]
	ofType := func(cargo resolve.CargoType) uint32 {
		own := feature.Input{Quantity: q, Param: in.Param}
		return p.match.OfType(id, cargo).Read(&own)
	}
	switch {
	case q == feature.IsSupplied:
		return constant(bit(in.Field.Hosted && in.Field.Ordinary > 0))
	case q.Changes == 0:
		return constant(ofType(p.cargo))
	case q.Changes == feature.WithType && known && in.Place.Offset == 0 && ofType(p.cargo) == ofType(override.NoCargo):
		return constant(ofType(p.cargo))
	}
	return p.pool.Input(in, symbolic.Range{High: q.Most})
}

// mayAnswer reports whether any of a type's matches gives a callback an answer for which such reports true.
// The walks read the variables of self, which need not be that type. One that cannot be followed counts too.
func (s *Stock) mayAnswer(id, self resolve.VehicleTypeID, q feature.Question, such func(answer solve.Expr) bool) bool {
	const mostSteps = 1 << 20
	p := &probe{pool: symbolic.NewPool(mostSteps), types: map[feature.Anchor]resolve.VehicleTypeID{feature.Self: self}}
	if id != self {
		p.types[feature.Parent] = id
	}
	p.match, _ = s.Catalog.Decisions(override.Key{Vehicle: id, Engine: override.NoEngine}, false)
	p.analyser = eval.NewAnalyser(s.rules(), p.pool, p)
	return slices.ContainsFunc(s.Catalog.Overrides(id), func(o override.CargoOverride) bool {
		if o.HasCargo && o.Cargo == override.Purchase {
			return false
		}
		if !leadsToAnswer(o.Set, q.Callback, map[cargoset.CargoSet]bool{}) {
			return such(constant(uint32(cargoset.Failed)))
		}
		answer, err := p.analyser.Answer(&eval.Graph{Root: o.Set, Table: p.match.Graph.Table}, q)
		return err != nil || such(answer)
	})
}

// leadsToAnswer reports false if a callback is sure to fail. One that a set does
// not know runs on through its graphics, whose procedures are costly to analyse.
func leadsToAnswer(set cargoset.CargoSet, callback feature.Callback, seen map[cargoset.CargoSet]bool) bool {
	if seen[set] {
		return false
	}
	seen[set] = true
	leads := func(next cargoset.CargoSet) bool { return leadsToAnswer(next, callback, seen) }
	switch set := set.(type) {
	case cargoset.Answer, cargoset.Computed:
		return true
	case *cargoset.Random:
		return slices.ContainsFunc(set.Choices, leads)
	case *cargoset.Switch:
		if value, ok := ofCallback(set, callback); ok {
			return leads(set.Target(value))
		}
		return len(set.Cases) == 0 || leads(set.Default) || slices.ContainsFunc(set.Cases, func(c cargoset.Case) bool { return leads(c.Set) })
	}
	return false
}

// ofCallback returns the value of a Switch that reads nothing but the number of the callback.
func ofCallback(s *cargoset.Switch, callback feature.Callback) (uint32, bool) {
	const varCallback = 0x0C
	if len(s.Terms) != 1 || s.Terms[0].Variable != varCallback {
		return 0, false
	}
	t := s.Terms[0]
	return t.Op.Apply(s.Size, 0, t.Division.Apply(s.Size, uint32(callback)>>t.Shift&t.Mask)), true
}

// changesInPlay reports whether a term depends on more than a consist's make-up.
func changesInPlay(term solve.Expr) bool {
	return slices.ContainsFunc(term.Inputs(), func(n *symbolic.Node) bool { return !n.Label.(feature.Input).Quantity.IsSteady() })
}

// PartsVary is why a vehicle that Varies is not searched to the end.
const PartsVary = "it is bought with different parts at different times, and only those of its first day were followed"

// Varies reports whether the parts that a vehicle is bought with depend on when or how it is bought.
func (s *Stock) Varies(u *Unit) bool {
	if u.Type.Callbacks&resolve.AnswersArticulation == 0 || !u.Type.Kind.OnGround() || u.IsDual() {
		return false
	}
	for n := range uint32(len(u.Parts)) {
		if s.mayAnswer(u.ID, u.ID, feature.Question{Callback: feature.Articulation, Param1: n + 1}, changesInPlay) {
			return true
		}
	}
	return false
}

// canFlip reports whether a vehicle's parts can face backwards: at a player's wish, or by its set's when it is built.
func (s *Stock) canFlip(u *Unit) bool {
	return u.Bought.Front().CanFlip() == nil || s.mayBeBuiltFlipped(u)
}

func (s *Stock) mayBeBuiltFlipped(u *Unit) bool {
	return s.flips.Get(u, func() bool {
		asked := u.Type.Kind == resolve.Train && s.rules().Version >= feature.BuildChance.Describe().Since
		return asked && slices.ContainsFunc(u.Parts, func(p resolve.Part) bool {
			return s.mayAnswer(p.Type, p.Type, feature.Question{Callback: feature.BuildChance}, func(answer solve.Expr) bool {
				return answer != constant(uint32(cargoset.Failed))
			})
		})
	})
}

// refusalIsFinal reports whether an engine's answer to a vehicle that would join it depends only on their types.
func (s *Stock) refusalIsFinal(engine, u *Unit) bool {
	return !s.mayAnswer(engine.ID, u.ID, feature.Question{Callback: feature.CanAttach}, func(answer solve.Expr) bool { return !answer.IsConstant() })
}

// offers are what the refit window lists for a vehicle.
type offers struct {
	// behind has the subtypes for each cargo: behind each engine that overrides the vehicle, and under NoEngine for all else.
	behind map[resolve.VehicleTypeID]*[game.MaxCargoes]solve.Set
	named  []listing
}

// all returns those that are offered anywhere.
func (o offers) all() solve.Set {
	all := solve.Of(0)
	for _, byCargo := range o.behind {
		for _, subtypes := range byCargo {
			all = all.Union(subtypes)
		}
	}
	return all
}

func (s *Stock) offersFor(u *Unit) offers {
	return s.subtypes.Get(u, func() offers {
		o := offers{behind: map[resolve.VehicleTypeID]*[game.MaxCargoes]solve.Set{override.NoEngine: {}}}
		var asked, dated bool
		for i, part := range u.Parts {
			if u.PartType(i).Callbacks&resolve.AnswersSubtypeText == 0 {
				continue
			}
			asked, dated = true, dated || s.mayAnswer(part.Type, part.Type, feature.Question{Callback: feature.SubtypeText}, changesInPlay)
			for _, over := range s.Catalog.Overrides(part.Type) {
				if over.HasEngine && s.engines.Has(uint32(over.Engine)) {
					o.behind[over.Engine] = new([game.MaxCargoes]solve.Set)
				}
			}
		}
		if !asked {
			return o
		}
		for engine := range o.behind {
			s.listSubtypes(u, engine, dated, &o)
		}
		return o
	})
}

// listSubtypes opens the refit window behind an engine. If the list is dated it does so as the years go by.
func (s *Stock) listSubtypes(u *Unit, engine resolve.VehicleTypeID, dated bool, o *offers) {
	const years = 5
	world, byCargo, seen := s.Catalog.NewWorld(), o.behind[engine], map[listing]bool{}
	for year := u.Year(); year == u.Year() || dated && year < lastYear(u)+years; year += years + (year-u.Year())/10 {
		world.SetDate(max(resolve.DateOf(int(year), time.January, 1), trains.Introduced(u.Type)))
		bought, _ := world.Buy(u.ID) // It has been bought before.
		v := bought.Front()
		if train, err := world.Buy(engine); err == nil {
			_ = train.Append(bought) // Both are trains.
		}
		for _, refit := range v.Refits() {
			byCargo[refit.Cargo] = byCargo[refit.Cargo].Union(solve.Of(uint32(refit.Subtype)))
			row := listing{engine, refit.Cargo, refit.Subtype, naming.SubtypeName(refit.SubtypeName)}
			if row.name != "" && !seen[row] {
				o.named, seen[row] = append(o.named, row), true
			}
		}
	}
}
