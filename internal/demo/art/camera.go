package art

import (
	"image"
	"math"
)

// samples is how many times finer than 1x a model is rasterised.
const samples = 8

// lens is a parallel projection: its rows give a point's column, row and nearness.
type lens [3]vec

func (l lens) project(p vec) vec { return vec{l[0].dot(p), l[1].dot(p), l[2].dot(p)} }

// hit is the nearest surface under one sample.
type hit struct {
	triangle *triangle
	nearness float64
	b, c     float64 // weights of the second and third corners
}

func (h *hit) blend(v *[3]vec) vec {
	return v[0].times(1 - h.b - h.c).add(v[1].times(h.b)).add(v[2].times(h.c))
}

// raster is a model as seen through a lens.
type raster struct {
	lens   lens
	bounds image.Rectangle
	hits   []hit
}

func span(points ...vec) image.Rectangle {
	var r image.Rectangle
	for _, p := range points {
		x, y := int(math.Floor(p.x)), int(math.Floor(p.y))
		r = r.Union(image.Rect(x, y, x+1, y+1))
	}
	return r
}

func rasterise(m model, l lens) *raster {
	r := &raster{lens: l}
	for _, t := range m {
		r.bounds = r.bounds.Union(span(l.project(t.corner[0]), l.project(t.corner[1]), l.project(t.corner[2])))
	}
	r.hits = make([]hit, r.bounds.Dx()*r.bounds.Dy())
	for i := range m {
		r.fill(&m[i])
	}
	return r
}

func (r *raster) fill(t *triangle) {
	a, b, c := r.lens.project(t.corner[0]), r.lens.project(t.corner[1]), r.lens.project(t.corner[2])
	ab, ac, box := b.sub(a), c.sub(a), span(a, b, c)
	area := ab.x*ac.y - ab.y*ac.x
	if math.Abs(area) < 1e-9 {
		return
	}
	const seam = 1e-6 // neighbours overlap by this, so that no sample falls between them
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			dx, dy := float64(x)+0.5-a.x, float64(y)+0.5-a.y
			wb, wc := (dx*ac.y-dy*ac.x)/area, (ab.x*dy-ab.y*dx)/area
			if wb < -seam || wc < -seam || wb+wc > 1+seam {
				continue
			}
			if h, near := r.at(x, y), a.z+wb*ab.z+wc*ac.z; h.triangle == nil || near > h.nearness {
				*h = hit{t, near, wb, wc}
			}
		}
	}
}

// at returns nil outside the bounds.
func (r *raster) at(x, y int) *hit {
	if !image.Pt(x, y).In(r.bounds) {
		return nil
	}
	return &r.hits[(y-r.bounds.Min.Y)*r.bounds.Dx()+x-r.bounds.Min.X]
}

// light is a distant lamp, with the shadows that a model casts in it.
type light struct{ *raster }

func shine(m model, from vec) light {
	u, v := from.across()
	return light{rasterise(m, lens{u.times(4), v.times(4), from.unit()})}
}

// on returns how strongly the lamp lights point p of a surface with normal n.
func (l light) on(p, n vec) float64 {
	q := l.lens.project(p.add(n.times(0.25)))
	if h := l.at(int(math.Floor(q.x)), int(math.Floor(q.y))); h != nil && h.triangle != nil && h.nearness > q.z+0.2 {
		return 0
	}
	return max(0, n.dot(l.lens[2]))
}

// skyOver surrounds a model with lamps, which leave its nooks dark.
func skyOver(m model) (sky []light) {
	for i := range 12 {
		y, x := math.Sincos(float64(i)*math.Pi/6 + 0.2)
		sky = append(sky, shine(m, vec{x, y, 0.15 + float64(i%3)*0.6}))
	}
	return sky
}

// sample is one lit point. Its ramp is nil where there is nothing.
type sample struct {
	ramp       *ramp
	brightness float64
}

// photo is a lit view of a model, with the model's origin at (0, 0).
type photo struct {
	bounds  image.Rectangle
	samples []sample
}

// camera says which ways in a model are to the right and towards the viewer, and scales its length by squash.
type camera struct {
	right, near vec
	squash      float64
}

// photograph shows m in the shadows that another model casts. As in the game
// the ground is foreshortened by half, and the sun stands to the lower right.
func (c camera) photograph(m, casting model) photo {
	right, near, up, squash := c.right, c.near, vec{0, 0, 1}, c.squash
	short := func(v vec) vec { return vec{v.x * squash, v.y, v.z} }
	eye := near.add(up.times(0.5))
	view := rasterise(m, lens{short(right).times(samples), short(near).times(0.5).sub(up).times(samples), short(eye)})
	sky, sun := skyOver(casting), shine(casting, right.times(0.55).add(near.times(0.6)).add(up.times(0.8)))
	glint := sun.lens[2].add(eye.unit()).unit()
	gaze := vec{eye.x / squash, eye.y, eye.z}

	out := photo{view.bounds, make([]sample, len(view.hits))}
	for i, h := range view.hits {
		if h.triangle == nil {
			continue
		}
		p, n := h.blend(&h.triangle.corner), h.blend(&h.triangle.normal).unit()
		if n.dot(gaze) < 0 {
			n = n.times(-1)
		}
		ambient, direct := 0.0, sun.on(p, n)
		for _, l := range sky {
			ambient += l.on(p, n) / float64(len(sky))
		}
		f := h.triangle.paint.at(p)
		if f == nothing {
			continue
		}
		level := f.tone*(0.45+0.7*ambient+0.5*direct) + f.gloss*direct*math.Pow(max(0, n.dot(glint)), 14)
		out.samples[i] = sample{f.ramp, f.ramp.dark + min(level, 1)*(f.ramp.light-f.ramp.dark)}
	}
	return out
}

// index returns the palette index for a square of samples: their mean
// brightness, on the ramp that covers most of it. That smooths edges without
// mixing company colours with others. A square under half covered is transparent.
func (p photo) index(square image.Rectangle) uint8 {
	var (
		best         *ramp
		votes        = map[*ramp]int{}
		covered, sum float64
	)
	part := square.Intersect(p.bounds).Sub(p.bounds.Min)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for _, s := range p.samples[y*p.bounds.Dx():][part.Min.X:part.Max.X] {
			if s.ramp == nil {
				continue
			}
			covered++
			sum += s.brightness
			votes[s.ramp]++
			if votes[s.ramp] > votes[best] {
				best = s.ramp
			}
		}
	}
	if covered < 0.45*float64(square.Dx()*square.Dy()) {
		return 0
	}
	level := min(max((sum/covered-best.dark)/(best.light-best.dark), 0), 1)
	return best.indices[int(level*float64(len(best.indices)-1)+0.5)]
}
