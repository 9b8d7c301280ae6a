package sheet

import (
	"image"
	"math"

	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/render"
)

// composite is a cell that has several pictures, and labels them itself. As an image it is only measured.
type composite interface {
	image.Image
	// draw may use some spare width, half on each side.
	draw(dst *image.RGBA, origin image.Point, spare int, ts *textStyle)
}

// gallery is a cell with scenes of any sizes in lines, each over its caption.
// It keeps no pixels: a scene is drawn straight onto the sheet.
type gallery struct {
	image.Rectangle
	renderer *render.Renderer
	views    []view
}

type view struct {
	scene   *render.Scene
	caption string
	// bounds are the scene's own, and place is its room in the gallery, with the caption's.
	bounds, place image.Rectangle
}

func (g *gallery) add(scene *render.Scene, caption string) error {
	bounds, err := canvas.Bounds(g.renderer, scene)
	if !bounds.Empty() {
		g.views = append(g.views, view{scene: scene, caption: caption, bounds: bounds})
	}
	return err
}

// arrange breaks the views into lines of about equal length.
func (g *gallery) arrange(s *style) {
	var width, area, captions int
	for _, v := range g.views {
		if v.caption != "" {
			captions = s.tag.size + s.gap/2
		}
	}
	for i := range g.views {
		v := &g.views[i]
		v.place.Max = image.Pt(max(v.bounds.Dx(), s.tag.width(v.caption, 20*s.gap))+s.gap, v.bounds.Dy()+captions+s.gap)
		width, area = width+v.place.Dx(), area+v.place.Dx()*v.place.Dy()
	}
	const aspect = 4
	longest := max(g.renderer.Zoom().Scale(900), int(math.Sqrt(aspect*float64(area))))
	lines := (width + longest - 1) / longest
	var all [][]view
	for rest := g.views; len(rest) > 0; lines = max(lines-1, 1) {
		n, used := 0, 0
		for n < len(rest) && (n == 0 || used+rest[n].place.Dx()/2 <= width/lines) {
			n, used = n+1, used+rest[n].place.Dx()
		}
		all, rest, width = append(all, rest[:n]), rest[n:], width-used
		g.Max.X = max(g.Max.X, used)
	}
	for _, line := range all {
		g.addLine(line)
	}
}

// addLine stands views side by side, with any spare width shared out.
func (g *gallery) addLine(line []view) {
	spare, height := g.Max.X, 0
	for _, v := range line {
		spare, height = spare-v.place.Dx(), max(height, v.place.Dy())
	}
	g.Max.Y += height
	x := 0
	for i := range line {
		v := &line[i]
		v.place = v.place.Add(image.Pt(x+spare*(2*i+1)/(2*len(line)), g.Max.Y-v.place.Dy()))
		x += v.place.Dx()
	}
}

func (g *gallery) draw(dst *image.RGBA, origin image.Point, spare int, ts *textStyle) {
	for _, v := range g.views {
		place := v.place.Add(origin).Add(image.Pt(spare*(v.place.Min.X+v.place.Max.X-g.Dx())/(2*g.Dx()), 0))
		if !place.Overlaps(dst.Rect) {
			continue
		}
		middle := (place.Min.X + place.Max.X) / 2
		corner := image.Pt(middle-v.bounds.Dx()/2, place.Min.Y+ts.size/2)
		g.renderer.Draw(dst, v.scene, corner.Sub(v.bounds.Min))
		width := ts.width(v.caption, place.Dx())
		ts.write(dst, image.Pt(middle-width/2, place.Max.Y-ts.size/2), width, v.caption)
	}
}

// card returns an untitled one that holds the gallery.
func (g *gallery) card(s *style) Card {
	if len(g.views) == 0 {
		return Card{Free: true, Rows: []Row{{Label: "draws nothing"}}}
	}
	g.arrange(s)
	return Card{Free: true, Rows: []Row{{Cells: []image.Image{g}}}}
}
