// Package align finds the view of a vehicle that is out of line.
//
// Art is drawn by hand, and every set has its own idea of where a vehicle
// sits. So a view is judged first by the looks that are most like its own: it
// has slipped if moving it, and nothing else, brings its look much closer to one
// of them than it now is to any. A slip in a template moves all those looks
// alike, and then only the vehicle's own symmetry can show it.
package align

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/resolve"
)

// Look is the outline of a vehicle in each direction, from its anchor at 4x. A view with no pixels has an empty one.
type Look struct {
	Kind resolve.Kind
	// Sprites is 8, or 4 if opposite views share one.
	Sprites int
	Views   [views]image.Rectangle
	// Trim marks a stripe, a lamp or a scattered load. Its outline says little of where another belongs, unless they are twins.
	Trim bool
}

// Slip is a view that is out of line.
type Slip struct {
	// Sprite counts from 0 in its Look.
	Sprite int
	// By is how far it is from where it belongs, in pixels at normal size.
	By image.Point
	// Like is the Look that shows where that is, or the zero Look if its own other views do.
	Like Look
	// Or is another sprite that is nearly as likely to be the one, or else the same Sprite.
	Or int
	// gain is how sure it is.
	gain float64
}

// Slips judges some Looks, given how often the set uses each. A Look has at most one Slip.
func Slips(uses map[Look]int) map[Look]Slip {
	// nearby bounds the work for a set with a great many shapes.
	const nearby = 500
	shapes := make([]*shape, 0, len(uses))
	for look, n := range uses {
		shapes = append(shapes, newShape(look, n))
	}
	slices.SortFunc(shapes, bySize)
	places := make([]int, len(shapes))
	for i := range places {
		places[i] = i
	}
	judge := func(i int) Slip {
		return cmp.Or(shapes[i].against(shapes[max(i-nearby, 0):min(i+nearby, len(shapes))]), shapes[i].lopsided())
	}
	slips := map[Look]Slip{}
	for i, slip := range parallel.Map(places, judge, nil) {
		if slip != (Slip{}) {
			slips[shapes[i].Look] = slip
		}
	}
	// Of two looks that blame one another, only one need move: the surer, or if it is close the rarer.
	for _, s := range shapes {
		slip, ok := slips[s.Look]
		if ok && slips[slip.Like].Like == s.Look && slips[slip.Like].gain+discount(s.uses, uses[slip.Like]) >= slip.gain {
			delete(slips, s.Look)
		}
	}
	return slips
}

// The weights and bounds of the judgement. The test of moved views in package check measures a change to them.
const (
	// A distance between looks sums the squares of their differences in the relations, and these shares of those in place and size.
	placeWeight, sizeWeight = 0.15, 0.03
	// grain is added to each distance, since outlines are only good to a pixel.
	grain = 1.5
	// idealDistance is how far any look is taken to be from a perfect body. It grows by so much for each pixel past a wagon's length.
	idealDistance, idealGrowth = 6, 0.18
	// rarity is how much less a look counts, at most, for being rarer than the one that is judged.
	rarity = 0.15
	// symmetryWeight is how much it counts that a move makes the look itself more symmetric.
	symmetryWeight = 0.4
	// leastGain is the logarithm of how many times closer a move must bring a look.
	leastGain = 0.6
	// leastSlip is the least move, in pixels, after resizeShare of the view's difference in size is taken off.
	leastSlip, resizeShare = 2.25, 0.125
)

// discount is how much less another look counts than one's own, by how often each is used.
func discount(own, other int) float64 { return rarity * float64(own-other) / float64(own+other) }

// move is a way to bring a look closer to another.
type move struct {
	by       vector
	distance float64
	like     Look
}

