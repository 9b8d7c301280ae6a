package sheet

import (
	"image"
	"image/draw"
)

// table is a Card, measured and then placed.
type table struct {
	*Card
	columns []column
	// note is the Note, in lines.
	note []string
	// The heights of the title band, the headings and one row.
	band, headings, row int
	labels              int // the width of the rows' labels
	size                image.Point
	place               image.Rectangle // at least as large as size
}

type column struct {
	content image.Rectangle // around all its images
	width   int
}

// mostLines is as far as a note or a label is wrapped.
const mostLines = 4

func (s *style) measure(c *Card) table {
	t := table{Card: c, band: s.name.size + s.note.size + 2*s.gap + s.gap/3}
	longest, labelLines := 50*s.gap, 1
	for _, row := range c.Rows {
		if row.Label != "" {
			t.labels = max(t.labels, s.tag.width(row.Label, longest)+s.gap)
			labelLines = max(labelLines, len(s.tag.wrap(row.Label, longest, mostLines)))
		}
		for i, cell := range row.Cells {
			if i == len(t.columns) {
				t.columns = append(t.columns, column{})
			}
			if cell != nil {
				t.columns[i].content = t.columns[i].content.Union(cell.Bounds())
			}
		}
	}
	if c.Level {
		t.level()
	}
	t.size.X, t.row = t.labels+s.gap, s.tag.size+(labelLines-1)*s.tag.lineHeight()+s.gap
	for i := range t.columns {
		col := &t.columns[i]
		col.width = col.content.Dx() + s.gap
		if i < len(c.Headings) {
			col.width = max(col.width, s.tag.width(c.Headings[i], longest)+s.gap)
			t.headings = s.tag.size + s.gap/2
		}
		t.size.X += col.width
		t.row = max(t.row, col.content.Dy()+s.gap)
	}
	t.size.X = max(t.size.X, s.name.width(c.Title, longest)+2*s.gap, s.note.width(c.Note, longest/2)+2*s.gap)
	t.note = s.note.wrap(c.Note, t.size.X-2*s.gap, mostLines)
	t.band += max(len(t.note)-1, 0) * s.note.lineHeight()
	t.size.Y = t.band + t.headings + len(c.Rows)*t.row
	return t
}

// level gives all the columns the same top and bottom.
func (t *table) level() {
	var all image.Rectangle
	for _, col := range t.columns {
		all = all.Union(col.content)
	}
	for i := range t.columns {
		t.columns[i].content.Min.Y, t.columns[i].content.Max.Y = all.Min.Y, all.Max.Y
	}
}

func (t *table) draw(dst *image.RGBA, s *style) {
	fill(dst, t.place, cardColour)
	room := t.place.Dx() - 2*s.gap
	line := t.place.Min.Add(image.Pt(s.gap, s.gap*2/3+s.name.size))
	if t.Note == "" {
		line.Y = t.place.Min.Y + (t.band+s.name.size*2/3)/2
	}
	s.name.write(dst, line, room, t.Title)
	s.note.writeLines(dst, line.Add(image.Pt(0, s.note.size+s.gap/2)), room, t.note)
	if len(t.Rows) == 0 {
		return
	}

	body := t.place
	body.Min.Y += t.band
	fill(dst, body, backgrounds[0])
	if len(t.Rows) == 1 {
		// Keep the headings near the images, however tall the neighbours are.
		spare := (t.place.Dy() - t.size.Y) / 2
		body.Min.Y, body.Max.Y = body.Min.Y+spare, body.Max.Y-spare
	}
	centres := t.centres(s)
	for i, text := range t.Headings[:min(len(t.Headings), len(t.columns))] {
		width := s.tag.width(text, t.columns[i].width-s.gap)
		s.tag.write(dst, image.Pt(centres[i]-width/2, body.Min.Y+t.headings-1), width, text)
	}
	body.Min.Y += t.headings
	for i, row := range t.Rows {
		strip := body
		strip.Min.Y, strip.Max.Y = body.Min.Y+body.Dy()*i/len(t.Rows), body.Min.Y+body.Dy()*(i+1)/len(t.Rows)
		fill(dst, strip, backgrounds[i%len(backgrounds)])
		middle := (strip.Min.Y + strip.Max.Y) / 2
		label := s.tag.wrap(row.Label, t.labels-s.gap, mostLines)
		baseline := middle + s.tag.size/3 - (len(label)-1)*s.tag.lineHeight()/2
		s.tag.writeLines(dst, image.Pt(strip.Min.X+s.gap, baseline), t.labels-s.gap, label)
		for j, cell := range row.Cells {
			content := t.columns[j].content
			origin := image.Pt(centres[j], middle).Sub(content.Min).Sub(content.Size().Div(2))
			switch cell := cell.(type) {
			case nil:
			case composite:
				cell.draw(dst, origin, t.place.Dx()-t.labels-s.gap-t.columns[j].width, s.tag)
			default:
				draw.Draw(dst, cell.Bounds().Add(origin), cell, cell.Bounds().Min, draw.Over)
			}
		}
	}
}

// centres returns the middle of each column, with any spare width shared out.
func (t *table) centres(s *style) []int {
	spare := t.place.Dx() - t.labels - s.gap
	for _, col := range t.columns {
		spare -= col.width
	}
	centres := make([]int, len(t.columns))
	x := t.place.Min.X + t.labels + s.gap/2
	for i, col := range t.columns {
		centres[i] = x + col.width/2 + spare*(2*i+1)/(2*len(t.columns))
		x += col.width
	}
	return centres
}
