package ebitengine

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

// Viewport shows a part of the world, at one of the game's zoom levels. Each frame,
// fill the Scene that [Viewport.Begin] returns, and call [Viewport.Draw].
//
// Its points are pixels of the image that it draws on. It belongs to the game's goroutine.
type Viewport struct {
	// Painter has the budget for textures, and the counts.
	Painter Painter

	source    render.Source
	options   render.Options
	renderers map[pixel.Zoom]*render.Renderer
	scene     *render.Scene
	// centre is the place in the world's picture, at 4x, that shows in the middle of bounds.
	centre image.Point
	bounds image.Rectangle
	// frame is how the scene was last seen, which moving or zooming since then has not changed.
	frame struct {
		renderer *render.Renderer
		origin   image.Point
	}
	steering steering
}

// NewViewport returns a Viewport that looks at the world's origin, at the options'
// zoom. Each level that is used gets a Renderer with those options.
func NewViewport(catalog *resolve.Catalog, source render.Source, options render.Options) *Viewport {
	v := &Viewport{source: source, options: options, renderers: map[pixel.Zoom]*render.Renderer{}, scene: render.NewScene(catalog)}
	v.SetZoom(options.Zoom, image.Point{})
	v.Begin(image.Rectangle{})
	return v
}

// Zoom returns the present level.
func (v *Viewport) Zoom() pixel.Zoom { return v.options.Zoom }

// SetZoom changes to a level, or the nearest that there is. What shows at a point stays there.
func (v *Viewport) SetZoom(zoom pixel.Zoom, fixed image.Point) {
	aside := fixed.Sub(middle(v.bounds))
	v.Pan(aside)
	v.options.Zoom = nearestLevel(zoom)
	v.Pan(aside.Mul(-1))
}

func nearestLevel(zoom pixel.Zoom) pixel.Zoom { return min(max(zoom, pixel.ZoomEighth), pixel.Zoom4x) }

// Pan moves the Viewport by some pixels, so the picture moves the other way.
func (v *Viewport) Pan(by image.Point) { v.centre = v.centre.Add(by.Mul(1 << v.shift())) }

// LookAt puts a place in the middle.
func (v *Viewport) LookAt(at resolve.Position) { v.centre = render.Project(at, pixel.Zoom4x) }

// Project returns the point at which a place shows.
func (v *Viewport) Project(at resolve.Position) image.Point {
	return render.Project(at, v.Zoom()).Add(v.origin())
}

func (v *Viewport) shift() int { return int(pixel.Zoom4x - v.Zoom()) }

func (v *Viewport) origin() image.Point {
	return middle(v.bounds).Sub(image.Pt(v.centre.X>>v.shift(), v.centre.Y>>v.shift()))
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Size().Div(2)) }

// Renderer returns the one for the present level. Its Problems say why anything is a placeholder.
func (v *Viewport) Renderer() *render.Renderer { return v.rendererAt(v.Zoom()) }

func (v *Viewport) rendererAt(zoom pixel.Zoom) *render.Renderer {
	if v.renderers[zoom] == nil {
		options := v.options
		options.Zoom = zoom
		v.renderers[zoom] = render.New(v.source, options)
	}
	return v.renderers[zoom]
}

// Begin starts a frame that covers some bounds. It returns the Viewport's Scene,
// emptied, which leaves out whatever falls outside them.
func (v *Viewport) Begin(bounds image.Rectangle) *render.Scene {
	v.bounds = bounds
	v.frame.renderer, v.frame.origin = v.Renderer(), v.origin()
	v.scene.Reset()
	v.scene.SetView(v.frame.renderer, bounds.Sub(v.frame.origin))
	return v.scene
}

// Draw draws the Scene over dst, which has the bounds that Begin was given.
func (v *Viewport) Draw(dst *ebiten.Image) {
	v.Painter.Draw(dst, v.frame.renderer, v.scene, v.frame.origin)
}

// Pick returns the Owner of what the last frame showed at a point, going by its
// pixels, or nil. A vehicle's is its [*resolve.Vehicle].
func (v *Viewport) Pick(at image.Point) any {
	p := v.frame.renderer.Pick(v.scene, at.Sub(v.frame.origin))
	if p == nil || !at.In(v.bounds) {
		return nil
	}
	return p.Owner
}

// DrawIcon draws another Scene in the middle of dst, such as a vehicle in a list.
// It takes the largest level, up to the one given, at which that fits.
func (v *Viewport) DrawIcon(dst *ebiten.Image, scene *render.Scene, zoom pixel.Zoom) {
	for zoom = nearestLevel(zoom); ; zoom-- {
		r := v.rendererAt(zoom)
		bounds := r.Bounds(scene)
		origin := middle(dst.Bounds()).Sub(middle(bounds))
		if bounds.Add(origin).In(dst.Bounds()) || zoom == pixel.ZoomEighth {
			v.Painter.Draw(dst, r, scene, origin)
			return
		}
	}
}
