package art

import "math"

var (
	leaves  = finish{lawns, 0.56, 0}
	brick   = finish{teaks, 0.52, 0}
	stone   = finish{slates, 0.72, 0}
	gravel  = mottled(sand.shaded(0.85), 0.8, 0.12, 0.18)
	pantile = coursed(finish{rusts, 0.6, 0.05}, 1.5)
	slate   = coursed(finish{slates, 0.3, 0.1}, 1.5)
	thatch  = mottled(finish{golds, 0.44, 0}, 0.9, 0.3, 0.14)
)

// blossom is foliage with flowers or fruit in it.
func blossom(flower finish) pattern {
	return func(p vec) finish {
		if speckle(p, 0.9) < 0.3 {
			return flower
		}
		return leaves
	}
}

// tree adds a broad one, whose crown is a ball of smaller balls.
func (m *model) tree(foliage finish, at vec, size float64) {
	crown := at.add(vec{z: 1.7 * size})
	m.cone(bark, bark, at, crown, 0.17*size, 0.09*size)
	const clumps, goldenAngle = 26, 2.39996
	for i := range clumps {
		z := 1 - 1.7*float64(i)/clumps
		y, x := math.Sincos(float64(i)*goldenAngle + at.x)
		out, r := math.Sqrt(1-z*z), size*(0.38+0.07*math.Sin(float64(5*i)))
		m.egg(mottled(foliage, 1, 0.25, 0.2), crown.add(vec{x * out, y * out, z}.times(0.7*size)), vec{r, r, 0.85 * r})
	}
}

func (m *model) fir(at vec, height float64) {
	m.rod(bark, at, at.add(vec{z: height / 4}), 0.9)
	for tier := range 5 {
		t := float64(tier)
		m.surface(finish{lawns, 0.3 + 0.04*t, 0}, 2, 36, func(u, v float64) vec {
			y, x := math.Sincos(2 * math.Pi * v)
			r := height * (0.27 - 0.043*t) * u * (1 + 0.1*math.Sin(18*math.Pi*v+2*t))
			return at.add(vec{x * r, y * r, height * (0.44 + 0.14*t - 0.3*u)})
		})
	}
}

func copse(m *model, n int) {
	switch n {
	case 0:
		m.tree(leaves, vec{3, 7, 0}, 11.5)
		m.egg(blossom(white), vec{15, -6, 1}, vec{3.4, 3.4, 3})
	case 1:
		m.fir(vec{-10, 2, 0}, 36)
		m.fir(vec{11, -2, 0}, 27)
		m.fir(vec{4, 14, 0}, 22)
	case 2:
		m.tree(finish{mosses, 0.66, 0}, vec{-9, 9, 0}, 9)
		m.tree(leaves, vec{10, 2, 0}, 8)
	default:
		m.fir(vec{-9, -1, 0}, 30)
		m.tree(finish{pinks, 0.82, 0}, vec{8, 10, 0}, 8)
	}
}

// hall is walls under a roof whose ridge runs along x.
type hall struct {
	walls, roof paint
	from, to    vec // opposite corners, with the height of the eaves in to
	rise        float64
}

func (m *model) hall(h hall) {
	const overhang = 1.6
	a, b := h.from, h.to
	middle, reach := (a.y+b.y)/2, (b.y-a.y)/2
	m.box(h.walls, a, b)
	for _, x := range []float64{a.x, b.x} {
		m.face(h.walls, vec{x, a.y, b.z}, vec{x, b.y, b.z}, vec{x, middle, b.z + h.rise})
	}
	for _, s := range sides {
		edge := func(x float64) (ridge, eave vec) {
			return vec{x, middle, b.z + h.rise + 0.6}, vec{x, middle + s*(reach+overhang), b.z + 0.6 - h.rise*overhang/reach}
		}
		ridge0, eave0 := edge(a.x - overhang)
		ridge1, eave1 := edge(b.x + overhang)
		m.face(h.roof, ridge0, ridge1, eave1, eave0)
		m.rod(white, ridge1.sub(vec{z: 0.4}), eave1.sub(vec{z: 0.4}), 0.45)
		m.rod(h.roof, ridge0, ridge1, 0.6)
	}
}

