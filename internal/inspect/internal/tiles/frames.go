package tiles

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// The answers of the callbacks for animation that are no frames.
const leaveAlone, carryOn, stop = 0xFD, 0xFE, 0xFF

// frames returns those that the tile's animation may come to. Its callbacks
// often stop it short of its last frame, or use frames past that as storage.
func (s *Subject) frames() solve.Set {
	if s.reached != nil {
		return s.reached
	}
	site := s.Site(s.latest())
	animation := site.Type.Animation
	s.reached = solve.Of(0, site.Read(feature.Input{Quantity: feature.Frame}))
	sets, step := s.animationCallbacks()
	runs := animation.Starts || len(sets) > 0
	for left, done := s.reached, solve.Set(nil); len(left) > 0; left = s.reached.Minus(done) {
		for frame := range left.All() {
			for _, callback := range sets {
				s.reached = s.reached.Union(s.answersAt(callback, frame).Intersect(solve.Span(0, leaveAlone-1)))
			}
			if !runs {
				continue
			}
			next := s.answersAt(step, frame)
			s.reached = s.reached.Union(next.Intersect(solve.Span(0, leaveAlone)))
			if frame < uint32(animation.LastFrame) && (next.Has(carryOn) || next.Has(uint32(cargoset.Failed))) {
				s.reached = s.reached.Union(solve.Of(frame + 1))
			}
		}
		done = done.Union(left)
	}
	return s.reached
}

// animationCallbacks returns their answers at the Subject's Sites. One that cannot be analysed may give any frame up to the last.
func (s *Subject) animationCallbacks() (sets []solve.Expr, step solve.Expr) {
	v := s.latest()
	step = symbolic.Constant(carryOn)
	for _, asked := range s.things[v].Sites {
		q := asked.Asked()
		if !asked.isOn(s.Site(v)) || q.Graph == nil || !q.SetsFrame && !q.StepsFrame {
			continue
		}
		sites := slices.DeleteFunc(slices.Clone(s.things[v].Sites), func(other *Site) bool { return other.Place.Question != q.Name || other.Type != asked.Type })
		callback := &Subject{session: s.session, sites: [][]*Site{sites, sites}}
		answer, err := callback.newReader(v).analyser.Answer(q.Graph, q.Question)
		switch {
		case err != nil:
			sets = append(sets, s.solver.Input(asked, solve.Range{High: uint32(asked.Type.Animation.LastFrame)}))
		case q.StepsFrame:
			step = answer
		case answer != symbolic.Constant(uint32(cargoset.Failed)):
			sets = append(sets, answer)
		}
	}
	return sets, step
}

func (s *Site) isOn(other *Site) bool { return s.View == other.View && s.At == other.At }

// answersAt returns the low bytes that a callback may give in one frame, and [cargoset.Failed] if it may fail.
func (s *Subject) answersAt(answer solve.Expr, frame uint32) (answers solve.Set) {
	knob := s.Knob(feature.Frame)
	bounds := func(e solve.Expr) solve.Range {
		return e.BoundsWhen(func(n *symbolic.Node) (solve.Range, bool) {
			const largest = 1 << 11
			if inner := (solve.Expr{Node: n}); inner != knob {
				return inner.Bounds(), inner.Is(symbolic.Input) || inner.Size() > largest
			}
			return solve.Range{Low: frame, High: frame}, true
		})
	}
	seen := map[solve.Expr]bool{}
	var visit func(e solve.Expr)
	visit = func(e solve.Expr) {
		if seen[e] {
			return
		}
		seen[e] = true
		if !e.Is(symbolic.Select) {
			answers = answers.Union(lowBytes(bounds(e)))
			return
		}
		tested := solve.Set{bounds(e.Node.A)}
		for values, next := range e.Node.Branches() {
			if tested.Meets(solve.Set{values}) {
				visit(next)
			}
		}
	}
	visit(answer)
	return answers
}

func lowBytes(r solve.Range) solve.Set {
	switch {
	case r.Low == uint32(cargoset.Failed):
		return solve.Set{r}
	case r.Low>>8 == r.High>>8:
		return solve.Span(r.Low&0xFF, r.High&0xFF)
	}
	return solve.Span(0, stop)
}
