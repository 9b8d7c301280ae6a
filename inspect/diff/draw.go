package diff

import (
	"bytes"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/inspect/internal/picture"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/inspect/internal/states"
	"github.com/newgrf-go/newgrf/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file draws one state in both versions.

// poses returns each view with each direction that it shows, the plainest first.
func (p *part) poses(x *states.Explorer) (poses [][]solve.Fact) {
	view, direction := p.Term(states.Knob{Kind: states.View}), p.Term(states.Knob{Kind: states.Direction})
	views := x.Values(view)
	if views.Has(uint32(resolve.OnMap)) && len(x.Values(view).Intersect(states.UnbuiltViews)) == 0 {
		views = views.Intersect(solve.Span(0, uint32(resolve.InDepotView)))
	}
	for v := range views.All() {
		for _, d := range states.Facings(resolve.View(v), p.pair.before.Type) {
			poses = append(poses, []solve.Fact{{Term: view, Values: solve.Of(v)}, {Term: direction, Values: solve.Of(uint32(d))}})
		}
	}
	return poses
}

// draw returns the Change that a state shows, if any. It reports false if the new version cannot build it.
func (p *part) draw(x *states.Explorer, old *states.Witness, graph int) (*Change, bool) {
	latest, err := old.In(p.twin)
	if err != nil {
		return nil, false
	}
	x.Steps -= 200
	differs, tried := p.differs(old, latest), 0
	for first, second := range states.Liveries {
		// A second livery tells a company colour from the same colour painted on.
		if differs || graph != states.PaintGraph && tried > 0 {
			break
		}
		old.Repaint(first, second)
		latest.Repaint(first, second)
		differs, tried = p.differs(old, latest), tried+1
	}
	if !differs {
		return nil, true
	}
	change := &Change{Rotor: p.Role() == resolve.Rotor, State: old.StateIn(p.twin), Index: old.Index}
	if len(p.Unit.Parts) > 1 && p.Unit.Type.Kind != resolve.Aircraft {
		change.Part = p.Part + 1
	}
	change.Before, change.After = p.turntable(old), p.turntable(latest)
	return change, true
}

func (p *part) differs(old, latest *states.Witness) bool {
	frames := 1
	if p.Role() == resolve.Rotor {
		frames = resolve.RotorFrames
	}
	for frame := range frames {
		old.Vehicle.SetFrame(frame)
		latest.Vehicle.SetFrame(frame)
		if facing := old.Vehicle.Direction(); !p.drawnAlike(old.Drawn(facing), latest.Drawn(facing)) {
			return true
		}
	}
	return false
}

func (p *part) turntable(w *states.Witness) (views [spriteset.Directions][]resolve.Layer) {
	for _, d := range states.Facings(w.View, p.pair.before.Type) {
		if p.Role() == resolve.Rotor && w.View == resolve.OnMap && d >= resolve.RotorFrames {
			continue
		}
		w.Vehicle.SetFrame(int(d))
		w.Vehicle.Consist().SetDirection(d)
		views[d] = w.Drawn(d)
	}
	return views
}

// withFacings adds to a condition the directions that differ, if on the map only some do.
func (p *part) withFacings(condition string, c *Change) string {
	var differing []string
	for d := range spriteset.Direction(spriteset.Directions) {
		if !p.drawnAlike(c.Before[d], c.After[d]) {
			differing = append(differing, d.String())
		}
	}
	if c.State.View != "" || c.Rotor || len(differing)%spriteset.Directions == 0 || strings.Contains(condition, "facing") {
		return condition
	}
	facing := "facing " + strings.Join(differing, " or ")
	if condition == wording.Always {
		return facing
	}
	return facing + ": " + condition
}

// drawnAlike reports whether two stacks give the same pixels at every zoom level and depth.
func (c *comparison) drawnAlike(old, latest []resolve.Layer) bool {
	if slices.EqualFunc(old, latest, func(a, b resolve.Layer) bool {
		return c.before.sprite(a.Sprite) == c.after.sprite(b.Sprite) && c.before.maps(a.Recolour, 1) == c.after.maps(b.Recolour, 1)
	}) {
		return true
	}
	if c.before.lacksAny(old) || c.after.lacksAny(latest) {
		return false
	}
	for i, r := range c.before.renderers {
		a, errA := picture.Stack(r, old)
		b, errB := picture.Stack(c.after.renderers[i], latest)
		if errA != nil || errB != nil || !a.Rect.Eq(b.Rect) || !bytes.Equal(a.Pix, b.Pix) {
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
