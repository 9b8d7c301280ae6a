package art

import (
	"math"
	"slices"
)

// The middles of a tile's edges.
var (
	northEast = vec{x: -half}
	southWest = vec{x: half}
	northWest = vec{y: -half}
	southEast = vec{y: half}
)

// piece is rail from one edge to another.
type piece [2]vec

var (
	alongX = piece{northEast, southWest}
	alongY = piece{northWest, southEast}
	// pieces and inclines are in the order of a type's sprites.
	pieces   = []piece{alongX, alongY, {northEast, northWest}, {southWest, southEast}, {northEast, southEast}, {southWest, northWest}}
	inclines = []slope{raised(12), raised(6), raised(3), raised(9)}
)

// strip adds a band between two distances from a piece's middle line. They are
// measured along the tile's edges, so that pieces meet whichever way they turn.
func (m *model) strip(p paint, r piece, from, to, z float64) {
	side := r[1].sub(r[0]).cross(vec{z: 1})
	at := func(end vec, aside float64) vec {
		edge := end.cross(vec{z: 1}).unit()
		// It runs on a little, over the edge of the ground that is drawn just before it.
		beyond := end.sub(r[0].add(r[1]).times(0.5)).unit().times(1.4)
		return end.add(beyond).add(edge.times(math.Copysign(1, edge.dot(side)) * aside)).add(vec{z: z})
	}
	m.face(p, at(r[0], from), at(r[1], from), at(r[1], to), at(r[0], to))
}

func (m *model) ballast(r piece) {
	m.strip(mottled(finish{creams, 0.37, 0}, 0.9, 0.3, 0.3), r, -8.4, 8.4, 0)
	m.strip(mottled(finish{creams, 0.5, 0}, 0.9, 0.16, 0.25), r, -7.2, 7.2, 0.01)
}

func (m *model) sleepers(r piece) {
	run := r[1].sub(r[0])
	along, length := run.unit(), math.Sqrt(run.dot(run))
	count, reach := math.Round(length/4), 4.2
	if length > 1.5*half {
		reach = 5.4
	}
	for i := 0.5; i < count; i++ {
		centre, a, b := r[0].add(run.times(i/count)).add(vec{z: 0.2}), along.times(0.85), along.cross(vec{z: reach})
		m.face(bark.shaded(0.7), centre.add(a).add(b), centre.add(a).sub(b), centre.sub(a).sub(b), centre.sub(a).add(b))
	}
}

func (m *model) rails(r piece) {
	for _, s := range sides {
		m.strip(iron, r, 2.7*s, 3.9*s, 0.25)
		m.strip(finish{slates, 0.85, 0}, r, 2.9*s, 3.7*s, 0.65)
	}
}

// plainTrack draws the first ten of a type's sprites: the level pieces, and then the inclines.
func plainTrack(v *view, n int, ballasted bool) {
	r, s := pieces[n%2], slope{}
	if n < len(pieces) {
		r = pieces[n]
	} else {
		s = inclines[n-len(pieces)]
	}
	if ballasted {
		v.ballast(r)
	}
	v.sleepers(r)
	v.rails(r)
	v.model = v.moved(s.lift)
}

func underlay(v *view, n int) {
	const crossing, firstJunction = 10, 11
	switch {
	case n < crossing:
		plainTrack(v, n, true)
	case n == crossing:
		plainTrack(v, 0, true)
		plainTrack(v, 1, true)
	default:
		unused := []vec{northEast, southWest, northWest, southEast, {}}[n-firstJunction]
		for _, r := range pieces {
			if !slices.Contains(r[:], unused) {
				v.ballast(r)
			}
		}
	}
}

// roads gives the edges that each of a road's sprites reaches.
var roads = [][]vec{
	alongY[:], alongX[:], {northEast, southWest, northWest, southEast},
	{northEast, northWest, southEast}, {northEast, southWest, northWest}, {southWest, northWest, southEast}, {northEast, southWest, southEast},
	{northWest, southWest}, {northWest, northEast}, {southEast, northEast}, {southWest, southEast},
	alongX[:], alongY[:], alongX[:], alongY[:],
	{northEast}, {southEast}, {southWest}, {northWest},
}

// fromRoad returns how far a point is from the middle of a road, and how far along it.
func fromRoad(p vec, ends []vec) (aside, along float64) {
	if len(ends) == 2 && ends[0].dot(ends[1]) == 0 {
		d := p.sub(ends[0]).sub(ends[1])
		return math.Abs(math.Hypot(d.x, d.y) - half), math.Atan2(d.y, d.x) * 3 * half / math.Pi
	}
	aside = math.Inf(1)
	for _, end := range ends {
		reach := max(0, p.dot(end.unit()))
		d := p.sub(end.unit().times(reach))
		if distance := math.Hypot(d.x, d.y); distance < aside {
			aside, along = distance, reach
		}
	}
	return aside, along
}

func road(v *view, n int) {
	const firstIncline = 11
	var s slope
	if i := n - firstIncline; i >= 0 && i < len(inclines) {
		s = inclines[i]
	}
	v.sheet(pattern(func(p vec) finish {
		switch aside, along := fromRoad(vec{x: p.x, y: p.y}, roads[n]); {
		case aside > 15.5:
			return nothing
		case aside > 12.6 && every(along, half/4, 0.4):
			return steel.shaded(0.72)
		case aside > 12.6:
			return steel.shaded(0.86)
		case aside > 12:
			return iron
		case aside < 0.45 && len(roads[n]) == 2 && !every(along, half/2, half/4):
			return white.shaded(0.8)
		}
		return finish{slates, 0.25, 0}
	}), s)
}

func ways() []Look {
	return []Look{
		tiles("rail_underlay", 16, underlay),
		tiles("rail_overlay", 10, func(v *view, n int) { plainTrack(v, n, false) }),
		// The eight sprites after a crossing's rails are for gates, which it does without.
		tiles("rail_crossing", 10, func(v *view, n int) {
			if n < 2 {
				v.rails(pieces[n])
			}
		}),
		grounds("road_underlay", nil, len(roads), road),
	}
}
