package check

import (
	"fmt"
	"slices"
	"sync"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file has a method for each fault that depends on a Subject's state. None searches a graph that has no suspect end.

var allViews = subject.BuiltViews.Union(subject.UnbuiltViews)

// eachEnd seeks, one at a time, the suspect ends of one graph.
func (p part) eachEnd(question int, suspect func(subject.End) bool, fault func(subject.Witness, *subject.Sight, subject.End) Finding) {
	for _, end := range p.Solver.Ends(p.graphs[question]) {
		end := end.(subject.End)
		if !suspect(end) {
			continue
		}
		leadThere := p.where(p.graphs[question:question+1], func(e subject.End) bool { return e == end })
		p.seek(leadThere, nil, func(w subject.Witness, sight *subject.Sight) (Finding, bool) {
			if sight.Ends[question] != end {
				return Finding{}, false
			}
			return fault(w, sight, end), true
		})
	}
}

func isUndefined(end subject.End) bool {
	_, undefined := end.Cause.(*cargoset.Undefined)
	return undefined
}

func (p part) undefined() {
	for layer := range p.graphs.Layers() {
		p.eachEnd(layer, isUndefined, func(_ subject.Witness, _ *subject.Sight, end subject.End) Finding { return p.leadsNowhere(end) })
	}
}

func (p part) leadsNowhere(end subject.End) Finding {
	missing := end.Cause.(*cargoset.Undefined)
	return at(Undefined, missing.Origin, fmt.Sprintf("%s is led to %s, which is not defined there", p.Subject.About().Name, missing.What))
}

func allLayers(sight *subject.Sight, are func(subject.End) bool) bool {
	return !slices.ContainsFunc(sight.Ends[:subject.Fallback], func(e subject.End) bool { return !are(e) })
}

// missing finds the states in which no layer has a sprite. A hole in a stack is a common way to leave a layer out.
func (p part) missing() {
	isEmpty := func(end subject.End) bool {
		return end.Is == subject.Unasked || end.Is == subject.Nothing && !isUndefined(end)
	}
	hasOthers := sync.OnceValue(func() bool { return shows(p.Subject, allViews, func(subject.End) bool { return true }) })
	p.seek(p.where(p.graphs.Layers(), isEmpty), hasOthers, func(_ subject.Witness, sight *subject.Sight) (Finding, bool) {
		text := p.Subject.About().Name + " gets no sprite, so the game draws one of its own"
		return at(NoSprite, p.placed(sight.Origins[0]), text), allLayers(sight, isEmpty)
	})
}

func (p part) invisible(isVisibleOnceBought func() bool) {
	facings := p.Subject.Facings(resolve.InPurchase)
	hasBlankSprites := func(end subject.End) bool {
		return end.Is == subject.Sprites && !slices.ContainsFunc(facings, func(d spriteset.Direction) bool { return !p.pixels[end.Subset.Sprite(d)].blank })
	}
	isBlank := func(end subject.End) bool {
		return end.Is == subject.Unasked || end.Is == subject.Nothing || hasBlankSprites(end)
	}
	// One layer has sprites without pixels, and no other makes up for them.
	suspects := func(more func() bool, visit func()) {
		for layer := range p.graphs.Layers() {
			p.where(p.graphs[layer:layer+1], hasBlankSprites)(more, func() { p.where(p.graphs.Layers(), isBlank)(more, visit) })
		}
	}
	p.Given(func() {
		p.seek(suspects, isVisibleOnceBought, func(_ subject.Witness, sight *subject.Sight) (Finding, bool) {
			if len(sight.Layers) == 0 || sight.Layers[0].BuiltIn || !allLayers(sight, isBlank) {
				return Finding{}, false
			}
			return p.about(InvisiblePurchase, "the purchase list shows this sprite, which has no pixels", sight.Layers[0].Sprite(spriteset.West)), true
		})
	}, p.InViews(solve.Of(uint32(resolve.InPurchase))))
}

// damage finds a state for each damaged sprite that the part shows. Purchase
// sprites are often padded out with empty ones, for the directions that are never drawn.
func (p part) damage() {
	isDamaged := func(id spriteset.SpriteID) bool { return p.pixels[id].damage != nil }
	hasDamage := func(end subject.End) bool {
		return end.Is == subject.Sprites && slices.ContainsFunc(spritesOf(end.Subset), isDamaged)
	}
	if !subject.MayEnd(p.Subject, p.graphs.Layers(), hasDamage) {
		return
	}
	for _, d := range p.Subject.Facings(resolve.OnMap) {
		var views []uint32
		for view := range allViews.All() {
			if slices.Contains(p.Subject.Facings(resolve.View(view)), d) {
				views = append(views, view)
			}
		}
		fault := func(w subject.Witness, _ *subject.Sight, end subject.End) Finding {
			for _, layer := range w.Draw(d, int(d)%w.Frames()) {
				if isDamaged(layer.Sprite) && slices.Contains(spritesOf(end.Subset), layer.Sprite) {
					return p.damageAt(layer.Sprite)
				}
			}
			return Finding{}
		}
		p.Given(func() {
			for layer := range p.graphs.Layers() {
				p.eachEnd(layer, hasDamage, fault)
			}
		}, p.InViews(solve.Of(views...)), solve.Fact{Term: p.Subject.Knob(feature.Direction), Values: solve.Of(uint32(d))})
	}
}

func (p part) recolours() {
	numbering, name := p.set.Catalog.Numbering(), p.Subject.About().Name
	for layer := range p.graphs.Layers() {
		p.eachEnd(layer, func(end subject.End) bool { return !p.isMap(end.Recolour) }, func(_ subject.Witness, sight *subject.Sight, end subject.End) Finding {
			text := fmt.Sprintf("layer %d of %s is recoloured by sprite %d, which is not a recolour map", layer, name, numbering.Number(end.Recolour))
			return at(BadRecolour, p.placed(sight.Origins[layer]), text)
		})
	}
	hasBadMap := func(end subject.End) bool {
		for i := uint16(0); i < end.Maps && end.Named; i++ {
			if !p.isMap(end.Recolour + resolve.Recolour(i)) {
				return true
			}
		}
		return false
	}
	p.eachEnd(subject.Paint, hasBadMap, func(w subject.Witness, sight *subject.Sight, _ subject.End) Finding {
		bad, ok := p.badRecolour(w)
		for first, second := range subject.Liveries {
			if !ok {
				w.Repaint(first, second)
				bad, ok = p.badRecolour(w)
			}
		}
		if !ok {
			return Finding{} // Every layer has a recolour of its own.
		}
		text := fmt.Sprintf("the recolour callback gives %s sprite %d, which is not a recolour map", name, numbering.Number(bad))
		return at(BadRecolour, p.placed(sight.Origins[subject.Paint]), text)
	})
}

func (p part) badRecolour(w subject.Witness) (resolve.Recolour, bool) {
	for _, layer := range w.Draw(w.Facings()[0], 0) {
		if !p.isMap(layer.Recolour) {
			return layer.Recolour, true
		}
	}
	return resolve.NoRecolour, false
}
