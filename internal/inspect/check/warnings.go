package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/graphs"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// drawing is one look of a vehicle, with all the copies of it in one file.
type drawing struct {
	kind resolve.Kind
	// Subset is the first of the copies.
	spriteset.Subset
	copies []spriteset.Subset
	// owner is one of the checked vehicles that has it, or nil.
	owner *vehicle
	// turns is set if its sprites are the directions of a vehicle on the map.
	turns bool
}

// warnings judges the pixels. All but those of lengths and loads hold in any
// state, so they take in the sprites for cargoes and climates that this game lacks.
func (c *checker) warnings(results []*vehicle) []Finding {
	drawings := c.drawings(results)
	all := slices.Concat(c.misaligned(drawings), c.jumps(drawings), c.strays(drawings))
	switch {
	case c.Vehicles != nil:
		all = slices.DeleteFunc(all, func(f Finding) bool { return f.Vehicle == nil })
		all = append(all, c.tileWarnings(c.Tiles)...)
	case !c.VehiclesOnly:
		all = slices.Concat(all, c.otherStrays(), c.tileWarnings(exhibit.Own(c.set.Tiles)))
	}
	for _, v := range results {
		all = append(all, v.warnings...)
	}
	return merged(append(all, c.wrongLengths(results)...))
}

// drawings returns those that any CargoSet names, in the order of the files.
func (c *checker) drawings(results []*vehicle) (all []*drawing) {
	owners, onMap := c.owners(results), c.onMap()
	for _, record := range c.set.GRFs {
		named, known := namedBy(record.CargoSets), map[look]*drawing{}
		for _, r := range record.Ranges {
			if !record.Active || !named[r.Subset] {
				continue
			}
			l := c.pixels.look(r.Subset)
			d := known[l]
			if d == nil || d.Count != r.Count || d.kind != r.Kind {
				d = &drawing{kind: r.Kind, Subset: r.Subset}
				known[l], all = d, append(all, d)
			}
			d.copies, d.owner = append(d.copies, r.Subset), cmp.Or(d.owner, owners[r.Subset])
			d.turns = d.turns || onMap[r.Subset] && c.hasViews(r.Subset)
		}
	}
	return all
}

// owners gives each Subset a vehicle that shows it, or failing that one whose CargoSets lead to it.
func (c *checker) owners(results []*vehicle) map[spriteset.Subset]*vehicle {
	owners := map[spriteset.Subset]*vehicle{}
	own := func(v *vehicle, subsets []spriteset.Subset) {
		for _, subset := range subsets {
			owners[subset] = cmp.Or(owners[subset], v)
		}
	}
	for _, v := range results {
		own(v, v.shown)
	}
	var seen graphs.Validator
	for _, v := range results {
		first := len(seen.Sprites)
		for i := 0; v.unit != nil && i < len(v.unit.Parts); i++ {
			for _, o := range c.set.Catalog.Overrides(v.unit.Parts[i].Type) {
				_ = seen.Validate(o.Set) // The Catalog has done so already.
			}
		}
		for _, set := range seen.Sprites[first:] {
			own(v, slices.Concat(set.Loaded, set.Loading))
		}
	}
	return owners
}

// hasViews tells the directions of a vehicle from a lamp, or from a purchase sprite that is padded out.
func (c *checker) hasViews(subset spriteset.Subset) bool {
	drawn := slices.DeleteFunc(spritesOf(subset), func(id spriteset.SpriteID) bool { return c.outline(id).Empty() })
	return len(drawn) >= 3 && (subset.Count >= spriteset.Directions || subset.Count == spriteset.Directions/2)
}

// warn returns a warning about some sprites of a drawing, counted from 0, in all its copies.
func (c *checker) warn(kind Kind, d *drawing, text string, sprites ...int) Finding {
	var ids []spriteset.SpriteID
	for _, subset := range d.copies {
		for _, i := range sprites {
			ids = append(ids, subset.First+spriteset.SpriteID(i))
		}
	}
	f := c.about(kind, text, ids...)
	f.Pixels = c.digestOf(ids[0])
	if d.owner != nil {
		f.Vehicle = &d.owner.identity
	}
	return f
}

// view names one sprite of a drawing.
func (d *drawing) view(sprite int) string {
	direction := spriteset.Direction(sprite)
	switch {
	case !d.turns || sprite >= spriteset.Directions:
		return "the sprite"
	case d.Count < spriteset.Directions:
		return fmt.Sprintf("the %v and %v view", direction, direction.Reverse())
	}
	return fmt.Sprintf("the %v view", direction)
}

// merged makes one warning of those that say the same of the same pixels, such as a view that several looks share.
func merged(warnings []Finding) (distinct []Finding) {
	type key struct {
		kind   Kind
		file   string
		pixels uint64
	}
	index := map[key]int{}
	for _, f := range warnings {
		k := key{f.Kind, f.File, f.Pixels}
		i, known := index[k]
		if !known {
			index[k], distinct = len(distinct), append(distinct, f)
			continue
		}
		distinct[i].Sprites = append(distinct[i].Sprites, f.Sprites...)
	}
	for i := range distinct {
		f := &distinct[i]
		others := slices.DeleteFunc(f.Sprites, func(n int) bool { return n == f.Sprite })
		slices.Sort(others)
		f.Sprites = slices.Insert(slices.Compact(others), 0, f.Sprite)
	}
	return distinct
}

func pixelCount(n int) string {
	if n == 1 {
		return "1 pixel"
	}
	return fmt.Sprint(n, " pixels")
}
