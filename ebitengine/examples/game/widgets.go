package main

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/newgrf-go/newgrf/ebitengine"
)

var (
	sky        = color.RGBA{20, 28, 38, 255}
	panelFill  = color.RGBA{30, 38, 50, 255}
	wellFill   = color.RGBA{112, 126, 142, 255}
	buttonFill = color.RGBA{58, 72, 92, 255}
	activeFill = color.RGBA{38, 104, 160, 255}
	alarmFill  = color.RGBA{150, 44, 44, 255}
	hoverFill  = color.NRGBA{255, 255, 255, 28}
	ink        = color.RGBA{236, 240, 244, 255}
	faintInk   = color.RGBA{160, 174, 190, 255}
	gold       = color.RGBA{252, 208, 90, 255}

	plain, bold = face(goregular.TTF), face(gobold.TTF)
)

const (
	margin     = 8
	lineHeight = 18
)

func face(ttf []byte) text.Face {
	source, err := text.NewGoTextFaceSource(bytes.NewReader(ttf))
	if err != nil {
		panic(err)
	}
	return &text.GoTextFace{Source: source, Size: 14}
}

// widgets are drawn on a canvas that is kept until something changes. Drawing them also lays out what takes the mouse.
type widgets struct {
	canvas  *ebiten.Image
	fresh   bool
	panels  []image.Rectangle
	buttons []button
	lists   []*list
}

type button struct {
	image.Rectangle
	click func()
}

// list is rows that scroll.
type list struct {
	bounds image.Rectangle
	top    int
}

// begin empties the canvas.
func (w *widgets) begin(bounds image.Rectangle) {
	if w.canvas == nil || w.canvas.Bounds() != bounds {
		w.canvas = ebiten.NewImage(bounds.Dx(), bounds.Dy())
	}
	w.canvas.Clear()
	w.fresh, w.panels, w.buttons, w.lists = true, nil, nil, nil
}

// update acts on the mouse, and reports whether it is over a panel.
func (w *widgets) update() bool {
	cursor := ebitengine.Cursor()
	// Buttons that are out of date may be for a vehicle that has been sold.
	if b := w.hovered(); b != nil && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		b.click()
		w.fresh, w.buttons = false, nil
	}
	for _, l := range w.lists {
		if _, turn := ebiten.Wheel(); turn != 0 && cursor.In(l.bounds) {
			l.top -= int(min(max(3*turn, -3), 3))
			w.fresh = false
		}
	}
	return slices.ContainsFunc(w.panels, cursor.In)
}

func (w *widgets) hovered() *button {
	for i := range w.buttons {
		if ebitengine.Cursor().In(w.buttons[i].Rectangle) {
			return &w.buttons[i]
		}
	}
	return nil
}

func (w *widgets) show(screen *ebiten.Image) {
	screen.DrawImage(w.canvas, nil)
	if b := w.hovered(); b != nil {
		fill(screen, b.Rectangle, hoverFill)
	}
}

func fill(dst *ebiten.Image, r image.Rectangle, c color.Color) {
	vector.DrawFilledRect(dst, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), c, false)
}

func (w *widgets) part(r image.Rectangle) *ebiten.Image { return w.canvas.SubImage(r).(*ebiten.Image) }

// panel returns the room inside it.
func (w *widgets) panel(r image.Rectangle, c color.Color) image.Rectangle {
	fill(w.canvas, r, c)
	w.panels = append(w.panels, r)
	return r.Inset(margin)
}

// well returns a light ground for a picture.
func (w *widgets) well(r image.Rectangle) *ebiten.Image {
	fill(w.canvas, r, wellFill)
	return w.part(r)
}

// label draws one line, as far as it fits.
func (w *widgets) label(r image.Rectangle, s string, f text.Face, c color.Color) {
	var options text.DrawOptions
	options.GeoM.Translate(float64(r.Min.X), float64(r.Min.Y+(r.Dy()-lineHeight)/2+1))
	options.ColorScale.ScaleWithColor(c)
	text.Draw(w.part(r), s, f, &options)
}

// paragraph draws lines from the top of r, and takes them off it.
func (w *widgets) paragraph(r *image.Rectangle, s string, f text.Face, c color.Color) {
	for _, line := range wrap(s, f, r.Dx()) {
		if r.Dy() >= lineHeight {
			w.label(top(r, lineHeight), line, f, c)
		}
	}
}

func wrap(s string, f text.Face, width int) (lines []string) {
	for given := range strings.Lines(s) {
		for i, word := range strings.Fields(given) {
			if last := len(lines) - 1; i > 0 && text.Advance(lines[last]+" "+word, f) <= float64(width) {
				lines[last] += " " + word
			} else {
				lines = append(lines, word)
			}
		}
	}
	return lines
}

func (w *widgets) button(r image.Rectangle, caption string, active bool, click func()) {
	w.row(r, buttonFill, active, click)
	r.Min.X += max(r.Dx()-int(text.Advance(caption, plain)), 0) / 2
	w.label(r, caption, plain, ink)
}

// row is a button with nothing on it yet.
func (w *widgets) row(r image.Rectangle, c color.Color, active bool, click func()) {
	if active {
		c = activeFill
	}
	fill(w.canvas, r, c)
	w.buttons = append(w.buttons, button{r, click})
}

// list draws those of some rows that are in view, and a bar that scrolls to where it is clicked.
func (w *widgets) list(l *list, r image.Rectangle, rows, height int, draw func(i int, r image.Rectangle)) {
	shown := min(r.Dy()/height, rows)
	l.bounds, l.top = r, min(max(l.top, 0), rows-shown)
	w.lists = append(w.lists, l)
	if shown < rows {
		bar := right(&r, 10)
		right(&r, 4)
		w.row(bar, sky, false, func() { l.top = (ebitengine.Cursor().Y-l.bounds.Min.Y)*rows/l.bounds.Dy() - shown/2 })
		thumb := max(bar.Dy()*shown/rows, 16)
		top(&bar, (bar.Dy()-thumb)*l.top/(rows-shown))
		fill(w.canvas, top(&bar, thumb), faintInk)
	}
	for i := range shown {
		draw(l.top+i, top(&r, height))
	}
}

// top, bottom, left and right cut a strip off a rectangle, and return it.

func top(r *image.Rectangle, size int) image.Rectangle {
	r.Min.Y += size
	return image.Rect(r.Min.X, r.Min.Y-size, r.Max.X, r.Min.Y)
}

func bottom(r *image.Rectangle, size int) image.Rectangle {
	r.Max.Y -= size
	return image.Rect(r.Min.X, r.Max.Y, r.Max.X, r.Max.Y+size)
}

func left(r *image.Rectangle, size int) image.Rectangle {
	r.Min.X += size
	return image.Rect(r.Min.X-size, r.Min.Y, r.Min.X, r.Max.Y)
}

func right(r *image.Rectangle, size int) image.Rectangle {
	r.Max.X -= size
	return image.Rect(r.Max.X, r.Min.Y, r.Max.X+size, r.Max.Y)
}
