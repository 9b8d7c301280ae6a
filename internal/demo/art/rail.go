package art

import "math"

// axle adds a pair of wheels. Spokes, if the wheels are large enough for them, are turned by phase.
func (m *model) axle(x, radius, phase float64, disc finish) {
	face := pattern(func(p vec) finish {
		switch r := math.Hypot(p.x-x, p.z-radius); {
		case r > radius-0.35:
			return steel
		case radius > 2 && r > 0.7 && r < radius-0.7 && every(math.Atan2(p.z-radius, p.x-x)-phase, math.Pi/5, 0.3):
			return black.shaded(0.3)
		}
		return disc
	})
	for _, s := range sides {
		m.cone(iron, face, vec{x, 2.7 * s, radius}, vec{x, 3.4 * s, radius}, radius, radius)
	}
}

// buffers adds a beam and its two buffers at x, facing forwards (1) or backwards (-1).
func (m *model) buffers(beam finish, x, facing float64) {
	m.slab(beam, x-0.4*facing, x+0.05*facing, 3.7, 2.4, 3.9)
	m.slab(black, x, x+1.2*facing, 0.4, 2.7, 3.3)
	for _, s := range sides {
		m.rod(black, vec{x, 2.4 * s, 3.1}, vec{x + 0.8*facing, 2.4 * s, 3.1}, 0.35)
		m.rod(steel, vec{x + 0.8*facing, 2.4 * s, 3.1}, vec{x + facing, 2.4 * s, 3.1}, 0.65)
	}
}

// underframe adds what every full-length bogie vehicle stands on.
func (m *model) underframe() {
	m.slab(iron, -14.8, 14.8, 3.6, 3, 3.8)
	for _, end := range sides {
		m.axle(7.6*end, 1.45, 0, iron)
		m.axle(12*end, 1.45, 0, iron)
		m.slab(black, 7*end, 12.6*end, 3.6, 1.2, 1.9)
		m.slab(iron, 9.1*end, 10.5*end, 3.7, 1, 3)
		m.buffers(iron, 14.9*end, end)
	}
}

func (m *model) prism(p paint, x0, x1, round float64, cut section) {
	m.body(p, x0, x1, round, func(float64) section { return cut })
}

// steam is a 4-6-0 whose wheels have made the given number of quarter turns.
func steam(m *model, quarter int) {
	phase := -float64(quarter)*math.Pi/2 - math.Pi/4
	m.slab(black, -15.9, 14.5, 2.5, 1.6, 5.2)
	for _, x := range []float64{-10, -4.2, 1.6} {
		m.axle(x, 2.7, phase, red)
	}
	m.axle(7, 1.4, 0, red)
	m.axle(12.4, 1.4, 0, red)
	m.slab(black, -15.6, 12.4, 3.7, 5.2, 5.6)
	m.slab(trim, -15.5, 12.3, 3.8, 5.1, 5.45)
	m.slab(black, 12, 14.8, 3.6, 3.5, 4)
	m.buffers(red, 14.9, 1)
	sin, cos := math.Sincos(phase)
	for _, s := range sides {
		pin := vec{1.4 * cos, 3.7 * s, 2.7 + 1.4*sin}
		m.rod(white, pin.add(vec{x: -10}), pin.add(vec{x: 1.6}), 0.3)
		m.rod(steel, pin.add(vec{-4.2, 0.3 * s, 0}), vec{6 + 1.4*cos, 3.8 * s, 3.3}, 0.27)
		m.rod(steel, vec{4.5, 3.6 * s, 3.3}, vec{8, 3.6 * s, 3.3}, 0.25)
		m.cone(company, steel, vec{8, 3 * s, 3.6}, vec{11.4, 3 * s, 3.6}, 1.3, 1.3)
		m.rod(steel, vec{-8, 2.75 * s, 9.3}, vec{12, 2.75 * s, 9.3}, 0.13)
		m.egg(lamp, vec{14.3, 2.5 * s, 4.6}, vec{0.5, 0.55, 0.6})
	}
	boiler(m)
	cab(m)
}

func boiler(m *model) {
	const axis = 8.1
	m.rod(pattern(func(p vec) finish {
		if every(p.x-0.6, 4.1, 0.45) {
			return brass
		}
		return company
	}), vec{-9, 0, axis}, vec{9, 0, axis}, 2.75)
	m.prism(company, -9, -4, 0.45, section{2.9, 5.4, 11.1})
	m.rod(black, vec{9, 0, axis}, vec{13.2, 0, axis}, 2.85)
	m.slab(black, 9.4, 12.8, 2, 4, 7)
	m.egg(black, vec{13.2, 0, axis}, vec{0.9, 2.4, 2.4})
	m.egg(steel, vec{14.1, 0, axis}, vec{0.4, 0.45, 0.45})
	m.cone(black, black, vec{11.2, 0, 10.5}, vec{11.2, 0, 13}, 0.95, 1.05)
	m.cone(brass, black.shaded(0.2), vec{11.2, 0, 12.8}, vec{11.2, 0, 13.4}, 1.3, 1.2)
	m.egg(brass, vec{2.6, 0, 10.7}, vec{1.5, 1.4, 2})
	m.cone(brass, brass, vec{-6, 0, 11}, vec{-6, 0, 12.3}, 0.7, 0.4)
}

