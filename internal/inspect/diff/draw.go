package diff

import (
	"bytes"
	"slices"

	"github.com/newgrf-go/newgrf/resolve"
)

// drawnAlike reports whether two stacks give the same pixels at every zoom level and depth.
func (c *comparison) drawnAlike(old, latest []resolve.Layer) bool {
	if slices.EqualFunc(old, latest, func(a, b resolve.Layer) bool {
		return c.before.sprite(a.Sprite) == c.after.sprite(b.Sprite) && c.before.maps(a.Recolour, 1) == c.after.maps(b.Recolour, 1)
	}) {
		return true
	}
	var key [2][resolve.MaxLayers]resolve.Layer
	copy(key[0][:], old)
	copy(key[1][:], latest)
	return c.drawn.Get(key, func() bool { return c.paintedAlike(old, latest) })
}

func (c *comparison) paintedAlike(old, latest []resolve.Layer) bool {
	if c.before.lacksAny(old) || c.after.lacksAny(latest) {
		return false
	}
	for i := range c.before.renderers {
		a, b, ok := c.drawBoth(i, old, latest)
		if !ok || !a.Rect.Eq(b.Rect) || !bytes.Equal(a.Pix, b.Pix) {
			return false
		}
	}
	return true
}

// lacksAny reports whether some of the layers cannot be drawn as the game would.
func (v *version) lacksAny(layers []resolve.Layer) bool {
	return slices.ContainsFunc(layers, func(l resolve.Layer) bool {
		_, err := v.set.RecolourMap(l.Recolour)
		return err != nil || v.renderers[0].Sprite(l).Err() != nil
	})
}
