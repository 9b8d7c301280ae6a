package art

import "math"

func lorry(m *model, stage int) {
	m.slab(black, -11.5, 12.5, 2.6, 1.5, 3.6)
	for _, x := range []float64{-8.2, -4, 9} {
		tyre := pattern(func(p vec) finish {
			if math.Hypot(p.x-x, p.z-1.8) < 0.95 {
				return white
			}
			return black
		})
		m.rod(tyre, vec{x, -3.85, 1.8}, vec{x, 3.85, 1.8}, 1.8)
	}
	m.body(pattern(func(p vec) finish {
		y, front := math.Abs(p.y), p.x > 12
		switch {
		case within(p.z, 6.4, 8.7) && (front && y < 3 || within(p.x, 8.4, 11.4)):
			return glass(p)
		case front && within(p.z, 3.2, 4.3) && within(y, 2.1, 3.1):
			return lamp
		case front && within(p.z, 3.2, 5.4) && y < 1.7:
			return steel.shaded(0.6 + 0.4*math.Sin(p.z*8))
		case within(p.z, 5, 5.6):
			return trim
		}
		return company
	}), 6, 13, 0.25, func(x float64) section { return section{3.6, 2.4, 9.8 - 3.6*math.Pow(max(0, x-11.6)/1.4, 3)} })
	m.slab(steel, 12.6, 13.5, 3.7, 1.6, 2.7)
	m.rod(steel, vec{5.5, 2.7, 3}, vec{5.5, 2.7, 10.8}, 0.35)
	m.slab(ribbed(plank, 1.6), -12.4, 5, 3.5, 3.7, 4.3)
	m.slab(company, 4.5, 5, 3.7, 3.7, 8.4)
	m.slab(company, -12.7, -12.3, 3.7, 3.7, 5.6)
	for _, s := range sides {
		m.box(ribbed(company, 4.3), vec{-12.6, 3.4 * s, 3.7}, vec{5, 3.8 * s, 5.6})
		m.rod(steel, vec{0, 2.9 * s, 2.4}, vec{4.4, 2.9 * s, 2.4}, 0.95)
		m.box(red, vec{-12.8, 2.4 * s, 2.8}, vec{-12.2, 3.5 * s, 3.6})
	}
	for i, height := range []float64{5.2, 3.8, 5, 3.4}[:2*stage] {
		x := 4.2 - 4.1*float64(i)
		m.slab(pattern(func(p vec) finish {
			if within(p.x, x-3.2, x-0.5) && p.z < 3.8+height {
				return ribbed(plank, 0.9)(p)
			}
			return plank.shaded(1.3)
		}), x-3.7, x, 3, 4.3, 4.3+height)
	}
}

// coaster is a container ship with the given number of tiers aboard. It sits lower as it fills.
func coaster(m *model, tiers int) {
	const stern, bow, beam = -34.0, 36.0, 8.0
	main := 5.6 - 0.7*float64(tiers)
	// rail gives the edge of the deck, from stern (0) to bow (1).
	rail := func(u float64) vec {
		fore, aft := max(0, (u-0.7)/0.3), max(0, (0.1-u)/0.1)
		return vec{stern + (bow-stern)*u, beam * (1 - math.Pow(fore, 2.4)) * math.Sqrt(1-0.7*aft*aft), main + 2.6*fore*fore}
	}
	hull := pattern(func(p vec) finish {
		switch below := rail((p.x-stern)/(bow-stern)).z - p.z; {
		case below < -0.1:
			return white
		case p.z < 0.3:
			return finish{blues, 1.2, 0} // foam
		case p.z < main-3.9:
			return ore.shaded(0.8)
		}
		return company
	})
	for _, s := range sides {
		m.surface(hull, 60, 4, func(u, v float64) vec {
			r := rail(u)
			return vec{r.x - 3.5*(1-v)*u*u*u*u, r.y * s * (0.93 + 0.07*v), (r.z + 0.8) * v}
		})
	}
	r := rail(0)
	m.face(hull, vec{stern, -r.y * 0.93, 0}, vec{stern, r.y * 0.93, 0}, vec{stern, r.y, main + 0.8}, vec{stern, -r.y, main + 0.8})
	m.surface(finish{greens, 0.42, 0}, 60, 1, func(u, v float64) vec {
		r := rail(u)
		return vec{r.x - 0.6*u, r.y * 0.97 * (2*v - 1), r.z}
	})
	m.rod(white, vec{28, 0, main}, vec{28, 0, main + 10}, 0.35)
	m.rod(white, vec{28, -2, main + 8}, vec{28, 2, main + 8}, 0.25)
	m.rod(iron, vec{24.5, -2.4, main + 1.2}, vec{24.5, 2.4, main + 1.2}, 0.9)
	deckhouse(m, main)

	boxes := []finish{{reds, 0.55, 0}, {blues, 0.5, 0}, {golds, 0.55, 0}, {greys, 0.8, 0}, {greens, 0.55, 0}, {rusts, 0.7, 0}, trim}
	for bay := range 4 {
		x := -17 + 9.8*float64(bay)
		m.slab(ribbed(deck, 2.25), x, x+9, 6.2, main, main+1)
		for i := range 3 * tiers {
			at := vec{x + 0.1, -6 + 4.05*float64(i%3), main + 1 + 3.7*float64(i/3)}
			m.box(ribbed(boxes[(bay*3+i*5)%len(boxes)], 1.1), at, at.add(vec{8.8, 3.85, 3.55}))
		}
	}
}

