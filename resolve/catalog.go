package resolve

import (
	"fmt"
	"iter"
	"sync/atomic"

	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Catalog holds a game's vehicle types, cargoes and graphics. It is read-only,
// as is all that its methods return, and any number of goroutines may share it.
type Catalog struct {
	settings     Settings
	cargoes      []Cargo
	types        []VehicleType
	byName       map[typeName]VehicleTypeID
	tracks       [2][]TrackType // for Train and Road
	grfids       []Label
	numbering    game.Numbering
	replacements map[spriteset.SpriteID]spriteset.SpriteID

	overrides   [][]override.CargoOverride // by vehicle type
	table       *override.Table
	forPurchase []atomic.Pointer[match] // by vehicle type
	matches     *override.Cache[*match]
	stages      stageTable
	rules       eval.Rules

	environments map[*Environment]*environment
	badges       map[VehicleTypeID][]badge
}

type typeName struct {
	kind    Kind
	scope   Label
	localID uint16
}

// Settings returns the game's settings, with the Version filled in.
func (c *Catalog) Settings() Settings { return c.settings }

// Numbering returns how the Catalog's CargoSets number recolours.
func (c *Catalog) Numbering() game.Numbering { return c.numbering }

// VehicleType returns a type, or nil if there is none with that number.
func (c *Catalog) VehicleType(id VehicleTypeID) *VehicleType {
	if int(id) >= len(c.types) {
		return nil
	}
	return &c.types[id]
}

// VehicleTypes yields every type in order, the disabled ones too.
func (c *Catalog) VehicleTypes() iter.Seq2[VehicleTypeID, *VehicleType] {
	return func(yield func(VehicleTypeID, *VehicleType) bool) {
		for i := range c.types {
			if !yield(VehicleTypeID(i), &c.types[i]) {
				return
			}
		}
	}
}

// FindVehicleType returns the type that sets know by this Scope and LocalID.
func (c *Catalog) FindVehicleType(kind Kind, scope Label, localID uint16) (VehicleTypeID, bool) {
	id, ok := c.byName[typeName{kind, scope, localID}]
	return id, ok
}

// Cargo returns the cargo in a slot. Any slot may be asked for: an empty one is Unused.
func (c *Catalog) Cargo(slot CargoType) *Cargo {
	if int(slot) >= len(c.cargoes) {
		return &noCargo
	}
	return &c.cargoes[slot]
}

var noCargo = Cargo{Unused: true, Bit: 0xFF}

// Cargoes yields the cargoes in use, in order.
func (c *Catalog) Cargoes() iter.Seq2[CargoType, *Cargo] {
	return func(yield func(CargoType, *Cargo) bool) {
		for i := range c.cargoes {
			if !c.cargoes[i].Unused && !yield(CargoType(i), &c.cargoes[i]) {
				return
			}
		}
	}
}

// FindCargo returns the first cargo with a label.
func (c *Catalog) FindCargo(label Label) (CargoType, bool) {
	for slot, cargo := range c.Cargoes() {
		if cargo.Label == label {
			return slot, true
		}
	}
	return override.NoCargo, false
}

// Tracks returns the types of track for a kind of vehicle, indexed by TrackID.
func (c *Catalog) Tracks(kind Kind) []TrackType {
	if !kind.OnGround() {
		return nil
	}
	return c.tracks[kind]
}

// Overrides returns the CargoOverrides of a type.
func (c *Catalog) Overrides(id VehicleTypeID) []override.CargoOverride {
	if int(id) >= len(c.overrides) {
		return nil
	}
	return c.overrides[id]
}

// Replaced returns the sprite that stands in for one of the game's own, or that sprite itself.
func (c *Catalog) Replaced(id spriteset.SpriteID) spriteset.SpriteID {
	if replacement, ok := c.replacements[id]; ok {
		return replacement
	}
	return id
}

// CacheStats returns the hits, misses and evictions of the cache of best matches.
func (c *Catalog) CacheStats() override.Stats { return c.matches.Stats() }

func (c *Catalog) checkType(id VehicleTypeID) error {
	if c.VehicleType(id) == nil {
		return fmt.Errorf("unknown vehicle type %d: the catalog has %d", id, len(c.types))
	}
	return nil
}

func (c *Catalog) checkCargo(slot CargoType) error {
	if int(slot) >= len(c.cargoes) {
		return fmt.Errorf("unknown cargo %d: the catalog has %d slots", slot, len(c.cargoes))
	}
	return nil
}

func (c *Catalog) describe(id VehicleTypeID) string {
	return fmt.Sprintf("vehicle type %d (%q)", id, c.types[id].Name)
}