// against returns the move that best brings a shape into line with any of some others, if there is one that is worth making.
func (s *shape) against(others []*shape) Slip {
	var moves [views]move
	for i := range moves {
		moves[i].distance = math.Inf(1)
	}
	nearest := math.Inf(1)
	consider := func(d *difference, like *Look, weight float64) {
		nearest = min(nearest, (grain+d.distance)*weight)
		if isIdeal := *like == (Look{}); !isIdeal && (s.Trim || like.Trim) && !d.isTwin() {
			return
		}
		for i := range s.Sprites {
			by, gain := d.bestMove(i)
			if left := (grain + d.distance - gain) * weight; gain > 0 && left < moves[i].distance && !s.Views[i].Empty() {
				moves[i] = move{by, left, *like}
			}
		}
	}
	if s.blank == 0 {
		ideal := s.asymmetry
		ideal.distance += idealDistance + idealGrowth*max(s.length()-wagonLength, 0)
		consider(&ideal, &Look{}, 1)
	}
	for _, other := range others {
		if other != s && other.Kind == s.Kind && other.Sprites == s.Sprites && other.blank == s.blank {
			d := s.minus(other)
			consider(&d, &other.Look, 1+discount(s.uses, other.uses))
		}
	}
	if math.IsInf(nearest, 1) {
		return Slip{}
	}
	var gains [views]float64
	before := idealDistance + s.asymmetry.distance
	for i, m := range moves[:s.Sprites] {
		symmetry := math.Log(before / (before - s.asymmetry.gain(i, m.by)))
		gains[i] = math.Log(nearest/m.distance) + symmetryWeight*symmetry
	}
	best, or := likeliest(gains)
	if gains[best] <= leastGain {
		return Slip{}
	}
	return Slip{best, moves[best].by.rounded(), moves[best].like, or, gains[best]}
}

// likeliest returns the sprite with the most gain, and another that comes close, or else the same.
func likeliest(gains [views]float64) (best, or int) {
	const closeShare = 0.7
	best = slices.Index(gains[:], slices.Max(gains[:]))
	gains[best] *= closeShare
	return best, slices.Index(gains[:], slices.Max(gains[:]))
}

// lopsided returns a view that does not mirror its fellow, where all the others do.
func (s *shape) lopsided() Slip {
	if s.blank != 0 {
		return Slip{}
	}
	// The longer the vehicle, the more its ends differ.
	least := 2.75 * max(1, s.length()/(1.5*wagonLength))
	var moves [views]vector
	var gains [views]float64
	for i := range s.Sprites {
		moves[i] = s.offMirror(i)
		for axis, n := range moves[i] {
			if math.Abs(n)-math.Abs(s.asymmetry.size[axis][i])/2 < least {
				moves[i][axis] = 0
			}
		}
		gains[i] = s.asymmetry.gain(i, moves[i])
	}
	best, or := likeliest(gains)
	if gains[best] <= 0 {
		return Slip{}
	}
	return Slip{Sprite: best, By: moves[best].rounded(), Or: or}
}

// offMirror returns how far a view is from the mirror image of its fellow, or nothing if the other views leave that in doubt.
// Side views are not judged along the track, where a few pixels are common and hard to see.
func (s *shape) offMirror(view int) (by vector) {
	const tolerance = 1
	x, y := &s.middle[across], &s.middle[down]
	left, right := math.Inf(1), math.Inf(-1)
	for d := range views/2 + 1 {
		switch axis := (x[d] + x[mirror(d)]) / 2; {
		case d%s.Sprites == view || mirror(d)%s.Sprites == view:
		case math.Abs(y[d]-y[mirror(d)]) > tolerance:
			return vector{}
		case !isSide(d):
			left, right = min(left, axis), max(right, axis)
		}
	}
	if right-left > tolerance {
		return vector{}
	}
	by[down] = y[view] - y[mirror(view)]
	switch axis := (left + right) / 2; {
	case mirror(view) == view:
		by[across] = x[view] - axis
	case !isSide(view):
		by[across] = x[view] + x[mirror(view)] - 2*axis
	}
	return by
}
