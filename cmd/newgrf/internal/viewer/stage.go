package viewer

import (
	"fmt"
	"image"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// stage is the page's main picture.
type stage struct {
	Picture picture    `json:"picture"`
	Zoom    pixel.Zoom `json:"zoom"`
	// Ground is the colour behind it: a kind of vehicle, "tile" or "window".
	Ground string `json:"ground"`
	// Boxes has the corners of each bounding box in the Picture. Bits 0 to 2 of an index stand for X, Y and Z.
	Boxes [][8]image.Point `json:"boxes"`
}

// layOut makes a scene that a Renderer is to draw.
type layOut func(*render.Renderer) *render.Scene

// drawStage draws with the query's zoom and nudges. It also returns the Renderer.
func (r *request) drawStage(budget *canvas.Budget, lay layOut) (s stage, _ *render.Renderer, err error) {
	s.Zoom, err = r.zoomFor(lay)
	if err != nil {
		return s, nil, err
	}
	renderer := r.nudgedRenderer(s.Zoom)
	scene := lay(renderer)
	bounds, err := canvas.Bounds(renderer, scene)
	if err != nil {
		return s, nil, err
	}
	img, err := budget.New(r.frame(lay, s.Zoom).Union(bounds))
	if err != nil {
		return s, nil, err
	}
	renderer.Draw(img, scene, image.Point{})
	s.Picture, s.Boxes = picture{img}, [][8]image.Point{}
	if r.query.Get("boxes") == "true" {
		for box := range scene.Boxes() {
			s.Boxes = append(s.Boxes, corners(box, s.Zoom, img.Rect.Min))
		}
	}
	return s, renderer, nil
}

// frame has room round a scene, so that the picture stands still while a sprite in it is nudged.
func (r *request) frame(lay layOut, zoom pixel.Zoom) image.Rectangle {
	const room = 4
	plain := r.renderers[zoom]
	return plain.Bounds(lay(plain)).Inset(-zoom.Scale(room))
}

// zoomFor takes the zoom that the query names, or else the closest at which
// the scene fits the page's width and height, down to normal size.
func (r *request) zoomFor(lay layOut) (pixel.Zoom, error) {
	zoom := r.config.Drawing.Zoom
	if text := r.query.Get("zoom"); text != "" {
		err := zoom.UnmarshalText([]byte(text))
		return zoom, err
	}
	var room image.Point
	if _, err := fmt.Sscanf(r.query.Get("fit"), "%dx%d", &room.X, &room.Y); err == nil {
		for ; zoom > pixel.Zoom1x; zoom-- {
			if size := r.frame(lay, zoom).Size(); size.X <= room.X && size.Y <= room.Y {
				break
			}
		}
	}
	return zoom, nil
}

func corners(b render.Box, zoom pixel.Zoom, origin image.Point) (points [8]image.Point) {
	for i := range int32(len(points)) {
		at := resolve.Position{X: b.Min.X + i&1*b.Size.X, Y: b.Min.Y + i>>1&1*b.Size.Y, Z: b.Min.Z + i>>2*b.Size.Z}
		points[i] = render.Project(at, zoom).Sub(origin)
	}
	return points
}
