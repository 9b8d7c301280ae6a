package diff

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/tiles"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// question is the comparison of one of a tile type's Subjects.
type question struct {
	*comparedTile
	*contents
	subject *tiles.Subject
	x       *subject.Explorer
	// found has a change for each pair of ends that differ, at whatever depth, and order lists them.
	found map[[2]any]*tileFound
	order []*tileFound
	// unsure has the pairs for which a path could be neither taken nor ruled out.
	unsure map[[2]any]string
}

type tileFound struct {
	Change
	paths int
	when  wording.Condition
}

func (q *question) compare() {
	before, after := q.graph(q.subject, subject.Before), q.graph(q.subject, subject.After)
	if before == after {
		return
	}
	q.found = map[[2]any]*tileFound{}
	for _, ordinary := range []bool{true, false} {
		// The search of all states has the last word.
		q.x, q.unsure = subject.Explore(q.subject, ordinary, q.steps), map[[2]any]string{}
		q.differ(before, after, q.ends)
		q.steps = q.x.Steps
	}
	for ends, why := range q.unsure {
		if q.found[ends] == nil {
			q.unfinished = max(q.unfinished, why)
		}
	}
	if q.x.Spent() {
		q.unfinished = subject.OverBudget
	}
	for _, f := range q.order {
		f.when.Partial = f.when.Partial || q.x.Spent()
		f.Condition = f.when.Words(q.subject)
		if !slices.ContainsFunc(q.Changes, func(c Change) bool { return c.Condition == f.Condition && maps.Equal(c.State, f.State) }) {
			q.Changes = append(q.Changes, f.Change)
		}
	}
}

// differ visits each path on which two graphs come to different ends, while there is more to be said of those.
func (q *question) differ(before, after solve.Expr, visit func(ends [2]any)) {
	if before == after {
		return
	}
	differences, whole := q.subject.Solver().Differences(before, after, q.mostPairs)
	if !whole {
		q.unfinished = subject.OverBudget
	}
	q.x.Walk(differences, solve.NewHunt(q.wants), func(ends any) { visit(ends.([2]any)) })
}

func (q *question) wants(ends [2]any) bool {
	if f := q.found[ends]; f != nil {
		return q.x.Ordinary && f.paths < mostPaths
	}
	full := len(q.Changes)+len(q.order) >= q.mostChanges
	q.More = q.More || full
	return !full
}

func (q *question) ends(ends [2]any) {
	before, after := ends[0].(drawnEnd), ends[1].(drawnEnd)
	switch {
	case before.unknown+after.unknown > 0:
		q.confirm(ends)
		q.unsure[ends] = subject.Unfollowed
	case before.plan == nil || after.plan == nil:
		q.givenUnlike(before.answer, after.answer, func() { q.confirm(ends) })
	case len(before.plan.Pieces) == len(after.plan.Pieces):
		for i := range before.plan.Pieces {
			q.pieces(&before.plan.Pieces[i], &after.plan.Pieces[i])
		}
	default:
		q.confirm(ends)
		// The Piece that only one has may be hidden in the plainest state.
		for _, piece := range slices.Concat(before.plan.Pieces, after.plan.Pieces) {
			q.x.Walk(piece.Shown, solve.NewHunt(func(shown bool) bool { return shown && q.found[ends] == nil }), func(any) { q.confirm(ends) })
		}
	}
}

// givenUnlike calls then with the Fact that two terms differ, unless they are the same term.
func (q *question) givenUnlike(a, b solve.Expr, then func()) {
	if a == b {
		then()
		return
	}
	q.x.Given(then, solve.Fact{Term: q.subject.Solver().Op(arith.Subtract, a, b), Values: solve.Span(1, math.MaxUint32)})
}

func (q *question) pieces(before, after *subject.Piece) {
	q.differ(before.Shown, after.Shown, func([2]any) {
		if ends := [2]any{before.Shown, after.Shown}; q.wants(ends) {
			q.confirm(ends)
		}
	})
	for a := range before.Aspects {
		q.differ(before.Aspects[a], after.Aspects[a], func(ends [2]any) {
			old, latest := ends[0].(drawnPiece), ends[1].(drawnPiece)
			isShown := solve.NewHunt(func(shown bool) bool { return shown && q.wants(ends) })
			q.x.Walk(before.Shown, isShown, func(any) {
				// Only from the same sprite does the same number lead to the same one.
				if old.Piece != latest.Piece {
					latest.Added = old.Added
				}
				q.givenUnlike(old.Added, latest.Added, func() { q.confirm(ends) })
			})
		})
	}
}

