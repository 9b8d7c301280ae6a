package tile

import (
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// BuiltIndustry has what sets can know of an industry's economy, which the host runs.
// Any other Building has no cargoes, and takes no notice of events.
type BuiltIndustry struct{ *Building }

// Production is the state of an industry as a whole.
type Production struct {
	// Level is from 4 to 128, and 16 is usual.
	Level uint8
	// Counter goes down by one in each of the game's ticks.
	Counter uint16
	// LastYear is the latest in which it made anything.
	LastYear int
	// Supplied is set once any cargo has been brought to it.
	Supplied bool
	// Origin is 1 if it was built in play, 2 with the map and 3 in the editor.
	Origin uint8
	// Locks has a game script's bans: on decreasing, increasing and closing.
	Locks uint8
}

// Input is a cargo that an industry takes.
type Input struct {
	Cargo        resolve.Label
	Waiting      uint16
	LastAccepted resolve.Date
}

// Output is a cargo that an industry makes.
type Output struct {
	Cargo   resolve.Label
	Waiting uint16
	// Rate is how much it makes in 256 ticks.
	Rate uint8
	// Made and Moved are for this month, and then for the last.
	Made, Moved [2]uint16
}

func (i BuiltIndustry) get(q *feature.Quantity, slot int) uint32 {
	return i.values.get(q, 0, uint16(slot))
}

func (i BuiltIndustry) put(q *feature.Quantity, slot int, value uint32) {
	i.set(q, 0, uint16(slot), value)
}

// Production returns its state as a whole.
func (i BuiltIndustry) Production() Production {
	return Production{
		Level: uint8(i.get(feature.ProductionLevel, 0)), Counter: uint16(i.get(feature.ProductionCounter, 0)),
		LastYear: int(i.get(feature.LastProduced, 0)), Supplied: i.get(feature.WasSupplied, 0) != 0,
		Origin: uint8(i.get(feature.IndustryOrigin, 0)), Locks: uint8(i.get(feature.ProductionLocks, 0)),
	}
}

// SetProduction changes it.
func (i BuiltIndustry) SetProduction(p Production) {
	i.put(feature.ProductionLevel, 0, uint32(p.Level))
	i.put(feature.ProductionCounter, 0, uint32(p.Counter))
	i.put(feature.LastProduced, 0, uint32(min(max(p.LastYear, 0), game.MaxYear)))
	i.put(feature.WasSupplied, 0, feature.Bit(p.Supplied))
	i.put(feature.IndustryOrigin, 0, uint32(p.Origin))
	i.put(feature.ProductionLocks, 0, uint32(p.Locks))
}

// cargoIn returns the cargo of a slot, or "". q is [feature.InputLabel] or [feature.OutputLabel].
func (i BuiltIndustry) cargoIn(q *feature.Quantity, slot int) (resolve.CargoType, resolve.Label) {
	if label := i.get(q, slot); label != 0 {
		for number, cargo := range i.town.m.catalog.game.Cargoes() {
			if cargo.Label.Uint32() == label {
				return number, cargo.Label
			}
		}
	}
	return noCargo, ""
}

// slots counts them up to the last that has a cargo.
func (i BuiltIndustry) slots(q *feature.Quantity) int {
	n := feature.IndustrySlots
	for n > 0 && i.get(q, n-1) == 0 {
		n--
	}
	return n
}

// Inputs returns the cargoes that it takes, by slot. One that the game lacks is "".
func (i BuiltIndustry) Inputs() []Input {
	all := make([]Input, i.slots(feature.InputLabel))
	for slot := range all {
		_, cargo := i.cargoIn(feature.InputLabel, slot)
		all[slot] = Input{cargo, uint16(i.get(feature.InputWaiting, slot)), resolve.Date(i.get(feature.InputAccepted, slot))}
	}
	return all
}

// Outputs returns those that it makes.
func (i BuiltIndustry) Outputs() []Output {
	all := make([]Output, i.slots(feature.OutputLabel))
	for slot := range all {
		o := &all[slot]
		_, o.Cargo = i.cargoIn(feature.OutputLabel, slot)
		o.Waiting, o.Rate = uint16(i.get(feature.OutputWaiting, slot)), uint8(i.get(feature.OutputRate, slot))
		for month := range o.Made {
			o.Made[month], o.Moved[month] = uint16(i.get(feature.OutputMade[month], slot)), uint16(i.get(feature.OutputMoved[month], slot))
		}
	}
	return all
}

func (i BuiltIndustry) checkSlot(slot int, cargo resolve.Label) error {
	if _, known := i.town.m.catalog.game.FindCargo(cargo); !known && cargo != "" {
		return fmt.Errorf("the game has no cargo %v", cargo)
	}
	if slot < 0 || slot >= feature.IndustrySlots {
		return fmt.Errorf("an industry has no slot %d: it has %d, from 0", slot, feature.IndustrySlots)
	}
	return nil
}

// SetInput changes one of its Inputs.
func (i BuiltIndustry) SetInput(slot int, in Input) error {
	if err := i.checkSlot(slot, in.Cargo); err != nil {
		return err
	}
	i.put(feature.InputLabel, slot, in.Cargo.Uint32())
	i.put(feature.InputWaiting, slot, uint32(in.Waiting))
	i.put(feature.InputAccepted, slot, uint32(game.NearestDate(in.LastAccepted)))
	return nil
}

// SetOutput changes one of its Outputs.
func (i BuiltIndustry) SetOutput(slot int, o Output) error {
	if err := i.checkSlot(slot, o.Cargo); err != nil {
		return err
	}
	i.put(feature.OutputLabel, slot, o.Cargo.Uint32())
	i.put(feature.OutputWaiting, slot, uint32(o.Waiting))
	i.put(feature.OutputRate, slot, uint32(o.Rate))
	for month := range o.Made {
		i.put(feature.OutputMade[month], slot, uint32(o.Made[month]))
		i.put(feature.OutputMoved[month], slot, uint32(o.Moved[month]))
	}
	return nil
}

// Stored returns one of the permanent registers that its set keeps there.
func (i BuiltIndustry) Stored(register uint8) int32 {
	return int32(i.get(feature.BuildingStored, int(register)))
}

// SetStored writes one, as its set's production would.
func (i BuiltIndustry) SetStored(register uint8, value int32) {
	i.put(feature.BuildingStored, int(register), uint32(value))
}

// Receive tells it that cargo has been brought, which may re-roll its random bits and start its animation.
func (i BuiltIndustry) Receive() {
	if i.entry.kind == KindIndustry {
		i.put(feature.WasSupplied, 0, 1)
		i.town.m.tellIndustry(i.Building, rerollOnReceiving, industryReceives)
	}
}

// Send tells it that some of its cargo has gone to a station, which may start its animation.
func (i BuiltIndustry) Send() {
	if i.entry.kind == KindIndustry {
		i.town.m.signalAll(i.Building, industrySends, 0)
	}
}

// Text returns what its set says of it today. It may be empty, or have several lines.
func (i BuiltIndustry) Text() string {
	if i.entry.kind != KindIndustry {
		return ""
	}
	return i.about(0).text(feature.IndustryText, 0)
}

// about makes the industry itself the subject.
func (i BuiltIndustry) about(shape uint16) *subject {
	s := i.town.m.subject.plan(i.entry, i.Building, i.north.point())
	s.self.flags &^= isUnbuilt
	s.self.shape = shape
	return s
}

func (i BuiltIndustry) run(callback feature.TileCallback, param1, param2 uint32) cargoset.Answer {
	return i.about(wholeIndustry).run(callback, param1, param2, noSlot)
}

// open gives an industry that has no tiles yet its first state, in the order of the game's DoCreateNewIndustry.
// One that is established has a month's production behind it.
func (i BuiltIndustry) open(established bool) {
	const lowestLevel, highestLevel, turnsInMonth = 4, 128, 8
	m, spec := i.town.m, i.entry.industry()
	i.setCargoes(feature.InputLabel, spec.Inputs)
	i.setCargoes(feature.OutputLabel, spec.Outputs)
	const ownEconomy = feature.IndustryProduces | feature.IndustryChangesLevel
	varies := i.entry.Callbacks&ownEconomy == 0 && !i.entry.answers(feature.IndustryFirstLevel)
	i.setRates(func(rate uint32) uint32 {
		if varies {
			return (m.randomBits()>>24 + 128) * rate >> 8
		}
		return rate
	})
	random := uint16(m.randomBits())
	i.colour = uint8(random & 0xF)
	i.put(feature.ProductionCounter, 0, uint32(random>>4))
	i.put(feature.LastProduced, 0, m.game.Today.Year)

	if level := uint32(i.run(feature.IndustryFirstLevel, 0, m.randomBits())); level >= lowestLevel && level <= highestLevel {
		usual := feature.ProductionLevel.Default
		i.put(feature.ProductionLevel, 0, level)
		i.setRates(func(rate uint32) uint32 { return (rate*level + usual - 1) / usual })
	}
	if colour := i.run(feature.IndustryColour, 0, 0); colour != cargoset.Failed {
		i.colour = uint8(colour & 0xF)
	}
	i.chooseCargoes(feature.IndustryInputs, feature.InputLabel, spec.Inputs, 3)
	if i.chooseCargoes(feature.IndustryOutputs, feature.OutputLabel, spec.Outputs, 2) {
		for slot := range feature.IndustrySlots {
			i.put(feature.OutputRate, slot, 0)
		}
	}
	for slot := 0; established && slot < feature.IndustrySlots; slot++ {
		i.put(feature.OutputMade[1], slot, turnsInMonth*i.get(feature.OutputRate, slot))
	}
}

func (i BuiltIndustry) setCargoes(q *feature.Quantity, cargoes []resolve.Label) {
	for slot := range feature.IndustrySlots {
		var label uint32
		if slot < len(cargoes) && i.checkSlot(slot, cargoes[slot]) == nil {
			label = cargoes[slot].Uint32()
		}
		i.put(q, slot, label)
	}
}

func (i BuiltIndustry) setRates(scaled func(rate uint32) uint32) {
	rates := i.entry.industry().Rates
	for slot, rate := range rates[:min(len(rates), i.slots(feature.OutputLabel))] {
		i.put(feature.OutputRate, slot, scaled(uint32(rate)))
	}
}

// chooseCargoes lets a callback choose up to so many of those offered, and reports whether it was asked.
func (i BuiltIndustry) chooseCargoes(callback feature.TileCallback, q *feature.Quantity, offered []resolve.Label, most int) bool {
	const endOfList = 0xFF
	e := i.entry
	if !e.answers(callback) {
		return false
	}
	if e.industry().Flags&IndustryManyCargoes != 0 {
		most = feature.IndustrySlots
	}
	var chosen []resolve.Label
	for len(chosen) < most {
		i.setCargoes(q, chosen)
		answer := i.run(callback, uint32(len(chosen)), 0)
		if uint8(answer) == endOfList || answer > endOfList && !e.set.OldFormat {
			break
		}
		cargo := i.town.m.catalog.cargoOf(e, uint32(uint8(answer)))
		isGap := cargo == "" && most < feature.IndustrySlots
		if !isGap && (cargo != "" && !slices.Contains(offered, cargo) || slices.Contains(chosen, cargo)) {
			break
		}
		chosen = append(chosen, cargo)
	}
	i.setCargoes(q, chosen)
	return true
}