func cab(m *model) {
	m.slab(pattern(func(p vec) finish {
		onSide := math.Abs(p.y) > 3.65
		switch {
		case within(p.z, 8.7, 10.6) && (onSide && within(p.x, -14.4, -9.8) && !every(p.x+12.1, 9, 0.5) || !onSide && within(math.Abs(p.y), 2, 3.3)):
			return glass(p)
		case onSide && within(p.z, 6.7, 7.4) && within(p.x, -13.4, -10.8):
			return brass
		}
		return company
	}), -15, -9, 3.7, 4.2, 11.2)
	m.prism(iron, -15.9, -8.6, 1, section{4, 10.8, 12.4})
}

// tender is five eighths long. The game wants a short vehicle drawn as the front of a full one.
func tender(m *model) {
	m.slab(black, -2.9, 15.9, 2.6, 1.5, 4)
	for _, x := range []float64{0.6, 6.2, 11.8} {
		m.axle(x, 1.7, 0, red)
	}
	m.slab(black, -2.9, 15.4, 3.7, 3.3, 4)
	m.buffers(red, -2.9, -1)
	m.slab(pattern(func(p vec) finish {
		switch {
		case p.z > 8.95:
			return iron
		case within(p.z, 5.1, 5.45):
			return trim
		case math.Hypot(p.x-6.2, p.z-7.1) < 0.8:
			return brass
		}
		return company
	}), -2.6, 15, 3.7, 4, 9)
	for _, s := range sides {
		m.box(company, vec{2, 3.3 * s, 9}, vec{15, 3.75 * s, 10})
	}
	m.slab(company, 14.6, 15.05, 3.7, 9, 10.6)
	m.heap(coal, 2.2, 14.6, 3.3, 9.2, 2, 0.45)
	m.cone(black, roofing, vec{-0.4, 0, 9}, vec{-0.4, 0, 9.9}, 1.1, 1.1)
}

// expressSide is the express's livery at a height above the rail.
func expressSide(z float64) finish {
	switch {
	case z < 3.7:
		return iron
	case within(z, 5.5, 6.2):
		return trim
	case within(z, 6.6, 9.4):
		return company
	case z > 11.1:
		return steel
	}
	return white
}

func express(m *model) {
	// nose is 0 along the body and 1 at the tip.
	nose := func(x float64) float64 { return max(0, (x-4)/11.9) }
	m.body(pattern(func(p vec) finish {
		t, y := nose(p.x), math.Abs(p.y)
		z := p.z + 3.4*t*t // the stripes sweep down to the tip
		switch {
		case within(p.x, 8.8, 12) && y < 2.4 && p.z > 6, within(p.x, 4.4, 8) && y > 3.1 && within(z, 7.3, 9):
			return glass(p)
		case within(p.x, 14.2, 15.2) && within(y, 0.9, 1.9) && p.z > 4.7:
			return lamp
		case within(p.x, -12.5, -2) && within(z, 7.2, 8.8) && every(p.x, 0.9, 0.45):
			return black
		case p.x > 8 && y < 2.8 && p.z > 5.6:
			return company
		}
		return expressSide(z)
	}), -15.2, 15.9, 0.42, func(x float64) section {
		t := nose(x)
		return section{4 * math.Sqrt(1-0.8*t*t*t), 3 - 1.6*min(1, max(0, (t-0.6)*4)), 11.6 - 7.2*t*t}
	})
	for _, x := range []float64{-12, -7.6, 4.6, 9} {
		m.axle(x, 1.45, 0, iron)
	}
	m.slab(black, -12.6, -7, 3.6, 1.2, 1.9)
	m.slab(black, 4, 9.6, 3.6, 1.2, 1.9)
	m.slab(iron, -5, 2, 3.7, 1, 3.2)
	m.slab(black, -16, -15, 2.2, 3.4, 10.2)
	for _, x := range []float64{-11.5, -7.5, -3.5} {
		m.cone(roofing, black, vec{x, 0, 11.2}, vec{x, 0, 11.9}, 1.5, 1.4)
	}
}

// liveries give a coach's colour at each height.
var liveries = []struct {
	name string
	side func(z float64) finish
}{
	{"company", classic(company, cream)},
	{"teak", classic(teak, teak.shaded(1.3))},
	{"express", expressSide},
}

func classic(lower, upper finish) func(float64) finish {
	return func(z float64) finish {
		switch {
		case z > 9.9:
			return roofing
		case within(z, 6.1, 6.5):
			return trim
		case z > 6.5:
			return upper
		}
		return lower
	}
}

