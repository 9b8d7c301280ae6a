package diff

import (
	"image"
	"slices"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
)

// edit says what was done to some views, each a stack of layers, as in "moved by (1, 0)". It is empty if they are drawn alike.
func (c *comparison) edit(before, after [][]resolve.Layer) string {
	var views [][2][]resolve.Layer
	for i := range before {
		view := [2][]resolve.Layer{before[i], after[i]}
		// A spriteset of four has each view twice.
		isKnown := slices.ContainsFunc(views, func(v [2][]resolve.Layer) bool { return slices.Equal(v[0], view[0]) && slices.Equal(v[1], view[1]) })
		if !isKnown && !c.drawnAlike(view[0], view[1]) {
			views = append(views, view)
		}
	}
	if len(views) == 0 {
		return ""
	}
	if words := c.substitution(views[0][0], views[0][1]); words != "" {
		return words
	}
	for i, r := range c.after.renderers {
		words := c.editAt(i, views)
		switch {
		case words == "":
		case r.Zoom() == pixel.Zoom1x:
			return words
		default:
			return words + " at " + r.Zoom().String()
		}
	}
	return "redrawn"
}

// substitution speaks of the changes for which pixels need not, or cannot, be counted.
func (c *comparison) substitution(old, latest []resolve.Layer) string {
	switch lacked, lacks := c.before.lacksAny(old), c.after.lacksAny(latest); {
	case slices.EqualFunc(old, latest, func(a, b resolve.Layer) bool { return c.before.sprite(a.Sprite) == c.after.sprite(b.Sprite) }):
		return "recoloured"
	case c.after.isBuiltIn(latest) && !c.before.isBuiltIn(old):
		return "now the game's own sprite"
	case c.before.isBuiltIn(old) && !c.after.isBuiltIn(latest):
		return "no longer the game's own sprite"
	case lacked || lacks:
		return "other sprites"
	}
	return ""
}

func (v *version) isBuiltIn(layers []resolve.Layer) bool {
	return len(layers) > 0 && !slices.ContainsFunc(layers, func(l resolve.Layer) bool {
		_, _, inFile := v.set.Locate(l.Sprite)
		return inFile
	})
}

// editAt compares views as the renderers with one index draw them.
func (c *comparison) editAt(renderer int, views [][2][]resolve.Layer) string {
	var moves []image.Point
	var repainted, was, is int
	allMoved := true
	for _, view := range views {
		a, b, ok := c.drawBoth(renderer, view[0], view[1])
		if !ok {
			return "redrawn"
		}
		n := differing(a, b, image.Point{})
		if n == 0 {
			continue
		}
		repainted, was, is = repainted+n, was+visible(a).Dx(), is+visible(b).Dx()
		move, moved := c.move(renderer, view[0], view[1])
		allMoved = allMoved && moved
		if !slices.Contains(moves, move) {
			moves = append(moves, move)
		}
	}
	switch {
	case repainted == 0:
		return ""
	case was == 0:
		return "no longer blank"
	case is == 0:
		return "now blank"
	case allMoved:
		return "moved by " + movesInWords(moves)
	case repainted == 1:
		return "1 pixel repainted"
	}
	return english.Sprintf("%d pixels repainted", repainted)
}

func movesInWords(moves []image.Point) (words string) {
	for i, move := range moves {
		if i > 0 {
			words += " or "
		}
		words += english.Sprintf("(%d, %d)", move.X, move.Y)
	}
	return words
}

// move returns how far the layers that differ have gone, if that is all that has happened to them.
func (c *comparison) move(renderer int, old, latest []resolve.Layer) (image.Point, bool) {
	if len(old) == len(latest) {
		var from, to []resolve.Layer
		for i := range old {
			if !c.drawnAlike(old[i:i+1], latest[i:i+1]) {
				from, to = append(from, old[i]), append(to, latest[i])
			}
		}
		old, latest = from, to
	}
	a, b, ok := c.drawBoth(renderer, old, latest)
	if !ok {
		return image.Point{}, false
	}
	move := visible(b).Min.Sub(visible(a).Min)
	return move, differing(a, b, move) == 0
}

// visible returns the box around the pixels that are not clear.
func visible(img *image.RGBA) (box image.Rectangle) {
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if img.RGBAAt(x, y).A != 0 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// differing counts the pixels in which b is not a, once that has been moved.
func differing(a, b *image.RGBA, move image.Point) (n int) {
	count := func(box, except image.Rectangle) {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if !image.Pt(x, y).In(except) && a.RGBAAt(x-move.X, y-move.Y) != b.RGBAAt(x, y) {
					n++
				}
			}
		}
	}
	// The two may lie far apart, so the room between them is not gone through.
	count(b.Rect, image.Rectangle{})
	count(a.Rect.Add(move), b.Rect)
	return n
}

// drawBoth fails only for pictures past the limit.
func (c *comparison) drawBoth(renderer int, old, latest []resolve.Layer) (a, b *image.RGBA, ok bool) {
	budget := canvas.Budget{Limit: limits.CellPixels}
	a, errA := budget.Stack(c.before.renderers[renderer], old)
	b, errB := budget.Stack(c.after.renderers[renderer], latest)
	return a, b, errA == nil && errB == nil
}
