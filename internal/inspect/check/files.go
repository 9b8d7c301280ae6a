package check

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/contents"
	"github.com/newgrf-go/newgrf/internal/graphs"
	"github.com/newgrf-go/newgrf/internal/raster"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file finds what can be told from the files alone.

func (c *checker) inactive(r *Report) {
	for _, record := range c.set.GRFs {
		if p := record.Problem; !record.Active && p != nil {
			place := cargoset.Origin{File: record.File, Sprite: p.Sprite}
			r.Faults = append(r.Faults, at(Inactive, place, "the game would disable the set: "+p.Reason+"; "+p.Advice))
		}
	}
}

func (c *checker) files(r *Report, results []*vehicle) {
	inUse := map[resolve.VehicleTypeID]bool{}
	for _, v := range results {
		for i := 0; v.unit != nil && i < len(v.unit.Parts); i++ {
			inUse[v.unit.Parts[i].Type] = true
		}
	}
	// The game reads a sprite only to draw it, so one with no image harms nobody until then.
	for _, id := range slices.Sorted(maps.Keys(c.pixels)) {
		if damage := c.pixels[id].damage; damage != nil && !errors.Is(damage, raster.ErrNoImage) && !r.has(DamagedPixels, c.placeOf(id)) {
			r.Faults = append(r.Faults, c.damageAt(id))
		}
	}
	for _, record := range c.set.GRFs {
		if !record.Active {
			continue
		}
		c.dropped(r, record, inUse)
		for _, set := range record.CargoSets {
			noteUndefined(r, set)
			noteDeadCases(r, set)
		}
		isNamed := c.isCopyOf(namedBy(record.CargoSets))
		r.Notes = append(r.Notes, c.runs(Unused, "no spritegroup names", record, func(s spriteset.Subset) bool { return !isNamed(s) })...)
	}
}

// dropped reports what the game ignores. An entry for vehicles that nobody can buy, such as the heading of some variants, harms nobody.
func (c *checker) dropped(r *Report, record *about.GRF, inUse map[resolve.VehicleTypeID]bool) {
	isRepeat := func(a, b contents.Dropped) bool {
		return a.Sprite == b.Sprite && a.Text == b.Text && slices.Equal(a.Vehicles, b.Vehicles)
	}
	for _, d := range slices.CompactFunc(slices.Clone(record.Dropped), isRepeat) {
		f := at(Ignored, cargoset.Origin{File: record.File, Sprite: d.Sprite}, d.Text)
		used := slices.IndexFunc(d.Vehicles, func(id resolve.VehicleTypeID) bool { return inUse[id] || !c.set.Catalog.VehicleType(id).Disabled })
		if len(d.Vehicles) > 0 {
			identity := choose.Identify(c.set.Catalog.VehicleType(d.Vehicles[max(used, 0)]))
			f.Vehicle = &identity
		}
		if d.Cause == contents.UndefinedCargoSet {
			f.Kind = Undefined
		}
		if d.Cause == contents.TooManySpriteSets {
			continue // It is reported with the faults that it causes.
		}
		if d.Cause == contents.MissingSprites || f.Kind == Undefined && (used >= 0 || d.ForTiles) {
			r.Faults = append(r.Faults, f)
		} else if !isFiller(d.Text) {
			r.Notes = append(r.Notes, f)
		}
	}
}

// tooManySpriteSets reports where a file runs out of numbers for them, and takes that for the cause of the missing sprites after it.
func (c *checker) tooManySpriteSets(r *Report) {
	for _, record := range c.set.GRFs {
		i := slices.IndexFunc(record.Dropped, func(d contents.Dropped) bool { return d.Cause == contents.TooManySpriteSets })
		if i < 0 || !record.Active {
			continue
		}
		first, caused := record.Dropped[i], false
		for i, f := range r.Faults {
			if f.Kind == NoSprite && f.File == record.File && f.Sprite > first.Sprite {
				r.Faults[i].Cause, caused = first.Text, true
			}
		}
		if caused || c.Vehicles == nil {
			r.Faults = append(r.Faults, at(Ignored, cargoset.Origin{File: record.File, Sprite: first.Sprite}, first.Text))
		}
	}
}

// isFiller reports whether words name the CargoSet that NML leaves undefined, and leads to where there is nothing to give.
func isFiller(words string) bool { return strings.Contains(words, "spritegroup 0x00") }

