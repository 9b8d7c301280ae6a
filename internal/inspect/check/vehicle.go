package check

import (
	"cmp"
	"slices"
	"sync"

	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vehicles"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// The budgets for one part of a vehicle, at an Effort of 1.
const (
	faultSteps = 300_000
	// noteSteps is small, since running out of them loses only notes. The vehicles of a large set share allNoteSteps.
	noteSteps, allNoteSteps = 10_000, 2_000_000
	// mostPaths is how many ways to one sort of fault are tried, in search of different places in the file.
	mostPaths = 64
)

// worker checks some vehicles, one after another.
type worker struct {
	*checker
	session *vehicles.Session
	// reached holds the Subsets that some state of those vehicles may show.
	reached map[spriteset.Subset]bool
}

func (c *checker) newWorker(session *vehicles.Session) func(resolve.VehicleTypeID) *vehicle {
	return (&worker{c, session, map[spriteset.Subset]bool{}}).check
}

// vehicle is what was found of one vehicle, with all its parts.
type vehicle struct {
	unit       *vehicles.Unit
	identity   choose.Identity
	faults     []Finding
	unfinished string
	// followed is set if all the Subsets that it can show are in shown, or in that of an earlier vehicle.
	followed bool
	shown    []spriteset.Subset
	// warnings are those that need no other vehicle, and joints are judged once all are known.
	warnings []Finding
	joints   []joint
	// states counts those that were built to measure the joints.
	states int
}

func (w *worker) check(id resolve.VehicleTypeID) *vehicle {
	v := &vehicle{unit: w.stock.Unit(id), identity: choose.Identify(w.set.Catalog.VehicleType(id))}
	if v.unit == nil {
		v.unfinished = cmp.Or(w.trackless[id].Why, "it is not on sale")
		return v
	}
	v.followed = !w.stock.Varies(v.unit)
	if !v.followed {
		v.unfinished = vehicles.PartsVary
	}
	subjects := w.session.Subjects(v.unit)
	for i, s := range subjects {
		p := part{w, v, subject.Explore(s, true, faultSteps*cmp.Or(w.Effort, 1)), s.Graphs(subject.Before)}
		p.noteReached()
		p.damage()
		p.recolours()
		if !w.isOriginal(s) {
			p.undefined()
			p.missing()
		}
		if i == 0 {
			p.invisible(sync.OnceValue(func() bool { return slices.ContainsFunc(subjects, w.isVisible) }))
		}
		if p.Spent() {
			v.unfinished = subject.OverBudget
		}
		p.measureJoints()
		p.neverEmpty()
	}
	return v
}

// isOriginal reports whether a part is still one of the game's own vehicles.
// A set that only adds to its looks means it to fall back on the game's sprites.
func (c *checker) isOriginal(s subject.Subject) bool {
	t := c.set.Catalog.VehicleType(s.About().Type)
	id, ok := c.originals.FindVehicleType(t.Kind, "", t.LocalID)
	return ok && c.originals.VehicleType(id).Name == t.Name
}

// isVisible reports whether a part draws anything once it is bought.
func (c *checker) isVisible(s subject.Subject) bool {
	return shows(s, subject.BuiltViews, func(end subject.End) bool { return c.pixels.hasPixels(end.Subset) })
}

// shows reports whether ordinary play may lead, in some views, to a layer with sprites for which such reports true.
func shows(s subject.Subject, views solve.Set, such func(subject.End) bool) (found bool) {
	x := subject.Explore(s, true, noteSteps)
	x.StartFrom(nil) // States out of focus count too.
	wanted := solve.NewHunt(func(end subject.End) bool { return !found && end.Is == subject.Sprites && such(end) })
	x.Given(func() {
		for _, graph := range s.Graphs(subject.Before).Layers() {
			x.Walk(graph, wanted, func(any) { found = x.Feasible() })
		}
	}, x.InViews(views))
	return found || x.Spent()
}
