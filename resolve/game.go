package resolve

import (
	"time"

	"github.com/newgrf-go/newgrf/internal/game"
)

// This file gives hosts the game's own vocabulary.

// Label is the four raw bytes that name a cargo, a type of track or a GRF, in
// file order. As text it is four characters, or else eight hex digits.
type Label = game.Label

// Date counts days from 1 January of year 0, in the Gregorian calendar. Its methods are Year, Time and String.
type Date = game.Date

// DefaultDate is 1 January 1950, when a new game starts.
const DefaultDate = game.DefaultDate

// DateOf returns the Date of a day. One before year 0 or after 5,000,000 gives the first or last day that there is.
func DateOf(year int, month time.Month, day int) Date { return game.DateOf(year, month, day) }

// Version is the major version of OpenTTD to imitate. 0 means the newest.
type Version = game.Version

// The versions that can be imitated: 13.0, 14.1 and 15.2.
const (
	Version13 = game.Version13
	Version14 = game.Version14
	Version15 = game.Version15
)

// Climate is the game's landscape.
type Climate = game.Climate

// The climates.
const (
	Temperate = game.Temperate
	Arctic    = game.Arctic
	Tropic    = game.Tropic
	Toyland   = game.Toyland
)

// Colour is one of the game's sixteen company colours.
type Colour = game.Colour

// The company colours.
const (
	DarkBlue  = game.DarkBlue
	PaleGreen = game.PaleGreen
	Pink      = game.Pink
	Yellow    = game.Yellow
	Red       = game.Red
	LightBlue = game.LightBlue
	Green     = game.Green
	DarkGreen = game.DarkGreen
	Blue      = game.Blue
	Cream     = game.Cream
	Mauve     = game.Mauve
	Purple    = game.Purple
	Orange    = game.Orange
	Brown     = game.Brown
	Grey      = game.Grey
	White     = game.White
)

// Recolour names a map from palette index to palette index, by the game's sprite
// number for it. Sets that bring their own maps reserve numbers for them. The
// numbers are those of version 13, whichever is imitated.
//
// Its methods Company and TwoColours say whether it is for company colours, and which.
type Recolour = game.Recolour

// The game's own maps.
const (
	// NoRecolour leaves a sprite as it is.
	NoRecolour = game.NoRecolour
	// WreckRecolour turns a crashed vehicle grey.
	WreckRecolour = game.WreckRecolour
)