// confirm looks the path's state up in both versions, unless those ends are known to differ.
func (q *question) confirm(ends [2]any) {
	f := q.found[ends]
	if f != nil && !q.x.Feasible() {
		return
	}
	if f == nil {
		outcome := q.x.Witness(func(old subject.Witness) bool {
			f = q.change(old)
			return f != nil
		})
		if outcome == subject.Unsure {
			q.unsure[ends] = cmp.Or(q.unsure[ends], subject.NoStateFound)
		}
		if f == nil {
			return
		}
		q.found[ends], q.order, q.x.Steps = f, append(q.order, f), min(q.x.Steps, q.furtherSteps)
	}
	f.when.Add(q.x)
	f.paths++
	f.when.Partial = f.when.Partial || f.paths >= mostPaths
}

// change returns nil if a state looks the same in both versions.
func (q *question) change(old subject.Witness) *tileFound {
	latest, err := old.After()
	if err != nil {
		return nil
	}
	before, after := old.See(), latest.See()
	what := q.what(before, after)
	if what == "" {
		return nil
	}
	if asked := q.subject.Site(subject.After).Asked(); asked.Name != probe.Layout {
		what = q.subject.About().Name + ": " + what
	}
	f := &tileFound{Change: Change{What: what, Contrived: !q.x.Ordinary}}
	f.pictures[0], f.pictures[1] = q.subject.Picture(subject.Before, before), q.subject.Picture(subject.After, after)
	f.State, _ = latest.State()
	olds, news := f.pictures[0].Sprites(), f.pictures[1].Sprites()
	for i := 0; i < min(len(olds), len(news)) && f.After[0] == nil; i++ {
		if q.before.sprite(olds[i]) != q.after.sprite(news[i]) {
			f.Before[0], f.After[0] = []resolve.Layer{{Sprite: olds[i]}}, []resolve.Layer{{Sprite: news[i]}}
		}
	}
	return f
}

// what says how two Sights differ, if they do.
func (q *question) what(before, after *subject.Sight) string {
	was, is := before.Ends[0], after.Ends[0]
	olds, news := q.before.layout(before.Layout), q.after.layout(after.Layout)
	switch {
	case was.Value != is.Value:
		return fmt.Sprintf("%s, not %s", answerWords(is.Value), answerWords(was.Value))
	case was.Subset.Count != is.Subset.Count:
		return fmt.Sprintf("%d sprites, not %d", is.Subset.Count, was.Subset.Count)
	case len(olds) != len(news):
		return fmt.Sprintf("%d sprites, not %d", len(news), len(olds))
	}
	run := q.subject.Picture(subject.Before, before).Run
	for i, latest := range q.subject.Picture(subject.After, after).Run {
		if old := run[i]; q.before.sprite(old) != q.after.sprite(latest) {
			return fmt.Sprintf("sprite %d of %d, %s", i+1, is.Subset.Count, q.spriteEdit(old, latest))
		}
	}
	for i := range news {
		if olds[i] != news[i] {
			return fmt.Sprintf("sprite %d of %d, %s", i+1, len(news), q.pieceEdit(before.Layout[i], after.Layout[i]))
		}
	}
	return ""
}

func answerWords(answer uint16) string {
	if cargoset.Answer(answer) == cargoset.Failed {
		return "no answer"
	}
	return fmt.Sprint(answer)
}

func (c *comparison) pieceEdit(old, latest spriteset.Piece) string {
	switch {
	case c.before.sprite(old.Sprite) != c.after.sprite(latest.Sprite):
		return c.spriteEdit(old.Sprite, latest.Sprite)
	case old.X != latest.X || old.Y != latest.Y || old.Z != latest.Z:
		return fmt.Sprintf("placed at (%d, %d, %d), not (%d, %d, %d)", latest.X, latest.Y, latest.Z, old.X, old.Y, old.Z)
	case old.Width != latest.Width || old.Length != latest.Length || old.Height != latest.Height:
		return fmt.Sprintf("in a box of %d × %d × %d, not %d × %d × %d", latest.Width, latest.Length, latest.Height, old.Width, old.Length, old.Height)
	case c.before.mapIn(old.Recolour) != c.after.mapIn(latest.Recolour):
		return "recoloured"
	}
	return "drawn in another way"
}

func (c *comparison) spriteEdit(old, latest spriteset.SpriteID) string {
	return cmp.Or(c.edit([][]resolve.Layer{{{Sprite: old}}}, [][]resolve.Layer{{{Sprite: latest}}}), "redrawn")
}