// The ways in which the walls that show are run along: those that face +y, and those that face +x.
var (
	front = vec{x: 1}
	gable = vec{y: 1}
)

// panel adds something thin to a wall, from the middle of its foot.
func (m *model) panel(p paint, wall, at vec, width, height, depth float64) {
	out := vec{wall.y, wall.x, 0}
	m.box(p, at.sub(wall.times(width/2)), at.add(wall.times(width/2)).add(out.times(depth)).add(vec{z: height}))
}

func (m *model) window(shutters finish, wall, at vec) {
	m.panel(shutters, wall, at, 7, 4.4, 0.15)
	m.panel(white, wall, at, 4.4, 4.4, 0.25)
	for _, s := range sides {
		m.panel(pattern(glass), wall, at.add(wall.times(s)).add(vec{z: 0.5}), 1.5, 3.4, 0.3)
	}
}

// cottages differ in all but their plan.
var cottages = []struct {
	walls, roof paint
	woodwork    finish
	storeys     int
}{
	{white.shaded(1.08), thatch, finish{greens, 0.42, 0}, 1},
	{cream, pantile, finish{blues, 0.5, 0}, 2},
	{coursed(brick, 1.1), slate, white, 2},
	{coursed(finish{blues, 0.8, 0}, 1.4), pantile, red, 1},
}

// The corners of a cottage's walls, and where its door is.
const cottageBack, cottageFront, cottageLeft, cottageRight, cottageDoor = -9, 9, -16, 12, -2

func cottage(m *model, n int) {
	c := cottages[n]
	top := 3 + 8*float64(c.storeys)
	m.hall(hall{c.walls, c.roof, vec{cottageLeft, cottageBack, 0}, vec{cottageRight, cottageFront, top}, 9})
	m.box(coursed(brick, 1.1), vec{-12, -1.8, top}, vec{-8, 1.8, top + 13})
	m.box(stone, vec{-12.4, -2.2, top + 13}, vec{-7.6, 2.2, top + 13.7})
	m.cone(ore, black, vec{-10, 0, top + 13}, vec{-10, 0, top + 15.4}, 0.9, 0.8)
	m.panel(white, front, vec{cottageDoor, cottageFront, 0}, 5, 7.6, 0.2)
	m.panel(c.woodwork.shaded(0.8), front, vec{cottageDoor, cottageFront, 0}, 3.6, 7, 0.3)
	for storey := range c.storeys {
		z := 3 + 8*float64(storey)
		for _, s := range sides {
			m.window(c.woodwork, front, vec{cottageDoor + 8.6*s, cottageFront, z})
			m.panel(blossom(red.shaded(1.3)), front, vec{cottageDoor + 8.6*s, cottageFront, z - 1.1}, 4.8, 1.3, 1.2)
		}
		m.window(c.woodwork, gable, vec{cottageRight, 0, z})
	}
	m.rod(white, vec{cottageRight, 0, top + 3}, vec{cottageRight + 0.2, 0, top + 3}, 1.7)
	m.rod(pattern(glass), vec{cottageRight, 0, top + 3}, vec{cottageRight + 0.3, 0, top + 3}, 1.1)

	const fence = 20
	for x := -20.0; x <= fence; x += 2 {
		if math.Abs(x-cottageDoor) > 3 {
			m.panel(white, front, vec{x, fence, 0}, 0.9, 3.6, 0.3)
			m.panel(white, front, vec{x, fence - 0.3, 1.8}, 2, 0.6, 0.3)
		}
	}
	for y := -12.0; y < fence-1; y += 3 {
		m.egg(mottled(leaves, 1, 0.25, 0.2), vec{19.5, y, 1.6}, vec{2, 2.6, 2.6})
	}
	m.egg(blossom(finish{pinks, 0.9, 0}), vec{-14, 15, 0.6}, vec{4, 2, 2.2})
	m.egg(blossom(lamp), vec{9, 15, 0.6}, vec{4, 2, 2.2})
}

func garden(p vec) finish {
	if math.Abs(p.x-cottageDoor) < 2.4 && p.y > 0 {
		return gravel(p)
	}
	return grass(p)
}

