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
	r, err := decode[struct{ Window [4]int }](q)
	if err != nil || l.Pictures == "" {
		return nil, err
	}
	consists := make([]*resolve.Consist, len(l.consists))
	for i := range consists {
		consists[i], err = l.pose(l.world, &l.consists[i])
		if err != nil {
			return nil, err
		}
	}
	for scale, zoom := range map[int]pixel.Zoom{1: pixel.Zoom1x, 4: pixel.Zoom4x} {
		window := image.Rect(scale*r.Window[0], scale*r.Window[1], scale*r.Window[2], scale*r.Window[3])
		indexed, deep := image.NewPaletted(window, pixel.Colours()), image.NewRGBA(window)
		imagedraw.Draw(deep, window, image.Black, image.Point{}, imagedraw.Src)
		l.paint(indexed, render.Options{Zoom: zoom, Depth: pixel.Indexed}, consists)
		l.paint(deep, render.Options{Zoom: zoom, Depth: pixel.Best}, consists)
		name := filepath.Join(l.Pictures, fmt.Sprintf("library-%dx-", scale))
		if err := errors.Join(os.WriteFile(name+"8", indexed.Pix, 0o666), os.WriteFile(name+"32", deep.Pix, 0o666)); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (l *landscape) paint(dst imagedraw.Image, options render.Options, consists []*resolve.Consist) {
	renderer, scene := render.New(l.Set, options), render.NewScene(l.Set.Catalog)
	scene.SetView(renderer, dst.Bounds())
	scene.AddMap(renderer, l.m)
	scene.Tick = 0 // these blitters do not animate the palette
	for _, c := range consists {
		scene.AddConsist(l.plain, c)
	}
	renderer.Draw(dst, scene, image.Point{})
}