func deckhouse(m *model, z float64) {
	walls := pattern(func(p vec) finish {
		switch up := p.z - z; {
		case within(up, 9.6, 11.1) && every(p.x+p.y, 1.8, 1.45), up < 8 && every(up-2.4, 3.4, 1) && every(p.x+p.y, 2.4, 1):
			return glass(p)
		}
		return white
	})
	m.slab(walls, -31, -19.5, 6, z, z+4)
	m.slab(walls, -26.5, -19.6, 5.2, z+4, z+8.4)
	m.slab(white, -25, -19.2, 7.8, z+8.3, z+8.9)
	m.slab(walls, -25.4, -19.4, 5.8, z+8.9, z+11.7)
	m.slab(steel, -25.8, -19, 6.1, z+11.7, z+12.1)
	m.rod(white, vec{-22.5, 0, z + 12}, vec{-22.5, 0, z + 16.5}, 0.3)
	m.rod(white, vec{-22.5, -1.8, z + 15}, vec{-22.5, 1.8, z + 15}, 0.3)
	m.cone(pattern(func(p vec) finish {
		switch up := p.z - z; {
		case up > 12:
			return black
		case within(up, 9, 10.6):
			return trim
		}
		return company
	}), black, vec{-28.6, 0, z + 4}, vec{-29.2, 0, z + 13.2}, 2.2, 1.8)
	for _, s := range sides {
		m.egg(finish{golds, 0.5, 0.2}, vec{-28.4, 5 * s, z + 5}, vec{2.4, 1, 1})
	}
}

// The game draws the rotor rotorLift pixels above the helicopter, whose mast is mastTop high.
const rotorLift, mastTop = 5, 12.6

func helicopter(m *model) {
	skin := pattern(func(p vec) finish {
		switch y := math.Abs(p.y); {
		case p.x > 4.6 && within(p.z, 5.4, 8.6) && y > 0.2, within(p.x, -2.6, 3.9) && within(p.z, 5.6, 7.7) && every(p.x-2.4, 3.4, 2.7):
			return glass(p)
		case p.z < 4.1:
			return white
		case p.z < 4.9:
			return trim
		}
		return company
	})
	m.egg(skin, vec{1.4, 0, 5.5}, vec{8.6, 3.8, 3.7})
	m.egg(skin, vec{7, 0, 4.4}, vec{4.2, 2.5, 2})
	m.egg(white, vec{-1.2, 0, 9.2}, vec{4.6, 2, 1.6})
	m.rod(iron, vec{0, 0, 10}, vec{0, 0, mastTop}, 0.45)
	m.cone(company, company, vec{-4.5, 0, 6.4}, vec{-18.5, 0, 7.8}, 2, 0.6)
	m.slab(white, -15.4, -13.6, 3.2, 7.3, 7.65)
	m.cone(trim, trim, vec{-17.8, 0, 7.4}, vec{-20, 0, 12}, 0.95, 0.5)
	m.cone(trim, trim, vec{-17.8, 0, 7.8}, vec{-19, 0, 5}, 0.7, 0.35)
	m.rod(steel, vec{-21, 0.9, 8.4}, vec{-17.2, 0.9, 11.6}, 0.25)
	m.rod(steel, vec{-20.7, 0.9, 11.9}, vec{-17.5, 0.9, 8.1}, 0.25)
	for _, s := range sides {
		m.rod(black, vec{-4, 1.1 * s, 9.3}, vec{-6.4, 1.3 * s, 9.4}, 0.6)
		m.rod(iron, vec{-4.5, 3.8 * s, 0.3}, vec{6.5, 3.8 * s, 0.3}, 0.35)
		m.rod(iron, vec{6.5, 3.8 * s, 0.3}, vec{8, 3.8 * s, 1.1}, 0.35)
		for _, x := range []float64{-2, 4} {
			m.rod(iron, vec{x, 3.8 * s, 0.3}, vec{x, 2.2 * s, 3}, 0.3)
		}
	}
}

// rotor is still in frame 0 and turns through the other three.
func rotor(m *model, frame int) {
	hub := vec{z: mastTop - rotorLift}
	m.egg(steel, hub, vec{1.2, 1.2, 0.7})
	// Frames are photographed like directions, so each is already an eighth of a turn on.
	turn, sweep := 0.45-float64(frame)*math.Pi/12, 0.0
	if frame > 0 {
		sweep = 0.1
	}
	blade := pattern(func(p vec) finish {
		if math.Hypot(p.x, p.y) > 13.4 {
			return grain
		}
		return iron
	})
	for i := range 4 {
		edge := func(angle, radius, side float64) vec {
			sin, cos := math.Sincos(turn + float64(i)*math.Pi/2 + angle)
			return hub.add(vec{radius*cos - side*sin, radius*sin + side*cos, 0})
		}
		m.face(blade, edge(0, 0, -0.5), edge(0, 15, -0.75), edge(sweep, 15, 0.75), edge(0, 0, 0.5))
	}
}
