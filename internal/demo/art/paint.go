package art

import (
	"math"
	"math/rand/v2"
)

// ramp is a run of DOS palette indices from dark to light.
type ramp struct {
	indices     []uint8
	dark, light float64 // brightness of its ends, from 0 to 1
}

func run(first, last uint8) (indices []uint8) {
	for i := first; i <= last; i++ {
		indices = append(indices, i)
	}
	return indices
}

var (
	greys   = &ramp{run(1, 15), 0.06, 1}
	slates  = &ramp{run(16, 23), 0.23, 0.82}
	creams  = &ramp{run(32, 39), 0.19, 0.87}
	golds   = &ramp{run(60, 69), 0.13, 0.95}
	rusts   = &ramp{run(70, 79), 0.05, 0.65}
	browns  = &ramp{run(104, 111), 0.1, 0.52}
	teaks   = &ramp{run(112, 121), 0.19, 0.78}
	greens  = &ramp{run(96, 103), 0.15, 0.81}
	blues   = &ramp{run(154, 161), 0.2, 0.9}
	reds    = &ramp{append(run(178, 182), 163, 165, 166), 0.1, 0.7}
	lawns   = &ramp{run(80, 87), 0.15, 0.7} // tiles have no second colour, so these stay green
	mosses  = &ramp{run(88, 95), 0.15, 0.75}
	pinks   = &ramp{run(42, 49), 0.2, 0.8}
	waters  = &ramp{[]uint8{156, 157, 158, 214, 159, 213, 212, 211}, 0.3, 0.9}
	firsts  = &ramp{run(198, 205), 0.15, 0.7} // becomes the company's first colour
	seconds = &ramp{run(80, 87), 0.15, 0.7}   // and its second
)

// finish is how a point on a surface takes the light.
type finish struct {
	ramp  *ramp
	tone  float64 // where on the ramp it lies in ordinary light
	gloss float64
}

// paint gives each point of a model its finish.
type paint interface{ at(p vec) finish }

func (f finish) at(vec) finish { return f }

func (f finish) shaded(by float64) finish {
	f.tone *= by
	return f
}

// pattern is a paint that varies: windows, stripes, planks.
type pattern func(p vec) finish

func (f pattern) at(p vec) finish { return f(p) }

var (
	company = finish{firsts, 0.56, 0.3}
	trim    = finish{seconds, 0.66, 0.2}
	black   = finish{greys, 0.13, 0.22}
	iron    = finish{greys, 0.24, 0.1}
	roofing = finish{greys, 0.46, 0.1}
	steel   = finish{greys, 0.7, 0.35}
	white   = finish{greys, 0.92, 0.1}
	deck    = finish{slates, 0.4, 0}
	cream   = finish{creams, 1.05, 0}
	brass   = finish{golds, 0.62, 0.5}
	lamp    = finish{golds, 1.6, 0}
	red     = finish{reds, 0.62, 0.1}
	teak    = finish{teaks, 0.4, 0.15}
	plank   = finish{creams, 0.6, 0}
	bark    = finish{browns, 0.68, 0}
	coal    = finish{greys, 0.1, 0.3}
	ore     = finish{rusts, 0.55, 0.1}
	grain   = finish{golds, 0.58, 0.05}
)

// nothing leaves a hole in the picture.
var nothing finish

// flat is one palette index in any light, as those that the game animates must be.
func flat(index uint8) finish { return finish{&ramp{[]uint8{index}, 0.6, 0.7}, 1, 0} }

// speckle returns a number from 0 to 1 that is the same throughout each cube of some size.
func speckle(p vec, size float64) float64 {
	cell := func(v float64) uint64 { return uint64(int64(math.Floor(v/size + 0.37))) }
	return float64(rand.NewPCG(cell(p.x)<<20+cell(p.z), cell(p.y)).Uint64()>>40) / (1 << 24)
}

// mottled darkens some patches of f and lightens others. Most are left plain, which keeps the file small.
func mottled(f finish, size, share, by float64) pattern {
	return func(p vec) finish {
		switch n := speckle(p, size); {
		case n < share/2:
			return f.shaded(1 - by)
		case n < share:
			return f.shaded(1 + by)
		}
		return f
	}
}

// coursed darkens f in level lines, as on bricks, boards or tiles.
func coursed(f finish, period float64) pattern {
	return func(p vec) finish {
		if every(p.z, period, 0.35) {
			return f.shaded(0.78)
		}
		return f
	}
}

// glass is dark, with the sky mirrored in it as slanting streaks.
func glass(p vec) finish {
	if math.Sin((p.x+p.y+p.z)*1.5) > 0.6 {
		return finish{blues, 0.36, 0.4}
	}
	return finish{blues, 0.12, 0.4}
}

func within(v, low, high float64) bool { return low <= v && v <= high }

// every reports whether v is on a stripe of the given width, where stripes are
// a period apart and one is centred on 0.
func every(v, period, width float64) bool { return math.Abs(math.Remainder(v, period)) < width/2 }

// ribbed darkens f in upright lines, as on planks or corrugated steel.
func ribbed(f finish, period float64) pattern {
	return func(p vec) finish {
		if every(p.x+0.13, period, 0.3) {
			return f.shaded(0.72)
		}
		return f
	}
}
