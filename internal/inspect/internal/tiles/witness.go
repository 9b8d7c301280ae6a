package tiles

import (
	"errors"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/probe"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// witness implements [subject.Witness]. A tile does not turn, and its colours are knobs like any other.
type witness struct {
	// states has one for each Version, of which this is the first.
	states []*State
	all    []*State
}

// Feasible implements [subject.Subject].
func (s *Subject) Feasible(x *subject.Explorer) bool {
	return x.EachSelectHolds() && x.SettleAll(func() {}) || x.Spent()
}

// Build implements [subject.Subject].
func (s *Subject) Build(x *subject.Explorer, accept func(subject.Witness) bool) subject.Outcome {
	const stepsForWitness = 40
	accepted := false
	settled := x.EachSelectHolds() && x.SettleAll(func() {
		x.Steps -= stepsForWitness + len(s.knobs)
		accepted = accept(s.witness(x))
	})
	switch {
	case accepted:
		return subject.Shown
	case settled || x.Spent():
		return subject.Unsure
	}
	return subject.Impossible
}

// witness takes, of the values that are left to each knob, the nearest to the exhibit's own.
func (s *Subject) witness(x *subject.Explorer) *witness {
	value := func(q *feature.Quantity) uint32 { return x.Values(s.Knob(q)).Nearest(s.Usual(s.Knob(q))) }
	index := 0
	if len(s.sites[0]) > 1 {
		index = int(value(siteNumber))
	}
	state := State{Given: map[feature.Input]uint32{}}
	if s.Reads(feature.CargoSlot) && value(feature.CargoSlot) != noCargo {
		state.Cargo, state.Waiting = resolve.CargoType(value(feature.CargoSlot)), value(amountWaiting)
	}
	state.Date = s.date(x)
	for _, sites := range s.sites {
		state.Dated = state.Dated || sites[index].Exhibit.Map.Date() != state.Date
	}
	w := &witness{}
	for v, thing := range s.things {
		state.Thing, state.Site = thing, s.sites[v][index]
		w.all = append(w.all, new(state))
	}
	s.give(x, w.all)
	w.states = w.all
	return w
}

// date keeps off 29 February in a year that has none, if it can.
func (s *Subject) date(x *subject.Explorer) resolve.Date {
	const leapDay, leapCycle = 59, 8
	years, days := x.Values(s.Knob(feature.Year)), x.Values(s.Knob(feature.Day))
	if others := days.Minus(solve.Of(leapDay)); len(others) > 0 {
		days = others
	}
	year, day := years.Nearest(s.Usual(s.Knob(feature.Year))), days.Nearest(0)
	for leap := year - min(year, leapCycle); day == leapDay && leap <= year+leapCycle; leap++ {
		if years.Has(leap) && feature.DateOf.Apply(leap, leapDay) != feature.DateOf.Apply(leap, leapDay+1) {
			return resolve.Date(feature.DateOf.Apply(leap, day))
		}
	}
	return resolve.Date(feature.DateOf.Apply(year, day))
}

// built are the knobs that a State gives to the exhibit itself.
var built = []*feature.Quantity{feature.Year, feature.Day, feature.CargoSlot, amountWaiting}

// give fills in the Given that the States share, wherever an exhibit has another value.
func (s *Subject) give(x *subject.Explorer, states []*State) {
	wanted := map[solve.Expr]uint32{}
	for _, state := range slices.Backward(states) {
		state.During(func() {
			for _, knob := range s.knobs {
				in := inputOf(knob)
				if slices.Contains(built, in.Quantity) || slices.ContainsFunc(states, func(s *State) bool { return s.Thing.settles(s.Site, in) }) {
					continue
				}
				own := state.Site.Read(in)
				if _, chosen := wanted[knob]; !chosen {
					wanted[knob] = x.Values(knob).Nearest(own)
				}
				if own != wanted[knob] {
					state.Given[in] = wanted[knob]
				}
			}
		})
	}
}

// trimmed returns the State, with only those Given that some Version reads.
func (w *witness) trimmed() *State {
	state := *w.states[0]
	state.Given = map[feature.Input]uint32{}
	for _, version := range w.all {
		version.lookUp(nil, state.Given)
	}
	return &state
}

func (w *witness) State() (choose.State, int) { return w.trimmed().Text(), 0 }

func (w *witness) View() resolve.View {
	if w.states[0].Site.Asked().Unbuilt {
		return resolve.InPurchase
	}
	return resolve.OnMap
}

func (w *witness) Stranded() bool { return false }

// See gives an End without its Plan. The second Origin is where a station's graph last failed to give sprites.
func (w *witness) See() *subject.Sight {
	var seen subject.Walks
	state := w.states[0]
	outcome := state.LookUp(&seen)
	sight := &subject.Sight{Layout: outcome.Layout}
	var last cargoset.CargoSet
	for i, end := range seen.Ends {
		_, isLaid := last.(*cargoset.Layout)
		if _, isSprites := end.(*cargoset.Sprites); !isLaid {
			last, sight.Origins[0] = end, seen.Origins[i]
		} else if !isSprites {
			sight.Ends[1], sight.Origins[1] = nothingEnd(end), seen.Origins[i]
		}
	}
	_, isLaid := last.(*cargoset.Layout)
	switch gives := state.Site.Asked().Gives; {
	case gives == probe.Number:
		sight.Ends[0] = subject.End{Is: subject.Answered, Value: uint16(outcome.Answer)}
	case gives == probe.Pieces && isLaid:
		sight.Ends[0] = subject.End{Is: subject.Laid, Cause: last}
	default:
		sight.Ends[0] = runEnd(outcome.Run, last)
	}
	return sight
}

func (w *witness) Facings() []spriteset.Direction { return []spriteset.Direction{spriteset.North} }

// Draw returns the sprites without their places, which the Sight has.
func (w *witness) Draw(spriteset.Direction, int) (layers []resolve.Layer) {
	for _, piece := range w.states[0].LookUp(nil).Layout {
		layers = append(layers, resolve.Layer{Sprite: piece.Sprite})
	}
	return layers
}

func (w *witness) Frames() int { return 1 }

func (w *witness) Repaint(_, _ resolve.Colour) {}

func (w *witness) After() (subject.Witness, error) {
	if len(w.states) < 2 {
		return nil, errors.New("there is no later version")
	}
	return &witness{w.states[1:], w.all}, nil
}
