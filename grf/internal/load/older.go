package load

import (
	"iter"
	"maps"

	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Older says which sprites were last given in an older form, that the game then
// makes the present ones from. It carries over from a base set to the sets.
type Older struct {
	shores shores
	// tramDepots is set if they were given only with their track.
	tramDepots bool
}

type shores uint8

const (
	noShores       shores = iota
	originalShores        // the original game's eight, by Action A
	missingShores         // the ten that it lacked, from a base set
	allShores
)

const (
	firstOriginalShore, originalShoreCount = 4062, 8
	roadDepot                              = 1408
	// Places in the block of tramways.
	depotWithTrack, depotWithoutTrack, depotSprites = 49, 113, 6
)

// These give places in the block of shores, and the slopes of grass that stand in for the missing ones.
var (
	originalShorePlaces = [originalShoreCount]int{4, 1, 2, 8, 6, 12, 3, 9}
	missingShorePlaces  = [...]int{0, 5, 7, 10, 11, 13, 14, 15, 16, 17}
	grassForShores      = [len(missingShorePlaces)]spriteset.SpriteID{16, 17, 7, 15, 11, 13, 14, 18, 5, 10}
)

func (o *Older) replaced(first, count int) {
	if o.shores != allShores && max(first, firstOriginalShore) < min(first+count, firstOriginalShore+originalShoreCount) {
		o.shores = originalShores
	}
}

func (o *Older) filled(block game.Block, offset, count int) {
	has := func(n int) bool { return offset <= n && n < offset+count }
	switch {
	case block == game.Shores:
		o.shores = allShores
	case block == game.Tramways && (has(depotWithTrack) || has(depotWithoutTrack)):
		o.tramDepots = !has(depotWithoutTrack)
	}
}

// Copies yields each sprite that the game's ActivateOldShore and
// ActivateOldTramDepot fill in after loading, and the one that they copy.
func (o Older) Copies() iter.Seq2[spriteset.SpriteID, spriteset.SpriteID] {
	copies := map[spriteset.SpriteID]spriteset.SpriteID{}
	if o.shores != allShores {
		for i, place := range originalShorePlaces {
			copies[game.Shores.Sprite(place)] = firstOriginalShore + spriteset.SpriteID(i)
		}
	}
	if o.shores <= originalShores {
		for i, place := range missingShorePlaces {
			copies[game.Shores.Sprite(place)] = game.GrassSprites + grassForShores[i]
		}
	}
	if o.tramDepots {
		for i := range depotSprites {
			copies[game.Tramways.Sprite(depotWithoutTrack+i)] = game.Tramways.Sprite(depotWithTrack + i)
		}
		// The two that had the track on them are the road's.
		copies[game.Tramways.Sprite(depotWithoutTrack)] = roadDepot
		copies[game.Tramways.Sprite(depotWithoutTrack+2)] = roadDepot + 2
	}
	return maps.All(copies)
}
