package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/inspect/choose"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/inspect/internal/states"
	"github.com/newgrf-go/newgrf/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// The budgets for one part of a vehicle, at an Effort of 1.
const (
	faultSteps = 300_000
	// noteSteps is small, since running out of them loses only notes.
	noteSteps = 10_000
	// mostPaths is how many ways to one sort of fault are tried, in search of different places in the file.
	mostPaths = 64
)

// vehicle is the check of one vehicle, with all its parts.
type vehicle struct {
	*checker
	unit       *states.Unit
	identity   choose.Identity
	faults     []Finding
	unfinished string
	// reached holds the Subsets that some state may show. It is nil if that is not known.
	reached map[spriteset.Subset]bool
}

func (c *checker) vehicle(id resolve.VehicleTypeID) *vehicle {
	v := &vehicle{checker: c, unit: c.stock.Unit(id), identity: choose.Identify(c.set.Catalog.VehicleType(id))}
	if v.unit == nil {
		v.unfinished = "it is not on sale"
		return v
	}
	if v.reached = map[spriteset.Subset]bool{}; c.stock.Varies(v.unit) {
		v.unfinished, v.reached = states.PartsVary, nil
	}
	subjects := c.stock.Subjects(v.unit)
	for _, s := range subjects {
		v.noteReached(s)
	}
	for _, s := range subjects {
		p := part{v, s.Explore(true, faultSteps*cmp.Or(c.Effort, 1))}
		p.damage()
		p.recolours()
		if !v.isOriginal(s) {
			p.undefined()
			p.missing()
		}
		if s.Part == 0 && slices.ContainsFunc(subjects, v.isVisible) {
			p.invisible()
		}
		if p.Spent() {
			v.unfinished = states.OverBudget
		}
	}
	return v
}

// isOriginal reports whether a part is still one of the game's own vehicles.
// A set that only adds to its looks means it to fall back on the game's sprites.
func (v *vehicle) isOriginal(s *states.Subject) bool {
	t := v.set.Catalog.VehicleType(v.unit.Parts[s.Part].Type)
	id, ok := v.originals.FindVehicleType(t.Kind, "", t.LocalID)
	return ok && v.originals.VehicleType(id).Name == t.Name
}

// ends returns those that any layer may come to.
func ends(s *states.Subject) (all []states.End) {
	for _, graph := range s.Graphs()[:states.PaintGraph] {
		for _, end := range solve.Ends(graph) {
			all = append(all, end.(states.End))
		}
	}
	return all
}

// isVisible reports whether a part draws anything once it is bought.
func (v *vehicle) isVisible(s *states.Subject) bool {
	return shows(s, states.BuiltViews, func(end states.End) bool { return v.pixels.hasPixels(end.Subset) })
}

// shows reports whether ordinary play may lead, in some views, to a layer with sprites for which such reports true.
func shows(s *states.Subject, views solve.Set, such func(states.End) bool) (found bool) {
	x := s.Explore(true, noteSteps)
	x.StartFrom(nil) // States out of focus count too.
	wanted := solve.NewHunt(func(end any) bool { return !found && end.(states.End).Is == states.Sprites && such(end.(states.End)) })
	x.Given(func() {
		for _, graph := range s.Graphs() {
			x.Walk(graph, wanted, func(any) { found = x.Feasible() })
		}
	}, solve.Fact{Term: s.Term(states.Knob{Kind: states.View}), Values: views})
	return found || x.Spent()
}

func (v *vehicle) noteReached(s *states.Subject) {
	if slices.ContainsFunc(s.Graphs()[:], func(n *solve.Node) bool { return slices.Contains(solve.Ends(n), any(states.End{Is: states.Unknown})) }) {
		v.unfinished, v.reached = states.Unfollowed, nil
	}
	if v.reached == nil {
		return
	}
	x := s.Explore(false, noteSteps)
	wanted := solve.NewHunt(func(end any) bool {
		return end.(states.End).Is == states.Sprites && !v.reached[end.(states.End).Subset]
	})
	for _, graph := range s.Graphs() {
		x.Walk(graph, wanted, func(end any) { v.reached[end.(states.End).Subset] = x.Feasible() })
	}
	if x.Spent() {
		for _, end := range ends(s) {
			v.reached[end.Subset] = true
		}
	}
}

// part is the check of one part, in ordinary play.
type part struct {
	*vehicle
	*states.Explorer
}

// examine reports whether a state came to the ends that were sought, and returns its fault, or a Finding of no Kind.
type examine func(*states.Witness, *states.Sight) (Finding, bool)

// seek follows the paths on which all the graphs come to suspect ends, and reports the faults that their states show.
func (p part) seek(graphs []*solve.Node, suspect func(states.End) bool, fault examine) {
	type found struct {
		Finding
		when wording.Condition
	}
	var all []*found
	paths := 0
	wanted := solve.NewHunt(func(end any) bool { return paths < mostPaths && suspect(end.(states.End)) })
	p.WalkAll(graphs, wanted, func([]any) {
		f, outcome := p.confirm(fault)
		if outcome == states.Unsure {
			p.unfinished = cmp.Or(p.unfinished, states.NoStateFound)
		}
		if outcome != states.Shown || f.Kind == "" {
			return
		}
		i := slices.IndexFunc(all, func(known *found) bool { return isSame(known.Finding, f) })
		if paths++; i < 0 {
			i, all = len(all), append(all, &found{Finding: f})
		}
		all[i].when.Add(p.Explorer)
	})
	for _, f := range all {
		f.when.Partial = f.when.Partial || paths >= mostPaths
		if !slices.ContainsFunc(p.faults, func(known Finding) bool { return isSame(known, f.Finding) }) {
			f.Vehicle, f.Condition = &p.identity, f.when.Words(p.Subject)
			p.faults = append(p.faults, f.Finding)
		}
	}
}

func isSame(a, b Finding) bool { return a.Kind == b.Kind && a.File == b.File && a.Sprite == b.Sprite }

// confirm builds a state on the path. A train that the set would not let start can be seen only in its depot.
func (p part) confirm(fault examine) (f Finding, outcome states.Outcome) {
	stranded := false
	accept := func(w *states.Witness) (ok bool) {
		if w.View == resolve.OnMap && !w.Starts() {
			stranded = true
			return false
		}
		if f, ok = fault(w, w.See()); ok {
			state := w.State()
			f.State, f.Index = &state, w.Index
		}
		return ok
	}
	if outcome = p.Witness(accept); outcome != states.Shown && stranded {
		p.Given(func() { outcome = p.Witness(accept) }, p.inView(solve.Of(uint32(resolve.InDepotView))))
	}
	return f, outcome
}

func (p part) inView(views solve.Set) solve.Fact {
	return solve.Fact{Term: p.Term(states.Knob{Kind: states.View}), Values: views}
}

func (p part) layers() []*solve.Node { return p.Graphs()[:states.PaintGraph] }

// whose returns the subject of a clause about the part.
func (p part) whose() string {
	switch {
	case p.Role() == resolve.Rotor:
		return "the rotor"
	case len(p.unit.Parts) > 1 && p.unit.Type.Kind != resolve.Aircraft:
		return fmt.Sprint("part ", p.Part+1)
	}
	return "the vehicle"
}

// placed returns an Origin, or failing that the file that the vehicle is from.
func (p part) placed(origin cargoset.Origin) cargoset.Origin {
	if env := p.unit.Type.Environment; origin.File == "" && env != nil {
		origin.File = p.set.GRFs[env.File].File
	}
	return origin
}
