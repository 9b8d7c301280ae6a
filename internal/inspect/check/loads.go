package check

import (
	"fmt"
	"image"
	"slices"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// loads is what the SpriteSets say of which looks are empty and which are full.
type loads struct {
	// fulls has, for the first look of each list that changes with the load, the last ones.
	fulls map[look][]spriteset.Subset
	// votes counts the lists that a look ends, less those that it begins.
	votes map[look]int
	// empties has the votes of the Subsets that begin more lists than they end.
	empties map[spriteset.Subset]int
	laden   parallel.Memo[[2]look, bool]
}

func (c *checker) findLoads() *loads {
	l := &loads{fulls: map[look][]spriteset.Subset{}, votes: map[look]int{}, empties: map[spriteset.Subset]int{}}
	for set := range c.spriteSets {
		for _, stages := range [][]spriteset.Subset{set.Loaded, set.Loading} {
			if len(stages) < 2 {
				continue
			}
			last := stages[len(stages)-1]
			empty, full := c.pixels.look(stages[0]), c.pixels.look(last)
			if empty == full {
				continue
			}
			l.votes[empty]--
			l.votes[full]++
			if !slices.ContainsFunc(l.fulls[empty], func(s spriteset.Subset) bool { return c.pixels.look(s) == full }) {
				l.fulls[empty] = append(l.fulls[empty], last)
			}
		}
	}
	for _, record := range c.set.GRFs {
		for _, r := range record.Ranges {
			if votes := l.votes[c.pixels.look(r.Subset)]; votes < 0 {
				l.empties[r.Subset] = votes
			}
		}
	}
	return l
}

// neverEmpty finds the states in which the part runs with nothing on board, and shows its commonest empty look with a load on it.
func (p part) neverEmpty() {
	for layer, graph := range p.graphs.Layers() {
		var empty spriteset.Subset
		least := 0
		for _, end := range p.Solver.Ends(graph) {
			if end := end.(subject.End); end.Is == subject.Sprites {
				if votes := p.loads.empties[end.Subset]; votes < least {
					empty, least = end.Subset, votes
				}
			}
		}
		if least < 0 {
			p.seekLaden(layer, empty)
		}
	}
}

func (p part) seekLaden(layer int, empty spriteset.Subset) {
	// The search has a budget and findings of its own, since a warning that is missed leaves the verdict whole.
	owner := p.vehicle
	p.vehicle, p.Explorer = &vehicle{unit: p.unit, identity: p.identity}, subject.Explore(p.Subject, true, p.noteSteps)
	isLaden := func(end subject.End) bool { return end.Is == subject.Sprites && p.isLaden(end.Subset, empty) }
	warn := func(_ subject.Witness, _ *subject.Sight, end subject.End) Finding {
		d := &drawing{Subset: end.Subset, copies: []spriteset.Subset{end.Subset}, turns: true}
		text := fmt.Sprintf("%s shows a load when it has none, though it has an empty look (sprite %d)", p.Subject.About().Name, p.placeOf(empty.First).Sprite)
		f := p.about(NeverEmpty, text, spritesOf(end.Subset)...)
		f.Cause, f.Pixels = "an empty vehicle shows a load", p.digestOf(end.Subset.Sprite(spriteset.SouthWest))
		f.Picture = viewsPicture(d, &drawing{Subset: empty}, nil)
		return f
	}
	isZero := func(q *feature.Quantity) solve.Fact { return solve.Fact{Term: p.Subject.Knob(q), Values: solve.Of(0)} }
	p.Given(func() { p.eachEnd(layer, isLaden, warn) }, p.InViews(solve.Of(uint32(resolve.OnMap))), isZero(feature.Fill), isZero(feature.Loading))
	owner.warnings = append(owner.warnings, p.faults...)
}

// isLaden reports whether a Subset is an empty one with something where that has its loads, and little changed elsewhere.
func (c *checker) isLaden(subset, empty spriteset.Subset) bool {
	// Both look into the vehicle. Doors that close as it fills do not show from behind.
	views := []spriteset.Direction{spriteset.SouthWest, spriteset.North}
	if a, b := c.outline(subset.Sprite(views[0])), c.outline(empty.Sprite(views[0])); subset == empty || a.Max != b.Max || a.Min.X != b.Min.X {
		return false
	}
	l, e := c.pixels.look(subset), c.pixels.look(empty)
	return c.loads.laden.Get([2]look{l, e}, func() bool {
		const leastLoad, mostLoads = 16, 8 // pixels, and looks to try
		fulls := c.loads.fulls[e]
		for _, view := range views {
			bare := c.plainest(empty.Sprite(view))
			changed := differing(bare, c.plainest(subset.Sprite(view)))
			isLike := func(full spriteset.Subset) bool {
				return isMuchTheSame(changed, differing(bare, c.plainest(full.Sprite(view))))
			}
			if len(changed) < leastLoad || !slices.ContainsFunc(fulls[:min(len(fulls), mostLoads)], isLike) {
				return false
			}
		}
		return true
	})
}

// plainest returns a sprite's first image, which is empty if it has none.
func (c *checker) plainest(id spriteset.SpriteID) *pixel.Bitmap {
	if images := c.images(id); len(images) > 0 {
		return c.bitmap(id, images[0].format)
	}
	return &pixel.Bitmap{}
}

func differing(a, b *pixel.Bitmap) map[image.Point]bool {
	colour := func(b *pixel.Bitmap, p image.Point) (c [4]byte) {
		switch at := (p.Y-b.Y)*b.Width + p.X - b.X; {
		case !p.In(b.Bounds()):
		case b.RGBA != nil:
			copy(c[:], b.RGBA[4*at:])
		default:
			c[0] = b.Index[at]
		}
		return c
	}
	points := map[image.Point]bool{}
	// Going through each in turn costs no more for two images that lie far apart.
	for _, r := range []image.Rectangle{a.Bounds(), b.Bounds()} {
		for i := range r.Dx() * r.Dy() {
			if p := r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())); colour(a, p) != colour(b, p) {
				points[p] = true
			}
		}
	}
	return points
}

// isMuchTheSame reports whether nine tenths of a change lie within a load, and make up half of it.
func isMuchTheSame(change, load map[image.Point]bool) bool {
	shared := 0
	for p := range change {
		if load[p] {
			shared++
		}
	}
	return shared > 0 && 10*shared >= 9*len(change) && 2*shared >= len(load)
}
