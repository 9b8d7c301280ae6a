package resolve

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// figureReader works out the statistics that sets can read as variables. That
// takes callbacks in the middle of a lookup, so it has an evaluator of its own.
//
// The game keeps these figures from the last time that a consist stood to be
// changed or loaded. So the callbacks see 0 for all that changes on the move.
type figureReader struct {
	subject
	evaluator eval.Evaluator
	unbuilt   Vehicle
	// known keeps a set from having one lookup work a figure out over and over.
	known map[figureOf]uint32
}

type figureOf struct {
	quantity *feature.Quantity
	vehicle  *Vehicle
}

// figure returns the quantity for a statistic.
func figure(work func(f *figureReader, v *Vehicle) uint32) quantity {
	return quantity{read: func(s *subject, v *Vehicle, in *feature.Input) uint32 {
		if s.figures == nil {
			s.figures = &figureReader{subject: subject{game: s.game}, known: map[figureOf]uint32{}}
			s.figures.evaluator.Init(&v.match.catalog.rules, s.figures)
		}
		f, key := s.figures, figureOf{in.Quantity, v}
		if !s.figuresHold {
			clear(f.known)
			s.figuresHold = s.isResolvers
		}
		value, ok := f.known[key]
		if !ok {
			value = work(f, v)
			f.known[key] = value
		}
		return value
	}}
}

// Read implements [feature.Subject].
func (f *figureReader) Read(in *feature.Input) uint32 {
	switch q := in.Quantity; {
	case q == feature.Power, q == feature.Acceleration, q == feature.Value, q.Changes&^feature.WhileStanding != 0:
		return 0
	}
	return f.subject.Read(in)
}

// ask is an asker.
func (f *figureReader) ask(v *Vehicle, callback Callback, param uint32) cargoset.Answer {
	f.self, f.env = v, v.match.env
	return f.evaluator.Walk(&v.match.graph, feature.Question{Callback: callback, Param1: param}).Answer
}

func (f *figureReader) power(v *Vehicle) uint32 {
	power, _, _ := asker(f.ask).haulage(v.consist)
	return uint32(power)
}

// acceleration is for a train that of the game's original model.
func (f *figureReader) acceleration(v *Vehicle) uint32 {
	if v.kind() == Ship && v.match.catalog.settings.Version == Version13 { // ships had none yet
		return 0
	}
	if v.kind() != Train {
		return uint32(v.Type().Acceleration)
	}
	power, weight, _ := asker(f.ask).haulage(v.consist)
	return uint32(min(max(int(power)/int(weight)*4, 1), 0xFF))
}

func (f *figureReader) value(v *Vehicle) uint32 {
	f.unbuilt.match = v.match.catalog.purchaseMatch(v.TypeID())
	return uint32(min(asker(f.ask).cost(&f.unbuilt), 1<<31-1))
}
