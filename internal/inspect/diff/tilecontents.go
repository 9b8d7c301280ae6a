package diff

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/tiles"
	"github.com/newgrf-go/newgrf/internal/stencil"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file tells a tile's sprites by their content, whatever their numbers.

// drawnPiece is a Piece, or one Aspect of it, by its content.
type drawnPiece struct {
	stencil.Outcome
	sprite, colours digest
}

// piece takes the Piece's sprites out of it. A parent's children are placed from the corner of its image, so its margin counts.
func (v *version) piece(o stencil.Outcome, isParent bool) drawnPiece {
	if !o.Added.IsConstant() {
		return drawnPiece{Outcome: o} // They are the game's own, and are compared with those.
	}
	d := drawnPiece{Outcome: o}
	if o.Sprite != 0 {
		d.sprite = v.sprite(o.Sprite)
	}
	if o.Sprite != 0 && isParent {
		d.sprite = v.framed(o.Sprite)
	}
	if o.Recolour != 0 {
		d.colours = v.mapIn(o.Recolour)
	}
	d.Sprite, d.Recolour, d.Beyond, d.Unplaced = 0, 0, false, false
	return d
}

type (
	framedSprite spriteset.SpriteID
	mapSprite    spriteset.SpriteID
)

func (v *version) framed(id spriteset.SpriteID) digest {
	return v.remember(framedSprite(id), func() []byte {
		content := fmt.Append(nil, v.sprite(id))
		bitmaps, _ := v.set.Bitmaps(id) // The digest has any error.
		for _, b := range bitmaps {
			content = fmt.Append(content, b.X, b.Y)
		}
		return content
	})
}

func (v *version) mapIn(id spriteset.SpriteID) digest {
	if id <= math.MaxUint16 {
		return v.maps(resolve.Recolour(id), 1)
	}
	return v.remember(mapSprite(id), func() []byte {
		m, _ := v.set.MapIn(id) // It is then the one that the game falls back on.
		return m[:]
	})
}

func (v *version) run(ids []spriteset.SpriteID) digest {
	var content []byte
	for _, id := range ids {
		sprite := v.sprite(id)
		content = append(content, sprite[:]...)
	}
	return sha256.Sum256(content)
}

func (v *version) layout(l spriteset.Layout) []drawnPiece {
	pieces := make([]drawnPiece, len(l))
	for i, p := range l {
		pieces[i] = v.piece(stencil.Outcome{Piece: p}, p.Kind == spriteset.Box && i+1 < len(l) && l[i+1].Kind == spriteset.Child)
	}
	return pieces
}

// drawnEnd is a tile's End by its content.
type drawnEnd struct {
	// unknown tells the Versions apart, as in an appearance.
	unknown int
	// plan has drawnPieces at the ends of its Aspects.
	plan   *subject.Plan
	run    digest
	answer solve.Expr
}

// contents maps the graphs of one Solver.
type contents struct {
	*comparison
	aspects map[aspectKey]solve.Expr
	plans   map[string]*subject.Plan
}

type aspectKey struct {
	graph    solve.Expr
	of       subject.Version
	isParent bool
}

func newContents(c *comparison) *contents {
	return &contents{c, map[aspectKey]solve.Expr{}, map[string]*subject.Plan{}}
}

func (c *contents) version(of subject.Version) *version { return [...]*version{c.before, c.after}[of] }

func (c *contents) graph(s *tiles.Subject, of subject.Version) solve.Expr {
	solver := s.Solver()
	return solver.MapEnds(s.Graphs(of)[0], func(e any) solve.Expr {
		switch end := e.(subject.End); end.Is {
		case subject.Unknown:
			return solver.End(drawnEnd{unknown: 1 + int(of)})
		case subject.Laid:
			return solver.End(drawnEnd{plan: c.plan(solver, end.Plan, of)})
		case subject.Sprites:
			return solver.End(drawnEnd{run: c.version(of).run(s.Site(of).Asked().SpritesOf(end.Subset))})
		default:
			return solver.End(drawnEnd{answer: end.Term})
		}
	})
}

// plan returns the same Plan for all that have the same content.
func (c *contents) plan(solver *solve.Solver, p *subject.Plan, of subject.Version) *subject.Plan {
	drawn := &subject.Plan{Pieces: slices.Clone(p.Pieces)}
	var key []byte
	for i := range drawn.Pieces {
		piece := &drawn.Pieces[i]
		isParent := piece.Kind == spriteset.Box && i+1 < len(p.Pieces) && p.Pieces[i+1].Kind == spriteset.Child
		key = binary.LittleEndian.AppendUint32(key, uint32(piece.Shown.Node.ID))
		for a, graph := range piece.Aspects {
			k := aspectKey{graph, of, isParent}
			if c.aspects[k].IsConstant() {
				c.aspects[k] = solver.MapEnds(graph, func(o any) solve.Expr { return solver.End(c.version(of).piece(o.(stencil.Outcome), isParent)) })
			}
			piece.Aspects[a] = c.aspects[k]
			key = binary.LittleEndian.AppendUint32(key, uint32(c.aspects[k].Node.ID))
		}
	}
	if c.plans[string(key)] == nil {
		c.plans[string(key)] = drawn
	}
	return c.plans[string(key)]
}
