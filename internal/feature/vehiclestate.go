package feature

import (
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// This file lists the quantities of vehicles. Cargoes, tracks and badges are
// numbered as the asking set numbers them, even where the vehicle is another set's.

// What follows from a vehicle's type and cargo.
var (
	GRFID   = define(Quantity{Name: "grfid", Changes: WithType, Most: dword})
	LocalID = define(Quantity{Name: "local id", Changes: WithType, Most: word})
	// HasBadge is for the badge in Param. It is all ones if the set has no such badge.
	HasBadge         = define(Quantity{Name: "has badge", Changes: WithType, Most: dword})
	IsHelicopter     = define(Quantity{Name: "helicopter", Changes: WithType, Most: 1})
	ReliabilityDecay = define(Quantity{Name: "reliability decay", Changes: WithType, Most: octet})
	// OwnTrack is the first type of track that it is made for.
	OwnTrack = define(Quantity{Name: "own track", Changes: WithType, Most: 63})
	// PoweredOn is 1 if it has power on the [Track] in Param.
	PoweredOn = define(Quantity{Name: "powered on", Changes: WithType, Most: 1})

	CargoSlot    = define(Quantity{Name: "cargo slot", Changes: WithType, Most: octet})
	CargoNumber  = define(Quantity{Name: "cargo number", Changes: WithType, Most: octet})
	CargoWeight  = define(Quantity{Name: "cargo weight", Changes: WithType, Most: octet})
	CargoClasses = define(Quantity{Name: "cargo classes", Changes: WithType, Most: word})

	// ForRotor is 1 while a helicopter is asked for its rotor.
	ForRotor = define(Quantity{Name: "for rotor", Owner: Shared, Most: 1})
)

// What the Catalog says of the [Track] in the low byte of Param.
var (
	TrackNumber   = define(Quantity{Name: "track number", Owner: Shared, Most: octet})
	TrackIsKnown  = define(Quantity{Name: "track is known", Owner: Shared, Most: 1})
	TrackCatenary = define(Quantity{Name: "catenary", Owner: Shared, Most: 1})
	// TrackSuits is variable 63 for the set's type of track in the next byte, and TrackHasBadge is as [HasBadge] for the bytes above.
	TrackSuits    = define(Quantity{Name: "track suits", Owner: Shared, Most: 0x0F})
	TrackHasBadge = define(Quantity{Name: "track has badge", Owner: Shared, Most: dword})
)

// A vehicle's place in its consist.
var (
	Ahead  = define(Quantity{Name: "ahead", Changes: WithMakeUp, Most: word})
	Behind = define(Quantity{Name: "behind", Changes: WithMakeUp, Most: word})
	// RunAhead and RunBehind count those of its own type that are directly next to it, and wrap round.
	RunAhead  = define(Quantity{Name: "run ahead", Changes: WithMakeUp, Most: octet})
	RunBehind = define(Quantity{Name: "run behind", Changes: WithMakeUp, Most: octet})
	// PartsAhead and PartsBehind count the other parts of its articulated vehicle.
	PartsAhead  = define(Quantity{Name: "parts ahead", Changes: WithMakeUp, Most: word})
	PartsBehind = define(Quantity{Name: "parts behind", Changes: WithMakeUp, Most: word})

	// These cover the vehicle and, in a train, all behind it. TypeCount is for the
	// LocalID in Param, and BadgeCount is as [HasBadge].
	TypeCount  = define(Quantity{Name: "type count", Changes: WithMakeUp, Most: word})
	BadgeCount = define(Quantity{Name: "badge count", Changes: WithMakeUp, Most: dword})
	// These cover the vehicle and all behind it.
	ClassesBehind    = define(Quantity{Name: "classes behind", Changes: WithMakeUp, Most: octet})
	CommonestCargo   = define(Quantity{Name: "commonest cargo", Changes: WithMakeUp, Most: octet})
	CommonestSubtype = define(Quantity{Name: "commonest subtype", Changes: WithMakeUp, Most: octet})
	UserDataBehind   = define(Quantity{Name: "user data behind", Changes: WithMakeUp, Most: octet})
)

// What buying, refitting and flipping settle.
var (
	Role     = define(Quantity{Name: "role", Changes: WithMakeUp, Most: uint32(RotorRole)})
	Subtype  = define(Quantity{Name: "subtype", Changes: WithMakeUp, Most: octet})
	Capacity = define(Quantity{Name: "capacity", Changes: WithMakeUp, Most: word})
	Length   = define(Quantity{Name: "length", Changes: WithMakeUp, Most: 8})
	// Image is its sprite-number property, by which sets tell that it is turned round.
	Image = define(Quantity{Name: "image", Changes: WithMakeUp, Most: octet})
	// TopSpeed is the consist's on its front, and 0 on the others.
	TopSpeed = define(Quantity{Name: "top speed", Changes: WithMakeUp, Most: word})
	// Rolling is 1 if its motion counter runs.
	Rolling      = define(Quantity{Name: "rolling", Changes: WithMakeUp, Most: 1})
	PoweredWagon = define(Quantity{Name: "powered wagon", Changes: WithMakeUp, Most: 1})
)

// The values of [Role].
const (
	EngineRole uint8 = iota
	WagonRole
	ArticulatedRole
	RearHeadRole
	ShadowRole
	RotorRole
)

// What changes as a whole consist runs.
var (
	// Speed is in the game's own unit for the kind of vehicle.
	Speed    = define(Quantity{Name: "speed", Owner: Shared, Changes: WithSpeed, Most: word})
	Motion   = define(Quantity{Name: "motion", Owner: Shared, Changes: WithMotion, Most: dword})
	Loading  = define(Quantity{Name: "loading", Owner: Shared, Changes: WithStatus, Most: 1})
	Reversed = define(Quantity{Name: "reversed", Owner: Shared, Changes: WithStatus, Most: 1})

	Company      = define(Quantity{Name: "company", Owner: Shared, Changes: WithLivery, Most: 14, Ordinary: span(0, 0)})
	FirstColour  = define(Quantity{Name: "first colour", Owner: Shared, Changes: WithLivery, Most: 15})
	SecondColour = define(Quantity{Name: "second colour", Owner: Shared, Changes: WithLivery, Most: 15})
)

// What changes as each vehicle runs.
var (
	// FirstPaint and SecondPaint are its consist's colours, unless its company has others for its kind of vehicle.
	// No state that a solver offers has those.
	FirstPaint  = define(Quantity{Name: "first paint", Changes: WithLivery, Most: 15, Twin: FirstColour})
	SecondPaint = define(Quantity{Name: "second paint", Changes: WithLivery, Most: 15, Twin: SecondColour})

	Direction = define(Quantity{Name: "direction", Changes: WithDirection, Most: 7})
	X         = define(Quantity{Name: "x", Changes: WithPosition, Most: dword})
	Y         = define(Quantity{Name: "y", Changes: WithPosition, Most: dword})
	Z         = define(Quantity{Name: "z", Changes: WithPosition, Most: dword})
	// Turn is in eighths, and the offsets are signed bytes.
	Turn    = define(Quantity{Name: "turn", Owner: Relative, Changes: WithDirection, Most: 7, Ordinary: nearZero(1, 7)})
	OffsetX = define(Quantity{Name: "x offset", Owner: Relative, Changes: WithSpacing, Most: octet})
	OffsetY = define(Quantity{Name: "y offset", Owner: Relative, Changes: WithSpacing, Most: octet})
	OffsetZ = define(Quantity{Name: "z offset", Owner: Relative, Changes: WithSpacing, Most: octet, Ordinary: nearZero(8, octet)})
	// Altitude is an aircraft's height above its shadow.
	Altitude = define(Quantity{Name: "altitude", Changes: WithSpacing, Most: octet, Ordinary: span(0, 0x7F)})

	// Fill is the load as a share of [Full], rounded up.
	Fill = define(Quantity{Name: "fill", Changes: WithLoad, Most: Full})
	Load = define(Quantity{Name: "load", Changes: WithLoad, Most: word, Twin: call(ShareOf, Fill, Capacity)})
	// Stage is the load stage, out of as many as Param says.
	Stage = define(Quantity{
		Name: "stage", Changes: WithLoad, Most: word,
		Twin: least(call(ShareOf, Fill, param), difference(greatest(param, number(1)), number(1))),
	})

	Random = define(Quantity{Name: "random", Changes: WithRandom, Most: word})
	// Triggers are the events that wait to re-roll random bits.
	Triggers = define(Quantity{Name: "triggers", Changes: WithRandom, Most: octet, Ordinary: span(0, 0x1F)})

	Built    = define(Quantity{Name: "built", Changes: WithHistory, Most: game.MaxYear})
	Serviced = define(Quantity{Name: "serviced", Changes: WithHistory, Most: uint32(game.LastDate)})
	Age      = define(Quantity{Name: "age", Changes: WithHistory | WithDay, Most: dword})
	MaxAge   = define(Quantity{Name: "maxage", Changes: WithHistory, Most: word})

	Unloading = define(Quantity{Name: "unloading", Changes: WithStatus, Most: 1})
	Hidden    = define(Quantity{Name: "hidden", Changes: WithStatus, Most: 1})
	Stopped   = define(Quantity{Name: "stopped", Changes: WithStatus, Most: 1})
	Crashed   = define(Quantity{Name: "crashed", Changes: WithStatus, Most: 1})

	// SpeedLimit is what the track and its bends allow a train or a road vehicle.
	SpeedLimit = define(Quantity{Name: "speed limit", Owner: Collective, Changes: WithRunning | WithDirection, Most: word})

	Track = define(Quantity{Name: "track", Changes: WithRunning, Most: 63})
	// Movement is the piece of track that it is on, or an aircraft's phase of flight.
	Movement = define(Quantity{Name: "movement", Changes: WithRunning, Most: octet})
)

// WhileStanding are the events that can change a vehicle's statistics.
const WhileStanding = WithType | WithMakeUp | WithLoad | WithRandom | WithStatus | WithHistory | WithRunning |
	WithDay | WithMonth | WithYear | WithHost | WithLivery

// The statistics that sets can read. Power and Acceleration are the consist's, and Value is what the vehicle would cost today.
var (
	Power        = define(Quantity{Name: "power", Owner: Collective, Changes: WhileStanding, Most: dword})
	Acceleration = define(Quantity{Name: "acceleration", Owner: Collective, Changes: WhileStanding, Most: octet})
	Value        = define(Quantity{Name: "value", Changes: WithMakeUp | WithDay | WithHost | WithLivery, Most: dword})
)

// Full is the [Fill] of a full vehicle. It is so fine that rounding never changes a load or a stage.
const Full = 1 << 30

// ShareOf takes a [Fill] and a whole, and gives so much of the whole, rounded down.
var ShareOf = &symbolic.Function{Name: "share", Rising: true, Proportional: true, Apply: func(fill, whole uint32) uint32 {
	return uint32(uint64(fill) * uint64(whole) / Full)
}}

// nearZero returns the values from -n to n of a number that wraps round after most.
func nearZero(n, most uint32) []symbolic.Range {
	return []symbolic.Range{{Low: 0, High: n}, {Low: most + 1 - n, High: most}}
}
