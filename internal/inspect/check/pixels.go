package check

import (
	"errors"
	"slices"

	"github.com/newgrf-go/newgrf/internal/raster"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/picture"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// pixels holds the vehicle sprites that are out of the ordinary.
type pixels map[spriteset.SpriteID]oddity

type oddity struct {
	damage error
	blank  bool
}

func decodeAll(set *grf.Set, progress func(done, total int)) pixels {
	var ids []spriteset.SpriteID
	for _, record := range set.GRFs {
		for _, r := range record.Ranges {
			ids = append(ids, spritesOf(r.Subset)...)
		}
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	odd := pixels{}
	for i, o := range parallel.Map(ids, func(id spriteset.SpriteID) oddity { return decode(set, id) }, progress) {
		if o.damage != nil || o.blank {
			odd[ids[i]] = o
		}
	}
	return odd
}

func spritesOf(r spriteset.Subset) []spriteset.SpriteID {
	ids := make([]spriteset.SpriteID, r.Count)
	for i := range ids {
		ids[i] = r.First + spriteset.SpriteID(i)
	}
	return ids
}

func decode(set *grf.Set, id spriteset.SpriteID) oddity {
	bitmaps, err := set.Bitmaps(id)
	if err != nil {
		return oddity{damage: err}
	}
	if len(bitmaps) == 0 {
		return oddity{damage: raster.ErrNoImage}
	}
	for _, b := range bitmaps {
		for range picture.Visible(b) {
			return oddity{}
		}
	}
	return oddity{blank: true}
}

// hasPixels reports whether a Subset draws anything in any direction.
func (p pixels) hasPixels(subset spriteset.Subset) bool {
	for d := range spriteset.Direction(spriteset.Directions) {
		if !p[subset.Sprite(d)].blank {
			return true
		}
	}
	return false
}

// damageAt returns the finding for a sprite that cannot be decoded.
func (c *checker) damageAt(id spriteset.SpriteID) Finding {
	return c.damageFrom(id, c.pixels[id].damage)
}

func (c *checker) damageFrom(id spriteset.SpriteID, cause error) Finding {
	if located := (*container.Error)(nil); errors.As(cause, &located) {
		cause = located.Err
	}
	return c.about(DamagedPixels, cause.Error(), id)
}

// about returns a finding about some sprites of one file.
func (c *checker) about(kind Kind, text string, ids ...spriteset.SpriteID) Finding {
	f := at(kind, c.placeOf(ids[0]), text)
	for _, id := range ids {
		f.Sprites = append(f.Sprites, c.placeOf(id).Sprite)
	}
	return f
}

func (c *checker) placeOf(id spriteset.SpriteID) cargoset.Origin {
	file, number, _ := c.set.Locate(id)
	return cargoset.Origin{File: c.set.GRFs[file].File, Sprite: number}
}

// isMap reports whether a recolour is one that the game can apply.
func (c *checker) isMap(r resolve.Recolour) bool {
	// The game's own maps, other than those for two colours, are these two runs.
	const firstTints, lastTints, firstChurch, lastChurch = 771, 804, 1438, 1439
	_, err := c.set.RecolourMap(r)
	return err == nil || errors.Is(err, grf.ErrNoBaseSet) && (r >= firstTints && r <= lastTints || r >= firstChurch && r <= lastChurch)
}
