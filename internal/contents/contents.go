// Package contents lists what a GRF defines, used or not, for the tools that check sets.
package contents

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Contents are those of one file.
type Contents struct {
	// Ranges lists the vehicle sprites that were loaded, in file order.
	Ranges []SpriteRange
	// CargoSets lists those defined for vehicles, in file order, used or not.
	// One that shows only an undefined sprite set is a [*cargoset.Undefined].
	CargoSets []cargoset.CargoSet
	// Graphics lists what it draws besides vehicles, in file order. Sprites
	// replaced by number are not here: see [resolve.Catalog.Replaced].
	Graphics []Graphics
	// Icons are those that it gives to cargoes.
	Icons []Icon
	// Dropped lists what the file says but the game ignores.
	Dropped []Dropped
	// Trackless lists its vehicles that are not on sale only for want of a track.
	Trackless []Trackless
	// ParamsRead marks the numbers that it reads as the player gave them.
	ParamsRead [game.MaxParams]bool
}

// Icon is the sprite for a cargo.
type Icon struct {
	Cargo  resolve.CargoType
	Sprite spriteset.SpriteID
}

// Trackless is a vehicle that Needs one of some types of track, none of which the game has.
type Trackless struct {
	Vehicle resolve.VehicleTypeID
	Needs   []resolve.Label
}

// Graphics is a sort of thing, other than vehicles, that a set draws.
type Graphics struct {
	// Sprite is the number in the file of the first action about it.
	Sprite int
	// Of is a plural noun, such as "stations" or "rail types".
	Of string
	// Kept is set if loading keeps them, as tile types or Icons.
	Kept bool
}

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
	// ForTiles is set if it was meant for tile types.
	ForTiles bool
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
	// TooManySpriteSets: an Action 2 is the first in its file to name a sprite set by a number that means a callback's answer.
	TooManySpriteSets
)
