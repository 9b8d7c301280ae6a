package host

import (
	"fmt"
	"hash/crc32"
	"image"
	"strconv"
	"strings"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func (g *Game) name(layers []resolve.Layer) []layer {
	names := make([]layer, len(layers))
	for i, l := range layers {
		names[i] = layer{g.spriteName(l.Sprite), g.recolourName(l.Recolour)}
		g.recolours[names[i][1]] = l.Recolour
	}
	return names
}

func (g *Game) spriteName(id spriteset.SpriteID) string {
	if file, number, ok := g.Set.Locate(id); ok {
		return fmt.Sprintf("%d:%d", file, number)
	}
	return fmt.Sprintf("base:%d", id)
}

func (g *Game) recolourName(r resolve.Recolour) string {
	name := g.spriteName(g.Set.Catalog.Replaced(spriteset.SpriteID(r)))
	if r == resolve.NoRecolour {
		return "none"
	}
	if !strings.HasPrefix(name, "base:") {
		return name
	}
	if colour, ok := r.Company(); ok {
		return fmt.Sprintf("cc:%d", colour)
	}
	if first, second, ok := r.TwoColours(); ok {
		return fmt.Sprintf("2cc:%d", first+game.Colours*second)
	}
	return fmt.Sprintf("base:%d", g.Set.Catalog.Numbering().Number(r))
}

func (g *Game) recolourMap(name string) (any, error) {
	r, seen := g.recolours[name]
	if !seen || strings.HasPrefix(name, "base:") {
		return struct{}{}, nil
	}
	m, err := g.Set.RecolourMap(r)
	if err != nil {
		return nil, err
	}
	return map[string]string{"map": fmt.Sprintf("%X", m[:])}, nil
}

func (g *Game) fingerprints(name string) (any, error) {
	fileText, numberText, _ := strings.Cut(name, ":")
	file, err := strconv.Atoi(fileText)
	if err != nil {
		return struct{}{}, nil //nolint:nilerr // one of the game's own sprites, which are not judged
	}
	number, err := strconv.Atoi(numberText)
	if err != nil {
		return nil, err
	}
	answer := map[string][]int{}
	for _, depth := range []pixel.Depth{pixel.Indexed, pixel.Best} {
		for _, zoom := range []pixel.Zoom{pixel.Zoom1x, pixel.Zoom4x} {
			// Where there is no image the game shows a question mark, and any answer passes.
			if b, err := g.Set.Bitmap(game.SpriteID(file, number), zoom, depth); err == nil {
				answer[fmt.Sprintf("%v_%v", depth, zoom)] = fingerprint(b)
			}
		}
	}
	return answer, nil
}

// fingerprint returns the box around a bitmap's visible pixels and their checksum, or nil if it has none.
func fingerprint(b *pixel.Bitmap) []int {
	var box image.Rectangle
	for y := range b.Height {
		for x := range b.Width {
			if stored(b, x, y)[3] != 0 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if box.Empty() {
		return nil
	}
	var data []byte
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			p := stored(b, x, y)
			data = append(data, p[:]...)
		}
	}
	return []int{b.X + box.Min.X, b.Y + box.Min.Y, box.Dx(), box.Dy(), int(crc32.ChecksumIEEE(data))}
}

// stored returns a pixel's red, green, blue, alpha and index: all 0 if it is transparent.
func stored(b *pixel.Bitmap, x, y int) (p [5]byte) {
	i := y*b.Width + x
	if b.Index != nil {
		p[4] = b.Index[i]
	}
	if b.RGBA != nil {
		copy(p[:4], b.RGBA[4*i:])
	} else if p[4] != 0 {
		p[3] = 0xFF
	}
	if p[3] == 0 {
		return [5]byte{}
	}
	return p
}
