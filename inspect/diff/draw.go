package diff

import (
	"bytes"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/game"

	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/inspect/internal/states"
	"github.com/newgrf-go/newgrf/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file draws one state in both versions.

// confirm looks for a state on the path that is drawn differently. Failing that, it says why there may yet be one, if there may.
func (p *part) confirm(x *states.Explorer, graph int) (change *Change, why string) {
	try := func() {
		for _, pose := range p.poses(x) {
			x.Given(func() {
				if change == nil && x.Witness(func(w *states.Witness) (ok bool) { change, ok = p.draw(x, w, graph); return ok }) == states.Unsure {
					why = states.NoStateFound
				}
			}, pose...)
		}
	}
	if try(); change == nil {
		// The other layers decide whether it shows: one may cover it here, and leave it bare in other states.
		others := slices.DeleteFunc(slices.Clone(p.Graphs()[:]), func(n *solve.Node) bool { return n == p.Graphs()[graph] || n == nil || n.Term == nil })
		if len(others) > 0 {
			x.WalkAll(others, solve.NewHunt(func(any) bool { return change == nil }), func([]any) { try() })
		}
	}
	return change, why
}

// poses returns the states that must be built to see all of a path: as a rule
// just one, which is then turned round.
func (p *part) poses(x *states.Explorer) (poses [][]solve.Fact) {
	view, direction := p.Term(states.Knob{Kind: states.View}), p.Term(states.Knob{Kind: states.Direction})
	first := x.Values(view)[0].Low // Each view shows the vehicle in all the directions that later ones do.
	inView := solve.Fact{Term: view, Values: solve.Of(first)}
	if !x.DependsOnDirection() {
		return [][]solve.Fact{{inView}}
	}
	for _, d := range states.Facings(resolve.View(first), p.pair.before.Type) {
		poses = append(poses, []solve.Fact{inView, {Term: direction, Values: solve.Of(uint32(d))}})
	}
	return poses
}

// draw returns the Change that a state shows, if any. It reports false if the new version cannot build it.
func (p *part) draw(x *states.Explorer, old *states.Witness, graph int) (*Change, bool) {
	latest, err := old.In(p.twin)
	if err != nil {
		return nil, false
	}
	facings := states.Facings(old.View, p.pair.before.Type)
	if x.DependsOnDirection() {
		facings = []spriteset.Direction{old.Vehicle.Direction()}
	}
	differs := func() bool {
		x.Steps -= 10 * len(facings)
		return slices.ContainsFunc(facings, func(d spriteset.Direction) bool { return p.differs(old, latest, d) })
	}
	found, before := differs(), old.Drawn(facings[0])
	for first, second := range states.Liveries {
		if found {
			break
		}
		old.Repaint(first, second)
		latest.Repaint(first, second)
		// A second livery tells a company colour from the same colour painted on.
		// Only a run of maps that has changed needs them all.
		if found = differs(); graph != states.PaintGraph || first == 0 && second == 0 && sameRecolours(before, old.Drawn(facings[0])) {
			break
		}
	}
	if !found {
		return nil, true
	}
	change := &Change{Rotor: p.Role() == resolve.Rotor, State: old.StateIn(p.twin), Index: old.Index}
	if len(p.Unit.Parts) > 1 && p.Unit.Type.Kind != resolve.Aircraft {
		change.Part = p.Part + 1
	}
	change.Before, change.After = p.turntable(old), p.turntable(latest)
	return change, true
}

func sameRecolours(a, b []resolve.Layer) bool {
	return slices.EqualFunc(a, b, func(a, b resolve.Layer) bool { return a.Recolour == b.Recolour })
}

func (p *part) differs(old, latest *states.Witness, d spriteset.Direction) bool {
	old.Face(d)
	latest.Face(d)
	frames := 1
	if p.Role() == resolve.Rotor {
		frames = game.RotorFrames
	}
	for frame := range frames {
		old.Vehicle.SetFrame(frame)
		latest.Vehicle.SetFrame(frame)
		if !p.drawnAlike(old.Drawn(d), latest.Drawn(d)) {
			return true
		}
	}
	return false
}

func (p *part) turntable(w *states.Witness) (views [spriteset.Directions][]resolve.Layer) {
	for _, d := range states.Facings(w.View, p.pair.before.Type) {
		if p.Role() == resolve.Rotor && w.View == resolve.OnMap && d >= game.RotorFrames {
			continue
		}
		w.Vehicle.SetFrame(int(d))
		w.Face(d)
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
	var key [2][resolve.MaxLayers]resolve.Layer
	copy(key[0][:], old)
	copy(key[1][:], latest)
	alike, known := c.drawn.Load(key)
	if !known {
		alike = c.paintedAlike(old, latest)
		c.drawn.Store(key, alike)
	}
	return alike.(bool)
}

func (c *comparison) paintedAlike(old, latest []resolve.Layer) bool {
	if c.before.lacksAny(old) || c.after.lacksAny(latest) {
		return false
	}
	for i, r := range c.before.renderers {
		budget := canvas.Budget{Limit: limits.CellPixels}
		a, errA := budget.Stack(r, old)
		b, errB := budget.Stack(c.after.renderers[i], latest)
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
