package atlas

import (
	"crypto/sha256"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/render/internal/paint"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// trimmedSprite is a layer without its transparent margins, placed around its anchor.
type trimmedSprite struct {
	colours *image.NRGBA
	bitmap  *pixel.Bitmap
}

func newTrimmedSprite(source render.Source, b *pixel.Bitmap, recolour resolve.Recolour) trimmedSprite {
	m, _ := paint.Map(source, recolour) // company colours cannot fail
	painted := paint.Bitmap(b, recolour, m)
	if trimmed := paint.Trim(painted); !trimmed.Rect.Empty() {
		return trimmedSprite{trimmed, b}
	}
	// Loaders take a frame without area badly.
	blank := &pixel.Bitmap{Width: 1, Height: 1, Index: []byte{0}}
	return trimmedSprite{raster.Paint(blank, nil), blank}
}

func (t trimmedSprite) row(y int) []byte {
	return t.colours.Pix[t.colours.PixOffset(t.colours.Rect.Min.X, y):][:4*t.colours.Rect.Dx()]
}

// maskRow fills dst with a row of the mask: the index in red and its brightness
// in green. It is opaque, so that no loader premultiplies it.
func (t trimmedSprite) maskRow(dst []byte, y int) {
	for i := range t.colours.Rect.Dx() {
		index, brightness := raster.MaskAt(t.bitmap, t.colours.Rect.Min.X+i, y)
		*(*[4]byte)(dst[4*i:]) = [4]byte{index, brightness, 0, 0xFF}
	}
}

// sum is equal for sprites that may share their place on a page.
func (t trimmedSprite) sum() (sum [sha256.Size]byte) {
	h, bounds := sha256.New(), t.colours.Rect
	fmt.Fprintln(h, bounds.Dx())
	mask := make([]byte, 4*bounds.Dx())
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		t.maskRow(mask, y)
		h.Write(t.row(y))
		h.Write(mask)
	}
	h.Sum(sum[:0])
	return sum
}

// Paint returns a page's texture, with alpha not premultiplied, and its mask.
func (a *Atlas) Paint(page *Page) (texture, mask *image.NRGBA, err error) {
	bounds := image.Rectangle{Max: page.Size}
	texture, mask = image.NewNRGBA(bounds), image.NewNRGBA(bounds)
	for i := 3; i < len(mask.Pix); i += 4 {
		mask.Pix[i] = 0xFF
	}
	for _, pic := range page.pictures {
		b, err := a.source.Bitmap(pic.layer.Sprite, a.options.Zoom, a.options.Depth)
		if err != nil {
			return nil, nil, err
		}
		t := newTrimmedSprite(a.source, b, pic.layer.Recolour)
		if t.colours.Rect.Size() != pic.size {
			return nil, nil, fmt.Errorf("sprite %d has changed since the atlas was planned", pic.layer.Sprite)
		}
		for y := range pic.size.Y {
			to := texture.PixOffset(pic.at.X, pic.at.Y+y)
			copy(texture.Pix[to:], t.row(t.colours.Rect.Min.Y+y))
			t.maskRow(mask.Pix[to:], t.colours.Rect.Min.Y+y)
		}
	}
	return texture, mask, nil
}

// Recolours returns the table of colours that goes with the masks, and the
// recolour that each of its rows stands for. Any rows past those are for [Index.FindPiece].
func (a *Atlas) Recolours() (table *image.NRGBA, rows []resolve.Recolour) {
	table = &image.NRGBA{Stride: 4 * len(pixel.Map{})}
	addRow := func(m *pixel.Map) {
		for _, index := range m {
			c := pixel.Colour(index)
			table.Pix = append(table.Pix, c.R, c.G, c.B, c.A)
		}
	}
	// A set can compute any number, so the only way to know its maps is to ask.
	for n := range math.MaxUint16 + 1 {
		m, err := paint.Map(a.source, resolve.Recolour(n))
		if err != nil {
			continue
		}
		if m == nil {
			m = raster.Identity()
		}
		rows = append(rows, resolve.Recolour(n))
		addRow(m)
	}
	for _, id := range slices.Sorted(maps.Keys(a.maps)) {
		addRow(a.maps[id])
	}
	table.Rect = image.Rect(0, 0, len(pixel.Map{}), len(rows)+len(a.maps))
	return table, rows
}

// readMaps keeps those of some sprites that are maps.
func (a *Atlas) readMaps(ids []spriteset.SpriteID) {
	source, ok := a.source.(raster.MapReader)
	if !ok {
		return
	}
	a.maps = map[spriteset.SpriteID]*pixel.Map{}
	for _, id := range ids {
		if m, err := source.MapIn(id); err == nil {
			a.maps[id] = m
		}
	}
}
