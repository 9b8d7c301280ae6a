package tile

import (
	"fmt"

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

// Production returns the industry's state as a whole.
func (i BuiltIndustry) Production() Production {
	return Production{
		Level: uint8(i.get(feature.ProductionLevel, 0)), Counter: uint16(i.get(feature.ProductionCounter, 0)),
		LastYear: int(i.get(feature.LastProduced, 0)), Supplied: i.get(feature.WasSupplied, 0) != 0,
		Origin: uint8(i.get(feature.IndustryOrigin, 0)), Locks: uint8(i.get(feature.ProductionLocks, 0)),
	}
}

// SetProduction changes the industry's state as a whole.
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

// Inputs returns the cargoes that the industry takes, by slot. One that the game lacks is "".
func (i BuiltIndustry) Inputs() []Input {
	all := make([]Input, i.slots(feature.InputLabel))
	for slot := range all {
		_, cargo := i.cargoIn(feature.InputLabel, slot)
		all[slot] = Input{cargo, uint16(i.get(feature.InputWaiting, slot)), resolve.Date(i.get(feature.InputAccepted, slot))}
	}
	return all
}

// Outputs returns the cargoes that the industry makes, by slot.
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

// SetInput changes one of the industry's 16 slots for cargo that it takes.
func (i BuiltIndustry) SetInput(slot int, in Input) error {
	if err := i.checkSlot(slot, in.Cargo); err != nil {
		return err
	}
	i.put(feature.InputLabel, slot, in.Cargo.Uint32())
	i.put(feature.InputWaiting, slot, uint32(in.Waiting))
	i.put(feature.InputAccepted, slot, uint32(game.NearestDate(in.LastAccepted)))
	return nil
}

// SetOutput changes one of the industry's 16 slots for cargo that it makes.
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

// Stored returns one of the permanent registers that the industry's set keeps there.
func (i BuiltIndustry) Stored(register uint8) int32 {
	return int32(i.get(feature.BuildingStored, int(register)))
}

// SetStored writes one of the industry's permanent registers, as its set's production would.
func (i BuiltIndustry) SetStored(register uint8, value int32) {
	i.put(feature.BuildingStored, int(register), uint32(value))
}

// Receive tells the industry that cargo has been brought, which may re-roll its random bits and start its animation.
func (i BuiltIndustry) Receive() {
	if i.entry.kind == KindIndustry {
		i.put(feature.WasSupplied, 0, 1)
		i.town.m.triggerWholeIndustry(i.Building, rerollOnReceiving, industryReceives)
	}
}

// Send tells the industry that some of its cargo has gone to a station, which may start its animation.
func (i BuiltIndustry) Send() {
	if i.entry.kind == KindIndustry {
		i.town.m.signalAll(i.Building, industrySends, 0)
	}
}

// Text returns what its set says of the industry today. It may be empty, or have several lines.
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
