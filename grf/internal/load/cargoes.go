package load

import (
	"cmp"
	"slices"

	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/grf/internal/text"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

const noCargo = override.NoCargo

// cargo is a slot, and the strings that name its cargo.
type cargo struct {
	resolve.Cargo
	slot  int
	texts text.Cargo
}

type cargoes struct {
	slots [game.MaxCargoes]cargo
	// bySlot and byBit are the climate's own labels. From version 15 they stand
	// in for the table of a set that has none.
	bySlot [builtin.CargoSlots]resolve.Label
	byBit  [32]resolve.Label
	// index is made when first needed after a change.
	index map[resolve.Label]resolve.CargoType
}

func (c *cargoes) reset(s resolve.Settings, texts *text.Table) {
	c.bySlot = builtin.CargoLabels(s.Climate)
	for i := range c.slots {
		c.slots[i] = cargo{Cargo: resolve.Cargo{Unused: true, Bit: 0xFF, Freight: i < builtin.CargoSlots}, slot: i}
	}
	for i, label := range c.bySlot {
		if label != "" {
			c.slots[i].Cargo, c.slots[i].texts = builtin.Cargo(label, s.Version), texts.GameCargo(label)
			c.byBit[c.slots[i].Bit] = label
		}
	}
}

// byLabel returns the first cargo in use with a label, or noCargo.
func (c *cargoes) byLabel(label resolve.Label) resolve.CargoType {
	if c.index == nil {
		c.index = make(map[resolve.Label]resolve.CargoType, builtin.CargoSlots)
		for i := len(c.slots) - 1; i >= 0; i-- {
			if s := &c.slots[i]; !s.Unused && s.Label != "" && s.Label != noLabel {
				c.index[s.Label] = resolve.CargoType(i)
			}
		}
	}
	if slot, ok := c.index[label]; ok {
		return slot
	}
	return noCargo
}

func (c *cargoes) inTable(table []resolve.Label, number uint8) resolve.CargoType {
	if int(number) >= len(table) {
		return noCargo
	}
	return c.byLabel(table[number])
}

// where returns the cargoes in use that pass a test.
func (c *cargoes) where(test func(*cargo) bool) (mask resolve.CargoMask) {
	for i := range c.slots {
		if s := &c.slots[i]; !s.Unused && test(s) {
			mask |= 1 << i
		}
	}
	return mask
}

// maskOf returns the set of one cargo, which is empty for noCargo.
func maskOf(cargo resolve.CargoType) resolve.CargoMask { return 1 << cargo }

// firstOf returns the lowest cargo of a set, or noCargo.
func firstOf(mask resolve.CargoMask) resolve.CargoType {
	for cargo := range mask.All() {
		return cargo
	}
	return noCargo
}

// cargoTable returns a file's table, or the one that version 15's GetCargoTranslationTable gives a file without.
func (l *loader) cargoTable(f *file) []resolve.Label {
	switch {
	case len(f.cargoTable) > 0:
		return f.cargoTable
	case f.env.Format < 7:
		return l.cargoes.bySlot[:]
	}
	return l.cargoes.byBit[:]
}

// cargoByBit translates a number that is a cargo bit unless the file has a table.
func (l *loader) cargoByBit(number uint8) resolve.CargoType {
	switch f := l.file; {
	case len(f.cargoTable) > 0:
		return l.cargoes.inTable(f.cargoTable, number)
	case l.Version >= resolve.Version15:
		return l.cargoes.inTable(l.cargoes.byBit[:], number)
	}
	return firstOf(l.cargoes.where(func(c *cargo) bool { return c.Bit == number }))
}

// cargoBySlot translates a number that is a slot before GRF version 7, and as for cargoByBit since.
func (l *loader) cargoBySlot(number uint8) resolve.CargoType {
	switch {
	case l.file.env.Format >= 7, l.file.madeTable:
		return l.cargoByBit(number)
	case l.Version >= resolve.Version15:
		return l.cargoes.inTable(l.cargoes.bySlot[:], number)
	}
	return rawSlot(number)
}

func rawSlot(number uint8) resolve.CargoType {
	if number >= game.MaxCargoes {
		return noCargo
	}
	return resolve.CargoType(number)
}

// labelOf returns that of the cargo which the current file knows by a number, or "".
func (l *loader) labelOf(number uint8) resolve.Label {
	if slot := l.cargoBySlot(number); slot != noCargo {
		return l.cargoes.slots[slot].Label
	}
	return ""
}

// cargoLabels returns the cargo for each number that the current file's variables take.
func (l *loader) cargoLabels() []resolve.Label {
	labels := make([]resolve.Label, min(max(len(l.file.cargoTable), game.MaxCargoes), 0x100))
	for number := range labels {
		labels[number] = l.labelOf(uint8(number))
	}
	return labels
}

// cargoNumbers returns the number by which a file knows the cargo in each slot.
func (l *loader) cargoNumbers(f *file) []uint8 {
	numbers, table := make([]uint8, game.MaxCargoes), l.cargoTable(f)
	for i := range numbers {
		switch c := &l.cargoes.slots[i]; {
		case c.Unused:
			numbers[i] = 0xFF
		case len(f.cargoTable) == 0 && l.Version < resolve.Version15:
			numbers[i] = c.Bit
		default:
			numbers[i] = uint8(slices.Index(table, cmp.Or(c.Label, noLabel))) // -1 becomes FF
		}
	}
	return numbers
}

func (l *loader) cargoSlot(id int, in items) *cargo {
	if last := in.first + in.count - 1; last >= game.MaxCargoes {
		l.rejectID("cargo", last)
		return nil
	}
	return &l.cargoes.slots[id]
}

var cargoSetters = setters[*cargo]{
	feature.PropCargoBit:        func(l *loader, c *cargo, v value) { c.Bit, c.Unused, l.cargoes.index = uint8(v.n), v.n == 0xFF, nil },
	feature.PropCargoName:       func(l *loader, c *cargo, v value) { c.texts.Name = l.textRef(v).Ref },
	feature.PropCargoOldUnits:   setCargoUnits,
	feature.PropCargoUnits:      setCargoUnits,
	feature.PropCargoOldAmount:  setCargoAmount,
	feature.PropCargoAmount:     setCargoAmount,
	feature.PropCargoWeight:     func(_ *loader, c *cargo, v value) { c.Weight = uint8(v.n) },
	feature.PropCargoClasses:    func(_ *loader, c *cargo, v value) { c.Classes = resolve.CargoClasses(v.n) },
	feature.PropIsFreight:       func(_ *loader, c *cargo, v value) { c.Freight = v.n != 0 },
	feature.PropCargoLabel:      (*loader).labelCargo,
	feature.PropCargoMultiplier: func(_ *loader, c *cargo, v value) { c.Multiplier = max(uint16(v.n), 1) },
}

func setCargoUnits(l *loader, c *cargo, v value)  { c.texts.Units = l.textRef(v).Ref }
func setCargoAmount(l *loader, c *cargo, v value) { c.texts.Amount = l.textRef(v).Ref }

// labelCargo names a cargo. From version 15 MaybeInstallFallbackCargoLabel gives a file
// with no table one, which has its own cargoes at their slots.
func (l *loader) labelCargo(c *cargo, v value) {
	c.Label, l.cargoes.index = v.label(), nil
	f := l.file
	if len(f.cargoTable) == 0 && l.Version >= resolve.Version15 {
		f.cargoTable, f.madeTable = slices.Clone(l.cargoTable(f)), true
	}
	if f.madeTable {
		// The table may have come from an add-on, which must not see the change.
		table := make([]resolve.Label, max(len(f.cargoTable), c.slot+1))
		copy(table, f.cargoTable)
		table[c.slot] = c.Label
		f.cargoTable = table
	}
}

// finishCargoes names the cargoes, and ranks them as the game's CargoSpecClassSorter does.
func (l *loader) finishCargoes() []resolve.Cargo {
	all := make([]resolve.Cargo, game.MaxCargoes)
	var listed []*resolve.Cargo
	for i := range all {
		c, name := &all[i], l.cargoes.slots[i].texts.Name
		*c = l.cargoes.slots[i].Cargo
		c.Name, c.EnglishName = cmp.Or(name.Line(), c.Label.String()), l.inEnglish(textRef{name})
		if !c.Unused {
			listed = append(listed, c)
		}
	}
	byName := l.Language.Order()
	slices.SortStableFunc(listed, func(a, b *resolve.Cargo) int {
		has := func(class resolve.CargoClasses) int { return cmp.Compare(a.Classes&class, b.Classes&class) }
		return cmp.Or(-has(resolve.ClassPassengers), -has(builtin.ClassMail), has(builtin.ClassSpecial), byName(a.Name, b.Name), cmp.Compare(a.Bit, b.Bit))
	})
	for rank, c := range listed {
		c.Rank = uint8(rank)
	}
	return all
}
