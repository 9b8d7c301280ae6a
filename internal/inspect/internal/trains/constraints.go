package trains

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/resolve"
)

// The longest trains.
const (
	// MostVehicles is the most that are considered. Past it, a vehicle's position wraps round.
	MostVehicles = 256
	// LongestInPlay is as many of full length as the game's settings allow.
	LongestInPlay = 128
)

// Constraints are what is asked of the rest of a train.
type Constraints struct {
	// Sides are ahead of the Piece and behind it.
	Sides [2]Side
	// Engines are the types that the nearest engine ahead may have, if anything is ahead.
	// [override.NoEngine] among them allows for there being none.
	Engines solve.Set
	// InPlay is set if the train must be one that a player can make, by the year Latest.
	InPlay bool
	Latest uint32

	// places has a bit for each of the traits that the vehicle at a Place must have.
	places map[feature.Place]uint64
	traits []Trait
}

// Side is what is asked of the vehicles on one side of the Piece.
type Side struct {
	// Length counts them all. Run, which may be nil, counts those next to the Piece that have the type of its nearest part.
	Length, Run solve.Set
	Counts      []Count
}

// Count is how many vehicles may have a Trait.
type Count struct {
	Trait
	Values solve.Set
}

// Trait is something that is true of some parts of some vehicles.
type Trait struct {
	// Name is the same for Traits that are.
	Name string
	Has  func(u *Unit, part int) bool
}

// The most Traits that a search can keep track of.
const mostCounts, mostTraits = 16, 64

// Require asks for a Trait of the vehicle at a Place, if there is one. [feature.Self] counts from the Piece's first part.
func (c *Constraints) Require(at feature.Place, trait Trait) {
	i := slices.IndexFunc(c.traits, func(t Trait) bool { return t.Name == trait.Name })
	if i < 0 {
		i, c.traits = len(c.traits), append(c.traits, trait)
	}
	if c.places == nil {
		c.places = map[feature.Place]uint64{}
	}
	c.places[at] |= 1 << i
}

func (c *Constraints) tooMany() bool {
	return len(c.traits) > mostTraits || max(len(c.Sides[0].Counts), len(c.Sides[1].Counts)) > mostCounts
}

// sortsKey is equal for Constraints that tell the same vehicles apart.
func (c *Constraints) sortsKey() []byte {
	key := fmt.Append(nil, c.InPlay, c.Latest, len(c.traits))
	key = c.Engines.AppendTo(key)
	for _, t := range c.traits {
		key = append(append(key, t.Name...), 0)
	}
	for _, side := range c.Sides {
		key = append(key, byte(bit(side.Run != nil)), byte(len(side.Counts)))
		for _, count := range side.Counts {
			key = append(append(key, count.Name...), 0)
		}
	}
	return key
}

// key is equal for equal Constraints.
func (c *Constraints) key() string {
	key := c.sortsKey()
	for _, side := range c.Sides {
		key = side.Run.AppendTo(side.Length.AppendTo(key))
		for _, count := range side.Counts {
			key = count.Values.AppendTo(key)
		}
	}
	places := make([][2]uint64, 0, len(c.places))
	for at, traits := range c.places {
		places = append(places, [2]uint64{uint64(at.From)<<32 | uint64(uint32(at.Offset)), traits})
	}
	slices.SortFunc(places, func(a, b [2]uint64) int { return slices.Compare(a[:], b[:]) })
	for _, place := range places {
		key = binary.AppendUvarint(binary.AppendUvarint(key, place[0]), place[1])
	}
	return string(key)
}

func allows(values solve.Set, value uint32) bool { return values == nil || values.Has(value) }

// candidate is a vehicle, with all that the Constraints can tell about it.
type candidate struct {
	unit  *Unit
	parts []partTraits
	// pulls is set if it can be the nearest engine ahead, and leads if it can be the front.
	pulls, leads bool
}

type partTraits struct {
	// traits has a bit for each that is required somewhere.
	traits uint64
	// counted has a bit for each of a side's Counts that the part adds to, and runs whether it continues that side's Run.
	counted [2]uint16
	runs    [2]bool
}

func (c *Constraints) traitsOf(u *Unit, part int, runTypes [2]resolve.VehicleTypeID) (t partTraits) {
	for i, trait := range c.traits {
		t.traits |= uint64(bit(trait.Has(u, part))) << i
	}
	for s, side := range c.Sides {
		t.runs[s] = side.Run != nil && u.Parts[part].Type == runTypes[s]
		for i, count := range side.Counts {
			t.counted[s] |= uint16(bit(count.Has(u, part))) << i
		}
	}
	return t
}

func (t partTraits) appendTo(key []byte) []byte {
	key = binary.AppendUvarint(key, t.traits)
	return binary.AppendUvarint(key, uint64(t.counted[0])|uint64(t.counted[1])<<16|uint64(bit(t.runs[0]))<<32|uint64(bit(t.runs[1]))<<33)
}
