// Package check finds the faults in a set without playing it.
//
// A fault is something that a player can see or that stops the set from
// working. One that depends on a vehicle's state comes with such a state, which
// has been built and looked up, and which comes up in ordinary play. A warning
// is a judgement of the pixels: it looks like a slip, but may be meant. Whatever
// is only untidy is a note.
package check

import (
	"cmp"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/coverage"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vehicles"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// Options say what to check. The zero value checks everything.
type Options struct {
	// Vehicles, if not nil, are the only ones to check. The files are then not checked for anything else.
	Vehicles []resolve.VehicleTypeID
	// Tiles are the tile types to check with those Vehicles.
	Tiles []tile.TypeID
	// VehiclesOnly leaves tile types and replaced base sprites Unexamined.
	VehiclesOnly bool
	// Focus leaves out the states that disagree with its flags.
	Focus choose.State
	// Effort multiplies the work that is spent on a vehicle before giving up; 0 means 1.
	Effort int
	// Progress may be nil. It is called from any goroutine.
	Progress func(stage string, done, total int)
}

// checker holds what all the vehicles' checks share. They only read it.
type checker struct {
	Options
	set       *grf.Set
	stock     *vehicles.Stock
	pixels    pixels
	measures  parallel.Memo[uint64, []measure] // by digest
	maps      parallel.Memo[resolve.Recolour, bool]
	loads     *loads
	originals *resolve.Catalog
	trackless map[resolve.VehicleTypeID]choose.Unfinished
	// noteSteps is the budget for the notes on one part.
	noteSteps int
	// count is of the vehicles that share the budgets.
	count int
}

// Run checks the sets as they were loaded: with their parameters, in their climate.
func Run(set *grf.Set, options Options) (*Report, error) {
	settings := set.Catalog.Settings()
	game, err := grf.Load(grf.Options{Climate: settings.Climate, Version: settings.Version})
	if err != nil {
		return nil, err
	}
	c := &checker{Options: options, set: set, stock: vehicles.NewStock(set.Catalog), originals: game.Catalog, trackless: coverage.Trackless(set)}
	if err := c.stock.Focus(options.Focus); err != nil {
		return nil, err
	}
	c.pixels = c.decodeAll()
	c.loads = c.findLoads()
	ids := options.Vehicles
	if ids == nil {
		ids = slices.AppendSeq(choose.Own(set.Catalog), maps.Keys(c.trackless))
		slices.Sort(ids)
	}
	r := &Report{Faults: []Finding{}, Warnings: []Finding{}, Notes: []Finding{}, Vehicles: len(ids), Unfinished: []choose.Unfinished{}, Unexamined: []choose.Unexamined{}}
	c.count = max(len(ids), 1)
	c.noteSteps = min(noteSteps, allNoteSteps/c.count)
	results := vehicles.Map(c.stock, ids, c.newWorker, c.stage("checking"))
	for _, v := range results {
		r.Faults = append(r.Faults, v.faults...)
		if v.unfinished != "" {
			r.Unfinished = append(r.Unfinished, choose.Unfinished{Identity: v.identity, Why: v.unfinished})
		}
	}
	r.Warnings = append(r.Warnings, c.warnings(results)...)
	c.inactive(r)
	c.tooManySpriteSets(r)
	if options.Vehicles == nil {
		c.files(r, results)
	}
	if err := c.besidesVehicles(r); err != nil {
		return nil, err
	}
	if !c.stock.Focused() {
		c.unreachable(r, results)
	}
	c.sort(r.Faults)
	c.sort(r.Warnings)
	c.sort(r.Notes)
	return r, nil
}

func (c *checker) stage(name string) func(done, total int) {
	if c.Progress == nil {
		return nil
	}
	return func(done, total int) { c.Progress(name, done, total) }
}

func (c *checker) sort(findings []Finding) {
	order := map[string]int{}
	for i, record := range c.set.GRFs {
		order[record.File] = i
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(order[a.File]-order[b.File], a.Sprite-b.Sprite)
	})
}
