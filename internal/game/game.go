// Package game holds the game's own vocabulary, which every feature shares.
// Package resolve gives hosts its names.
package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Version is the major version of OpenTTD to imitate. 0 means [DefaultVersion].
type Version uint8

// The versions that can be imitated: 13.0, 14.1 and 15.2.
const (
	Version13      Version = 13
	Version14      Version = 14
	Version15      Version = 15
	DefaultVersion         = Version15
)

// OrDefault returns the version in force.
func (v Version) OrDefault() Version { return cmp.Or(v, DefaultVersion) }

// Validate reports a version that cannot be imitated.
func (v Version) Validate() error {
	v = v.OrDefault()
	if v < Version13 || v > Version15 {
		return fmt.Errorf("game version %d is not known: want 13, 14 or 15", v)
	}
	return nil
}

// Number returns the version as sets read it, from variable 21.
func (v Version) Number() uint32 {
	const release, revision = 1 << 19, 28004
	major := uint32(v.OrDefault())
	minor := major - uint32(Version13) // as it happens, for the three releases imitated
	return (major+16)<<24 | minor<<20 | release | revision
}

// Climate is the game's landscape.
type Climate uint8

// The climates.
const (
	Temperate Climate = iota
	Arctic
	Tropic
	Toyland
)

var climateNames = []string{"temperate", "arctic", "tropic", "toyland"}

func (c Climate) String() string { return NameOf(climateNames, c) }

// MarshalText returns the climate's name.
func (c Climate) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a climate's name, in any case.
func (c *Climate) UnmarshalText(text []byte) error {
	return ParseName(climateNames, "climate", text, c)
}

// NameOf returns the name of a value, or its number if it has none.
func NameOf[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) {
		return fmt.Sprint(uint8(value))
	}
	return names[value]
}

// ParseName undoes [NameOf], in any case. what says what sort of value it is, for the error.
func ParseName[T ~uint8](names []string, what string, text []byte, value *T) error {
	i := slices.Index(names, strings.ToLower(strings.TrimSpace(string(text))))
	if i < 0 {
		return fmt.Errorf("%q is not a %s: want one of %s", text, what, strings.Join(names, ", "))
	}
	*value = T(i)
	return nil
}

// DefaultHeightLimit is the level that land may rise to. NoSnow is a snow line above any.
const (
	DefaultHeightLimit = 30
	NoSnow             = 0xFF
)

// How many the game has room for.
const (
	MaxCargoes = 64
	MaxTracks  = 64  // rail types, and as many road types
	MaxParams  = 128 // numbers that a set is given
)
