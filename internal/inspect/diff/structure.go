package diff

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file compares CargoSets as they are written, for those whose meaning cannot be analysed.

// isWrittenAlike reports whether a vehicle has the same CargoSets, sprites and recolours in both
// versions, and all that it could read of the game or of another vehicle is the same too.
func (c *comparison) isWrittenAlike(p pair) bool {
	sameSprite := func(a, b spriteset.SpriteID) bool { return c.before.sprite(a) == c.after.sprite(b) }
	// What cannot be analysed may name any recolour.
	if c.before.logic() != c.after.logic() || c.before.maps(0, math.MaxUint16) != c.after.maps(0, math.MaxUint16) {
		return false
	}
	return slices.EqualFunc(c.before.builtIn(p.before), c.after.builtIn(p.after), sameSprite) && slices.EqualFunc(p.before.Parts, p.after.Parts, func(a, b resolve.Part) bool {
		return a.Type == b.Type && c.before.structure(a.Type, true) == c.after.structure(b.Type, true)
	})
}

// logic digests all of a Catalog but its names and pictures.
func (v *version) logic() digest {
	c := v.set.Catalog
	return v.remember(c, func() []byte {
		content := fmt.Append(nil, c.Tracks(resolve.Train), c.Tracks(resolve.Road))
		for slot, cargo := range c.Cargoes() {
			content = fmt.Append(content, slot, *cargo)
		}
		for id, t := range c.VehicleTypes() {
			properties := *t
			properties.Name, properties.EnglishName, properties.Environment = "", "", nil
			environment := v.remember(t.Environment, func() []byte {
				env := *cmp.Or(t.Environment, new(resolve.Environment))
				env.Texts = nil
				return fmt.Append(nil, env)
			})
			content = fmt.Appendf(content, "%v %s %s", properties, environment, v.structure(id, false))
		}
		return content
	})
}

type written struct {
	set         cargoset.CargoSet
	withSprites bool
}

func (v *version) structure(id resolve.VehicleTypeID, withSprites bool) digest {
	var content []byte
	for _, o := range v.set.Catalog.Overrides(id) {
		content = fmt.Appendf(content, "%v %v %v %v %s", o.HasCargo, o.Cargo, o.HasEngine, o.Engine, v.cargoSet(o.Set, withSprites))
	}
	return sha256.Sum256(content)
}

func (v *version) cargoSet(set cargoset.CargoSet, withSprites bool) digest {
	return v.remember(written{set, withSprites}, func() (content []byte) {
		next := func(set cargoset.CargoSet) digest { return v.cargoSet(set, withSprites) }
		switch set := set.(type) {
		case *cargoset.Switch:
			content = fmt.Appendf(content, "%d %d %s", set.Scope, set.Size, next(set.Default))
			for _, t := range set.Terms {
				content = fmt.Appendf(content, "%d %d %d %d %d %d %s", t.Op, t.Variable, t.Param, t.Shift, t.Mask, t.Division, next(t.Procedure))
			}
			for _, c := range set.Cases {
				content = fmt.Appendf(content, "%d..%d %s", c.Low, c.High, next(c.Set))
			}
		case *cargoset.Random:
			content = fmt.Append(content, set.Scope, set.From, set.Distance, set.FirstBit)
			for _, choice := range set.Choices {
				content = fmt.Appendf(content, "%s", next(choice))
			}
		case *cargoset.Sprites:
			if !withSprites {
				break
			}
			for _, stage := range slices.Concat(set.Loading, set.Loaded) {
				content = fmt.Appendf(content, "%d %s", len(set.Loading), v.subset(stage))
			}
		case cargoset.Answer, cargoset.Computed:
			content = fmt.Appendf(content, "%#v", set)
		}
		return content
	})
}
