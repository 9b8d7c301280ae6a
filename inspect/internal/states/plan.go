package states

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/inspect/choose"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// plan writes the values of knobs as a [choose.State].
type plan struct {
	*Explorer
	*Witness
	// bare is the same state without what [Explorer.needsVehicle], once that has been built.
	bare     *Witness
	settings []setting
	outcome  Outcome
}

// setting is the values left to one knob of one vehicle of the train.
type setting struct {
	Knob
	index  int
	values solve.Set
	usual  uint32
}

func (s setting) value() uint32 { return s.values.Nearest(s.usual) }

// build makes the state that the path's Facts allow in a train.
func (x *Explorer) build(t train, bare *Witness) (*Witness, Outcome) {
	w := &Witness{subject: x.Subject, seating: t.seating(x.Self())}
	w.Index, w.details = w.seating.first+x.Part-x.first, make([][]string, len(w.seating.units))
	p := plan{Explorer: x, Witness: w, bare: bare, outcome: Shown}
	if !p.gather() {
		return nil, Unsure
	}
	p.setWorld()
	for _, s := range p.settings {
		p.setVehicle(s)
	}
	if p.outcome != Shown {
		return nil, p.outcome
	}
	n := len(w.seating.seats)
	x.Steps -= 40 + 4*n + n*len(w.seating.units)
	if w.stage(Twin{Stock: x.Stock}) != nil {
		return nil, Unsure
	}
	return w, Shown
}

// gather finds the vehicle for each knob. It reports false if two knobs turn out to be one, and disagree.
func (p *plan) gather() bool {
	for _, knob := range p.touched() {
		s := setting{knob.Label.(Knob), p.seating.self, p.Values(knob), knob.Usual}
		if s.Kind >= Type {
			var present bool
			if s.index, present = p.seating.index(s.Place); !present {
				continue
			}
		}
		if other := p.find(s.Kind, s.index, s.Number); other == nil || s.Kind >= Supplied {
			p.settings = append(p.settings, s)
		} else if other.values = other.values.Intersect(s.values); len(other.values) == 0 {
			return false
		}
	}
	slices.SortStableFunc(p.settings, func(a, b setting) int { return int(a.Kind) - int(b.Kind) })
	return true
}

func isOfWholeVehicle(kind Kind) bool {
	return kind == Cargo || kind == Subtype || kind == Built || kind == Age || kind == Serviced || kind == Track
}

func (p *plan) find(kind Kind, index int, number uint32) *setting {
	for i := range p.settings {
		s := &p.settings[i]
		same := s.index == index || isOfWholeVehicle(kind) && p.seating.seats[s.index].unit == p.seating.seats[index].unit
		if s.Kind == kind && s.Number == number && same {
			return s
		}
	}
	return nil
}

// counter joins the bytes of a knob, and reports whether any is set. A knob that has no bytes is its own first.
func (p *plan) counter(kind Kind, index int) (value uint32, set bool) {
	for i := range uint32(4) {
		if s := p.find(kind, index, i); s != nil {
			value, set = value|s.value()<<(8*i), true
		}
	}
	return value, set
}

func (p *plan) setWorld() {
	of := func(kind Kind) uint32 {
		if value, set := p.counter(kind, p.seating.self); set {
			return value
		}
		return p.usual(Knob{Kind: kind})
	}
	state := &p.state
	if p.View = resolve.View(p.Values(p.term(View))[0].Low); p.View != resolve.OnMap {
		state.View = choose.ViewName(p.View)
	}
	state.Speed, state.Motion, state.Tick = uint(of(Speed)), uint(of(Motion)), uint(of(Tick))
	state.Loading, state.Reversed = of(Loading) != 0, of(Reversed) != 0
	if d := spriteset.Direction(of(Direction)); d != spriteset.West {
		state.Direction = d.String()
	}
	if first, second := of(FirstColour), of(SecondColour); first != p.usual(Knob{Kind: FirstColour}) || second != p.usual(Knob{Kind: SecondColour}) {
		state.Colours = colours(resolve.Colour(first), resolve.Colour(second))
	}
	if p.find(Year, p.seating.self, 0) != nil || p.find(Day, p.seating.self, 0) != nil {
		year := p.Values(p.term(Year)).Nearest(p.seating.newestYear())
		state.Year, state.Day = int(year), uint(dateOf(year, of(Day))-dateOf(year, 0))
	}
}

func (p *plan) today() uint32 {
	return uint32(resolve.DateOf(p.state.Year, time.January, 1)) + uint32(p.state.Day)
}

// add gives a detail to the vehicle of a setting, or to just its part.
func (p *plan) add(s setting, format string, args ...any) {
	at := p.seating.seats[s.index]
	detail := fmt.Sprintf(format, args...)
	if !isOfWholeVehicle(s.Kind) && len(p.seating.units[at.unit].Parts) > 1 {
		detail += fmt.Sprint("@", at.part+1)
	}
	if !slices.Contains(p.details[at.unit], detail) {
		p.details[at.unit] = append(p.details[at.unit], detail)
	}
}

var switchNames = map[Kind]string{Flipped: "flipped", Unloading: "unloading", Hidden: "hidden", Stopped: "stopped", Crashed: "crashed"}

