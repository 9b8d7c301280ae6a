package inspect

import (
	"cmp"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/tiles"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/internal/stencil"
	"github.com/newgrf-go/newgrf/spriteset"
)

// tileCollector finds the looks of one tile type.
//
// It hunts for targets: a sprite of a set's, a recolour, a Layout, a run of sprites, or nothing at all.
type tileCollector struct {
	set    *grf.Set
	effort int
	// seen has the targets that some look shows.
	seen map[any]bool
}

type (
	recolourTarget spriteset.SpriteID
	// emptyTarget is a Layout question with no answer.
	emptyTarget string
)

// The budgets for one question, at an Effort of 1. Running out of the second only leaves conditions partial.
const (
	tileSteps, conditionSteps = 1_200_000, 20_000
	mostTilePaths             = 24
)

type foundTileLook struct {
	TileLook
	// first is the path that it was found on, and all has every path to its target.
	first, all wording.Condition
	paths      int
}

// collect also says why there may be other looks, if there may.
func (c *tileCollector) collect(s *tiles.Subject) (looks []TileLook, why string) {
	var order []*foundTileLook
	found, unsure := map[any]*foundTileLook{}, map[any]bool{}
	hurried := false
	for _, ordinary := range []bool{true, false} {
		x := subject.Explore(s, ordinary, tileSteps*c.effort)
		x.Hurried = hurried
		clear(unsure)
		c.walk(x, s, func(target any) bool { return !c.seen[target] }, func(target any) {
			f := new(foundTileLook)
			switch x.PlainestWitness(func(w subject.Witness, contrived bool) bool {
				f.Contrived = contrived
				return c.accept(s, w, target, &f.TileLook)
			}) {
			case subject.Shown:
				found[target], order = f, append(order, f)
				f.first.Add(x)
			case subject.Unsure:
				unsure[target] = true
			default:
			}
		})
		hurried = x.Spent()
		if x.Spent() && !ordinary {
			why = subject.OverBudget
		}
	}
	for target := range unsure {
		if !c.seen[target] {
			why = cmp.Or(why, subject.NoStateFound)
		}
	}
	if subject.MayEnd(s, s.Graphs(subject.Before)[:1], func(end subject.End) bool { return end.Is == subject.Unknown }) {
		why = subject.Unfollowed
	}
	whole := c.gatherPaths(s, found)
	looks = make([]TileLook, len(order))
	conditions := make([]*string, len(order))
	for i, f := range order {
		when := &f.all
		if f.paths == 0 {
			when = &f.first
		}
		when.Partial = when.Partial || !whole || f.paths >= mostTilePaths
		looks[i] = f.TileLook
		looks[i].Condition, conditions[i] = when.Words(s), &looks[i].Condition
	}
	wording.NumberChoices(conditions)
	return looks, why
}

// gatherPaths reports whether it came to the end of those in ordinary play.
func (c *tileCollector) gatherPaths(s *tiles.Subject, found map[any]*foundTileLook) bool {
	x := subject.Explore(s, true, conditionSteps*c.effort)
	c.walk(x, s, func(target any) bool { return found[target] != nil && found[target].paths < mostTilePaths }, func(target any) {
		if x.Feasible() {
			found[target].all.Add(x)
			found[target].paths++
		}
	})
	return !x.Spent()
}

// walk visits each path to a target that is still wanted. A Piece's own
// graphs go first, since they are small, and rule most of the choice out.
func (c *tileCollector) walk(x *subject.Explorer, s *tiles.Subject, wants func(target any) bool, visit func(target any)) {
	isWanted := func(target any) bool { return target != nil && wants(target) }
	choice, ofPieces := s.Graphs(subject.Before)[0], solve.NewHunt(func(o stencil.Outcome) bool { return isWanted(c.pieceTarget(o)) })
	for _, end := range plainestFirst(x, choice) {
		toEnd := solve.NewHunt(func(e subject.End) bool { return e.Plan == end.Plan && e == end })
		reach := func(target any) {
			x.Walk(choice, toEnd.While(func() bool { return wants(target) }), func(any) { visit(target) })
		}
		for _, piece := range mostVariedFirst(end.Plan) {
			for _, aspect := range piece.Aspects[:stencil.OfX] {
				x.Walk(aspect, ofPieces, func(o any) {
					target := c.pieceTarget(o.(stencil.Outcome))
					x.Walk(piece.Shown, solve.NewHunt(func(shown bool) bool { return shown && wants(target) }), func(any) { reach(target) })
				})
			}
		}
		if target := endTarget(s, end); isWanted(target) {
			reach(target)
		}
	}
}

// plainestFirst returns the ends that are not plainly out of reach.
func plainestFirst(x *subject.Explorer, graph solve.Expr) (ends []subject.End) {
	met := map[subject.End]bool{}
	x.Walk(graph, solve.NewHunt(func(end subject.End) bool { return !met[end] }), func(e any) {
		end := e.(subject.End)
		met[end], ends = true, append(ends, end)
	})
	return ends
}

// mostVariedFirst has a Plan's first look named for what sets it apart from the next.
func mostVariedFirst(plan *subject.Plan) []subject.Piece {
	if plan == nil {
		return nil
	}
	return slices.SortedStableFunc(slices.Values(plan.Pieces), func(a, b subject.Piece) int {
		return b.Aspects[stencil.OfSprite].Size() - a.Aspects[stencil.OfSprite].Size()
	})
}

// pieceTarget returns nil for one of the game's own sprites.
func (c *tileCollector) pieceTarget(o stencil.Outcome) any {
	switch file, _ := game.Locate(c.set.Catalog.Replaced(o.Sprite)); {
	case !o.Added.IsConstant():
		return nil
	case o.Recolour != 0:
		return recolourTarget(o.Recolour)
	case file >= 0 && o.Sprite != 0:
		return o.Sprite
	}
	return nil
}

func endTarget(s *tiles.Subject, end subject.End) any {
	switch site := s.Site(subject.Before); {
	case end.Is == subject.Laid:
		return end.Cause.(*cargoset.Layout)
	case end.Is == subject.Sprites:
		return end.Subset
	case end.Is == subject.Nothing && site.Asked().Graph.Layouts != nil && site.Asked().Graph.Root != nil:
		return emptyTarget(site.Place.Question)
	}
	return nil
}

// accept fills a look in, if the Witness shows a target.
func (c *tileCollector) accept(s *tiles.Subject, w subject.Witness, target any, look *TileLook) bool {
	sight := w.See()
	shown := []any{endTarget(s, sight.Ends[0])}
	for _, piece := range sight.Layout {
		shown = append(shown, piece.Sprite, recolourTarget(piece.Recolour))
	}
	if !slices.Contains(shown, target) {
		return false
	}
	for _, t := range shown {
		c.seen[t] = true
	}
	look.Of, look.Picture = s.Site(subject.Before).Place.Question, s.Picture(subject.Before, sight)
	look.State, _ = w.State()
	look.Pieces = piecesOf(c.set, look.Picture)
	return true
}
