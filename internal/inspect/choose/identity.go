package choose

import (
	"fmt"

	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/resolve"
)

// Identity is how reports name a type of vehicle.
type Identity struct {
	Kind   resolve.Kind `json:"kind"`
	Number uint16       `json:"number"`
	Name   string       `json:"name"`
	GRFID  string       `json:"grfid"`
}

// Identify returns a type's Identity.
func Identify(t *resolve.VehicleType) Identity {
	return Identity{t.Kind, t.LocalID, naming.Name(t), naming.Scope(t)}
}

// Title returns the name with the kind and number, as in "Hopper (train 119)".
func (id Identity) Title() string {
	number := fmt.Sprintf("%v %d", id.Kind, id.Number)
	if id.Name == number {
		return number
	}
	return id.Name + " (" + number + ")"
}

// Unfinished is a vehicle that a search could not see to the end of.
type Unfinished struct {
	Identity
	// Why is a clause about the vehicle.
	Why string `json:"why"`
}

// Unexamined is something that a set draws and a search did not look at.
type Unexamined struct {
	// File and Sprite are where it is first met. Sprite is 0 if it is about none.
	File   string `json:"file"`
	Sprite int    `json:"sprite"`
	// What names it, as in "stations".
	What string `json:"what"`
	// Inactive is set if it is all of a set, because the game would not load that.
	Inactive bool `json:"inactive,omitzero"`
}
