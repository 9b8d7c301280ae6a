package ebitengine

import (
	"image"
	"image/draw"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
)

const (
	// pieceSide cuts a large sprite up, so that any fits in any texture, and only what shows is uploaded.
	pieceSide = 256
	// The heights of shelves are multiples of shelfStep.
	shelfStep = 8
)

// piece is the part of a sprite that starts so far from its top left corner.
type piece struct {
	sprite *render.Sprite
	x, y   int32
}

// bounds are in the sprite's image.
func (p piece) bounds() image.Rectangle {
	whole := p.sprite.Image().Rect
	return image.Rect(0, 0, pieceSide, pieceSide).Add(whole.Min).Add(image.Pt(int(p.x), int(p.y))).Intersect(whole)
}

// slot is a piece's place in the texture.
type slot struct {
	bounds image.Rectangle
	image  *ebiten.Image
	// cycle has the colours that it holds, if the sprite is animated.
	cycle *pixel.Cycle
}

// texture packs pieces on shelves, each of which holds those of about one height.
type texture struct {
	image *ebiten.Image
	side  int
	slots map[piece]*slot
	// shelves has the room left on the newest shelf of each height, and top is where the next goes.
	shelves [pieceSide/shelfStep + 1]image.Rectangle
	top     int
	// Scratch space for a sprite in a tick's colours, and for a piece of one.
	painted, cut image.RGBA
}

func bytesOf(side int) int { return 4 * side * side }

// reset forgets all pieces.
func (t *texture) reset(side int) {
	if side != t.side {
		if t.image != nil {
			t.image.Deallocate()
		}
		t.image, t.side = newUnmanaged(side, side), side
	}
	t.slots, t.top = map[piece]*slot{}, 0
	clear(t.shelves[:])
}

// newUnmanaged returns a texture of just that size, outside Ebitengine's own atlas.
func newUnmanaged(width, height int) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rect(0, 0, width, height), &ebiten.NewImageOptions{Unmanaged: true})
}

// reserve returns nil if there is no room.
func (t *texture) reserve(p piece) *slot {
	size := p.bounds().Size()
	steps := (size.Y + shelfStep - 1) / shelfStep
	shelf := &t.shelves[steps]
	if shelf.Dx() < size.X {
		bottom := t.top + steps*shelfStep
		if bottom > t.side {
			return nil
		}
		*shelf, t.top = image.Rect(0, t.top, t.side, bottom), bottom
	}
	s := &slot{bounds: image.Rectangle{Min: shelf.Min, Max: shelf.Min.Add(size)}}
	s.image = t.image.SubImage(s.bounds).(*ebiten.Image)
	if p.sprite.Animated() {
		s.cycle = new(pixel.Cycle)
	}
	shelf.Min.X += size.X
	t.slots[p] = s
	return s
}

func (t *texture) write(s *slot, p piece, cycle *pixel.Cycle) {
	img := p.sprite.Image()
	if s.cycle != nil {
		*s.cycle = *cycle
		img = resized(&t.painted, img.Rect)
		p.sprite.Paint(img.Pix, cycle)
	}
	if bounds := p.bounds(); bounds != img.Rect {
		draw.Draw(resized(&t.cut, bounds), bounds, img, bounds.Min, draw.Src)
		img = &t.cut
	}
	s.image.WritePixels(img.Pix)
}

// resized gives an image other bounds, in the memory that it has if that is enough.
func resized(img *image.RGBA, bounds image.Rectangle) *image.RGBA {
	size := 4 * bounds.Dx() * bounds.Dy()
	*img = image.RGBA{Pix: slices.Grow(img.Pix[:0], size)[:size], Stride: 4 * bounds.Dx(), Rect: bounds}
	return img
}
