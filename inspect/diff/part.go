package diff

import (
	"cmp"
	"slices"

	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/inspect/internal/states"
	"github.com/newgrf-go/newgrf/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// The budgets, at an Effort of 1.
const (
	// mostSteps is for a vehicle with all its parts. Once it is known to differ, it has at most furtherSteps left.
	mostSteps, furtherSteps = 200_000, 30_000
	// mostPairs and mostChanges are for each part.
	mostPairs, mostChanges = 200_000, 24
	// mostPaths is how many ways to one change go into its condition.
	mostPaths = 64
)

// part is the comparison of one part of a vehicle.
type part struct {
	*comparison
	*compared
	*states.Subject
	pair  pair
	found []*found
}

type found struct {
	Change
	graph int
	ends  any
	paths int
	when  wording.Condition
}

// appearance is an End by its content.
type appearance struct {
	is               states.EndKind
	sprites, colours digest
	mirrored         bool
}

func (v *version) appearance(part resolve.Part, graph int, end states.End) appearance {
	t := v.set.Catalog.VehicleType(part.Type)
	builtIn := t.BuiltIn.Front
	if t.BuiltIn.Only && part.Mirrored {
		builtIn = t.BuiltIn.Rear
	}
	switch {
	case end.Is == states.Unknown:
		return appearance{is: states.Unknown, sprites: v.structure(part.Type)}
	case graph == states.PaintGraph:
		return appearance{colours: v.maps(states.Maps(v.set.Catalog.Numbering(), t, end))}
	case end.Is == states.Sprites:
		return appearance{sprites: v.subset(end.Subset), colours: v.maps(end.Recolour, 1), mirrored: part.Mirrored}
	case graph > 0:
		return appearance{}
	case end.Is == states.BuiltInFull:
		builtIn.Empty.First += spriteset.SpriteID(builtIn.Full)
	}
	return appearance{sprites: v.subset(builtIn.Empty), mirrored: builtIn.Reversed}
}

func (p *part) compare() {
	old, latest := p.Graphs(), p.GraphsIn(p.twin)
	var differences states.Graphs
	for i := range differences {
		byContent := func(v *version, u *states.Unit, graph *solve.Node) *solve.Node {
			return p.Then(graph, func(end any) *solve.Node { return p.End(v.appearance(u.Parts[p.Part], i, end.(states.End))) })
		}
		var whole bool
		differences[i], whole = p.Differences(byContent(p.before, p.pair.before, old[i]), byContent(p.after, p.pair.after, latest[i]), mostPairs*p.effort)
		if !whole {
			p.unfinished = states.OverBudget
		}
	}
	if differences == (states.Graphs{}) {
		return
	}
	for _, ordinary := range []bool{true, false} {
		x := p.Explore(ordinary, p.steps)
		x.Given(func() {
			for i, graph := range differences {
				p.search(x, i, graph, !ordinary)
			}
		}, p.commonCargoes()...)
		p.steps = x.Steps
	}
	for _, f := range p.found {
		f.when.Partial = f.when.Partial || p.steps < 0
		f.Condition = p.withFacings(f.when.Words(p.Subject), &f.Change)
		if !slices.ContainsFunc(p.Changes, func(c Change) bool { return c.Part == f.Part && c.Condition == f.Condition && c.State == f.State }) {
			p.Changes = append(p.Changes, f.Change)
		}
	}
}

func (p *part) commonCargoes() []solve.Fact {
	cargo, carried := p.Term(states.Knob{Kind: states.Cargo}), p.after.cargoes(p.pair.after)
	values := solve.Set{cargo.Bounds}
	for slot := range p.pair.before.Cargoes().All() {
		if cargo.IsKnob() && !slices.Contains(carried, p.before.set.Catalog.Cargo(slot).Label.String()) {
			values = values.Minus(solve.Of(uint32(slot)))
		}
	}
	if len(cargo.Possible.Minus(values)) == 0 {
		return nil
	}
	return []solve.Fact{{Term: cargo, Values: values}}
}

// search follows the ways in which one graph differs. Each pair of ends is one Change.
func (p *part) search(x *states.Explorer, graph int, differences *solve.Node, contrived bool) {
	known := func(ends any) *found {
		if i := slices.IndexFunc(p.found, func(f *found) bool { return f.graph == graph && f.ends == ends }); i >= 0 {
			return p.found[i]
		}
		return nil
	}
	wanted := solve.NewHunt(func(ends any) bool {
		f := known(ends)
		p.More = p.More || f == nil && len(p.found) >= mostChanges*p.effort
		return f == nil && len(p.found) < mostChanges*p.effort || f != nil && !contrived && f.paths < mostPaths
	})
	unsure := map[any]string{}
	x.Walk(differences, wanted, func(ends any) {
		f := known(ends)
		if f == nil {
			change, why := p.confirm(x, graph)
			if pair := ends.([2]any); pair[0].(appearance).is == states.Unknown || pair[1].(appearance).is == states.Unknown {
				p.unfinished = states.Unfollowed
			}
			if change == nil {
				unsure[ends] = cmp.Or(unsure[ends], why)
				return
			}
			f = &found{Change: *change, graph: graph, ends: ends}
			f.Contrived, p.found = contrived, append(p.found, f)
			x.Steps = min(x.Steps, furtherSteps*p.effort)
		} else if !x.Feasible() {
			return
		}
		f.when.Add(x)
		f.paths++
		f.when.Partial = f.when.Partial || f.paths >= mostPaths
	})
	if !contrived {
		return // The search of all states has the last word.
	}
	for ends, why := range unsure {
		if known(ends) == nil {
			p.unfinished = cmp.Or(p.unfinished, why)
		}
	}
	if x.Spent() && wanted.Remains(differences) {
		p.unfinished = states.OverBudget
	}
}
