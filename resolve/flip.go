package resolve

import "fmt"

// SetFlipped turns a rail vehicle round in its train, unless [Vehicle.CanFlip] refuses.
func (v *Vehicle) SetFlipped(flipped bool) error {
	if flipped == v.Flipped() {
		return nil
	}
	if err := v.CanFlip(); err != nil {
		return err
	}
	v.ForceFlipped(flipped)
	return nil
}

// CanFlip reports why a player could not turn the vehicle round. The game's CmdReverseTrainDirection
// refuses all but rail vehicles, one with two heads, and one whose type
// answers the articulation callback, even if that gives it no further part.
func (v *Vehicle) CanFlip() error {
	var why string
	switch first := v.firstPart(); {
	case v.kind() != Train:
		why = "it is not a rail vehicle"
	case first.role != Wagon && first.Type().DualHeaded:
		why = "it has two heads"
	case first.Type().Callbacks&AnswersArticulation != 0 || len(v.Parts()) > 1:
		why = "it is articulated"
	default:
		return nil
	}
	return fmt.Errorf("cannot be flipped: %s", why)
}

func (v *Vehicle) flipsByChance() bool {
	return v.kind() == Train && v.world().catalog.settings.Version > Version13
}

// ForceFlipped turns any one part of a train round where it stands, as only a
// set can in the game, through callback 162. It does nothing to other kinds.
func (v *Vehicle) ForceFlipped(flipped bool) {
	if v.kind() == Train && flipped != v.Flipped() {
		v.flip(flipped)
		v.consist.reshape()
	}
}
