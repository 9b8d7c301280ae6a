package resolve

import (
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/spriteset"
)

// VehicleTypeID numbers a [VehicleType] in its Catalog.
type VehicleTypeID = override.VehicleTypeID

// Kind is a means of transport.
type Kind uint8

// The kinds, numbered as the format's features.
const (
	Train Kind = iota
	Road
	Ship
	Aircraft
)

var kindNames = []string{"train", "road", "ship", "aircraft"}

func (k Kind) String() string { return game.NameOf(kindNames, k) }

// MarshalText returns the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a kind's name, in any case.
func (k *Kind) UnmarshalText(text []byte) error {
	return game.ParseName(kindNames, "kind of vehicle", text, k)
}

// OnGround reports whether vehicles of this kind have a length and can be articulated.
func (k Kind) OnGround() bool { return k <= Road }

// FullLength is the length of an unshortened rail or road vehicle, in eighths.
const FullLength = 8

// VehicleType describes a model of vehicle. The zero value is a rail engine that carries nothing.
type VehicleType struct {
	// Name is in the player's language. EnglishName is set if that is another. See also [Resolver.TypeName].
	Name, EnglishName string
	Kind              Kind
	// Scope and LocalID are how sets name the type: a GRFID (empty for the
	// game's own vehicles) and a number within it. In a Catalog built by hand,
	// [Builder.AddVehicleType] makes LocalID equal to the VehicleTypeID.
	Scope   Label
	LocalID uint16
	// Environment is that of the set which gave the type its graphics. It may be nil.
	Environment *Environment
	// Disabled types are not offered to players, but may be parts of others.
	Disabled bool
	// Introduced is the day on which the model goes on sale, and Retired the first on which it no
	// longer is, or 0 for never. The game adds a random delay to each; these are the earliest.
	Introduced, Retired Date
	// Life is how many years one lasts.
	Life uint8
	// ListPosition orders the purchase list. Types with the same go by their numbers.
	ListPosition int
	// IsVariant is set if the type is listed under another, VariantOf.
	IsVariant bool
	VariantOf VehicleTypeID

	// A set may change the figures from here on by callback: [Resolver.TypeStatistics] has the final ones.

	// Cost, RunningCost and Power are for both heads of a dual-headed engine; Weight and Capacity for each.
	Cost, RunningCost Price
	// RefitCost is in 1,024ths of Cost's Base, or for a rail vehicle 512ths.
	RefitCost uint8
	Power     Horsepower
	Weight    Tonnes
	// Adhesion is how many 256ths of its weight it can pull with.
	Adhesion uint8
	// TopSpeed is in the unit of [Consist.SetSpeed]; 0 means no limit.
	TopSpeed uint16
	// SeaSlowing and CanalSlowing are how many 256ths of it a ship loses there.
	SeaSlowing, CanalSlowing uint8
	// Range is how many tiles an aircraft can fly; 0 means no limit.
	Range uint16
	// Acceleration, of a ship or aircraft, and ReliabilityDecay are as the format has them.
	Acceleration, ReliabilityDecay uint8

	// Wagon is set on rail vehicles with no power.
	Wagon      bool
	DualHeaded bool
	Helicopter bool
	LargePlane bool
	Traction   Traction
	// Shortening is how many eighths a rail or road vehicle lacks of [FullLength].
	Shortening uint8
	Flags      Flags
	Callbacks  CallbackMask

	// Cargo is what a new vehicle carries. It may be [override.NoCargo].
	Cargo  CargoType
	Refits CargoMask
	// Capacity is in units of Cargo; an aircraft's is in passengers, beside its MailCapacity.
	Capacity, MailCapacity uint16
	// LoadingSpeed is how many units go on or off in one step; 0 counts as 1.
	LoadingSpeed uint8

	// Tracks are the rail or road types that it is made for. None means the first.
	Tracks TrackMask
	// An engine with WagonPower gives that, and WagonWeight, to each wagon whose look it overrides.
	WagonPower  Horsepower
	WagonWeight Tonnes
	// VisualEffect is the format's property, for smoke and sparks, and for a wagon that takes no
	// power. It counts only with HasVisualEffect; otherwise a rail engine's follows its Traction.
	VisualEffect    uint8
	HasVisualEffect bool
	// UserData is what a rail vehicle adds to variable 42.
	UserData uint8
	// Badges are labels that sets can test for.
	Badges []string

	BuiltIn BuiltIn
}

// Carries reports whether vehicles of the type can hold cargo at all.
func (t *VehicleType) Carries() bool {
	return t.Cargo != override.NoCargo && (t.Capacity > 0 || !t.Kind.OnGround())
}

// Cargoes returns all that a vehicle of the type can carry, its default cargo included.
func (t *VehicleType) Cargoes() CargoMask {
	if !t.Carries() {
		return 0
	}
	return t.Refits | 1<<t.Cargo
}

// Traction is what drives a rail engine.
type Traction uint8

// The kinds of Traction.
const (
	Steam Traction = iota
	Diesel
	Electric
	Monorail
	Maglev
)

// Flags is the format's property of miscellaneous flags.
type Flags uint8

// The flags that bear on how a vehicle looks.
const (
	FlagTram         Flags = 1 << 0 // on a rail vehicle: it tilts
	FlagTwoColours   Flags = 1 << 1
	FlagMultipleUnit Flags = 1 << 2
	FlagHandlesFlip  Flags = 1 << 3 // the set's sprites allow for a short vehicle being flipped
	FlagFlatCapacity Flags = 1 << 5 // Capacity is for a cargo with a Multiplier of 1, whatever the default cargo
	FlagSpriteStack  Flags = 1 << 7
)

// CallbackMask says which of the optional callbacks a type answers.
type CallbackMask uint16

// The optional callbacks that the library asks.
const (
	AnswersVisualEffect CallbackMask = feature.MaskVisualEffect
	AnswersLength       CallbackMask = feature.MaskShortening
	AnswersLoadingSpeed CallbackMask = feature.MaskLoadAmount
	AnswersCapacity     CallbackMask = feature.MaskRefitCapacity
	AnswersArticulation CallbackMask = feature.MaskArticulation
	AnswersSubtypeText  CallbackMask = feature.MaskSubtypeText
	AnswersRecolour     CallbackMask = feature.MaskRecolour
	AnswersName         CallbackMask = feature.MaskName
	AnswersRefit        CallbackMask = feature.MaskCanRefit
)

// BuiltIn is the game's own look for a type, shown where no set gives one.
type BuiltIn struct {
	// Only is set if the type never shows custom sprites. Index is then its
	// sprite-number property, halved, which sets can read.
	Only  bool
	Index uint8
	// Front is for Index if Only is set, and otherwise for the type's original
	// index. Rear is for Index + 1: second heads and mirrored parts show it if Only is set.
	Front, Rear BuiltInSprites
}

// BuiltInSprites are the game's own sprite numbers for one vehicle. The zero value is none.
type BuiltInSprites struct {
	Empty spriteset.Subset
	// Full is added to the sprite number of a vehicle that is at least half full.
	Full uint16
	// Reversed sprites start with the one that faces south.
	Reversed bool
}
