package tile

import (
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
)

// companyRecolour returns the map for a company colour or, if two is set, for a pair.
func companyRecolour(colour uint8, two bool) spriteset.SpriteID {
	if two {
		return spriteset.SpriteID(game.FirstTwoColourRecolour) + spriteset.SpriteID(colour)
	}
	return spriteset.SpriteID(game.FirstCompanyRecolour) + spriteset.SpriteID(colour)
}

// ownersRecolour is grey for what nobody owns.
func (b *Building) ownersRecolour() spriteset.SpriteID {
	const grey = 14
	if b.owner.Company == NoCompany {
		return companyRecolour(grey, false)
	}
	return companyRecolour(uint8(b.owner.First), false)
}
