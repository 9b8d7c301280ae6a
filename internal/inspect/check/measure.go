package check

import (
	"image"
	"slices"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/picture"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/spriteset"
)

// scale is how many pixels at 4x, in which outlines are kept, make one at normal size.
const scale = 4

// format tells the images of one sprite apart. Each has its own offsets and pixels, and so its own mistakes.
type format struct {
	zoom pixel.Zoom
	deep bool
}

func formatOf(b *pixel.Bitmap) format { return format{b.Zoom, b.RGBA != nil} }

// suffix names any but the plain format, after the name of a view.
func (f format) suffix() string {
	switch {
	case f.deep:
		return " (32bpp, " + f.zoom.String() + ")"
	case f.zoom != pixel.Zoom1x:
		return " (" + f.zoom.String() + ")"
	}
	return ""
}

// measure is what the warnings need to know of one image.
type measure struct {
	format
	// outline goes round what is solid, from the anchor at 4x.
	outline image.Rectangle
	// area counts the pixels that are visible, as if at 4x.
	area int
	// inks counts the pixels of each.
	inks [inks]int32
}

func measureAll(bitmaps []*pixel.Bitmap) []measure {
	all := make([]measure, len(bitmaps))
	for i, b := range bitmaps {
		all[i] = measure{format: formatOf(b), outline: raster.Rescale(solidPart(b), b.Zoom, pixel.Zoom4x)}
		side := 1 << (pixel.Zoom4x - b.Zoom)
		for at := range picture.Visible(b) {
			all[i].area += side * side
			if b.Index != nil {
				all[i].inks[inkOf(b.Index[at])]++
			}
		}
	}
	return all
}

// solidPart leaves out the shadows and soft edges of a 32bpp image.
func solidPart(b *pixel.Bitmap) (r image.Rectangle) {
	isSolid := func(x, y int) bool {
		if b.RGBA != nil {
			return b.RGBA[4*(y*b.Width+x)+3] >= 0x80
		}
		return b.Index[y*b.Width+x] != 0
	}
	for y := range b.Height {
		left, right := 0, b.Width
		for left < right && !isSolid(left, y) {
			left++
		}
		for left < right && !isSolid(right-1, y) {
			right--
		}
		r = r.Union(image.Rect(left, y, right, y+1).Add(image.Pt(b.X, b.Y)))
	}
	return r
}

// images returns the measures of a sprite, the plainest format first. A damaged one has none.
func (c *checker) images(id spriteset.SpriteID) []measure {
	return c.measures.Get(c.digestOf(id), func() []measure { return nil })
}

func (c *checker) digestOf(id spriteset.SpriteID) uint64 {
	if known, ok := c.pixels[id]; ok {
		return known.digest
	}
	return c.decode(id).digest
}

// image returns the measure of a sprite in one format, which is empty if it lacks that.
func (c *checker) image(id spriteset.SpriteID, f format) measure {
	for _, m := range c.images(id) {
		if m.format == f {
			return m
		}
	}
	return measure{}
}

// outline returns that of a sprite's plainest image.
func (c *checker) outline(id spriteset.SpriteID) image.Rectangle {
	if images := c.images(id); len(images) > 0 {
		return images[0].outline
	}
	return image.Rectangle{}
}

// formats returns those that any sprite of a Subset has.
func (c *checker) formats(subset spriteset.Subset) (formats []format) {
	for _, id := range spritesOf(subset) {
		for _, m := range c.images(id) {
			if !slices.Contains(formats, m.format) {
				formats = append(formats, m.format)
			}
		}
	}
	return formats
}

// bitmap decodes one image again. It returns nil if there is none.
func (c *checker) bitmap(id spriteset.SpriteID, f format) *pixel.Bitmap {
	bitmaps, _ := c.set.Bitmaps(id) // Damage is a fault of its own.
	for _, b := range bitmaps {
		if formatOf(b) == f {
			return b
		}
	}
	return nil
}
