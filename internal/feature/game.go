package feature

import (
	"cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/game"
)

// Game is the state that the global variables are made from, whichever feature asks.
type Game struct {
	Climate     game.Climate
	DriveOnLeft bool
	// Release is the version as sets read it.
	Release uint32
	Today   game.Calendar
	Tick    uint16
	// Supplied has the variables that the host has given.
	Supplied map[cargoset.Variable]uint32
}

// NewGame returns one at tick 0. A release of 0 means the version's own.
func NewGame(version game.Version, release uint32, climate game.Climate, driveOnLeft bool, date game.Date) Game {
	return Game{Climate: climate, DriveOnLeft: driveOnLeft, Release: cmp.Or(release, version.Number()), Today: game.CalendarOf(date)}
}

// Variable returns what the host has supplied for a global variable, or else its default.
func (g *Game) Variable(number cargoset.Variable) uint32 {
	if value, ok := g.Supplied[number]; ok {
		return value
	}
	return Global.Variable(number).Supplies.Default
}

// VarSnowLine is the global variable that supplies the [SnowLine].
const VarSnowLine cargoset.Variable = 0x20

// GameQuantities says how to read those that a Game holds.
var GameQuantities = map[*Quantity]func(*Game) uint32{
	Climate:     func(g *Game) uint32 { return uint32(g.Climate) },
	DriveOnLeft: func(g *Game) uint32 { return Bit(g.DriveOnLeft) },
	GameVersion: func(g *Game) uint32 { return g.Release },
	Tick:        func(g *Game) uint32 { return uint32(g.Tick) },
	Date:        func(g *Game) uint32 { return uint32(g.Today.Date) },
	Year:        func(g *Game) uint32 { return g.Today.Year },
	LeapYear:    func(g *Game) uint32 { return Bit(g.Today.IsLeap()) },
	Month:       func(g *Game) uint32 { return g.Today.Month },
	DayOfMonth:  func(g *Game) uint32 { return g.Today.DayOfMonth },
	DayOfYear:   func(g *Game) uint32 { return g.Today.DayOfYear },
	Day: func(g *Game) uint32 {
		return g.Today.DayOfYear + Bit(g.Today.DayOfYear >= LeapDay && !g.Today.IsLeap())
	},

	DateFraction: func(g *Game) uint32 { return g.Variable(0x09) },
	GameMode:     func(g *Game) uint32 { return g.Variable(0x12) },
	SnowLine:     func(g *Game) uint32 { return g.Variable(VarSnowLine) },
}

// Set is what loading has settled for the set that asks.
type Set struct {
	OldFormat bool
	Params    []uint32
	Loaded    map[cargoset.Variable]uint32
}

// SetQuantities says how to read those that a Set holds.
var SetQuantities = map[*Quantity]func(s *Set, param uint32) uint32{
	OldFormat: func(s *Set, _ uint32) uint32 { return Bit(s.OldFormat) },
	Parameter: func(s *Set, n uint32) uint32 {
		if uint64(n) >= uint64(len(s.Params)) {
			return 0
		}
		return s.Params[n]
	},
	Loaded: func(s *Set, n uint32) uint32 { return s.Loaded[cargoset.Variable(n)] },
	IsLoaded: func(s *Set, n uint32) uint32 {
		_, ok := s.Loaded[cargoset.Variable(n)]
		return Bit(ok)
	},
}

// Bit returns the value of a Quantity that is a yes or no.
func Bit(yes bool) uint32 {
	if yes {
		return 1
	}
	return 0
}
