package check

import (
	"fmt"
	"image"
	"slices"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/picture"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// ink is a run of the palette that means more than its colour. A paint program picks one by accident, as the nearest to a plain colour.
type ink uint8

const (
	plain ink = iota
	white
	firstColour
	secondColour
	fizz
	fire
	lamp
	water
	inks
)

func inkOf(index uint8) ink {
	switch {
	case index == 0xFF:
		return white
	case index >= 0xF5:
		return water
	case index >= 0xEF:
		return lamp
	case index >= 0xE8:
		return fire
	case index >= pixel.FirstCycled:
		return fizz
	case index >= 0xC6 && index <= 0xCD:
		return firstColour
	case index >= 0x50 && index <= 0x57:
		return secondColour
	}
	return plain
}

var strayInks = [inks]struct {
	kind Kind
	name string
}{
	white:        {PureWhite, "pure white"},
	firstColour:  {StrayCompany, "the company colour"},
	secondColour: {StrayCompany, "the second company colour"},
	fizz:         {StrayAnimated, "the animated colours of fizzy drinks"},
	fire:         {StrayAnimated, "the animated colours of fire"},
	lamp:         {StrayAnimated, "the flashing colours of lights"},
	water:        {StrayAnimated, "the animated colours of water"},
}

// few is the most pixels of an image that are taken for an accident.
const few = 4

// isStray judges an ink by how many pixels of it each view of a drawing has.
func (d *drawing) isStray(i ink, f format, counts []int32) bool {
	most := slices.Max(counts)
	views := len(slices.DeleteFunc(slices.Clone(counts), func(n int32) bool { return n == 0 }))
	switch {
	case i == white:
		return most > 0 && !f.deep
	case most == 0 || most > few:
		return false
	case i == fizz:
		return true
	case i == water:
		return d.kind != resolve.Ship
	case (i == fire || i == lamp) && d.turns && counts[spriteset.North]+counts[spriteset.South%spriteset.Direction(d.Count)] > 0:
		return false // A firebox or a lamp may show only from one end.
	case i == secondColour && (d.owner == nil || d.owner.unit == nil || d.owner.unit.Type.Flags&resolve.FlagTwoColours == 0):
		return false
	}
	// What is meant, such as a lamp or a badge, shows from more than one side.
	return d.turns && views == 1
}

// strays finds the pixels of vehicles that are in an ink by accident.
func (c *checker) strays(drawings []*drawing) (warnings []Finding) {
	for _, d := range drawings {
		counts := make([]int32, d.Count)
		for _, f := range c.formats(d.Subset) {
			for i := white; i < inks; i++ {
				for n := range counts {
					counts[n] = c.image(d.First+spriteset.SpriteID(n), f).inks[i]
				}
				if !d.isStray(i, f, counts) {
					continue
				}
				for n, count := range counts {
					if count > 0 {
						warnings = append(warnings, c.stray(d, n, f, i))
					}
				}
			}
		}
	}
	return warnings
}

// otherStrays goes through the sprites that are not a vehicle's. Lamps, fires, ponds and small signs are common there.
func (c *checker) otherStrays() []Finding {
	var ids []spriteset.SpriteID
	for file, record := range c.set.GRFs {
		for n := 1; record.Active && n < c.set.Container(file).Len(); n++ {
			_, isPseudo := c.set.Container(file).Pseudo(n)
			if _, isVehicle := c.pixels[game.SpriteID(file, n)]; !isPseudo && !isVehicle {
				ids = append(ids, game.SpriteID(file, n))
			}
		}
	}
	return slices.Concat(parallel.Map(ids, func(id spriteset.SpriteID) (warnings []Finding) {
		alone := spriteset.Subset{First: id, Count: 1}
		for _, m := range c.images(id) {
			for _, i := range []ink{white, fizz} {
				if d := (&drawing{Subset: alone, copies: []spriteset.Subset{alone}}); d.isStray(i, m.format, m.inks[i:i+1]) {
					warnings = append(warnings, c.stray(d, 0, m.format, i))
				}
			}
		}
		return warnings
	}, c.stage("reading other sprites"))...)
}

// strayPixel is the first of a warning's, after the words that lead up to its place.
type strayPixel struct {
	lead       string
	fromAnchor image.Point
}

func (c *checker) stray(d *drawing, sprite int, f format, i ink) Finding {
	// mostMarks keeps a picture readable where a whole background has got in.
	const mostMarks = 32
	var (
		first  image.Point
		count  int
		frames []image.Rectangle
	)
	b := c.bitmap(d.First+spriteset.SpriteID(sprite), f)
	for at := range picture.Visible(b) {
		if inkOf(b.Index[at]) != i {
			continue
		}
		p := image.Pt(at%b.Width, at/b.Width)
		if count == 0 {
			first = p
		}
		if count < mostMarks {
			around := image.Rect(-1, -1, 2, 2).Add(p).Add(b.Bounds().Min)
			frames = append(frames, raster.Rescale(around, b.Zoom, pixel.Zoom4x))
		}
		count++
	}
	lead := fmt.Sprintf("%s%s has %s in %s,", d.view(sprite), f.suffix(), pixelCount(count), strayInks[i].name)
	if count > 1 {
		lead += " the first"
	}
	warning := c.warn(strayInks[i].kind, d, fmt.Sprintf("%s at %d,%d from its top left", lead, first.X, first.Y), sprite)
	warning.format, warning.stray = f, &strayPixel{lead, first.Add(b.Bounds().Min)}
	warning.Cause, warning.Picture = "some pixels are in "+strayInks[i].name, viewsPicture(d, nil, marks{sprite: frames})
	if !d.turns {
		alone := &drawing{Subset: spriteset.Subset{First: d.First + spriteset.SpriteID(sprite), Count: 1}}
		warning.Picture = viewsPicture(alone, nil, marks{0: frames})
	}
	return warning
}
