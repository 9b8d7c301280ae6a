package atlas

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// use says how vehicles show a sprite.
type use uint8

const (
	oneColour use = 1 << iota
	twoColours
	custom // it is a set's own, so it ought to exist
)

// spriteUses holds the sprites that go into an atlas.
type spriteUses map[spriteset.SpriteID]use

func (u use) recolours(liveries []resolve.Livery) []resolve.Recolour {
	list := []resolve.Recolour{resolve.NoRecolour}
	for _, l := range liveries {
		first, second := resolve.Recolour(l.First), resolve.Recolour(l.Second)
		if u&oneColour != 0 {
			list = append(list, resolve.FirstCompanyRecolour+first)
		}
		if u&twoColours != 0 {
			list = append(list, resolve.FirstTwoColourRecolour+first+game.Colours*second)
		}
	}
	return list
}

// reachable returns the sprites at the end of any path from the chosen types.
func reachable(catalog *resolve.Catalog, options Options) (spriteUses, error) {
	types := options.Types
	if types == nil {
		for id, t := range catalog.VehicleTypes() {
			// A disabled type with graphics may well be a part of another.
			if !t.Disabled || len(catalog.Overrides(id)) > 0 {
				types = append(types, id)
			}
		}
	}
	s := search{catalog: catalog, found: spriteUses{}, seen: map[cargoset.CargoSet]use{}, directions: spriteset.Directions}
	if catalog.Settings().Version < resolve.Version15 {
		// These turn a rear head by adding half a circle without wrapping round.
		s.directions += spriteset.Directions / 2
	}
	for _, id := range types {
		t := catalog.VehicleType(id)
		if t == nil {
			return nil, fmt.Errorf("%w %d", resolve.ErrUnknownVehicleType, id)
		}
		colours := oneColour
		if t.Flags&resolve.FlagTwoColours != 0 {
			colours = twoColours
		}
		s.addBuiltIn(t, colours)
		for _, o := range catalog.Overrides(id) {
			s.visit(o.Set, colours|custom)
		}
	}
	return s.found, nil
}

type search struct {
	catalog    *resolve.Catalog
	found      spriteUses
	seen       map[cargoset.CargoSet]use
	directions spriteset.Direction // how many of a Subset's sprites can show
}

func (s *search) visit(set cargoset.CargoSet, u use) {
	if s.seen[set]&u == u {
		return
	}
	s.seen[set] |= u
	if leaf, ok := set.(*cargoset.Sprites); ok {
		for _, subset := range slices.Concat(leaf.Loading, leaf.Loaded) {
			for d := range s.directions {
				s.found[subset.Sprite(d)] |= u
			}
		}
	}
	for child := range cargoset.Children(set) {
		s.visit(child, u)
	}
}

func (s *search) addBuiltIn(t *resolve.VehicleType, u use) {
	add := func(subset spriteset.Subset, shift uint16, u use) {
		for i := range spriteset.SpriteID(subset.Count) {
			s.found[s.catalog.Replaced(subset.First+i+spriteset.SpriteID(shift))] |= u
		}
	}
	for _, sprites := range []resolve.BuiltInSprites{t.BuiltIn.Front, t.BuiltIn.Rear} {
		add(sprites.Empty, 0, u)
		add(sprites.Empty, sprites.Full, u)
	}
	if t.Helicopter {
		add(spriteset.Subset{First: resolve.FirstRotorSprite, Count: resolve.RotorFrames}, 0, 0)
	}
}
