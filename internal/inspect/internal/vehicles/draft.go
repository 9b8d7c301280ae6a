package vehicles

import (
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/resolve"
)

// draft writes the values of knobs as the Settings of a witness's State.
type draft struct {
	*builder
	witness *witness
	// bare is the same state without what [builder.needsBare], once that has been built.
	bare    *witness
	choices []choice
	outcome subject.Outcome
}

// choice is the values left to one knob of one vehicle of the train.
type choice struct {
	knob
	index  int
	values solve.Set
	usual  uint32
}

func (c choice) value() uint32 { return c.values.Nearest(c.usual) }

func (d *draft) write() {
	if !d.gather() {
		d.outcome = subject.Unsure
		return
	}
	d.setDate()
	for _, c := range d.choices {
		if c.Quantity.Owner == feature.Shared || c.Quantity == feature.Direction {
			d.setWhole(c)
		} else {
			d.setVehicle(c)
		}
	}
}

// gather finds the vehicle for each knob. It reports false if two knobs turn out to be one, and disagree.
func (d *draft) gather() bool {
	w := d.witness
	for _, term := range d.x.Knobs() {
		k := labelOf(term)
		w.turns = w.turns || k.turns()
		i, present := w.train.Index(k.Place, w.self)
		if !present || k.class != setting && k.Quantity != feature.Image {
			continue
		}
		c := choice{k, i, d.x.Values(term), d.Usual(term)}
		other := d.find(k.Quantity, i, k.digit)
		if other == nil || k.Field != nil || other.version != k.version {
			d.choices = append(d.choices, c)
			continue
		}
		other.values = other.values.Intersect(c.values)
		if len(other.values) == 0 {
			return false
		}
	}
	slices.SortStableFunc(d.choices, func(a, b choice) int { return rank(a.knob) - rank(b.knob) })
	return true
}

func (d *draft) find(q *feature.Quantity, index int, digit uint8) *choice {
	members := d.witness.train.Members
	for i := range d.choices {
		c := &d.choices[i]
		if c.Quantity != q || c.digit != digit {
			continue
		}
		if c.index == index || q.Owner == feature.Shared || slices.Contains(ofWholeVehicle, q) && members[c.index].Unit == members[index].Unit {
			return c
		}
	}
	return nil
}

// whole joins the bytes of a counter. Any other knob is its own first byte.
func (d *draft) whole(c choice) (value uint32) {
	for digit := range max(counters[c.Quantity], 1) {
		if c := d.find(c.Quantity, c.index, digit); c != nil {
			value |= c.value() << (8 * digit)
		}
	}
	return value
}

func (d *draft) setDate() {
	day := d.find(feature.Day, 0, 0)
	if day == nil && d.find(feature.Year, 0, 0) == nil {
		return
	}
	s := &d.witness.state
	year := d.x.Values(d.Knob(feature.Year)).Nearest(d.witness.train.Year())
	s.Set(feature.Year, year)
	if day != nil {
		s.Set(feature.DayOfYear, feature.DateOf.Apply(year, day.value())-feature.DateOf.Apply(year, 0))
	}
}

func (d *draft) setWhole(c choice) {
	if q := c.Quantity; state.OfWhole(q) && q != feature.Year && d.whole(c) != state.Default(q) {
		d.witness.state.Set(q, d.whole(c))
	}
}

// add gives a Setting to the vehicle of a choice, or to just its part.
func (d *draft) add(c choice, s state.Setting) {
	at := d.witness.train.Members[c.index]
	if !slices.Contains(ofWholeVehicle, c.Quantity) && len(d.witness.train.Units[at.Unit].Parts) > 1 {
		s.Part = at.Part + 1
	}
	if v := &d.witness.state.Vehicles[at.Unit]; !slices.Contains(v.Settings, s) {
		v.Settings = append(v.Settings, s)
	}
}

func (d *draft) set(c choice, q *feature.Quantity, value uint32) {
	d.add(c, state.Setting{Quantity: q, Value: value})
}

