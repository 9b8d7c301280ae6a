package sheet

import (
	"image"
	"image/color"
	"image/draw"
	"os"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// The Go fonts have the Latin, Greek and Cyrillic scripts.
var (
	regular = sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(goregular.TTF)) })
	bold    = sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(gobold.TTF)) })
)

// must is for calls that can fail only if the embedded fonts are broken.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// systemFonts are those of a few common ones that are installed. They are read
// only when a name needs a letter that the Go fonts lack: fonts with Chinese,
// Japanese and Korean are too large to embed.
var systemFonts = sync.OnceValue(func() (fonts []*opentype.Font) {
	for _, path := range broadFonts {
		data, err := os.ReadFile(path)
		if err != nil {
			continue
		}
		if collection, err := opentype.ParseCollection(data); err == nil {
			if f, err := collection.Font(0); err == nil {
				fonts = append(fonts, f)
			}
		}
	}
	return fonts
})

var broadFonts = []string{
	"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
	"/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
	"/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
	"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
	"/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
	`C:\Windows\Fonts\segoeui.ttf`,
	`C:\Windows\Fonts\msyh.ttc`,
	`C:\Windows\Fonts\malgun.ttf`,
}

// textStyle writes single lines in one style.
type textStyle struct {
	size   int // in pixels
	colour *image.Uniform
	face   font.Face
	glyphs map[rune]*glyph
}

// glyph is a letter, rasterised once for the many labels of a large sheet.
type glyph struct {
	mask    *image.Alpha // relative to the start of the baseline
	advance int
}

func newTextStyle(f *opentype.Font, size int, colour color.Color) *textStyle {
	return &textStyle{size: size, colour: image.NewUniform(colour), face: faceOf(f, size), glyphs: map[rune]*glyph{}}
}

func faceOf(f *opentype.Font, size int) font.Face {
	return must(opentype.NewFace(f, &opentype.FaceOptions{Size: float64(size), DPI: 72, Hinting: font.HintingFull}))
}

func (ts *textStyle) faceFor(r rune) font.Face {
	if _, ok := ts.face.GlyphAdvance(r); ok {
		return ts.face
	}
	for _, f := range systemFonts() {
		if index, err := f.GlyphIndex(nil, r); err == nil && index != 0 {
			return faceOf(f, ts.size)
		}
	}
	return ts.face
}

func (ts *textStyle) glyph(r rune) *glyph {
	if g := ts.glyphs[r]; g != nil {
		return g
	}
	bounds, mask, from, advance, _ := ts.faceFor(r).Glyph(fixed.Point26_6{}, r)
	g := &glyph{mask: image.NewAlpha(bounds), advance: advance.Round()}
	if mask != nil {
		draw.Draw(g.mask, bounds, mask, from, draw.Src)
	}
	ts.glyphs[r] = g
	return g
}

// oneLine joins accents to their letters and drops whatever does not print.
func oneLine(text string) string {
	text = strings.Join(strings.Fields(norm.NFC.String(text)), " ")
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return -1
	}, text)
}

// width returns the width of text, or most if it is wider.
func (ts *textStyle) width(text string, most int) (width int) {
	for _, r := range oneLine(text) {
		width += ts.glyph(r).advance
		if width > most {
			return most
		}
	}
	return width
}

// wrap breaks text between words into lines that fit some room. The last of them has all the rest.
func (ts *textStyle) wrap(text string, room, mostLines int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		if last < 0 || len(lines) < mostLines && ts.width(lines[last]+" "+word, room+1) > room {
			lines = append(lines, word)
		} else if ts.width(lines[last], room+1) <= room {
			lines[last] += " " + word
		}
	}
	return lines
}

// lineHeight is from one baseline to the next.
func (ts *textStyle) lineHeight() int { return ts.size * 5 / 4 }

// writeLines draws lines from the start of the first one's baseline.
func (ts *textStyle) writeLines(dst *image.RGBA, at image.Point, room int, lines []string) {
	for i, line := range lines {
		ts.write(dst, at.Add(image.Pt(0, i*ts.lineHeight())), room, line)
	}
}

// write draws text from the start of its baseline. If it is wider than room, it
// is cut short with an ellipsis.
func (ts *textStyle) write(dst *image.RGBA, at image.Point, room int, text string) {
	const ellipsis = '…'
	end := at.X + room
	if ts.width(text, room+1) > room {
		end -= ts.glyph(ellipsis).advance
	}
	for _, r := range oneLine(text) {
		g := ts.glyph(r)
		cut := at.X+g.advance > end
		if cut {
			g = ts.glyph(ellipsis)
		}
		draw.DrawMask(dst, g.mask.Rect.Add(at), ts.colour, image.Point{}, g.mask, g.mask.Rect.Min, draw.Over)
		at.X += g.advance
		if cut {
			return
		}
	}
}
