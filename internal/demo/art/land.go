package art

import (
	"image"
	"math"

	"github.com/newgrf-go/newgrf/internal/game"
)

// A tile's model is centred on it, with the game's axes: x runs south-west and y south-east.
const (
	half  = 16 * math.Sqrt2 // from its middle to an edge
	level = 8
)

// view is one sprite of a tile.
type view struct {
	model
	// casting is what throws shadows on it, if more than itself.
	casting model
	// turned swaps x and y.
	turned bool
	// anchor is where its box starts in the game's units, before any turning.
	anchor vec
}

// tiles makes a Look of some views.
func tiles(name string, count int, build func(v *view, n int)) Look {
	return Look{Name: name, Views: count, Cell: image.Rect(-60, -84, 60, 60), shoot: func(n int) (photo, image.Point) {
		var v view
		build(&v, n)
		right := 1.0
		if v.turned {
			right = -1
		}
		from := camera{vec{-right, right, 0}.unit(), vec{1, 1, 0}.unit(), 1}
		a := v.anchor
		return from.photograph(v.model, append(v.casting, v.model...)), image.Pt(int(2*right*(a.x-a.y)), int(16-a.x-a.y+a.z))
	}}
}

// grounds is [tiles] for those that must meet a base set's, which lie a pixel to the right of their corners.
func grounds(name string, replaces any, count int, build func(v *view, n int)) Look {
	l := tiles(name, count, build)
	shoot := l.shoot
	l.Replaces, l.shoot = replaces, func(n int) (photo, image.Point) {
		shot, origin := shoot(n)
		return shot, origin.Add(image.Pt(1, 0))
	}
	return l
}

// slope has the levels of a tile's west, south, east and north corners.
type slope [4]float64

// raised takes the game's bit for each corner.
func raised(bits int) (s slope) {
	for corner := range s {
		s[corner] = float64(bits >> corner & 1)
	}
	return s
}

func steep(top int) slope {
	s := slope{1, 1, 1, 1}
	s[top], s[top^2] = 2, 0
	return s
}

// lift stands a point on the slope.
func (s slope) lift(p vec) vec {
	u, v := (p.x/half+1)/2, (p.y/half+1)/2
	p.z += level * (s[0]*u*(1-v) + s[1]*u*v + s[2]*(1-u)*v + s[3]*(1-u)*(1-v))
	return p
}

// sheet covers the tile, and a little more so that no seam shows. At normal size the game's tiles start half a pixel further north.
func (m *model) sheet(p paint, s slope) {
	const north, south = -half - 0.8, half + 0.3
	between := func(share float64) float64 { return north + share*(south-north) }
	m.surface(p, 6, 6, func(u, v float64) vec { return s.lift(vec{x: between(u), y: between(v)}) })
}

var (
	turf = finish{lawns, 0.72, 0}
	sand = finish{creams, 0.76, 0}

	sparkles = []finish{flat(250), flat(251), flat(252), flat(253), flat(254)}
)

// grass has darker tufts, and a few daisies.
func grass(p vec) finish {
	p.z = 0
	switch {
	case speckle(p.add(vec{z: 9}), 0.9) < 0.0012:
		return cream
	case speckle(p, 4.5) < 0.16 && speckle(p, 0.9) < 0.5:
		return turf.shaded(0.85)
	}
	return mottled(turf, 0.8, 0.07, 0.15)(p)
}

// hillside is grass that is paler where it faces the sun, by more than the gentle slope would make it.
func (s slope) hillside(p vec) finish {
	fall := s.lift(p).z - s.lift(p.add(vec{-0.4, 1, 0})).z
	return grass(p).shaded(1 + 0.5*fall)
}

func water(p vec) finish {
	// Ripples lie level on the screen.
	across, down := p.y-p.x, p.x+p.y
	switch n := speckle(vec{x: across/9 + math.Floor(down/1.4)*0.4, y: down}, 1.4*0.7); {
	case speckle(p, 0.8) < 0.002:
		return sparkles[int(math.Abs(across))%len(sparkles)]
	case n < 0.05:
		return finish{waters, 0.52, 0}
	case n < 0.13:
		return finish{waters, 0.25, 0}
	}
	return finish{waters, 0.37, 0}
}

// shore is water, surf, sand and then grass, as the slope rises.
func (s slope) shore(p vec) finish {
	wobble := 0.22 * (math.Sin(2*math.Pi*p.x/half) + math.Sin(2*math.Pi*p.y/half))
	switch z := p.z + wobble; {
	case z < 1.5:
		return water(p)
	case z < 2.5:
		return finish{waters, 0.52, 0}
	case z < 2.85:
		return finish{waters, 0.9, 0}
	case z < 3.3:
		return sand.shaded(0.82)
	case z < 5.4+0.7*speckle(p, 1):
		return mottled(sand, 0.8, 0.05, 0.16)(p)
	}
	return s.hillside(p)
}

// land stands in for the base set's grass, sea and shores, in the game's order of slopes.
func land() []Look {
	const west, south, east, north = 0, 1, 2, 3
	return []Look{
		grounds("grass", game.GrassSprites, game.SlopeSprites, func(v *view, n int) {
			s := raised(n)
			if n >= 15 {
				s = steep([]int{north, south, west, east}[n-15])
			}
			v.sheet(pattern(s.hillside), s)
		}),
		grounds("sea", game.WaterSprite, 1, func(v *view, _ int) { v.sheet(pattern(water), slope{}) }),
		grounds("shore", "COAST_TILES", 18, func(v *view, n int) {
			s, special := map[int]slope{0: steep(south), 5: steep(west), 10: steep(north), 15: steep(east), 16: raised(5), 17: raised(10)}[n]
			if !special {
				s = raised(n)
			}
			v.sheet(pattern(s.shore), s)
		}),
	}
}
