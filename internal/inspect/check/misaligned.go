package check

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/align"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// leastFill is the share of its outlines that the body of a train or a road vehicle fills.
const leastFill = 0.42

// outlines returns those of a drawing's views in one format.
func (c *checker) outlines(d *drawing, f format) align.Look {
	l := align.Look{Kind: d.kind, Sprites: min(int(d.Count), spriteset.Directions)}
	drawn, enclosed := 0, 0
	for view := range l.Views {
		m := c.image(d.Sprite(spriteset.Direction(view)), f)
		l.Views[view] = m.outline
		drawn += m.area
		enclosed += m.outline.Dx() * m.outline.Dy()
	}
	// Masts and wings leave much of an outline empty too.
	onLand := d.kind == resolve.Train || d.kind == resolve.Road
	l.Trim = onLand && float64(drawn) < leastFill*float64(enclosed)
	return l
}

// misaligned finds the views that are out of line. Each file has its own habits, and so has each format.
func (c *checker) misaligned(drawings []*drawing) (warnings []Finding) {
	type family struct {
		file string
		format
	}
	var families []family
	members := map[family][]*drawing{}
	for _, d := range drawings {
		for _, f := range c.formats(d.Subset) {
			key := family{c.placeOf(d.First).File, f}
			if d.turns && members[key] == nil {
				families = append(families, key)
			}
			if d.turns {
				members[key] = append(members[key], d)
			}
		}
	}
	for _, key := range families {
		warnings = append(warnings, c.misalignedAmong(members[key], key.format)...)
	}
	return warnings
}

func (c *checker) misalignedAmong(drawings []*drawing, f format) (warnings []Finding) {
	uses, users := map[align.Look]int{}, map[align.Look][]*drawing{}
	looks := make([]align.Look, len(drawings))
	for i, d := range drawings {
		l := c.outlines(d, f)
		if l.Views != (align.Look{}).Views {
			looks[i], uses[l], users[l] = l, uses[l]+len(d.copies), append(users[l], d)
		}
	}
	slips := align.Slips(uses)
	for i, d := range drawings {
		slip, ok := slips[looks[i]]
		if !ok {
			continue
		}
		cause := fmt.Sprintf("%s%s is %s", d.view(slip.Sprite), f.suffix(), tooFar(slip.By))
		like, against := (*drawing)(nil), "its other views"
		if others := users[slip.Like]; others != nil {
			like = others[max(0, slices.IndexFunc(others, func(o *drawing) bool { return o.owner == d.owner }))]
			against = c.likeness(d, like, slip.Sprite)
		}
		text := cause + ", against " + against
		if slip.Or != slip.Sprite {
			text += ", or else " + d.view(slip.Or) + " is out"
		}
		warning := c.warn(Misaligned, d, text, slip.Sprite, slip.Or)
		warning.Cause, warning.format = cause, f
		warning.Picture = viewsPicture(d, like, marks{slip.Sprite: {looks[i].Views[slip.Sprite].Sub(slip.By.Mul(scale))}})
		warnings = append(warnings, warning)
	}
	return warnings
}

// likeness names the sprite that another was judged by.
func (c *checker) likeness(d, like *drawing, sprite int) string {
	number := c.placeOf(like.First).Sprite + sprite
	switch like.owner {
	case nil:
		return fmt.Sprint("sprite ", number)
	case d.owner:
		return fmt.Sprintf("another of its looks (sprite %d)", number)
	}
	return fmt.Sprintf("%s (sprite %d)", like.owner.identity.Name, number)
}

// tooFar puts a slip into words, such as "3 pixels too high".
func tooFar(by image.Point) string {
	var words []string
	add := func(n int, way string) {
		if n > 0 {
			words = append(words, pixelCount(n)+" too "+way)
		}
	}
	add(-by.X, "far left")
	add(by.X, "far right")
	add(-by.Y, "high")
	add(by.Y, "low")
	return strings.Join(words, " and ")
}

// jumps finds the load stages that lie elsewhere than the first in every view, so that the vehicle jumps as it loads.
func (c *checker) jumps(drawings []*drawing) (warnings []Finding) {
	of := map[spriteset.Subset]*drawing{}
	for _, d := range drawings {
		for _, subset := range d.copies {
			of[subset] = d
		}
	}
	done := map[[2]*drawing]bool{}
	for set := range c.spriteSets {
		stages := slices.Concat(set.Loaded, set.Loading)
		for _, stage := range stages {
			first, d := of[stages[0]], of[stage]
			if first == nil || d == nil || d == first || !d.turns || done[[2]*drawing{first, d}] {
				continue
			}
			done[[2]*drawing{first, d}] = true
			if by, ok := c.displacement(first, d); ok {
				warnings = append(warnings, c.jump(first, d, by))
			}
		}
	}
	return warnings
}

// displacement returns how far all the views of a drawing lie from those of another, if they agree and it is 2 pixels or more.
// It goes by the bottoms of their outlines, since a load may raise the tops.
func (c *checker) displacement(from, to *drawing) (by image.Point, ok bool) {
	for view := range spriteset.Direction(spriteset.Directions) {
		a, b := c.outline(from.Sprite(view)), c.outline(to.Sprite(view))
		if view == 0 {
			by = b.Max.Sub(a.Max)
		}
		// A ship that settles in the water gets shorter.
		if a.Empty() || a.Dx() != b.Dx() || b.Max.Sub(a.Max) != by || by.Y != 0 && a.Dy() != b.Dy() {
			return by, false
		}
	}
	by = by.Div(scale)
	return by, by.X*by.X+by.Y*by.Y >= 4
}

func (c *checker) jump(first, d *drawing, by image.Point) Finding {
	sprites, frames := make([]int, d.Count), marks{}
	for i := range sprites {
		sprites[i], frames[i] = i, []image.Rectangle{c.outline(first.Sprite(spriteset.Direction(i)))}
	}
	cause := "every view is " + tooFar(by)
	warning := c.warn(Misaligned, d, fmt.Sprintf("%s, against its first load stage (sprite %d)", cause, c.placeOf(first.First).Sprite), sprites...)
	warning.Cause, warning.Picture = cause, viewsPicture(d, first, frames)
	return warning
}

// spriteSets yields those of the active files.
func (c *checker) spriteSets(yield func(*cargoset.Sprites) bool) {
	for _, record := range c.set.GRFs {
		for _, set := range record.CargoSets {
			if sprites, ok := set.(*cargoset.Sprites); ok && record.Active && !yield(sprites) {
				return
			}
		}
	}
}
