package check

import (
	"cmp"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/resolve"
)

// part is the check of one Subject, in ordinary play.
type part struct {
	*worker
	*vehicle
	*subject.Explorer
	graphs *subject.Graphs
}

// noteReached finds the Subsets that any state may show, in play or not.
func (p part) noteReached() {
	if subject.MayEnd(p.Subject, p.graphs[:], func(end subject.End) bool { return end.Is == subject.Unknown }) {
		p.unfinished, p.followed = subject.Unfollowed, false
	}
	isNew := func(end subject.End) bool { return end.Is == subject.Sprites && !p.reached[end.Subset] }
	note := func(end any) {
		if end := end.(subject.End); isNew(end) {
			p.reached[end.Subset], p.shown = true, append(p.shown, end.Subset)
		}
	}
	x := subject.Explore(p.Subject, false, p.noteSteps)
	for i, graph := range p.graphs.Layers() {
		if !subject.MayEnd(p.Subject, p.graphs[i:i+1], isNew) {
			continue
		}
		x.Walk(graph, solve.NewHunt(isNew), func(end any) {
			if x.Feasible() {
				note(end)
			}
		})
		for n := 0; x.Spent() && n < len(x.Solver.Ends(graph)); n++ {
			note(x.Solver.Ends(graph)[n])
		}
	}
}

// examine reports whether a state came to the ends that were sought, and returns its fault, or a Finding of no Kind.
type examine func(subject.Witness, *subject.Sight) (Finding, bool)

// paths calls visit for each path of some sort, until more reports false.
type paths func(more func() bool, visit func())

// where returns the paths on which all of some graphs come to suspect ends.
func (p part) where(graphs []solve.Expr, suspect func(subject.End) bool) paths {
	return func(more func() bool, visit func()) {
		for i := range graphs {
			if !subject.MayEnd(p.Subject, graphs[i:i+1], suspect) {
				return
			}
		}
		p.WalkAll(graphs, solve.NewHunt(func(end subject.End) bool { return suspect(end) && more() }), func([]any) { visit() })
	}
}

// seek reports the faults that the states on some paths show. If there are any such paths, it first asks whether they matter.
func (p part) seek(suspects paths, matter func() bool, fault examine) {
	type found struct {
		Finding
		when wording.Condition
	}
	var all []*found
	taken, moot := 0, false
	suspects(func() bool { return taken < mostPaths && !moot }, func() {
		moot = matter != nil && !matter()
		if moot {
			return
		}
		f, outcome := p.confirm(fault)
		if outcome == subject.Unsure {
			p.unfinished = cmp.Or(p.unfinished, subject.NoStateFound)
		}
		if outcome != subject.Shown || f.Kind == "" {
			return
		}
		taken++
		i := slices.IndexFunc(all, func(known *found) bool { return isSame(known.Finding, f) })
		if i < 0 {
			i, all = len(all), append(all, &found{Finding: f})
		}
		all[i].when.Add(p.Explorer)
	})
	for _, f := range all {
		f.when.Partial = f.when.Partial || taken >= mostPaths
		if !slices.ContainsFunc(p.faults, func(known Finding) bool { return isSame(known, f.Finding) }) {
			f.Vehicle, f.Condition = &p.identity, f.when.Words(p.Subject)
			p.faults = append(p.faults, f.Finding)
		}
	}
}

func isSame(a, b Finding) bool { return a.Kind == b.Kind && a.File == b.File && a.Sprite == b.Sprite }

// confirm builds a state on the path. A train that the set would not let start can be seen only in its depot.
func (p part) confirm(fault examine) (f Finding, outcome subject.Outcome) {
	stranded := false
	accept := func(w subject.Witness) (ok bool) {
		if w.Stranded() {
			stranded = true
			return false
		}
		f, ok = fault(w, w.See())
		if ok {
			f.State, f.Index = w.State()
		}
		return ok
	}
	outcome = p.Witness(accept)
	if outcome != subject.Shown && stranded {
		p.Given(func() { outcome = p.Witness(accept) }, p.InViews(solve.Of(uint32(resolve.InDepotView))))
	}
	return f, outcome
}

// placed returns an Origin, or failing that the file that the vehicle is from.
func (p part) placed(origin cargoset.Origin) cargoset.Origin {
	if env := p.unit.Type.Environment; origin.File == "" && env != nil {
		origin.File = p.set.GRFs[env.File].File
	}
	return origin
}
