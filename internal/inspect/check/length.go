package check

import (
	"fmt"
	"image"
	"slices"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vehicles"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// jointViews are the directions in which joints are measured, and stepWidths the pixels across that an eighth takes up in each.
var (
	jointViews = [2]spriteset.Direction{spriteset.West, spriteset.SouthWest}
	stepWidths = [2]int{4, 2}
)

// shortfall is the gap between the game's own wagons, from the side.
const shortfall = 4

// leastMisfit is a pixel short of an eighth.
const leastMisfit = 3

// joint is where one visible part of a vehicle meets the next, or where its last would meet another vehicle like it.
type joint struct {
	// gaps are in pixels across the screen, in the jointViews. An overlap is below 0.
	gaps [2]int
	// part counts from 1, and is the one ahead. It is 0 for the joint between two vehicles.
	part int
	// length is in eighths: that of the part with the invisible ones behind it, or of the whole.
	length int
	sprite spriteset.SpriteID
	// state shows it, if it may be a misfit. The vehicle is so many parts of its consist, from the first.
	state        choose.State
	first, parts int
}

// measureJoints builds a state for each of the first few widths that the part's sprites have.
func (p part) measureJoints() {
	// The vehicles of a large set share allStates, and each gets at least one.
	const mostWidths, allStates = 4, 4000
	if kind := p.unit.Type.Kind; !kind.OnGround() || kind == resolve.Road && len(p.unit.Parts) == 1 || p.states > allStates/p.count {
		return
	}
	done := map[int]bool{0: true}
	width := func(end subject.End) int { return p.pixelsWide(end.Subset.Sprite(spriteset.West)) }
	length := p.unit.Bought.Vehicle(p.Subject.About().Part-1).Length() * stepWidths[0]
	fits := func(end subject.End) bool {
		return end.Is == subject.Sprites && max(width(end)-length, length-width(end)) < leastMisfit
	}
	// With too many vehicles for that, one that looks right as it is bought gets none.
	if p.count > allStates && subject.MayEnd(p.Subject, p.graphs.Layers(), fits) {
		return
	}
	isNew := func(end subject.End) bool {
		return len(done) <= mostWidths && p.states <= allStates/p.count && end.Is == subject.Sprites && !done[width(end)]
	}
	x := subject.Explore(p.Subject, true, p.noteSteps)
	x.Given(func() {
		x.Walk(p.graphs[0], solve.NewHunt(isNew), func(end any) {
			x.Witness(func(w subject.Witness) bool {
				if w.Stranded() {
					return false
				}
				p.states++
				done[width(end.(subject.End))], p.joints = true, append(p.joints, p.jointsIn(w)...)
				return true
			})
		})
	}, x.InViews(solve.Of(uint32(resolve.OnMap))))
}

func (c *checker) pixelsWide(id spriteset.SpriteID) int { return c.outline(id).Dx() / scale }

// jointsIn returns none if a part has no sprites of a set's, or shows them in only one of the jointViews.
func (p part) jointsIn(w subject.Witness) (joints []joint) {
	world, v := vehicles.InConsist(w)
	piece := p.unit.PieceWith(p.Subject.About().Part - 1)
	first := v.Index() - (p.Subject.About().Part - 1 - piece.First)
	parts := partsOf(v.Consist(), first, piece.Size)
	var spans [2][]span
	for i, d := range jointViews {
		render.LineUp(p.set.Catalog, v.Consist(), resolve.Position{}, d)
		spans[i] = p.spans(world, parts)
	}
	if len(spans[0]) == 0 || !slices.EqualFunc(spans[0], spans[1], func(a, b span) bool { return a.part == b.part }) {
		return nil
	}
	// Parts that overlap this far are slices of one body.
	const mostOverlap = 12 * scale
	for n := len(spans[0]) - 1; n > 0; n-- {
		if spans[0][n-1].Max.X-spans[0][n].Min.X < mostOverlap {
			continue
		}
		for i, all := range spans {
			all[n-1].Rectangle = all[n-1].Union(all[n].Rectangle)
			spans[i] = slices.Delete(all, n, n+1)
		}
	}
	whole := lengthOf(parts)
	for n, ahead := range spans[0] {
		next := (n + 1) % len(spans[0])
		j := joint{sprite: ahead.sprite, first: first, parts: piece.Size}
		for i := range j.gaps {
			j.gaps[i] = (spans[i][next].Min.X - spans[i][n].Max.X) / scale
			if next == 0 {
				j.gaps[i] += whole * stepWidths[i]
			}
		}
		switch {
		case next > 0:
			j.part, j.length = piece.First+ahead.part+1, lengthOf(parts[ahead.part:spans[0][next].part])
		case v.Type().Kind == resolve.Train:
			j.length = whole
		default:
			continue // Road vehicles keep their distance.
		}
		if max(j.gaps[0], -j.gaps[0]) >= leastMisfit {
			j.state, _ = w.State()
		}
		joints = append(joints, j)
	}
	return joints
}

func partsOf(c *resolve.Consist, first, count int) []*resolve.Vehicle {
	parts := make([]*resolve.Vehicle, count)
	for i := range parts {
		parts[i] = c.Vehicle(first + i)
	}
	return parts
}

func lengthOf(parts []*resolve.Vehicle) (eighths int) {
	for _, v := range parts {
		eighths += v.Length()
	}
	return eighths
}

// span is the outline of a visible part where it stands, and its first sprite that has pixels.
type span struct {
	image.Rectangle
	part   int
	sprite spriteset.SpriteID
}

func (c *checker) spans(world *resolve.World, parts []*resolve.Vehicle) (spans []span) {
	// leastWidth tells a body from the dot that stands in for an invisible part.
	const leastWidth = 2 * scale
	scene := render.NewScene(c.set.Catalog)
	for i, v := range parts {
		scene.Reset()
		scene.AddVehicle(&world.Resolver, v)
		s := span{part: i}
		for placed := range scene.Placements() {
			if _, isSets := c.pixels[placed.Layer.Sprite]; !isSets {
				return nil
			}
			if s.Empty() {
				s.sprite = placed.Layer.Sprite
			}
			s.Rectangle = s.Union(c.outline(placed.Layer.Sprite).Add(placed.At(pixel.Zoom4x)))
		}
		if s.Dx() >= leastWidth {
			spans = append(spans, s)
		}
	}
	return spans
}

// habit is how a set joins one kind of vehicle.
type habit struct {
	// usual are the middling gaps, within what is common.
	usual [2]int
	// widest is the gap from the side that a tenth of the joints reach.
	widest int
}

func habitOf(joints []joint) (h habit) {
	// Many sets follow the game's wagons. Along an axis, the end of one vehicle lies behind the side of the next.
	least, most := [2]int{-1, -7}, [2]int{shortfall, -3}
	for i := range slices.Backward(jointViews[:]) {
		gaps := make([]int, len(joints))
		for n, j := range joints {
			gaps[n] = j.gaps[i]
		}
		slices.Sort(gaps)
		h.usual[i], h.widest = min(max(gaps[len(gaps)/2], least[i]), most[i]), gaps[(len(gaps)-1)*9/10]
	}
	return h
}

// misfit returns by how many eighths the length at a joint is too great, or 0 unless the sprites say so in both views.
func (h habit) misfit(j joint, kind resolve.Kind) int {
	const drawbar = 8
	gap, side, axis := j.gaps[0], j.gaps[0]-h.usual[0], j.gaps[1]-h.usual[1]
	switch {
	case kind == resolve.Road && (gap < h.widest+leastMisfit || gap > drawbar || h.widest > shortfall+1):
		return 0 // A semi-trailer is meant to lie over its tractor, and a drawbar to leave a gap.
	case gap >= leastMisfit && gap <= min(h.widest, shortfall+1):
		return 0
	case min(gap, side) >= leastMisfit && axis >= 2:
		return (side + 1) / stepWidths[0]
	case max(gap, side) <= -leastMisfit && axis <= -2:
		return (side - 1) / stepWidths[0]
	}
	return 0
}

// wrongLengths finds the first joint of each vehicle that gaps or overlaps.
func (c *checker) wrongLengths(results []*vehicle) (warnings []Finding) {
	type family struct {
		file string
		kind resolve.Kind
	}
	familyOf := func(v *vehicle, j joint) family { return family{c.placeOf(j.sprite).File, v.unit.Type.Kind} }
	joints, habits := map[family][]joint{}, map[family]habit{}
	for _, v := range results {
		for _, j := range v.joints {
			joints[familyOf(v, j)] = append(joints[familyOf(v, j)], j)
		}
	}
	for key, all := range joints {
		habits[key] = habitOf(all)
	}
	for _, v := range results {
		for _, j := range v.joints {
			if over := habits[familyOf(v, j)].misfit(j, v.unit.Type.Kind); over != 0 {
				warnings = append(warnings, c.wrongLength(v, j, over))
				break
			}
		}
	}
	return warnings
}

func (c *checker) wrongLength(v *vehicle, j joint, over int) Finding {
	effect, cause := "leave a gap of "+pixelCount(j.gaps[0]), "coupled vehicles leave a gap"
	if over < 0 {
		effect, cause = "overlap by "+pixelCount(-j.gaps[0]), "coupled vehicles overlap"
	}
	text := fmt.Sprintf("two of them %s: it is %d/8 long, and its sprites suit %d/8", effect, j.length, j.length-over)
	if j.part > 0 {
		text = fmt.Sprintf("part %d and the next %s: it is %d/8 long, and the sprites suit %d/8", j.part, effect, j.length, j.length-over)
	}
	f := c.about(WrongLength, text, j.sprite)
	f.Cause, f.Vehicle, f.State, f.Index = cause, &v.identity, j.state, j.first
	f.Pixels = c.digestOf(j.sprite) + uint64(j.length)
	f.Picture = func(e *easel) (sheet.Card, error) { return c.jointPicture(e, j) }
	return f
}

// jointPicture draws the vehicle, and for a train another like it behind.
func (c *checker) jointPicture(e *easel, j joint) (card sheet.Card, err error) {
	world, consist, err := j.state.Build(c.set.Catalog)
	if err != nil {
		return card, err
	}
	parts, row := partsOf(consist, j.first, j.parts), sheet.Row{}
	for _, d := range jointViews {
		scene, front := render.NewScene(c.set.Catalog), resolve.Position{}
		for copies := 0; copies == 0 || copies == 1 && j.part == 0; copies++ {
			render.LineUp(c.set.Catalog, consist, front, d)
			for _, v := range parts {
				scene.AddVehicle(&world.Resolver, v)
			}
			dx, dy := d.Step()
			front = resolve.Position{X: -dx * int32(j.length), Y: -dy * int32(j.length)}
		}
		cell, err := e.Scene(e.renderer, scene)
		if err != nil {
			return card, err
		}
		card.Headings, row.Cells = append(card.Headings, d.String()), append(row.Cells, cell)
	}
	card.Rows = []sheet.Row{row}
	return card, nil
}
