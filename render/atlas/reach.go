package atlas

import (
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/graphs"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// use says how vehicles show a sprite.
type use uint8

const (
	oneColour use = 1 << iota
	twoColours
	custom    // it is a set's own, so it ought to exist
	ofTheGame // it is packed if the Source has it
)

// spriteUses holds the sprites that go into an atlas.
type spriteUses map[spriteset.SpriteID]use

func (u use) recolours(liveries []resolve.Livery) []resolve.Recolour {
	list := []resolve.Recolour{resolve.NoRecolour}
	for _, l := range liveries {
		first, second := resolve.Recolour(l.First), resolve.Recolour(l.Second)
		if u&oneColour != 0 {
			list = append(list, game.FirstCompanyRecolour+first)
		}
		if u&twoColours != 0 {
			list = append(list, game.FirstTwoColourRecolour+first+game.Colours*second)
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
	found, roots := spriteUses{}, map[use][]cargoset.CargoSet{}
	for _, id := range types {
		t := catalog.VehicleType(id)
		if t == nil {
			return nil, fmt.Errorf("unknown vehicle type %d", id)
		}
		colours := oneColour
		if t.Flags&resolve.FlagTwoColours != 0 {
			colours = twoColours
		}
		found.addBuiltIn(catalog, t, colours)
		for _, o := range catalog.Overrides(id) {
			roots[colours] = append(roots[colours], o.Set)
		}
	}
	directions := spriteset.Direction(spriteset.Directions)
	if catalog.Settings().Version < resolve.Version15 {
		// Train::GetImage then turned a rear head by adding half a circle, without wrapping round.
		directions += spriteset.Directions / 2
	}
	for colours, sets := range roots {
		for _, subset := range graphs.Subsets(sets...) {
			for d := range directions {
				found[subset.Sprite(d)] |= colours | custom
			}
		}
	}
	return found, nil
}

func (s spriteUses) addBuiltIn(catalog *resolve.Catalog, t *resolve.VehicleType, u use) {
	add := func(subset spriteset.Subset, shift uint16, u use) {
		for i := range spriteset.SpriteID(subset.Count) {
			s[catalog.Replaced(subset.First+i+spriteset.SpriteID(shift))] |= u
		}
	}
	for _, sprites := range []resolve.BuiltInSprites{t.BuiltIn.Front, t.BuiltIn.Rear} {
		add(sprites.Empty, 0, u)
		add(sprites.Empty, sprites.Full, u)
	}
	if t.Helicopter {
		add(spriteset.Subset{First: game.FirstRotorSprite, Count: game.RotorFrames}, 0, 0)
	}
}
