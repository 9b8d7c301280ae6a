// Package sheet makes pictures for people to look at: contact sheets of a set's
// vehicles and tiles, and any other labelled grid of images.
//
// It is apart from package render so that a game need not link its fonts.
package sheet

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/fastpng"
	"github.com/newgrf-go/newgrf/internal/limits"
)

// Grid is a page of cards under a title. The cards keep their order, and run
// in as many columns as give the page a landscape shape.
type Grid struct {
	Title, Subtitle string
	Cards           []Card
	// Large sets the text and spacing for images at 2x zoom and above.
	Large bool
	// OneColumn puts the cards one above another, however tall that makes the page.
	OneColumn bool
}

// Card is a titled table of images.
type Card struct {
	// Section heads a new part of the page if it differs from the card before.
	Section     string
	Title, Note string
	// Headings name the columns. There may be none.
	Headings []string
	Rows     []Row
	// Level puts the origins of a row's images at one height, so that a view that is out of line shows.
	Level bool
	// Free takes it out of the page's columns, which suit only cards of like sizes.
	// It shares its lines with other such cards alone.
	Free bool
}

// Row is one line of a card. The images of a column are lined up by their
// origins, so a vehicle stays put from row to row. A cell may be nil.
type Row struct {
	Label string
	Cells []image.Image
}

// The background of the cells is a middle tone, on which both white and black vehicles show.
var (
	pageColour  = color.RGBA{0x1C, 0x23, 0x2B, 0xFF}
	cardColour  = color.RGBA{0x2B, 0x35, 0x41, 0xFF}
	backgrounds = [...]color.RGBA{{0xB9, 0xC6, 0xC0, 0xFF}, {0xAF, 0xBD, 0xB7, 0xFF}}
	titleColour = color.RGBA{0xF4, 0xF6, 0xF8, 0xFF}
	noteColour  = color.RGBA{0xA3, 0xB1, 0xC0, 0xFF}
	tagColour   = color.RGBA{0x3C, 0x4A, 0x48, 0xFF}
)

// style holds the text styles, and the gap from which all spacing follows.
type style struct {
	gap                                       int
	title, subtitle, section, name, note, tag *textStyle
}

func newStyle(large bool) *style {
	size := func(small int) int {
		if large {
			return small * 4 / 3
		}
		return small
	}
	return &style{
		gap:      size(9),
		title:    newTextStyle(bold(), size(26), titleColour),
		subtitle: newTextStyle(regular(), size(13), noteColour),
		section:  newTextStyle(bold(), size(17), titleColour),
		name:     newTextStyle(bold(), size(13), titleColour),
		note:     newTextStyle(regular(), size(11), noteColour),
		tag:      newTextStyle(regular(), size(10), tagColour),
	}
}

// page is a Grid with everything placed.
type page struct {
	*style
	cards    []table
	headings []heading
	margin   int
	width    int // within the margins
	bottom   int
	bounds   image.Rectangle
}

type heading struct {
	style    *textStyle
	text     string
	baseline int
}

// Image draws the page. It fails only if the picture would be too large.
func (g *Grid) Image() (*image.RGBA, error) {
	p, err := newPage(g)
	if err != nil {
		return nil, err
	}
	img := image.NewRGBA(p.bounds)
	p.draw(img)
	return img, nil
}

// WritePNG writes the page, and returns its size. It draws a strip at a time, so
// the whole picture is never in memory.
func (g *Grid) WritePNG(w io.Writer) (image.Point, error) {
	const stripPixels = 1 << 22
	p, err := newPage(g)
	if err != nil {
		return image.Point{}, err
	}
	size := p.bounds.Size()
	height := min(max(stripPixels/size.X, 1), size.Y)
	strip := image.NewRGBA(image.Rect(0, 0, size.X, height))
	return size, fastpng.Encode(w, size, func(yield func(*image.NRGBA) bool) {
		for top := 0; top < size.Y; top += height {
			strip.Rect.Min.Y, strip.Rect.Max.Y = top, min(top+height, size.Y)
			p.draw(strip)
			// A page is opaque, so premultiplying has changed nothing.
			if !yield((*image.NRGBA)(strip)) {
				return
			}
		}
	})
}

func newPage(g *Grid) (*page, error) {
	p := &page{style: newStyle(g.Large)}
	p.layOut(g)
	p.bounds = image.Rect(0, 0, p.width+2*p.margin, p.bottom+p.margin-p.gap)
	if err := limits.PicturePixels.Check(canvas.Area(p.bounds)); err != nil {
		return nil, fmt.Errorf("the sheet is %w", err)
	}
	return p, nil
}

