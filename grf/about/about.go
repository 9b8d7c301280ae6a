// Package about describes a loaded GRF: what it says of itself, which
// parameters it takes, and how loading it went.
//
// All text is valid UTF-8, in English, with no control character but the line
// breaks of descriptions. It is still a stranger's text: escape it for HTML.
package about

import (
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// GRF is the record of one file.
type GRF struct {
	// File is the name under which the file was given.
	File  string
	GRFID resolve.Label
	// Name, Description and URL are the set's own words. Any may be empty.
	Name, Description, URL string
	// Version is the set's own number for this release, and MinVersion the
	// oldest whose saved games it can take over.
	Version, MinVersion uint32
	// Format is the GRF version, 2 to 8, and Container is 1 or 2.
	Format    uint8
	Container int
	// Sprites counts the file's sprites, pseudo-sprites included.
	Sprites int
	Palette pixel.Palette

	// Parameters are those that the set declares, in its order.
	Parameters []Parameter
	// Params are the numbers that the set was loaded with.
	Params []uint32

	// Active is false if the game would disable the set, and Problem then says
	// why. As in the game, vehicles that it had defined by then remain.
	Active  bool
	Problem *Problem
	// Messages are what the set itself reported while loading.
	Messages []Message

	// Ranges lists the vehicle sprites that were loaded, in file order.
	Ranges []SpriteRange
	// CargoSets lists those defined for vehicles, in file order, used or not.
	// One that shows only an undefined sprite set is a [*cargoset.Undefined].
	CargoSets []cargoset.CargoSet
	// Graphics lists what it draws besides vehicles, in file order. Sprites
	// replaced by number are not here: see [resolve.Catalog.Replaced].
	Graphics []Graphics
	// Dropped lists what the file says but the game ignores.
	Dropped []Dropped
}

// Problem says why a set is inactive.
type Problem struct {
	// Sprite is the number in the file of the sprite that decided it, or 0 if none did.
	Sprite int
	// Reason is a clause about the set, as in "it needs OpenTTD 14.0 or later".
	Reason string
	// Advice says what to change, as in "imitate game version 14 or later".
	Advice string
}

func (p *Problem) String() string {
	if p.Sprite == 0 {
		return p.Reason + "; " + p.Advice
	}
	return fmt.Sprintf("sprite %d: %s; %s", p.Sprite, p.Reason, p.Advice)
}

// Message is something that a set reports with Action B.
type Message struct {
	Sprite   int
	Severity Severity
	Text     string
}

// Severity says how much a Message matters.
type Severity uint8

// The severities. Only a Fatal message disables its set.
const (
	Notice Severity = iota
	Warning
	Error
	Fatal
)

func (s Severity) String() string {
	return [...]string{"notice", "warning", "error", "fatal"}[min(s, Fatal)]
}

// MarshalText returns the same text as String.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// SpriteRange is one sprite set of an Action 1. It is never empty.
type SpriteRange struct {
	// Sprite is the number of the Action 1 in the file, and Set the number that it gives the range.
	Sprite, Set int
	Kind        resolve.Kind
	spriteset.Subset
}

// Dropped is an entry that has no effect.
type Dropped struct {
	Sprite int
	Cause  Cause
	// Vehicles are the types that the entry was meant for, if any.
	Vehicles []resolve.VehicleTypeID
	// Text is a clause that names the entry and the cause.
	Text string
}

// Cause sorts the entries that have no effect.
type Cause uint8

// The causes. An entry for a cargo that this game lacks is normal, and is not listed.
const (
	// UndefinedCargoSet: an Action 3 names a CargoSet that is not defined there.
	UndefinedCargoSet Cause = iota
	// MissingSprites: an Action 1 claims more sprites than the file has, or an Action 2 comes before any.
	MissingSprites
	// NoEngine: a wagon override follows no Action 3 for an engine.
	NoEngine
	// Shadowed: earlier wagon overrides cover every case of this one.
	Shadowed
	// BadValue: a property or cargo number is out of range.
	BadValue
)

func (c Cause) String() string {
	return [...]string{"undefined CargoSet", "missing sprites", "no engine", "shadowed", "bad value"}[min(c, BadValue)]
}

// MarshalText returns the same text as String.
func (c Cause) MarshalText() ([]byte, error) { return []byte(c.String()), nil }
