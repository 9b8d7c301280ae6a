package choose

import (
	"cmp"
	"fmt"

	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// Kind is the word for a kind of vehicle or of tile type, such as "train" or "road-stop".
type Kind string

// OfVehicle returns the kind of vehicle that it names, if it names one.
func (k Kind) OfVehicle() (kind resolve.Kind, ok bool) {
	err := kind.UnmarshalText([]byte(k))
	return kind, err == nil
}

// Identity is how reports name a type of vehicle or tile.
type Identity struct {
	Kind   Kind   `json:"kind"`
	Number uint16 `json:"number"`
	Name   string `json:"name"`
	GRFID  string `json:"grfid"`
}

// Identify returns a type's Identity.
func Identify(t *resolve.VehicleType) Identity {
	return Identity{Kind(t.Kind.String()), t.LocalID, naming.Name(t), naming.Scope(t)}
}

// IdentifyTile returns a tile Type's Identity.
func IdentifyTile(t *tile.Type) Identity {
	return Identity{Kind(naming.TileKind(t)), uint16(naming.TileNumber(t)), naming.TileName(t), naming.TileScope(t)}
}

// Compare orders Identities by kind, with vehicles' as the game has them, and then by number.
func (id Identity) Compare(other Identity) int {
	a, _ := id.Kind.OfVehicle()
	b, _ := other.Kind.OfVehicle()
	return cmp.Or(cmp.Compare(a, b), cmp.Compare(id.Kind, other.Kind), cmp.Compare(id.Number, other.Number))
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
