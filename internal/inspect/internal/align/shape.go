package align

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/resolve"
)

// The axes of the screen.
const across, down = 0, 1

// wagonLength is in pixels, from the side.
const wagonLength = 32

// vector is in pixels at normal size.
type vector [2]float64

func (v vector) rounded() image.Point {
	return image.Pt(int(math.Round(v[across])), int(math.Round(v[down])))
}

// perView has a number for each axis and view.
type perView [2][views]float64

// shape is a Look, measured.
type shape struct {
	Look
	uses int
	// blank has a bit for each view with no pixels.
	blank uint8
	// middle is from where the game has the middle of the vehicle.
	middle, size perView
	// relations has the value of each that involves no blank view, in units of its slack.
	relations []float64
	// asymmetry is its difference from a perfect body.
	asymmetry difference
}

// difference is how one look differs from another. The distance is a quadratic
// in the move of any one sprite, and pull and stiffness are its coefficients.
type difference struct {
	distance              float64
	pull, stiffness, size perView
}

func mirror(view int) int { return (views - view) % views }

func isSide(view int) bool { return view%4 == 2 }

// anchorToMiddle leads from a vehicle's anchor to its middle as it faces south-east,
// less what all the views share. The game anchors it at a corner of its box.
func anchorToMiddle(kind resolve.Kind) vector {
	switch kind {
	case resolve.Ship:
		return vector{26, 13}
	case resolve.Aircraft:
		return vector{}
	}
	return vector{4, 2}
}

func newShape(look Look, uses int) *shape {
	const scale = 4
	s, corner := &shape{Look: look, uses: uses}, anchorToMiddle(look.Kind)
	for d, r := range look.Views {
		if r.Empty() {
			s.blank |= 1 << d
			continue
		}
		s.size[across][d], s.size[down][d] = float64(r.Dx())/scale, float64(r.Dy())/scale
		// The anchor is a pixel, whose middle is half a pixel on.
		s.middle[across][d], s.middle[down][d] = float64(r.Min.X+r.Max.X)/(2*scale)-0.5, float64(r.Min.Y+r.Max.Y)/(2*scale)
		if d%2 == 1 {
			s.middle[across][d] -= corner[across] * float64(d%4-2)
			s.middle[down][d] -= corner[down]
		}
	}
	for axis, all := range relations {
		for _, r := range all {
			s.relate(axis, r)
		}
		for d := range views {
			fellow := mirror(d)
			if fellow == d {
				fellow = (d + views/2) % views
			}
			s.asymmetry.size[axis][d] = s.size[axis][d] - s.size[axis][fellow]
		}
	}
	return s
}

func (s *shape) relate(axis int, r relation) {
	var value float64
	var bySprite [views]float64
	for d, factor := range r.factors {
		if factor != 0 && s.Views[d].Empty() {
			return
		}
		value += factor / r.slack * s.middle[axis][d]
		bySprite[d%s.Sprites] += factor / r.slack
	}
	s.relations = append(s.relations, value)
	s.asymmetry.distance += value * value
	for i, factor := range bySprite {
		s.asymmetry.pull[axis][i] += factor * value
		s.asymmetry.stiffness[axis][i] += factor * factor
	}
}

func (s *shape) length() float64 { return s.size[across][2] }

// minus compares two shapes that have the same Sprites and blank views.
func (s *shape) minus(other *shape) (d difference) {
	for i, value := range s.relations {
		value -= other.relations[i]
		d.distance += value * value
	}
	weight := placeWeight * float64(views/s.Sprites)
	for axis := range s.middle {
		for i := range views {
			apart := s.middle[axis][i] - other.middle[axis][i]
			d.size[axis][i] = s.size[axis][i] - other.size[axis][i]
			d.distance += placeWeight*apart*apart + sizeWeight*math.Abs(d.size[axis][i])
			d.pull[axis][i] = s.asymmetry.pull[axis][i] - other.asymmetry.pull[axis][i] + weight*apart
			d.stiffness[axis][i] = s.asymmetry.stiffness[axis][i] + weight
		}
	}
	return d
}

// isTwin reports whether two looks are the same size in every view, to two pixels.
func (d *difference) isTwin() bool {
	differs := func(n float64) bool { return math.Abs(n) > 2 }
	return !slices.ContainsFunc(d.size[across][:], differs) && !slices.ContainsFunc(d.size[down][:], differs)
}

// gain returns by how much the distance falls if a sprite is moved back by a vector.
func (d *difference) gain(sprite int, by vector) (gain float64) {
	for axis, n := range by {
		gain += n * (2*d.pull[axis][sprite] - n*d.stiffness[axis][sprite])
	}
	return gain
}

// bestMove returns the vector with the most gain, leaving out an axis on which it would be slight.
func (d *difference) bestMove(sprite int) (by vector, gain float64) {
	for axis := range by {
		pull, stiffness := d.pull[axis][sprite], d.stiffness[axis][sprite]
		// Both edges must have moved the same way, or it is a different picture.
		resized := math.Abs(d.size[axis][sprite])
		if stiffness > 0 && math.Abs(pull) >= stiffness*max(leastSlip+resizeShare*resized, 1+resized/2) {
			by[axis] = pull / stiffness
		}
	}
	return by, d.gain(sprite, by)
}

// bySize is a full order that keeps like shapes close, wherever their views lie.
func bySize(a, b *shape) int {
	return cmp.Or(
		cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Sprites, b.Sprites), cmp.Compare(a.blank, b.blank), cmp.Compare(a.length(), b.length()),
		slices.Compare(a.size[across][:], b.size[across][:]), slices.Compare(a.size[down][:], b.size[down][:]),
		slices.Compare(a.middle[across][:], b.middle[across][:]), slices.Compare(a.middle[down][:], b.middle[down][:]),
	)
}
