package check

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/coverage"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/tiles"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/internal/stencil"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// This file finds the faults of tile types, and of the sprites that replace the game's.

// tileChecker holds what all the tile types' checks share.
type tileChecker struct {
	*checker
	focus  tiles.Focus
	damage parallel.Memo[spriteset.SpriteID, error]
}

func (c *checker) besidesVehicles(r *Report) error {
	switch {
	case c.Vehicles != nil:
		return c.tiles(r, c.Tiles)
	case c.VehiclesOnly:
		r.Unexamined = coverage.BesidesVehicles(c.set, nil)
		return nil
	}
	r.Unexamined = coverage.Gaps(c.set)
	c.replacements(r)
	return c.tiles(r, exhibit.Own(c.set.Tiles))
}

func (c *checker) tiles(r *Report, ids []tile.TypeID) error {
	focus, err := tiles.NewFocus(c.set.Catalog, c.Focus)
	if err != nil {
		return err
	}
	r.Tiles = len(ids)
	for _, found := range parallel.Map(ids, (&tileChecker{checker: c, focus: focus}).check, c.stage("checking tiles")) {
		for _, f := range found.faults {
			f.Tile, f.Vehicle = f.Vehicle, nil
			r.Faults = append(r.Faults, f)
		}
		if found.unfinished != "" {
			r.Unfinished = append(r.Unfinished, choose.Unfinished{Identity: found.identity, Why: found.unfinished})
		}
	}
	return nil
}

// replacements reports those, and the icons, that cannot be decoded. One with no image may be a recolour map.
func (c *checker) replacements(r *Report) {
	ids := coverage.Replaced(c.set)
	r.BaseSprites = len(ids)
	ids = append(ids, slices.Sorted(maps.Values(coverage.Icons(c.set)))...)
	for i, err := range parallel.Map(ids, c.damageOf, nil) {
		if err != nil && !errors.Is(err, raster.ErrNoImage) && !r.has(DamagedPixels, c.placeOf(ids[i])) {
			r.Faults = append(r.Faults, c.damageFrom(ids[i], err))
		}
	}
}

// damageOf returns nil for a sprite that only a base set has.
func (c *checker) damageOf(id spriteset.SpriteID) error {
	bitmaps, err := c.set.Bitmaps(id)
	switch _, _, located := c.set.Locate(id); {
	case !located:
		return nil
	case err == nil && len(bitmaps) == 0:
		return raster.ErrNoImage
	}
	return err
}

func (c *tileChecker) check(id tile.TypeID) *vehicle {
	found := &vehicle{identity: choose.IdentifyTile(c.set.Tiles.Type(id))}
	thing, err := tiles.NewThing(c.set.Tiles, id)
	if err != nil {
		found.unfinished = err.Error()
		return found
	}
	for _, s := range tiles.Subjects(c.focus, thing) {
		// No answer to a callback is a fault.
		if s.Site(subject.Before).Asked().Gives == probe.Number {
			continue
		}
		x := subject.Explore(s, true, faultSteps*cmp.Or(c.Effort, 1))
		p := tilePart{part{worker: &worker{checker: c.checker}, vehicle: found, Explorer: x, graphs: s.Graphs(subject.Before)}, c, s.Site(subject.Before)}
		if subject.MayEnd(s, p.graphs[:1], func(end subject.End) bool { return end.Is == subject.Unknown }) {
			found.unfinished = subject.Unfollowed
		}
		p.undefined()
		p.missing()
		p.runs()
		p.pieces()
		if x.Spent() {
			found.unfinished = subject.OverBudget
		}
	}
	return found
}

// tilePart is the check of one Question.
type tilePart struct {
	part
	shared *tileChecker
	site   *tiles.Site
}

// placed returns an Origin, or failing that the file that the tile is from.
func (p tilePart) placed(origin cargoset.Origin) cargoset.Origin {
	if env := p.site.Type.Environment; origin.File == "" && env != nil {
		origin.File = p.set.GRFs[env.File].File
	}
	return origin
}

func (p tilePart) undefined() {
	p.eachEnd(0, isUndefined, func(_ subject.Witness, _ *subject.Sight, end subject.End) Finding { return p.leadsNowhere(end) })
}

// missing finds the states with no Layout. The game's own buildings, road stops and runs of sprites are there to fall back on.
func (p tilePart) missing() {
	t := p.site.Type
	if p.site.Asked().Gives != probe.Pieces || t.Kind() == tile.KindRoadStop || t.BuiltIn != (tile.BuiltIn{}) && t.Kind() != tile.KindHouse {
		return
	}
	isEmpty := func(end subject.End) bool { return end.Is == subject.Nothing && !isUndefined(end) }
	hasOthers := sync.OnceValue(func() bool {
		return subject.MayEnd(p.Subject, p.graphs[:1], func(end subject.End) bool { return end.Is == subject.Laid })
	})
	p.seek(p.where(p.graphs[:1], isEmpty), hasOthers, func(_ subject.Witness, sight *subject.Sight) (Finding, bool) {
		return at(NoSprite, p.placed(sight.Origins[0]), p.Subject.About().Name+" gets no sprite layout, so nothing is drawn"), isEmpty(sight.Ends[0])
	})
}

