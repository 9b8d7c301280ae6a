package load

import (
	"math"
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/game"
)

// sources is a set of things that a user can change. Every value carries those
// that it was computed from, so that a set which refuses to load can be traced
// back to what to change.
type sources uint8

const (
	fromVersion sources = 1 << iota
	fromClimate
	fromDate
	fromParams
	fromOthers

	anything = fromVersion | fromClimate | fromParams | fromOthers
)

func (s sources) advice() string {
	var changes []string
	for i, name := range []string{"the game version", "the climate", "the year", "its parameters", "the other sets and their order"} {
		if s>>i&1 != 0 {
			changes = append(changes, name)
		}
	}
	if changes == nil {
		return "no setting bears on this: " + adviceRebuild
	}
	return "change " + strings.Join(changes, ", or ")
}

// params are a file's numbers. Setting one also defines all before it, as 0.
type params struct {
	values  [game.MaxParams]uint32
	sources [game.MaxParams]sources
	defined int
	// replaced marks those that no longer hold what the player gave.
	replaced [game.MaxParams]bool
}

func (p *params) start(given []uint32) {
	p.defined = copy(p.values[:], given)
	for i := range p.sources {
		p.sources[i] = fromParams
	}
}

func (p *params) get(n uint8) uint32 {
	if isParam(n) {
		return p.values[n]
	}
	return 0
}

func (p *params) set(n uint8, value uint32, from sources) {
	p.values[n], p.sources[n], p.replaced[n] = value, from, true
	p.defined = max(p.defined, int(n)+1)
}

// noteRead records that the file asks for a variable, if that is a parameter of the player's.
func (f *file) noteRead(n uint8) {
	if isParam(n) && !f.params.replaced[n] {
		f.ParamsRead[n] = true
	}
}

// lacks reports whether n is a parameter that has not been given a value.
func (p *params) lacks(n uint8) bool { return isParam(n) && int(n) >= p.defined }

func isParam(variable uint8) bool { return variable < game.MaxParams }

// Variables as Actions 6, 7, 9 and D number them. Most are a Switch's, plus 80.
const (
	varClimate     = 0x83
	varPass        = 0x84
	varPatchFlags  = 0x85
	varOtherSets   = 0x88
	varPalette     = 0x8D
	varDepotOffset = 0x8E
	varTrackCosts  = 0x8F
	varFeatures    = 0x9E
	varVersion     = 0xA1
)

// wideDepot is the bit of varFeatures that each set has to itself.
const wideDepot = 1 << 3

// variable reads a parameter of the current file, or one of the game's variables.
func (l *loader) variable(n uint8) (uint32, sources) {
	if isParam(n) {
		l.file.noteRead(n)
		return l.file.params.values[n], l.file.params.sources[n]
	}
	switch n {
	case varPass:
		return l.pass.number(), 0
	case varPatchFlags, varOtherSets: // which only skips can read
		return 0, 0
	case varPalette, varDepotOffset, varTrackCosts, varFeatures:
		return l.gameVariable(n, l.file), 0
	}
	value, ok := l.Global(cargoset.Variable(n-0x80), l.Date, &l.file.env)
	if !ok {
		return math.MaxUint32, 0
	}
	return value, sourceOf(n)
}

func sourceOf(variable uint8) sources {
	switch variable {
	case varVersion:
		return fromVersion
	case varClimate:
		return fromClimate
	case 0x80, 0x81, 0x82, 0xA3, 0xA4:
		return fromDate
	}
	return 0
}

// number returns the pass as varPass shows it.
func (p pass) number() uint32 {
	switch p {
	case reserve:
		return 0x101
	case activate:
		return 0x201
	}
	return 0
}

// gameVariable reads one of the variables that loading changes, as a file sees it.
func (l *loader) gameVariable(variable uint8, f *file) uint32 {
	switch variable {
	case varPalette:
		if f.Palette == pixel.Windows {
			return 1
		}
	case varDepotOffset:
		return uint32(f.env.DepotOffset)
	case varTrackCosts:
		return l.trackCosts()
	case varFeatures:
		if f.env.DepotWidth != 0 {
			return l.features | wideDepot
		}
		return l.features
	}
	return 0
}

// setVariable stores the result of an Action D. Most of the game's variables cannot be set.
func (l *loader) setVariable(n uint8, value uint32, from sources) {
	switch f := l.file; {
	case isParam(n):
		f.params.set(n, value, from)
	case n == varDepotOffset:
		f.env.DepotOffset = int(int32(value))
	case n == varTrackCosts:
		l.setTrackCosts(value)
	case n == varFeatures:
		l.features, f.env.DepotWidth = value&^wideDepot, 0
		if value&wideDepot != 0 {
			f.env.DepotWidth = 32
		}
	}
}

// setting reads one of the "patch variables".
func (l *loader) setting(n uint8) (uint32, sources) {
	switch n {
	case 0x0B:
		return uint32(max(l.Date.Year()-1920, 0)), fromDate
	case 0x0E:
		return uint32(max(l.Rules.FreightWeight, 1)), 0
	case 0x10:
		return l.planeSpeed(), 0
	case 0x11:
		return l.firstOf(game.TwoColourMaps), fromVersion
	case 0x13:
		return l.mapSize(), 0
	case 0x14:
		return l.heightLimit(), 0
	case 0x15:
		return l.firstOf(game.Foundations), fromVersion
	case 0x16:
		return l.firstOf(game.Shores), fromVersion
	case 0x17:
		return l.Seed, 0
	}
	return 0, 0
}

func (l *loader) firstOf(block game.Block) uint32 {
	first, _ := l.Version.Numbering().Place(block)
	return uint32(first)
}
