package resolve

import (
	"cmp"
	"iter"
	"math/bits"

	"github.com/newgrf-go/newgrf/override"
)

// CargoType is the slot of a [Cargo] in its Catalog, which has room for 64.
type CargoType = override.CargoType

// Cargo describes something that vehicles carry.
type Cargo struct {
	// Unused marks a slot that holds no cargo. Its other fields still show
	// through on vehicles that name the slot.
	Unused bool
	Label  Label
	// Name is in the player's language. EnglishName is set if that is another.
	Name, EnglishName string
	// Rank is its place in lists. Cargoes of one Rank go by their slots.
	Rank uint8
	// Bit is the number by which sets with no cargo table know it.
	Bit     uint8
	Classes CargoClasses
	// Weight is that of one unit, in sixteenths of a tonne.
	Weight uint8
	// Freight is set for all that travels in goods trains: not for passengers and mail.
	Freight bool
	// Multiplier scales the capacity of a refitted vehicle, in 256ths. 0 means 256.
	Multiplier uint16
}

func (c *Cargo) multiplier() uint32 { return uint32(cmp.Or(c.Multiplier, 256)) }

// CargoClasses is a set of the format's cargo classes.
type CargoClasses uint16

// ClassPassengers is the one class that changes how a vehicle is built: an aircraft adds mail to it.
const ClassPassengers CargoClasses = 1

// CargoMask is a set of cargoes: bit n stands for slot n.
type CargoMask uint64

// Has reports whether the cargo is in the set.
func (m CargoMask) Has(cargo CargoType) bool { return m>>cargo&1 != 0 }

// All yields the cargoes in order.
func (m CargoMask) All() iter.Seq[CargoType] {
	return func(yield func(CargoType) bool) {
		for rest := uint64(m); rest != 0 && yield(CargoType(bits.TrailingZeros64(rest))); {
			rest &= rest - 1
		}
	}
}