func coach(m *model, side func(z float64) finish, doorsOpen bool) {
	m.underframe()
	m.slab(black, -4.6, 4.6, 3.3, 1.3, 3)
	m.slab(black, -16, 16, 2.2, 3.4, 10.2)
	m.prism(pattern(func(p vec) finish {
		x := math.Abs(p.x)
		door := within(x, 11.9, 14.3) && within(p.z, 3.8, 9.5)
		switch {
		case door && doorsOpen:
			return black.shaded(0.4)
		case within(p.z, 7.1, 9) && (x < 11.2 && every(p.x, 3.2, 2.3) || within(x, 12.5, 13.7)):
			return glass(p)
		case door && !within(x, 12.15, 14.05):
			return side(p.z).shaded(0.6)
		}
		return side(p.z)
	}), -15.2, 15.2, 0.42, section{4, 3, 11.6})
	for x := -10.0; x <= 10; x += 5 {
		m.egg(roofing, vec{x, 0, 11.6}, vec{0.8, 0.6, 0.45})
	}
}

func hopper(m *model) {
	const top, knee = 9.4, 5.8
	m.underframe()
	m.slab(iron.shaded(1.3), -10.6, 10.6, 3.4, 3.8, 4.4)
	for _, s := range sides {
		outline := func(y float64) []vec {
			return []vec{{-14.4, y, top}, {-14.4, y, knee + 1}, {-10.4, y, 3.8}, {10.4, y, 3.8}, {14.4, y, knee + 1}, {14.4, y, top}}
		}
		m.face(company, outline(3.6*s)...)
		m.face(roofing, outline(3.4*s)...)
		m.face(company, vec{14.4 * s, -3.6, top}, vec{14.4 * s, 3.6, top}, vec{14.4 * s, 3.6, knee + 1}, vec{14.4 * s, -3.6, knee + 1})
		m.face(roofing, vec{14.3 * s, -3.6, knee + 1}, vec{14.3 * s, 3.6, knee + 1}, vec{10.4 * s, 3.6, 3.8}, vec{10.4 * s, -3.6, 3.8})
		m.box(company.shaded(1.2), vec{-14.6, 3.2 * s, top - 0.4}, vec{14.6, 4 * s, top + 0.1})
		m.slab(company.shaded(1.2), 14*s, 14.7*s, 4, top-0.4, top+0.1)
		for x := -10.0; x <= 10; x += 4 {
			m.box(company.shaded(1.1), vec{x - 0.3, 3.6 * s, 3.8}, vec{x + 0.3, 4 * s, top})
		}
		m.box(trim, vec{-1.3, 3.6 * s, 6}, vec{1.3, 3.7 * s, 7.6})
		m.slab(iron, 3.6*s, 0.8*s, 2.6, 1.4, 3)
		for _, end := range sides {
			m.rod(iron, vec{14.2 * end, 3.3 * s, 3.8}, vec{14.2 * end, 3.3 * s, knee + 1}, 0.3)
		}
	}
}

func loadedHopper(cargo finish, lumps float64) func(*model, int) {
	return func(m *model, stage int) {
		hopper(m)
		m.heap(cargo, -14.2, 14.2, 3.35, 5.2+1.9*float64(stage), 0.8+0.8*float64(stage), lumps)
	}
}

func timber(m *model, rows int) {
	m.underframe()
	m.slab(company, -14.8, 14.8, 3.9, 3.2, 4.3)
	m.slab(ribbed(plank, 1.6), -14.4, 14.4, 3.4, 4.3, 4.45)
	for _, end := range sides {
		m.slab(company, 14.2*end, 14.8*end, 3.9, 4.3, 8.4)
		for _, s := range sides {
			for _, x := range []float64{3, 11} {
				m.box(trim, vec{x*end - 0.35, 3.5 * s, 3.4}, vec{x*end + 0.35, 4.05 * s, 10})
			}
		}
		for row := range rows {
			count := 3 - row/2
			for i := range count {
				odd := math.Sin(float64(7*row+3*i) + end) // no two logs are alike
				at := vec{0.9 * end, 2.25 * (float64(i) - float64(count-1)/2), 5.55 + 2.05*float64(row)}
				m.cone(bark.shaded(1+0.2*odd), cream, at, at.add(vec{x: (12.3 + 0.5*odd) * end}), 1.15, 1.05)
			}
		}
	}
}

func tanker(m *model, shell finish) {
	const axis, radius = 7.4, 3.55
	m.underframe()
	m.rod(pattern(func(p vec) finish {
		switch x := math.Abs(p.x); {
		case x < 3.6:
			return company
		case x < 4.5:
			return trim
		case within(x, 9.6, 10):
			return shell.shaded(0.6)
		}
		return shell
	}), vec{-12.6, 0, axis}, vec{12.6, 0, axis}, radius)
	m.cone(company, roofing, vec{0, 0, 10}, vec{0, 0, 11.9}, 1.5, 1.4)
	for _, s := range sides {
		m.egg(shell, vec{12.6 * s, 0, axis}, vec{1.9, radius, radius})
		m.slab(black, 9*s, 10.6*s, 3, 3.8, 5.6)
		for _, x := range sides {
			m.rod(steel, vec{0.9 * x, 3.9 * s, 2.6}, vec{0.9 * x, 3.7 * s, 9.4}, 0.16)
		}
		for z := 3.2; z < 9.4; z += 1.2 {
			m.rod(steel, vec{-0.9, 3.8 * s, z}, vec{0.9, 3.8 * s, z}, 0.14)
		}
	}
}
