package host

import (
	"errors"
	"fmt"
	"image"
	imagedraw "image/draw"
	"os"
	"path/filepath"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// picture draws the landscape in each of the game's four ways, and writes the bare pixels to files.
func (l *landscape) picture(q line) (answer, error) {
	r, err := decode[struct {
		Window  [4]int
		Found   [][2]int
		Heights [][3]int32
	}](q)
	if err != nil || l.Pictures == "" {
		return nil, err
	}
	vehicles, err := l.vehiclesInOrder(r.Found)
	if err != nil {
		return nil, err
	}
	ground := func(x, y int32) int32 {
		for _, h := range r.Heights {
			if h[0] == x && h[1] == y {
				return h[2]
			}
		}
		return 0
	}
	for scale, zoom := range map[int]pixel.Zoom{1: pixel.Zoom1x, 4: pixel.Zoom4x} {
		window := image.Rect(scale*r.Window[0], scale*r.Window[1], scale*r.Window[2], scale*r.Window[3])
		indexed, deep := image.NewPaletted(window, pixel.Colours()), image.NewRGBA(window)
		imagedraw.Draw(deep, window, image.Black, image.Point{}, imagedraw.Src)
		l.paint(indexed, render.Options{Zoom: zoom, Depth: pixel.Indexed}, vehicles, ground)
		l.paint(deep, render.Options{Zoom: zoom, Depth: pixel.Best}, vehicles, ground)
		name := filepath.Join(l.Pictures, fmt.Sprintf("library-%dx-", scale))
		if err := errors.Join(os.WriteFile(name+"8", indexed.Pix, 0o666), os.WriteFile(name+"32", deep.Pix, 0o666)); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// vehiclesInOrder takes the number of a consist and a position in it for each.
func (l *landscape) vehiclesInOrder(order [][2]int) (vehicles []*resolve.Vehicle, err error) {
	consists := make([]*resolve.Consist, len(l.consists))
	for i := range consists {
		consists[i], err = l.pose(l.world, &l.consists[i])
		if err != nil {
			return nil, err
		}
	}
	for _, place := range order {
		if place[0] >= len(consists) || place[1] >= consists[place[0]].Len() {
			return nil, fmt.Errorf("there is no vehicle %v", place)
		}
		// An aircraft brings its own shadow and rotor.
		if v := consists[place[0]].Vehicle(place[1]); v.Role() != resolve.Shadow && v.Role() != resolve.Rotor {
			vehicles = append(vehicles, v)
		}
	}
	return vehicles, nil
}

func (l *landscape) paint(dst imagedraw.Image, options render.Options, vehicles []*resolve.Vehicle, ground func(x, y int32) int32) {
	renderer, scene := render.New(l.Set, options), render.NewScene(l.Set.Catalog)
	scene.Ground = ground
	scene.SetView(renderer, dst.Bounds())
	l.addMap(scene, renderer)
	for _, v := range vehicles {
		scene.AddVehicle(l.plain, v)
	}
	renderer.Draw(dst, scene, image.Point{})
}

// addMap adds the tiles in the game's order: by rows on the screen.
func (l *landscape) addMap(scene *render.Scene, renderer *render.Renderer) {
	side := l.m.Area().South.X + 1
	for row := range 2 * side {
		for x := min(row, side-1); x >= 0 && row-x < side; x-- {
			at := tile.Point{X: x, Y: row - x}
			look := l.m.Look(nil, at)
			var box, foundation render.Parent
			var foundationAt resolve.Position
			for _, p := range look.Layout {
				placement := render.Placement{Layer: resolve.Layer{Sprite: p.Sprite, Recolour: resolve.Recolour(p.Recolour)}, Glass: p.Translucent}
				origin := resolve.Position{X: int32(16 * at.X), Y: int32(16 * at.Y), Z: int32(look.Z + int(p.Z))}
				shift := image.Pt(int(p.X), int(p.Y))
				switch p.Kind {
				case spriteset.Ground, spriteset.Overlay:
					if !foundation.Shown() {
						scene.AddGround(placement, origin, shift)
						continue
					}
					x, y, z := int(origin.X-foundationAt.X), int(origin.Y-foundationAt.Y), int(origin.Z-foundationAt.Z)
					scene.AddChild(foundation, placement, shift.Add(image.Pt(2*(y-x), x+y-z)))
				case spriteset.Child:
					scene.AddChildFromCorner(renderer, box, placement, shift)
				default:
					origin.X, origin.Y = origin.X+int32(p.X), origin.Y+int32(p.Y)
					box = scene.Add(placement, origin, render.Box{Min: origin, Size: resolve.Position{X: int32(p.Width), Y: int32(p.Length), Z: int32(p.Height)}})
					if p.Kind == spriteset.Foundation {
						foundation, foundationAt = box, origin
					}
				}
			}
		}
	}
}
