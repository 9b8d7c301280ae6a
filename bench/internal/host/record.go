package host

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
)

// record is any line of a trace.
type record struct {
	Type string
	Date resolve.Date

	// game
	Version, Seed uint32
	Climate       resolve.Climate
	GRFs          []struct {
		File   string
		Params []uint32
	}

	// engine
	Engine  int
	Kind    resolve.Kind
	Scope   resolve.Label
	LocalID uint16 `json:"local_id"`
	Random  []uint16
	// Dice has, for each part that may be built flipped, the number drawn after its bits.
	Dice []*uint16

	// frame
	Tick             uint16
	Colour1, Colour2 uint8

	consistRecord
	textsRecord
	statisticsRecord
	sceneRecord

	// Variables lists a variable and its parameter for each value that is wanted, in an engine or running record.
	Variables [][2]uint32
	Triggers  []triggerRecord

	Name  string // recolour and sprite
	Ticks int    // timing
}

type consistRecord struct {
	View     resolve.View
	Loading  bool
	Track    resolve.Label
	Vehicles []vehicleRecord
}

type triggerRecord struct {
	Position int
	Event    cargoset.Trigger
	Random   scripted
}

type vehicleRecord struct {
	Engine            int
	Role              resolve.Role
	Cargo             resolve.CargoType
	Subtype, Length   uint8
	UserData          uint8 `json:"user_data"`
	Capacity, Load    uint16
	Direction         uint8
	At                [3]int32
	Speed, Random     uint16
	Motion            uint32
	Built, Age, Frame int
	MaxAge            int `json:"max_age"`
	Serviced          resolve.Date
	Flipped, Reversed bool
	Unloading, Hidden bool
	Stopped, Crashed  bool
	Movement          resolve.Movement
	Ground            int32
	// Given holds a position, a variable, its parameter and its value, or nil if it has none.
	Given [][4]*int64
}

// layer is a sprite's name and a recolour's.
type layer [2]string

type engineAnswer struct {
	Enabled    bool         `json:"enabled"`
	Name       string       `json:"name"`
	Introduced resolve.Date `json:"introduced"`
	Cargo      int          `json:"cargo"`
	Refits     []int        `json:"refits"`
	Purchase   []layer      `json:"purchase"`
	Parts      []partAnswer `json:"parts"`
}

type partAnswer struct {
	Engine  int          `json:"engine"`
	Role    resolve.Role `json:"role"`
	Length  int          `json:"length"`
	Flipped bool         `json:"flipped"`
	Values  []*uint32    `json:"values,omitempty"`
}

type vehicleAnswer struct {
	Layers       []layer `json:"layers,omitempty"`
	Rotor        []layer `json:"rotor,omitempty"`
	BuiltIn      []layer `json:"built_in,omitempty"`
	BuiltInRotor []layer `json:"built_in_rotor,omitempty"`
}

type runningAnswer struct {
	Vehicles []runningVehicle `json:"vehicles"`
	Triggers []triggerAnswer  `json:"triggers"`
}

type runningVehicle struct {
	Values  []*uint32 `json:"values"`
	Rolled  uint32    `json:"rolled"`
	Spacing int32     `json:"spacing"`
	Anchors [][2]int  `json:"anchors"`
	InDepot [2]int    `json:"in_depot"`
}

type triggerAnswer struct {
	After []uint32 `json:"after"`
}

type timingAnswer struct {
	Resolve float64 `json:"resolve_ns"`
	Tick    float64 `json:"tick_ns"`
	Changes int     `json:"changes"`
}
