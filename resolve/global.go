package resolve

import (
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// globals is the state that global variables are made from.
type globals struct {
	now    feature.Game
	livery Livery
	// schemes is nil until some company has a livery for a Scheme.
	schemes *schemeLiveries
}

func newGlobals(s *Settings, date Date) globals {
	g := globals{now: feature.NewGame(s.Version, s.Release, s.Climate, s.DriveOnLeft, date)}
	if level := uint32(s.SnowLine(date)); level != feature.SnowLine.Default {
		g.now.Supplied = map[cargoset.Variable]uint32{feature.VarSnowLine: level}
	}
	return g
}

// Global returns one of the variables below 0x40 that a set can read both while
// it loads and in a lookup, and whether there is such a variable. Those that
// only a running game knows have their defaults. env may be nil.
func (s Settings) Global(variable cargoset.Variable, date Date, env *Environment) (uint32, bool) {
	if row := feature.Global.Variable(variable); row == nil || row.OfQuestion || variable.TakesParam() {
		return 0, false
	}
	reader := feature.Plain{Table: feature.Global, Subject: &subject{
		game: new(newGlobals(&s, date)),
		env:  newEnvironment(env),
	}}
	return reader.Read(&cargoset.Input{Variable: variable, Bits: ^uint32(0)})
}

// notSuppliable gives the number in both bases, since a host may have left out the 0x.
func notSuppliable(variable cargoset.Variable) error {
	return fmt.Errorf("variable 0x%02X (%[1]d in decimal): it follows from other state, or does not exist", uint16(variable))
}

// SetVariable supplies a global variable that only a running game knows: 0x09
// the fraction of the day, up to 0xFFFF; 0x12 the game mode, up to 2; or 0x20
// the snow line, in height levels up to 255. That holds until the [Settings.Seasons] next move it.
func (w *World) SetVariable(variable cargoset.Variable, value uint32) error {
	row := feature.Global.Variable(variable)
	if row == nil || row.Supplies == nil {
		return fmt.Errorf("global %w: a World takes 0x09, 0x12 and 0x20", notSuppliable(variable))
	}
	if value > row.Supplies.Most {
		return fmt.Errorf("global variable 0x%02X cannot be %d: the most is %d", uint16(variable), value, row.Supplies.Most)
	}
	w.supply(variable, value)
	return nil
}

func (w *World) supply(variable cargoset.Variable, value uint32) {
	if old, ok := w.now.Supplied[variable]; ok && old == value {
		return
	}
	if w.now.Supplied == nil {
		w.now.Supplied = map[cargoset.Variable]uint32{}
	}
	w.now.Supplied[variable] = value
	if w.fleet != nil {
		w.fleet.globalSupplied()
	}
}
