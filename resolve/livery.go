package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/game"
)

// Livery is who owns a consist, and how it is painted.
type Livery struct {
	// Company numbers the owner, from 0 to 14.
	Company       uint8
	First, Second Colour
}

const lastCompany = 14

func (l Livery) valid() Livery {
	return Livery{min(l.Company, lastCompany), l.First % game.Colours, l.Second % game.Colours}
}

// recolour returns the map for a vehicle, given what its recolour callback answered.
func (l Livery) recolour(t *VehicleType, answer cargoset.Answer, numbering game.Numbering) Recolour {
	const addColours = 1 << 14
	first, colours := game.FirstCompanyRecolour, uint16(l.First)
	if t.Flags&FlagTwoColours != 0 {
		first, colours = game.FirstTwoColourRecolour, colours+game.Colours*uint16(l.Second)
	}
	switch number := uint16(answer % addColours); {
	case answer == cargoset.Failed:
	case answer&addColours == 0:
		return numbering.Recolour(number)
	case number != 0:
		return numbering.Recolour(number + colours)
	}
	return first + Recolour(colours)
}
