package host

import (
	"errors"
	"fmt"

	"github.com/newgrf-go/newgrf/resolve"
)

// textsRecord has the questions of a trace of texts.
type textsRecord struct {
	Language string   // game
	Contexts []uint32 // texts: variable 10 of the name callback
	Bought   []record // depot
}

type namedRow struct {
	Cargo   resolve.CargoType `json:"cargo"`
	Subtype uint8             `json:"subtype"`
	Name    string            `json:"name"`
}

type verdict struct {
	Refused bool   `json:"refused"`
	Reason  string `json:"reason"`
}

func verdictOn(err error) verdict {
	if refusal, ok := errors.AsType[*resolve.Refusal](err); ok {
		return verdict{true, refusal.Reason}
	}
	return verdict{Refused: err != nil}
}

func (g *Game) cargoNames() any {
	var rows []namedRow
	for slot, cargo := range g.Set.Catalog.Cargoes() {
		rows = append(rows, namedRow{Cargo: slot, Name: cargo.Name})
	}
	return map[string]any{"cargo_names": rows}
}

func (g *Game) texts(r *record) any {
	id, ok := g.types[r.Engine]
	if !ok {
		return struct{}{}
	}
	var names []string
	for _, context := range r.Contexts {
		names = append(names, g.world.TypeName(id, resolve.View(context), int(context>>8)))
	}
	return map[string]any{"names": names, "description": g.world.Description(id)}
}

// workInDepot buys a vehicle, and couples behind it those of the others that may be.
func (g *Game) workInDepot(r *record) (any, error) {
	var train *resolve.Consist
	var couplings []verdict
	for _, bought := range r.Bought {
		g.world.SetRandomSource(bought.draws())
		c, err := g.world.Buy(g.types[bought.Engine])
		if err != nil {
			return nil, fmt.Errorf("engine %d: %w", bought.Engine, err)
		}
		putInDepot(c)
		if train == nil {
			train = c
			continue
		}
		err = train.CanAppend(c)
		if err == nil {
			err = train.Append(c)
		}
		couplings = append(couplings, verdictOn(err))
	}
	if train == nil {
		return nil, errors.New("nothing is bought")
	}
	var rows []namedRow
	for _, refit := range train.Refits() {
		rows = append(rows, namedRow{refit.Cargo, refit.Subtype, refit.Name})
	}
	return map[string]any{"couplings": couplings, "refit_rows": rows, "start": verdictOn(train.CanStart())}, nil
}