// buildingSite is a cottage with half its walls, in scaffolding.
func buildingSite(m *model) {
	walls := coursed(brick, 1.1)
	for _, s := range sides {
		m.box(walls, vec{cottageLeft, cottageFront * s, 0}, vec{cottageRight, (cottageFront - 1.4) * s, 6 - 2*s})
		m.box(walls, vec{cottageDoor + 14*s, cottageBack, 0}, vec{cottageDoor + 12.6*s, cottageFront, 6.1 - 2*s})
	}
	for x := float64(cottageLeft); x <= cottageRight; x += 7 {
		m.rod(steel, vec{x, 13, 0}, vec{x, 13, 12}, 0.35)
	}
	m.box(plank, vec{cottageLeft - 1, 10, 7}, vec{cottageRight + 1, 13, 7.5})
	m.egg(sand, vec{17, 2, 0}, vec{3.6, 4.5, 3.4})
}

func lighthouse(m *model) {
	const y, gallery = 5, 42
	at := func(z float64) vec { return vec{0, y, z} }
	m.cone(coursed(stone, 1.4), stone, at(0), at(4), 10.5, 10)
	m.cone(pattern(func(p vec) finish {
		switch facing := math.Abs(p.x-(p.y-y)) < 1.8 && p.x > 0; {
		case facing && p.z < 10.5:
			return teak
		case facing && every(p.z-18, 15, 3):
			return glass(p)
		case every(p.z-18, 15, 7.5):
			return red.shaded(1.1)
		}
		return white.shaded(1.08)
	}), white, at(4), at(gallery), 8, 5)
	m.cone(white, roofing, at(gallery-2), at(gallery), 5, 7.6)
	m.rod(lamp, at(gallery), at(gallery+7), 3.5)
	for i := range 16 {
		post := func(i int, radius, z float64) vec {
			sin, cos := math.Sincos(float64(i) * math.Pi / 8)
			return at(z).add(vec{radius * cos, radius * sin, 0})
		}
		m.rod(black, post(i, 7.2, gallery), post(i, 7.2, gallery+3), 0.2)
		m.rod(black, post(i, 7.2, gallery+3), post(i+1, 7.2, gallery+3), 0.25)
		m.rod(iron, post(2*i+1, 3.6, gallery), post(2*i+1, 3.6, gallery+7), 0.25)
	}
	m.cone(red, red, at(gallery+7), at(gallery+11.5), 5, 0.4)
	m.egg(brass, at(gallery+12), vec{0.9, 0.9, 0.9})
	for i, rock := range []vec{{13, 12, 0}, {16, 7, 0}, {-11, 15, 0}, {12, -6, 0}} {
		m.egg(stone.shaded(0.8), rock, vec{3.4, 2.8, 2.6}.times(1-0.13*float64(i)))
	}
}

// The windmill's sails turn about this point, facing +y.
var windshaft = vec{0, 13, 38}

const sailFrames = 8

func windmill(m *model) {
	at := func(z float64) vec { return vec{0, 1, z} }
	m.cone(coursed(brick, 1.1), plank, at(0), at(11), 12, 11)
	m.cone(coursed(white.shaded(1.08), 1.8), white, at(11), at(35), 10.2, 6.6)
	m.rod(teak, at(10.6), at(11.4), 12.6)
	m.egg(coursed(finish{greens, 0.42, 0.2}, 1.6), at(35.5), vec{7.6, 9, 7.5})
	m.egg(brass, at(43.6), vec{0.9, 0.9, 1.2})
	m.rod(bark, at(windshaft.z), windshaft, 1.2)
	m.panel(white, gable, vec{11, 1, 0}, 5.6, 8, 1.1)
	m.panel(finish{greens, 0.42, 0}, gable, vec{11, 1, 0}, 4.2, 7.3, 1.2)
	for _, z := range []float64{15, 26} {
		m.panel(pattern(glass), gable, vec{10.6 - 0.15*(z-8), 1, z}, 2.6, 3.4, 0.3)
	}
	m.freight(vec{16, 10, 0}, 2)
	m.freight(vec{12, 15, 0}, 2)
}

