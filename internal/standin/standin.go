// Package standin draws plain ground in place of a base set's, so that a set's tiles can be shown without one.
package standin

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// Add adds an Exhibit's tiles to a Scene, which r is to draw. The game's own buildings
// show as open water or plain paving, which also lies under any ground that lacks a base set.
func Add(scene *render.Scene, r *render.Renderer, e *exhibit.Exhibit) {
	isGround := func(p spriteset.Piece) bool { return p.Kind == spriteset.Ground || p.Kind == spriteset.Overlay }
	isMissing := func(p spriteset.Piece) bool {
		return isGround(p) && errors.Is(r.Sprite(resolve.Layer{Sprite: p.Sprite}).Err(), grf.ErrNoBaseSet)
	}
	for at, look := range e.Tiles() {
		plain := spriteset.Piece{Sprite: pavingSprite}
		if e.Map.Ground(at).Cover == tile.Sea {
			plain.Sprite = game.WaterSprite
		}
		switch {
		case look.BuiltIn != tile.BuiltIn{}:
			look.Layout, look.BuiltIn = append(look.Layout, plain), tile.BuiltIn{}
		case slices.ContainsFunc(look.Layout, isMissing):
			look.Layout = slices.Insert(look.Layout, slices.IndexFunc(look.Layout, isGround), plain)
		}
		scene.AddLook(r, at, look)
	}
}

// Source returns a set's sprites. For want of a base set, it draws plain
// land, water, foundations, rails and roads of its own.
func Source(set *grf.Set) render.Source { return standIns{set} }

type standIns struct{ *grf.Set }

// standInBounds hold any stand-in, at normal size.
var standInBounds = image.Rect(-32, -2*tile.Level, 34, 32)

func (s standIns) Extent(id spriteset.SpriteID, depth pixel.Depth) (image.Rectangle, error) {
	extent, err := s.Set.Extent(id, depth)
	if _, ok := standInFor(id); ok && errors.Is(err, grf.ErrNoBaseSet) {
		return raster.Rescale(standInBounds, pixel.Zoom1x, pixel.Zoom4x), nil
	}
	return extent, err
}

func (s standIns) Bitmap(id spriteset.SpriteID, zoom pixel.Zoom, depth pixel.Depth) (*pixel.Bitmap, error) {
	b, err := s.Set.Bitmap(id, zoom, depth)
	if in, ok := standInFor(id); ok && errors.Is(err, grf.ErrNoBaseSet) {
		return raster.Scale(in.bitmap(), zoom)
	}
	return b, err
}

// standIn is a tile of one colour, perhaps with track on it.
type standIn struct {
	colour color.NRGBA
	slope  tile.Slope
	// walled draws the earth under it, down to its lowest corner.
	walled bool
	rail   tile.RailPieces
	road   tile.RoadPieces
}

var (
	grass   = color.NRGBA{0x6F, 0x96, 0x54, 0xFF}
	earth   = color.NRGBA{0x8E, 0x7A, 0x58, 0xFF}
	snow    = color.NRGBA{0xDD, 0xDC, 0xD0, 0xFF} // the same sprites are sand in the tropic climate
	water   = color.NRGBA{0x44, 0x6E, 0xA0, 0xFF}
	beach   = color.NRGBA{0xB8, 0xAE, 0x80, 0xFF}
	paving  = color.NRGBA{0x92, 0x94, 0x94, 0xFF}
	ballast = color.NRGBA{0x84, 0x7A, 0x6C, 0xFF}
	steel   = color.NRGBA{0xD0, 0xD2, 0xD6, 0xFF}
	tarmac  = color.NRGBA{0x58, 0x5A, 0x5E, 0xFF}
)

const pavingSprite = 1420

// The game's orders of sprites.
var (
	slopeOrder = [...]tile.Slope{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 29, 23, 27, 30}
	railOrder  = [...]tile.RailPieces{tile.RailY, tile.RailX, tile.RailNorth, tile.RailSouth, tile.RailEast, tile.RailWest, tile.RailX | tile.RailY}
	roadOrder  = [...]tile.RoadPieces{tile.RoadY, tile.RoadX}
)

