package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/graphs"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Builder collects what goes into a [Catalog]. Use its methods or fill its
// fields: a thing's number is its index. The zero value is ready to use.
type Builder struct {
	Settings     Settings
	Cargoes      []Cargo
	VehicleTypes []VehicleType
	Overrides    []override.CargoOverride
	// RailTypes and RoadTypes may be left empty: there is then one plain type of each.
	RailTypes, RoadTypes []TrackType
	// GRFIDs are those of the active sets. [Catalog.RestoreFleet] tells by them whether one is missing.
	GRFIDs []Label
	// Numbering is how the CargoSets number recolours. By default they use the values of [Recolour].
	Numbering game.Numbering
	// Replacements gives the sprites that stand in for the game's own numbers.
	Replacements map[spriteset.SpriteID]spriteset.SpriteID
}

// AddCargo adds a cargo and returns its slot.
func (b *Builder) AddCargo(cargo Cargo) CargoType {
	b.Cargoes = append(b.Cargoes, cargo)
	return CargoType(len(b.Cargoes) - 1)
}

// AddVehicleType adds a type with its default CargoSet, which may be nil, and returns its number.
func (b *Builder) AddVehicleType(t VehicleType, set cargoset.CargoSet) VehicleTypeID {
	id := VehicleTypeID(len(b.VehicleTypes))
	t.LocalID = cmp.Or(t.LocalID, uint16(id))
	b.VehicleTypes = append(b.VehicleTypes, t)
	if set != nil {
		b.AddOverride(override.For(id, set))
	}
	return id
}

// AddOverride adds a CargoOverride, replacing any earlier one with the same conditions.
func (b *Builder) AddOverride(o override.CargoOverride) { b.Overrides = append(b.Overrides, o) }

// Build checks everything and returns the Catalog. The Builder may be used
// again, but the CargoSets and Environments now belong to the Catalog.
func (b *Builder) Build() (*Catalog, error) {
	c := &Catalog{
		settings:     b.Settings,
		cargoes:      slices.Clone(b.Cargoes),
		types:        slices.Clone(b.VehicleTypes),
		overrides:    make([][]override.CargoOverride, len(b.VehicleTypes)),
		tracks:       [2][]TrackType{tracksOr(b.RailTypes, "RAIL"), tracksOr(b.RoadTypes, "ROAD")},
		grfids:       slices.Clone(b.GRFIDs),
		numbering:    b.Numbering,
		replacements: maps.Clone(b.Replacements),
		forPurchase:  make([]atomic.Pointer[match], len(b.VehicleTypes)),
		table:        override.NewTable(b.Overrides),
	}
	c.settings.Version = c.settings.Version.OrDefault()
	if err := errors.Join(c.settings.Version.Validate(), c.checkCounts()); err != nil {
		return nil, err
	}
	if err := c.indexTypes(); err != nil {
		return nil, err
	}
	c.rules.Version = uint8(c.settings.Version)
	c.indexEnvironments()
	if err := c.indexOverrides(b.Overrides); err != nil {
		return nil, err
	}
	matches, err := override.NewCache(c.settings.CacheSize, c.newMatch)
	if err != nil {
		return nil, err
	}
	c.matches = matches
	return c, nil
}

func tracksOr(types []TrackType, plain Label) []TrackType {
	if len(types) == 0 {
		return []TrackType{{Label: plain, Powered: 1, Compatible: 1}}
	}
	return slices.Clone(types)
}

func (c *Catalog) checkCounts() error {
	if len(c.cargoes) > game.MaxCargoes {
		return fmt.Errorf("%d cargoes: the most is %d", len(c.cargoes), game.MaxCargoes)
	}
	if n := max(len(c.tracks[Train]), len(c.tracks[Road])); n > game.MaxTracks {
		return fmt.Errorf("%d types of track: the most is %d", n, game.MaxTracks)
	}
	return limits.VehicleTypes.Check(int64(len(c.types)))
}

func (c *Catalog) indexTypes() error {
	c.byName = make(map[typeName]VehicleTypeID, len(c.types))
	for i := range c.types {
		t := &c.types[i]
		if t.Kind > Aircraft {
			return fmt.Errorf("%s: unknown kind %d", c.describe(VehicleTypeID(i)), t.Kind)
		}
		// A game with no cargoes at all need not say so on each type.
		if len(c.cargoes) == 0 {
			t.Cargo = override.NoCargo
		}
		if t.Cargo != override.NoCargo && int(t.Cargo) >= len(c.cargoes) || t.Refits>>len(c.cargoes) != 0 {
			return fmt.Errorf("%s: unknown cargo among its default and refits", c.describe(VehicleTypeID(i)))
		}
		if err := c.checkVariant(t); err != nil {
			return fmt.Errorf("%s: %w", c.describe(VehicleTypeID(i)), err)
		}
		t.Tracks = cmp.Or(t.Tracks, 1)
		c.byName[typeName{t.Kind, t.Scope, t.LocalID}] = VehicleTypeID(i)
	}
	return nil
}

func (c *Catalog) indexOverrides(overrides []override.CargoOverride) error {
	var validator graphs.Validator
	for i, o := range overrides {
		if err := c.checkOverride(o); err != nil {
			return fmt.Errorf("CargoOverride %d: %w", i, err)
		}
		if err := validator.Validate(o.Set); err != nil {
			return fmt.Errorf("%s: %w", c.describe(o.Vehicle), err)
		}
		c.overrides[o.Vehicle] = append(c.overrides[o.Vehicle], o)
	}
	c.stages = newStageTable(validator.Sprites)
	return nil
}

func (c *Catalog) checkOverride(o override.CargoOverride) error {
	if o.HasCargo && o.Cargo != override.Purchase {
		if err := c.checkCargo(o.Cargo); err != nil {
			return err
		}
	}
	if o.HasEngine {
		if err := c.checkType(o.Engine); err != nil {
			return err
		}
	}
	return c.checkType(o.Vehicle)
}
