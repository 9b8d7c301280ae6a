package main

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// scenery is all that stands still. It is painted here, in the game's palette, so that it needs no files.
type scenery struct {
	ground, things []thing
}

type thing struct {
	render.Placement
	at  resolve.Position
	box render.Box
}

func (s *scenery) addTo(scene *render.Scene) {
	for _, t := range s.ground {
		scene.AddGround(t.Placement, t.at, image.Point{})
	}
	for _, t := range s.things {
		scene.Add(t.Placement, t.at, t.box)
	}
}

func newScenery(art *render.Memory) *scenery {
	s := new(scenery)
	platform, canopy := carve(art, 4, 16, 3, platformAt), carve(art, 32, 16, 19, canopyAt)
	trees := []render.Placement{carve(art, 10, 10, 24, firAt), carve(art, 10, 10, 24, oakAt)}
	houses := []render.Placement{carve(art, 12, 12, 20, house(38, 74)), carve(art, 12, 12, 20, house(117, 18)), carve(art, 12, 12, 20, house(13, 114))}
	stand := func(p render.Placement, x, y int32, above int32, size resolve.Position) {
		s.things = append(s.things, thing{p, resolve.Position{X: x, Y: y}, render.Box{Min: resolve.Position{X: x, Y: y, Z: above}, Size: size}})
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range int32(mapTiles * mapTiles) {
		x, y := i/mapTiles*tileSide, i%mapTiles*tileSide
		tile := carve(art, tileSide, tileSide, 0, func(dx, dy, _ float64) uint8 { return groundAt(float64(x-centre)+dx, float64(y-centre)+dy) })
		s.ground = append(s.ground, thing{Placement: tile, at: resolve.Position{X: x, Y: y}})

		// across and along are those of the tile's middle, from the map's centre.
		across, along := math.Abs(float64(x+tileSide/2-centre)), math.Abs(float64(y+tileSide/2-centre))
		switch {
		case (across == 88 || across == 104) && along < platformReach:
			edge := int32(0)
			if (across == 104) == (x > centre) {
				edge = tileSide - 4
			}
			stand(platform, x+edge, y, 0, resolve.Position{X: 4, Y: 16, Z: 3})
			if edge == 0 && y < centre-tileSide {
				stand(canopy, x, y, 14, resolve.Position{X: 32, Y: 16, Z: 5})
			}
		case !isOpen(across, along):
		case max(across, along) == 72 && random.IntN(3) > 0:
			stand(houses[random.IntN(len(houses))], x+2, y+2, 0, resolve.Position{X: 12, Y: 12, Z: 20})
		case random.IntN(5) < 2:
			stand(trees[random.IntN(len(trees))], x+random.Int32N(6), y+random.Int32N(6), 0, resolve.Position{X: 10, Y: 10, Z: 24})
		}
	}
	return s
}

// platformReach is how far the platforms go each way from the middle of a side.
const platformReach = 3 * tileSide

// beside returns how far outside a route a place is, and a measure along it. The place is from the centre.
func (r *route) beside(x, y float64) (outside, along float64) {
	x, y = math.Abs(x), math.Abs(y)
	outside, along = max(x, y)-float64(r.radius), min(x, y)
	if corner := (x + y - float64(2*r.radius-r.cut)) / math.Sqrt2; corner > outside {
		return corner, math.Abs(x-y) / math.Sqrt2
	}
	return outside, along
}

// isOpen reports whether a place is clear of all routes.
func isOpen(x, y float64) bool {
	for _, r := range routes {
		outside, _ := r.beside(x, y)
		if r.kind == resolve.Ship && outside < 26 || math.Abs(outside) < 13 && (r.kind != resolve.Aircraft || x > y) {
			return false
		}
	}
	return true
}

// groundAt returns the palette index of a place, from the centre.
func groundAt(x, y float64) uint8 {
	grain := noise(x, y)
	for _, r := range routes {
		outside, along := r.beside(x, y)
		aside := math.Abs(outside)
		switch r.kind {
		case resolve.Train:
			switch {
			case aside > 1 && aside < 1.5:
				return 21
			case aside < 2.6 && math.Mod(along, 2) < 0.9:
				return 106
			case aside < 3.4:
				return 34 + grain%2
			}
		case resolve.Road:
			switch {
			case aside > 3.3 && aside < 4 && math.Abs(y) < 10:
				return 66 // a stop
			case aside < 4:
				return 4 + grain/7
			case aside < 5.5:
				return 9 + grain%2
			}
		case resolve.Ship:
			switch shore := outside + math.Sin(x/7) + math.Sin(y/5); {
			case shore < 15 && noise(y, x) == 0 && grain == 0:
				return 250 + noise(2*x, y)%5 // glitter, which is animated as the water is
			case shore < 15:
				return 245 + grain%5
			case shore < 17.5:
				return 37 + grain%2
			}
		case resolve.Aircraft:
			switch runway := math.Abs(y) < float64(r.radius-r.cut)-4; {
			case !runway:
			case aside < 0.4 && math.Mod(along+2, 8) < 4:
				return 14
			case aside > 7 && aside < 7.6 && math.Mod(along, 8) < 0.6:
				return 241 + uint8(along/8)%4 // lamps, which flash in turn
			case aside < 8:
				return 17 + grain/7
			}
		}
	}
	patch := math.Sin(x/13+math.Sin(y/17)*2) + math.Sin(y/11)
	return uint8(84.3 + 0.22*patch + float64(grain)/7)
}

// noise returns one of 0 to 7 for a place.
func noise(x, y float64) uint8 {
	return uint8(rand.NewPCG(math.Float64bits(x), math.Float64bits(y)).Uint64() >> 61)
}

// solid gives the palette index at a place, or 0 where there is air.
type solid func(x, y, z float64) uint8

// carve adds a picture of a solid, of some size, that is anchored at its northern corner.
func carve(art *render.Memory, sizeX, sizeY, height int, at solid) render.Placement {
	img := image.NewPaletted(image.Rect(-2*sizeX, -height, 2*sizeY, sizeX+sizeY), pixel.Colours())
	for row := img.Rect.Min.Y; row < img.Rect.Max.Y; row++ {
		for column := img.Rect.Min.X; column < img.Rect.Max.X; column++ {
			// Follow the line of sight down to the first thing that it meets.
			for z := float64(height); z >= 0 && img.ColorIndexAt(column, row) == 0; z -= 0.25 {
				sum, difference := float64(row)+0.5+z, (float64(column)+0.5)/2
				if x, y := (sum-difference)/2, (sum+difference)/2; x >= 0 && y >= 0 && x < float64(sizeX) && y < float64(sizeY) {
					img.SetColorIndex(column, row, at(x, y, z))
				}
			}
		}
	}
	return render.Placement{Layer: resolve.Layer{Sprite: art.Add(img).First}}
}

func platformAt(x, y, z float64) uint8 {
	switch {
	case z < 3:
		return 6
	case x < 0.5 || x > 3.5:
		return 14
	}
	return 11 + noise(x, y)/6
}

func canopyAt(x, y, z float64) uint8 {
	arch := 19 - (x-16)*(x-16)/52
	switch {
	case z > arch:
		return 0
	case z > arch-1 && math.Mod(y, 7.6) < 0.8, z > arch-1 && math.Mod(x, 7.85) < 0.6:
		return 98 + uint8(x/11)
	case z > arch-1 && math.Abs(x-16) > 8:
		return 159 - uint8(x/16)
	case z > 3 && math.Abs(x-16) > 15.2 && math.Abs(y-8) < 0.5:
		return 97
	}
	return 0
}

func firAt(x, y, z float64) uint8 {
	if z >= 4 && math.Hypot(x-5, y-5) < (24-z)/6+math.Mod(24-z, 5)/4 {
		return uint8(97.2+(y-x)/6) + noise(x, z)/5
	}
	return trunkAt(x, y, z)
}

func oakAt(x, y, z float64) uint8 {
	if math.Hypot(math.Hypot(x-5, y-5), (z-13)/2) < 3.6+float64(noise(x, y))/8 {
		return uint8(81.4+(y-x)/5+z/9) + noise(x, z)/4
	}
	return trunkAt(x, y, z)
}

func trunkAt(x, y, z float64) uint8 {
	if z < 8 && math.Hypot(x-5, y-5) < 0.6 {
		return 106
	}
	return 0
}

// house returns one whose walls and roof have those palette indices, or the next darker in the shade.
func house(wall, roof uint8) solid {
	return func(x, y, z float64) uint8 {
		ridge, inside := 18-math.Abs(x-6)*1.4, max(math.Abs(x-6), math.Abs(y-6)) < 5
		switch {
		case z > ridge, !inside && z < ridge-1.2:
			return 0
		case z > ridge-1.2:
			return roof + uint8(math.Mod(x, 1.5)/1.1)
		case z > 4 && z < 8 && math.Abs(math.Abs(min(x, y)-6)-2.2) < 0.9:
			return 129 // a window
		case x > y:
			return wall - 1
		}
		return wall
	}
}
