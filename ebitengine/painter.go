// Package ebitengine draws a [render.Scene] on the GPU, with Ebitengine.
//
// A [Viewport] is all that most games need: it scrolls, zooms, draws and picks.
// A game with a camera of its own uses a [Painter]. Neither needs an atlas made
// beforehand, as a sprite is uploaded when it is first seen.
package ebitengine

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
)

// maxQuads is as many as 16-bit indices reach.
const maxQuads = 1 << 16 / 4

// Painter draws Scenes from one texture, so that thousands of sprites are one
// draw call. The zero value is ready to use. It belongs to the game's goroutine.
type Painter struct {
	// TextureBytes bounds the texture, which starts small and grows. 0 means
	// 64 MiB. It counts as the next lower of 256 KiB, 1, 4, 16, 64 and 256 MiB.
	//
	// A full texture is emptied and filled again with what is in view. So a frame
	// that shows more than fits is still right, but uploads all of it every time.
	TextureBytes int

	texture  texture
	glass    glass
	vertices []ebiten.Vertex
	indices  []uint16
	stats    Stats
}

// Stats counts what a Painter has done so far.
type Stats struct {
	// Batches are its draw calls.
	Batches uint64
	// Uploads are the sprites that it put in the texture. A large one counts once for each piece.
	Uploads uint64
	// Repaints are the further uploads of those with animated colours.
	Repaints uint64
	// Overflows are the times that the texture was full and could not grow.
	Overflows uint64
	// Bytes is the size of the texture now.
	Bytes int
}

// Stats returns the counts so far.
func (p *Painter) Stats() Stats {
	stats := p.stats
	stats.Bytes = bytesOf(p.texture.side)
	return stats
}

// Draw is [render.Renderer.Draw] for the GPU: it draws a scene over dst, with the
// world's origin at a point of dst. The pixels are the same, except that each
// translucent sprite may round a channel differently.
//
// Once its sprites are uploaded it allocates nothing, beyond what Ebitengine does
// for each draw call and upload.
func (p *Painter) Draw(dst *ebiten.Image, r *render.Renderer, scene *render.Scene, origin image.Point) {
	window, cycle := dst.Bounds(), scene.Cycle()
	for placement := range scene.Placements() {
		sprite, anchor := r.Placed(placement)
		target := sprite.Image().Rect.Add(anchor).Add(origin)
		// shown is from the sprite's top left corner.
		shown := target.Intersect(window).Sub(target.Min)
		if shown.Empty() {
			continue
		}
		for y := shown.Min.Y / pieceSide * pieceSide; y < shown.Max.Y; y += pieceSide {
			for x := shown.Min.X / pieceSide * pieceSide; x < shown.Max.X; x += pieceSide {
				from := p.upload(dst, piece{sprite, int32(x), int32(y)}, &cycle)
				to := from.Sub(from.Min).Add(target.Min).Add(image.Pt(x, y))
				if placement.Glass {
					p.flush(dst)
					p.glass.draw(dst, to, p.texture.image, from, tint{r, placement.Layer.Recolour, cycle})
					p.stats.Batches += 2
				} else {
					p.add(dst, to, from)
				}
			}
		}
	}
	p.flush(dst)
}

// upload returns where a piece is in the texture, in a tick's colours.
func (p *Painter) upload(dst *ebiten.Image, piece piece, cycle *pixel.Cycle) image.Rectangle {
	s := p.texture.slots[piece]
	switch {
	case s == nil:
		s = p.texture.reserve(piece)
		if s == nil {
			p.flush(dst) // the batch reads what is about to go
			p.makeRoom()
			s = p.texture.reserve(piece)
		}
		p.texture.write(s, piece, cycle)
		p.stats.Uploads++
	case s.cycle != nil && *s.cycle != *cycle:
		p.texture.write(s, piece, cycle)
		p.stats.Repaints++
	}
	return s.bounds
}

// makeRoom empties the texture, and doubles its sides if the budget allows.
func (p *Painter) makeRoom() {
	const firstSide, lastSide, defaultBytes = 1024, 8192, 64 << 20
	budget := p.TextureBytes
	if budget <= 0 {
		budget = defaultBytes
	}
	side := min(max(2*p.texture.side, firstSide), lastSide)
	for side > pieceSide && bytesOf(side) > budget {
		side /= 2
	}
	if side <= p.texture.side {
		p.stats.Overflows++
	}
	p.texture.reset(side)
}

func (p *Painter) add(dst *ebiten.Image, to, from image.Rectangle) {
	if len(p.vertices) == 4*maxQuads {
		p.flush(dst)
	}
	p.vertices, p.indices = appendQuad(p.vertices, p.indices, to, from)
}

func (p *Painter) flush(dst *ebiten.Image) {
	if len(p.indices) > 0 {
		dst.DrawTriangles(p.vertices, p.indices, p.texture.image, nil)
		p.vertices, p.indices = p.vertices[:0], p.indices[:0]
		p.stats.Batches++
	}
}

func appendQuad(vertices []ebiten.Vertex, indices []uint16, to, from image.Rectangle) ([]ebiten.Vertex, []uint16) {
	corner := func(dstX, dstY, srcX, srcY int) ebiten.Vertex {
		return ebiten.Vertex{
			DstX: float32(dstX), DstY: float32(dstY), SrcX: float32(srcX), SrcY: float32(srcY),
			ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1,
		}
	}
	first := uint16(len(vertices))
	vertices = append(vertices,
		corner(to.Min.X, to.Min.Y, from.Min.X, from.Min.Y), corner(to.Max.X, to.Min.Y, from.Max.X, from.Min.Y),
		corner(to.Min.X, to.Max.Y, from.Min.X, from.Max.Y), corner(to.Max.X, to.Max.Y, from.Max.X, from.Max.Y))
	return vertices, append(indices, first, first+1, first+2, first+1, first+2, first+3)
}
