package resolve

import (
	"cmp"

	"github.com/newgrf-go/newgrf/cargoset"
)

// Global variables that change while a game runs. The rest are fixed for a Catalog.
const (
	varDays         cargoset.Variable = 0x00 // since 1920
	varYears        cargoset.Variable = 0x01 // since 1920
	varDateDetails  cargoset.Variable = 0x02
	varDateFraction cargoset.Variable = 0x09
	varTick         cargoset.Variable = 0x0A
	varGameMode     cargoset.Variable = 0x12
	varSnowLine     cargoset.Variable = 0x20
	varDate         cargoset.Variable = 0x23
	varYear         cargoset.Variable = 0x24
)

// Global returns one of the variables below 0x40 that a set can read both while
// it loads and in a lookup, and whether there is such a variable. Those that
// only a running game knows have their defaults. env may be nil.
func (s Settings) Global(variable cargoset.Variable, date Date, env *Environment) (uint32, bool) {
	switch variable {
	case varDays, varYears, varDateDetails, varDate, varYear:
		today := calendarOf(date)
		return today.variable(variable), true
	}
	if env == nil {
		env = &noEnvironment
	}
	return s.global(variable, env)
}

var noEnvironment Environment

func (c *calendar) variable(variable cargoset.Variable) uint32 {
	switch variable {
	case varDays:
		return c.date.sinceBase()
	case varYears:
		return yearsSinceBase(c.year)
	case varDateDetails:
		return c.details
	case varYear:
		return uint32(c.year)
	}
	return uint32(c.date)
}

func (s Settings) global(variable cargoset.Variable, env *Environment) (uint32, bool) {
	if value, ok := env.Globals[variable]; ok {
		return value, true
	}
	switch variable {
	case 0x03:
		return uint32(s.Climate), true
	case 0x06:
		return bit(!s.DriveOnLeft) << 4, true
	case varDateFraction, varTick, 0x0D, 0x0E, 0x11, 0x1E: // 0D palette, 0E depot offset, 11 rail tool, 1E features
		return 0, true
	case 0x0B: // the version of TTDPatch that the game claims to be: 2.6.1, build 1382
		return 2<<24 | 6<<20 | 1<<16 | 1382, true
	case 0x0F: // cost factors of rail, electrified rail and maglev
		return 8 | 12<<8 | 24<<16, true
	case varGameMode, 0x1D: // 12: in a game; 1D: it is OpenTTD
		return 1, true
	case cargoset.VarAllOnes:
		return 0xFFFFFFFF, true
	case 0x1B: // display options, all on
		return 0x3F, true
	case varSnowLine:
		return s.snowLine(defaultSnowLine, env), true
	case 0x21:
		return cmp.Or(s.Release, s.Version.Number()), true
	case 0x22: // difficulty: custom
		return 3, true
	}
	return 0, false
}

const defaultSnowLine = 10

func (s Settings) snowLine(levels uint32, env *Environment) uint32 {
	const heightOfLevel = 8
	switch {
	case s.Climate != Arctic:
		return 0xFF
	case env.before8():
		levels *= heightOfLevel
	}
	return min(levels, 0xFE)
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