// noteUndefined notes a reference to nothing that no vehicle's sprites come to.
// It is an old way to make a callback fail.
func noteUndefined(r *Report, set cargoset.CargoSet) {
	targets := []cargoset.CargoSet{set}
	switch set := set.(type) {
	case *cargoset.Random:
		targets = set.Choices
	case *cargoset.Switch:
		targets = append(targets, set.Default)
		for _, c := range set.Cases {
			targets = append(targets, c.Set)
		}
		for _, term := range set.Terms {
			targets = append(targets, term.Procedure)
		}
	}
	for _, target := range targets {
		if missing, ok := target.(*cargoset.Undefined); ok && !isFiller(missing.What) && missing.Origin == graphs.OriginOf(set) && !r.has(Undefined, missing.Origin) {
			r.Notes = append(r.Notes, at(Undefined, missing.Origin, missing.What+" is not defined here, but no sprite was found to depend on it"))
			return
		}
	}
}

// noteDeadCases notes the ranges of a Switch that no value can come to.
func noteDeadCases(r *Report, set cargoset.CargoSet) {
	s, ok := set.(*cargoset.Switch)
	// NML writes a parameter into a switch as a constant, so the other ranges are for its other values.
	if !ok || len(s.Terms) == 1 && s.Terms[0].Variable == cargoset.VarAllOnes {
		return
	}
	possible := solve.Span(0, math.MaxUint32)
	if term := s.Terms[0]; len(s.Terms) == 1 && term.Division.Keep == arith.Undivided {
		possible = solve.Span(0, term.Mask)
	}
	left := possible
	for _, c := range s.Cases {
		values, why := solve.Span(c.Low, c.High), "earlier ranges cover it"
		if len(values.Intersect(possible)) == 0 {
			why = fmt.Sprint("the value is never above ", possible.Hull().High)
		}
		// A range that is upside down is how NML writes a Switch with only a default.
		if len(values) > 0 && len(values.Intersect(left)) == 0 {
			r.Notes = append(r.Notes, at(Unreachable, s.Origin, fmt.Sprintf("the range %d..%d is never taken: %s", c.Low, c.High, why)))
		}
		left = left.Minus(values)
	}
}

// namedBy returns the Subsets that some CargoSets lead to.
func namedBy(sets []cargoset.CargoSet) map[spriteset.Subset]bool {
	named := map[spriteset.Subset]bool{}
	for _, subset := range graphs.Subsets(sets...) {
		named[subset] = true
	}
	return named
}

// isCopyOf returns a test for the Subsets that look like any of some. It is NML that makes the spare copies.
func (c *checker) isCopyOf(subsets map[spriteset.Subset]bool) func(spriteset.Subset) bool {
	looks := map[look]bool{}
	for subset := range subsets {
		looks[c.pixels.look(subset)] = true
	}
	return func(subset spriteset.Subset) bool { return looks[c.pixels.look(subset)] }
}

// unreachable notes the sprites that a vehicle's CargoSets lead to, but that no state of any vehicle shows.
func (c *checker) unreachable(r *Report, results []*vehicle) {
	followed, reached := map[resolve.VehicleTypeID]bool{}, map[spriteset.Subset]bool{}
	for _, v := range results {
		for _, subset := range v.shown {
			reached[subset] = true
		}
		for i := 0; v.followed && i < len(v.unit.Parts); i++ {
			followed[v.unit.Parts[i].Type] = true
		}
	}
	roots := map[bool][]cargoset.CargoSet{}
	for id := range c.set.Catalog.VehicleTypes() {
		for _, o := range c.set.Catalog.Overrides(id) {
			roots[followed[id]] = append(roots[followed[id]], o.Set)
		}
	}
	ofFollowed, ofOthers := namedBy(roots[true]), namedBy(roots[false])
	maps.Copy(reached, ofOthers)
	mayShow := c.isCopyOf(reached)
	for _, record := range c.set.GRFs {
		notes := c.runs(Unreachable, "with these parameters and cargoes, no state shows", record, func(s spriteset.Subset) bool {
			return ofFollowed[s] && !mayShow(s)
		})
		r.Notes = append(r.Notes, notes...)
	}
}

// runs returns a note for each run of consecutive sprites in a file's sprite sets for which such reports true.
func (c *checker) runs(kind Kind, words string, record *about.GRF, such func(spriteset.Subset) bool) (notes []Finding) {
	last := 0
	for _, r := range record.Ranges {
		if !such(r.Subset) {
			continue
		}
		place := c.placeOf(r.First)
		if len(notes) == 0 || place.Sprite != last+1 {
			notes = append(notes, at(kind, place, ""))
		}
		note := &notes[len(notes)-1]
		last = place.Sprite + int(r.Count) - 1
		for n := place.Sprite; n <= last; n++ {
			note.Sprites = append(note.Sprites, n)
		}
		note.Cause = words + " some sprites"
		note.Text = fmt.Sprintf("%s sprites %d to %d", words, note.Sprite, last)
		if last == note.Sprite {
			note.Text = words + " this sprite"
		}
	}
	return notes
}
