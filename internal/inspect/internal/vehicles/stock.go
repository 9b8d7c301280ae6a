// Package vehicles makes a [subject.Subject] of each part of a vehicle.
//
// It answers each [feature.Quantity] that a graph reads with a constant, a knob
// or a formula over knobs, and builds a [state.State] from the values that a path
// leaves to those. Package trains finds the rest of the train.
package vehicles

import (
	"slices"

	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/trains"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/resolve"
)

// Unit is a vehicle as it is bought.
type Unit = trains.Unit

// Stock is the vehicles of a Catalog, and perhaps those of a later version of it. It is safe for concurrent use.
type Stock struct {
	*trains.Stock
	// after is nil unless two versions are compared. types then gives its number for each type that both have.
	after *trains.Stock
	types map[resolve.VehicleTypeID]resolve.VehicleTypeID

	focus []narrowing
	// engines are those on sale. railTypes and cargoes hold all that a vehicle in a train can have.
	engines, railTypes, cargoes solve.Set
	topSpeed                    uint16

	tables   parallel.Memo[tableKey, *table]
	contents parallel.Memo[string, *table]
	flips    parallel.Memo[*Unit, bool]
	subtypes parallel.Memo[*Unit, offers]
	changes  parallel.Memo[int, causes]
	names    parallel.Memo[namesKey, string]
}

// NewStock returns the Stock of a Catalog.
func NewStock(catalog *resolve.Catalog) *Stock {
	s := &Stock{Stock: trains.NewStock(catalog)}
	s.survey()
	return s
}

// Compared returns a Stock whose Subjects have two Versions. types pairs the
// vehicles and parts that are alike in both, and trains are made only of those.
func Compared(before, after *Stock, types map[resolve.VehicleTypeID]resolve.VehicleTypeID, isCommon func(resolve.VehicleTypeID) bool) *Stock {
	common := *before.Stock
	common.Rail = slices.DeleteFunc(slices.Clone(common.Rail), func(id resolve.VehicleTypeID) bool { return !isCommon(id) })
	s := &Stock{Stock: &common, after: after.Stock, types: types}
	s.survey()
	return s
}

func (s *Stock) survey() {
	var engines, types, cargoes []uint32
	for _, id := range s.Rail {
		if t := s.Catalog.VehicleType(id); !t.Wagon {
			engines, s.topSpeed = append(engines, uint32(id)), max(s.topSpeed, t.TopSpeed)
		}
	}
	for id, t := range s.Catalog.VehicleTypes() {
		if _, paired := s.types[id]; t.Kind == resolve.Train && (paired || s.after == nil) {
			types, cargoes = append(types, uint32(id)), append(cargoes, uint32(t.Cargo))
		}
	}
	for slot := range s.Catalog.Cargoes() {
		cargoes = append(cargoes, uint32(slot))
	}
	s.engines, s.railTypes, s.cargoes = solve.Of(engines...), solve.Of(types...), solve.Of(cargoes...)
}

func (s *Stock) catalog(v subject.Version) *resolve.Catalog {
	if v == subject.After {
		return s.after.Catalog
	}
	return s.Catalog
}

func (s *Stock) typeIn(v subject.Version, id resolve.VehicleTypeID) resolve.VehicleTypeID {
	if v == subject.After {
		return s.types[id]
	}
	return id
}

func (s *Stock) unitIn(v subject.Version, u *Unit) *Unit {
	if v == subject.After {
		return s.after.Unit(s.types[u.ID])
	}
	return u
}

func (s *Stock) cargoIn(v subject.Version, slot uint32) uint32 {
	label := s.Catalog.Cargo(resolve.CargoType(slot)).Label
	if s.catalog(v).Cargo(resolve.CargoType(slot)).Label == label {
		return slot
	}
	found, _ := s.catalog(v).FindCargo(label)
	return uint32(found)
}

func (s *Stock) trackIn(v subject.Version, kind resolve.Kind, id uint32) uint32 {
	own, theirs := s.Catalog.Tracks(kind), s.catalog(v).Tracks(kind)
	if int(id) >= len(own) || int(id) < len(theirs) && theirs[id].Label == own[id].Label {
		return id
	}
	found, _ := s.catalog(v).FindTrack(kind, own[id].Label)
	return uint32(found)
}

// Session holds what has been solved for some vehicles, of which others may
// share a great deal. It belongs to one goroutine.
type Session struct {
	stock  *Stock
	solver *solve.Solver
	// analyser has reader for its Unknowns.
	analyser *eval.Analyser
	reader   reader
	shared   map[context]*shared
	byCargo  map[tableKey][]symbolic.Arm
	derived  map[*symbolic.Node]causes
	// world is for vehicles that are made only to be read.
	world *resolve.World
	depot *trains.Depot
}

// NewSession returns an empty Session.
func (s *Stock) NewSession() *Session {
	n := &Session{
		stock: s, solver: solve.NewSolver(), world: s.Catalog.NewWorld(), depot: s.NewDepot(),
		shared: map[context]*shared{}, byCargo: map[tableKey][]symbolic.Arm{},
		derived: map[*symbolic.Node]causes{},
	}
	n.analyser = eval.NewAnalyser(s.rules(), n.solver.Pool, &n.reader)
	return n
}

func (s *Stock) rules() *eval.Rules { return &eval.Rules{Version: uint8(s.Catalog.Settings().Version)} }

// Map returns what workers make of each job, using every processor. Jobs that are next
// to one another share a worker and its Session. Which do so depends only on how many there
// are, so the results are the same on every machine. progress may be nil.
func Map[Job, Result any](s *Stock, jobs []Job, newWorker func(*Session) func(Job) Result, progress func(done, total int)) []Result {
	// fullSession is in a Pool's Steps, and keeps a Session to some hundreds of megabytes.
	const batches, fullSession = 16, 1 << 25
	return parallel.MapBatches(jobs, len(jobs)/batches+1, func() func(Job) Result {
		var session *Session
		var work func(Job) Result
		return func(job Job) Result {
			if session == nil || session.solver.Steps > fullSession {
				session = s.NewSession()
				work = newWorker(session)
			}
			return work(job)
		}
	}, progress)
}

func cargoSet(mask resolve.CargoMask) solve.Set {
	var slots []uint32
	for cargo := range mask.All() {
		slots = append(slots, uint32(cargo))
	}
	return solve.Of(slots...)
}

// lastYear is as far as ordinary play goes.
func lastYear(u *Unit) uint32 { return min(max(u.Year()+100, 2200), feature.Year.Most) }

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
