package tile

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// storage says whose registers operator 0x10 writes.
type storage uint8

const (
	_ storage = iota
	inTown
	inBuilding
)

// stored is a permanent register's value before a walk changed it.
type stored struct {
	values *values
	value
}

// Store implements [cargoset.Storage].
func (s *subject) Store(scope cargoset.Scope, register, to uint32) {
	t := s.self
	if register > 0xFF || t.building == nil || t.is(isUnbuilt) {
		return
	}
	b, set := t.building, s.evaluator.Walker.Register(cargoset.RegisterResult)
	switch where := t.stores[scope]; {
	case where == inTown && set != feature.OwnSet && set != t.name.grfid:
	case where == inTown && s.lasting:
		b.town.set(feature.TownStored, t.name.grfid, uint16(register), to)
	case where == inTown:
		s.storeForNow(&b.town.values, feature.TownStored, t.name.grfid, uint16(register), to)
	case where == inBuilding && s.lasting:
		b.set(feature.BuildingStored, 0, uint16(register), to)
	case where == inBuilding:
		s.storeForNow(&b.values, feature.BuildingStored, 0, uint16(register), to)
	}
}

func (s *subject) storeForNow(v *values, q *feature.Quantity, label uint32, register uint16, to uint32) {
	s.undo = append(s.undo, stored{v, value{keyOf(q, label, register), v.get(q, label, register)}})
	v.set(q, label, register, to)
}

func (s *subject) undoStores() {
	for _, old := range slices.Backward(s.undo) {
		old.values.set(old.key.quantity(), old.key.label(), old.key.param(), old.value.value)
	}
	s.undo = s.undo[:0]
}