func (p tilePart) isDamaged(id spriteset.SpriteID) bool {
	return p.shared.damage.Get(id, func() error { return p.damageOf(id) }) != nil
}

// runs finds sprites that cannot be decoded. A run is often padded out with empty ones.
func (p tilePart) runs() {
	isBad := func(id spriteset.SpriteID) bool {
		return p.isDamaged(id) && !errors.Is(p.damageOf(id), raster.ErrNoImage)
	}
	hasDamage := func(end subject.End) bool { return slices.ContainsFunc(p.site.Asked().SpritesOf(end.Subset), isBad) }
	p.eachEnd(0, hasDamage, func(_ subject.Witness, _ *subject.Sight, end subject.End) Finding {
		ids := p.site.Asked().SpritesOf(end.Subset)
		id := ids[slices.IndexFunc(ids, isBad)]
		return p.damageFrom(id, p.damageOf(id))
	})
}

// pieces seeks each suspect Outcome of each Piece, where that Piece is shown.
func (p tilePart) pieces() {
	isShown, isSuspect := solve.NewHunt(func(shown bool) bool { return shown }), solve.NewHunt(p.isSuspect)
	for _, end := range p.Solver.Ends(p.graphs[0]) {
		end := end.(subject.End)
		if end.Is != subject.Laid {
			continue
		}
		leadThere := p.where(p.graphs[:1], func(e subject.End) bool { return e == end })
		for _, piece := range end.Plan.Pieces {
			for _, aspect := range piece.Aspects[:stencil.OfX] {
				if !isSuspect.Remains(aspect) {
					continue
				}
				var outcome stencil.Outcome
				suspects := func(more func() bool, visit func()) {
					wanted := solve.NewHunt(func(o stencil.Outcome) bool { return p.isSuspect(o) && more() })
					leadThere(more, func() {
						p.Walk(aspect, wanted, func(o any) {
							outcome = o.(stencil.Outcome)
							p.Walk(piece.Shown, isShown, func(any) { visit() })
						})
					})
				}
				p.seek(suspects, nil, func(_ subject.Witness, sight *subject.Sight) (Finding, bool) { return p.faultIn(outcome, sight) })
			}
		}
	}
}

func (p tilePart) isSuspect(o stencil.Outcome) bool {
	known := o.Added.IsConstant()
	return o.Beyond || o.Unplaced || known && (o.Sprite != 0 && p.isDamaged(o.Sprite) || !p.isRecolour(o.Recolour))
}

// isRecolour is isMap for a Piece's.
func (c *checker) isRecolour(id spriteset.SpriteID) bool {
	if file, _ := game.Locate(id); file < 0 && id <= math.MaxUint16 {
		return c.isMap(resolve.Recolour(id))
	}
	_, err := c.set.MapIn(id)
	return err == nil || errors.Is(err, grf.ErrNoBaseSet)
}

// faultIn reports whether a state shows a suspect Outcome.
func (p tilePart) faultIn(o stencil.Outcome, sight *subject.Sight) (Finding, bool) {
	name, layout := p.Subject.About().Name, p.placed(sight.Origins[0])
	has := func(such func(spriteset.Piece) bool) bool { return slices.ContainsFunc(sight.Layout, such) }
	switch {
	case o.Beyond:
		text := "a register leads outside a sprite set, so " + name + " shows a question mark"
		return at(BadOffset, layout, text), has(func(piece spriteset.Piece) bool { return piece.Sprite == stencil.QueryMark })
	case o.Unplaced && isUndefined(sight.Ends[1]):
		return p.leadsNowhere(sight.Ends[1]), true
	case o.Unplaced:
		text := name + " gets no sprite set, so its layout counts from one of the game's own sprites"
		return at(NoSprite, p.placed(sight.Origins[1]), text), sight.Ends[1].Is == subject.Nothing
	case o.Sprite != 0:
		return p.damageFrom(o.Sprite, p.damageOf(o.Sprite)), has(func(piece spriteset.Piece) bool { return piece.Sprite == o.Sprite })
	}
	number := int(o.Recolour)
	if _, inFile, ok := p.set.Locate(o.Recolour); ok && o.Recolour > math.MaxUint16 {
		number = inFile
	}
	text := fmt.Sprintf("%s is recoloured by sprite %d, which is not a recolour map", name, number)
	return at(BadRecolour, layout, text), has(func(piece spriteset.Piece) bool { return piece.Recolour == o.Recolour })
}
