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
)

// picture draws the landscape in each of the game's four ways, and writes the bare pixels to files.
func (l *landscape) picture(q line) (answer, error) {
	r, err := decode[struct {
		Window [4]int
		Found  [][2]int
	}](q)
	if err != nil || l.Pictures == "" {
		return nil, err
	}
	vehicles, err := l.vehiclesInOrder(r.Found)
	if err != nil {
		return nil, err
	}
	for scale, zoom := range map[int]pixel.Zoom{1: pixel.Zoom1x, 4: pixel.Zoom4x} {
		window := image.Rect(scale*r.Window[0], scale*r.Window[1], scale*r.Window[2], scale*r.Window[3])
		indexed, deep := image.NewPaletted(window, pixel.Colours()), image.NewRGBA(window)
		imagedraw.Draw(deep, window, image.Black, image.Point{}, imagedraw.Src)
		l.paint(indexed, render.Options{Zoom: zoom, Depth: pixel.Indexed}, vehicles)
		l.paint(deep, render.Options{Zoom: zoom, Depth: pixel.Best}, vehicles)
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

func (l *landscape) paint(dst imagedraw.Image, options render.Options, vehicles []*resolve.Vehicle) {
	renderer, scene := render.New(l.Set, options), render.NewScene(l.Set.Catalog)
	scene.SetView(renderer, dst.Bounds())
	scene.AddMap(renderer, l.m)
	scene.Tick = 0 // these blitters do not animate the palette
	for _, v := range vehicles {
		scene.AddVehicle(l.plain, v)
	}
	renderer.Draw(dst, scene, image.Point{})
}
