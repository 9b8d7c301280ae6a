package resolve

import (
	"errors"

	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/savefile"
)

// The body of a saved Fleet has these, in the terms of package savefile:
//
//	savedWorld, a text with the state of the random generator, a list of savedVariable
//	from version 2, a list of savedScheme
//	lists of names for vehicle types, cargoes and tracks: each a savedName and three texts
//	for each Number in turn, a uint16 count of vehicles, and unless that is 0:
//		savedConsist
//		for each vehicle, a savedVehicle and a list of savedVariable
var saveFormat = savefile.Format{Magic: "NGRFLEET", Version: 2, Bytes: limits.SavedFleetBytes, Damaged: ErrDamagedSave, Newer: ErrNewerSave}

// Errors from [Catalog.RestoreFleet] about the file itself wrap one of these.
var (
	ErrDamagedSave = errors.New("the saved fleet is damaged")
	ErrNewerSave   = errors.New("the fleet was saved by a newer version of this library")
)

type savedWorld struct {
	Date   int32
	Tick   uint16
	Livery savedLivery
}

type savedLivery struct{ Company, First, Second uint8 }

type savedScheme struct {
	Scheme uint8
	Livery savedLivery
}

type savedVariable struct {
	Variable     uint16
	Param, Value uint32
}

// savedName is followed by the label, the title and the GRFID of a name.
type savedName struct {
	Kind        uint8
	Number, Nth uint16
}

type savedConsist struct {
	Livery            savedLivery
	Speed             uint16
	Motion            uint32
	Loading, Reversed bool
}

type savedVehicle struct {
	// Type, Cargo and Track are places in the lists of names.
	Type, Cargo, Track uint16

	Role, Subtype, Length, UserData uint8
	Capacity                        uint16
	Flipped, Mirrored, Powered      bool

	Built, Born, Serviced int32
	MaxAge, Random        uint16
	Triggers              uint8

	X, Y, Z                                              int32
	Load                                                 uint16
	Direction, Movement                                  uint8
	Hidden, Stopped, Unloading, Rolling, Crashed, InView bool

	TopSpeed uint16
}

// encoder and decoder give the records methods.
type (
	encoder struct{ savefile.Encoder }
	decoder struct{ *savefile.Decoder }
)

func get[T any](d *decoder) T { return savefile.Get[T](d.Decoder) }
