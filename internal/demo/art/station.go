package art

import (
	"fmt"
	"math"
	"slices"
)

// A station's tile has its track along x, between a far platform and a near one.
const (
	platformEdge = 7.5
	platformTop  = 3
	eaves        = 22
	roofReach    = 20
)

func (m *model) platform(side float64) {
	m.box(pattern(func(p vec) finish {
		switch y := math.Abs(p.y); {
		case p.z < platformTop-0.6:
			return coursed(finish{rusts, 0.62, 0}, 1.2)(p)
		case y < platformEdge+1.3:
			return white
		case every(p.x, half/4, 0.35) || every(y-platformEdge-1.3, 4.6, 0.35):
			return sand.shaded(0.86)
		}
		return sand
	}), vec{-half - 0.1, platformEdge * side, 0}, vec{half + 0.1, half * side, platformTop})
}

// furnish adds what an open platform has: a lamp, a bench and a tub of flowers.
func (m *model) furnish(side float64) {
	y := 20.5 * side
	m.cone(company, company, vec{0, y, platformTop}, vec{0, y, 15}, 0.6, 0.35)
	m.cone(lamp, lamp, vec{0, y, 15}, vec{0, y, 17}, 0.7, 1.2)
	m.cone(company, company, vec{0, y, 17}, vec{0, y, 18.2}, 1.6, 0.1)
	m.box(teak, vec{-16, y - 2.4*side, 4.6}, vec{-7, y, 5.2})
	m.box(coursed(teak, 1), vec{-16, y, 5.2}, vec{-7, y + 0.5*side, 7.6})
	for _, x := range []float64{-15.4, -8.2} {
		m.box(black, vec{x, y - 2.2*side, platformTop}, vec{x + 0.6, y, 4.6})
	}
	m.cone(bark, bark, vec{12, y - side, platformTop}, vec{12, y - side, 5}, 1.5, 2)
	m.egg(blossom(red.shaded(1.3)), vec{12, y - side, 5.8}, vec{2.3, 2.3, 1.7})
}

var bays = []float64{-half / 2, half / 2}

func (m *model) pillars(side float64) {
	for _, x := range bays {
		foot := vec{x, (roofReach - 1) * side, platformTop}
		m.cone(company, company, foot, foot.add(vec{z: 3}), 1.1, 0.7)
		m.rod(company, foot, vec{x, foot.y, eaves}, 0.6)
		for _, s := range sides {
			m.rod(white, vec{x, foot.y, eaves - 5}, vec{x + 4*s, foot.y, eaves - 1}, 0.3)
		}
	}
}

// vault returns a point on the roof, from its far eaves (-1) to its near ones (1).
func vault(x, across float64) vec { return vec{x, roofReach * across, eaves + 8*(1-across*across)} }

// glazed is how much of the roof's width is glass.
const glazed = 0.93

func (m *model) roof() {
	for _, x := range []float64{-half, 0, half} {
		for a := -1.0; a < 0.99; a += 0.1 {
			m.rod(white, vault(x, a), vault(x, a+0.1), 0.55)
		}
	}
	m.rod(company, vault(-half, 0), vault(half, 0), 0.7)
	for _, s := range sides {
		m.surface(company.shaded(1.1), 1, 4, func(u, v float64) vec { return vault(half*(2*u-1), s*(glazed+(1.04-glazed)*v)) })
		// A fretted valance hangs from the eaves.
		for x, y := -half, 1.04*roofReach*s; x < half-0.1; x += half / 10 {
			m.face(cream, vec{x, y, eaves - 0.6}, vec{x + half/10, y, eaves - 0.6}, vec{x + half/10, y, eaves - 1.5}, vec{x + half/20, y, eaves - 2.5}, vec{x, y, eaves - 1.5})
		}
	}
}

