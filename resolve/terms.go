package resolve

import (
	"math"

	"github.com/newgrf-go/newgrf/cargoset"
)

// Terms that read the commonest variables, for graphs built by hand with [cargoset.On].
var (
	// PlaceFromFront and PlaceFromEnd count the vehicles before and behind this one.
	PlaceFromFront = cargoset.Term{Variable: 0x40, Mask: 0xFF}
	PlaceFromEnd   = cargoset.Term{Variable: 0x40, Shift: 8, Mask: 0xFF}
	BuildYear      = cargoset.Term{Variable: 0x49, Mask: math.MaxUint32}
	CurrentYear    = cargoset.Term{Variable: 0x24, Mask: math.MaxUint32}
	AgeInDays      = cargoset.Term{Variable: 0xC0, Mask: math.MaxUint16}
	CargoSubtype   = cargoset.Term{Variable: 0xF2, Mask: 0xFF}
	// Speed is 0 on all but the front: read it in scope [cargoset.Front].
	Speed = cargoset.Term{Variable: 0xB4, Mask: math.MaxUint16}
	// AnimationFrame counts from 0 to 3 as the vehicle moves.
	AnimationFrame = cargoset.Term{Variable: 0x46, Shift: 8, Mask: 3}
)
