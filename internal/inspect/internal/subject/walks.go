package subject

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/graphs"
)

// Walks is the Observer that notes where each plain walk ends.
type Walks struct {
	Ends []cargoset.CargoSet
	// Origins are those of the last CargoSets that have a place in a file.
	Origins []cargoset.Origin
	last    cargoset.Origin
}

// Enter implements [cargoset.Observer].
func (o *Walks) Enter(set cargoset.CargoSet, depth int) {
	if depth > 0 {
		return
	}
	if origin := graphs.OriginOf(set); origin != (cargoset.Origin{}) {
		o.last = origin
	}
	switch set.(type) {
	case *cargoset.Switch, *cargoset.Random:
	default:
		o.Ends, o.Origins, o.last = append(o.Ends, set), append(o.Origins, o.last), cargoset.Origin{}
	}
}

// Read implements [cargoset.Observer].
func (*Walks) Read(cargoset.Input, uint32, bool) {}

// Term implements [cargoset.Observer].
func (*Walks) Term(*cargoset.Switch, int, uint32, uint32) {}

// Chose implements [cargoset.Observer].
func (*Walks) Chose(*cargoset.Random, int) {}
