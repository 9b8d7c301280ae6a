package atlas

import (
	"cmp"
	"image"
	"slices"
	"sort"
)

// packer lays rectangles out on pages. It fills a space with the tallest one
// that fits, then fills the space to its right in the same way, then the space
// below. Sprites come in few heights, so little is wasted.
type packer struct {
	heights [][]*picture // tallest first, and each from narrow to wide
	padding int
	page    *Page
}

// pack places every picture, and returns the pages cropped to what they hold.
// A picture larger than a page has one of its own.
func pack(pictures []*picture, side, padding int) (pages []*Page) {
	pictures = slices.Clone(pictures)
	slices.SortStableFunc(pictures, func(a, b *picture) int {
		return cmp.Or(cmp.Compare(b.size.Y, a.size.Y), cmp.Compare(a.size.X, b.size.X))
	})
	p := packer{padding: padding}
	var oversized []*picture
	for _, pic := range pictures {
		last := len(p.heights) - 1
		switch {
		case max(pic.size.X, pic.size.Y) > side:
			oversized = append(oversized, pic)
		case last >= 0 && p.heights[last][0].size.Y == pic.size.Y:
			p.heights[last] = append(p.heights[last], pic)
		default:
			p.heights = append(p.heights, []*picture{pic})
		}
	}
	newPage := func() {
		p.page = new(Page)
		pages = append(pages, p.page)
	}
	for _, pic := range oversized {
		newPage()
		p.place(pic, len(pages)-1, image.Point{})
	}
	for len(p.heights) > 0 {
		newPage()
		p.fill(image.Rect(0, 0, side, side), len(pages)-1)
	}
	return pages
}

func (p *packer) place(pic *picture, page int, at image.Point) {
	pic.page, pic.at = page, at
	p.page.pictures = append(p.page.pictures, pic)
	p.page.Size = image.Pt(max(p.page.Size.X, at.X+pic.size.X), max(p.page.Size.Y, at.Y+pic.size.Y))
}

func (p *packer) fill(space image.Rectangle, page int) {
	for pic := p.take(space.Size()); pic != nil; pic = p.take(space.Size()) {
		p.place(pic, page, space.Min)
		beside := space
		beside.Min.X += pic.size.X + p.padding
		beside.Max.Y = space.Min.Y + pic.size.Y
		p.fill(beside, page)
		space.Min.Y += pic.size.Y + p.padding
	}
}

// take removes the widest of the tallest pictures that fit, if any does.
func (p *packer) take(room image.Point) *picture {
	for h, same := range p.heights {
		if same[0].size.Y > room.Y || same[0].size.X > room.X {
			continue
		}
		i := sort.Search(len(same), func(i int) bool { return same[i].size.X > room.X }) - 1
		pic := same[i]
		p.heights[h] = slices.Delete(same, i, i+1)
		if len(same) == 1 {
			p.heights = slices.Delete(p.heights, h, h+1)
		}
		return pic
	}
	return nil
}
