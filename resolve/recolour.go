package resolve

import (
	"fmt"
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/cargoset/compile"
)

// Colour is one of the game's sixteen company colours.
type Colour uint8

// The company colours.
const (
	DarkBlue Colour = iota
	PaleGreen
	Pink
	Yellow
	Red
	LightBlue
	Green
	DarkGreen
	Blue
	Cream
	Mauve
	Purple
	Orange
	Brown
	Grey
	White
)

// Colours is how many company colours there are.
const Colours = 16

var colourNames = strings.Fields(`dark-blue pale-green pink yellow red light-blue green dark-green
	blue cream mauve purple orange brown grey white`)

func (c Colour) String() string { return nameOf(colourNames, c) }

// MarshalText returns the colour's name.
func (c Colour) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a colour's name, in any case.
func (c *Colour) UnmarshalText(text []byte) error {
	name := strings.NewReplacer(" ", "-", "_", "-").Replace(strings.TrimSpace(string(text)))
	return parseName(colourNames, "company colour", []byte(name), c)
}

// Livery is who owns a consist, and how it is painted.
type Livery struct {
	// Company numbers the owner, from 0 to 14.
	Company       uint8
	First, Second Colour
}

// Recolour names a map from palette index to palette index, by its sprite
// number. Sets that bring their own maps reserve numbers for them. The numbers
// are the same in every version of the game: see [Numbering].
type Recolour uint16

// The game's own maps.
const (
	// NoRecolour leaves a sprite as it is.
	NoRecolour Recolour = 0
	// FirstCompanyRecolour is followed by the maps for the other 15 colours.
	FirstCompanyRecolour Recolour = 775
	// WreckRecolour turns a crashed vehicle grey.
	WreckRecolour Recolour = 804
	// FirstTwoColourRecolour is followed by 255 more: add the first colour and 16 times the second.
	FirstTwoColourRecolour Recolour = 5679
)

// Company returns the colour, if r is the map for one company colour.
func (r Recolour) Company() (Colour, bool) {
	n := r - FirstCompanyRecolour
	return Colour(n), n < Colours
}

// TwoColours returns the colours, if r is the map for a pair of company colours.
func (r Recolour) TwoColours() (first, second Colour, ok bool) {
	n := r - FirstTwoColourRecolour
	return Colour(n % Colours), Colour(n / Colours), n < Colours*Colours
}

func (r Recolour) String() string {
	if colour, ok := r.Company(); ok {
		return colour.String()
	}
	if first, second, ok := r.TwoColours(); ok {
		return fmt.Sprintf("%v+%v", first, second)
	}
	switch r {
	case NoRecolour:
		return "none"
	case WreckRecolour:
		return "wreck"
	}
	return fmt.Sprintf("map %d", uint16(r))
}

const lastCompany = 14

func (l Livery) valid() Livery {
	return Livery{min(l.Company, lastCompany), l.First % Colours, l.Second % Colours}
}

// variable is variable 43.
func (l Livery) variable() uint32 {
	return uint32(l.Company) | uint32(l.First)<<24 | uint32(l.Second)<<28
}

// layerRecolour returns the map that a layer of a sprite stack names.
func (r *Resolver) layerRecolour(layer compile.Layer) Recolour {
	return r.scope.world.catalog.numbering.Recolour(uint16(layer.Value))
}

// recolour returns the map for a vehicle, given what its recolour callback answered.
func (l Livery) recolour(t *VehicleType, answer cargoset.Answer, numbering Numbering) Recolour {
	const addColours = 1 << 14
	first, colours := FirstCompanyRecolour, uint16(l.First)
	if t.Flags&FlagTwoColours != 0 {
		first, colours = FirstTwoColourRecolour, colours+Colours*uint16(l.Second)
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