// glints adds the sky's reflection in the panes: on all but the nearest, through which a train shows.
func (m *model) glints() {
	sky := finish{waters, 0.62, 0}
	m.surface(ribbed(sky, half/4), 1, 8, func(u, v float64) vec { return vault(half*(2*u-1), 0.3-(0.3+glazed)*v) })
	for _, x := range []float64{-half, 0} {
		for _, streak := range [][2]float64{{4, 3}, {9, 1}} {
			m.surface(sky.shaded(1.4), 1, 4, func(u, v float64) vec {
				return vault(x+streak[0]+streak[1]*u+6*v, 0.02+0.28*v).add(vec{z: 0.1})
			})
		}
	}
	m.rod(white, vault(-half, 0.3), vault(half, 0.3), 0.3)
}

func (m *model) passenger(at vec, n int) {
	coats := []finish{red, {blues, 0.5, 0}, grain, {greens, 0.5, 0}, white, {pinks, 0.6, 0}, teak}
	m.cone(black, black, at, at.add(vec{z: 2.4}), 0.7, 0.9)
	m.egg(coats[n%len(coats)], at.add(vec{z: 3.6}), vec{1.3, 1.2, 2})
	m.egg(finish{teaks, 1 - 0.25*float64(n%3), 0}, at.add(vec{z: 6.2}), vec{0.95, 0.95, 1})
	m.egg([]finish{bark, black, grain}[n%4%3], at.add(vec{-0.2, -0.2, 6.7}), vec{1, 1, 0.7})
}

func (m *model) freight(at vec, n int) {
	switch n % 3 {
	case 0:
		m.box(coursed(teak.shaded(1.4), 1.1), at.sub(vec{2, 2, 0}), at.add(vec{2, 2, 4}))
	case 1:
		m.cone(pattern(func(p vec) finish {
			if every(p.z-at.z-1, 2.2, 0.5) {
				return iron
			}
			return bark
		}), plank, at, at.add(vec{z: 4.2}), 1.7, 1.7)
	default:
		for _, sack := range []vec{{-1.1, 0, 1}, {1.1, 0, 1}, {0, 0, 2.6}} {
			m.egg(grain.shaded(1.2), at.add(sack), vec{1.3, 2.2, 1.1})
		}
	}
}

// station's Looks have each view along X and then along Y. Those of platforms have the far one first.
func station() []Look {
	// bySide also gives the height at which the sprite's box starts.
	bySide := func(name string, z float64, build func(v *view, side float64)) Look {
		return tiles(name, 4, func(v *view, n int) {
			v.turned, v.anchor = n%2 == 1, vec{0, float64(n / 2 * 11), z}
			build(v, sides[n/2])
		})
	}
	overhead := func(name string, z float64, build func(*model)) Look {
		return tiles(name, 2, func(v *view, n int) {
			v.turned, v.anchor = n == 1, vec{z: z}
			build(&v.model)
		})
	}
	looks := []Look{
		bySide("platform_open", 0, func(v *view, side float64) {
			v.platform(side)
			v.furnish(side)
		}),
		bySide("platform_covered", 0, func(v *view, side float64) {
			v.platform(side)
			v.pillars(side)
		}),
		overhead("station_roof", 17, func(m *model) {
			m.roof()
			m.glints()
		}),
		overhead("station_glass", 16, func(m *model) {
			m.surface(flat(1), 1, 12, func(u, v float64) vec { return vault(half*(2*u-1), glazed*(2*v-1)) })
		}),
		bySide("waiting_none", platformTop, func(*view, float64) {}),
	}
	places := []vec{{-3, 12.5, 0}, {16, 13, 0}, {-17, 12, 0}, {4.5, 14, 0}, {-10, 13.5, 0}, {10, 11.5, 0}}
	queue := func(name string, add func(*model, vec, int)) (stages []Look) {
		for stage, count := range []int{1, 3, 6} {
			stages = append(stages, bySide(fmt.Sprint(name, "_", stage+1), platformTop, func(v *view, side float64) {
				for i, at := range places[:count] {
					add(&v.model, vec{at.x * side, at.y * side, platformTop}, i+int(side+1)*2)
				}
			}))
		}
		return stages
	}
	return slices.Concat(looks, queue("waiting_people", (*model).passenger), queue("waiting_freight", (*model).freight))
}