// draw fills dst with its part of the page.
func (p *page) draw(dst *image.RGBA) {
	fill(dst, dst.Rect, pageColour)
	for _, h := range p.headings {
		h.style.write(dst, image.Pt(p.margin, h.baseline), p.width, h.text)
	}
	for i := range p.cards {
		// The margin is for letters that stick out.
		if p.cards[i].place.Inset(-p.gap).Overlaps(dst.Rect) {
			p.cards[i].draw(dst, p.style)
		}
	}
}

func fill(dst *image.RGBA, r image.Rectangle, c color.RGBA) {
	draw.Draw(dst, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func (p *page) layOut(g *Grid) {
	p.margin = 3 * p.gap
	p.bottom = p.margin
	for i := range g.Cards {
		p.cards = append(p.cards, p.measure(&g.Cards[i]))
	}
	pitch, columns := p.columns(g.OneColumn)
	titles := max(p.title.width(g.Title, 90*p.gap), p.subtitle.width(g.Subtitle, 90*p.gap))
	free := p.freeWidth()
	columns = max(columns, free/pitch)
	pitch = max(pitch, (max(titles, free)+p.gap+columns-1)/columns)
	p.width = pitch*columns - p.gap
	p.addHeading(p.title, g.Title)
	p.addHeading(p.subtitle, g.Subtitle)
	if len(p.headings) > 0 {
		p.bottom += p.gap
	}
	section := ""
	for rest := p.cards; len(rest) > 0; {
		if rest[0].Section != section {
			section = rest[0].Section
			p.bottom += p.gap
			p.addHeading(p.section, section)
		}
		if rest[0].Free {
			rest = rest[p.addFreeLines(rest):]
		} else {
			rest = rest[p.addLine(rest, pitch, columns):]
		}
	}
}

func (p *page) addHeading(ts *textStyle, text string) {
	if text != "" {
		p.headings = append(p.headings, heading{ts, text, p.bottom + ts.size*4/5})
		p.bottom += ts.size + p.gap
	}
}

// aspect is the page's width over its height, roughly.
const aspect = 1.6

// columns chooses the page's grid. A column fits most cards; the few wider
// ones span several, so that one long train does not stretch every card.
func (p *page) columns(single bool) (pitch, columns int) {
	cards := slices.DeleteFunc(slices.Clone(p.cards), func(t table) bool { return t.Free })
	if len(cards) == 0 {
		return p.gap, 1
	}
	widths := make([]int, len(cards))
	for i, t := range cards {
		widths[i] = t.size.X + p.gap
	}
	slices.Sort(widths)
	if single {
		return widths[len(widths)-1], 1
	}
	// Of some likely pitches, take the one that leaves least of the page empty.
	covered := math.MaxFloat64
	for decile := 10; decile > 0; decile-- {
		try, sum := widths[(len(widths)-1)*decile/10], 0.0
		for _, t := range cards {
			sum += float64(p.span(&t, try)*try) * float64(t.size.Y+p.gap)
		}
		// A saving must be worth the less regular look.
		if sum < 0.9*covered {
			pitch, covered = try, sum
		}
	}
	widest := (widths[len(widths)-1] + pitch - 1) / pitch
	return pitch, max(int(math.Round(math.Sqrt(covered*aspect)/float64(pitch))), widest)
}

// span returns how many columns a card needs.
func (p *page) span(t *table, pitch int) int { return (t.size.X + p.gap + pitch - 1) / pitch }

// addLine places as many cards as fit across the page, and returns how many.
func (p *page) addLine(cards []table, pitch, columns int) int {
	var spans []int
	spare, height := columns, 0
	last := true
	for i := range cards {
		if cards[i].Section != cards[0].Section || cards[i].Free {
			break
		}
		// A card would be lost in a line several times its height.
		if own := cards[i].size.Y; i > 0 && max(own, height) > 3*min(own, height) {
			break
		}
		span := p.span(&cards[i], pitch)
		last = span <= spare
		if !last {
			break
		}
		spans, spare, height = append(spans, span), spare-span, max(height, cards[i].size.Y)
	}
	// Share out any hole, unless the line ends early and is mostly hole.
	if !last || spare <= columns/2 {
		for i := range spare {
			spans[i%len(spans)]++
		}
	}
	x := p.margin
	for i, span := range spans {
		cards[i].place = image.Rect(x, p.bottom, x+span*pitch-p.gap, p.bottom+height)
		x += span * pitch
	}
	p.bottom += height + p.gap
	return len(spans)
}
