package crosscheck

import (
	"math/rand/v2"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file makes random trains.

func (v *vehicle) start(rng *rand.Rand) state {
	t := &train{vehicle: v, Contrived: oneIn(rng, 3), Units: []unit{{Model: v.model}}}
	if v.model.kind == resolve.Train {
		c := change{train: t, rng: rng}
		if v.typeOf(v.model).Wagon || oneIn(rng, 3) {
			c.insert(0, unit{Model: c.engine()})
		}
		for range rng.IntN(4) {
			c.insert(1+rng.IntN(len(t.Units)), unit{Model: c.companion()})
		}
	}
	for _, u := range t.Units {
		t.Year = max(t.Year, v.typeOf(u.Model).Introduced.Year()+1+rng.IntN(60))
	}
	var s state = t
	for range rng.IntN(12) {
		s = s.vary(rng, hint{variable: cargoset.VarRegister, value: rng.Uint32() >> rng.IntN(32)})
	}
	return s
}

func (v *vehicle) typeOf(m model) *resolve.VehicleType {
	id, _ := m.in(v.catalog)
	return v.catalog.VehicleType(id)
}

func (t *train) vary(rng *rand.Rand, h hint) state {
	next := *t
	next.Units = slices.Clone(t.Units)
	c := change{train: &next, rng: rng, hint: h, unit: &next.Units[t.Subject]}
	const ofNeighbour = 0x61
	switch {
	case h.variable == ofNeighbour:
		c.variable, c.unit = cargoset.Variable(h.param), &next.Units[rng.IntN(len(t.Units))]
	case oneIn(rng, 5):
		c.unit = &next.Units[rng.IntN(len(t.Units))]
	case h.scope == cargoset.Parent:
		c.unit = &next.Units[0]
	}
	suited := slices.DeleteFunc(slices.Clone(variations), func(v variation) bool { return !slices.Contains(v.variables, c.variable) })
	if len(suited) == 0 || oneIn(rng, 8) {
		suited = variations
	}
	if v := pick(rng, suited); t.Contrived || !v.contrived {
		v.apply(c)
	}
	for i := range next.Units {
		next.Units[i].Age = min(next.Units[i].Age, int(next.today()))
	}
	return &next
}

// change is one step away from a train. Its unit is the one that the hint is about.
type change struct {
	*train
	hint
	rng  *rand.Rand
	unit *unit
}

// variation is one way to change a train, with the variables that it may bear on.
type variation struct {
	variables []cargoset.Variable
	contrived bool
	apply     func(change)
}

func on(variables ...cargoset.Variable) []cargoset.Variable { return variables }

const daysTo1920 = 701_265

var variations = []variation{
	{on(0x01, 0x24), false, func(c change) { c.Year = c.year() }},
	{on(0x00, 0x23), false, change.redate},
	{on(0x02), false, func(c change) { c.Day = c.rng.IntN(365) }},
	{on(0x0A), false, func(c change) { c.Tick = uint16(c.bits()) }},
	{on(0x43), false, change.repaint},
	{on(0xB4, 0xB5), false, func(c change) { c.Speed = uint16(c.value) }},
	{on(0x46), false, func(c change) { c.Motion = c.bits() }},
	{on(cargoset.VarStage, 0x8A), false, func(c change) { c.Loading = !c.Loading }},
	{on(0xFE, 0xFF), false, func(c change) { c.Reversed = !c.Reversed }},

	{on(0x40, 0x41, 0x60, 0xDA), false, change.lengthen},
	{on(0x40, 0x41, 0x42, 0x60, 0x64), false, change.shorten},
	{on(0x40, 0x41, 0x42, 0x60, 0x64, 0xC6), false, change.couple},
	{on(0x25, 0x42, 0xC6, 0x7A), false, change.replace},

	{on(0x49, 0xC4), false, change.rebuild},
	{on(0xC0, 0xC1), false, func(c change) { c.unit.Age = int(uint16(c.bits())) }},
	{on(0x4B, 0x92), false, func(c change) { c.unit.Unserviced = c.rng.IntN(c.unit.Age + 1) }},
	{on(0x42, 0x47, 0xB9, 0xBA), false, change.refit},
	{on(0x42, 0xF2), false, change.restyle},
	{on(cargoset.VarStage, 0xBC), false, func(c change) { c.unit.Fill = oneOf(c.rng, 0, 0xFF, uint8(c.rng.Uint32())) }},
	{on(cargoset.VarRandom, 0xFA), false, change.reroll},
	{on(0x45, 0x62), false, func(c change) { c.unit.Bend = c.rng.IntN(3) - 1 }},
	{on(0x62, 0x9E), false, func(c change) { c.unit.Rise = c.rng.IntN(5) - 2 }},
	{on(0xC8), false, func(c change) { c.unit.Flipped = !c.unit.Flipped }},
	{on(0xE2, 0xE6), false, change.move},
	{on(0x4A, 0x63, 0x65, 0xFE), false, change.retrack},

	{on(0xB2, 0x62), true, func(c change) { c.unit.Hidden = !c.unit.Hidden }},
	{on(0xB2), true, func(c change) { c.unit.Stopped = !c.unit.Stopped }},
	{on(0xB2), true, func(c change) { c.unit.Crashed = !c.unit.Crashed }},
	{on(0xFE), true, func(c change) { c.unit.Unloading = !c.unit.Unloading }},
	{hosted, true, change.supply},
}

// hosted are some of the variables that only a running game knows.
var hosted = on(0x8C, 0x97, 0xBF, 0xC5, 0xC9, 0xCA, 0xCB, 0xCE, 0xD2, 0xDC)

// bits returns the hinted value in its place, with random bits below it.
func (c change) bits() uint32 { return c.value<<c.shift | c.rng.Uint32N(1<<c.shift) }

// year takes a small value as counting from 1920, as the older variables do.
func (c change) year() int {
	switch {
	case c.value <= 0xFF:
		return 1920 + int(c.value)
	case c.value <= 3000:
		return int(c.value)
	}
	return 1800 + c.rng.IntN(400)
}

func (c change) redate() {
	date := resolve.Date(c.value % (2 * daysTo1920))
	if c.variable == 0x00 {
		date += daysTo1920
	}
	c.Year, c.Day = date.Year(), date.Time().YearDay()-1
}

func (c change) rebuild() {
	built := c.year()
	c.Year = max(c.Year, built)
	c.unit.Age = int(c.today() - resolve.DateOf(built, 1, 1))
}

func (c change) repaint() {
	colour := func() resolve.Colour { return resolve.Colour(oneOf(c.rng, c.value, c.rng.Uint32()) % 16) }
	c.Livery = resolve.Livery{Company: uint8(c.value % 15), First: colour(), Second: colour()}
}

func (c change) reroll() {
	c.unit.Random = uint16(oneOf(c.rng, c.value, c.rng.Uint32()))
	c.unit.RandomStep = uint16(oneOf(c.rng, 0, c.rng.Uint32()))
}

func (c change) refit() {
	if cargoes := slices.Collect(c.cargoes().All()); len(cargoes) > 0 {
		cargo := pick(c.rng, cargoes)
		c.unit.Cargo, c.unit.Subtype = &cargo, 0
	}
}

// cargoes returns those that the unit may be able to carry.
func (c change) cargoes() resolve.CargoMask {
	all := c.typeOf(c.unit.Model).Cargoes()
	if c.unit.Model == c.model {
		for _, part := range c.parts {
			all |= c.typeOf(part).Cargoes()
		}
	}
	return all
}

func (c change) restyle() {
	if c.unit.Cargo == nil {
		c.refit()
	}
	c.unit.Subtype = uint8(oneOf(c.rng, c.value, c.value, c.rng.Uint32N(4)))
}

func (c change) move() {
	movement := resolve.Movement(c.value)
	if c.Contrived || c.model.kind == resolve.Aircraft && resolve.AtTerminal <= movement && movement <= resolve.Braking {
		c.unit.Movement = &movement
	}
}

func (c change) retrack() {
	if tracks := c.catalog.Tracks(c.model.kind); c.model.kind.OnGround() && len(tracks) > 0 {
		track := resolve.TrackID(c.rng.IntN(len(tracks)))
		c.Track = oneOf(c.rng, &track, &track, nil)
	}
}

func (c change) supply() {
	if slices.Contains(hosted, c.variable) {
		c.unit.Variable, c.unit.Value = c.variable, c.bits()&0xFF
	}
}

func (c change) engine() model {
	if len(c.overriders) > 0 && !oneIn(c.rng, 3) {
		return pick(c.rng, c.overriders)
	}
	if len(c.engines) == 0 {
		return c.model
	}
	return pick(c.rng, c.engines)
}

// companion prefers a vehicle whose number is in the hint.
func (c change) companion() model {
	named := slices.IndexFunc(c.stock, func(m model) bool {
		return c.variable == 0x60 && uint32(m.id) == c.param || c.variable == 0xC6 && uint32(m.id) == c.value
	})
	if named >= 0 {
		return c.stock[named]
	}
	return oneOf(c.rng, c.model, c.engine(), pick(c.rng, c.stock))
}

func (c change) insert(at int, u unit) {
	const mostUnits = 24
	if c.model.kind != resolve.Train || len(c.Units) == mostUnits {
		return
	}
	c.Units = slices.Insert(c.Units, at, u)
	if at <= c.Subject {
		c.Subject++
	}
}

func (c change) couple() {
	if c.model.kind == resolve.Train {
		c.insert(c.rng.IntN(len(c.Units)+1), unit{Model: c.companion()})
	}
}

// lengthen adds copies of the subject, until about as many as the hint says are ahead of it or behind it.
func (c change) lengthen() {
	at, there := max(c.Subject, 1), c.Subject
	if c.shift > 0 {
		at, there = c.Subject+1, len(c.Units)-1-c.Subject
	}
	for range max(int(c.value%20)-there, 1) {
		c.insert(at, c.Units[c.Subject])
	}
	if c.shift == 0 && c.Subject == 0 {
		c.Subject = c.rng.IntN(len(c.Units))
		if c.Units[c.Subject].Model != c.model {
			c.Subject = 0
		}
	}
}

func (c change) shorten() {
	at := c.rng.IntN(len(c.Units))
	if at == c.Subject {
		return
	}
	c.Units = slices.Delete(c.Units, at, at+1)
	if at < c.Subject {
		c.Subject--
	}
}

func (c change) replace() {
	if c.unit == &c.Units[c.Subject] {
		c.couple()
		return
	}
	*c.unit = unit{Model: c.companion()}
}
