package resolve

import (
	"errors"
	"fmt"
)

// ErrCannotFlip is wrapped by the error for a vehicle that a player cannot turn round.
var ErrCannotFlip = errors.New("cannot be flipped")

// SetFlipped turns a rail vehicle round in its train. As in the game, it is
// refused for other kinds, for one with two heads, and for one whose type
// answers the articulation callback, even if that gives it no further part.
func (v *Vehicle) SetFlipped(flipped bool) error {
	if flipped == v.Flipped() {
		return nil
	}
	var why string
	switch first := v.firstPart(); {
	case v.kind() != Train:
		why = "it is not a rail vehicle"
	case first.role != Wagon && first.Type().DualHeaded:
		why = "it has two heads"
	case first.Type().Callbacks&AnswersArticulation != 0 || len(v.Parts()) > 1:
		why = "it is articulated"
	default:
		v.ForceFlipped(flipped)
		return nil
	}
	return fmt.Errorf("%s %w: %s", v.world().catalog.describe(v.TypeID()), ErrCannotFlip, why)
}

// ForceFlipped turns any one part of a train round where it stands, as only a
// set can in the game, through [CallbackBuildChance]. It does nothing to other kinds.
func (v *Vehicle) ForceFlipped(flipped bool) {
	if v.kind() == Train && flipped != v.Flipped() {
		v.flip(flipped)
		v.consist.reshape()
	}
}
