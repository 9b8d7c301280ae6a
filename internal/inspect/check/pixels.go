package check

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/parallel"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/picture"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// pixels holds what is known of each vehicle sprite.
type pixels map[spriteset.SpriteID]decoded

type decoded struct {
	damage error
	blank  bool
	// digest stands for its pixels and offsets, at every zoom level and depth.
	digest uint64
}

func (c *checker) decodeAll() pixels {
	var ids []spriteset.SpriteID
	for _, record := range c.set.GRFs {
		for _, r := range record.Ranges {
			ids = append(ids, spritesOf(r.Subset)...)
		}
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	all := make(pixels, len(ids))
	for i, d := range parallel.Map(ids, c.decode, c.stage("decoding")) {
		all[ids[i]] = d
	}
	return all
}

func spritesOf(r spriteset.Subset) []spriteset.SpriteID {
	ids := make([]spriteset.SpriteID, r.Count)
	for i := range ids {
		ids[i] = r.First + spriteset.SpriteID(i)
	}
	return ids
}

// decode also measures the sprite's images, unless it has met a copy of them.
func (c *checker) decode(id spriteset.SpriteID) decoded {
	bitmaps, err := c.set.Bitmaps(id)
	if err != nil {
		return decoded{damage: err}
	}
	if len(bitmaps) == 0 {
		return decoded{damage: raster.ErrNoImage}
	}
	sum := digest(bitmaps)
	c.measures.Get(sum, func() []measure { return measureAll(bitmaps) })
	for _, b := range bitmaps {
		for range picture.Visible(b) {
			return decoded{digest: sum}
		}
	}
	return decoded{blank: true, digest: sum}
}

// digest is the same on every machine, since baselines depend on it.
func digest(bitmaps []*pixel.Bitmap) uint64 {
	sum := sha256.New()
	for _, b := range bitmaps {
		var header []byte
		for _, n := range []int{int(b.Zoom), b.X, b.Y, b.Width} {
			header = binary.AppendVarint(header, int64(n))
		}
		sum.Write(header)
		sum.Write(b.RGBA)
		sum.Write(b.Index)
	}
	return binary.BigEndian.Uint64(sum.Sum(nil))
}

// look stands for the pixels of a Subset. NML writes a spriteset again for each Action 1 that needs it, and all the copies have one look.
type look [spriteset.Directions]uint64

func (p pixels) look(subset spriteset.Subset) (l look) {
	for d := range l {
		l[d] = p[subset.Sprite(spriteset.Direction(d))].digest
	}
	return l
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
	return c.maps.Get(r, func() bool {
		_, err := c.set.RecolourMap(r)
		return err == nil || errors.Is(err, grf.ErrNoBaseSet) && (r >= firstTints && r <= lastTints || r >= firstChurch && r <= lastChurch)
	})
}
