package eval

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// Rerolls is what came of some waiting events.
type Rerolls struct {
	// Used are those that set a Random off.
	Used cargoset.Trigger
	// Bits are those to re-roll, by the Scope of the Random that reads them.
	Bits [cargoset.Parent + 1]uint32
}

// Trigger walks a graph for the Randoms that waiting events set off.
func (e *Evaluator) Trigger(g *Graph, waiting cargoset.Trigger) (Rerolls, cargoset.Result) {
	e.triggered = triggered{waiting: waiting}
	e.Walker.Observer = &e.triggered
	result := e.Walk(g, feature.Question{Callback: feature.Trigger})
	e.Walker.Observer = nil
	return e.triggered.Rerolls, result
}

type triggered struct {
	Rerolls
	waiting cargoset.Trigger
}

func (t *triggered) Chose(random *cargoset.Random, _ int) {
	used := random.Triggers & t.waiting
	if random.NeedsAll && used == random.Triggers || !random.NeedsAll && used != 0 {
		t.Used |= used
		t.Bits[random.Scope] |= random.Bits()
	}
}

func (*triggered) Enter(cargoset.CargoSet, int)               {}
func (*triggered) Read(cargoset.Input, uint32, bool)          {}
func (*triggered) Term(*cargoset.Switch, int, uint32, uint32) {}
