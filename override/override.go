// Package override maps a vehicle to its CargoSet: by its type, and perhaps
// also by its cargo and by the engine that it runs behind.
package override

import "github.com/newgrf-go/newgrf/cargoset"

// VehicleTypeID numbers a type of engine, wagon, road vehicle, ship or aircraft.
type VehicleTypeID uint16

// NoEngine is the engine of a vehicle that runs behind none.
const NoEngine VehicleTypeID = 0xFFFF

// CargoType numbers a cargo: it is the cargo's slot in the catalog.
type CargoType uint8

const (
	// Purchase stands in for the cargo of a vehicle in the purchase list.
	Purchase CargoType = 0xFE
	// NoCargo is the cargo of a vehicle that has none.
	NoCargo CargoType = 0xFF
)

// CargoOverride gives a type of vehicle its CargoSet. Build one with [For].
//
// A helicopter's rotor is the CargoOverride for the helicopter behind itself.
type CargoOverride struct {
	Vehicle VehicleTypeID
	// Cargo counts only if HasCargo is set, and Engine only if HasEngine is.
	Cargo               CargoType
	Engine              VehicleTypeID
	HasCargo, HasEngine bool
	Set                 cargoset.CargoSet
}

// For returns the default CargoOverride of a type of vehicle.
func For(vehicle VehicleTypeID, set cargoset.CargoSet) CargoOverride {
	return CargoOverride{Vehicle: vehicle, Set: set}
}

// Carrying narrows the CargoOverride to one cargo.
func (o CargoOverride) Carrying(cargo CargoType) CargoOverride {
	o.Cargo, o.HasCargo = cargo, true
	return o
}

// Behind narrows the CargoOverride to vehicles behind one type of engine.
func (o CargoOverride) Behind(engine VehicleTypeID) CargoOverride {
	o.Engine, o.HasEngine = engine, true
	return o
}

// Key is all that the best match depends on.
type Key struct {
	Vehicle VehicleTypeID
	Engine  VehicleTypeID
	Cargo   CargoType
}

func (o CargoOverride) key() Key {
	key := Key{o.Vehicle, NoEngine, NoCargo}
	if o.HasCargo {
		key.Cargo = o.Cargo
	}
	if o.HasEngine {
		key.Engine = o.Engine
	}
	return key
}

// Table finds best matches. It is read-only, and safe to share.
type Table struct {
	byKey map[Key]CargoOverride
	// pairs holds each vehicle and engine that some CargoOverride names together.
	pairs map[[2]VehicleTypeID]struct{}
}

// NewTable indexes CargoOverrides. Of two with the same conditions, the later counts.
func NewTable(overrides []CargoOverride) *Table {
	t := &Table{make(map[Key]CargoOverride, len(overrides)), map[[2]VehicleTypeID]struct{}{}}
	for _, o := range overrides {
		t.byKey[o.key()] = o
		if o.HasEngine {
			t.pairs[[2]VehicleTypeID{o.Vehicle, o.Engine}] = struct{}{}
		}
	}
	return t
}

// Best returns the CargoOverride that names both the engine and the cargo, or
// else the engine alone, or else the cargo alone, or else neither.
func (t *Table) Best(key Key) (CargoOverride, bool) {
	for _, engine := range [...]VehicleTypeID{key.Engine, NoEngine} {
		for _, cargo := range [...]CargoType{key.Cargo, NoCargo} {
			if o, ok := t.byKey[Key{key.Vehicle, engine, cargo}]; ok {
				return o, true
			}
		}
	}
	return CargoOverride{}, false
}

// Simplify drops an engine that makes no difference to the vehicle, so that a
// wagon shares one match behind all such engines.
func (t *Table) Simplify(key Key) Key {
	if _, ok := t.pairs[[2]VehicleTypeID{key.Vehicle, key.Engine}]; !ok {
		key.Engine = NoEngine
	}
	return key
}
