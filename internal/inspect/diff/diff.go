// Package diff finds the states in which two versions of a set look different.
//
// It compares what is drawn. Sprites, CargoSets and vehicles may be reordered
// or renumbered, and a test written another way, without that being a
// difference; one pixel in one state is. The two versions' graphs are followed
// together, so no state is left out, and each difference is confirmed by
// drawing its state in both.
package diff

import (
	"cmp"
	"slices"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/tiles"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vehicles"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/internal/nml"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// Report is the vehicles, tile types and replaced base sprites that differ.
type Report struct {
	Vehicles    []Vehicle     `json:"vehicles"`
	Tiles       []Vehicle     `json:"tiles"`
	BaseSprites []BaseSprites `json:"base_sprites"`
	Icons       []Icon        `json:"icons"`
	// Details are of vehicles in both versions, whether or not they are among the Vehicles.
	Details []Details `json:"details"`
	// Compared counts those that are in both versions. Unfinished lists the ones for which it could not be told whether they are drawn differently.
	Compared            int                 `json:"compared"`
	TilesCompared       int                 `json:"tiles_compared"`
	BaseSpritesCompared int                 `json:"base_sprites_compared"`
	Unfinished          []choose.Unfinished `json:"unfinished"`
	// Unexamined lists the sets that are inactive and, unless [Options.Only] is given, what else the others draw.
	Unexamined []choose.Unexamined `json:"unexamined"`
}

// Status says how a vehicle differs.
type Status string

// The statuses.
const (
	Added   Status = "added"
	Removed Status = "removed"
	Changed Status = "changed"
)

// Vehicle is one that differs, or a tile type, as the new version names it unless it is Removed.
type Vehicle struct {
	choose.Identity
	Status Status `json:"status"`
	// MakeUp lists, as clauses, the changes to its parts, their lengths, its cargoes, its liveries and its place in the depot.
	MakeUp  []string `json:"make_up,omitzero"`
	Changes []Change `json:"changes,omitzero"`
	// More is set if it may have more Changes than are listed.
	More bool `json:"more,omitzero"`
}

// Change is some states in which one part is drawn differently.
type Change struct {
	// Part counts from 1, and is 0 on a vehicle with only one.
	Part  int  `json:"part,omitzero"`
	Rotor bool `json:"rotor,omitzero"`
	// What says what was done to its pictures, as in "moved by (1, 0)". It is empty if only its length differs.
	What      string `json:"what,omitzero"`
	Condition string `json:"condition"`
	// State is one of them, in the new version's names, and Index is the part's place in its consist, from 0.
	State choose.State `json:"state"`
	Index int          `json:"index"`
	// Contrived is set if it was found only outside ordinary play.
	Contrived bool `json:"contrived,omitzero"`
	// Sources are where the new version's sprites come from, once [Report.Name] has found them.
	Sources []nml.Place `json:"sources,omitzero"`
	// Before and After are what is drawn in the State for each direction, or each frame of a rotor.
	Before, After [spriteset.Directions][]resolve.Layer `json:"-"`
	// pictures are a tile's, before and after. Its layers are only the first sprite that differs.
	pictures [2]tiles.Picture
}

// Label returns the Condition, with the part that it is about.
func (c *Change) Label() string { return wording.Label(c.Condition, c.Rotor, c.Contrived, c.Part) }

// Caption says what has changed, and then when.
func (c *Change) Caption() string {
	switch label := c.Label(); {
	case c.What == "":
		return label
	case label == wording.Always:
		return c.What
	default:
		return c.What + " — " + label
	}
}

// Name gives each Change the Source of each layer of the new version.
func (r *Report) Name(after *grf.Set, sources *nml.Sources) {
	for _, v := range slices.Concat(r.Vehicles, r.Tiles) {
		for i := range v.Changes {
			c := &v.Changes[i]
			for _, layer := range c.After[0] {
				if source := sources.Of(after, layer.Sprite); source != (nml.Place{}) {
					c.Sources = append(c.Sources, source)
				}
			}
		}
	}
}

// Options say what to compare. The zero value compares every vehicle that either version defines.
type Options struct {
	// Only, if not nil, reports whether a vehicle of either version is of interest.
	Only func(set *grf.Set, id resolve.VehicleTypeID) bool
	// OnlyTiles goes with Only. If it is nil, no tile type is then of interest.
	OnlyTiles func(set *grf.Set, id tile.TypeID) bool
	// VehiclesOnly leaves tile types and other replaced base sprites Unexamined.
	VehiclesOnly bool
	// Shared names the files that were loaded with both versions. What they draw besides vehicles is not Unexamined.
	Shared []string
	// Focus leaves out the states that disagree with its flags.
	Focus choose.State
	// Effort multiplies the work that is spent on a vehicle before giving up; 0 means 1.
	Effort int
	// Progress may be nil. It is called from any goroutine.
	Progress func(done, total int)
}

// comparison holds what all the vehicles' comparisons share.
type comparison struct {
	budget
	before, after *version
	// common is the old version's vehicles that the new one has with as many parts, and types gives the new numbers of those; oldTypes goes back.
	common          *vehicles.Stock
	types, oldTypes map[resolve.VehicleTypeID]resolve.VehicleTypeID
	// drawn remembers which pairs of stacks gave the same pixels.
	drawn parallel.Memo[[2][resolve.MaxLayers]resolve.Layer, bool]
}

// Compare returns the differences between two sets, which should have been loaded with the same options.
func Compare(before, after *grf.Set, options Options) (*Report, error) {
	c := &comparison{before: newVersion(before), after: newVersion(after)}
	pairs := match(c.before, c.after)
	c.link(pairs)
	if err := c.common.Focus(options.Focus); err != nil {
		return nil, err
	}
	pairs = slices.DeleteFunc(pairs, func(p pair) bool { return !c.before.wants(p.before, options) && !c.after.wants(p.after, options) })
	r := &Report{Vehicles: []Vehicle{}, Tiles: []Vehicle{}, BaseSprites: []BaseSprites{}, Icons: []Icon{}, Details: []Details{}, Unfinished: []choose.Unfinished{}, Unexamined: []choose.Unexamined{}}
	for _, gap := range slices.Concat(c.before.gaps(options), c.after.gaps(options)) {
		if !slices.Contains(r.Unexamined, gap) {
			r.Unexamined = append(r.Unexamined, gap)
		}
	}
	for i, v := range c.compareAll(pairs, options) {
		if pairs[i].before != nil && pairs[i].after != nil {
			r.Compared++
		}
		if v.Status != Changed || len(v.MakeUp)+len(v.Changes) > 0 {
			r.Vehicles = append(r.Vehicles, v.Vehicle)
		}
		if len(v.details) > 0 {
			r.Details = append(r.Details, Details{v.Identity, v.details})
		}
		if v.unfinished != "" {
			r.Unfinished = append(r.Unfinished, choose.Unfinished{Identity: v.Identity, Why: v.unfinished})
		}
	}
	for _, v := range slices.Concat(c.before.trackless(options), c.after.trackless(options)) {
		if !slices.Contains(r.Unfinished, v) {
			r.Unfinished = append(r.Unfinished, v)
		}
	}
	slices.SortStableFunc(r.Vehicles, func(a, b Vehicle) int { return a.Compare(b.Identity) })
	slices.SortStableFunc(r.Details, func(a, b Details) int { return a.Compare(b.Identity) })
	return r, c.besidesVehicles(r, options)
}

// compareAll gives a second try to those that ran out of their share of steps, if sharing among them alone gives each more.
func (c *comparison) compareAll(pairs []pair, options Options) []*compared {
	effort := cmp.Or(options.Effort, 1)
	c.budget = newBudget(len(pairs), effort)
	all := vehicles.Map(c.common, pairs, c.newWorker, options.Progress)
	var again []pair
	var indices []int
	for i, v := range all {
		if v.unfinished == subject.OverBudget {
			again, indices = append(again, pairs[i]), append(indices, i)
		}
	}
	// What is left is the hardest, and is likelier to use all that it is given.
	const thrift = 4
	if larger := newBudget(thrift*len(again), effort); larger.mostSteps > 2*c.mostSteps {
		c.mostSteps, c.mostPairs = larger.mostSteps, larger.mostPairs
		for i, v := range vehicles.Map(c.common, again, c.newWorker, nil) {
			all[indices[i]] = v
		}
	}
	return all
}

// compared is a Vehicle, whether or not it differs.
type compared struct {
	Vehicle
	details    []string
	unfinished string
	steps      int
}

// worker compares some vehicles, one after another.
type worker struct {
	*comparison
	session *vehicles.Session
	// contents has each graph of either Version with appearances for its ends.
	contents [2]map[solve.Expr]solve.Expr
}

func (c *comparison) newWorker(session *vehicles.Session) func(pair) *compared {
	return (&worker{c, session, [2]map[solve.Expr]solve.Expr{{}, {}}}).vehicle
}

func (w *worker) vehicle(p pair) *compared {
	switch {
	case p.after == nil:
		return &compared{Vehicle: Vehicle{Identity: choose.Identify(p.before.Type), Status: Removed}}
	case p.before == nil:
		return &compared{Vehicle: Vehicle{Identity: choose.Identify(p.after.Type), Status: Added}}
	}
	v := &compared{Vehicle: Vehicle{Identity: choose.Identify(p.after.Type), Status: Changed, MakeUp: w.makeUp(p)}, steps: w.mostSteps}
	offered, renamed := w.liveries(p)
	v.MakeUp, v.details = append(v.MakeUp, offered...), append(w.details(p), renamed...)
	if !p.alike() {
		return v
	}
	if (w.before.stock.Varies(p.before) || w.after.stock.Varies(p.after)) && !w.isWrittenAlike(p) {
		v.unfinished = vehicles.PartsVary
	}
	w.compareRoom(p, v)
	for _, s := range w.session.Subjects(p.before) {
		i := s.About().Part - 1
		c := &part{worker: w, compared: v, pair: p, subject: s, resized: p.before.Parts[i].Length != p.after.Parts[i].Length}
		c.compare(w.commonCargoes(s, p))
	}
	if len(v.Changes) > 0 && v.unfinished != "" {
		v.More, v.unfinished = true, ""
	}
	return v
}

// commonCargoes returns the Fact that a vehicle has a cargo which it can carry in both versions, unless that goes without saying.
func (c *comparison) commonCargoes(s subject.Subject, p pair) []solve.Fact {
	lost := without(c.before.cargoes(p.before), c.after.cargoes(p.after))
	cargo := s.Knob(feature.CargoSlot)
	values := s.Domain(cargo, false)
	for slot := range p.before.Cargoes.All() {
		if slices.Contains(lost, c.before.set.Catalog.Cargo(slot).Label.String()) {
			values = values.Minus(solve.Of(uint32(slot)))
		}
	}
	if len(lost) == 0 || len(values) == 0 {
		return nil
	}
	return []solve.Fact{{Term: cargo, Values: values}}
}
