package art

import (
	"math"
	"slices"
)

// vec is a point or direction. In a model x points forwards, y sideways and z
// up, in pixels of the side view at 1x: a full-length wagon is 32 long.
type vec struct{ x, y, z float64 }

func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return a.add(b.times(-1)) }
func (a vec) times(k float64) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) unit() vec           { return a.times(1 / math.Sqrt(a.dot(a)+1e-30)) }

func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// across returns two unit vectors at right angles to a and to each other.
func (a vec) across() (u, v vec) {
	u = a.cross(vec{0.01, 0.02, 1}).unit()
	return u, a.cross(u).unit()
}

type triangle struct {
	corner, normal [3]vec
	paint          paint
}

// model is a heap of two-sided triangles.
type model []triangle

// surface adds a smooth sheet, given as a function on the unit square.
func (m *model) surface(p paint, nu, nv int, at func(u, v float64) vec) {
	const step = 1e-3
	vertex := func(i, j int) (point, normal vec) {
		u, v := float64(i)/float64(nu), float64(j)/float64(nv)
		// Normals are taken just inside the edge, where a sheet may shrink to a point.
		a, b := min(max(u, 2*step), 1-2*step), min(max(v, 2*step), 1-2*step)
		return at(u, v), at(a+step, b).sub(at(a-step, b)).cross(at(a, b+step).sub(at(a, b-step))).unit()
	}
	for i := range nu {
		for j := range nv {
			a, na := vertex(i, j)
			b, nb := vertex(i+1, j)
			c, nc := vertex(i+1, j+1)
			d, nd := vertex(i, j+1)
			*m = append(*m, triangle{[3]vec{a, b, c}, [3]vec{na, nb, nc}, p}, triangle{[3]vec{a, c, d}, [3]vec{na, nc, nd}, p})
		}
	}
}

// face adds a flat convex polygon.
func (m *model) face(p paint, corners ...vec) {
	for i := 2; i < len(corners); i++ {
		a, b, c := corners[0], corners[i-1], corners[i]
		n := b.sub(a).cross(c.sub(a)).unit()
		*m = append(*m, triangle{[3]vec{a, b, c}, [3]vec{n, n, n}, p})
	}
}

// box adds a solid block between two opposite corners.
func (m *model) box(p paint, a, b vec) {
	for _, s := range []vec{a, b} {
		m.face(p, vec{s.x, a.y, a.z}, vec{s.x, b.y, a.z}, vec{s.x, b.y, b.z}, vec{s.x, a.y, b.z})
		m.face(p, vec{a.x, s.y, a.z}, vec{b.x, s.y, a.z}, vec{b.x, s.y, b.z}, vec{a.x, s.y, b.z})
		m.face(p, vec{a.x, a.y, s.z}, vec{b.x, a.y, s.z}, vec{b.x, b.y, s.z}, vec{a.x, b.y, s.z})
	}
}

// slab adds a block that is centred on the model's middle line.
func (m *model) slab(p paint, x0, x1, halfWidth, z0, z1 float64) {
	m.box(p, vec{x0, -halfWidth, z0}, vec{x1, halfWidth, z1})
}

// ring adds a sheet through the closed curves at(u, angle), and closes its ends.
func (m *model) ring(p, ends paint, nu, nv int, at func(u, angle float64) vec) {
	m.surface(p, nu, nv, func(u, v float64) vec { return at(u, 2*math.Pi*v) })
	for _, u := range []float64{0, 1} {
		rim := make([]vec, nv)
		for j := range rim {
			rim[j] = at(u, 2*math.Pi*float64(j)/float64(nv))
		}
		m.face(ends, rim...)
	}
}

// cone adds a round bar from a to b, with the given radius at each end.
func (m *model) cone(p, ends paint, a, b vec, ra, rb float64) {
	e, f := b.sub(a).across()
	m.ring(p, ends, 1, 20, func(u, angle float64) vec {
		sin, cos := math.Sincos(angle)
		return a.add(b.sub(a).times(u)).add(e.times(cos).add(f.times(sin)).times(ra + (rb-ra)*u))
	})
}

func (m *model) rod(p paint, a, b vec, radius float64) { m.cone(p, p, a, b, radius, radius) }

// egg adds an ellipsoid.
func (m *model) egg(p paint, centre, radii vec) {
	m.surface(p, 14, 20, func(u, v float64) vec {
		r, x := math.Sincos(math.Pi * u)
		y, z := math.Sincos(2 * math.Pi * v)
		return centre.add(vec{radii.x * x, radii.y * r * y, radii.z * r * z})
	})
}

// section is a cut across a body: how wide it is, and where it starts and ends in height.
type section struct{ halfWidth, bottom, top float64 }

// body adds a shell along x with upright sides. The nearer round is to 0, the
// squarer its roof; at 1 the roof is half an ellipse.
func (m *model) body(p paint, x0, x1, round float64, cut func(x float64) section) {
	m.ring(p, p, 48, 48, func(u, angle float64) vec {
		x := x0 + (x1-x0)*u
		s := cut(x)
		y, z := math.Sincos(angle)
		power := round
		if z < 0 {
			power = 0.12
		}
		bend := func(t float64) float64 { return math.Copysign(math.Pow(math.Abs(t), power), t) }
		return vec{x, s.halfWidth * bend(y), (s.top+s.bottom)/2 + (s.top-s.bottom)/2*bend(z)}
	})
}

// heap adds a lumpy load that rises from height z at its edges.
func (m *model) heap(p paint, x0, x1, halfWidth, z, rise, lumps float64) {
	m.surface(p, int(x1-x0)*2, 12, func(u, v float64) vec {
		x, y := x0+(x1-x0)*u, halfWidth*(2*v-1)
		mound := math.Pow(math.Abs(math.Sin(math.Pi*u)), 0.4) * math.Sin(math.Pi*v) * (0.85 + 0.15*math.Cos(x*0.7))
		rough := math.Sin(x*3.1+2*math.Sin(y*2.3)) * math.Sin(y*3.7+2*math.Sin(x*1.9))
		return vec{x, y, z + mound*(rise+lumps*rough)}
	})
}

// moved returns a copy whose corners are elsewhere. Its normals stay as they were.
func (m model) moved(to func(vec) vec) model {
	m = slices.Clone(m)
	for i := range m {
		for j, corner := range m[i].corner {
			m[i].corner[j] = to(corner)
		}
	}
	return m
}

// sides is for parts that come in a left and right pair.
var sides = []float64{-1, 1}
