package check

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/inspect/internal/states"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file has a method for each fault that depends on a vehicle's state.

// eachEnd seeks, one at a time, the suspect ends of one graph.
func (p part) eachEnd(graph int, suspect func(states.End) bool, fault func(*states.Witness, *states.Sight, states.End) Finding) {
	for _, end := range solve.Ends(p.Graphs()[graph]) {
		if end := end.(states.End); suspect(end) {
			p.seek(p.Graphs()[graph:graph+1], func(e states.End) bool { return e == end }, func(w *states.Witness, sight *states.Sight) (Finding, bool) {
				if sight.Ends[graph] != end {
					return Finding{}, false
				}
				return fault(w, sight, end), true
			})
		}
	}
}

func isUndefined(end states.End) bool {
	_, undefined := end.Cause.(*cargoset.Undefined)
	return undefined
}

func (p part) undefined() {
	for graph := range p.layers() {
		p.eachEnd(graph, isUndefined, func(_ *states.Witness, _ *states.Sight, end states.End) Finding {
			missing := end.Cause.(*cargoset.Undefined)
			return at(Undefined, missing.Origin, fmt.Sprintf("%s is led to %s, which is not defined there", p.whose(), missing.What))
		})
	}
}

// missing finds the states in which no layer has a sprite. A hole in a stack is a common way to leave a layer out.
func (p part) missing() {
	isEmpty := func(end states.End) bool {
		return end.Is == states.Unasked || end.Is == states.Nothing && !isUndefined(end)
	}
	if !shows(p.Subject, states.BuiltViews.Union(states.UnbuiltViews), func(states.End) bool { return true }) {
		return
	}
	p.seek(p.layers(), isEmpty, func(_ *states.Witness, sight *states.Sight) (Finding, bool) {
		text := p.whose() + " gets no sprite, so the game draws one of its own"
		return at(NoSprite, p.placed(sight.Origins[0]), text), !slices.ContainsFunc(sight.Ends[:states.PaintGraph], func(e states.End) bool { return !isEmpty(e) })
	})
}

func (p part) invisible() {
	facings := []spriteset.Direction{spriteset.West}
	if p.unit.Type.DualHeaded {
		facings = append(facings, spriteset.East)
	}
	isBlank := func(end states.End) bool {
		return end.Is == states.Unasked || end.Is == states.Nothing ||
			end.Is == states.Sprites && !slices.ContainsFunc(facings, func(d spriteset.Direction) bool { return !p.pixels[end.Subset.Sprite(d)].blank })
	}
	hasSprites := func(end states.End) bool { return end.Is == states.Sprites }
	for graph := range p.layers() {
		// This layer has sprites without pixels, and no other makes up for them.
		blank := p.Then(p.Graphs()[graph], func(end any) *solve.Node {
			if hasSprites(end.(states.End)) {
				return p.End(end)
			}
			return p.End(states.End{Is: states.Unknown})
		})
		p.Given(func() {
			p.seek(append([]*solve.Node{blank}, p.layers()...), isBlank, func(_ *states.Witness, sight *states.Sight) (Finding, bool) {
				layers := sight.Ends[:states.PaintGraph]
				first := slices.IndexFunc(layers, hasSprites)
				if first < 0 || slices.ContainsFunc(layers, func(e states.End) bool { return !isBlank(e) }) {
					return Finding{}, false
				}
				return at(InvisiblePurchase, p.placeOf(layers[first].Subset.Sprite(spriteset.West)), "the purchase list shows this sprite, which has no pixels"), true
			})
		}, p.inView(solve.Of(uint32(resolve.InPurchase))))
	}
}

// damage finds a state for each damaged sprite that the part shows. Purchase
// sprites are often padded out with empty ones, for the directions that are never drawn.
func (p part) damage() {
	isDamaged := func(id spriteset.SpriteID) bool { return p.pixels[id].damage != nil }
	hasDamage := func(end states.End) bool {
		return end.Is == states.Sprites && slices.ContainsFunc(spritesOf(end.Subset), isDamaged)
	}
	if !slices.ContainsFunc(ends(p.Subject), hasDamage) {
		return
	}
	for _, d := range states.Facings(resolve.OnMap, p.unit.Type) {
		var views []uint32
		for view := range states.BuiltViews.Union(states.UnbuiltViews).All() {
			if slices.Contains(states.Facings(resolve.View(view), p.unit.Type), d) {
				views = append(views, view)
			}
		}
		p.Given(func() {
			for graph := range p.layers() {
				p.eachEnd(graph, hasDamage, func(w *states.Witness, _ *states.Sight, end states.End) Finding {
					w.Vehicle.SetFrame(int(d))
					for _, layer := range w.Drawn(d) {
						if isDamaged(layer.Sprite) && slices.Contains(spritesOf(end.Subset), layer.Sprite) {
							return p.damageAt(layer.Sprite)
						}
					}
					return Finding{}
				})
			}
		}, p.inView(solve.Of(views...)), solve.Fact{Term: p.Term(states.Knob{Kind: states.Direction}), Values: solve.Of(uint32(d))})
	}
}

func (p part) recolours() {
	numbering := p.set.Catalog.Numbering()
	for graph := range p.layers() {
		p.eachEnd(graph, func(end states.End) bool { return !p.isMap(end.Recolour) }, func(_ *states.Witness, sight *states.Sight, end states.End) Finding {
			text := fmt.Sprintf("layer %d of %s is recoloured by sprite %d, which is not a recolour map", graph, p.whose(), numbering.Number(end.Recolour))
			return at(BadRecolour, p.placed(sight.Origins[graph]), text)
		})
	}
	t := p.set.Catalog.VehicleType(p.unit.Parts[p.Part].Type)
	hasBadMap := func(end states.End) bool {
		first, count := states.Maps(numbering, t, end)
		for i := 0; i < count && end.Is == states.Answered; i++ {
			if !p.isMap(first + resolve.Recolour(i)) {
				return true
			}
		}
		return false
	}
	p.eachEnd(states.PaintGraph, hasBadMap, func(w *states.Witness, sight *states.Sight, _ states.End) Finding {
		bad, ok := p.badRecolour(w)
		for first, second := range states.Liveries {
			if !ok {
				w.Repaint(first, second)
				bad, ok = p.badRecolour(w)
			}
		}
		if !ok {
			return Finding{} // Every layer has a recolour of its own.
		}
		text := fmt.Sprintf("the recolour callback gives %s sprite %d, which is not a recolour map", p.whose(), numbering.Number(bad))
		return at(BadRecolour, p.placed(sight.Origins[states.PaintGraph]), text)
	})
}

func (p part) badRecolour(w *states.Witness) (resolve.Recolour, bool) {
	for _, layer := range w.Drawn(spriteset.West) {
		if !p.isMap(layer.Recolour) {
			return layer.Recolour, true
		}
	}
	return resolve.NoRecolour, false
}
