package resolve

import (
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/limits"
)

type suppliedValue struct {
	variable     cargoset.Variable
	param, value uint32
}

// SetVariable is the one hook for what only a running game knows and no other
// method sets: orders, reliability, profit and so on. The value replaces the
// variable's default for that parameter. docs/embedding.md lists the variables.
func (v *Vehicle) SetVariable(variable cargoset.Variable, param, value uint32) error {
	row := v.match.graph.Table.Variable(variable)
	if row == nil || !row.Suppliable || row.Since > v.match.catalog.rules.Version {
		return fmt.Errorf("%v %w", v.kind(), notSuppliable(variable))
	}
	if !variable.TakesParam() {
		param = 0
	}
	if known := v.findSupplied(variable, param); known != nil {
		if known.value != value {
			known.value = value
			v.notify(aspectRunning)
		}
		return nil
	}
	if err := limits.SuppliedVariables.Check(int64(len(v.suppliedValues()) + 1)); err != nil {
		return err
	}
	all := append(v.suppliedValues(), suppliedValue{variable, param, value})
	v.supplied = &all
	v.consist.remade() // programs take the default for granted until then
	return nil
}

func (v *Vehicle) suppliedValues() []suppliedValue {
	if v.supplied == nil {
		return nil
	}
	return *v.supplied
}

func (v *Vehicle) findSupplied(variable cargoset.Variable, param uint32) *suppliedValue {
	all := v.suppliedValues()
	for i := range all {
		if all[i].variable == variable && all[i].param == param {
			return &all[i]
		}
	}
	return nil
}