func (p *plan) setVehicle(s setting) {
	switch value := s.value(); s.Kind {
	case Cargo, Subtype:
		p.refit(s)
	case Flipped, Unloading, Hidden, Stopped, Crashed:
		mirrored := s.Kind == Flipped && !p.Owns(s.Place) && p.seating.part(s.index).Mirrored
		if value != 0 && !mirrored {
			p.add(s, "%s", switchNames[s.Kind])
		}
	case Built:
		if year := s.values.Nearest(uint32(p.state.Year)); int(year) != p.state.Year {
			p.add(s, "built=%d", year)
		}
	case Serviced:
		if date := s.values.Nearest(p.today()); date < p.today() {
			p.add(s, "serviced=%d", p.today()-date)
		}
	case Random:
		random, _ := p.counter(Random, s.index)
		p.add(s, "random=%d", random)
	case Track:
		if value != s.usual || len(p.seating.units) > 1 {
			p.add(s, "track=%v", p.Stock.Catalog.Tracks(p.Unit.Type.Kind)[value].Label)
		}
	case Age, Movement, Turn, Rise:
		p.setNumber(s, value)
	default:
		if p.bare != nil {
			p.adjust(s, p.bare.Vehicle.Consist().Vehicle(s.index))
		}
	}
}

func (p *plan) setNumber(s setting, value uint32) {
	switch {
	case value == s.usual:
	case s.Kind == Age:
		p.add(s, "age=%d", value)
	case s.Kind == Movement:
		p.add(s, "movement=%d", value)
	case s.Kind == Turn:
		p.add(s, "turn=%d", int8(value<<5)>>5)
	default:
		p.add(s, "z=%d", int8(value))
	}
}

// refit names the cargo even where only the subtype matters, since the two are offered together.
func (p *plan) refit(s setting) {
	u, subtype := p.seating.units[p.seating.seats[s.index].unit], uint32(0)
	if wanted := p.find(Subtype, s.index, 0); wanted != nil {
		subtype = wanted.value()
	}
	cargoes := cargoSet(u.cargoes)
	if !p.Owns(s.Place) {
		cargoes = cargoSet(u.bought.Vehicle(p.seating.seats[s.index].part).Type().Cargoes())
	}
	if wanted := p.find(Cargo, s.index, 0); wanted != nil {
		cargoes = cargoes.Intersect(wanted.values)
	}
	if len(cargoes) == 0 {
		return
	}
	cargo := cargoes.Nearest(uint32(u.usualCargo()))
	for other := range cargoes.All() {
		if subtype > 0 && subtype >= u.subtypes()[cargo] && subtype < u.subtypes()[other] {
			cargo = other
		}
	}
	if p.add(s, "%v", p.Stock.Catalog.Cargo(resolve.CargoType(cargo)).Label); subtype != 0 {
		p.add(s, "subtype=%d", subtype)
	}
}

// adjust sets the knobs whose details depend on the vehicle as it is without them.
func (p *plan) adjust(s setting, v *resolve.Vehicle) {
	switch s.Kind {
	case Fill:
		if detail, ok := loadFor(s.values, uint64(v.Capacity())); !ok {
			p.outcome = min(p.outcome, p.misfitAt(s.Place))
		} else if detail != "" {
			p.add(s, "%s", detail)
		}
	case X:
		p.add(s, "x=%d", p.shift(s, v.Position().X))
	case Y:
		p.add(s, "y=%d", p.shift(s, v.Position().Y))
	case Prototype:
		if s.value() != 0 {
			modifiers, _ := p.bare.World.Read(v, cargoset.Input{Variable: varModifiers})
			p.add(s, "var%02X=%#x", uint16(varModifiers), modifiers|1<<prototypeBit)
		}
	case Supplied:
		p.supply(s, v)
	}
}

// shift returns the shortest move that gives a coordinate the bytes that are asked of it.
func (p *plan) shift(s setting, from int32) int {
	to, _ := p.counter(s.Kind, s.index)
	if p.find(s.Kind, s.index, 1) == nil {
		return int(int8(to - uint32(from)))
	}
	return int(int16(to - uint32(from)))
}

// supply sets a variable to what all the knobs for its bits come to.
func (p *plan) supply(s setting, v *resolve.Vehicle) {
	in := cargoset.Input{Variable: s.Input.Variable, Param: s.Input.Param}
	before, _ := p.bare.World.Read(v, in)
	value := before
	for _, part := range p.settings {
		if part.Kind == Supplied && part.index == s.index && part.Input.Variable == in.Variable && part.Input.Param == in.Param {
			value = value&^part.Input.Bits | part.value()<<bits.TrailingZeros32(part.Input.Bits)&part.Input.Bits
		}
	}
	switch {
	case value == before:
	case in.Variable.TakesParam():
		p.add(s, "var%02X/%X=%d", uint16(in.Variable), in.Param, value)
	default:
		p.add(s, "var%02X=%d", uint16(in.Variable), value)
	}
}

// loadFor returns the detail for a load that gives one of some Fills, as round a one as there is.
func loadFor(fills solve.Set, capacity uint64) (detail string, ok bool) {
	if fills.Has(0) || capacity == 0 {
		return "", fills.Has(0)
	}
	fits := func(load uint64) bool { return fills.Has(uint32(min((load*Full+capacity-1)/capacity, math.MaxUint32))) }
	for _, step := range []uint64{100, 50, 25, 10, 1} {
		for percent := step; percent <= 100; percent += step {
			if fits((capacity*percent + 99) / 100) {
				return fmt.Sprint(percent, "%"), true
			}
		}
	}
	for _, r := range fills {
		if load := uint64(r.Low-1)*capacity/Full + 1; fits(load) {
			return fmt.Sprint("load=", load), true
		}
	}
	return "", false
}