func standInFor(id spriteset.SpriteID) (standIn, bool) {
	const slopes = game.SlopeSprites
	var n int
	within := func(first spriteset.SpriteID, count int) bool {
		n = int(id) - int(first)
		return n >= 0 && n < count
	}
	switch {
	case within(game.BareSprites, slopes):
		return standIn{colour: earth, slope: slopeOrder[n]}, true
	case within(game.BareSprites+slopes, 4*slopes):
		return standIn{colour: grass, slope: slopeOrder[n%slopes]}, true
	case within(game.SnowSprites, 4*slopes):
		return standIn{colour: snow, slope: slopeOrder[n%slopes]}, true
	case within(game.WaterSprite, 1):
		return standIn{colour: water}, true
	case within(game.Shores.Sprite(0), 15):
		return standIn{colour: beach, slope: slopeOrder[n]}, true
	case within(pavingSprite, 1):
		return standIn{colour: paving}, true
	case within(game.FoundationSprites+1, 14), within(game.Foundations.Sprite(0), game.Foundations.Len()):
		return standIn{colour: earth, slope: tile.RaisedNorth | tile.RaisedEast | tile.RaisedSouth | tile.RaisedWest, walled: true}, true
	case within(game.RailSprites, 3*game.FamilySprites) && n%game.FamilySprites < len(railOrder):
		return standIn{colour: grass, rail: railOrder[n%game.FamilySprites]}, true
	case within(game.PavedRoadSprites, len(roadOrder)):
		return standIn{colour: paving, road: roadOrder[n]}, true
	case within(game.GrassyRoadSprites, len(roadOrder)):
		return standIn{colour: grass, road: roadOrder[n]}, true
	}
	return standIn{}, false
}

func (s standIn) bitmap() *pixel.Bitmap {
	img := image.NewNRGBA(standInBounds)
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			// The game's tiles have their north corner between the pixels 0 and 1, and half a pixel up.
			img.SetNRGBA(x, y, s.colourAt(float64(x)-0.5, float64(y)+1))
		}
	}
	return &pixel.Bitmap{X: img.Rect.Min.X, Y: img.Rect.Min.Y, Width: img.Rect.Dx(), Height: img.Rect.Dy(), RGBA: img.Pix}
}

const tileSide = 16.0

// colourAt follows the line of sight through a point of the screen to the surface.
func (s standIn) colourAt(across, down float64) color.NRGBA {
	under := func(z float64) (x, y float64, inside bool) {
		x, y = (down+z)/2-across/4, (down+z)/2+across/4
		return x, y, min(x, y) >= 0 && max(x, y) < tileSide
	}
	var z float64
	for range 8 { // each step at least halves the error
		x, y, _ := under(z)
		z = s.heightAt(x, y)
	}
	x, y, inside := under(z)
	if _, _, onFoot := under(0); !inside && onFoot && s.walled {
		return shade(s.colour, 0.85+math.Copysign(0.12, across))
	}
	if !inside {
		return color.NRGBA{}
	}
	// The game's light comes from the lower right.
	light := 1 + 0.3*(s.heightAt(x, 0)-s.heightAt(x, tileSide))/tileSide - 0.2*(s.heightAt(0, y)-s.heightAt(tileSide, y))/tileSide
	if max(x, y) > tileSide-0.5 {
		light *= 0.93
	}
	return shade(s.surfaceAt(x, y), light)
}

func (s standIn) heightAt(x, y float64) float64 {
	x, y = min(max(x/tileSide, 0), 1), min(max(y/tileSide, 0), 1)
	corner := func(own, opposite tile.Slope) float64 {
		switch {
		case s.slope&own == 0:
			return 0
		case s.slope&tile.Steep != 0 && s.slope&opposite == 0:
			return 2 * tile.Level
		}
		return tile.Level
	}
	n, e, so, w := tile.RaisedNorth, tile.RaisedEast, tile.RaisedSouth, tile.RaisedWest
	return (1-x)*((1-y)*corner(n, so)+y*corner(e, w)) + x*((1-y)*corner(w, e)+y*corner(so, n))
}

func (s standIn) surfaceAt(x, y float64) color.NRGBA {
	const middle = tileSide / 2
	// These are how far the point is from the middle of each piece, in the order of their bits.
	distances := [...]float64{y - middle, x - middle, (x + y - middle) / math.Sqrt2, (x + y - 3*middle) / math.Sqrt2, (x - y - middle) / math.Sqrt2, (y - x - middle) / math.Sqrt2}
	colour := s.colour
	for i, distance := range distances {
		distance = math.Abs(distance)
		switch {
		case s.rail>>i&1 == 0:
		case distance > 1 && distance <= 1.6:
			return steel
		case distance < 3.2:
			colour = ballast
		}
	}
	if s.road == tile.RoadX && math.Abs(y-middle) < 5 || s.road == tile.RoadY && math.Abs(x-middle) < 5 {
		return tarmac
	}
	return colour
}

func shade(c color.NRGBA, light float64) color.NRGBA {
	scale := func(v uint8) uint8 { return uint8(min(float64(v)*light, math.MaxUint8)) }
	return color.NRGBA{scale(c.R), scale(c.G), scale(c.B), c.A}
}
