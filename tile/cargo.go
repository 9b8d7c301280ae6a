package tile

import (
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// noCargo stands for none.
const noCargo resolve.CargoType = 0xFF

// cargoLabel returns that of the cargo which the subject's set knows by a number, or 0.
func (s *subject) cargoLabel(number uint32) uint32 {
	return s.m.catalog.cargoOf(s.self.entry, number).Uint32()
}

func (c *Catalog) cargoOf(e *entry, number uint32) resolve.Label {
	if env := e.Environment; env != nil && env.CargoTable != nil {
		if uint64(number) >= uint64(len(env.CargoTable)) {
			return ""
		}
		return env.CargoTable[number]
	}
	if cargo := c.game.Cargo(resolve.CargoType(number)); cargo != nil && number < game.MaxCargoes {
		return cargo.Label
	}
	return ""
}

// labelInSlot returns 0 for a slot with no cargo.
func (m *Map) labelInSlot(slot uint32) uint32 {
	if cargo := m.catalog.game.Cargo(resolve.CargoType(slot)); cargo != nil && !cargo.Unused {
		return cargo.Label.Uint32()
	}
	return 0
}