func (d *draft) setVehicle(c choice) {
	today := d.witness.state.Date(d.stock.Catalog)
	switch q := c.Quantity; {
	case state.IsRefit(q):
		d.refit(c)
	case q == feature.Image:
		d.flip(c)
	case q == feature.Built:
		if year := c.values.Nearest(uint32(today.Year())); int(year) != today.Year() {
			d.set(c, q, year)
		}
	case q == feature.Serviced:
		if date := c.values.Nearest(uint32(today)); date < uint32(today) {
			d.set(c, state.SinceService, uint32(today)-date)
		}
	case q == feature.OffsetZ && c.value() != 0:
		d.set(c, state.MoveZ, uint32(int8(c.value())))
	case q == feature.Fill, q == feature.Supplied, moves[q] != nil:
		if d.bare != nil {
			d.adjust(c, d.bare.consist.Vehicle(c.index))
		}
	case !state.OfVehicle(q):
	case q == feature.Random, c.value() != c.usual, q == feature.Track && len(d.witness.train.Units) > 1:
		d.set(c, q, d.whole(c))
	}
}

func (d *draft) flip(c choice) {
	at := d.witness.train.Members[c.index]
	u := d.witness.train.Units[at.Unit]
	flipped := !c.values.Has(d.images(c.version, u, at.Part)[0])
	if flipped || d.stock.mayBeBuiltFlipped(u) {
		d.set(c, state.Flipped, bit(flipped))
	}
}

// refit names the cargo even where only the subtype matters, since the two are offered together.
func (d *draft) refit(c choice) {
	at := d.witness.train.Members[c.index]
	u, subtype := d.witness.train.Units[at.Unit], uint32(0)
	if wanted := d.find(feature.Subtype, c.index, 0); wanted != nil {
		subtype = wanted.value()
	}
	cargoes := cargoSet(u.Cargoes)
	if !c.own {
		cargoes = cargoSet(u.PartType(at.Part).Cargoes())
	}
	if cargoes.Count() == 1 && subtype == 0 && u.Cargoes == 1<<u.UsualCargo() {
		return
	}
	if wanted := d.find(feature.CargoSlot, c.index, 0); wanted != nil {
		cargoes = cargoes.Intersect(wanted.values)
	}
	if len(cargoes) == 0 {
		return
	}
	d.set(c, feature.CargoSlot, cargoes.Nearest(uint32(u.UsualCargo())))
	if subtype != 0 {
		d.set(c, feature.Subtype, subtype)
	}
}

// adjust sets the knobs whose Settings depend on the vehicle as it is without them.
func (d *draft) adjust(c choice, v *resolve.Vehicle) {
	switch q := c.Quantity; q {
	case feature.Fill:
		load, ok := loadFor(c.values, uint64(v.Capacity()))
		if !ok {
			d.outcome = min(d.outcome, d.fails(c.Place == d.self()))
		} else if load.Value != 0 {
			d.add(c, load)
		}
	case feature.Supplied:
		d.supply(c, v)
	default:
		// This is the shortest move that gives a coordinate the bytes that are asked of it.
		distance := d.whole(c) - d.read(subject.Before, v, feature.Input{Quantity: q})
		if d.find(q, c.index, 1) == nil {
			distance = uint32(int8(distance))
		}
		d.set(c, moves[q], uint32(int16(distance)))
	}
}

// supply sets a variable to what all the knobs for its Fields come to.
func (d *draft) supply(c choice, v *resolve.Vehicle) {
	before := d.variable(v, c.knob)
	value := before
	for _, other := range d.choices {
		if f := other.Field; other.Quantity == feature.Supplied && other.index == c.index && f.Variable == c.Field.Variable && other.Param == c.Param {
			value = value&^f.Bits | other.value()<<f.Shift&f.Bits
		}
	}
	if value != before {
		d.add(c, state.Setting{Quantity: feature.Supplied, Value: value, Variable: c.Field.Variable.Number, Param: c.Param})
	}
}

// loadFor returns a load that gives one of some Fills, as round a one as there is.
func loadFor(fills solve.Set, capacity uint64) (state.Setting, bool) {
	if fills.Has(0) || capacity == 0 {
		return state.Setting{}, fills.Has(0)
	}
	fits := func(load uint64) bool {
		return load <= capacity && fills.Has(uint32((load*feature.Full+capacity-1)/capacity))
	}
	for _, step := range []uint64{100, 50, 25, 10, 1} {
		for percent := step; percent <= 100; percent += step {
			if fits((capacity*percent + 99) / 100) {
				return state.Setting{Quantity: state.Percent, Value: uint32(percent)}, true
			}
		}
	}
	for _, r := range fills {
		if load := uint64(r.Low-1)*capacity/feature.Full + 1; fits(load) {
			return state.Setting{Quantity: feature.Load, Value: uint32(load)}, true
		}
	}
	return state.Setting{}, false
}
