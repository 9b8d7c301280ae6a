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
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/inspect/choose"
	"github.com/newgrf-go/newgrf/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/inspect/internal/states"
	"github.com/newgrf-go/newgrf/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Report is the vehicles that differ.
type Report struct {
	Vehicles []Vehicle `json:"vehicles"`
	// Compared counts those that are in both versions. Unfinished lists the ones for which it could not be told whether they are drawn differently.
	Compared   int                 `json:"compared"`
	Unfinished []choose.Unfinished `json:"unfinished"`
	// Unexamined lists the sets that are inactive and, unless [Options.Only] is given, what the others draw besides vehicles.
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

// Vehicle is one that differs, as the new version names it unless it is Removed.
type Vehicle struct {
	choose.Identity
	Status Status `json:"status"`
	// MakeUp lists, as clauses, the changes to its parts, their lengths and its cargoes.
	MakeUp  []string `json:"make_up,omitzero"`
	Changes []Change `json:"changes,omitzero"`
	// More is set if it may have more Changes than are listed.
	More bool `json:"more,omitzero"`
}

// Change is some states in which one part is drawn differently.
type Change struct {
	// Part counts from 1, and is 0 on a vehicle with only one.
	Part      int    `json:"part,omitzero"`
	Rotor     bool   `json:"rotor,omitzero"`
	Condition string `json:"condition"`
	// State is one of them, in the new version's names, and Index is the part's place in its consist, from 0.
	State choose.State `json:"state"`
	Index int          `json:"index"`
	// Contrived is set if it was found only outside ordinary play.
	Contrived bool `json:"contrived,omitzero"`
	// Before and After are what is drawn in the State for each direction, or each frame of a rotor.
	Before, After [spriteset.Directions][]resolve.Layer `json:"-"`
}

// Label returns the Condition, with the part that it is about.
func (c *Change) Label() string { return wording.Label(c.Condition, c.Rotor, c.Contrived, c.Part) }

// Options say what to compare. The zero value compares every vehicle that either version defines.
type Options struct {
	// Only, if not nil, reports whether a vehicle of either version is of interest.
	Only func(set *grf.Set, id resolve.VehicleTypeID) bool
	// Shared names the files that were loaded with both versions. What they draw besides vehicles is not Unexamined.
	Shared []string
	// Focus leaves out the states that disagree with it.
	Focus choose.Focus
	// Effort multiplies the work that is spent on a vehicle before giving up; 0 means 1.
	Effort int
	// Progress may be nil. It is called from any goroutine.
	Progress func(done, total int)
}

// comparison holds what all the vehicles' comparisons share.
type comparison struct {
	effort        int
	before, after *version
	// common is the old version's vehicles that the new one has with as many parts, and twin leads to those.
	common *states.Stock
	twin   states.Twin
	// drawn remembers which pairs of stacks gave the same pixels.
	drawn sync.Map
}

// Compare returns the differences between two sets, which should have been loaded with the same options.
func Compare(before, after *grf.Set, options Options) (*Report, error) {
	c := &comparison{effort: cmp.Or(options.Effort, 1), before: newVersion(before), after: newVersion(after)}
	pairs := match(c.before, c.after)
	c.link(pairs)
	if err := c.common.Focus(options.Focus); err != nil {
		return nil, err
	}
	pairs = slices.DeleteFunc(pairs, func(p pair) bool { return !c.before.wants(p.before, options) && !c.after.wants(p.after, options) })
	r := &Report{Vehicles: []Vehicle{}, Unfinished: []choose.Unfinished{}, Unexamined: []choose.Unexamined{}}
	for _, gap := range slices.Concat(c.before.gaps(options), c.after.gaps(options)) {
		if !slices.Contains(r.Unexamined, gap) {
			r.Unexamined = append(r.Unexamined, gap)
		}
	}
	for i, v := range parallel.Map(pairs, c.vehicle, options.Progress) {
		if pairs[i].before != nil && pairs[i].after != nil {
			r.Compared++
		}
		if v.Status != Changed || len(v.MakeUp)+len(v.Changes) > 0 {
			r.Vehicles = append(r.Vehicles, v.Vehicle)
		}
		if v.unfinished != "" {
			r.Unfinished = append(r.Unfinished, choose.Unfinished{Identity: v.Identity, Why: v.unfinished})
		}
	}
	slices.SortStableFunc(r.Vehicles, func(a, b Vehicle) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Number, b.Number)) })
	return r, nil
}

// compared is a Vehicle, whether or not it differs.
type compared struct {
	Vehicle
	unfinished string
	steps      int
}

func (c *comparison) vehicle(p pair) *compared {
	switch {
	case p.after == nil:
		return &compared{Vehicle: Vehicle{Identity: choose.Identify(p.before.Type), Status: Removed}}
	case p.before == nil:
		return &compared{Vehicle: Vehicle{Identity: choose.Identify(p.after.Type), Status: Added}}
	}
	v := &compared{Vehicle: Vehicle{Identity: choose.Identify(p.after.Type), Status: Changed, MakeUp: c.makeUp(p)}, steps: mostSteps * c.effort}
	if !p.alike() {
		return v
	}
	if (c.before.stock.Varies(p.before) || c.after.stock.Varies(p.after)) && c.before.structure(p.before.ID) != c.after.structure(p.after.ID) {
		v.unfinished = states.PartsVary
	}
	for _, subject := range c.common.Subjects(c.common.Unit(p.before.ID)) {
		(&part{comparison: c, compared: v, pair: p, Subject: subject}).compare()
	}
	if len(v.Changes) > 0 && v.unfinished != "" {
		v.More, v.unfinished = true, ""
	}
	return v
}

func (c *comparison) makeUp(p pair) (changes []string) {
	before, after := c.before.cargoes(p.before), c.after.cargoes(p.after)
	if gained := without(after, before); len(gained) > 0 {
		changes = append(changes, "it now carries "+strings.Join(gained, ", "))
	}
	if lost := without(before, after); len(lost) > 0 {
		changes = append(changes, "it no longer carries "+strings.Join(lost, ", "))
	}
	if !p.alike() {
		return append(changes, fmt.Sprintf("it is bought as %s, not %s", roles(p.after), roles(p.before)))
	}
	for i, old := range p.before.Parts {
		if length := p.after.Parts[i].Length; length != old.Length {
			changes = append(changes, fmt.Sprintf("part %d is %d/8 long, not %d/8", i+1, length, old.Length))
		}
	}
	return changes
}

func roles(u *states.Unit) string {
	if len(u.Parts) == 1 {
		return "one " + u.Parts[0].Role.String()
	}
	return fmt.Sprintf("%d parts (%v to %v)", len(u.Parts), u.Parts[0].Role, u.Parts[len(u.Parts)-1].Role)
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(some, s) })
}
