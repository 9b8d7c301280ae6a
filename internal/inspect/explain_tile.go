package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/tiles"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vocabulary"
	"github.com/newgrf-go/newgrf/internal/nml"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// TileExplanation tells how one question to a tile went. Its text may hold a set's own words.
type TileExplanation struct {
	choose.Identity
	// Situation says which tile is asked what, and when.
	Situation string `json:"situation"`
	// Walks has those of any callbacks that drawing asks, and of a station's sprites, in the game's order.
	Walks  []ExplainedWalk `json:"walks"`
	Pieces []TilePiece     `json:"pieces"`
	// Outcome says in words what came of it.
	Outcome string `json:"outcome"`

	tiles.Picture `json:"-"`
}

// ExplainedWalk is one way through a tile's graph.
type ExplainedWalk struct {
	// Title says what it ended in: "Layout", "Sprites" or "Callback".
	Title string `json:"title"`
	Steps []Step `json:"steps"`
}

// ExplainTile follows the lookup for a state, as looks, check and diff give it. Only its "vehicle" is needed.
func ExplainTile(set *grf.Set, text choose.State) (*TileExplanation, error) {
	state, err := tiles.ParseState(set.Tiles, text)
	if err != nil {
		return nil, err
	}
	site := state.Site
	n := &stepRecorder{explained: explained{set: set}, seen: map[string]bool{}}
	n.glossary = vocabulary.ForTile(set.Catalog, site.Type.Environment, site.Asked())
	outcome := state.LookUp(n)
	e := &TileExplanation{Identity: choose.IdentifyTile(state.Thing.Type()), Situation: state.Situation(), Walks: []ExplainedWalk{}}
	for _, walk := range n.walks {
		if steps := ofTheSet(walk.steps); len(steps) > 0 {
			e.Walks = append(e.Walks, ExplainedWalk{cmp.Or(walkTitles[steps[len(steps)-1].Kind], "Callback"), steps})
		}
	}
	e.Picture = state.Picture(outcome)
	e.Pieces, e.Outcome = piecesOf(set, e.Picture), outcomeWords(site.Asked(), outcome)
	return e, nil
}

var walkTitles = map[string]string{"layout": "Layout", "sprites": "Sprites"}

// ofTheSet leaves out the switches that stand for the game's own choices, which are in no file.
func ofTheSet(steps []Step) []Step {
	steps = slices.DeleteFunc(steps, func(s Step) bool { return s.File == "" })
	// A station's callback is a procedure of one of those.
	for depth, i := 0, 0; i < len(steps); i++ {
		if i == 0 {
			depth = steps[0].Depth
		}
		steps[i].Depth = max(steps[i].Depth-depth, 0)
	}
	return steps
}

func outcomeWords(q *probe.Question, o probe.Outcome) string {
	switch {
	case q.Graph == nil:
		return "the set does not answer this, so the game decides"
	case q.Gives == probe.Number && o.Answer == cargoset.Failed:
		return "the callback fails, so the game decides"
	case q.Gives == probe.Number:
		return "the answer is " + numeral(uint32(o.Answer))
	case o.BuiltIn:
		return "the game draws a building of its own"
	case q.Gives == probe.Sprites && o.Run.Count == 0:
		return "no sprites, so the game draws its own"
	case q.Gives == probe.Sprites:
		return "the game places these"
	case len(o.Layout) == 0:
		return "nothing is drawn"
	}
	return "drawn in this order"
}

// Name gives each Step and piece its Source.
func (e *TileExplanation) Name(sources *nml.Sources) {
	for _, walk := range e.Walks {
		nameSteps(walk.Steps, sources)
	}
	namePieces(e.Pieces, sources)
}

// pickForTile is [stepRecorder.pick] where nothing is loaded.
func (n *stepRecorder) pickForTile(sprites *cargoset.Sprites, depth int) {
	step := n.step(n.add("sprites", sprites.Origin, depth))
	run := eval.FirstSubset(sprites)
	_, first := n.locate(run.First)
	step.Test.Name, step.Branch = "a spriteset", fmt.Sprintf("sprites %d..%d", first, first+int(run.Count)-1)
	if depth > 0 || n.glossary.Callback != 0 {
		step.Test.Name, step.Branch = "in place of a result", "it fails"
	}
}

func (n *stepRecorder) lay(layout *cargoset.Layout, depth int) {
	step := n.step(n.add("layout", layout.Origin, depth))
	step.Test.Name, step.Branch = "a spritelayout", fmt.Sprintf("the ground and up to %d more", max(len(layout.Parts)-1, 0))
	if depth > 0 || n.glossary.Callback != 0 {
		step.Test.Name, step.Branch = "in place of a result", "it fails"
	}
}

func piecesOf(set *grf.Set, p tiles.Picture) []TilePiece {
	pieces := []TilePiece{}
	for i, id := range p.Sprites() {
		var piece TilePiece
		piece.File, piece.Sprite = explained{set: set}.locate(id)
		if i < len(p.Layout) {
			piece.Placed = placement(set, p.Layout[i])
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

func placement(set *grf.Set, p spriteset.Piece) string {
	words := []string{"ground"}
	switch p.Kind {
	case spriteset.Box, spriteset.Foundation:
		words[0] = fmt.Sprintf("box of %d × %d × %d at (%d, %d, %d)", p.Width, p.Length, p.Height, p.X, p.Y, p.Z)
	case spriteset.Child:
		words[0] = fmt.Sprintf("child at (%d, %d)", p.X, p.Y)
	case spriteset.Overlay:
		words[0] = fmt.Sprintf("on the ground at (%d, %d)", p.X, p.Y)
	default:
	}
	if _, number := (explained{set: set}).locate(p.Recolour); p.Recolour > math.MaxUint16 {
		words = append(words, fmt.Sprint("recoloured with sprite ", number))
	} else if p.Recolour != 0 {
		words = append(words, fmt.Sprint("recoloured with ", resolve.Recolour(p.Recolour)))
	}
	if p.Translucent {
		words = append(words, "translucent")
	}
	return strings.Join(words, ", ")
}

// Title names the sprite, and says how it is placed.
func (p TilePiece) Title() string {
	name := (&ExplainedSprite{File: p.File, Number: p.Sprite}).name()
	if p.Placed == "" {
		return name
	}
	return name + ": " + p.Placed
}