// sails turn by a quarter in all their frames.
func sails(m *model, frame int) {
	m.egg(red, windshaft, vec{1.8, 1.8, 1.8})
	for i := range 4 {
		sin, cos := math.Sincos((float64(i) + float64(frame)/sailFrames) * math.Pi / 2)
		at := func(out, aside float64) vec { return windshaft.add(vec{out*sin - aside*cos, 0, out*cos + aside*sin}) }
		m.rod(bark, windshaft, at(28, 0), 0.6)
		m.face(cream.shaded(0.9), at(7, 0), at(27, 0), at(27, 6.5), at(7, 6.5))
		m.rod(teak, at(7, 6.5), at(27, 6.5), 0.3)
		for out := 7.0; out <= 27; out += 4 {
			m.rod(teak, at(out, -1.4), at(out, 6.5), 0.28)
		}
	}
}

func barn(m *model) {
	boards := pattern(func(p vec) finish { return ribbed(red.shaded(0.85), 1.8)(vec{x: p.x + p.y}) })
	m.hall(hall{boards, slate, vec{-17, -10, 0}, vec{11, 10, 12}, 10})
	m.panel(white, gable, vec{11, 0, 0}, 11, 10, 0.2)
	m.panel(boards, gable, vec{11, 0, 0}, 9.4, 9.2, 0.3)
	m.panel(white, gable, vec{11, 0, 13}, 4.4, 4.4, 0.2)
	m.panel(black, gable, vec{11, 0, 13.6}, 3.2, 3.2, 0.3)
	for _, s := range sides {
		m.rod(white, vec{11.3, 4.7 * s, 0}, vec{11.3, -4.7 * s, 9.2}, 0.35)
		m.window(white, front, vec{-3 + 7*s, 10, 4})
	}
	for _, x := range []float64{-12, -5, 6} {
		m.cone(thatch, grain, vec{x, 14, 2.6}, vec{x, 18.5, 2.6}, 2.6, 2.6)
	}
}

func yard(p vec) finish {
	if math.Pow(p.x, 4)+math.Pow(p.y, 4) < math.Pow(19.5+1.5*speckle(p, 1.2), 4) {
		return gravel(p)
	}
	return grass(p)
}

func wheat(m *model) {
	ears := mottled(grain.shaded(0.92), 0.9, 0.3, 0.16)
	for y := -17.5; y < 18; y += 5 {
		m.surface(ears, 40, 6, func(u, v float64) vec {
			x := 40*u - 20
			sin, cos := math.Sincos(math.Pi * v)
			return vec{x, y + 2.3*cos, sin * min(3.2+0.3*math.Sin(2*x+y), 3*(20-math.Abs(x)))}
		})
	}
}

// plot draws a building's ground, with its shadow, or else the building.
func (v *view) plot(n int, ground pattern, build func(*model)) {
	build(&v.model)
	if n%2 == 0 {
		// A shadow of its true length would be cut off at the tile's edge.
		v.casting, v.model = v.moved(func(p vec) vec { return vec{p.x, p.y, p.z * 0.4} }), nil
		v.sheet(ground, slope{})
	}
}

// village's Looks have each building after its ground.
func village() []Look {
	one := func(name string, ground pattern, build func(*model)) Look {
		return grounds(name, nil, 2, func(v *view, n int) { v.plot(n, ground, build) })
	}
	several := func(name string, count int, ground pattern, build func(*model, int)) Look {
		return grounds(name, nil, 2*count, func(v *view, n int) { v.plot(n, ground, func(m *model) { build(m, n/2) }) })
	}
	return []Look{
		several("cottages", len(cottages), garden, cottage),
		several("copses", 4, grass, copse),
		one("building_site", yard, buildingSite),
		one("tower", grass, lighthouse),
		one("barn", yard, barn),
		one("wheat", yard, wheat),
		grounds("mill", nil, 2+sailFrames, func(v *view, n int) {
			if n < 2 {
				v.plot(n, yard, windmill)
				return
			}
			v.anchor.z = 32
			sails(&v.model, n-2)
		}),
	}
}
