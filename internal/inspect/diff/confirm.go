package diff

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file builds one state in both versions.

// confirm looks for a state on the path that is drawn differently. Failing that, it says why there may yet be one, if there may.
func (p *part) confirm(x *subject.Explorer, question int, ends [2]any) (f *found, why string) {
	// A Witness narrows the colours, so those of the whole path are taken first.
	colours := [2]solve.Set{x.Values(p.subject.Knob(feature.FirstColour)), x.Values(p.subject.Knob(feature.SecondColour))}
	accept := func(old subject.Witness) bool {
		latest, err := old.After()
		if err != nil {
			return false
		}
		before, after := old.See(), latest.See()
		switch {
		case question == subject.Length && before.Length != after.Length:
			f = p.change(old, latest)
			f.prefix = fmt.Sprintf("%d/8 long, not %d/8", after.Length, before.Length)
		case question == subject.Length && shortening(before) != shortening(after):
			return false // The answers differ now, but did not when the train was made up.
		case question != subject.Length && p.differs(x, old, latest, question, colours):
			f = p.change(old, latest)
		}
		// To be drawn alike proves nothing of a state that has left the path.
		return f != nil || ends == [2]any{p.appearance(subject.Before, before.Ends[question]), p.appearance(subject.After, after.Ends[question])}
	}
	try := func() {
		for _, pose := range p.subject.Poses(x) {
			x.Given(func() {
				if f == nil && x.Witness(accept) == subject.Unsure {
					why = subject.NoStateFound
				}
			}, pose...)
		}
	}
	try()
	if others := p.others(question); f == nil && len(others) > 0 && x.Feasible() {
		x.WalkAll(others, solve.NewHunt(func(any) bool { return f == nil }), func([]any) { try() })
	}
	if f != nil {
		f.question, f.ends, f.Contrived = question, ends, !x.Ordinary
	}
	if why != "" && ends[0].(appearance).unknown+ends[1].(appearance).unknown > 0 {
		why = subject.Unfollowed
	}
	return f, why
}

func shortening(s *subject.Sight) uint16 {
	return min(s.Ends[subject.Length].Value, resolve.FullLength-1)
}

// others returns the graphs that decide whether a difference shows: a layer may cover it in one state, and leave it bare in another.
func (p *part) others(question int) (others []solve.Expr) {
	for _, graphs := range p.graphs {
		for i, graph := range graphs[:subject.Length] {
			if question != subject.Length && i != question && graph.Is(symbolic.Select) && !slices.Contains(others, graph) {
				others = append(others, graph)
			}
		}
	}
	return others
}

// differs reports whether a state is drawn differently in some direction or livery, and leaves it in that one.
func (p *part) differs(x *subject.Explorer, old, latest subject.Witness, question int, colours [2]solve.Set) bool {
	facings := old.Facings()
	differs := func() bool {
		x.Steps -= 10 * len(facings)
		return slices.ContainsFunc(facings, func(d spriteset.Direction) bool {
			for frame := range old.Frames() {
				if !p.drawnAlike(old.Draw(d, frame), latest.Draw(d, frame)) {
					return true
				}
			}
			return false
		})
	}
	if differs() {
		return true
	}
	before := old.Draw(facings[0], 0)
	for first, second := range subject.Liveries {
		if isFirst := first == 0 && second == 0; !isFirst && (!colours[0].Has(uint32(first)) || !colours[1].Has(uint32(second))) {
			continue
		}
		old.Repaint(first, second)
		latest.Repaint(first, second)
		if differs() {
			return true
		}
		// A second livery tells a company colour from the same colour painted on.
		// Only a run of maps that has changed needs them all.
		if question != subject.Paint || first == 0 && second == 0 && sameRecolours(before, old.Draw(facings[0], 0)) {
			break
		}
	}
	return false
}

func sameRecolours(a, b []resolve.Layer) bool {
	return slices.EqualFunc(a, b, func(a, b resolve.Layer) bool { return a.Recolour == b.Recolour })
}

// change describes a state that differs. If on the map only some directions do, it says which.
func (p *part) change(old, latest subject.Witness) *found {
	about := p.subject.About()
	f := &found{Change: Change{Rotor: about.Rotor}}
	f.State, f.Index = latest.State()
	if about.Numbered {
		f.Part = about.Part
	}
	turnsFreely := len(old.Facings()) == spriteset.Directions && !about.Rotor
	f.Before, f.After = p.turntable(old), p.turntable(latest)
	var differing []uint32
	for d := range uint32(spriteset.Directions) {
		if !p.drawnAlike(f.Before[d], f.After[d]) {
			differing = append(differing, d)
		}
	}
	if turnsFreely && len(differing)%spriteset.Directions != 0 {
		f.prefix = wording.Facing(solve.Of(differing...))
	}
	return f
}

func (p *part) turntable(w subject.Witness) (views [spriteset.Directions][]resolve.Layer) {
	for _, d := range p.subject.Facings(w.View()) {
		if w.Frames() == 1 || int(d) < w.Frames() {
			views[d] = w.Draw(d, int(d)%w.Frames())
		}
	}
	return views
}
