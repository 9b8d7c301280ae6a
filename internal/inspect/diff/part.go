package diff

import (
	"cmp"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// budget is how much work goes into one vehicle.
type budget struct {
	// mostSteps is for all its parts. Once it is known to differ, it has at most furtherSteps left.
	mostSteps, furtherSteps int
	// mostPairs and mostChanges are for each part.
	mostPairs, mostChanges int
}

// newBudget gives each vehicle of a very large set less, since one edit there can reach thousands.
func newBudget(vehicles, effort int) budget {
	const steps, furtherSteps, pairs, changes, fullFor = 200_000, 30_000, 200_000, 24, 400
	share := func(n int) int { return n * fullFor / max(vehicles, fullFor) * effort }
	return budget{share(steps), share(furtherSteps), share(pairs), changes * effort}
}

// mostPaths is how many ways to one change go into its condition.
const mostPaths = 64

// part is the comparison of one Subject.
type part struct {
	*worker
	*compared
	pair    pair
	subject subject.Subject
	// resized is set if its length is already known to differ.
	resized bool
	// graphs are those of both Versions, with appearances for their ends.
	graphs [2]subject.Graphs
	found  []*found
}

type found struct {
	Change
	// prefix says what differs, where a picture does not.
	prefix   string
	question int
	ends     [2]any
	paths    int
	when     wording.Condition
}

// appearance is an End by its content.
type appearance struct {
	// unknown tells the Versions apart, so that one Unknown never equals the other.
	unknown          int
	sprites, colours digest
	mirrored         bool
	value            uint16
}

func (c *comparison) appearance(of subject.Version, end subject.End) appearance {
	v := [...]*version{c.before, c.after}[of]
	switch end.Is {
	case subject.Unknown:
		return appearance{unknown: 1 + int(of)}
	case subject.Painted:
		return appearance{colours: v.maps(end.Recolour, int(end.Maps))}
	case subject.Sprites, subject.BuiltIn:
		return appearance{sprites: v.subset(end.Subset), colours: v.maps(end.Recolour, 1), mirrored: end.Mirrored}
	}
	return appearance{value: end.Value}
}

func (p *part) byContent(of subject.Version) (graphs subject.Graphs) {
	for i, graph := range p.subject.Graphs(of) {
		graphs[i] = p.content(of, graph)
	}
	return graphs
}

// content returns a graph with appearances for its ends. Vehicles share many graphs, and more ends.
func (p *part) content(of subject.Version, graph solve.Expr) solve.Expr {
	solver := p.subject.Solver()
	content, known := p.contents[of][graph]
	switch {
	case known, graph.IsConstant():
		return content
	case graph.Is(symbolic.Yield):
		content = solver.End(p.appearance(of, graph.Node.Label.(subject.End)))
	default:
		content = solver.Then(graph, func(end solve.Expr) solve.Expr { return p.content(of, end) })
	}
	p.contents[of][graph] = content
	return content
}

// compare searches the states of which some Facts are true.
func (p *part) compare(common []solve.Fact) {
	p.graphs = [2]subject.Graphs{p.byContent(subject.Before), p.byContent(subject.After)}
	if p.resized {
		p.graphs[subject.After][subject.Length] = p.graphs[subject.Before][subject.Length]
	}
	if p.graphs[subject.Before] == p.graphs[subject.After] {
		return
	}
	isUnknown := func(end subject.End) bool { return end.Is == subject.Unknown }
	if subject.MayEnd(p.subject, p.subject.Graphs(subject.Before)[:], isUnknown) && p.isWrittenAlike(p.pair) {
		return
	}
	var differences subject.Graphs
	for i := range differences {
		var whole bool
		differences[i], whole = p.subject.Solver().Differences(p.graphs[subject.Before][i], p.graphs[subject.After][i], p.mostPairs)
		if !whole {
			p.unfinished = subject.OverBudget
		}
	}
	for _, ordinary := range []bool{true, false} {
		x := subject.Explore(p.subject, ordinary, p.steps)
		x.Given(func() {
			for i, graph := range differences {
				p.search(x, i, graph)
			}
		}, common...)
		p.steps = x.Steps
	}
	for _, f := range p.found {
		f.when.Partial = f.when.Partial || p.steps < 0
		f.Condition = withPrefix(f.prefix, f.when.Words(p.subject))
		if !slices.ContainsFunc(p.Changes, func(c Change) bool {
			return c.Part == f.Part && c.Condition == f.Condition && maps.Equal(c.State, f.State)
		}) {
			f.What = p.edit(f.Before[:], f.After[:])
			p.Changes = append(p.Changes, f.Change)
		}
	}
}

func withPrefix(prefix, condition string) string {
	switch {
	case prefix == "":
		return condition
	case condition == wording.Always:
		return prefix
	}
	return prefix + ": " + condition
}

// search follows the ways in which the answers to one question differ. Each pair of ends is one Change.
func (p *part) search(x *subject.Explorer, question int, differences solve.Expr) {
	known := func(ends [2]any) *found {
		if i := slices.IndexFunc(p.found, func(f *found) bool { return f.question == question && f.ends == ends }); i >= 0 {
			return p.found[i]
		}
		return nil
	}
	wanted := solve.NewHunt(func(ends [2]any) bool {
		f := known(ends)
		p.More = p.More || f == nil && len(p.found) >= p.mostChanges
		return f == nil && len(p.found) < p.mostChanges || f != nil && x.Ordinary && f.paths < mostPaths
	})
	unsure := map[[2]any]string{}
	x.Walk(differences, wanted, func(end any) {
		ends := end.([2]any)
		f := known(ends)
		if f == nil {
			var why string
			f, why = p.confirm(x, question, ends)
			unsure[ends] = cmp.Or(unsure[ends], why)
			if f == nil {
				return
			}
			p.found, x.Steps = append(p.found, f), min(x.Steps, p.furtherSteps)
		} else if !x.Feasible() {
			return
		}
		f.when.Add(x)
		f.paths++
		f.when.Partial = f.when.Partial || f.paths >= mostPaths
	})
	if x.Ordinary {
		return // The search of all states has the last word.
	}
	for ends, why := range unsure {
		if known(ends) == nil {
			p.unfinished = max(p.unfinished, why)
		}
	}
	if x.Spent() && wanted.Remains(differences) {
		p.unfinished = subject.OverBudget
	}
}
