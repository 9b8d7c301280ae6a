package ebitengine

import (
	_ "embed"
	"image"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

//go:embed glass.kage
var glassSource []byte

var glassShader = sync.OnceValue(func() *ebiten.Shader {
	shader, err := ebiten.NewShader(glassSource)
	if err != nil {
		panic(err)
	}
	return shader
})

// tint is a colour of glass.
type tint struct {
	renderer *render.Renderer
	recolour resolve.Recolour
	cycle    pixel.Cycle
}

// glass recolours what is on the screen already. A shader cannot read the image
// that it draws on, so this takes a copy first, and is a batch of its own.
type glass struct {
	under, table *ebiten.Image
	// tint is what the table was made from.
	tint     tint
	colours  image.RGBA
	vertices [4]ebiten.Vertex
	indices  [6]uint16
}

// draw recolours a rectangle of dst, where one of the same size in shapes has pixels.
func (g *glass) draw(dst *ebiten.Image, to image.Rectangle, shapes *ebiten.Image, from image.Rectangle, t tint) {
	if g.under == nil {
		g.under, g.table = newUnmanaged(pieceSide, pieceSide), newUnmanaged(len(pixel.Map{}), 2)
	}
	if t != g.tint {
		g.writeTable(t)
	}
	shown := to.Intersect(dst.Bounds())
	copied := shown.Sub(to.Min)
	vertices, indices := appendQuad(g.vertices[:0], g.indices[:0], copied, shown)
	g.under.DrawTriangles(vertices, indices, dst, &ebiten.DrawTrianglesOptions{Blend: ebiten.BlendCopy})

	vertices, indices = appendQuad(g.vertices[:0], g.indices[:0], shown, copied)
	for i := range vertices {
		v := &vertices[i]
		v.Custom0, v.Custom1 = v.SrcX+float32(from.Min.X), v.SrcY+float32(from.Min.Y)
	}
	options := ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy, Images: [4]*ebiten.Image{g.under, shapes, g.table}}
	dst.DrawTrianglesShader(vertices, indices, glassShader(), &options)
}

func (g *glass) writeTable(t tint) {
	g.tint = t
	from, to := t.renderer.Tints(t.recolour, &t.cycle)
	table := resized(&g.colours, g.table.Bounds())
	for i := range from {
		table.SetRGBA(i, 0, from[i])
		table.SetRGBA(i, 1, to[i])
	}
	g.table.WritePixels(table.Pix)
}
