package game

import (
	"fmt"
	"strings"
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

func (c Colour) String() string { return NameOf(colourNames, c) }

// MarshalText returns the colour's name.
func (c Colour) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a colour's name, in any case.
func (c *Colour) UnmarshalText(text []byte) error {
	name := strings.NewReplacer(" ", "-", "_", "-").Replace(strings.TrimSpace(string(text)))
	return ParseName(colourNames, "company colour", []byte(name), c)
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
	// DarkenRecolour is applied to what lies under a shadow or a transparent building.
	DarkenRecolour Recolour = 802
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
